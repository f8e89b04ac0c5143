-- Data:getFFIPointer, which only Lua can make.
local Data = ...
local cast, getPointer = require("ffi").cast, Data.getPointer

---@return ffi.cdata*
function Data:getFFIPointer()
  return cast("void *", getPointer(self))
end
