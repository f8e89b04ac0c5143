// The devices of a page: text, wheel, fingers, gamepads, dense displays and fullscreen.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Tab, newVisitor, waitUntil } from "./common/browser.js";
import { Studio } from "./common/studio.js";

/** Prints each of these events with its arguments. */
function reporter(...events) {
  return `for _, name in ipairs({ "${events.join('", "')}" }) do
    love[name] = function(...)
      local words = { name }
      for _, value in ipairs({ ... }) do words[#words + 1] = type(value) ~= "userdata" and tostring(value) or nil end
      print(table.concat(words, " "))
    end
  end`;
}

async function play(t, main, { conf, ...options } = {}) {
  const studio = await Studio.open(t);
  studio.writeGame(`${main} function love.draw() love.graphics.clear(0, 1, 0) end`, conf);
  const tab = await Tab.open(await newVisitor(t, options), studio.pack());
  await tab.shows([400, 300, [0, 255, 0]]);
  return tab;
}

test("keys and an input method give text", async (t) => {
  const tab = await play(t, reporter("keypressed", "textinput"));
  await tab.page.keyboard.press("Shift+KeyA");
  assert.equal(await tab.line("keypressed a"), "a false");
  assert.equal(await tab.line("textinput"), "A");
  await tab.page.keyboard.insertText("달");
  assert.equal(await tab.line("textinput"), "달");
});

test("the right button and the wheel reach the game", async (t) => {
  const tab = await play(t, reporter("mousereleased", "wheelmoved"));
  await tab.page.mouse.click(200, 150, { button: "right" });
  assert.equal(await tab.line("mousereleased"), "200 150 2 false 1");
  await tab.page.mouse.wheel(0, 100);
  assert.equal(await tab.line("wheelmoved"), "0 -1");
});

test("a finger is a touch and the mouse", async (t) => {
  const tab = await play(t, reporter("touchpressed", "mousereleased"), { hasTouch: true });
  await tab.page.touchscreen.tap(200, 150);
  assert.match(await tab.line("touchpressed"), /^200 150 /);
  assert.equal(await tab.line("mousereleased"), "200 150 1 true 1");
});

test("a gamepad is found, and its buttons are read", async (t) => {
  const tab = await play(t, reporter("joystickadded", "gamepadpressed"));
  const hold = (held) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === held, value: +(index === held) }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [{ ...pad, timestamp: performance.now() }];
  };
  await tab.page.evaluate(hold, -1);
  await tab.line("joystickadded");
  for (const [index, name] of [[0, "a"], [12, "dpup"]]) {
    await tab.page.evaluate(hold, index);
    assert.equal(await tab.line("gamepadpressed"), name);
  }
});

test("a game that asks for high DPI gets the display's pixels", async (t) => {
  const main = `print("pixels " .. love.graphics.getPixelWidth() .. " " .. love.graphics.getWidth())`;
  const tab = await play(t, main, { conf: "t.window.highdpi = true", deviceScaleFactor: 2 });
  assert.equal(await tab.line("pixels"), "1600 800");
});

test("a key turns fullscreen on and off", async (t) => {
  const main = "function love.keypressed() love.window.setFullscreen(not love.window.getFullscreen()) end";
  const tab = await play(t, main);
  for (const id of ["game", undefined]) {
    await tab.page.keyboard.press("f");
    await waitUntil(`${id}`, async () => (await tab.page.evaluate(() => document.fullscreenElement?.id)) === id);
  }
});
