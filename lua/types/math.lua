---@meta

--- Random numbers, noise, polygons, curves, transforms and colour conversion.
---@class love.math
love.math = {}

---@alias love.MatrixLayout "row"|"column"

--- Returns a number from 0 to just under 1, or a whole number from 1 or `min` to `max`.
---@return number fraction
---@overload fun(max: number): integer
---@overload fun(min: number, max: number): integer
function love.math.random() end

--- Returns a number from a bell curve.
---@param deviation? number
---@param mean? number
---@return number value
function love.math.randomNormal(deviation, mean) end

--- Restarts the sequence from a seed, or from the low and high 32 bits of one.
---@param seed number
---@param high? number
function love.math.setRandomSeed(seed, high) end

--- Returns the seed as two halves of 32 bits.
---@return integer low
---@return integer high
function love.math.getRandomSeed() end

--- Sets the exact place in the sequence, as text that can be saved.
---@param state string
function love.math.setRandomState(state) end

--- Returns the exact place in the sequence, as text that can be saved.
---@return string state
function love.math.getRandomState() end

--- Makes a generator with a sequence of its own.
---@param seed? number
---@param high? number
---@return love.RandomGenerator generator
function love.math.newRandomGenerator(seed, high) end

--- Returns smooth noise from 0 to 1, always the same at the same place.
---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return number value
function love.math.noise(x, y, z, w) end

--- Whether the polygon through these x, y pairs has no dents.
---@param coordinates number[]
---@return boolean convex
---@overload fun(...: number): boolean
function love.math.isConvex(coordinates) end

--- Cuts a polygon that does not cross itself into triangles.
---@param coordinates number[]
---@return number[][] triangles
---@overload fun(...: number): number[][]
function love.math.triangulate(coordinates) end

--- Makes a curve from the x, y pairs of its control points.
---@param coordinates number[]
---@return love.BezierCurve curve
---@overload fun(...: number): love.BezierCurve
function love.math.newBezierCurve(coordinates) end

--- Makes a Transform that places things as love.graphics.draw would.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return love.Transform transform
function love.math.newTransform(x, y, r, sx, sy, ox, oy, kx, ky) end

--- Converts a colour from 0-255 to 0-1.
---@param r number
---@param g number
---@param b number
---@param a? number
---@return number r
---@return number g
---@return number b
---@return number? a
---@overload fun(color: number[]): number, number, number, number?
function love.math.colorFromBytes(r, g, b, a) end

--- Converts a colour from 0-1 to 0-255.
---@param r number
---@param g number
---@param b number
---@param a? number
---@return integer r
---@return integer g
---@return integer b
---@return integer? a
---@overload fun(color: love.Color): integer, integer, integer, integer?
function love.math.colorToBytes(r, g, b, a) end

--- Converts sRGB components to linear light. A fourth, alpha, is kept.
---@param ... number
---@return number ...
---@overload fun(color: love.Color): number, number, number, number?
function love.math.gammaToLinear(...) end

--- Converts components in linear light to sRGB. A fourth, alpha, is kept.
---@param ... number
---@return number ...
---@overload fun(color: love.Color): number, number, number, number?
function love.math.linearToGamma(...) end

--- Use love.data.compress.
---@deprecated
---@param bytes string|love.Data
---@param format? love.CompressedDataFormat
---@param level? number
---@return love.CompressedData compressed
function love.math.compress(bytes, format, level) end

--- Use love.data.decompress.
---@deprecated
---@param compressed string|love.Data
---@param format? love.CompressedDataFormat
---@return string bytes
function love.math.decompress(compressed, format) end

--- A repeatable sequence of random numbers.
---@class love.RandomGenerator: love.Object
local RandomGenerator = {}

--- Returns a number from 0 to just under 1, or a whole number from 1 or `min` to `max`.
---@return number fraction
---@overload fun(self: love.RandomGenerator, max: number): integer
---@overload fun(self: love.RandomGenerator, min: number, max: number): integer
function RandomGenerator:random() end

--- Returns a number from a bell curve.
---@param deviation? number
---@param mean? number
---@return number value
function RandomGenerator:randomNormal(deviation, mean) end

--- Restarts the sequence from a seed, or from the low and high 32 bits of one.
---@param seed number
---@param high? number
function RandomGenerator:setSeed(seed, high) end

