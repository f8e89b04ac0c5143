---@meta

---@alias love.ShapeType "circle"|"polygon"|"edge"|"chain"

--- Makes a disc.
---@param radius number
---@return love.CircleShape shape
---@overload fun(x: number, y: number, radius: number): love.CircleShape
function love.physics.newCircleShape(radius) end

--- Makes a box around its centre.
---@param width number
---@param height number
---@return love.PolygonShape shape
---@overload fun(x: number, y: number, width: number, height: number, angle?: number): love.PolygonShape
function love.physics.newRectangleShape(width, height) end

--- Makes a convex polygon from three to eight x, y pairs.
---@param ... number
---@return love.PolygonShape shape
---@overload fun(coordinates: number[]): love.PolygonShape
function love.physics.newPolygonShape(...) end

--- Makes a line with no inside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return love.EdgeShape shape
function love.physics.newEdgeShape(x1, y1, x2, y2) end

--- Makes joined lines through x, y pairs, as for terrain.
---@param loop boolean
---@param ... number
---@return love.ChainShape shape
---@overload fun(loop: boolean, coordinates: number[]): love.ChainShape
function love.physics.newChainShape(loop, ...) end

--- Gives a Body a copy of a Shape.
---@param body love.Body
---@param shape love.Shape
---@param density? number
---@return love.Fixture fixture
function love.physics.newFixture(body, shape, density) end

--- A Shape on a Body, with its material and what it collides with.
---@class love.Fixture: love.Object
local Fixture = {}

--- Returns the Body that it is on.
---@return love.Body body
function Fixture:getBody() end

--- Returns its own copy of the Shape.
---@return love.Shape shape
function Fixture:getShape() end

--- Returns the kind of its Shape.
---@return love.ShapeType type
function Fixture:getType() end

--- Sets its mass per square metre, which counts after Body:resetMassData.
---@param density number
function Fixture:setDensity(density) end

--- Returns its mass per square metre, which counts after Body:resetMassData.
---@return number density
function Fixture:getDensity() end

--- Sets its grip, usually from 0 to 1.
---@param friction number
function Fixture:setFriction(friction) end

--- Returns its grip, usually from 0 to 1.
---@return number friction
function Fixture:getFriction() end

--- Sets its bounce, usually from 0 to 1.
---@param restitution number
function Fixture:setRestitution(restitution) end

--- Returns its bounce, usually from 0 to 1.
---@return number restitution
function Fixture:getRestitution() end

--- Whether it reports overlaps without pushing back.
---@return boolean sensor
function Fixture:isSensor() end

--- Sets whether it reports overlaps without pushing back.
---@param sensor boolean
function Fixture:setSensor(sensor) end

--- Sets the categories, from 1 to 16, that it is in.
---@param ... number
---@overload fun(self: love.Fixture, categories: number[])
function Fixture:setCategory(...) end

--- Returns the categories that it is in.
---@return integer ...
function Fixture:getCategory() end

--- Sets the categories that it passes through.
---@param ... number
---@overload fun(self: love.Fixture, categories: number[])
function Fixture:setMask(...) end

--- Returns the categories that it passes through.
---@return integer ...
function Fixture:getMask() end

--- Sets its group: members of a positive one always collide, of a negative one never.
---@param group number
function Fixture:setGroupIndex(group) end

--- Returns its group: members of a positive one always collide, of a negative one never.
---@return integer group
function Fixture:getGroupIndex() end

--- Sets its categories and those that it hits, as bit masks, and its group.
---@param categories number
---@param collidesWith number
---@param group number
function Fixture:setFilterData(categories, collidesWith, group) end

--- Returns its categories and those that it hits, as bit masks, and its group.
---@return integer categories
---@return integer collidesWith
---@return integer group
function Fixture:getFilterData() end

--- Whether a point of the world is inside it.
---@param x number
---@param y number
---@return boolean inside
function Fixture:testPoint(x, y) end

--- Returns where a line first hits it, if it does.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param maxFraction number
---@param child? number
---@return number? normalX
---@return number? normalY
---@return number? fraction
function Fixture:rayCast(x1, y1, x2, y2, maxFraction, child) end

--- Returns a box around it.
---@param child? number
---@return number left
---@return number top
---@return number right
---@return number bottom
function Fixture:getBoundingBox(child) end

--- Returns its centre of mass, mass and inertia.
---@return number x
---@return number y
---@return number mass
---@return number inertia
function Fixture:getMassData() end

