-- The part of love.event that is written in Lua.
local event = ...

--- An iterator that takes each waiting event out of the queue.
---@return fun(): string?, ...
function event.poll()
  return event.poll_i
end
