//! Gamepads and the touch screen.

use super::{REFUSES, each_fails, game_of, passes};

const GAME: &str = r#"
local events = {}
function heard()
  local text = table.concat(events, "; ")
  events = {}
  return text
end
local function listen(names)
  for name in names:gmatch("%a+") do
    love[name] = function(...)
      local words = { name }
      for index, value in ipairs({ ... }) do
        local isPad = type(value) == "userdata" and getmetatable(value)
        words[index + 1] = isPad and "pad" .. value:getID() or type(value) == "userdata" and "id" or tostring(value)
      end
      events[#events + 1] = table.concat(words, " ")
    end
  end
end
listen("joystickadded joystickremoved gamepadpressed gamepadreleased gamepadaxis joystickhat")
listen("touchpressed touchmoved touchreleased mousepressed mousereleased")
function love.load() atLoad = love.joystick.getJoystickCount() end
"#;

#[test]
fn gamepads_reach_callbacks_and_queries() {
    let body = r#"
        local one, two = test.gamepad(), test.gamepad(2)
        local first, second = unpack(love.joystick.getJoysticks())
        one:press("a") two:hold("dpup") two:hold("dpleft")
        test.equal(heard(), "joystickadded pad1; joystickadded pad2; gamepadpressed pad1 a; gamepadreleased pad1 a; "
          .. "gamepadpressed pad2 dpup; joystickhat pad2 1 u; gamepadpressed pad2 dpleft; joystickhat pad2 1 lu")
        assert(first:isGamepad() and second:isGamepadDown("dpup") and not first:isGamepadDown("a", "dpup"))
        one:move("lefty", -0.5) one:move("triggerright", 0.25)
        test.equal(heard(), "gamepadaxis pad1 lefty -0.5; gamepadaxis pad1 triggerright 0.25")
        test.equal({ first:getGamepadAxis("lefty"), first:getGamepadAxis("triggerleft") }, { -0.5, 0 })
        local buttons = "a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpdown"
        for button in buttons:gmatch("%a+") do
          one:hold(button) assert(first:isGamepadDown(button), button)
          one:release(button) assert(not first:isGamepadDown(button), button)
        end
        heard() one:unplug() two:unplug()
        test.equal(love.joystick.getJoystickCount(), 0)
        test.gamepad(2)
        test.equal(heard(), "joystickremoved pad1; joystickremoved pad2; joystickadded pad2")
        assert(second:isConnected() and not second:isGamepadDown("dpup"))"#;
    passes(&game_of(GAME, &[("pads", body)]));
}

#[test]
fn gamepads_can_be_there_from_the_start_and_stay_through_a_restart() {
    let body = "test.start({ gamepads = 2 }) test.equal(atLoad, 2)
        local pad = test.gamepad(2) test.gamepad(1):unplug()
        test.restart(function()
          test.equal(atLoad, 1) pad:hold('b') assert(love.joystick.getJoysticks()[1]:isDown(2))
        end)";
    passes(&game_of(GAME, &[("early", body)]));
}

#[test]
fn each_api_has_its_own_buttons() {
    let sandbox = game_of(GAME, &[("paddle", "test.gamepad():hold('paddle1') assert(heard():find('pad1 paddle1'))")]);
    sandbox.run(&["test", "game", "--love-version", "12"]).success();
    let old = "test.gamepad():hold('x') assert(love.joystick.isDown(1, 3))";
    game_of("", &[("old", old)]).run(&["test", "game", "--love-version", "0.8"]).success();
}

#[test]
fn fingers_reach_callbacks_and_queries_and_the_first_works_the_mouse() {
    let body = r#"
        test.touch(1, 2) test.touch(10, 5, 2) test.touch(4, 6)
        test.equal(heard(), "mousepressed 1 2 1 true 1; touchpressed id 1 2 0 0 1; touchpressed id 10 5 0 0 1; "
          .. "touchmoved id 4 6 3 4 1")
        local ids = love.touch.getTouches()
        test.equal({ #ids, love.mouse.getX(), love.touch.getPosition(ids[2]) }, { 2, 4, 10, 5 })
        test.lift() test.lift(2)
        test.equal(heard(), "mousereleased 4 6 1 true 1; touchreleased id 4 6 0 0 1; touchreleased id 10 5 0 0 1")
        test.tap(7, 8)
        assert(heard():find("touchpressed id 7 8.*touchreleased id 7 8"))
        test.equal(love.touch.getTouches(), {})"#;
    passes(&game_of(GAME, &[("fingers", body)]));
}

#[test]
fn misuse_is_an_error_at_the_line_of_the_test() {
    let body = r#"local pad = test.gamepad()
        refuses("a number from 1 to 16 expected, got 0", test.gamepad, 0)
        refuses("Call this with a colon", pad.press, "a")
        refuses("'leftx' is an axis", pad.press, pad, "leftx")
        refuses("Invalid gamepad button 'paddle1'", pad.press, pad, "paddle1")
        refuses("Invalid gamepad axis 'a'", pad.move, pad, "a", 1)
        refuses("'triggerleft' goes from 0 to 1, and not to -1", pad.move, pad, "triggerleft", -1)
        refuses("not to NaN", pad.move, pad, "leftx", 0 / 0)
        pad:hold("dpup") refuses("while its opposite is held", pad.hold, pad, "dpdown")
        pad:unplug() refuses("Gamepad 1 is unplugged", pad.press, pad, "a")
        refuses("bad argument #2 to 'touch'", test.touch, 1)
        refuses("a finger from 1 to 100 expected, got 1.5", test.touch, 1, 1, 1.5)
        test.touch(1, 1) refuses("Finger 1 is on the screen already", test.tap, 1, 1)"#;
    let sandbox = game_of(GAME, &[("misuse", &format!("{REFUSES}{body}"))]);
    passes(&sandbox);
    each_fails(
        &sandbox,
        &[
            ("\ntest.gamepad():press('A')", "tests/case.lua:2: Invalid gamepad button 'A'"),
            ("\ntest.lift(3)", "tests/case.lua:2: Finger 3 is not on the screen"),
        ],
    );
}
