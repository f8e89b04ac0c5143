-- 0.10: `effects`, the fixed-function names of GLSL 1.20, and how values are sent.
local layers = ...
local native, type, select, unpack = layers.native, type, select, unpack
local unitArguments = layers.color.unitArguments

--- Names that a shader could use, with what stands for them in 11.
local RENAMED = {
  _tex0_ = "MainTex",
  gl_ModelViewMatrix = "TransformMatrix",
  gl_ProjectionMatrix = "ProjectionMatrix",
  gl_ModelViewProjectionMatrix = "TransformProjectionMatrix",
  gl_NormalMatrix = "NormalMatrix",
}

--- As in 0.9, where OpenGL's own attributes were in use and there were no gamma functions.
local RENAMED_IN_0_9 = setmetatable({
  gl_Vertex = "VertexPosition",
  gl_MultiTexCoord0 = "VertexTexCoord",
  gl_FrontColor = "VaryingColor",
  gl_Color = "VaryingColor",
  gammaToLinear = "old_GammaToLinear",
  linearToGamma = "old_LinearToGamma",
}, { __index = RENAMED })

--- The entry point of 11 for several Canvases, after the game's last line so that none changes its number.
local CALL_EFFECTS = [[

#ifdef PIXEL
void effect() { effects(VaryingColor, MainTex, VaryingTexCoord.st, love_PixelCoord); }
#endif
]]

---@param code string
---@return string
local function modernCode(code)
  local hasEffects = code:find("void%s+effects%s*%(") and not code:find("vec4%s+effect%s*%(")
  code = code:gsub("[%w_]+", native.current() == "0.9" and RENAMED_IN_0_9 or RENAMED)
  code = code:gsub("gl_TexCoord%s*%[%s*0%s*%]", "VaryingTexCoord")
  return hasEffects and "uniform Image MainTex; " .. code:gsub("^\239\187\191", "") .. CALL_EFFECTS or code
end

--- An argument of `newShader`. A file that needs no change keeps its name.
---@return any
local function modernSource(source)
  if type(source) ~= "string" then return source end
  local code = not source:find("[{\n]") and layers.need("filesystem").read(source) or source
  local modern = modernCode(code)
  return modern == code and source or modern
end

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
    if variable.isMatrix then return send(self, name, "column", ...) end
    -- Before 0.10.2, a table could hold one number, and numbers and booleans stood for each other.
    if variable.isScalar and type(first) == "table" then return send(self, name, firstItems(variable.kind, ...)) end
    if variable.kind == "bool" then return send(self, name, each(toBoolean, ...)) end
    if type(first) == "boolean" then return send(self, name, each(toNumber, ...)) end
    return send(self, name, ...)
  end

  function Shader:sendColor(name, ...)
    return sendColor(self, name, unitArguments(...))
  end

  for _, kind in ipairs({ "Boolean", "Float", "Int", "Matrix", "Texture" }) do Shader["send" .. kind] = Shader.send end
end

return { ["love.graphics"] = function(graphics)
  local newShader = graphics.newShader
  function graphics.newShader(first, second)
    return newShader(modernSource(first), modernSource(second))
  end
  patchShader(layers.class("Shader"))
end }
