-- The first half of a reload: every closure made from the file gets its function's new code, and
-- keeps its variables.
local Script = require("tools.watch.script")
local copies = require("tools.watch.copies")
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

--- A function cannot get new code in the middle of a call.
---@param outcome runtime.Outcome
local function findWaitingCall(threads, outcome)
  for _, thread in ipairs(threads) do
    for level = 0, math.huge do
      local frame = debug.getinfo(thread, level, "Sf")
      if not frame then break end
      if outcome.edited[frame.func] then
        return ("a coroutine is in the middle of the function at line %d"):format(frame.linedefined)
      end
    end
  end
  return nil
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
      local variable = variablesOf[index][name] ---@type runtime.Variable
      -- A compiler's number may have gone to another variable.
      if kept[name] and not (variable.isGenerated and variable.key) then
        debug.upvaluejoin(fresh, slot, closure, kept[name])
      elseif not variable.key then
        -- The call that had this variable has ended, and nothing kept it.
        outcome.stale[closure] = ("%s:%d: a function that was made earlier keeps its old code, since it has no '%s'")
          :format(script.name, new.lines[literal.first], name)
        return nil
      end
    end
    return fresh
  end

  local replaced, waiting = {}, {}
  local classes = heap.replace(function(value)
    if type(value) == "thread" and coroutine.status(value) == "suspended" then waiting[#waiting + 1] = value end
    local site = Script.siteOf(value)
    if not (site and site.script == script and site.index) then return nil end
    local fresh = renew(value, site.index)
    replaced[value] = fresh and setfenv(fresh, getfenv(value))
    outcome.edited[value] = edited[site.index]
    return fresh
  end)
  outcome.replaced, outcome.obstacle = replaced, findWaitingCall(waiting, outcome)
  for index, isEdited in pairs(script.chunk and edited or {}) do
    local name = isEdited and copies.earlyName(new.literals[index], Script.all)
    if name then outcome.notes[copies.earlyNote(script, new, new.literals[index], name)] = true end
  end
  return classes
end
