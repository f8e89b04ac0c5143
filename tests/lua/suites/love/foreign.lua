local t = ...
local ffi, files = require("ffi"), love.filesystem

ffi.cdef([[
  enum { SDL_SOME_CONSTANT = 7 };
  int SDL_SetHint(const char *name, const char *value);
  const char *SDL_GetHint(const char *name);
  void *SDL_GL_GetCurrentWindow(void);
  void SDL_GetWindowSize(void *window, int *width, int *height);
  const char *SDL_GetWindowTitle(void *window);
  void SDL_SetWindowTitle(void *window, const char *title);
  uint32_t SDL_GetTicks(void);
  uint64_t SDL_GetPerformanceFrequency(void);
  void SDL_Delay(uint32_t milliseconds);
  void SDL_GL_SwapWindow(void *window);
  int PHYSFS_mount(const char *path, const char *point, int append);
  int abs(int);
]])

local C = ffi.C

t.test("SDL's hints, window and clock", function()
  t.record(C.SDL_GetHint("NONE") == nil, C.SDL_SetHint("OURS", "1"), ffi.string(C.SDL_GetHint("OURS")))
  local window, size = C.SDL_GL_GetCurrentWindow(), ffi.new("int[2]")
  C.SDL_GetWindowSize(window, size, size + 1)
  C.SDL_GetWindowSize(window, nil, nil)
  C.SDL_SetWindowTitle(window, "Named")
  t.record(window ~= nil, size[0], size[1], ffi.string(C.SDL_GetWindowTitle(window)))
  local before = C.SDL_GetTicks()
  C.SDL_Delay(5)
  t.record(C.SDL_GetTicks() > before, tostring(C.SDL_GetPerformanceFrequency()), C.SDL_SOME_CONSTANT, C.abs(-2))
end)

t.ours("the libraries' names on any system give the runtime's own", function()
  for _, name in ipairs({ "love", "SDL2", "sdl2.dll", "libSDL2-2.0.so.0", "/usr/lib/libphysfs.so" }) do
    t.equal(ffi.load(name).SDL_GetTicks, C.SDL_GetTicks)
  end
  t.fails("lovely", ffi.load, "lovely")
end)

t.ours("another function says why it is absent", function()
  local function find(name) return C[name] end
  t.fails("SDL_GL_SwapWindow is absent, since this runtime is not built on SDL", find, "SDL_GL_SwapWindow")
  t.fails("missing declaration", find, "PHYSFS_undeclared")
end)

t.ours("PhysFS mounts and writes anywhere", function()
  files.createDirectory("elsewhere/inner")
  local folder = files.getSaveDirectory() .. "/elsewhere"
  t.equal({ C.PHYSFS_getMountPoint(folder) == nil, C.PHYSFS_mount(folder, "mods", 0) }, { true, 1 })
  t.equal({ ffi.string(C.PHYSFS_getMountPoint(folder)), C.PHYSFS_isDirectory("mods/inner") }, { "mods/", 1 })
  local list = C.PHYSFS_getSearchPath()
  t.equal(ffi.string(list[0]), folder)
  C.PHYSFS_freeList(list)

  t.equal({ C.PHYSFS_setWriteDir(folder), files.write("note", "hi") }, { 1, true })
  t.equal({ ffi.string(C.PHYSFS_getWriteDir()), files.read("mods/note"), files.getInfo("note") }, { folder, "hi" })
  C.PHYSFS_setWriteDir(files.getSaveDirectory())

  t.equal({ C.PHYSFS_unmount(folder), C.PHYSFS_exists("mods/note"), C.PHYSFS_unmount(folder) }, { 1, 0, 0 })
  t.equal(C.PHYSFS_mount(folder .. "/none", nil, 1), 0)
  t.check(ffi.string(C.PHYSFS_getLastError()):find("not found"))
end)
