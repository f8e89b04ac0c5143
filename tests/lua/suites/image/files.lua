local t = ...
local newImageData, newFileData = love.image.newImageData, love.filesystem.newFileData
local FOLDER = "media/image/"

local function record(image)
  t.record(image:getFormat(), image:getWidth(), image:getHeight(), image:getString())
end

for _, name in ipairs({
  "rgba.png", "rgb.png", "grey.png", "grey-alpha.png", "one-bit.png", "palette.png", "color-key.png", "interlaced.png",
  "rgba16.png", "grey16.png", "rgb.bmp", "rgba.bmp", "palette.bmp", "rgba.tga", "rle.tga", "grey.tga", "palette.tga",
  "radiance.hdr", "half.exr", "float.exr", "red.exr",
}) do
  t.test("decodes " .. name, function() record(newImageData(FOLDER .. name)) end)
end

for _, name in ipairs({ "baseline", "progressive", "grey" }) do
  t.test("decodes a " .. name .. " JPEG", function() t.image(name, newImageData(FOLDER .. name .. ".jpg")) end)
end

t.test("the source can be a File, a FileData with any name, or other Data", function()
  local bytes, expected = love.filesystem.read(FOLDER .. "rgba.png"), newImageData(FOLDER .. "rgba.png"):getString()
  t.equal(newImageData(love.filesystem.newFile(FOLDER .. "rgba.png")):getString(), expected)
  t.equal(newImageData(newFileData(bytes, "그림 1.JPG")):getString(), expected)
  t.equal(newImageData(newImageData(#bytes, 1, "r8", bytes)):getString(), expected)
end)

t.test("what is encoded decodes to the same", function()
  for _, case in ipairs({ { "rgba.png", "png" }, { "rgba.png", "tga" }, { "rgba16.png", "png" } }) do
    local image = newImageData(FOLDER .. case[1])
    local file = image:encode(case[2])
    t.record(file, file:getFilename())
    t.equal(newImageData(file):getString(), image:getString())
  end
end)

t.test("encode writes to the save folder", function()
  local file = newImageData(2, 2):encode("png", "saved.png")
  t.record(file:getFilename())
  t.equal(love.filesystem.read("saved.png"), file:getString())
  love.filesystem.remove("saved.png")
end)

t.test("encode refuses what the file cannot hold", function()
  local image = newImageData(1, 1, "rgba16")
  t.recordError(image.encode, image, "tga")
  t.recordError(image.encode, image, "jpg")
  t.recordError(image.encode, newImageData(1, 1, "r8"), "png")
end)

t.test("a file that is no image is named in the error", function()
  t.fails("'notes.png' to ImageData: unsupported file format", newImageData, newFileData("plain text", "notes.png"))
  t.fails("missing.png", newImageData, "missing.png")
  t.fails("expected", newImageData, {})
end)

t.ours("a header that promises a huge image is refused", function()
  local header = "\0\0\2" .. ("\0"):rep(9) .. "\255\255\255\255\32\0"
  t.fails("over the limit", newImageData, newFileData(header, "huge.tga"))
end)
