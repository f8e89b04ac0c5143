// The element that the game plays in.

const ID = "game";

/** Empties the page's own element, or makes one that fills the window. */
export function findStage() {
  let stage = document.getElementById(ID);
  if (!stage) {
    stage = document.body.appendChild(document.createElement("div"));
    stage.id = ID;
    stage.style.cssText = "position: fixed; inset: 0";
  }
  stage.replaceChildren();
  if (getComputedStyle(stage).position === "static") stage.style.position = "relative";
  // An element with no height of its own would hide the game.
  if (stage.clientHeight === 0 && stage.clientWidth > 0 && innerHeight > 0) {
    Object.assign(stage.style, { aspectRatio: "4 / 3", maxHeight: "100vh", width: "100%" });
  }
  return stage;
}

/**
 * @param {HTMLElement} stage
 * @returns {string[]}
 */
export function readArguments(stage) {
  const text = stage.dataset.args ?? "[]";
  const problem = `The page's data-args must be a JSON list of strings, such as ["--level", "3"], not ${text}`;
  let list;
  try {
    list = JSON.parse(text);
  } catch (cause) {
    throw new Error(problem, { cause });
  }
  if (!Array.isArray(list) || list.some((item) => typeof item !== "string")) throw new Error(problem);
  return list;
}
