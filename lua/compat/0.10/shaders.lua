-- 0.10: how values are sent to a Shader. The old dialects of GLSL are in src/graphics/shader/glsl.
local layers = ...
local native, type, select, unpack = layers.native, type, select, unpack
local arguments, unit = layers.color.arguments, layers.color.unit

local function toBoolean(value)
  if type(value) == "number" then return value ~= 0 end
  return value
end

local function toNumber(value)
  if type(value) == "boolean" then return value and 1 or 0 end
  return value
end

--- Converts each argument, or each item of one that is a table.
---@param convert function
---@return any ...
local function each(convert, ...)
  local values, count = { ... }, select("#", ...)
  for index = 1, count do
    local value = values[index]
    values[index] = type(value) == "table" and { each(convert, unpack(value)) } or convert(value)
  end
  return unpack(values, 1, count)
end

--- The first item of each table, as a value for a variable of this kind.
---@param kind string
---@return any ...
local function firstItems(kind, ...)
  local values = { ... }
  for index, value in ipairs(values) do
    if type(value) == "table" then values[index] = value[1] end
  end
  return each(kind == "bool" and toBoolean or toNumber, unpack(values))
end

--- 0.10.2 ignored the last of several values, so games add an empty table to an array's.
---@return any ...
local function withoutPadding(...)
  local count = select("#", ...)
  local last = count > 1 and select(count, ...)
  if type(last) ~= "table" or next(last) ~= nil then return ... end
  return unpack({ ... }, 1, count - 1)
end

---@param Shader any
local function patchShader(Shader)
  local send, sendColor = Shader.send, Shader.sendColor
  local variables = layers.notes(function() return {} end)

  function Shader:getExternVariable(name)
    local kind, components, count = native.describeUniform(self, name)
    return kind, components, count
  end

  function Shader:send(name, ...)
    local variable, first = variables[self][name], ...
    if not variable then
      local kind, components, _, isMatrix = native.describeUniform(self, name)
      variable = { kind = kind, isMatrix = isMatrix, isScalar = components == 1 }
      variables[self][name] = variable
    end
    if variable.isMatrix then return send(self, name, "column", withoutPadding(...)) end
    -- Before 0.10.2, a table could hold one number, and numbers and booleans stood for each other.
    if variable.isScalar and type(first) == "table" then return send(self, name, firstItems(variable.kind, ...)) end
    if variable.kind == "bool" then return send(self, name, each(toBoolean, ...)) end
    if type(first) == "boolean" then return send(self, name, each(toNumber, ...)) end
    return send(self, name, withoutPadding(...))
  end

  function Shader:sendColor(name, ...)
    return sendColor(self, name, arguments(unit, withoutPadding(...)))
  end

  for _, kind in ipairs({ "Boolean", "Float", "Int", "Matrix", "Texture" }) do Shader["send" .. kind] = Shader.send end
end

return { ["love.graphics"] = function() patchShader(layers.class("Shader")) end }
