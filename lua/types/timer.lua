---@meta

--- Measuring time, in seconds.
---@class love.timer
love.timer = {}

--- Returns a precise clock, for measuring how long things take.
---@return number seconds
function love.timer.getTime() end

--- Returns the length of the last frame.
---@return number seconds
function love.timer.getDelta() end

--- Returns the mean length of a frame over the last second.
---@return number seconds
function love.timer.getAverageDelta() end

--- Returns the frames per second.
---@return integer frames
function love.timer.getFPS() end

--- Marks the start of a frame and returns the length of the last. love.run calls this.
---@return number dt
function love.timer.step() end

--- Stops this thread for a while.
---@param seconds number
function love.timer.sleep(seconds) end
