---@meta

---@alias love.MeshDrawMode "fan"|"strip"|"triangles"|"points"
---@alias love.SpriteBatchUsage "dynamic"|"static"|"stream"
---@alias love.IndexDataType "uint16"|"uint32"
---@alias love.VertexAttributeStep "pervertex"|"perinstance"

--- For each attribute: its name, "float", "byte" or "unorm16", and how many components it has.
---@alias love.VertexFormat (string|number)[][]

--- Makes a Mesh. With no format, a vertex is { x, y, u, v, r, g, b, a }.
---@param vertices number[][]|number
---@param mode? love.MeshDrawMode
---@param usage? love.SpriteBatchUsage
---@return love.Mesh mesh
---@overload fun(format: love.VertexFormat, vertices: number[][]|number|love.Data, mode?: love.MeshDrawMode, usage?: love.SpriteBatchUsage): love.Mesh
function love.graphics.newMesh(vertices, mode, usage) end

--- Makes an empty SpriteBatch, which grows as needed.
---@param texture love.Texture
---@param capacity? number
---@param usage? love.SpriteBatchUsage
---@return love.SpriteBatch batch
function love.graphics.newSpriteBatch(texture, capacity, usage) end

--- Triangles or points with vertices of the game's own.
---@class love.Mesh: love.Drawable
local Mesh = {}

--- Replaces one vertex.
---@param index number
---@param ... number
---@overload fun(self: love.Mesh, index: number, vertex: number[])
function Mesh:setVertex(index, ...) end

--- Returns every component of one vertex.
---@param index number
---@return number ...
function Mesh:getVertex(index) end

--- Replaces a run of vertices.
---@param vertices number[][]|love.Data
---@param first? number
---@param count? number
function Mesh:setVertices(vertices, first, count) end

--- Replaces one attribute of one vertex.
---@param vertex number
---@param attribute number
---@param ... number
function Mesh:setVertexAttribute(vertex, attribute, ...) end

--- Returns one attribute of one vertex.
---@param vertex number
---@param attribute number
---@return number ...
function Mesh:getVertexAttribute(vertex, attribute) end

--- Returns how many vertices it has.
---@return integer count
function Mesh:getVertexCount() end

--- Returns what each vertex holds.
---@return love.VertexFormat format
function Mesh:getVertexFormat() end

--- Sets the order in which vertices are used. Indices in Data count from 0.
---@param indices? number[]
---@overload fun(self: love.Mesh, ...: number)
---@overload fun(self: love.Mesh, indices: love.Data, type: love.IndexDataType, count?: number)
function Mesh:setVertexMap(indices) end

--- Returns the order in which vertices are used, if one is set.
---@return integer[]? indices
function Mesh:getVertexMap() end

--- Sets whether an attribute is used in drawing.
---@param name string
---@param enabled boolean
function Mesh:setAttributeEnabled(name, enabled) end

--- Whether an attribute is used in drawing.
---@param name string
---@return boolean enabled
function Mesh:isAttributeEnabled(name) end

--- Takes an attribute from another Mesh's vertices.
---@param name string
---@param from love.Mesh
---@param step? love.VertexAttributeStep
---@param nameThere? string
function Mesh:attachAttribute(name, from, step, nameThere) end

--- Undoes attachAttribute.
---@param name string
---@return boolean wasAttached
function Mesh:detachAttribute(name) end

--- Sets how the vertices are joined.
---@param mode love.MeshDrawMode
function Mesh:setDrawMode(mode) end

--- Returns how the vertices are joined.
---@return love.MeshDrawMode mode
function Mesh:getDrawMode() end

--- Draws only a run of the vertices; with none, all of them.
---@param first number
---@param count number
---@overload fun(self: love.Mesh)
function Mesh:setDrawRange(first, count) end

--- Returns the run of vertices that is drawn, if one is set.
---@return integer? first
---@return integer? count
function Mesh:getDrawRange() end

--- Sets the texture that covers it; nil removes it.
---@param texture? love.Texture
function Mesh:setTexture(texture) end

--- Returns the texture that covers it.
---@return love.Texture? texture
function Mesh:getTexture() end