--- Sets a value of the game's own that goes with it.
---@param value any
function Fixture:setUserData(value) end

--- Returns a value of the game's own that goes with it.
---@return any value
function Fixture:getUserData() end

--- Removes it from its Body.
function Fixture:destroy() end

--- Whether it has been destroyed.
---@return boolean destroyed
function Fixture:isDestroyed() end

--- An outline, in the coordinates of a Body.
---@class love.Shape: love.Object
local Shape = {}

--- Returns the kind of Shape.
---@return love.ShapeType type
function Shape:getType() end

--- Returns the radius of a circle, or the thin skin of other shapes.
---@return number radius
function Shape:getRadius() end

--- Returns how many edges a chain has; 1 for other shapes.
---@return integer count
function Shape:getChildCount() end

--- Whether a point is inside it, were it placed like that.
---@param shapeX number
---@param shapeY number
---@param shapeAngle number
---@param x number
---@param y number
---@return boolean inside
function Shape:testPoint(shapeX, shapeY, shapeAngle, x, y) end

--- Returns where a line first hits it, were it placed like that.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param maxFraction number
---@param shapeX number
---@param shapeY number
---@param shapeAngle number
---@param child? number
---@return number? normalX
---@return number? normalY
---@return number? fraction
function Shape:rayCast(x1, y1, x2, y2, maxFraction, shapeX, shapeY, shapeAngle, child) end

--- Returns the box around it, were it placed like that.
---@param shapeX number
---@param shapeY number
---@param shapeAngle number
---@param child? number
---@return number left
---@return number top
---@return number right
---@return number bottom
function Shape:computeAABB(shapeX, shapeY, shapeAngle, child) end

--- Returns its centre of mass, mass and inertia at a density.
---@param density number
---@return number x
---@return number y
---@return number mass
---@return number inertia
function Shape:computeMass(density) end

--- A disc.
---@class love.CircleShape: love.Shape
local CircleShape = {}

--- Sets its centre.
---@param x number
---@param y number
function CircleShape:setPoint(x, y) end

--- Returns its centre.
---@return number x
---@return number y
function CircleShape:getPoint() end

--- Sets its radius.
---@param radius number
function CircleShape:setRadius(radius) end

--- A convex polygon.
---@class love.PolygonShape: love.Shape
local PolygonShape = {}

--- Returns its corners as x, y pairs.
---@return number ...
function PolygonShape:getPoints() end

--- Whether it is convex.
---@return boolean convex
function PolygonShape:validate() end

--- A line with no inside.
---@class love.EdgeShape: love.Shape
local EdgeShape = {}

--- Returns its ends.
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function EdgeShape:getPoints() end

--- Says where the ground comes from before its start, so that Bodies slide on smoothly.
---@param x? number
---@param y? number
function EdgeShape:setPreviousVertex(x, y) end

--- Returns where the ground comes from before its start, if that is set.
---@return number? x
---@return number? y
function EdgeShape:getPreviousVertex() end

--- Says where the ground goes after its end, so that Bodies slide off smoothly.
---@param x? number
---@param y? number
function EdgeShape:setNextVertex(x, y) end

--- Returns where the ground goes after its end, if that is set.
---@return number? x
---@return number? y
function EdgeShape:getNextVertex() end

--- Joined lines with no inside.
---@class love.ChainShape: love.Shape
local ChainShape = {}

--- Returns its vertices as x, y pairs.
---@return number ...
function ChainShape:getPoints() end

--- Returns one vertex.
---@param index number
---@return number x
---@return number y
function ChainShape:getPoint(index) end

--- Returns how many vertices it has.
---@return integer count
function ChainShape:getVertexCount() end

--- Returns one of its lines.
---@param index number
---@return love.EdgeShape edge
function ChainShape:getChildEdge(index) end

--- Says where the ground comes from before its start, so that Bodies slide on smoothly.
---@param x? number
---@param y? number
function ChainShape:setPreviousVertex(x, y) end

--- Returns where the ground comes from before its start, if that is set.
---@return number? x
---@return number? y
function ChainShape:getPreviousVertex() end

--- Says where the ground goes after its end, so that Bodies slide off smoothly.
---@param x? number
---@param y? number
function ChainShape:setNextVertex(x, y) end

--- Returns where the ground goes after its end, if that is set.
---@return number? x
---@return number? y
function ChainShape:getNextVertex() end
