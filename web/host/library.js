// The functions that emscripten adds to its script for the engine. They reach the rest through `Module.page`.
/* global addToLibrary, Module, HEAPU8, _fflush */

addToLibrary({
  ask_page: (request, length) => Module.page.ask(HEAPU8.subarray(request, request + length)),
  read_page_answer: (room) => HEAPU8.set(Module.page.answer, room),
  request_refresh: () => Module.page.requestRefresh(),
  has_new_input: () => Module.page.hasNewInput(),
  has_gamepads: () => Module.page.hasGamepads(),
  emscripten_get_now: () => Module.page.now(),
  // Lua's `os.exit`, and a thread's. Emscripten's own `exitJS`, which follows `main`, must end nothing.
  exit: (code) => {
    _fflush(0);
    Module.page.exit(code);
  },
  proc_exit: (code) => Module.page.exit(code),
  $exitJS: () => {},
  // wgpu links to these, which emscripten lacks, for a context of its own. It is given the page's.
  eglGetPlatformDisplay: () => 0,
  eglCreatePlatformWindowSurface: () => 0,
});
