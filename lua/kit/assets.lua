-- Loads a file the first time its name is asked for, and gives the same object ever after.
local check = require("kit.internal.check")
local files = require("kit.internal.files")
local newFont = require("kit.internal.newFont")
local options = require("kit.internal.options")

---@class kit.assets
local assets = {}

--- Where each kind is looked for. "" is the game's own folder.
assets.folders = {
  image = "images", sheet = "images", sound = "sounds", music = "music", font = "fonts", shader = "shaders",
  level = "levels", words = "words",
}
local KINDS = "image sheet sound music font shader level words"

local AUDIO = { "ogg", "wav", "mp3", "flac", "opus" }
local EXTENSIONS = {
  image = { "png", "jpg", "jpeg" }, sound = AUDIO, music = AUDIO, font = { "ttf", "otf" }, shader = { "glsl" },
  sheet = { "json" }, level = { "tmx", "tmj", "ldtk", "json" },
}

local loaded ---@type table<string, table>

--- Forgets everything, so that what the game no longer holds can be freed.
function assets.clear()
  loaded = { image = {}, sheet = {}, sound = {}, music = {}, font = {}, shader = {} }
  newFont.clear()
end
assets.clear()

--- The path of a file.
---@param kind "image"|"sheet"|"sound"|"music"|"font"|"shader"|"level"
---@param name string
---@return string
function assets.locate(kind, name)
  check.choice(EXTENSIONS, kind, "kind")
  check.type(name, "string", "The name")
  options.check(assets.folders, KINDS, "assets.folders", "open")
  local stem = files.join(assets.folders[kind], name)
  if love.filesystem.getInfo(stem, "file") then return stem end
  for _, extension in ipairs(EXTENSIONS[kind]) do
    for _, path in ipairs({ stem .. "." .. extension, stem .. "." .. extension:upper() }) do
      if love.filesystem.getInfo(path) then return path end
    end
  end
  local extensions = table.concat(EXTENSIONS[kind], ", .")
  return check.fail("There is no %s '%s': looked for %s, also with .%s", kind, name, stem, extensions)
end

--- LÖVE's own error would blame this file, and may not name the game's.
local function loaderOf(module, name)
  return function(path, ...)
    local ok, result = pcall(love[module][name], path, ...)
    if not ok then check.fail("%s: %s", path, result) end
    return result
  end
end

local loadImage, loadShader = loaderOf("graphics", "newImage"), loaderOf("graphics", "newShader")
local loadSource = loaderOf("audio", "newSource")

local function fetchAt(kind, path, load, option, variant)
  local cache, key = loaded[kind], "\0" .. path .. "\0" .. (variant or "")
  cache[key] = cache[key] or (option and load(path, option) or load(path))
  return cache[key]
end

local function fetch(kind, name, load, option, variant)
  check.type(name, "string", "The name")
  local cache, key = loaded[kind], variant and name .. "\0" .. variant or name
  -- "hero" and "hero.png" are one file.
  cache[key] = cache[key] or fetchAt(kind, assets.locate(kind, name), load, option, variant)
  return cache[key]
end

---@param name string A file in `folders.image`; the extension may be left out.
---@return love.Image
function assets.image(name)
  return fetch("image", name, loadImage)
end

--- An image by its whole path, in any folder.
---@param path string
---@return love.Image
function assets.imageAt(path)
  check.type(path, "string", "The path")
  return fetchAt("image", path, loadImage)
end

--- A sheet that Aseprite has exported.
---@param name string
---@return kit.Sheet
function assets.sheet(name)
  return fetch("sheet", name, function() return require("kit.Sheet")({ file = name }) end)
end

--- A short sound, held in memory.
---@param name string
---@return love.Source
function assets.sound(name)
  return fetch("sound", name, loadSource, "static")
end

--- A long sound, decoded as it plays.
---@param name string
---@return love.Source
function assets.music(name)
  return fetch("music", name, loadSource, "stream")
end

---@param size number
---@param name string? The built-in font if left out.
---@return love.Font
function assets.font(size, name)
  check.positive(size, "size")
  local key = newFont.key(size)
  if name then return fetch("font", name, newFont.load, size, key) end
  loaded.font[key] = loaded.font[key] or newFont.load(nil, size)
  return loaded.font[key]
end

---@param name string
---@return love.Shader
function assets.shader(name)
  return fetch("shader", name, loadShader)
end

return assets
