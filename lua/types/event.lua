---@meta

--- The queue of events that love.run hands to the callbacks.
---@class love.event
love.event = {}

--- Moves the system's new events into the queue.
function love.event.pump() end

--- Returns an iterator that takes out each waiting event: its name, then its arguments.
---@return fun(): string, any, any, any, any, any, any
function love.event.poll() end

--- Takes out one event. This is the iterator that poll returns.
---@return string? name
---@return any ...
function love.event.poll_i() end

--- Sleeps until the system has an event, and returns it.
---@return string name
---@return any ...
function love.event.wait() end

--- Adds an event, which goes to love.handlers[name].
---@param name string
---@param ... love.Variant
---@return boolean pushed
function love.event.push(name, ...) end

--- Drops the waiting events.
function love.event.clear() end

--- Asks the game to end with an exit code, or to start over. love.quit can refuse.
---@param status? number|"restart"
function love.event.quit(status) end
