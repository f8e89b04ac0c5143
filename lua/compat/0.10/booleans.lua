-- 0.10: any value, and none, passes for a boolean.
local layers = ...

--- For each module, the functions and methods whose first argument is a boolean.
local SWITCHES = {
  audio = "Source:setLooping Source:setRelative",
  filesystem = "setSymlinksEnabled",
  graphics = "setWireframe ParticleSystem:setRelativeRotation",
  keyboard = "setKeyRepeat setTextInput",
  mouse = "setGrabbed setRelativeMode setVisible",
  physics = [[Body:setActive Body:setAwake Body:setBullet Body:setFixedRotation Body:setSleepingAllowed
    Contact:setEnabled Fixture:setSensor PrismaticJoint:setLimitsEnabled PrismaticJoint:setMotorEnabled
    RevoluteJoint:setLimitsEnabled RevoluteJoint:setMotorEnabled WheelJoint:setMotorEnabled World:setSleepingAllowed]],
  window = "setDisplaySleepEnabled setFullscreen",
}

---@param graphics any
local function patchOthers(graphics)
  local Mesh = layers.class("Mesh")
  local setColorMask, setAttributeEnabled = graphics.setColorMask, Mesh.setAttributeEnabled

  function graphics.setColorMask(...)
    local red, green, blue, alpha = ...
    if red == nil and select("#", ...) <= 1 then return setColorMask() end
    return setColorMask(not not red, not not green, not not blue, not not alpha)
  end

  function Mesh:setAttributeEnabled(name, enabled)
    return setAttributeEnabled(self, name, not not enabled)
  end
end

---@type runtime.Patches
local patches = {}

for moduleName, names in pairs(SWITCHES) do
  patches["love." .. moduleName] = function(module)
    for word in names:gmatch("%S+") do
      local className, name = word:match("(%w+):(%w+)")
      if className then
        local class = layers.class(className)
        local method = class[name]
        class[name] = function(self, on) return method(self, not not on) end
      else
        local strict = module[word]
        module[word] = function(on, ...) return strict(not not on, ...) end
      end
    end
    if moduleName == "graphics" then patchOthers(module) end
  end
end

return patches
