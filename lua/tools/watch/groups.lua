-- Finishes an outline: takes apart the groups that build classes, and names the setup's locals.
local groups = {}

--- Whether a group's statements can run again one by one. That is so where it defines functions, as a class does.
--- Any other is a calculation, which only makes sense as a whole.
---@param outline runtime.Outline
---@param statements any[]
local function isSeparable(outline, statements)
  local last, defines = statements[#statements] or {}, false
  for _, statement in ipairs(statements) do
    for at = statement.first, (statement.isControl or statement.isBlock) and 0 or statement.last do
      local literal = outline.literalAt[at]
      defines = defines or literal ~= nil and not literal.isInline
    end
  end
  return last.returns or defines and not last.hasSeveral
end

--- What a `do` block hands its work to, as in `Player = _class_0`.
---@param outline runtime.Outline
---@param group runtime.Group
---@return string?
local function productOf(outline, group)
  for _, statement in ipairs(group.statements) do
    local target = statement.targets and statement.value == statement.last and statement.targets[1]
    local value, owner = outline.references[statement.last], target and outline.references[target.first]
    if target and value and value.group == group and not (owner and owner.group == group) then
      return table.concat(outline.words, "", target.first, target.last)
    end
  end
  return nil
end

--- Adds a group's statements to `all`.
---@param outline runtime.Outline
---@param group runtime.Group
---@param all runtime.Statement[]
function groups.flatten(outline, group, all)
  for _, statement in ipairs(group.statements --[[@as any[] ]]) do
    local inner, parts = statement.inner, {}
    local isCalled = inner and not statement.isBlock and inner.literal.isInline
    if statement.isBlock then inner.name = productOf(outline, inner) or inner.name end
    if statement.isBlock or isCalled then groups.flatten(outline, inner, parts) end
    local isApart = isSeparable(outline, parts)
    for _, part in ipairs(isApart and parts or {}) do
      all[#all + 1], part.host = part, part.host or isCalled and statement or nil
    end
    if isApart and isCalled then inner.literal.isInline = false end
    if not (isApart and statement.isBlock) then all[#all + 1] = statement end
  end
end

---@param group runtime.Group?
---@return string
local function prefixOf(group)
  return group and group.name ~= "" and prefixOf(group.parent) .. group.name .. " " or ""
end

--- Gives each local of the setup its key and its probe. What a compiler has numbered goes by its use instead, since
--- an edit above it changes the number.
---@param outline runtime.Outline
---@param captures { at: integer, variables: runtime.Variable[], isResult: boolean? }[]
---@param tell string How a probe starts.
function groups.assignKeys(outline, captures, tell)
  local counts = {}
  for _, capture in ipairs(captures) do
    local code = ""
    for _, variable in ipairs(capture.variables) do
      local name = variable.isGenerated and "_ " .. (variable.use or "") or variable.name
      -- A dot would make a path of it.
      name = (capture.isResult and "=" or "") .. (prefixOf(variable.group) .. name):gsub("%.", ":")
      counts[name] = (counts[name] or 0) + 1
      variable.key = name .. "#" .. counts[name]
      local key = ("%q"):format(variable.key):gsub("\n", "n")
      -- A probe assigns its variable, so that the JIT does not take the value for a constant.
      code = capture.isResult and (" %s%s,"):format(tell, key)
        or ("%s do %s%s,function()%s=%s end)end "):format(code, tell, key, variable.name, variable.name)
    end
    outline.probes[capture.at] = code .. (outline.probes[capture.at] or "")
  end
  for _, literal in ipairs(outline.literals) do
    local variable = literal and literal.variable
    if variable and variable.use then literal.label, literal.isInline = variable.use, variable.isCalled end
    if literal then literal.label = prefixOf(literal.group) .. literal.label end
  end
end

return groups
