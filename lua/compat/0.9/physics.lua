-- 0.9: a callback that is no function is none, and those that are left out stay.
local layers = ...

---@return function?
local function callback(value)
  return type(value) == "function" and value or nil
end

return { ["love.physics"] = function()
  local World = layers.class("World")
  local getCallbacks, setCallbacks, setContactFilter = World.getCallbacks, World.setCallbacks, World.setContactFilter

  function World:setCallbacks(...)
    local callbacks = { getCallbacks(self) }
    for index = 1, select("#", ...) do callbacks[index] = callback((select(index, ...))) end
    return setCallbacks(self, unpack(callbacks, 1, 4))
  end

  function World:setContactFilter(filter)
    return setContactFilter(self, callback(filter))
  end
end }
