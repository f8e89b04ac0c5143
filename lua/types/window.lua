---@meta

--- The game's window and the displays. Displays count from 1.
---@class love.window
love.window = {}

---@alias love.FullscreenType "desktop"|"exclusive"
---@alias love.DisplayOrientation "unknown"|"landscape"|"landscapeflipped"|"portrait"|"portraitflipped"
---@alias love.MessageBoxType "info"|"warning"|"error"

--- How the window looks and behaves.
---@class love.WindowSettings
---@field fullscreen? boolean
---@field fullscreentype? love.FullscreenType
---@field vsync? number|boolean 1 waits for the display, 0 does not, and -1 waits only when on time.
---@field msaa? number Samples per pixel.
---@field stencil? boolean|number Whether the screen has a stencil buffer.
---@field depth? number The bits of the screen's depth buffer.
---@field resizable? boolean
---@field minwidth? number
---@field minheight? number
---@field borderless? boolean
---@field centered? boolean
---@field display? number
---@field highdpi? boolean Whether to use every pixel of a dense display.
---@field usedpiscale? boolean Whether coordinates are then in units, not pixels.
---@field refreshrate? number In hertz. Only getMode fills this in.
---@field x? number
---@field y? number

--- A size that a display can take.
---@class love.DisplayMode
---@field width integer
---@field height integer

--- The labels of the buttons, and which of them two keys press.
---@class love.MessageBoxButtons
---@field [integer] string
---@field enterbutton? number
---@field escapebutton? number

--- Opens or changes the window. Settings left out get their defaults, and a size of 0 is the desktop's.
---@param width number
---@param height number
---@param settings? love.WindowSettings
---@return boolean ok
function love.window.setMode(width, height, settings) end

--- Changes the window. Settings left out stay as they are.
---@param width number
---@param height number
---@param settings? love.WindowSettings
---@return boolean ok
---@overload fun(settings: love.WindowSettings): boolean
function love.window.updateMode(width, height, settings) end

--- Returns the window's size and settings.
---@param into? table
---@return integer width
---@return integer height
---@return love.WindowSettings settings
function love.window.getMode(into) end

--- Closes the window; setMode opens it again.
function love.window.close() end

--- Whether there is a window.
---@return boolean open
function love.window.isOpen() end

--- Enters or leaves fullscreen.
---@param fullscreen boolean
---@param type? love.FullscreenType
---@return boolean ok
function love.window.setFullscreen(fullscreen, type) end

--- Whether the window fills a display, and in which way.
---@return boolean fullscreen
---@return love.FullscreenType type
function love.window.getFullscreen() end

--- Sets the text in the title bar.
---@param title string
function love.window.setTitle(title) end

--- Returns the text in the title bar.
---@return string title
function love.window.getTitle() end

--- Sets the window's icon.
---@param pixels love.ImageData
---@return boolean ok
function love.window.setIcon(pixels) end

--- Returns the icon that was set, if any.
---@return love.ImageData? pixels
function love.window.getIcon() end

--- Sets where the window is on its display.
---@param x number
---@param y number
---@param display? number
function love.window.setPosition(x, y, display) end

--- Returns where the window is on its display.
---@return integer x
---@return integer y
---@return integer display
function love.window.getPosition() end

--- Sets whether frames wait for the display: 1 yes, 0 no, -1 only when on time.
---@param mode number|boolean
function love.window.setVSync(mode) end

--- Returns whether frames wait for the display: 1 yes, 0 no, -1 only when on time.
---@return integer mode
function love.window.getVSync() end

--- Makes a resizable window as large as it can be.
function love.window.maximize() end

--- Puts the window away.
function love.window.minimize() end

--- Undoes maximize or minimize.
function love.window.restore() end

--- Whether the window is maximised.
---@return boolean maximized
function love.window.isMaximized() end

--- Whether the window is put away.
---@return boolean minimized
function love.window.isMinimized() end

--- Whether the window is shown.
---@return boolean visible
function love.window.isVisible() end

--- Whether the window gets the keyboard.
---@return boolean focused
function love.window.hasFocus() end

--- Whether the mouse is over the window.
---@return boolean inside
function love.window.hasMouseFocus() end

--- Flashes the window's place in the task bar.
---@param untilFocused? boolean
function love.window.requestAttention(untilFocused) end

--- Whether the display may go dark while the game runs.
---@return boolean enabled
function love.window.isDisplaySleepEnabled() end

--- Sets whether the display may go dark while the game runs.
---@param enabled boolean
function love.window.setDisplaySleepEnabled(enabled) end

--- Returns the real pixels per unit.
---@return number scale
function love.window.getDPIScale() end

--- Returns the real pixels per unit, even if `usedpiscale` is off.
---@return number scale
function love.window.getNativeDPIScale() end

--- Converts units to real pixels.
---@param x number
---@param y? number
---@return number x
---@return number y
function love.window.toPixels(x, y) end

--- Converts real pixels to units.
---@param x number
---@param y? number
---@return number x
---@return number y
function love.window.fromPixels(x, y) end

--- Returns the part of the window that no notch or system bar covers.
---@return number x
---@return number y
---@return number width
---@return number height
function love.window.getSafeArea() end

--- Returns how many displays there are.
---@return integer count
function love.window.getDisplayCount() end

--- Returns the name of a display.
---@param display? number
---@return string name
function love.window.getDisplayName(display) end

--- Returns which way up a display is.
---@param display? number
---@return love.DisplayOrientation orientation
function love.window.getDisplayOrientation(display) end

--- Returns the size of a display's desktop.
---@param display? number
---@return integer width
---@return integer height
function love.window.getDesktopDimensions(display) end

--- Lists the sizes that a display can take.
---@param display? number
---@return love.DisplayMode[] modes
function love.window.getFullscreenModes(display) end

--- Shows a dialog and waits. With buttons, returns the index of the one pressed.
---@param title string
---@param message string
---@param type? love.MessageBoxType
---@param attached? boolean
---@return boolean shown
---@overload fun(title: string, message: string, buttons: love.MessageBoxButtons, type?: love.MessageBoxType, attached?: boolean): integer
function love.window.showMessageBox(title, message, type, attached) end
