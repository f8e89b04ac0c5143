-- Notes how images, fonts, shaders and sounds are made from files, and makes them again.
local files = require("tools.watch.files")
local native = require("tools.native")

local assets = {}

---@class runtime.Recipe
---@field make function
---@field arguments table
---@field files table<runtime.File, boolean> All that went into it.
---@field isLoose boolean? Whether it is data that has not gone into anything yet.
---@field digest string? Of data that the game can change, as it was made.

local Recipe = {}
local hash = native.digest
local recipes = setmetatable({}, { __mode = "k" }) ---@type table<userdata, runtime.Recipe>
local texts = setmetatable({}, { __mode = "k" }) ---@type table<love.Text, boolean>
local views = setmetatable({}, { __mode = "k" }) ---@type table<love.Texture, { base: love.Texture, make: function }>
--- The files that the game has read and that may be shader code, with their contents.
local shaderCode = {} ---@type table<runtime.File, string>
--- For each file, how many pieces of data from it have gone into nothing that can be made again.
local loose = setmetatable({}, { __index = function() return 0 end }) ---@type table<runtime.File, integer>
--- The files whose data the game has looked into, or has changed before it made something of it.
local inspected, changed = {}, {} ---@type table<runtime.File, boolean>, table<runtime.File, boolean>

local sourcesOfObjects = {} ---@type table<runtime.File, boolean>

local LONGEST_SHADER = 256 * 1024

local function recipe(make, sources, ...)
  return setmetatable({ make = make, files = sources, arguments = { n = select("#", ...), ... } }, Recipe)
end

local function cook(ingredient)
  if type(ingredient) ~= "table" then return ingredient end
  local cooked, isRecipe = {}, getmetatable(ingredient) == Recipe
  for key, value in pairs(isRecipe and ingredient.arguments or ingredient) do cooked[key] = cook(value) end
  if not isRecipe then return cooked end
  local made, problem = ingredient.make(unpack(cooked, 1, cooked.n))
  return made or error(problem, 0)
end

local function splice(before, getCode, after)
  return before .. getCode() .. after
end

--- Shader code, with the parts that came from files to be read again.
local function codeIngredient(code, sources)
  local file, first, last = nil, 0, 0
  for candidate, contents in pairs(shaderCode) do
    local from, to = code:find(contents, 1, true)
    if from and to - from > last - first then file, first, last = candidate, from, to end
  end
  if not file then return code end
  sources[file], file.isUnclaimed = true, nil
  local before, after = codeIngredient(code:sub(1, first - 1), sources), codeIngredient(code:sub(last + 1), sources)
  return recipe(splice, sources, before, function() return assert(files.read(file), "it cannot be read") end, after)
end

local function isChangeable(object)
  return object:typeOf("ImageData") or object:typeOf("SoundData")
end

---@param noted runtime.Recipe
local function setLoose(noted, isLoose)
  if (noted.isLoose or false) == isLoose then return end
  noted.isLoose = isLoose
  for file in pairs(noted.files) do loose[file] = loose[file] + (isLoose and 1 or -1) end
end

--- An argument as a recipe holds it. Adds the files that it stands for to `sources`.
local function ingredient(value, sources, depth)
  if type(value) == "string" then
    if value:find("{", 1, true) and value:find(";", 1, true) then return codeIngredient(value, sources) end
  elseif type(value) == "table" and depth < 2 then
    local copy = {}
    for key, item in pairs(value) do copy[key] = ingredient(item, sources, depth + 1) end
    return copy
  elseif type(value) == "table" then
    return nil
  elseif recipes[value] then
    local noted = recipes[value]
    local isAsMade = not noted.digest or noted.digest == hash(value)
    setLoose(noted, false)
    for file in pairs(noted.files) do (isAsMade and sources or changed)[file] = true end
    return isAsMade and noted or value
  end
  return value
end

--- The old APIs make one object by way of another, and then only the outer call counts.
local isMaking = false

local function finished(...)
  isMaking = false
  return ...
end

---@return runtime.File[] read
---@return any ...
local function claim(make, ...)
  isMaking = true
  return finished(files.claim(make, ...))
end

local function watchConstructor(module, name)
  local make = module and module[name]
  if not make then return end
  module[name] = function(...)
    if isMaking then return make(...) end
    local noted = recipe(make, {}, ...)
    for index = 1, noted.arguments.n do noted.arguments[index] = ingredient(noted.arguments[index], noted.files, 0) end
    local read, ok, object, problem = claim(make, ...)
    if not ok then
      files.claimNext(read)
      -- Called once more, so that the error names the function and the game's line.
      return make(...)
    end
    if not object then return object, problem end
    for _, file in ipairs(read) do noted.files[file] = true end
    -- A File reads nothing until it is used.
    if next(noted.files) or object:typeOf("File") then
      recipes[object], noted.digest = noted, isChangeable(object) and hash(object) or nil
      setLoose(noted, not native.isReplaceable(object))
      for file in pairs(noted.isLoose and {} or noted.files) do sourcesOfObjects[file] = true end
    end
    return object
  end
end

local function noteContents(read, ok, ...)
  if not ok then error((...), 0) end
  local file, contents = read[1], ...
  local isCode = file and type(contents) == "string" and #contents <= LONGEST_SHADER
    and (contents:find("vec[234]") or contents:find("computemain", 1, true))
  if file then shaderCode[file], file.isUnclaimed = isCode and contents or nil, true end
  return ...
