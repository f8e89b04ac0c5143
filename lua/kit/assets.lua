-- Loads a file the first time its name is asked for, and gives the same object ever after.
local check = require("kit.internal.check")

---@class kit.assets
local assets = {}

--- Where each kind is looked for. "" is the game's own folder.
assets.folders = { image = "images", sound = "sounds", music = "music", font = "fonts", shader = "shaders" }

local AUDIO = { "ogg", "wav", "mp3", "flac", "opus" }
local EXTENSIONS = {
  image = { "png", "jpg", "jpeg" }, sound = AUDIO, music = AUDIO, font = { "ttf", "otf" }, shader = { "glsl" },
}

local loaded ---@type table<string, table>

--- Forgets everything, so that what the game no longer holds can be freed.
function assets.clear()
  loaded = { image = {}, sound = {}, music = {}, font = {}, shader = {} }
end
assets.clear()

local function locate(kind, name)
  local folder = assets.folders[kind]
  local stem = folder == "" and name or folder .. "/" .. name
  if love.filesystem.getInfo(stem, "file") then return stem end
  for _, extension in ipairs(EXTENSIONS[kind]) do
    for _, path in ipairs({ stem .. "." .. extension, stem .. "." .. extension:upper() }) do
      if love.filesystem.getInfo(path) then return path end
    end
  end
  local extensions = table.concat(EXTENSIONS[kind], ", .")
  check.fail("There is no %s '%s': looked for %s, also with .%s", kind, name, stem, extensions)
end

local function fetch(kind, name, load, option, variant)
  check.type(name, "string", "The name")
  local cache, key = loaded[kind], variant and name .. "\0" .. variant or name
  if not cache[key] then
    -- "hero" and "hero.png" are one file.
    local path = locate(kind, name)
    local fileKey = "\0" .. path .. "\0" .. (variant or "")
    cache[fileKey] = cache[fileKey] or (option and load(path, option) or load(path))
    cache[key] = cache[fileKey]
  end
  return cache[key]
end

---@param name string A file in `folders.image`; the extension may be left out.
---@return love.Image
function assets.image(name)
  return fetch("image", name, love.graphics.newImage)
end

--- A short sound, held in memory.
---@param name string
---@return love.Source
function assets.sound(name)
  return fetch("sound", name, love.audio.newSource, "static")
end

--- A long sound, decoded as it plays.
---@param name string
---@return love.Source
function assets.music(name)
  return fetch("music", name, love.audio.newSource, "stream")
end

---@param size number
---@param name string? The built-in font if left out.
---@return love.Font
function assets.font(size, name)
  check.positive(size, "size")
  if name then return fetch("font", name, love.graphics.newFont, size, size) end
  loaded.font[size] = loaded.font[size] or love.graphics.newFont(size)
  return loaded.font[size]
end

---@param name string
---@return love.Shader
function assets.shader(name)
  return fetch("shader", name, love.graphics.newShader)
end

return assets
