-- Takes Ogg files apart into pages, and puts them together again.
local bit = require("bit")
local ogg = { LAST = 4 }

local HEADER = "<c5Bi8I4I4I4"

function ogg.checksum(bytes)
  local sum = 0
  for index = 1, #bytes do
    sum = bit.bxor(sum, bit.lshift(bytes:byte(index), 24))
    for _ = 1, 8 do sum = bit.bxor(bit.lshift(sum, 1), sum < 0 and 0x04c11db7 or 0) end
  end
  return sum % 2 ^ 32
end

--- Each page as a table with `flags`, `granule`, `serial` and `sequence`.
function ogg.pages(file)
  local pages, start = {}, 1
  while start <= #file do
    local _, flags, granule, serial, sequence, _, rest = love.data.unpack(HEADER, file, start)
    local last = rest + file:byte(rest)
    for segment = rest + 1, last do last = last + file:byte(segment) end
    pages[#pages + 1] =
      { flags = flags, granule = granule, serial = serial, sequence = sequence, rest = file:sub(rest, last) }
    start = last + 1
  end
  return pages
end

function ogg.file(pages)
  local parts = {}
  for index, page in ipairs(pages) do
    local function bytes(sum)
      return love.data.pack("string", HEADER, "OggS\0", page.flags, page.granule, page.serial, page.sequence, sum)
        .. page.rest
    end
    parts[index] = bytes(ogg.checksum(bytes(0)))
  end
  return table.concat(parts)
end

return ogg
