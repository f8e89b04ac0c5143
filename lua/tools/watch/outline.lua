-- One version of a file, and the questions that a reload asks about a range of its tokens.
local parse = require("tools.watch.parser")

---@class runtime.Outline
---@field source string
---@field words string[]
---@field starts integer[]
---@field lines integer[]
---@field references table<integer, runtime.Variable|false>
---@field declarations table<integer, runtime.Variable>
---@field marks table<integer, boolean> The tokens that stand for a value which another file has changed.
---@field probes table<integer, string>
---@field root runtime.Literal The chunk.
---@field literals (runtime.Literal|false)[] In the order that they are compiled in; false for a probe's.
---@field literalAt table<integer, runtime.Literal>
---@field constructors table<integer, { first: integer, last: integer, fields: runtime.Field[] }>
---@field statements runtime.Statement[] The setup.
---@field hasLoad boolean
---@field successors table<integer, integer>? In an old version: each function's index in the new one.
---@field failures table<integer, boolean>? In an old version: the tokens whose code failed to run.
local Outline = {}
Outline.__index = Outline

---@param source string
---@param file string
---@return runtime.Outline
function Outline.of(source, file)
  return setmetatable(parse(source, file), Outline)
end

--- The source of a range, with the probes inside it.
---@return string
function Outline:code(first, last)
  ---@type string[], integer
  local pieces, from = {}, self.starts[first]
  for at = first, last do
    if self.probes[at] or at == last then
      local stop = self.starts[at] + #self.words[at]
      pieces[#pieces + 1], from = self.source:sub(from, stop - 1) .. (at < last and self.probes[at] or ""), stop
    end
  end
  return table.concat(pieces)
end

--- The source of the whole file with its probes. No line moves.
---@return string
function Outline:chunk()
  local last = #self.words
  if last == 0 then return self.probes[0] end
  return self.probes[0] .. ("\n"):rep(self.lines[1] - 1) .. self:code(1, last) .. (self.probes[last] or "")
end

--- The positions in a range that are outside its functions. A function is met once, at its "(",
--- unless it is inline.
---@return fun(): integer?
function Outline:outer(first, last)
  local following = first
  return function()
    local at = following
    if at > last then return nil end
    local literal = self.literalAt[at]
    following = (literal and not literal.isInline and literal.last or at) + 1
    return at
  end
end

--- A token, with the setup's locals told apart from other variables of their name.
---@return string
function Outline:word(at)
  local variable = self.references[at] or self.declarations[at]
  return variable and (variable.key or variable.isGenerated and "_") or self.words[at]
end

--- Text that is the same in two versions if only spacing, comments or the insides of functions differ.
---@return string
function Outline:shape(first, last)
  local parts, failures = {}, self.failures or {}
  for at in self:outer(first, last) do
    local index = self.literalAt[at] and self.literalAt[at].index
    if index and self.successors then index = self.successors[index] or -1 end
    parts[#parts + 1] = failures[at] and "!" or index and "@" .. index or self:word(at)
  end
  return table.concat(parts, " ")
end

--- A variable or field as text, such as `player.speed`.
---@param range runtime.Range
---@return string
function Outline:path(range)
  local parts = {}
  for at = range.first, range.last do parts[#parts + 1] = self.words[at] == ":" and "." or self:word(at) end
  return table.concat(parts)
end

--- The paths that a statement sets.
---@param statement runtime.Statement
---@return string[]
function Outline:targets(statement)
  local paths = statement.returns and { "return" } or {} ---@type string[]
  for index, variable in ipairs(statement.variables or {}) do paths[index] = variable.key end
  for index, target in ipairs(statement.targets or {}) do paths[index] = self:path(target) end
  return paths
end

--- The paths from outside a loop, a condition or a block that it assigns to.
---@param statement runtime.Statement
---@return string[]
function Outline:innerTargets(statement)
  local paths, words = {}, self.words
  for at in self:outer(statement.first, statement.last) do
    local variable, last = self.references[at], at
    if variable == false or variable and variable.at < statement.first then
      while words[last + 1] == "." do last = last + 2 end
      if words[last + 1] == "=" then paths[#paths + 1] = self:path({ first = at, last = last }) end
    end
  end
  return paths
end

--- Whether running the range uses one of `paths`, or something inside one.
---@param paths table<string, boolean>
---@return boolean
function Outline:mentions(first, last, paths)
  if not (next(paths) or next(self.marks)) then return false end
  for at in self:outer(first, last) do
    if self.marks[at] then return true end
    if self.references[at] ~= nil then
      local path, dot = self:word(at), at + 1
      while not paths[path] and (self.words[dot] == "." or self.words[dot] == ":") do
        path, dot = path .. "." .. self.words[dot + 1], dot + 2
      end
      if paths[path] then return true end
    end
  end
  return false
end

--- The lists that a statement adds to, with `table.insert(list, ...)` or `list[#list + 1] = ...`.
---@param statement runtime.Statement
---@return table<string, boolean> paths
function Outline:appends(statement)
  local words, paths = self.words, {}
  for at in self:outer(statement.first, statement.last) do
    local first = (words[at] == "insert" and words[at + 1] == "(" or words[at] == "[" and words[at + 1] == "#")
      and at + 2
    if first then
      local last = first
      while words[last + 1] == "." do last = last + 2 end
      if words[last + 1] == (words[at] == "[" and "+" or ",") then
        paths[self:path({ first = first, last = last })] = true
      end
    end
  end
  return paths
end

--- The names of the functions that the setup calls.
---@return table<string, boolean>
function Outline:calls()
  local names, words = {}, self.words
  for _, statement in ipairs(self.statements) do
    for at in self:outer(statement.first, statement.last) do
      if words[at + 1] == "(" and not self.literalAt[at + 1] then names[words[at]] = true end
    end
  end
  return names
end

--- The locals that a range uses and does not declare.
---@return table<string, runtime.Variable> variables By name.
function Outline:freeVariables(first, last)
  local variables = {}
  for at = first, last do
    local variable = self.references[at]
    if variable and variable.at < first then variables[variable.name] = variable end
  end
  return variables
end

--- Pairs the items that `describe` says the same of, in order, and leaves those that have a partner.
---@param partners table<any, any> Holds each pair both ways.
---@param describe fun(item: any, isOld: boolean): string?
---@param strict boolean? Whether to leave a group alone if its size has changed.
function Outline.pair(olds, news, partners, describe, strict)
  local function group(items, isOld)
    local groups = {}
    for _, item in ipairs(items) do
      local description = not partners[item] and describe(item, isOld)
      if description then
        groups[description] = groups[description] or {}
        table.insert(groups[description], item)
      end
    end
    return groups
  end
  local before = group(olds, true)
  for description, after in pairs(next(before) and group(news, false) or {}) do
    local candidates = before[description] or {} ---@type any[]
    for index = 1, strict and #candidates ~= #after and 0 or math.min(#candidates, #after) do
      partners[candidates[index]], partners[after[index]] = after[index], candidates[index]
    end
  end
end

--- Fills `successors` with the function that each of this version's has become.
---@param new runtime.Outline
function Outline:matchFunctions(new)
  local successors = {}
  local function text(literal, isOld)
    return (table.concat((isOld and self or new).words, " ", literal.first, literal.last):gsub("_%d+_", "_"))
  end
  local function match(old, current)
    successors[old.index] = current.index
    local olds, news, partners = old.children, current.children, {}
    Outline.pair(olds, news, partners, function(literal, isOld) return literal.label .. text(literal, isOld) end)
    Outline.pair(olds, news, partners, function(literal) return literal.label end, true)
    Outline.pair(olds, news, partners, text)
    for _, child in ipairs(olds) do
      if partners[child] then match(child, partners[child]) end
    end
  end
  match(self.root, new.root)
  self.successors = successors
end

return Outline
