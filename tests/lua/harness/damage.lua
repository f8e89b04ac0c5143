-- Damages files as failed downloads, bad disks and careless tools do.
local ogg = require("media.ogg")

local damage = {}

local EXTREMES = {
  "\0", "\255", "\128", "\0\0", "\255\255", "\255\127", "\0\0\0\0", "\255\255\255\255", "\255\255\255\127",
  "\127\255\255\255", "\0\0\0\128", "\0\64\0\0", "-1", "99999999999", "1e999", "nan", "\n", '"', "=", "(", "}",
}

local function splice(bytes, at, length, new) return bytes:sub(1, at - 1) .. new .. bytes:sub(at + length) end

local function once(bytes, random)
  -- Half of the damage lands near the start, where the headers are.
  local at = random:random() < 0.5 and random:random(#bytes) or math.floor((#bytes) ^ random:random())
  local kind, extreme, length = random:random(10), EXTREMES[random:random(#EXTREMES)], random:random(64)
  if kind == 1 then return bytes:sub(1, at - 1) end
  if kind == 2 then return splice(bytes, at, length, "") end
  if kind == 3 then return splice(bytes, at, 0, bytes:sub(random:random(#bytes)):sub(1, length)) end
  if kind <= 6 then return splice(bytes, at, #extreme, extreme) end
  if kind <= 8 then return splice(bytes, at, 1, string.char(random:random(0, 255))) end
  return splice(bytes, at, 1, string.char(bit.bxor(bytes:byte(at), 2 ^ random:random(0, 7))))
end

--- `file` with `bytes` written over what follows its first `offset` bytes.
function damage.patched(file, offset, bytes) return splice(file, offset + 1, #bytes, bytes) end

function damage.crc32(bytes)
  return (love.data.unpack("<I4", love.data.compress("string", "gzip", bytes, 0), -8))
end

local function mendPng(bytes)
  local at = 9
  while at + 11 <= #bytes do
    local last = at + 7 + love.data.unpack(">I4", bytes, at)
    if last + 4 > #bytes then break end
    bytes = splice(bytes, last + 1, 4, love.data.pack("string", ">I4", damage.crc32(bytes:sub(at + 4, last))))
    at = last + 5
  end
  return bytes
end

local function mendOgg(bytes)
  local at = 1
  while at + 26 <= #bytes and bytes:sub(at, at + 3) == "OggS" do
    local last = at + 26 + bytes:byte(at + 26)
    for _, size in ipairs({ bytes:byte(at + 27, last) }) do last = last + size end
    local sum = ogg.checksum(damage.patched(bytes:sub(at, last), 22, "\0\0\0\0"))
    bytes = splice(bytes, at + 22, 4, love.data.pack("string", "<I4", sum))
    at = last + 1
  end
  return bytes
end

--- `bytes` with one to four faults. Checksums are mostly put right, so that the faults reach the decoder.
function damage.apply(bytes, random)
  local mend = bytes:find("^\137PNG") and mendPng or bytes:find("^OggS") and mendOgg
  for _ = 1, random:random(4) do bytes = #bytes > 0 and once(bytes, random) or bytes end
  return mend and random:random() < 0.8 and mend(bytes) or bytes
end

return damage
