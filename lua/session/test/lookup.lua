-- `test.get` and `test.set`. They never take a variable that they cannot see for one that is nil.
local native = require("runtime.test.native")
local chunks = require("runtime.test.chunks")
local variables = require("runtime.test.variables")
local expect = require("runtime.test.arguments").expect
local raise = require("runtime.test.failure").raise

local globals, type, next, pcall, rawget, rawset, getfenv = _G, type, next, pcall, rawget, rawset, getfenv
local getupvalue, setupvalue, flush, abs, min = debug.getupvalue, debug.setupvalue, jit.flush, math.abs, math.min
local byte, find, format, gsub, lower = string.byte, string.find, string.format, string.gsub, string.lower
local concat, sort, getRealDirectory = table.concat, table.sort, love.filesystem.getRealDirectory

local lookup = {}

local MAIN_FILES = { "main.lua", "main.fnl", "main.tl", "main.moon" }
local MOST_SUGGESTIONS = 3

local matchers = {} ---@type table<string, fun(source: string): boolean>
--- The globals that a test has found with a value, by the name that it has asked for.
local met = {} ---@type table<string, string>

--- The latest comes first.
---@param file string
---@return runtime.LoadedChunk[]
local function chunksOf(file)
  matchers[file] = matchers[file] or variables.matcher(file)
  local found = {}
  for source, chunk in next, chunks.all do
    if matchers[file](source) then found[#found + 1], chunk.file = chunk, file end
  end
  sort(found, function(one, other) return one.number > other.number end)
  return found
end

---@param file string
---@return boolean
local function isFennel(file)
  return find(lower(file), "%.fnl$") ~= nil
end

---@param locals table<string, function>
---@param name string
---@param file string
---@return function?
local function topLevelUser(locals, name, file)
  if not isFennel(file) then return locals[name] end
  local mangled = variables.mangle(name)
  local user, number = locals[mangled], 0
  -- A second local `x` becomes `x0`.
  while user and locals[mangled .. number] and not find(native.read(file) or "", name .. number, 1, true) do
    user, number = locals[mangled .. number], number + 1
  end
  return user
end

---@param name string
---@param file string
---@return function? user
---@return integer? index
local function findLocal(name, file)
  local loaded = chunksOf(file)
  -- The search takes as long as the game is large.
  local mayBeUsed = #loaded == 0 and getRealDirectory(file) ~= nil
  for _, chunk in next, loaded do
    local user = chunk.locals and topLevelUser(chunk.locals, name, file)
    if user then return user, 1 end
    local used = chunks.survey(chunk).upvalues
    mayBeUsed = mayBeUsed or used[name] or used[variables.mangle(name)]
  end
  if mayBeUsed then return variables.find(name, file) end
end

--- How a chunk uses a global, and under which of the spellings.
---@param chunk runtime.LoadedChunk
---@param spellings string[]
---@return string? use "read" or "written".
---@return string? key
local function useOf(chunk, spellings)
  for _, key in next, spellings do
    local use = chunks.survey(chunk).globals[key]
    if use then return use, key end
    local pattern = "%f[%w_]_G[.[\"']+" .. gsub(key, "%W", "%%%0") .. "%f[^%w_?!]"
    if find(chunk.code, "_G", 1, true) and find(chunk.code, pattern) then return "written", key end
  end
end

--- The files that have a top-level local of this name.
---@param name string
---@return string[]
local function filesWith(name)
  local files = {}
  for source, chunk in next, chunks.all do
    local path = variables.pathOf(source)
    if chunk.locals and getRealDirectory(path) and topLevelUser(chunk.locals, name, path) then
      files[#files + 1] = path
    end
  end
  sort(files)
  return files
end

--- Whether the chunk may have such a local, for all that can be told.
---@param chunk runtime.LoadedChunk
---@param name string
---@return boolean
local function mayHide(chunk, name)
  local word = "%f[%w_]" .. variables.mangle(name) .. "%f[^%w_]"
  return not chunk.locals and find(chunk.code, "%f[%w_]local%s[%w_%s,]-" .. word) ~= nil
end

--- The table that holds the global `name`, or would if it were not nil, and its key there.
---@param name string
---@param own runtime.LoadedChunk[] Those of the file. It may have been given globals of its own.
---@param mayBeNil boolean
---@return table? holder
---@return string? key
local function findGlobal(name, own, mayBeNil)
  local _, mangled = variables.mangle(name)
  local spellings, holders = { name, mangled }, {}
  for index, chunk in next, own do holders[index] = getfenv(chunk.running) end
  holders[#holders + 1] = globals
  for _, holder in next, holders do
    for _, key in next, spellings do
      if rawget(holder, key) ~= nil then
        if holder == globals then met[name] = key end
        return holder, key
      end
    end
  end
  for _, chunk in next, own do
    if mayHide(chunk, name) then return nil end
  end
  for _, chunk in next, own do
    local _, key = useOf(chunk, spellings)
    if key then return getfenv(chunk.running), key end
  end
  if not mayBeNil then return nil end
  local readKey
  for _, chunk in next, chunks.all do
    if not chunk.isTests and getfenv(chunk.running) == globals then
      local use, key = useOf(chunk, spellings)
      if use == "written" then return globals, key end
      readKey = readKey or key
    end
  end
  -- A global that is only read is less likely to be meant than another file's local.
  local key = met[name] or #filesWith(name) == 0 and readKey
  if key then return globals, key end
end

--- How many letters must be added, removed or replaced to turn one into the other.
---@param one string
---@param other string
---@return integer
local function distance(one, other)
  local above = {}
  for column = 0, #other do above[column] = column end
  for row = 1, #one do
    local current = { [0] = row }
    for column = 1, #other do
      local change = byte(one, row) == byte(other, column) and 0 or 1
      current[column] = min(above[column] + 1, current[column - 1] + 1, above[column - 1] + change)
    end
    above = current
  end
  return above[#other]
end

---@param name string
---@param own runtime.LoadedChunk[]
---@return string
local function suggest(name, own)
  local files = filesWith(name)
  if #files > 0 then return format(" %s has one: name that file in the call.", files[1]) end
  local wanted, distances, near = lower((variables.mangle(name))), {}, {}
  local function consider(names, areMangled)
    for other in next, names do
      if type(other) == "string" and abs(#other - #wanted) <= 3 then
        local shown = areMangled and gsub(gsub(gsub(other, "_3f", "?"), "_21", "!"), "_", "-") or other
        local apart = distance(wanted, lower(gsub(other, "_[23][f1]$", "")))
        apart = min(apart, distance(wanted, lower(other)))
        if apart <= (#wanted > 4 and 2 or 1) and shown ~= name and not distances[shown] then
          distances[shown], near[#near + 1] = apart, shown
        end
      end
    end
  end
  for _, chunk in next, own do
    consider(chunk.locals or {}, isFennel(chunk.file or ""))
    consider(chunks.survey(chunk).globals)
  end
  consider(globals)
  sort(near, function(a, b) return distances[a] < distances[b] or distances[a] == distances[b] and a < b end)
  while #near > MOST_SUGGESTIONS or distances[near[#near]] ~= distances[near[1]] do near[#near] = nil end
  return #near > 0 and format(" Did you mean '%s'?", concat(near, "' or '")) or ""
end

--- A function and the index of its upvalue, or a table and a key.
---@param caller string
---@param name any
---@param file any
---@param filePosition integer
---@return any holder
---@return any key
local function locate(caller, name, file, filePosition)
  expect(caller, 1, name, "string")
  if file then expect(caller, filePosition, file, "string") end
  if file and not getRealDirectory(file) then raise(format("The game has no file '%s'", file)) end
  local own = {}
  for _, each in next, file and { file } or MAIN_FILES do
    if getRealDirectory(each) then
      local user, index = findLocal(name, each)
      if user then return user, index end
      for _, chunk in next, chunksOf(each) do own[#own + 1] = chunk end
    end
  end
  local holder, key = findGlobal(name, own, not file or #own > 0)
  if holder then return holder, key end

  local shown, why = file or "main.lua", "%s has no top-level local of that name, and the game has no such global"
  if #own == 0 then why = "%s has not been loaded, or not under that name, and there is no such global" end
  for _, chunk in next, own do
    if mayHide(chunk, name) then why = "%s has not run to its end, and none of its functions uses such a local" end
  end
  raise(format("test.%s cannot see '%s': " .. why .. ".%s", caller, name, shown, suggest(name, own)))
end

function lookup.get(name, file)
  local holder, key = locate("get", name, file, 2)
  if type(holder) == "function" then
    local _, value = getupvalue(holder, key)
    return value
  end
  -- A metatable may keep the value elsewhere, or refuse to give nil.
  local ok, value = pcall(function() return holder[key] end)
  if ok then return value end
  return nil
end

function lookup.set(name, value, file)
  local holder, key = locate("set", name, file, 3)
  if type(holder) == "function" then
    setupvalue(holder, key, value)
    -- Compiled code takes a local that is never assigned for a constant.
    flush()
  elseif not pcall(function() holder[key] = value end) then
    rawset(holder, key, value)
  end
end

return lookup