--- Sends changed vertices to the device. Drawing does this too.
function Mesh:flush() end

--- Many sprites of one texture, placed once and drawn together.
---@class love.SpriteBatch: love.Drawable
local SpriteBatch = {}

--- Adds a sprite, placed as by love.graphics.draw.
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return integer index
---@overload fun(self: love.SpriteBatch, quad: love.Quad, x?: number, y?: number, r?: number, sx?: number, sy?: number, ox?: number, oy?: number, kx?: number, ky?: number): integer
---@overload fun(self: love.SpriteBatch, transform: love.Transform): integer
---@overload fun(self: love.SpriteBatch, quad: love.Quad, transform: love.Transform): integer
function SpriteBatch:add(x, y, r, sx, sy, ox, oy, kx, ky) end

--- Replaces a sprite.
---@param index number
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@overload fun(self: love.SpriteBatch, index: number, quad: love.Quad, x?: number, y?: number, r?: number, sx?: number, sy?: number, ox?: number, oy?: number, kx?: number, ky?: number)
---@overload fun(self: love.SpriteBatch, index: number, transform: love.Transform)
---@overload fun(self: love.SpriteBatch, index: number, quad: love.Quad, transform: love.Transform)
function SpriteBatch:set(index, x, y, r, sx, sy, ox, oy, kx, ky) end

--- Adds a sprite from one layer of an array texture.
---@param layer number
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@return integer index
---@overload fun(self: love.SpriteBatch, layer: number, quad: love.Quad, x?: number, y?: number, r?: number, sx?: number, sy?: number, ox?: number, oy?: number, kx?: number, ky?: number): integer
---@overload fun(self: love.SpriteBatch, layer: number, transform: love.Transform): integer
---@overload fun(self: love.SpriteBatch, layer: number, quad: love.Quad, transform: love.Transform): integer
function SpriteBatch:addLayer(layer, x, y, r, sx, sy, ox, oy, kx, ky) end

--- Replaces a sprite with one from a layer of an array texture.
---@param index number
---@param layer number
---@param x? number
---@param y? number
---@param r? number
---@param sx? number
---@param sy? number
---@param ox? number
---@param oy? number
---@param kx? number
---@param ky? number
---@overload fun(self: love.SpriteBatch, index: number, layer: number, quad: love.Quad, x?: number, y?: number, r?: number, sx?: number, sy?: number, ox?: number, oy?: number, kx?: number, ky?: number)
---@overload fun(self: love.SpriteBatch, index: number, layer: number, transform: love.Transform)
---@overload fun(self: love.SpriteBatch, index: number, layer: number, quad: love.Quad, transform: love.Transform)
function SpriteBatch:setLayer(index, layer, x, y, r, sx, sy, ox, oy, kx, ky) end

--- Removes every sprite.
function SpriteBatch:clear() end

--- Sets the tint of sprites that are added or replaced from now on.
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(self: love.SpriteBatch, color?: love.Color)
function SpriteBatch:setColor(r, g, b, a) end

--- Returns the tint of new sprites, if one is set.
---@return number? r
---@return number? g
---@return number? b
---@return number? a
function SpriteBatch:getColor() end

--- Returns how many sprites it holds.
---@return integer count
function SpriteBatch:getCount() end

--- Returns how many sprites fit before it grows.
---@return integer count
function SpriteBatch:getBufferSize() end

--- Draws only a run of the sprites; with none, all of them.
---@param first number
---@param count number
---@overload fun(self: love.SpriteBatch)
function SpriteBatch:setDrawRange(first, count) end

--- Returns the run of sprites that is drawn, if one is set.
---@return integer? first
---@return integer? count
function SpriteBatch:getDrawRange() end

--- Sets the texture of all its sprites.
---@param texture love.Texture
function SpriteBatch:setTexture(texture) end

--- Returns the texture of all its sprites.
---@return love.Texture texture
function SpriteBatch:getTexture() end

--- Takes a vertex attribute from a Mesh, four vertices to a sprite.
---@param name string
---@param from love.Mesh
function SpriteBatch:attachAttribute(name, from) end

--- Sends changed sprites to the device. Drawing does this too.
function SpriteBatch:flush() end
