local t = ...
local data = love.data

local function pack(...) return data.pack("string", ...) end

local function roundTrip(format, ...)
  local packed = pack(format, ...)
  t.record(format, packed, data.unpack(format, packed))
end

--- Records the error without the function's name, which depends on the call.
local function refused(body, ...)
  local ok, message = pcall(body, ...)
  t.check(not ok, "expected an error")
  t.record((message:gsub("^[^\n]-:%d+: ", ""):gsub(" to '.-'", "")))
end

t.test("integers", function()
  roundTrip("<bBhH", -128, 255, -32768, 65535)
  roundTrip(">iIi3I3", -2, 2 ^ 32 - 1, -2 ^ 23, 2 ^ 24 - 1)
  roundTrip("<i8I8>i16I16", -2 ^ 53, 2 ^ 53, -5, 5)
  roundTrip("=jJT", -1, -1, 7)
  roundTrip("B", "12")
  refused(pack, "b", 128)
  refused(pack, "BB", 1, -1)
  refused(pack, "I2", 65536)
  refused(data.unpack, "<i9", ("\1"):rep(9))
end)

t.test("fractions", function()
  t.record(pcall(pack, "i2", 2.75))
end)

t.test("floats", function()
  roundTrip("<fd>fn", 0.1, 0.1, -1 / 0, 2 ^ -1074)
end)

t.test("strings", function()
  roundTrip("c3c5c0", "abc", "ab", "")
  roundTrip("zz>s1s2<s", "", "abc", "a\0b", "cd", "e")
  refused(pack, "c2", "abc")
  refused(pack, "s1", ("a"):rep(256))
  refused(pack, "z", "a\0")
  refused(data.unpack, "s1", "\5ab")
end)

t.test("padding and alignment", function()
  roundTrip("<bxh bi4", 1, 2, 3, 4)
  roundTrip("<!bd", 1, 2)
  roundTrip("<!4bi8bs2c3", 1, 2, 3, "a", "bcd")
  roundTrip("<!8bXi4bXh", 1, 2)
  t.record(data.getPackedSize(""), data.getPackedSize("!bdc7x"), data.getPackedSize("!2 b i4 b Xi8"))
end)

t.test("bad formats", function()
  for _, format in ipairs({ "q", "i0", "I17", "c", "!20", "s", "z" }) do refused(data.getPackedSize, format) end
  for _, format in ipairs({ "X", "Xc1", "Xz", "X<" }) do t.fails("invalid next option", data.getPackedSize, format) end
  t.fails("not power of 2", data.getPackedSize, "!4i3")
end)

t.test("positions and Data", function()
  local packed = data.pack("data", "BBB", 1, 2, 3)
  t.record(packed:getString(), data.unpack("B", packed, 2))
  t.record(data.unpack("B", packed, -1))
  t.record(data.unpack("", packed, 4))
  t.record(data.unpack("!2h", "\0\0\1\1", 2))
  refused(data.unpack, "B", packed, 4)
  refused(data.unpack, "B", packed, 5)
end)

t.ours("extreme input", function()
  t.fails("2 GiB", pack, "c99999999999", "")
  t.fails("too large", data.getPackedSize, "c2000000000c2000000000")
  t.fails("too short", data.unpack, "s8", ("\255"):rep(8))
  t.fails("unfinished string", data.unpack, "z", "abc")
  t.fails("out of string", data.unpack, "B", "a", -1 / 0)
  t.fails("Too many values", data.unpack, ("B"):rep(9000), ("a"):rep(9000))
  t.fails("number expected", pack, "BB", 1)
  local number = data.unpack("d", ("\255"):rep(8))
  t.check(type(number) == "number" and number ~= number)
end)
