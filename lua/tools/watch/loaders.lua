-- Makes a script of each Lua file that the game loads through `require`, `love.filesystem.load`, `loadfile` or
-- `dofile`.
local Script = require("tools.watch.script")
local files = require("tools.watch.files")

local loaded, searchers = package.loaded, package.loaders ---@type table, any

local loaders = {
  --- The searchers that find Lua files.
  ---@type table<function, boolean>
  ofLua = {},
}

--- A chunk of a file that has just been read, with probes.
---@param file runtime.File? Nil for one in an archive.
---@param traits { module: string?, isData: boolean? }
local function watched(file, traits, chunk, ...)
  local text = file and type(chunk) == "function" and files.read(file)
  if not (file and text) then return chunk, ... end
  local source = debug.getinfo(chunk, "S").source
  -- Bytecode has the name of whatever it was made from.
  local script = Script.of(text:find("^\27") and "@" .. file.name or source, text, file)
  script.module, script.isData = traits.module or script.module, traits.isData
  -- A compiler may have read a module before, for its types.
  if traits.module then file.isUnclaimed = nil end
  return setfenv(script:load() or chunk, getfenv(chunk))
end

local function concluded(traits, read, ok, ...)
  if not ok then error((...), 0) end
  return watched(read[1], traits, ...)
end

--- The searchers of love.filesystem and of `package.path`.
for _, index in ipairs({ 2, 4 }) do
  local search = searchers[index]
  searchers[index] = function(module) return concluded({ module = module }, files.claim(search, module)) end
  loaders.ofLua[searchers[index]] = true
end

local function watchLoader(owner, name, traits)
  local load = owner[name]
  rawset(owner, name, function(...)
    -- Called plainly, so that an error about the argument names the game's line.
    if type((...)) ~= "string" then return load(...) end
    return concluded(traits, files.claim(load, ...))
  end)
end

watchLoader(love.filesystem, "load", {})
watchLoader(_G, "loadfile", { isData = true })

--- To be called once the API is chosen, since that of 12 brings a `load` of its own.
function loaders.attach()
  if debug.getinfo(love.filesystem.load, "S").what == "C" then watchLoader(love.filesystem, "load", {}) end
end

local loadWatched = _G.loadfile
rawset(_G, "dofile", function(name, ...)
  if type(name) ~= "string" then return dofile(name, ...) end
  local chunk, problem = loadWatched(name)
  if not chunk then error(problem, 0) end
  return chunk()
end)

--- What `package.loaded` holds for a module that is loading, and goes on holding if that fails.
local function findUnfinishedMark()
  local name, mark = "runtime.unfinished", nil
  package.preload[name] = function() mark = loaded[name] end
  _G.require(name)
  package.preload[name], loaded[name] = nil, nil
  return mark
end

local UNFINISHED = findUnfinishedMark()

--- Lets `require` try again the modules that an error has cut short.
function loaders.forgetUnfinished()
  for _, script in pairs(Script.all) do
    if script.module and rawequal(loaded[script.module], UNFINISHED) then script.chunk = nil end
  end
  for module, value in pairs(loaded) do
    if rawequal(value, UNFINISHED) then loaded[module] = nil end
  end
end

return loaders
