local t = ...
local ffi = require("ffi")
local data = love.data

local function bytesOf(object) return ffi.cast("uint8_t *", object:getFFIPointer()) end

t.test("newByteData", function()
  local text = data.newByteData("abcdef")
  t.record(text, text:getSize(), text:getString(), text:typeOf("Data"), text:typeOf("FileData"))
  t.record(data.newByteData(3):getString(), data.newByteData(text):getString(), data.newByteData("12"):getSize())
  t.record(data.newByteData(text, 2):getString(), data.newByteData(text, 1, 2):getString())
  t.recordError(data.newByteData, 0)
  t.recordError(data.newByteData, text, -1)
  t.recordError(data.newByteData, text, 6)
  t.recordError(data.newByteData, text, 4, 3)
end)

t.test("a copy has bytes of its own", function()
  local original = data.newByteData("abc")
  local clone, copy = original:clone(), data.newByteData(original)
  bytesOf(original)[0] = 65
  ffi.cast("uint8_t *", original:getPointer())[1] = 66
  t.record(original:getString(), clone, clone:getString(), copy:getString())
end)

t.test("a DataView shares bytes, and outlives their owner", function()
  local whole = data.newByteData("abcdef")
  local view = data.newDataView(whole, 1, 4)
  local inner, clone = data.newDataView(view, 1, 2), view:clone()
  bytesOf(inner)[0] = 67
  t.record(whole:getString(), whole:release(), whole:release())
  collectgarbage()
  t.record(view, view:getString(), view:getSize(), inner:getString(), clone, clone:getString())
  t.recordError(data.newDataView, view, -1, 1)
  t.recordError(data.newDataView, view, 0, 0)
  t.recordError(data.newDataView, view, 3, 2)
  t.recordError(whole.getString, whole)
end)

t.ours("extreme sizes", function()
  local text = data.newByteData("abc")
  t.fails("2 GiB", data.newByteData, 2 ^ 40)
  t.fails("positive", data.newByteData, 0 / 0)
  t.fails("must fit", data.newByteData, text, 2 ^ 63, 2 ^ 63)
  t.fails("must fit", data.newDataView, text, 1 / 0, 1 / 0)
  t.equal(data.newByteData(""):getSize(), 0)
end)