--- Returns the seed as two halves of 32 bits.
---@return integer low
---@return integer high
function RandomGenerator:getSeed() end

--- Sets the exact place in the sequence, as text that can be saved.
---@param state string
function RandomGenerator:setState(state) end

--- Returns the exact place in the sequence, as text that can be saved.
---@return string state
function RandomGenerator:getState() end

--- A smooth curve. Its parameter goes from 0 to 1, and negative indices count from the end.
---@class love.BezierCurve: love.Object
local BezierCurve = {}

--- Returns a point on the curve.
---@param t number
---@return number x
---@return number y
function BezierCurve:evaluate(t) end

--- Returns x, y pairs for love.graphics.line. Each step of depth doubles them.
---@param depth? number
---@return number[] coordinates
function BezierCurve:render(depth) end

--- Does render for a part of the curve.
---@param from number
---@param to number
---@param depth? number
---@return number[] coordinates
function BezierCurve:renderSegment(from, to, depth) end

--- Makes a curve of a part of this one.
---@param from number
---@param to number
---@return love.BezierCurve part
function BezierCurve:getSegment(from, to) end

--- Returns the curve whose points are this one's directions.
---@return love.BezierCurve tangents
function BezierCurve:getDerivative() end

--- Returns one less than the number of control points.
---@return integer degree
function BezierCurve:getDegree() end

--- Returns how many control points it has.
---@return integer count
function BezierCurve:getControlPointCount() end

--- Returns a control point.
---@param index number
---@return number x
---@return number y
function BezierCurve:getControlPoint(index) end

--- Moves a control point.
---@param index number
---@param x number
---@param y number
function BezierCurve:setControlPoint(index, x, y) end

--- Adds a control point.
---@param x number
---@param y number
---@param index? number
function BezierCurve:insertControlPoint(x, y, index) end

--- Removes a control point.
---@param index number
function BezierCurve:removeControlPoint(index) end

--- Shifts the curve.
---@param dx number
---@param dy number
function BezierCurve:translate(dx, dy) end

--- Turns the curve about a point.
---@param angle number
---@param x? number
---@param y? number
function BezierCurve:rotate(angle, x, y) end

--- Stretches the curve about a point.
---@param factor number
---@param x? number
---@param y? number
function BezierCurve:scale(factor, x, y) end

--- A 4x4 matrix that places things. Methods that change it return it, so they chain.
---@class love.Transform: love.Object
---@operator mul(love.Transform): love.Transform
local Transform = {}

--- Adds a shift.
---@param dx number
---@param dy number
---@return love.Transform same
function Transform:translate(dx, dy) end

--- Adds a turn.
---@param angle number
---@return love.Transform same
function Transform:rotate(angle) end

--- Adds a stretch.
---@param sx number
---@param sy? number
---@return love.Transform same
function Transform:scale(sx, sy) end

--- Adds a slant.
---@param kx number
---@param ky number
---@return love.Transform same
function Transform:shear(kx, ky) end

--- Adds all that another Transform does.
---@param other love.Transform
---@return love.Transform same
function Transform:apply(other) end

--- Makes it change nothing.
---@return love.Transform same
function Transform:reset() end

--- Makes it place things as love.graphics.draw would.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return love.Transform same
function Transform:setTransformation(x, y, r, sx, sy, ox, oy, kx, ky) end

--- Sets all 16 elements, row by row unless the layout says otherwise.
---@param ... number
---@return love.Transform same
---@overload fun(self: love.Transform, elements: number[]|number[][]): love.Transform
---@overload fun(self: love.Transform, layout: love.MatrixLayout, ...: number): love.Transform
---@overload fun(self: love.Transform, layout: love.MatrixLayout, elements: number[]|number[][]): love.Transform
function Transform:setMatrix(...) end

--- Returns all 16 elements, row by row.
---@return number ...
function Transform:getMatrix() end

--- Returns where it puts a point.
---@param x number
---@param y number
---@return number x
---@return number y
function Transform:transformPoint(x, y) end

--- Returns the point that it puts at a place.
---@param x number
---@param y number
---@return number x
---@return number y
function Transform:inverseTransformPoint(x, y) end

--- Makes a Transform that undoes this one.
---@return love.Transform inverse
function Transform:inverse() end

--- Makes a copy.
---@return love.Transform copy
function Transform:clone() end

--- Whether it has no depth or perspective.
---@return boolean flat
function Transform:isAffine2DTransform() end
