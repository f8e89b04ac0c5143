-- The few texts of the kit's own screens: in English, unless the game's language has their keys.
local Phrasebook = require("kit.internal.Phrasebook")
local words = require("kit.words")

---@type table<string, any>
local ENGLISH = {
  ["ui.space"] = "Space", ["ui.delete"] = "Delete", ["ui.done"] = "Done",
  ["rebind.title"] = "Controls", ["rebind.keyboard"] = "Keyboard, mouse", ["rebind.gamepad"] = "Gamepad",
  ["rebind.reset"] = "Reset", ["rebind.back"] = "Back", ["rebind.clear"] = "Clear", ["rebind.cancel"] = "Cancel",
  ["rebind.pressKey"] = "Press a key or a mouse button for {action}",
  ["rebind.pressPad"] = "Press a button or move a stick for {action}",
  ["rebind.wait"] = "{control} cancels ({seconds})",
  ["rebind.swapped"] = "{action} is now {control}",
  ["rebind.moved"] = "{action} no longer has {control}",
  ["rebind.needed"] = "{action} needs {control}",
  ["rebind.unknown"] = "That one cannot be used",
}

---@param key string
---@param values table?
---@return string
return function(key, values)
  if words.has(key) then return words.get(key, values) end
  return Phrasebook.fill(ENGLISH[key], values)
end
