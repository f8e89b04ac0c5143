---@meta

--- The root of the API. A game defines the callbacks that it wants.
---@class love
---@field _version string The version of LÖVE whose API this is, such as "11.5".
---@field _version_major integer
---@field _version_minor integer
---@field _version_revision integer
---@field _os string The same as love.system.getOS().
---@field arg table Helpers for the command line, which love.run uses.
---@field path table Helpers for real paths.
---@field handlers table<string, function> What love.run calls for each event, by name.
---@field run fun(): (fun(): any)? Starts the game and returns the function that plays one frame.
---@field conf? fun(t: love.Config) Called from conf.lua, to change the settings before anything starts.
---@field load? fun(arguments: string[], unfiltered: table<integer, string>) Called once, before the first frame.
---@field update? fun(dt: number) Called each frame with the seconds since the last one.
---@field draw? fun() Called each frame to draw it.
---@field quit? (fun(): boolean?) Called before the game ends. Return true to keep it running.
---@field errorhandler? (fun(message: any): function?) Called on an error. May return a function that plays one frame of an error screen.
---@field errhand? (fun(message: any): function?) The old name of errorhandler.
---@field threaderror? fun(thread: love.Thread, message: string) Called when a Thread fails.
---@field lowmemory? fun() Called when the system is short of memory.
---@field keypressed? fun(key: love.KeyConstant, scancode: love.Scancode, isRepeat: boolean) Called when a key goes down.
---@field keyreleased? fun(key: love.KeyConstant, scancode: love.Scancode) Called when a key comes up.
---@field textinput? fun(text: string) Called with each piece of typed text.
---@field textedited? fun(text: string, start: integer, length: integer) Called while an input method composes text.
---@field mousemoved? fun(x: number, y: number, dx: number, dy: number, isTouch: boolean) Called when the mouse moves.
---@field mousepressed? fun(x: number, y: number, button: integer, isTouch: boolean, presses: integer) Called when a mouse button goes down.
---@field mousereleased? fun(x: number, y: number, button: integer, isTouch: boolean, presses: integer) Called when a mouse button comes up.
---@field wheelmoved? fun(x: number, y: number) Called when the wheel turns; y is positive away from the player.
---@field touchpressed? fun(id: lightuserdata, x: number, y: number, dx: number, dy: number, pressure: number) Called when a finger lands.
---@field touchmoved? fun(id: lightuserdata, x: number, y: number, dx: number, dy: number, pressure: number) Called when a finger slides.
---@field touchreleased? fun(id: lightuserdata, x: number, y: number, dx: number, dy: number, pressure: number) Called when a finger lifts.
---@field joystickadded? fun(joystick: love.Joystick) Called for each joystick at the start, and when one is plugged in.
---@field joystickremoved? fun(joystick: love.Joystick) Called when a joystick is unplugged.
---@field joystickpressed? fun(joystick: love.Joystick, button: integer) Called when a numbered button goes down.
---@field joystickreleased? fun(joystick: love.Joystick, button: integer) Called when a numbered button comes up.
---@field joystickaxis? fun(joystick: love.Joystick, axis: integer, value: number) Called when a numbered axis moves.
---@field joystickhat? fun(joystick: love.Joystick, hat: integer, direction: love.JoystickHat) Called when a hat changes direction.
---@field gamepadpressed? fun(joystick: love.Joystick, button: love.GamepadButton) Called when a named button goes down.
---@field gamepadreleased? fun(joystick: love.Joystick, button: love.GamepadButton) Called when a named button comes up.
---@field gamepadaxis? fun(joystick: love.Joystick, axis: love.GamepadAxis, value: number) Called when a stick or trigger moves.
---@field focus? fun(focused: boolean) Called when the window gains or loses the keyboard.
---@field mousefocus? fun(inside: boolean) Called when the mouse enters or leaves the window.
---@field visible? fun(visible: boolean) Called when the window is hidden or shown.
---@field resize? fun(width: number, height: number) Called when the window changes size.
---@field displayrotated? fun(display: integer, orientation: love.DisplayOrientation) Called when a display is turned.
---@field filedropped? fun(file: love.DroppedFile) Called when a file is dragged onto the window.
---@field directorydropped? fun(path: string) Called when a folder is dragged onto the window. The path can be mounted.
love = {}

--- Returns the version of LÖVE whose API this is.
---@return integer major
---@return integer minor
---@return integer revision
---@return string codename
function love.getVersion() end

--- Whether a game written for that version should run.
---@param version string
---@return boolean compatible
---@overload fun(major: number, minor: number, revision?: number): boolean
function love.isVersionCompatible(version) end

--- Whether calling a deprecated function prints a warning.
---@return boolean shown
function love.hasDeprecationOutput() end

--- Sets whether calling a deprecated function prints a warning.
---@param shown boolean
function love.setDeprecationOutput(shown) end

--- Fills love.handlers. The runtime calls this while it starts.
function love.createhandlers() end

--- A value that can be copied to another thread.
---@alias love.Variant nil|boolean|number|string|table|lightuserdata|love.Object

--- A file: its path, a File, or its bytes.
---@alias love.FileSource string|love.File|love.Data

--- What every object of the API has.
---@class love.Object
local Object = {}

--- Returns the name of the object's own type.
---@return string name
function Object:type() end

--- Whether the object is of that type or one derived from it.
---@param name string
---@return boolean matches
function Object:typeOf(name) end

--- Lets go of the object now, without waiting for the collector. It cannot be used afterwards.
---@return boolean released
function Object:release() end

--- The settings that love.conf may change.
---@class love.Config
---@field identity string|false|nil The name of the save folder.
---@field appendidentity boolean Whether the game's own files win over those in the save folder.
---@field version string The version of LÖVE that the game was written for.
---@field title string The title, unless window.title gives one.
---@field console boolean Whether to open a console on Windows.
---@field gammacorrect boolean Whether to blend and filter in linear light.
---@field accelerometerjoystick boolean Whether a phone's tilt appears as a joystick.
---@field externalstorage boolean Whether Android saves to shared storage.
---@field audio love.AudioConfig
---@field window love.WindowConfig|false|nil With none, the game opens its own by love.window.setMode.
---@field modules love.ModuleConfig
---@field releases? love.ReleaseConfig Starts as nil, so assign a whole table.

--- What `runtime pack` writes into a program. A running game ignores it, and so does LÖVE.
---@class love.ReleaseConfig
---@field version? string The game's own version, such as "1.2.0".
---@field title? string The program's title, if it is not the window's.
---@field icon? string The program's icon, if it is not the window's.
---@field author? string
---@field identifier? string What macOS knows the game by, and browsers its saves, such as "com.example.mygame".

--- Sound settings for phones.
---@class love.AudioConfig
---@field mic boolean Whether to ask for the microphone.
---@field mixwithsystem boolean Whether other programs keep playing.

--- The window that opens before main.lua runs.
---@class love.WindowConfig: love.WindowSettings
---@field title? string
---@field icon? string The path of an image.
---@field width number
---@field height number

--- Which modules are loaded. One that is switched off is nil.
---@class love.ModuleConfig
---@field audio boolean
---@field data boolean
---@field event boolean
---@field font boolean
---@field graphics boolean
---@field image boolean
---@field joystick boolean
---@field keyboard boolean
---@field math boolean
---@field mouse boolean
---@field physics boolean
---@field sound boolean
---@field system boolean
---@field thread boolean
---@field timer boolean
---@field touch boolean
---@field video boolean
---@field window boolean
