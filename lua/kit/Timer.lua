-- Does things later, again and again, or gradually.
local Class = require("kit.Class")
local Component = require("kit.Component")
local List = require("kit.internal.List")
local check = require("kit.internal.check")
local clock = require("kit.internal.clock")
local ease = require("kit.ease")
local options = require("kit.internal.options")

--- Something that a timer is waiting to do.
---@class kit.Task: kit.Class
---@field status "active"|"dead" Dead once it is done or cancelled. Read only.
---@field _list kit.internal.List
---@overload fun(fields: table): kit.Task
local Task = Class:extend({ status = "active", _time = 0 })

--- Stops it. A tween stays where it has got to.
function Task:cancel()
  self.status = "dead"
  self._list:noteDeath()
end

---@class kit.Timer: kit.Component
---@overload fun(fields?: table): kit.Timer
local Timer = Component:extend()
options.declare(Timer, "", "open")

---@param fields table?
function Timer:new(fields)
  Component.new(self, fields)
  self._tasks = List()
end

local function start(timer, fields)
  local task = Task(fields)
  task._list = timer._tasks
  timer._tasks:add(task)
  return task
end

--- Calls `action` once, after `delay` seconds.
---@param delay number
---@param action fun()
---@return kit.Task
function Timer:after(delay, action)
  check.notNegative(delay, "delay")
  check.type(action, "function", "action")
  return start(self, { _duration = delay, _action = action })
end

--- Calls `action` every `interval` seconds, without drifting.
---@param interval number
---@param action fun()
---@return kit.Task
function Timer:every(interval, action)
  check.positive(interval, "interval")
  check.type(action, "function", "action")
  return start(self, { _duration = interval, _action = action, _repeats = true })
end

--- Moves number fields of `object` to the values in `goals`. It takes them over from earlier tweens.
---@param duration number
---@param object table
---@param goals table<any, number>
---@param curve (fun(progress: number): number)? One of `kit.ease`; linear by default.
---@param action fun()? Called at the end.
---@return kit.Task
function Timer:tween(duration, object, goals, curve, action)
  check.notNegative(duration, "duration")
  check.type(object, "table", "The object")
  check.type(goals, "table", "goals")
  check.type(curve or ease.linear, "function", "curve")
  if action then check.type(action, "function", "action") end
  local spans = {}
  for field, goal in pairs(goals) do
    check.finite(object[field], "The object's field " .. check.show(field))
    check.finite(goal, "The goal for " .. check.show(field))
    spans[field] = { from = object[field], to = goal }
  end
  self._moving = self._moving or setmetatable({}, { __mode = "k" })
  local moving = self._moving[object] or {}
  self._moving[object] = moving
  for field, span in pairs(spans) do
    if moving[field] then moving[field].replaced = true end
    moving[field] = span
  end
  return start(self, { _duration = duration, _action = action, _object = object, _spans = spans, _curve = curve })
end

--- Cancels everything.
function Timer:clear()
  for _, task in ipairs(self._tasks:items()) do task:cancel() end
end

function Timer:shutdown()
  self:clear()
end

local function isDue(task)
  return task._time >= task._duration - clock.SLACK
end

local function moveFields(task)
  local share = not isDue(task) and (task._curve or ease.linear)(task._time / task._duration)
  for field, span in pairs(task._spans) do
    if not span.replaced then task._object[field] = share and span.from + (span.to - span.from) * share or span.to end
  end
end

local function advance(task, dt)
  task._time = task._time + dt
  if task._spans then moveFields(task) end
  for _ = 1, clock.MAX_REPEATS do
    if task.status == "dead" or not isDue(task) then return end
    task._time = task._time - task._duration
    if not task._repeats then task:cancel() end
    if task._action then task._action() end
  end
  task._time = 0
end

---@param dt number
function Timer:update(dt)
  check.notNegative(dt, "dt")
  local tasks = self._tasks:items()
  for index = 1, #tasks do
    if tasks[index].status ~= "dead" then advance(tasks[index], dt) end
  end
end

return Timer
