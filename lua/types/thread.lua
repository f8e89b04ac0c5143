---@meta

--- Running Lua on other cores. Threads share no variables, and talk through Channels.
---@class love.thread
love.thread = {}

--- Makes a Thread from a file or a string of code.
---@param code love.FileSource
---@return love.Thread thread
function love.thread.newThread(code) end

--- Makes a Channel with no name.
---@return love.Channel channel
function love.thread.newChannel() end

--- Returns the Channel of that name, which is the same in every thread.
---@param name string
---@return love.Channel channel
function love.thread.getChannel(name) end

--- Code that runs in a Lua state of its own.
---@class love.Thread: love.Object
local Thread = {}

--- Runs the code, which gets the arguments as `...`.
---@param ... love.Variant
---@return boolean started
function Thread:start(...) end

--- Sleeps until it has finished.
function Thread:wait() end

--- Whether it is running.
---@return boolean running
function Thread:isRunning() end

--- Returns the error that ended it, if any.
---@return string? message
function Thread:getError() end

--- A queue of values between threads.
---@class love.Channel: love.Object
local Channel = {}

--- Adds a value and goes on.
---@param value love.Variant
---@return integer id
function Channel:push(value) end

--- Adds a value and sleeps until it is taken.
---@param value love.Variant
---@param timeout? number
---@return boolean taken
function Channel:supply(value, timeout) end

--- Takes out the oldest value; nil if there is none.
---@return any value
function Channel:pop() end

--- Sleeps until there is a value, and takes it out.
---@param timeout? number
---@return any value
function Channel:demand(timeout) end

--- Returns the oldest value and leaves it there.
---@return any value
function Channel:peek() end

--- Whether the value that push gave this id has been taken.
---@param id number
---@return boolean taken
function Channel:hasRead(id) end

--- Returns how many values wait.
---@return integer count
function Channel:getCount() end

--- Drops every value.
function Channel:clear() end

--- Calls `action(channel, ...)` while other threads are kept out.
---@param action function
---@param ... any
---@return any ...
function Channel:performAtomic(action, ...) end
