-- Fennel, Teal, MoonScript and their like. The Lua that a game's compiler hands to `loadstring` or `load` becomes the
-- file's script, and a reload asks the same compiler for the next version.
local Script = require("tools.watch.script")
local files = require("tools.watch.files")
local heap = require("tools.watch.heap")
local loaders = require("tools.watch.loaders")

local require = _G.require

--- How many calls may lie between `loadstring` and the `require`, or the compiler's entry, that led to it.
local DEEPEST = 100
--- Raised to leave the compiler before it runs the new code.
local CAUGHT = {}

---@alias runtime.Call { func: function, source: string, arguments: any[] }

--- Set while a compiler is asked again.
local asked ---@type { chunkName: string, text: string, lua: string? }?

---@param file runtime.File
---@param compile fun(text: string): any, any
---@return string? lua
---@return string? problem Neither, if the compiler could not be made to do it.
local function ask(file, chunkName, text, compile)
  local question = { chunkName = chunkName, text = text }
  local wasUnclaimed = file.isUnclaimed
  asked = question
  local read, ok, result, problem = files.claim(compile, text)
  -- It may have got new macros.
  for _, other in ipairs(read) do other.isUnclaimed = other.isUnclaimed or not next(other.scripts) end
  asked, file.isUnclaimed = nil, wasUnclaimed
  if question.lua then return question.lua end
  if ok then return nil, not result and type(problem) == "string" and problem or nil end
  -- Fennel marks the place with a terminal's colours.
  problem = tostring(result):gsub("\27%[[%d;]*m", "")
  -- The line of the compiler that has raised the error is of no interest.
  if not file.name:find("%.lua$") then problem = problem:gsub("^[^\n:]*%.lua:%d+: ", "") end
  return nil, problem:find(file.name:match("[^/]*$") or "", 1, true) and problem or file.name .. ": " .. problem
end

--- Teal's searcher keeps what it has made of each file, in a table `loaded` close by.
local function forgetCompiled(value, name, depth, seen)
  if seen[value] and seen[value] <= depth or depth > 3 or rawequal(value, _G) then return end
  seen[value] = depth
  local cache = type(value) == "table" and rawget(value, "loaded")
  if type(cache) == "table" then rawset(cache, name, nil) end
  local held = type(value) == "table" and value or {}
  for slot = 1, type(value) == "function" and debug.getinfo(value, "u").nups or 0 do
    held[slot] = select(2, debug.getupvalue(value, slot))
  end
  for _, inner in next, held do
    if type(inner) == "table" then forgetCompiled(inner, name, depth + 1, seen) end
  end
end

--- Does what `require` does, as far as the compiler's call of `loadstring`.
local function searchAgain(module, name)
  for _, search in ipairs(package.loaders) do
    if not loaders.ofLua[search] then
      forgetCompiled(search, name, 0, {})
      local loader, problem = search(module)
      if asked and asked.lua then return end
      if type(loader) == "function" then return loader(module) end
      if type(problem) == "string" and problem:find(name, 1, true) then return nil, problem end
    end
  end
end

--- The calls that have led to `loadstring`, as far as a `require` or the top of a file.
---@return runtime.Call[]
local function callers()
  local found = {}
  -- Above this are `adopt` and the stand-in for `loadstring`.
  for level = 4, 4 + DEEPEST do
    local frame = debug.getinfo(level, "Sfu")
    if not frame or frame.what == "main" then break end
    local arguments = { n = frame.func == require and 1 or frame.nparams }
    for slot = 1, arguments.n do arguments[slot] = select(2, debug.getlocal(level, slot)) end
    found[#found + 1] = { func = frame.func, source = frame.source, arguments = arguments }
    if frame.func == require then break end
  end
  return found
end

---@param file runtime.File
---@param module string
local function isFileOf(file, module)
  local path, ending = file.path:gsub("%.[^/]*$", ""), "/" .. module:gsub("%.", "/")
  return path:sub(-#ending) == ending or path:sub(-#ending - 5) == ending .. "/init"
end

--- The file that has been read last among those that a chunk's name may stand for.
---@return runtime.File?
local function sourceOf(chunkName, module)
  local path = chunkName:gsub("^[@=]", ""):gsub("\\", "/"):gsub("^[./]*/", "")
  local found
  for _, file in ipairs(#path < 1024 and files.withStem(path:match("([^/.]*)[^/]*$")) or {}) do
    local isNamed = file.name == path or file.path:sub(-#path - 1) == "/" .. path or "/" .. path == file.path
    if isNamed and (file.isUnclaimed or not found) then found = file end
  end
  -- A chunk may also be named after its module, or by its whole source.
  for _, stem in ipairs(module and not found and { module:match("[^./]*$"), "init" } or {}) do
    for _, file in ipairs(files.withStem(stem)) do
      local isMeant = file.isUnclaimed and isFileOf(file, module)
      if isMeant and (path == module or chunkName == files.read(file)) then return file end
    end
  end
  return found
end

--- The compiler's entry, such as `fennel.eval`, is the outermost call that has the file's text as its first argument.
---@param calls runtime.Call[]
---@return runtime.Call?
local function entryAmong(calls, text)
  for index = #calls, 1, -1 do
    if calls[index].arguments[1] == text then return calls[index] end
  end
  return nil
end

--- Whether the compiler is at work on another file, for which this one has macros.
---@param calls runtime.Call[]
---@param entry runtime.Call?
local function isForCompiler(calls, entry)
  local seen = {}
  for _, call in ipairs(calls) do
    if seen[call.func] and call.source ~= "=[C]" then return true end
    if entry and seen[entry.func] and call.source == entry.source then return true end
    seen[call.func] = true
  end
  return false
end

--- Their entries get new code like any function.
local entries = {} ---@type table<string, any>
heap.roots[#heap.roots + 1] = entries

---@return runtime.Script?
local function adopt(lua, chunkName)
  local calls = callers()
  local last = calls[#calls]
  local module = last and last.func == require and last.arguments[1] or nil
  local file = sourceOf(chunkName, module)
  local text = file and files.read(file)
  if not (file and text) then return nil end
  module = module and isFileOf(file, module) and module or nil
  local entry = not module and text ~= lua and entryAmong(calls, text) or nil
  if not (module or entry) or isForCompiler(calls, entry) then
    file.isRunElsewhere = true
    return nil
  end
  local script = Script.of(chunkName == text and "@" .. file.name or chunkName, lua, file)
  script.module, script.isData, file.isUnclaimed, entries[script.name] = module, not module, nil, entry
  local function compile(new)
    if module then return searchAgain(module, script.name) end
    local call = entries[script.name]
    return call.func(new, unpack(call.arguments, 2, call.arguments.n))
  end
  function script.translate(new) return ask(file, chunkName, new, compile) end
  return script
end

for _, name in ipairs({ "load", "loadstring" }) do
  local load = _G[name]
  rawset(_G, name, function(...)
    local lua, chunkName = ...
    if type(lua) ~= "string" or type(chunkName) ~= "string" then return load(...) end
    if asked and (chunkName == asked.chunkName or chunkName == asked.text) then
      asked.lua = lua
      error(CAUGHT)
    end
    local chunk, problem = load(...)
    if not chunk then return nil, problem end
    local script = adopt(lua, chunkName)
    return script and setfenv(script:load() or chunk, getfenv(chunk)) or chunk
  end)
end
