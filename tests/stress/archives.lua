-- Zip archives with as many empty files, or as large a claimed size, as a test wants.
local pack = love.data.pack

--- `count` files that are all named by their number and claim to unpack to `size` bytes.
return function(count, size)
  local entries, directory, offset = {}, {}, 0
  for index = 1, count do
    local name = tostring(index)
    local header = pack("string", "<I2I2I2I4I4I4I4I2I2", 20, 0, size > 0 and 8 or 0, 0x210000, 0, 0, size, #name, 0)
    entries[index] = "PK\3\4" .. header .. name
    directory[index] = "PK\1\2\20\0" .. header .. pack("string", "<I2I2I2I4I4", 0, 0, 0, 0, offset) .. name
    offset = offset + #entries[index]
  end
  directory = table.concat(directory)
  local ending = pack("string", "<c4I8I2I2I4I4I8I8I8I8", "PK\6\6", 44, 45, 45, 0, 0, count, count, #directory, offset)
    .. pack("string", "<c4I4I8I4", "PK\6\7", 0, offset + #directory, 1)
    .. "PK\5\6\0\0\0\0" .. ("\255"):rep(12) .. "\0\0"
  return love.filesystem.newFileData(table.concat(entries) .. directory .. ending, "many.zip")
end
