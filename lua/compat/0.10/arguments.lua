-- 0.10: any value, and none, passes for a boolean, and arguments that only 11 reads are ignored.
local layers = ...

--- For each module, the functions and methods whose first argument is a boolean.
local SWITCHES = {
  audio = "Source:setLooping Source:setRelative",
  filesystem = "setSymlinksEnabled",
  graphics = "setWireframe ParticleSystem:setRelativeRotation",
  keyboard = "setKeyRepeat setTextInput",
  mouse = "setGrabbed setRelativeMode setVisible",
  physics = [[newChainShape Body:setActive Body:setAwake Body:setBullet Body:setFixedRotation Body:setSleepingAllowed
    Contact:setEnabled Fixture:setSensor PrismaticJoint:setLimitsEnabled PrismaticJoint:setMotorEnabled
    RevoluteJoint:setLimitsEnabled RevoluteJoint:setMotorEnabled WheelJoint:setMotorEnabled World:setSleepingAllowed]],
  window = "setDisplaySleepEnabled setFullscreen",
}

--- For each module, how many arguments were read by the functions and methods that now read more. `self` counts.
local COUNTS = {
  audio = { ["Source:setCone"] = 4 },
  graphics = {
    ["Image:getWidth Image:getHeight Image:getDimensions Canvas:getWidth Canvas:getHeight Canvas:getDimensions"] = 1,
    ["Image:setWrap Canvas:setWrap Mesh:attachAttribute"] = 3,
    push = 1,
  },
  sound = { ["SoundData:getSample"] = 2, ["SoundData:setSample"] = 3 },
  thread = { ["Channel:demand"] = 1, ["Channel:supply"] = 2 },
}

--- By count, what makes a function that passes on only so many arguments.
local LIMITERS = {
  function(body) return function(a) return body(a) end end,
  function(body) return function(a, b) return body(a, b) end end,
  function(body) return function(a, b, c) return body(a, b, c) end end,
  function(body) return function(a, b, c, d) return body(a, b, c, d) end end,
  function(body) return function(a, b, c, d, e) return body(a, b, c, d, e) end end,
}

--- Replaces each function of the module, and each `Type:method`, in `names`.
---@param module any
---@param names string
---@param replace fun(body: function, isMethod: boolean): function
local function replaceAll(module, names, replace)
  for word in names:gmatch("%S+") do
    local className, method = word:match("(%w+):(%w+)")
    local owner, name = className and layers.class(className) or module, method or word
    owner[name] = replace(owner[name], className ~= nil)
  end
end

--- Makes functions and methods ignore their further arguments.
---@param module any
---@param counts table<string, integer>
function layers.limitArguments(module, counts)
  for names, count in pairs(counts) do replaceAll(module, names, LIMITERS[count] --[[@as function]]) end
end

---@param strict function
---@param isMethod boolean
---@return function
local function takingAnySwitch(strict, isMethod)
  if isMethod then return function(self, on) return strict(self, not not on) end end
  return function(on, ...) return strict(not not on, ...) end
end

---@param graphics any
local function patchOtherSwitches(graphics)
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

for _, modules in ipairs({ SWITCHES, COUNTS }) do
  for name in pairs(modules) do
    patches["love." .. name] = function(module)
      replaceAll(module, SWITCHES[name] or "", takingAnySwitch)
      layers.limitArguments(module, COUNTS[name] or {})
      if name == "graphics" then patchOtherSwitches(module) end
    end
  end
end

return patches
