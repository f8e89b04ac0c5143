local t = ...
local data = love.data

local FORMATS = { "lz4", "zlib", "gzip", "deflate" }
local TEXT = ("A line that repeats.\n"):rep(12)

local function hex(bytes) return data.encode("string", "hex", bytes) end
local function unhex(text) return data.decode("string", "hex", text) end

t.test("compress and decompress", function()
  for _, format in ipairs(FORMATS) do
    local packed = data.compress("data", format, data.newByteData(TEXT), 9)
    local unpacked = data.decompress("data", packed:clone())
    t.record(packed, packed:getFormat(), packed:getSize() < #TEXT / 2)
    t.record(unpacked:typeOf("Data"), unpacked:getString() == TEXT)
    t.equal(data.decompress("string", format, data.compress("string", format, TEXT)), TEXT)
    t.equal(data.decompress("string", format, packed), TEXT)
  end
  t.record(#data.compress("string", "zlib", TEXT, 0) > #TEXT, #data.compress("string", "zlib", TEXT, 99) < #TEXT)
  t.equal(data.decompress("string", "zlib", data.compress("string", "gzip", TEXT)), TEXT)
  t.equal(data.decompress("string", "gzip", data.compress("string", "zlib", TEXT)), TEXT)
  t.recordError(data.compress, "string", "zip", TEXT)
  t.recordError(data.compress, "table", "lz4", TEXT)
end)

t.test("the deprecated forms in love.math", function()
  love.setDeprecationOutput(false)
  local default, gzip = love.math.compress(TEXT), love.math.compress(data.newByteData(TEXT), "gzip", 0)
  t.record(default, default:getFormat(), gzip:getFormat(), gzip:getSize() > #TEXT)
  t.equal({ love.math.decompress(default), love.math.decompress(gzip:getString(), "gzip") }, { TEXT, TEXT })
end)

-- Recording shows that LÖVE reads what the runtime wrote; testing shows the reverse.
t.test("each engine reads the other's output", function()
  local WRITTEN = {
    -- By LÖVE.
    { "lz4", "fc000000ff0641206c696e65207468617420726570656174732e0a1500cf506174732e0a" },
    { "zlib", "789c7354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c1982006d4a55c9" },
    { "gzip", "1f8b08000000000000037354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c198200cf60e8f6fc000000" },
    { "deflate", "7354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c198200" },
    -- By the runtime.
    { "lz4", "fc000000ff0641206c696e65207468617420726570656174732e0a1500ce60656174732e0a" },
    { "zlib", "789c7354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c1982006d4a55c9" },
    { "gzip", "1f8b08000000000000ff7354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c198200cf60e8f6fc000000" },
    { "deflate", "7354c8c9cc4b5528c9482c51284a2d484d2c29d6e3721c198200" },
  }
  for _, sample in ipairs(WRITTEN) do t.equal(data.decompress("string", sample[1], unhex(sample[2])), TEXT) end
end)

t.ours("damaged input is an error", function()
  for _, format in ipairs(FORMATS) do
    local packed = data.compress("string", format, TEXT)
    for _, damaged in ipairs({ "", packed:sub(1, -2), "not compressed at all" }) do
      t.fails("Could not decompress " .. format, data.decompress, "string", format, damaged)
    end
  end
end)

t.test("base64", function()
  for _, text in ipairs({ "", "a", "ab", "abc", "\0\251\255\254", TEXT:sub(1, 30) }) do
    local encoded = data.encode("string", "base64", text)
    t.record(encoded, data.encode("string", "base64", text, 8), data.decode("string", "base64", encoded))
  end
  t.record(data.encode("data", "base64", data.newByteData("abcd")):getString())
  t.record(data.encode("string", "base64", "abcd", -4))
  t.record(data.decode("string", "base64", "\n  YW\r\nJj ZA==\n  "))
  t.record(data.decode("data", "base64", "YWJjZ    "):getString())
  t.recordError(data.encode, "string", "rot13", "")
end)

t.ours("base64 loses nothing to an odd line length or missing padding", function()
  t.equal(data.encode("string", "base64", "abcdefghi", 7), "YWJj\nZGVm\nZ2hp\n")
  t.equal(data.decode("string", "base64", "YWJjZA"), "abcd")
end)

t.test("hex", function()
  t.record(hex(""), hex("\0\15\171\255"), unhex("000fAbfF"), unhex("0x4142"), unhex("414"), unhex("4g"), unhex(""))
end)

t.test("hash", function()
  for _, name in ipairs({ "sha1", "sha224", "sha256", "sha384", "sha512" }) do
    t.record(hex(data.hash(name, "")), hex(data.hash(name, "abc")))
    t.record(hex(data.hash(name, data.newByteData(("x"):rep(260)))))
  end
  t.recordError(data.hash, "crc", "")
end)

-- LÖVE 11.4 is not the reference here. The values are those of md5sum, sha1sum and so on.
t.ours("MD5, and input that ends on a padding boundary", function()
  t.equal(hex(data.hash("md5", "")), "d41d8cd98f00b204e9800998ecf8427e")
  t.equal(hex(data.hash("md5", "abc")), "900150983cd24fb0d6963f7d28e17f72")
  local DIGESTS = {
    md5 = "591a02036ec465ba18d49fcf542393c4",
    sha1 = "9eb2a7db88af677c4111d3e7abc2be01",
    sha224 = "a8143f72d8bcaab65381bc314a030625",
    sha256 = "493a700b8fd71c2a186c018e1d3a9b1b",
    sha384 = "71e05894ce70bc305e40b308725cc0ca",
    sha512 = "8a9dc60205b013950c58ee0834d8b0cf",
  }
  for name, start in pairs(DIGESTS) do
    local length = (name == "sha384" or name == "sha512") and 112 or 56
    t.equal(hex(data.hash(name, ("k"):rep(length))):sub(1, 32), start)
  end
end)
