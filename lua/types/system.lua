---@meta

--- The computer that the game runs on.
---@class love.system
love.system = {}

---@alias love.PowerState "unknown"|"battery"|"nobattery"|"charging"|"charged"

--- Returns "Linux", "Windows" or "OS X".
---@return string name
function love.system.getOS() end

--- Returns how many threads can run at once.
---@return integer count
function love.system.getProcessorCount() end

--- Returns the state of the battery and what is left in it.
---@return love.PowerState state
---@return integer? percent
---@return integer? seconds
function love.system.getPowerInfo() end

--- Sets the text on the clipboard.
---@param text string
function love.system.setClipboardText(text) end

--- Returns the text on the clipboard.
---@return string text
function love.system.getClipboardText() end

--- Opens an address in the player's browser or file manager.
---@param url string
---@return boolean opened
function love.system.openURL(url) end

--- Shakes a phone.
---@param seconds? number
function love.system.vibrate(seconds) end

--- Whether another program on a phone is playing music.
---@return boolean playing
function love.system.hasBackgroundMusic() end
