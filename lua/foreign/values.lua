-- Converts between Lua's values and those that a C function takes and gives.
local ffi = require("ffi")

local values = { NULL = ffi.cast("void *", 0) }

--- C code may keep a pointer to text for as long as it likes.
local kept = {} -- luacheck: ignore 241

---@param text string?
---@return ffi.cdata*
function values.fromText(text)
  if text then kept[text] = true end
  return ffi.cast("const char *", text)
end

---@param pointer any A string, a pointer to one, or NULL.
---@return string?
function values.text(pointer)
  return pointer ~= nil and (type(pointer) == "string" and pointer or ffi.string(pointer)) or nil
end

---@param flag any A boolean or a number.
---@return boolean
function values.flag(flag)
  return flag == true or flag == "SDL_TRUE" or (tonumber(flag) or 0) ~= 0
end

--- Stores a result, unless the caller has passed NULL for it.
---@param pointer any
---@param value number
function values.store(pointer, value)
  if pointer ~= nil then pointer[0] = value end
end

return values
