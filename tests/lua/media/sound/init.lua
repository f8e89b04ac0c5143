-- Sound files that are simple enough to build on the spot.
local sounds = {}

local function pack(format, ...) return love.data.pack("string", "<" .. format, ...) end
local function padded(text, size) return text .. ("\0"):rep(size - #text) end

--- A WAV file at 8000 Hz whose samples rise from -0.5 to 0.5. `bits` may also be "float".
function sounds.wave(frames, bits, channels)
  local float, samples = bits == "float", {}
  local size = float and 4 or bits / 8
  for index = 0, frames * channels - 1 do
    local value = index / (frames * channels) - 0.5
    samples[index + 1] = float and pack("f", value)
      or size == 1 and string.char(128 + math.floor(value * 128))
      or pack("i" .. size, math.floor(value * 2 ^ (bits - 1)))
  end
  local body = table.concat(samples)
  return "RIFF" .. pack("I4", 36 + #body) .. "WAVEfmt "
    .. pack("I4I2I2I4I4I2I2", 16, float and 3 or 1, channels, 8000, 8000 * channels * size, channels * size, size * 8)
    .. "data" .. pack("I4", #body) .. body
end

-- Each module holds one note of a looping square wave for 64 rows of 60 ms.
local SQUARE = ("\64"):rep(16) .. ("\192"):rep(16)

function sounds.mod(channels)
  channels = channels or 4
  local signature = channels == 4 and "M.K." or channels < 10 and channels .. "CHN" or channels .. "CH"
  local header = padded("", 42) .. pack(">I2BBI2I2", 16, 0, 64, 0, 16)
  return padded(header, 950) .. padded("\1\127", 130) .. signature .. padded("\1\172\31\3", 256 * channels) .. SQUARE
end

function sounds.xm()
  local rows = "\49\1\0\0\0\128" .. ("\128"):rep(126)
  return "Extended Module: " .. padded("", 20) .. "\26" .. padded("", 20)
    .. pack("I2I4I2I2I2I2I2I2I2I2", 0x104, 276, 1, 0, 2, 1, 1, 1, 3, 125) .. padded("", 256)
    .. pack("I4BI2I2", 9, 0, 64, #rows) .. rows
    .. padded(padded(pack("I4", 263), 27) .. pack("I2I4", 1, 40), 263)
    .. padded(pack("I4I4I4BBBB", 32, 0, 32, 64, 0, 1, 128), 40) .. padded("\64", 16) .. padded("\128", 16)
end

function sounds.s3m()
  local header = padded("", 28) .. "\26\16\0\0" .. pack("I2I2I2I2I2I2", 2, 1, 1, 0, 0x1320, 2) .. "SCRM"
  local orders = "\0\255" .. pack("I2I2", 7, 12)
  local rows = padded("\32\64\1", 67)
  local instrument = padded("\1", 14) .. pack("I2I4I4I4BBBBI4", 17, 32, 0, 32, 64, 0, 0, 1, 8363)
  return padded(padded(header .. "\64\3\125\176", 64) .. "\0\8" .. ("\255"):rep(30) .. orders, 112)
    .. padded(instrument, 76) .. "SCRS" .. padded(pack("I2", #rows + 2) .. rows, 80) .. SQUARE
end

function sounds.it()
  local header = padded("IMPM", 32) .. pack("I2I2I2I2I2I2I2I2", 2, 0, 1, 1, 0x214, 0x214, 9, 0) .. "\128\48\3\125\128"
  local rows = padded("\129\3\60\1", 68)
  local sample = padded(padded("IMPS", 17) .. "\64\17\64", 46) .. "\1\32"
    .. pack("I4I4I4I4I4I4I4I4", 32, 0, 32, 8363, 0, 0, 358, 0)
  return padded(header, 64) .. ("\32"):rep(64) .. ("\64"):rep(64) .. "\0\255" .. pack("I4I4", 202, 282)
    .. sample .. pack("I2I2I4", #rows, 64, 0) .. rows .. SQUARE
end

--- A FileData with the given name and content.
function sounds.file(name, content) return love.filesystem.newFileData(content, name) end

return sounds
