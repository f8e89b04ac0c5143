-- What a player is shown for a control such as "lshift" or "pad:leftx-".
local words = require("kit.words")

local NAMES = {
  ["return"] = "Enter", escape = "Esc", kpenter = "Num Enter", pageup = "Page Up", pagedown = "Page Down",
  capslock = "Caps Lock", numlock = "Num Lock", scrolllock = "Scroll Lock", printscreen = "Print Screen",
  lshift = "Left Shift", rshift = "Right Shift", lctrl = "Left Ctrl", rctrl = "Right Ctrl", lalt = "Left Alt",
  ralt = "Right Alt", lgui = "Left System", rgui = "Right System",
  ["mouse:1"] = "Left click", ["mouse:2"] = "Right click", ["mouse:3"] = "Middle click",
  ["pad:back"] = "Select", ["pad:leftshoulder"] = "LB", ["pad:rightshoulder"] = "RB", ["pad:triggerleft"] = "LT",
  ["pad:triggerright"] = "RT", ["pad:leftstick"] = "L stick press", ["pad:rightstick"] = "R stick press",
}
for axis, direction in pairs({ ["x-"] = "left", ["x+"] = "right", ["y-"] = "up", ["y+"] = "down" }) do
  NAMES["pad:left" .. axis], NAMES["pad:right" .. axis] = "L stick " .. direction, "R stick " .. direction
  NAMES["pad:dp" .. direction] = "D-pad " .. direction
end

---@param control string
---@return string
return function(control)
  if words.has("control." .. control) then return words.get("control." .. control) end
  return NAMES[control]
    or (control:gsub("^pad:", ""):gsub("^mouse:", "Mouse "):gsub("^kp", "Num "):gsub("^[a-z]", string.upper))
end
