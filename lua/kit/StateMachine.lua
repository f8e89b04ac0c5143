-- Is in one named state at a time. States with a duration lead on to the next, making a timed sequence.
local Component = require("kit.Component")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local options = require("kit.internal.options")

---@class kit.State
---@field enter fun(owner: any, ...)? Gets the extra arguments of `switch`.
---@field update fun(owner: any, dt: number, progress: number)?
---@field leave fun(owner: any)?
---@field duration number? Seconds.
---@field next string? The state that follows when the duration is up. With none, it stays.

---@class kit.StateMachine: kit.Component
---@field states table<string, kit.State>
---@field state string? The current one. Give the first here, and change it with `switch`.
---@field owner any What the states' functions get first: by default the actor, or else the machine.
---@field time number Seconds in this state. Read only.
---@field progress number From 0 to 1 over this state's duration; 0 if it has none. Read only.
---@overload fun(fields: table): kit.StateMachine
local StateMachine = Component:extend({ time = 0, progress = 0, _switches = 0 })
options.declare(StateMachine, "states state owner", "open")

---@param fields table
function StateMachine:new(fields)
  Component.new(self, fields)
  check.type(self.states, "table", "states")
  for name, state in pairs(self.states) do
    check.type(state, "table", "The state " .. check.show(name))
    options.check(state, "enter update leave duration next", "the state " .. check.show(name), "open")
    if state.duration or state.next then check.positive(state.duration, "The duration of " .. check.show(name)) end
    if state.next then check.choice(self.states, state.next, "state") end
  end
  if self.state then check.choice(self.states, self.state, "state") end
end

local function ownerOf(machine)
  return machine.owner or machine.actor or machine
end

--- Leaves the current state and enters another, or the same one afresh.
---@param name string
---@param ... any For its `enter`.
function StateMachine:switch(name, ...)
  local state, old = check.choice(self.states, name, "state"), self._current
  self._current, self._switches = nil, self._switches + 1
  local switches = self._switches
  if old and old.leave then old.leave(ownerOf(self)) end
  -- A switch made by `leave` is the later wish, and stands.
  if self._switches ~= switches or self.status == "dead" then return end
  self._current, self.state, self.time, self.progress = state, name, 0, 0
  if state.enter then state.enter(ownerOf(self), ...) end
end

--- Enters the first state. Without an actor, the first `update` does.
function StateMachine:init()
  if self.state and self._switches == 0 then self:switch(self.state) end
end

function StateMachine:shutdown()
  local state = self._current
  self._current = nil
  if state and state.leave then state.leave(ownerOf(self)) end
end

--- A timed state always gets an update with a progress of 1; the time left over goes to the next.
---@param dt number
function StateMachine:update(dt)
  check.notNegative(dt, "dt")
  StateMachine.init(self)
  for _ = 1, clock.MAX_REPEATS do
    local state, switches = self._current, self._switches
    if not state or self.status == "dead" then return end
    local ends = state.duration and self.time + dt >= state.duration - clock.SLACK
    local used = ends and state.next and math.min(dt, state.duration - self.time) or dt
    self.time, dt = self.time + used, dt - used
    self.progress = ends and 1 or state.duration and self.time / state.duration or 0
    if state.update then state.update(ownerOf(self), used, self.progress) end
    if not (ends and state.next) or self._switches ~= switches then return end
    self:switch(state.next)
    if dt <= clock.SLACK then return end
  end
end

return StateMachine
