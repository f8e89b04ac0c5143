local crc32 = require("harness.damage").crc32

local function pack(...) return love.data.pack("string", ...) end

--- A zip of one file. `extra` is its extra fields.
return function(name, text, extra)
  extra = extra or ""
  local header = pack("<HHHHHI4I4I4HH", 20, 0, 0, 0, 33, crc32(text), #text, #text, #name, #extra)
  local entry = "PK\3\4" .. header .. name .. extra .. text
  local directory = "PK\1\2\20\0" .. header .. pack("<HHHI4I4", 0, 0, 0, 0, 0) .. name .. extra
  return entry .. directory .. "PK\5\6" .. pack("<HHHHI4I4H", 0, 0, 1, 1, #directory, #entry, 0)
end
