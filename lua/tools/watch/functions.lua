-- The first half of a reload: every closure made from the file gets its function's new code, and
-- keeps its variables.
local Script = require("tools.watch.script")
local heap = require("tools.watch.heap")

---@return table<string, integer>
local function upvalueSlots(closure)
  local slots = {}
  for slot = 1, debug.getinfo(closure, "u").nups do slots[debug.getupvalue(closure, slot)] = slot end
  return slots
end

--- The indexes, in `new`, of the functions whose own code differs.
---@param old runtime.Outline
---@param new runtime.Outline
---@return table<integer, boolean>
local function editedFunctions(old, new)
  local edited = {}
  for index, successor in pairs(old.successors or {}) do
    local before, after = old.literals[index], new.literals[successor]
    if before and after then
      edited[successor] = old:shape(before.first + 1, before.last) ~= new:shape(after.first + 1, after.last)
    end
  end
  return edited
end

---@param script runtime.Script It has advanced to `new`.
---@param old runtime.Outline
---@param new runtime.Outline
---@param outcome runtime.Outcome
---@return table[] classes
return function(script, old, new, outcome)
  local edited, makers, variablesOf = editedFunctions(old, new), {}, {}

  local function renew(closure, index)
    if index == 0 then return script:load() end
    local literal = new.literals[index]
    -- The probes' own functions have none.
    if not literal then return nil end
    if not makers[index] then makers[index], variablesOf[index] = script:compileFunction(new, literal) end
    local fresh, kept = makers[index](), upvalueSlots(closure)
    for name, slot in pairs(upvalueSlots(fresh)) do
      if kept[name] then
        debug.upvaluejoin(fresh, slot, closure, kept[name])
      elseif not variablesOf[index][name].key then
        -- The call that had this variable has ended, and nothing kept it.
        outcome.stale[closure] = ("%s:%d: a function that was made earlier keeps its old code, since it has no '%s'")
          :format(script.name, new.lines[literal.first], name)
        return nil
      end
    end
    return fresh
  end

  local replaced = {}
  local classes = heap.replace(function(value)
    local site = Script.siteOf(value)
    if not (site and site.script == script and site.index) then return nil end
    local fresh = renew(value, site.index)
    replaced[value] = fresh and setfenv(fresh, getfenv(value))
    outcome.edited[value] = edited[site.index]
    return fresh
  end)
  outcome.replaced = replaced
  return classes
end
