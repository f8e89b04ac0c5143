-- Notes each chunk that is loaded, and adds to its code so that its top-level locals can be reached.
--
-- Lua drops a local that no function uses. So a chunk gets, at its end, a function for each word in it, and those that
-- have an upvalue stand for its locals. No line moves.
local native = require("runtime.test.native")
local failure = require("runtime.test.failure")
local survey = require("runtime.test.survey")
local isName = require("runtime.test.variables").isName

local type, next, pcall, rawset, setmetatable, package, love = type, next, pcall, rawset, setmetatable, package, love
local getinfo, getupvalue, concat, globals = debug.getinfo, debug.getupvalue, table.concat, _G
local find, gmatch, gsub, sub, strings = string.find, string.gmatch, string.gsub, string.sub, string

---@class runtime.LoadedChunk
---@field source string Its name.
---@field number integer Counts up from load to load.
---@field code string
---@field plain function Compiled from that code.
---@field running function What the game has got in its place.
---@field changedCode string?
---@field isTests boolean
---@field locals table<string, function>? A user of each top-level local, once the chunk has come to its end.
---@field survey runtime.Survey?
---@field file string? The game's file that it has turned out to stand for.

local chunks = {
  ---@type table<string, runtime.LoadedChunk> The latest of each name.
  all = {},
  ---@type table<string, function>? The globals that a test's files have their own of, once the test has begun.
  testsOwn = nil,
}

--- A chunk may run with no globals at all, so it finds the hooks as a method of strings.
local KEY = "runtime.test"
local PROLOGUE = 'local runtime_hooks = ("")["' .. KEY .. '"] '
--- Each costs a compilation.
local MOST_RETURNS_TRIED = 12

local hooks, count = {}, 0

---@param users function[]
function hooks.keep(users)
  local locals = {}
  for index = 1, #users do
    local name = getupvalue(users[index], 1)
    if name then locals[name] = users[index] end
  end
  -- The game may have dumped the chunk, and loaded that under no name.
  local chunk = chunks.all[getinfo(2, "S").source]
  if chunk then chunk.locals = locals end
end

--- Whether the game has left the methods of strings alone.
---@return boolean
local function areHooksInReach()
  local ok, found = pcall(function() return ("" --[[@as any]])[KEY] end)
  return ok and found == hooks
end

---@param chunk runtime.LoadedChunk
---@return runtime.Survey
function chunks.survey(chunk)
  chunk.survey = chunk.survey or survey(chunk.plain)
  return chunk.survey --[[@as runtime.Survey]]
end

--- The code up to the `return` that it ends in, if it has one, and the rest.
---@param code string
---@param compile fun(code: string): function?
---@return string? body
---@return string? ending
local function splitAtEnd(code, compile)
  if compile(code .. "\ndo end") then return code .. "\n", "" end
  local tries = MOST_RETURNS_TRIED
  -- It is seldom indented.
  for _, pattern in next, { "\n()return%f[^%w_]", "%f[%w_]()return%f[^%w_]" } do
    local starts = {}
    for start in gmatch(code, pattern) do starts[#starts + 1] = start end
    for index = #starts, 1, -1 do
      if tries == 0 then return nil end
      tries = tries - 1
      local body = sub(code, 1, starts[index] - 1)
      -- Only a comment could end in a lone `=`.
      if compile(body .. " do end") and not compile(body .. " =") then return body, sub(code, starts[index]) end
    end
  end
end

---@param code string
---@return string
local function keepingLocals(code)
  local users, seen = {}, {}
  for word in gmatch(code, "[%w_\128-\255]+") do
    if not seen[word] and isName(word) then
      seen[word], users[#users + 1] = true, "function() return " .. word .. " end"
    end
  end
  return " if runtime_hooks then runtime_hooks.keep({" .. concat(users, ",") .. "}) end "
end

---@param chunk runtime.LoadedChunk
---@param compile fun(code: string): function?
---@return string?
local function change(chunk, compile)
  if find(chunk.code, "^\27") or not (chunk.isTests or find(chunk.code, "local", 1, true)) then return nil end
  local code = gsub(gsub(chunk.code, "^\239\187\191", ""), "^#", "--")
  local body, ending = splitAtEnd(code, compile)
  if not chunk.isTests then return body and PROLOGUE .. body .. keepingLocals(code) .. ending end

  -- Fennel and MoonScript end in a tail call, which would hide the line of the last check.
  local plainEnding = body and body .. gsub(ending --[[@as string]], "^return%s*(.-)[%s;]*$", "return (%1\n)")
  if plainEnding and failure.isOwnFile(chunk.source) and compile(plainEnding) then code = plainEnding end
  local own = ""
  for name, value in next, chunks.testsOwn do
    hooks[name] = value
    if chunks.survey(chunk).globals[name] == "read" then
      own = own .. "local " .. name .. " = runtime_hooks and runtime_hooks." .. name .. " or " .. name .. " "
    end
  end
  return PROLOGUE .. own .. code
end

--- What to run in the place of `plain`, which `compile` has made of `code`.
---@param plain function
---@param code string
---@param compile fun(code: string): function?
---@return function
local function adopt(plain, code, compile)
  local source = getinfo(plain, "S").source
  local earlier, isTests = chunks.all[source], chunks.testsOwn ~= nil and failure.isTests(source)
  count = count + 1
  local chunk = { source = source, number = count, code = code, plain = plain, running = plain, isTests = isTests }
  if areHooksInReach() then
    chunk.changedCode = earlier and earlier.code == code and earlier.changedCode or change(chunk, compile)
    -- The additions may be too much for one of Lua's limits.
    chunk.running = chunk.changedCode and compile(chunk.changedCode) or plain
  end
  chunks.all[source] = chunk
  return chunk.running
end

--- Takes the results of a function that loads one of the game's files.
---@param plain any
---@return any ...
function chunks.adoptFile(plain, ...)
  local file = type(plain) == "function" and sub(getinfo(plain, "S").source, 2)
  local code = file and native.read(file)
  if not code then return plain, ... end
  return adopt(plain, code, function(other) return native.compile(file, other) end), ...
end

--- To be called before any of the game's code.
function chunks.watchLua()
  setmetatable(strings, { __index = { [KEY] = hooks } })
  local findScript = package.loaders[2]
  package.loaders[2] = function(name) return chunks.adoptFile(findScript(name)) end
  for _, name in next, { "load", "loadstring" } do
    local original = globals[name]
    rawset(globals, name, function(...)
      local code, source, mode, environment = ...
      if type(code) ~= "string" or type(source) ~= "string" then return original(...) end
      local plain, problem = original(...)
      if not plain then return nil, problem end
      return adopt(plain, code, function(other) return original(other, source, mode, environment) end)
    end)
  end
end

--- To be called once the API is chosen, since each has its own `love.filesystem.load`.
function chunks.watchLove()
  local filesystem = love.filesystem
  local load = filesystem.load
  function filesystem.load(...) return chunks.adoptFile(load(...)) end
end

return chunks
