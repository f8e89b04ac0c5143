---@meta

--- The state of the mouse and the look of its cursor.
---@class love.mouse
love.mouse = {}

---@alias love.CursorType
---| "arrow"
---| "ibeam"
---| "wait"
---| "waitarrow"
---| "crosshair"
---| "sizenwse"
---| "sizenesw"
---| "sizewe"
---| "sizens"
---| "sizeall"
---| "no"
---| "hand"

--- Sets where the mouse is in the window.
---@param x number
---@param y number
function love.mouse.setPosition(x, y) end

--- Returns where the mouse is in the window.
---@return number x
---@return number y
function love.mouse.getPosition() end

--- Sets the distance of the mouse from the window's left edge.
---@param x number
function love.mouse.setX(x) end

--- Returns the distance of the mouse from the window's left edge.
---@return number x
function love.mouse.getX() end

--- Sets the distance of the mouse from the window's top edge.
---@param y number
function love.mouse.setY(y) end

--- Returns the distance of the mouse from the window's top edge.
---@return number y
function love.mouse.getY() end

--- Whether any of these buttons is held: 1 is left, 2 right and 3 middle.
---@param ... number
---@return boolean any
---@overload fun(buttons: number[]): boolean
function love.mouse.isDown(...) end

--- Whether the cursor shows.
---@return boolean visible
function love.mouse.isVisible() end

--- Sets whether the cursor shows.
---@param visible boolean
function love.mouse.setVisible(visible) end

--- Whether the mouse is kept inside the window.
---@return boolean grabbed
function love.mouse.isGrabbed() end

--- Sets whether the mouse is kept inside the window.
---@param grabbed boolean
function love.mouse.setGrabbed(grabbed) end

--- Whether the cursor is hidden and only movement is reported.
---@return boolean relative
function love.mouse.getRelativeMode() end

--- Hides the cursor and reports movement without end, as for aiming.
---@param relative boolean
---@return boolean ok
function love.mouse.setRelativeMode(relative) end

--- Changes the cursor; nil is the usual arrow.
---@param cursor? love.Cursor
function love.mouse.setCursor(cursor) end

--- Returns the cursor that was set, if any.
---@return love.Cursor? cursor
function love.mouse.getCursor() end

--- Makes a cursor from a picture and the pixel that points.
---@param image love.FileSource|love.ImageData
---@param hotX? number
---@param hotY? number
---@return love.Cursor cursor
function love.mouse.newCursor(image, hotX, hotY) end

--- Returns one of the system's cursors.
---@param type love.CursorType
---@return love.Cursor cursor
function love.mouse.getSystemCursor(type) end

--- Whether the cursor can be changed.
---@return boolean supported
function love.mouse.isCursorSupported() end

--- A look for the mouse pointer.
---@class love.Cursor: love.Object
local Cursor = {}

--- Returns which system cursor it is, or "image".
---@return love.CursorType|"image" type
function Cursor:getType() end
