-- What differs from LuaJIT on purpose.
local ffi = require("ffi")

local function fails(pattern, ...)
  local ok, message = pcall(...)
  assert(not ok and message:find(pattern), message)
end

ffi.cdef("int puts(const char *text); double strlen(double wrong); void free(void);")
local WHY = "C libraries cannot be called in a browser"
fails("cannot resolve symbol 'puts': " .. WHY, function() return ffi.C.puts end)
fails("cannot load 'z': " .. WHY, ffi.load, "z")
fails("cannot make a callback: " .. WHY, ffi.cast, "void (*)(void)", print)
fails(WHY, ffi.cast("void (*)(void)", 16))
fails("wrong declaration of 'strlen'", ffi.C.strlen, 1)
fails("wrong declaration of 'free'", ffi.C.free)

jit.off()
jit.on()
jit.on(true, true)
jit.flush()
jit.flush(1)
jit.opt.start(3, "hotloop=10")
assert(require("jit.opt") == jit.opt and jit.status() == false and jit.version:find("^LuaJIT 2.1"))
assert(require("jit.util").funcinfo(fails).params == 1)

-- LuaJIT would run out of native stack in each of these.
local function substitute() return (("x"):gsub(".", substitute)) end
local function sort() table.sort({ 1, 2 }, sort) end
local function wrap() return coroutine.wrap(wrap)() end
local function read() assert(load(read)) end
for _, body in ipairs({ substitute, sort, wrap, read }) do
  fails("stack overflow$", body)
  assert(select(2, xpcall(body, debug.traceback)):find("stack overflow\nstack traceback"))
end
assert(not xpcall(substitute, substitute))

-- The parser and the matcher recurse too, also at the bottom of that.
local depth = 0
local function descend()
  depth = depth + 1
  if pcall(string.gsub, "x", ".", descend) then return end
  assert(loadstring(("return function() "):rep(95) .. ("end "):rep(95)))
  assert(("a"):rep(190):find(("a?"):rep(190)))
end
descend()
assert(depth > 200)

print("done")
