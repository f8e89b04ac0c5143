-- The kit calls many hooks only once, such as a scene's `enter`. One that an error has cut short runs again after
-- the fix. Which one it was shows on the failed stack, so the kit itself keeps no account.
local Outline = require("tools.watch.outline")
local Script = require("tools.watch.script")
local heap = require("tools.watch.heap")

local hooks = {}

local loaded = package.loaded

---@class runtime.HookCall
---@field kind { finish: fun(call: any), undo: fun(call: any)?, unless: table<string, boolean>? }
---@field callee string? The function of the kit that it had called.
---@field [string] any Its locals and upvalues. `rest` has what `...` stands for, and `arguments` all of them.

local function destroy(call)
  local actor = call.self
  if actor.scene and call.callee == "Scene._release" and actor.shutdown then actor:shutdown() end
  for _, component in ipairs(actor._components) do component:destroy() end
end

--- The kit's functions that call such a hook. `finish` does what was left to do. `undo` is for a call inside another
--- hook, which is going to make it again. A call does not count while it is in one of the functions in `unless`.
local KINDS = {
  ["Stage.enter"] = {
    finish = function(call)
      call.scene:clear()
      if call.scene.enter then call.scene:enter() end
    end,
  },
  ["Stage.change"] = {
    unless = { ["Stage.enter"] = true },
    finish = function(call)
      local scene, change = call.self.scene, call.func
      if not call.results or call.callee == "Stage.leave" then
        change()
      elseif scene.uncover then
        scene:uncover(unpack(call.results, 1, call.count))
      end
    end,
  },
  ["Stage.deliver"] = {
    unless = { ["Stage.settle"] = true, ["Scene._offer"] = true },
    finish = function(call)
      local hook = call.scene and call.scene[call.event]
      if hook then hook(call.scene, unpack(call.rest, 1, call.rest.n)) end
    end,
  },
  ["Input.tell"] = {
    finish = function(call) call.func(call.listener, call.action) end,
  },
  ["Scene.add"] = {
    undo = function(call) call.actor:destroy() end,
    finish = function(call)
      local actor, scene, isFirst = call.actor, call.self, {}
      for _, component in ipairs(call.components) do isFirst[component] = true end
      -- `component` is the one whose `init` has failed.
      for _, component in ipairs(call.component and {} or actor._components) do
        if not isFirst[component] then component:destroy() end
      end
      local part = call.component or actor
      if part.init and part.status ~= "dead" then part:init() end
      for _, component in ipairs(call.components) do
        if not component.scene and component.status ~= "dead" then scene:_admit(component, actor) end
      end
    end,
  },
  ["Actor.add"] = {
    undo = function(call) call.component:destroy() end,
    finish = function(call)
      if call.component.init and call.component.status ~= "dead" then call.component:init() end
    end,
  },
  ["Actor.destroy"] = { undo = destroy, finish = destroy },
  ["Component.destroy"] = {
    finish = function(call)
      if call.self.shutdown then call.self:shutdown() end
    end,
  },
  ["Scene.clear"] = {
    undo = function(call) call.self._clearing = false end,
    finish = function(call) call.self:clear() end,
  },
  ["Timer.advance"] = {
    unless = { ["Timer.moveFields"] = true },
    finish = function(call)
      if not call.task._repeats then call.task._action() end
    end,
  },
  ["StateMachine.switch"] = {
    finish = function(call)
      local machine = call.self
      -- It has no state while it leaves one.
      machine._current = not machine._current and call.old or nil
      machine:switch(call.name, unpack(call.rest, 1, call.rest.n))
    end,
  },
  ["Animation.update"] = {
    finish = function(call)
      if call.self.finished and call.self.onFinish then call.self:onFinish(call.self.clip) end
    end,
  },
  ["Dialogue.finish"] = {
    finish = function(call)
      if call.self.onFinish then call.self:onFinish() end
    end,
  },
  ["Space.tell"] = {
    finish = function(call)
      if not call.last and call.shape.onEnter then call.shape:onEnter(call.other.shape) end
    end,
  },
  ["Space.endContacts"] = {
    finish = function(call)
      for index = call.index, #call.ended, 2 do
        local body = call.ended[index]
        call.index = index
        if body.status ~= "dead" and body.shape.onExit then body.shape:onExit(call.ended[index + 1].shape) end
      end
    end,
  },
}

