-- A Lua file of the running game: its source, its setup's locals and the functions made from it.
local Outline = require("tools.watch.outline")
local util = require("jit.util")

---@class runtime.Script
---@field name string
---@field chunkName string
---@field file runtime.File
---@field source string Its Lua.
---@field translate (fun(text: string): string?, string?)? Gives the Lua of another language, or an error.
---@field calls table<string, boolean> The names of the functions that its setup calls.
---@field code string? The source with probes. Nil if the file cannot be reloaded in place.
---@field cells table<string, function> For each local of the setup, a function whose only upvalue it is.
---@field failures table<integer, boolean> The tokens whose code failed in the last reload.
---@field chunk function? The chunk that ran last.
---@field arguments table? What it was given.
---@field returned any What it returned.
---@field hasLoaded boolean? Whether its love.load has run.
---@field module string? The name that it was required by.
---@field isData boolean? Whether the game is likely to have copied from what it returned.
local Script = { all = {} --[[@as table<string, runtime.Script>]] }
Script.__index = Script

---@alias runtime.Site { script: runtime.Script, index: integer? }

--- Which function of which file each prototype was compiled from.
local sites = setmetatable({}, { __mode = "k" }) ---@type table<any, runtime.Site>

---@param script runtime.Script
---@param index integer That of the first function inside `prototype`.
---@return integer index That of the first function after it.
local function noteChildren(script, prototype, index)
  for slot = 1, util.funcinfo(prototype).gcconsts do
    local child = util.funck(prototype, -slot)
    if type(child) == "proto" then
      sites[child] = { script = script, index = index }
      index = noteChildren(script, child, index + 1)
    end
  end
  return index
end

--- Source as Lua reads it: no byte order mark or `#!` line, and one kind of line end.
---@param text string
---@return string
function Script.normalize(text)
  return (text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gsub("^#[^\n]*", ""))
end

--- The script for a file that the game is loading.
---@param chunkName string
---@param text string
---@param file runtime.File
---@return runtime.Script
function Script.of(chunkName, text, file)
  local name = chunkName:gsub("^[@=]", "")
  file.scripts[name] = true
  local source, known = Script.normalize(text), Script.all[name]
  if known and known.source == source and known.file == file then return known end
  local script = setmetatable({
    name = name, chunkName = chunkName, file = file, source = source, cells = {}, failures = {},
  }, Script)
  -- Bytecode has no outline.
  local parsed, outline = pcall(Outline.of, source, name)
  script.code = parsed and text:sub(1, 1) ~= "\27" and outline:chunk() or nil
  script.calls = parsed and outline:calls() or {}
  Script.all[name] = script
  return script
end

---@param value any
---@return runtime.Site?
function Script.siteOf(value)
  return type(value) == "function" and sites[util.funcinfo(value).proto or false] or nil
end

--- A chunk that does what the file does, and tells of its setup.
---@return function?
function Script:load()
  local chunk = self.code and loadstring(self.code, self.chunkName)
  if not chunk then
    self.code = nil
    return nil
  end
  sites[util.funcinfo(chunk).proto] = { script = self, index = 0 }
  noteChildren(self, chunk, 1)
  return chunk
end

--- Moves on to a new version.
---@param old runtime.Outline
---@param new runtime.Outline
function Script:advance(old, new)
  for _, site in pairs(sites) do
    if site.script == self then site.index = old.successors[site.index] end
  end
  self.source, self.code, self.failures, self.calls = new.source, new:chunk(), {}, new:calls()
end

---@param key string
---@return function
function Script:cell(key)
  if not self.cells[key] then
    local value
    self.cells[key] = function() value = value end
  end
  return self.cells[key]
end

--- Compiles a range, on its own lines, into a function that shares the setup's locals.
---@param outline runtime.Outline
---@param form string The code around it, with `%s` for the range.
---@param first integer
---@param last integer
---@param literal runtime.Literal? The function that the range is the rest of.
---@return function
---@return table<string, runtime.Variable> variables The locals that it uses and does not declare.
function Script:compile(outline, form, first, last, literal)
  local start = literal and literal.first or first
  local variables, names = outline:freeVariables(start, last), {}
  for name in pairs(variables) do names[#names + 1] = name end
  local code = ("%sreturn function(...) %s%s end"):format(
    #names > 0 and "local " .. table.concat(names, ",") .. " " or "",
    ("\n"):rep(outline.lines[first] - 1), form:format(outline:code(first, last)))
  local compiled = assert(loadstring(code, self.chunkName))() ---@type function
  for slot = 1, debug.getinfo(compiled, "u").nups do
    local key = variables[debug.getupvalue(compiled, slot)].key ---@type string?
    if key then debug.upvaluejoin(compiled, slot, self:cell(key), 1) end
  end
  for at = start, last do
    if outline.literalAt[at] then
      noteChildren(self, compiled, outline.literalAt[at].index)
      break
    end
  end
  setfenv(compiled, self.chunk and getfenv(self.chunk) or _G)
  return compiled, variables
end

--- Compiles what makes closures of one function.
---@param outline runtime.Outline
---@param literal runtime.Literal
---@return function
---@return table<string, runtime.Variable>
function Script:compileFunction(outline, literal)
  local receiver = not literal.isMethod and "" or outline.words[literal.first + 1] == ")" and "self" or "self,"
  return self:compile(outline, "return function(" .. receiver .. "%s", literal.first + 1, literal.last, literal)
end

--- What the probes call, as a method of the empty string.
rawset(_G.string, "__watch", function(_, name, what, ...)
  local script = Script.all[name]
  if what == "start" then
    script.chunk, script.arguments = debug.getinfo(2, "f").func, { n = select("#", ...), ... }
  elseif what == "load" then
    script.hasLoaded = true
  elseif what == "return" then
    script.returned = ...
  elseif what:find("^=") then
    debug.setupvalue(script:cell(what), 1, (...))
  else
    script.cells[what] = ...
  end
  return ...
end)

return Script
