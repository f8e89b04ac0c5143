-- A damaged file of any kind either works or gives an error that names it.
-- DAMAGE_ROUNDS is the number of files tried for each kind, DAMAGE_SEED picks them, DAMAGE_KIND keeps to one
-- kind, and DAMAGE_KEEP names a path where each file is written before it is tried.
local t = ...
local damage, sounds, textures = require("harness.damage"), require("media.sound"), require("media.textures")
local zip = require("media.zip")
local fs, graphics = love.filesystem, love.graphics

local ROUNDS, SEED = tonumber(os.getenv("DAMAGE_ROUNDS") or 300), tonumber(os.getenv("DAMAGE_SEED") or 1)
local KIND, KEEP = os.getenv("DAMAGE_KIND"), os.getenv("DAMAGE_KEEP")
--- Larger pictures are decoded and not drawn, which would only take long.
local MOST_PIXELS = 2 ^ 20

--- The files in `folder` whose names match, as pairs of name and content.
local function samples(folder, pattern)
  local found = {}
  for _, name in ipairs(fs.getDirectoryItems(folder)) do
    if name:find(pattern) then found[#found + 1] = { folder .. "/" .. name, (fs.read(folder .. "/" .. name)) } end
  end
  return found
end

local function keep(bytes)
  local file = assert(io.open(KEEP, "wb"))
  file:write(bytes)
  file:close()
end

local function survives(kind, files, use)
  if KIND and KIND ~= kind then return end
  t.ours(kind, function()
    local random, refused = love.math.newRandomGenerator(SEED), 0
    for _, file in ipairs(files) do use(fs.newFileData(file[2], file[1])) end
    for round = 1, ROUNDS do
      local name, bytes = unpack(files[round % #files + 1])
      bytes = damage.apply(bytes, random)
      if KEEP then keep(bytes) end
      local ok, message = pcall(use, fs.newFileData(bytes, name))
      local isExplained = ok or message:find(name, 1, true) and not message:find("Internal error", 1, true)
      t.check(isExplained, ("round %d, %s: %s"):format(round, name, message))
      refused = refused + (ok and 0 or 1)
      if round % 20 == 0 then graphics.present() end
    end
    t.check(refused > 0, "no file was refused")
    print(("%s: %d tried, %d refused"):format(kind, ROUNDS, refused))
  end)
end

local function drawImage(file)
  local data = (love.image.isCompressed(file) and love.image.newCompressedData or love.image.newImageData)(file)
  if data:getWidth() * data:getHeight() > MOST_PIXELS or not graphics.getImageFormats()[data:getFormat()] then
    return data:release()
  end
  graphics.draw(graphics.newImage(file))
end

survives("images", samples("media/image", "."), drawImage)

--- An 8x6 texture as 8x8. Only whole blocks can be drawn.
local function square(bytes)
  return (bytes:gsub("\6%z%z%z\8", "\8\0\0\0\8", 1):gsub("\8%z%z%z\6", "\8\0\0\0\8", 1))
end

survives("compressed textures", {
  { "a.dds", square(textures.numberedDds(71, 4)) },
  { "b.dds", textures.numberedDds(86, 1) },
  { "c.dds", square(textures.namedDds("DXT5", 4, textures.filler(128))) },
  { "a.ktx", square(textures.ktx(textures.big, 0x83f0, { 32, 8, 8, 8 })) },
  { "a.pkm", (textures.pkm(0, 32):gsub("\7%z\5", "\8\0\8", 1)) },
  { "a.astc", (textures.astc(4, 4):gsub("\13%z%z\9", "\16\0\0\12", 1)) },
  { "a.pvr", textures.pvr(7, 0) },
  { "b.pvr", textures.oldPvr(0x20) },
}, drawImage)

local vera = assert(io.open(fs.getSource() .. "/../../assets/Vera.ttf", "rb")):read("*a")
survives("TrueType fonts", { { "Vera.ttf", vera }, unpack(samples("media/font", "%.woff2$")) }, function(file)
  graphics.printf("AVÉ wq 09 ½", graphics.newFont(file, 14), 0, 0, 40)
end)

survives("bitmap fonts", samples("media/font", "%.fnt$"), function(file)
  graphics.printf("AB A한", graphics.newFont(file), 0, 0, 10)
end)

local function play(file)
  local decoder = love.sound.newDecoder(file, 512)
  decoder:decode()
  decoder:seek(1)
  decoder:decode()
  local source = love.audio.newSource(decoder, "stream")
  source:setLooping(true)
  source:play()
  source:stop()
end

local recordings = samples("media/sound", "^sweep")
for _, bits in ipairs({ 8, 24, "float" }) do table.insert(recordings, { bits .. ".wav", sounds.wave(40, bits, 2) }) end
survives("sounds", recordings, play)

local modules = {}
for index, kind in ipairs({ "mod", "xm", "s3m", "it" }) do modules[index] = { "song." .. kind, sounds[kind]() } end
survives("tracker modules", modules, play)

survives("videos", samples("media/video", "%.ogv$"), function(file)
  fs.createDirectory("media/video")
  assert(fs.write(file:getFilename(), file))
  local video = graphics.newVideo(file:getFilename())
  video:seek(1.5)
  if video:getWidth() * video:getHeight() <= MOST_PIXELS then graphics.draw(video) end
end)

survives("archives", { { "pack.zip", zip("pack.zip/a.txt", "some text") } }, function(file)
  -- As in LÖVE, mount gives no reason.
  assert(fs.mount(file, "mounted"), "pack.zip was not mounted")
  local text, problem = fs.read("mounted/pack.zip/a.txt")
  assert(fs.unmount(file))
  assert(text, problem)
  assert(text == "some text", "wrong bytes were read")
end)

survives("7z and Zip64 archives", samples("media/archive", "%."), function(file)
  assert(fs.mount(file, "mounted"), file:getFilename() .. " was not mounted")
  local text, problem = fs.read("mounted/numbers.txt")
  assert(fs.unmount(file))
  assert(text, ("%s: %s"):format(file:getFilename(), problem))
  assert(#text == 692 and text:sub(-8) == "199\n200\n", "wrong bytes were read")
end)

survives("shaders", samples("shaders", "%.glsl$"), graphics.newShader)
