---@meta runtime.test

--- What a test uses to play its game. A test is a file in the game's `tests` folder, run by `runtime test`.
--- It starts after the game's first frame, and the game stands still except while a test lets frames pass.
local test = {}

---@class runtime.TestStart
---@field arguments? (string|number)[] What follows the game on the command line.
---@field saves? table<string, string> The contents of the save folder's files, by their paths.
---@field gamepads? integer How many are plugged in.

--- Says how the game is started. It comes first in a test.
---@param options runtime.TestStart
function test.start(options) end

--- Closes the game and starts it again, with its saves. It comes last, since `rest` goes on in the new game.
---@param rest fun() It gets copies of the test's locals.
function test.restart(rest) end

--- Lets frames pass until the game has restarted itself, and fails if it does not within 10 s.
--- It comes last, since `rest` goes on in the new game.
---@param rest fun() It gets copies of the test's locals.
function test.expectRestart(rest) end

--- Lets frames pass until the game has quit, and fails if it does not within 10 s. It follows what makes the game quit.
---@param code? integer The exit code. 0 if left out.
function test.expectQuit(code) end

--- Lets frames pass, each 1/60 s long.
---@param frames? integer 1 if left out.
function test.step(frames) end

--- Lets frames pass for this long, by the game's clock.
---@param seconds number
function test.wait(seconds) end

--- Lets frames pass until `condition` returns something other than false or nil. Fails if it never does.
---@param condition fun(): any
---@param seconds? number How long to try, by the game's clock. 10 if left out.
function test.waitUntil(condition, seconds) end

--- Taps a key: it is down for one frame, and up in a second one.
---@param key love.KeyConstant
function test.press(key) end

--- Puts a key or a mouse button down, and lets one frame pass.
---@param control love.KeyConstant|integer A key, or 1, 2 or 3 for the left, right or middle mouse button.
function test.hold(control) end

--- Lets go of a key or a mouse button, and lets one frame pass.
---@param control love.KeyConstant|integer
function test.release(control) end

--- Sends text to `love.textinput`, character by character, and lets one frame pass.
---@param text string
function test.type(text) end

--- Moves the mouse, and lets one frame pass.
---@param x number
---@param y number
function test.moveMouse(x, y) end

--- Moves the mouse and clicks. Moving, pressing and releasing take a frame each.
---@param x number
---@param y number
---@param button? integer 1, the left one, if left out.
function test.click(x, y, button) end

--- Turns the mouse wheel, and lets one frame pass.
---@param x number Steps to the right.
---@param y number Steps away from the player.
function test.scroll(x, y) end

--- Puts a finger on the screen, or moves it if it is there, and lets one frame pass.
---@param x number
---@param y number
---@param finger? integer 1 if left out.
function test.touch(x, y, finger) end

--- Takes a finger off the screen, and lets one frame pass.
---@param finger? integer 1 if left out.
function test.lift(finger) end

--- Touches the screen for one frame, and lifts the finger in a second one.
---@param x number
---@param y number
---@param finger? integer 1 if left out.
function test.tap(x, y, finger) end

--- Each method lets one frame pass, and `press` two.
---@class runtime.TestGamepad
---@field press fun(self: runtime.TestGamepad, button: love.GamepadButton) Taps a button.
---@field hold fun(self: runtime.TestGamepad, button: love.GamepadButton) Puts a button down.
---@field release fun(self: runtime.TestGamepad, button: love.GamepadButton) Lets go of a button.
---@field move fun(self: runtime.TestGamepad, axis: love.GamepadAxis, position: number) Moves a stick or a trigger.
---@field unplug fun(self: runtime.TestGamepad) `test.gamepad` plugs it in again.

--- A gamepad. Unless it is plugged in, this does that and lets one frame pass.
---@param number? integer From 1 to 16. 1 if left out.
---@return runtime.TestGamepad
function test.gamepad(number) end

--- The value of one of the game's variables: a `local` of the file, or else a global. Fails if there is neither.
---@param name string
---@param file? string "main.lua" if left out.
---@return any
function test.get(name, file) end

--- Changes a variable that `test.get` can read.
---@param name string
---@param value any
---@param file? string "main.lua" if left out.
function test.set(name, value, file) end

--- Fails unless the two are equal. Tables are compared by what they hold.
---@param actual any
---@param expected any
function test.equal(actual, expected) end

--- Fails unless the two numbers are close.
---@param actual number
---@param expected number
---@param margin? number The largest difference that passes. 0.001 if left out.
function test.near(actual, expected, margin) end

--- Fails unless the last frame looks like `tests/pictures/TEST/NAME.png`. `runtime test --update` stores it.
---@param name string Letters, digits, spaces, `-` and `_`.
---@param percent? number How much of the picture may differ. 0 if left out.
function test.picture(name, percent) end

return test
