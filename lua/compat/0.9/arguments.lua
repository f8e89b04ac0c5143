-- 0.9: arguments that only 0.10 reads are ignored.
local layers = ...

--- For each module, how many arguments were read by the functions and methods that later read more. `self` counts.
local COUNTS = {
  graphics = { ["Image:refresh"] = 1 },
  image = { newImageData = 2 },
  keyboard = { setTextInput = 1 },
  physics = { newMotorJoint = 3, newRevoluteJoint = 5 },
}

---@type runtime.Patches
local patches = {}

for name, counts in pairs(COUNTS) do
  patches["love." .. name] = function(module) layers.limitArguments(module, counts) end
end

return patches
