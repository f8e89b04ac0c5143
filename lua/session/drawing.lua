-- Notes every call that can change the picture, for the digest of a recording's frames. The rules are part of the
-- format: see docs/recording-format.md.
local native = require("runtime.session.native")
local note, noteChange, identify, mark = native.note, native.noteChange, native.identify, native.mark
local type, next = type, next

local drawing = {}

local CLASSES = {
  "Canvas", "Font", "GraphicsBuffer", "GraphicsReadback", "Image", "Mesh", "ParticleSystem", "Quad", "Shader",
  "SpriteBatch", "Text", "TextBatch", "Texture", "Video",
}
local MAKING = { "^new", "^clone$", "^readback", "^getImageData$", "^getBufferData$" }
local HARMLESS = {
  "^get", "^is", "^has", "^validate", "^type", "^_", "ransformPoint$", "^flush", "^present$", "^release$", "^tell$",
}

--- The checksum that stands for each object in a call.
local marks = setmetatable({}, { __mode = "k" })
local named ---@type fun(original: function, name: string): function

---@param name string
---@param patterns string[]
---@return boolean
local function matches(name, patterns)
  for _, pattern in ipairs(patterns) do
    if name:find(pattern) then return true end
  end
  return false
end

---@param identity integer
---@return any ...
local function made(identity, object, ...)
  mark(marks, identity, object)
  return object, ...
end

--- Two Canvases that were made alike differ in what has been drawn to them.
---@param target any A Canvas, or a table as setCanvas takes it.
---@param depth integer
local function noteTarget(target, depth)
  if type(target) == "userdata" then return mark(marks, note(marks, target), target) end
  for key, item in next, type(target) == "table" and depth < 2 and target or {} do
    if type(key) == "string" then note(marks, key, item) end
    noteTarget(item, depth + 1)
  end
end

---@type table<string, fun(original: function, name: string): function>
local wrappers = {}

function wrappers.making(original, name)
  local make = named(original, name)
  return function(...) return made(identify(marks, name, ...), make(...)) end
end

function wrappers.drawing(original, name)
  return function(...)
    note(marks, name, ...)
    return original(...)
  end
end

function wrappers.changing(original, name)
  return function(...)
    noteChange(marks, name, ...)
    return original(...)
  end
end

local function targeting(original, name)
  return function(...)
    note(marks, name, ...)
    for _, target in next, { ... } do noteTarget(target, 0) end
    return original(...)
  end
end

--- The functions that have rules of their own.
---@type table<string, fun(original: function, name: string): function>
local special = { setCanvas = targeting, renderTo = targeting }

function special.setNewFont(original, name)
  local make = wrappers.making(original, name)
  return function(...)
    local font = make(...)
    note(marks, name, font)
    return font
  end
end

-- The pixels differ between graphics cards, so they must not count if they are drawn again.
function special.captureScreenshot(original)
  return function(receiver, ...)
    if type(receiver) ~= "function" then return original(receiver, ...) end
    return original(function(picture) return receiver(made(0, picture)) end, ...)
  end
end

---@param owner table?
---@param usual (fun(original: function, name: string): function)? For a function that makes nothing.
local function wrapAll(owner, usual)
  for name, original in next, owner or {} do
    if owner and type(original) == "function" then
      local wrapper = special[name] or matches(name, MAKING) and wrappers.making
        or not matches(name, HARMLESS) and usual
      if wrapper then owner[name] = wrapper(original, name) end
    end
  end
end

--- To be called once the modules are loaded.
---@param keepName fun(original: function, name: string): function Makes a function's errors name it.
function drawing.watchLove(keepName)
  named = keepName
  wrapAll(love.graphics, wrappers.drawing)
  wrapAll(love.font)
  wrapAll(love.video)
  for _, class in ipairs(CLASSES) do wrapAll(debug.getregistry()[class], wrappers.changing) end
end

---@param text string
function drawing.note(text)
  note(marks, text)
end

return drawing
