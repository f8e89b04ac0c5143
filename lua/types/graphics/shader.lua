---@meta

--- Compiles GLSL, given as code or a file, that defines `effect`, `position` or both.
---@param code love.FileSource
---@param otherStage? love.FileSource
---@return love.Shader shader
function love.graphics.newShader(code, otherStage) end

--- Checks GLSL without making a Shader.
---@param forPhones boolean
---@param code love.FileSource
---@param otherStage? love.FileSource
---@return boolean valid
---@return string? problem
function love.graphics.validateShader(forPhones, code, otherStage) end

--- A program that places vertices and colours pixels.
---@class love.Shader: love.Object
local Shader = {}

--- Sets a uniform. An array takes one argument for each element.
---@param name string
---@param ... number|boolean|number[]|boolean[]|number[][]|love.Texture|love.Transform
---@overload fun(self: love.Shader, name: string, layout: love.MatrixLayout, ...: number[]|number[][]|love.Transform)
---@overload fun(self: love.Shader, name: string, data: love.Data, offset?: number, size?: number)
---@overload fun(self: love.Shader, name: string, layout: love.MatrixLayout, data: love.Data, offset?: number, size?: number)
---@overload fun(self: love.Shader, name: string, data: love.Data, layout: love.MatrixLayout, offset?: number, size?: number)
function Shader:send(name, ...) end

--- Sets a vec3 or vec4 uniform to a colour, made linear if rendering is gamma-correct.
---@param name string
---@param ... love.Color
---@overload fun(self: love.Shader, name: string, data: love.Data, offset?: number, size?: number)
function Shader:sendColor(name, ...) end

--- Whether the code declares that uniform and uses it.
---@param name string
---@return boolean exists
function Shader:hasUniform(name) end

--- Returns what the compiler had to say.
---@return string text
function Shader:getWarnings() end
