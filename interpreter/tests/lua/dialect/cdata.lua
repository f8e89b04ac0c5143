-- The FFI's data, 64-bit integers, and string buffers.
local show, try = ...
local ffi, buffer = require("ffi"), require("string.buffer")

ffi.cdef([[
  typedef struct { float x, y; } Point;
  typedef struct { uint8_t r, g, b, a; } Pixel;
  typedef struct {
    int8_t small; double large; unsigned bits : 3; bool flag; const int fixed; Point at; int16_t row[2];
  } Mixed;
  enum { ANSWER = 42 };
  void *malloc(size_t size);
  void *realloc(void *memory, size_t size);
  void free(void *memory);
  void *memset(void *memory, int byte, size_t size);
  int memcmp(const void *left, const void *right, size_t size);
  size_t strlen(const char *text);
]])

local NUMBERS = {
  0, 1.9, -1.9, 255, 256, -129, 2 ^ 31, -2 ^ 31 - 1, 2 ^ 32 + 3, 2 ^ 53, 2 ^ 63, -2 ^ 63, 2 ^ 64, 1e30, 1 / 0,
  0 / 0, 0.1, -1LL, true, "text",
}
for name in ("int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t float double bool"):gmatch("%S+") do
  local array, record = ffi.new(name .. "[2]"), ffi.new("struct { char before; " .. name .. " field; }")
  local pointer, constant = ffi.cast(name .. "*", array), ffi.cast("const " .. name .. "*", array)
  for _, number in ipairs(NUMBERS) do
    show(name, number, pcall(function()
      array[0], record.field = number, number
      pointer[1.5] = number
      return array[0], pointer[1], (pointer + 1)[-1], constant[0], record.field, tonumber(ffi.cast(name, number))
    end))
  end
  try(function() constant[0] = 1 end)
end

try(function() return 1LL + 2, 7ULL / 2, -7LL % 3, 2LL ^ 62, 1LL / 0, -1LL < 1ULL, 5LL == 5 end)
try(function() return 0x7fffffffffffffffLL + 1 end)

local Point
Point = ffi.metatype("Point", {
  __add = function(a, b) return Point(a.x + b.x, a.y + b.y) end,
  __eq = function(a, b) return ffi.istype(Point, b) and a.x == b.x end,
  __len = function(point) return coroutine.yield(point.x) end,
  __call = function(point, ...) return point.y, ... end,
  __concat = function() return debug.traceback("joined") end,
  __tostring = function(point) return point.x .. "," .. point.y end,
  __index = { sum = function(point) return point.x + point.y end },
  __newindex = function(_, key) error("no " .. key, 2) end,
  __ipairs = function(point) return ipairs({ point.x }) end,
})
local point = Point(1, 2.5)
try(function() return (point + point):sum(), point == Point(1), point == nil, point(3), point .. "", point end)
try(coroutine.wrap(function() return #point end))
try(function() for index, x in ipairs(point) do show(index, x) end end)
try(function() point.z = 1 end)
try(function() return point.z end)
try(function() return point * 2 end)
try(function() return ffi.new("int[1]").x end)
try(function() return ffi.new("Pixel")() end)

try(function()
  local mixed = ffi.new("Mixed[1]")[0]
  mixed.small, mixed.large, mixed.bits, mixed.flag, mixed.at.y, mixed.row[1] = 200, 0.1, 13, 2, 4, -3
  show(pcall(function() mixed.fixed = 1 end))
  return mixed.small, mixed.large, mixed.bits, mixed.flag, mixed.fixed, mixed.at.y, mixed.row[1], ffi.sizeof("Mixed")
end)
try(function()
  local pixels = ffi.new("Pixel[?]", 4)
  for index = 0, 3 do pixels[index].r, pixels[index].a = index, 300 end
  ffi.copy(pixels + 1, "abcd", 4)
  return ffi.string(pixels, 16), ffi.cast("uint32_t *", pixels)[1], (pixels + 3) - pixels, (pixels + 0).a
end)
try(function() return ffi.cast("uint8_t *", debug.upvalueid(show, 1)) ~= nil, ffi.C.ANSWER, ffi.abi("le") end)
try(function()
  local memory = ffi.gc(ffi.C.realloc(ffi.C.malloc(2), 8), ffi.C.free)
  ffi.C.memset(ffi.C.memset(memory, 0, 8), 65, 3)
  return ffi.string(memory), tonumber(ffi.C.strlen(memory)), ffi.C.memcmp(memory, "AAB", 3) < 0
end)
for _, declaration in ipairs({
  "struct { int x; }[2]", "const struct { int x; }[2]", "struct { union { float y; int x; }; int z; }[2]",
  "struct { int x : 4; }[2]", "struct { static const int x = 3; int z; }[2]", "union { double z; uint16_t x; }[2]",
  "struct __attribute__((packed)) { char z; double x; }[2]", "struct { enum { ONE = 1 } x; }[2]", "int[2][2]",
  "complex", "struct { int x __attribute__((aligned(16))); }[2]", "int __attribute__((vector_size(8)))",
}) do
  local array, index = ffi.new(declaration), 1
  try(function() array[index].x = 1 end)
  try(function() array[index] = 1 end)
  try(function() return array[index], array[index].x, (array + 1).x, array[0].z end)
end
try(function(index) return ffi.cast("void *", point)[index] end, 0)
try(function(index) return ffi.cast("struct Undefined *", 16)[index] end, 0)
try(function() return ffi.C.malloc() end)
try(function() return ffi.C.strlen(true) end)
try(function() return buffer.decode(buffer.encode({ 1, 2LL }))[2], buffer.new():put(1, "a") .. "b" end)
