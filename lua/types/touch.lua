---@meta

--- Fingers on a touch screen.
---@class love.touch
love.touch = {}

--- Returns the fingers that are down.
---@return lightuserdata[] ids
function love.touch.getTouches() end

--- Returns where a finger is in the window.
---@param id lightuserdata
---@return number x
---@return number y
function love.touch.getPosition(id) end

--- Returns how hard a finger presses; 1 if the screen cannot tell.
---@param id lightuserdata
---@return number pressure
function love.touch.getPressure(id) end
