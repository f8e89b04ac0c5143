---@meta

--- The state of the keyboard. A key is named by what it types, a scancode by where it is.
---@class love.keyboard
love.keyboard = {}

--- Whether any of these keys is held.
---@param ... love.KeyConstant
---@return boolean any
---@overload fun(keys: love.KeyConstant[]): boolean
function love.keyboard.isDown(...) end

--- Whether the key at any of these places is held, whatever the layout.
---@param ... love.Scancode
---@return boolean any
---@overload fun(scancodes: love.Scancode[]): boolean
function love.keyboard.isScancodeDown(...) end

--- Returns the key that the current layout has at a place.
---@param scancode love.Scancode
---@return love.KeyConstant key
function love.keyboard.getKeyFromScancode(scancode) end

--- Returns the place of a key in the current layout.
---@param key love.KeyConstant
---@return love.Scancode scancode
function love.keyboard.getScancodeFromKey(key) end

--- Whether a held key calls love.keypressed again and again.
---@return boolean repeats
function love.keyboard.hasKeyRepeat() end

--- Sets whether a held key calls love.keypressed again and again.
---@param repeats boolean
function love.keyboard.setKeyRepeat(repeats) end

--- Whether typing calls love.textinput.
---@return boolean enabled
function love.keyboard.hasTextInput() end

--- Sets whether typing calls love.textinput, and where the text field is.
---@param enabled boolean
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function love.keyboard.setTextInput(enabled, x, y, width, height) end

--- Whether text input brings up a keyboard on the screen.
---@return boolean has
function love.keyboard.hasScreenKeyboard() end