end

--- A File that is opened later is like one that is open from the start.
local function watchOpening(File)
  local open = File.open
  function File.open(object, ...)
    local noted = recipes[object]
    if isMaking or not noted or (...) ~= "r" then return open(object, ...) end
    local read, ok, isOpen, problem = claim(open, object, ...)
    setLoose(noted, false)
    for _, file in ipairs(read) do noted.files[file] = true end
    setLoose(noted, true)
    if ok and isOpen then return isOpen end
    if ok then return isOpen, problem end
    -- Called once more, so that the error names the game's line.
    return open(object, ...)
  end
end

--- What the game makes of the bytes or pixels that it gets to see is its own.
local function watchReaders(registry)
  for class, names in pairs({
    File = "read lines", FileData = "getString getPointer getFFIPointer", ImageData = "getPixel getString",
    SoundData = "getSample getString", Decoder = "decode",
  }) do
    for name in names:gmatch("%S+") do
      local method = registry[class] and registry[class][name]
      local seen = setmetatable({}, { __mode = "k" })
      if method then
        registry[class][name] = function(object, ...)
          if not (seen[object] or isMaking) and recipes[object] and next(recipes[object].files) then
            seen[object] = true
            for file in pairs(recipes[object].files) do inspected[file] = true end
          end
          return method(object, ...)
        end
      end
    end
  end
end

local function watchViews(graphics)
  local newView = graphics.newTextureView
  function graphics.newTextureView(...)
    local view, base, settings = newView(...), ...
    local kept = ingredient(settings, {}, 0)
    views[view] = { base = base, make = function() return newView(base, kept) end }
    return view
  end
end

function assets.attach()
  local graphics, audio, registry = love.graphics, love.audio, debug.getregistry()
  for module, names in pairs({
    filesystem = "newFile openFile newFileData",
    image = "newImageData newCompressedData",
    sound = "newSoundData newDecoder",
    font = "newRasterizer newTrueTypeRasterizer newBMFontRasterizer newImageRasterizer",
    graphics = [[newImage newArrayImage newCubeImage newVolumeImage newTexture newArrayTexture newCubeTexture
      newVolumeTexture newFont newImageFont newShader newComputeShader newPixelEffect]],
    audio = "newSource",
  }) do
    for name in names:gmatch("%S+") do watchConstructor(love[module], name) end
  end
  local readAny = love.filesystem.read
  rawset(love.filesystem, "read", function(...)
    -- Called plainly, so that an error about the argument names the game's line.
    if isMaking or type((...)) ~= "string" then return readAny(...) end
    return noteContents(files.claim(readAny, ...))
  end)
  watchOpening(registry.File)
  watchReaders(registry)

  if graphics then
    local newFont, setFont = graphics.newFont, graphics.setFont
    rawset(graphics, "setNewFont", function(...)
      local font = newFont(...)
      setFont(font)
      return font
    end)
    if rawget(graphics, "newTextureView") then watchViews(graphics) end
    for _, name in ipairs({ "newText", "newTextBatch" }) do
      local newText = graphics[name]
      rawset(graphics, name, newText and function(...)
        local text = newText(...)
        texts[text] = true
        return text
      end)
    end
  end
  if audio then
    local clone = registry.Source.clone
    function registry.Source.clone(source)
      local copy = clone(source)
      recipes[copy] = recipes[source]
      return copy
    end
  end
end

--- A view shares the pixels that its texture had when the view was made.
local function renewViews(texture)
  for view, origin in pairs(views) do
    if origin.base == texture and native.isReplaceable(view) then
      native.replace(view, origin.make())
      renewViews(view)
    end
  end
end

local function replace(object, noted, made)
  if not native.isReplaceable(object) then return false end
  -- A sound's clones share its recipe, and its samples.
  made[noted] = object:typeOf("Source") and made[noted] or cook(noted)
  native.replace(object, made[noted])
  renewViews(object)
  for text in pairs(object:typeOf("Font") and texts or {}) do
    -- A released Text has no font.
    if select(2, pcall(text.getFont, text)) == object then text:setFont(object) end
  end
  return true
end

--- Whether an image, font, shader or sound has been made from the file.
---@param file runtime.File
---@return boolean
function assets.has(file)
  return sourcesOfObjects[file] == true
end

--- Gives every object that was made from the file its new contents.
---@param file runtime.File
---@return { changed: boolean, problem: string?, obstacle: string?, note: string? }
function assets.reload(file)
  if loose[file] > 0 or inspected[file] then
    return { changed = false, obstacle = "the game has read it as data" }
  end
  local affected, made, outcome = {}, {}, { changed = false }
  for object, noted in pairs(recipes) do affected[object] = noted.files[file] and noted or nil end
  for object, noted in pairs(affected) do
    local read, ok, result = claim(replace, object, noted, made)
    -- A font may have got another page.
    for _, other in ipairs(read) do noted.files[other] = true end
    outcome.changed = outcome.changed or ok and result
    outcome.problem = outcome.problem or not ok and file.name .. ": " .. tostring(result) or nil
  end
  outcome.note = changed[file] and file.name .. ": what the game has made from its changed data is as it was" or nil
  return outcome
end

return assets