--- Other libraries of states, such as hump's, call `enter` last, once they have switched.
local ENTER = {
  finish = function(call) call.func(unpack(call.arguments, 1, call.arguments.n)) end,
}

--- The outermost call that was cut short, and those inside it, innermost first.
local cut = { outermost = nil --[[@as runtime.HookCall?]], inner = {} --[[@as runtime.HookCall[] ]] }
heap.roots[#heap.roots + 1] = cut

--- Such as "Stage.enter". A method is looked up, since a tail call loses its name.
---@return string?
local function nameOf(frame)
  local file = frame.source:match("[@/]kit/(.*)%.lua$")
  if not file then return nil end
  local class = loaded["kit." .. file:gsub("/", ".")]
  for name, method in next, type(class) == "table" and class or {} do
    if method == frame.func then return file .. "." .. name end
  end
  return file .. "." .. (frame.name or "")
end

---@param outlines table<runtime.Script, runtime.Outline> Those that have been made so far.
local function isEnter(func, outlines)
  local site = Script.siteOf(func)
  if not (site and site.index and site.script.source:find("enter", 1, true)) then return false end
  outlines[site.script] = outlines[site.script] or Outline.of(site.script.source, site.script.name)
  local literal = outlines[site.script].literals[site.index]
  return literal and literal.label:find(" enter$") ~= nil
end

---@param level integer As the caller counts.
---@return runtime.HookCall
local function callAt(level, frame)
  local call, rest, arguments = {}, { n = 0 }, { n = frame.nparams } ---@type any, any, any
  for slot = 1, frame.nups do
    local name, value = debug.getupvalue(frame.func, slot)
    call[name] = value
  end
  for slot = 1, math.huge do
    local name, value = debug.getlocal(level + 1, slot)
    if not name then break end
    if name:sub(1, 1) ~= "(" then call[name] = value end
    if slot <= frame.nparams then arguments[slot] = value end
  end
  while debug.getlocal(level + 1, -rest.n - 1) do
    rest.n = rest.n + 1
    rest[rest.n] = select(2, debug.getlocal(level + 1, -rest.n))
    arguments.n, arguments[arguments.n + 1] = arguments.n + 1, rest[rest.n]
  end
  call.func, call.rest, call.arguments = frame.func, rest, arguments
  return call
end

--- To be called on the failed stack.
function hooks.noteFailure()
  local callee, outlines = nil, {} ---@type string?, table
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sfnu")
    if not frame then break end
    local name = nameOf(frame)
    local kind = KINDS[name] or select(2, pcall(isEnter, frame.func, outlines)) == true and ENTER or nil
    -- The kit checks its arguments before it does anything.
    if kind and not (kind.unless or {})[callee] and not (callee or ""):find("^internal/check") then
      local call = callAt(level, frame)
      call.kind, call.callee, cut.inner[#cut.inner + 1] = kind, callee, call
    end
    callee = name
  end
  -- If there is one already, it has failed once more. A change of scene may have got further by then.
  if not cut.outermost or cut.outermost.kind == KINDS["Stage.change"] and cut.inner[1] then
    cut.outermost = table.remove(cut.inner)
  end
end

--- To be called before a frame.
function hooks.finish()
  if not cut.outermost then return end
  local inner = cut.inner
  cut.inner = {}
  for _, call in ipairs(inner) do
    -- A `shutdown` may stumble over what its `init` has not done.
    if call.kind.undo then pcall(call.kind.undo, call) end
  end
  cut.outermost.kind.finish(cut.outermost)
  cut.outermost = nil
end

return hooks
