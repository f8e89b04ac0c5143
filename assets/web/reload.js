// `runtime serve` adds this to the page. It reloads the page when the server has another version of the game.
(() => {
  const { version } = document.currentScript.dataset;
  let versions;
  // A browser has only six connections to a server, so a hidden tab gives its own back.
  const listen = () => {
    versions?.close();
    if (document.hidden) return;
    versions = new EventSource("/versions");
    versions.onmessage = ({ data }) => {
      if (data !== version) location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})();
