---@meta

---@alias love.BlendMode "alpha"|"add"|"subtract"|"multiply"|"lighten"|"darken"|"screen"|"replace"|"none"
---@alias love.BlendAlphaMode "alphamultiply"|"premultiplied"
---@alias love.CompareMode "equal"|"notequal"|"less"|"lequal"|"gequal"|"greater"|"never"|"always"
---@alias love.CullMode "back"|"front"|"none"
---@alias love.VertexWinding "cw"|"ccw"
---@alias love.LineJoin "miter"|"none"|"bevel"
---@alias love.LineStyle "rough"|"smooth"

--- Puts every setting back to its default.
function love.graphics.reset() end

--- Sets the colour that tints everything drawn.
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(color: love.Color)
function love.graphics.setColor(r, g, b, a) end

--- Returns the colour that tints everything drawn.
---@return number r
---@return number g
---@return number b
---@return number a
function love.graphics.getColor() end

--- Sets the colour that each frame starts with.
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(color: love.Color)
function love.graphics.setBackgroundColor(r, g, b, a) end

--- Returns the colour that each frame starts with.
---@return number r
---@return number g
---@return number b
---@return number a
function love.graphics.getBackgroundColor() end

--- Sets how new pixels mix with those beneath.
---@param mode love.BlendMode
---@param alphaMode? love.BlendAlphaMode
function love.graphics.setBlendMode(mode, alphaMode) end

--- Returns how new pixels mix with those beneath.
---@return love.BlendMode mode
---@return love.BlendAlphaMode alphaMode
function love.graphics.getBlendMode() end

--- Sets which channels drawing may change.
---@param r? boolean
---@param g? boolean
---@param b? boolean
---@param a? boolean
function love.graphics.setColorMask(r, g, b, a) end

--- Returns which channels drawing may change.
---@return boolean r
---@return boolean g
---@return boolean b
---@return boolean a
function love.graphics.getColorMask() end

--- Sets the Font that print and printf use.
---@param font love.Font
function love.graphics.setFont(font) end

--- Returns the Font that print and printf use.
---@return love.Font font
function love.graphics.getFont() end

--- Sets the Shader to draw with; nil is the standard one.
---@param shader? love.Shader
function love.graphics.setShader(shader) end

--- Returns the Shader in use, unless it is the standard one.
---@return love.Shader? shader
function love.graphics.getShader() end

--- Sends drawing to one or more Canvases; with none, to the screen.
---@param ... love.Canvas?
---@overload fun(canvas: love.Canvas, mipmapOrSlice: number, mipmap?: number)
---@overload fun(targets: love.RenderTargets)
function love.graphics.setCanvas(...) end

--- Returns the current Canvases, or a table if layers, mipmaps or depth are involved; nil for the screen.
---@return any ...
function love.graphics.getCanvas() end

--- Sets the thickness of lines.
---@param width number
function love.graphics.setLineWidth(width) end

--- Returns the thickness of lines.
---@return number width
function love.graphics.getLineWidth() end

--- Sets whether lines have soft edges.
---@param style love.LineStyle
function love.graphics.setLineStyle(style) end

--- Returns whether lines have soft edges.
---@return love.LineStyle style
function love.graphics.getLineStyle() end

--- Sets the shape of a line's corners.
---@param join love.LineJoin
function love.graphics.setLineJoin(join) end

--- Returns the shape of a line's corners.
---@return love.LineJoin join
function love.graphics.getLineJoin() end

--- Sets the size of points, which no transform changes.
---@param pixels number
function love.graphics.setPointSize(pixels) end

--- Returns the size of points, which no transform changes.
---@return number pixels
function love.graphics.getPointSize() end

--- Limits drawing to a rectangle of the target, whatever the transform; with none, lifts the limit.
---@param x number
---@param y number
---@param width number
---@param height number
---@overload fun()
function love.graphics.setScissor(x, y, width, height) end

--- Narrows the scissor to its overlap with a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
function love.graphics.intersectScissor(x, y, width, height) end

--- Returns the rectangle that drawing is limited to, if any.
---@return integer? x
---@return integer? y
---@return integer? width
---@return integer? height
function love.graphics.getScissor() end

--- Sets the test that a pixel's stencil value must pass for it to be drawn.
---@param comparison? love.CompareMode
---@param value? number
function love.graphics.setStencilTest(comparison, value) end

--- Returns the test that a pixel's stencil value must pass for it to be drawn.
---@return love.CompareMode comparison
---@return number value
function love.graphics.getStencilTest() end

--- Sets the depth test, and whether drawing stores its depth.
---@param comparison? love.CompareMode
---@param write? boolean
function love.graphics.setDepthMode(comparison, write) end

--- Returns the depth test, and whether drawing stores its depth.
---@return love.CompareMode comparison
---@return boolean write
function love.graphics.getDepthMode() end

--- Sets which side of a Mesh's triangles is left out.
---@param mode love.CullMode
function love.graphics.setMeshCullMode(mode) end

--- Returns which side of a Mesh's triangles is left out.
---@return love.CullMode mode
function love.graphics.getMeshCullMode() end

--- Sets the order of corners that marks a triangle's front.
---@param winding love.VertexWinding
function love.graphics.setFrontFaceWinding(winding) end

--- Returns the order of corners that marks a triangle's front.
---@return love.VertexWinding winding
function love.graphics.getFrontFaceWinding() end

--- Whether only the edges of triangles are drawn.
---@return boolean wireframe
function love.graphics.isWireframe() end

--- Sets whether only the edges of triangles are drawn.
---@param wireframe boolean
function love.graphics.setWireframe(wireframe) end

--- Sets how new textures and fonts are scaled; "nearest" keeps pixel art sharp.
---@param min love.FilterMode
---@param mag? love.FilterMode
---@param anisotropy? number
function love.graphics.setDefaultFilter(min, mag, anisotropy) end

--- Returns how new textures and fonts are scaled; "nearest" keeps pixel art sharp.
---@return love.FilterMode min
---@return love.FilterMode mag
---@return number anisotropy
function love.graphics.getDefaultFilter() end

--- Sets how new textures choose between mipmap levels.
---@param mode? love.FilterMode
---@param sharpness? number
function love.graphics.setDefaultMipmapFilter(mode, sharpness) end

--- Returns how new textures choose between mipmap levels.
---@return love.FilterMode? mode
---@return number sharpness
function love.graphics.getDefaultMipmapFilter() end

--- Returns the width of the screen.
---@return integer width
function love.graphics.getWidth() end

--- Returns the height of the screen.
---@return integer height
function love.graphics.getHeight() end

--- Returns the size of the screen.
---@return integer width
---@return integer height
function love.graphics.getDimensions() end

--- Returns the width of the screen in real pixels.
---@return integer pixels
function love.graphics.getPixelWidth() end

--- Returns the height of the screen in real pixels.
---@return integer pixels
function love.graphics.getPixelHeight() end

--- Returns the size of the screen in real pixels.
---@return integer width
---@return integer height
function love.graphics.getPixelDimensions() end

--- Returns the real pixels per unit of the screen.
---@return number scale
function love.graphics.getDPIScale() end

--- Whether drawing is possible right now.
---@return boolean active
function love.graphics.isActive() end

--- Whether there is a window to draw in.
---@return boolean created
function love.graphics.isCreated() end

--- Whether blending and filtering happen in linear light.
---@return boolean linear
function love.graphics.isGammaCorrect() end

--- Returns what does the drawing.
---@return string name
---@return string version
---@return string vendor
---@return string device
function love.graphics.getRendererInfo() end

---@alias love.GraphicsFeature
---| "clampzero"
---| "lighten"
---| "multicanvasformats"
---| "glsl3"
---| "instancing"
---| "fullnpot"
---| "pixelshaderhighp"
---| "shaderderivatives"

---@alias love.GraphicsLimit
---| "pointsize"
---| "texturesize"
---| "multicanvas"
---| "canvasmsaa"
---| "texturelayers"
---| "volumetexturesize"
---| "cubetexturesize"
---| "anisotropy"

--- Tells which optional features the device has.
---@param into? table
---@return table<love.GraphicsFeature, boolean> features
function love.graphics.getSupported(into) end

--- Tells the largest sizes and counts that the device takes.
---@param into? table
---@return table<love.GraphicsLimit, number> limits
function love.graphics.getSystemLimits(into) end

--- Tells which kinds of texture the device has.
---@param into? table
---@return table<love.TextureType, boolean> types
function love.graphics.getTextureTypes(into) end

--- Tells which formats an Image can have.
---@param into? table
---@return table<love.PixelFormat, boolean> formats
function love.graphics.getImageFormats(into) end

--- Tells which formats a Canvas can have.
---@param readable? boolean
---@param into? table
---@return table<love.PixelFormat, boolean> formats
---@overload fun(into: table): table<love.PixelFormat, boolean>
function love.graphics.getCanvasFormats(readable, into) end

--- Counts this frame's work so far, and the live objects.
---@param into? table
---@return love.GraphicsStats stats
function love.graphics.getStats(into) end

--- What love.graphics.getStats counts.
---@class love.GraphicsStats
---@field drawcalls integer
---@field drawcallsbatched integer Draws that joined an earlier call.
---@field canvasswitches integer
---@field shaderswitches integer
---@field images integer
---@field canvases integer
---@field fonts integer
---@field texturememory integer In bytes.

--- One slice and level of a Canvas.
---@class love.RenderTarget
---@field [1] love.Canvas
---@field layer? number
---@field face? number
---@field mipmap? number

--- A list of targets, with the stencil and depth buffer that they need.
---@class love.RenderTargets
---@field [integer] love.Canvas|love.RenderTarget
---@field stencil? boolean
---@field depth? boolean
---@field depthstencil? love.Canvas|love.RenderTarget A buffer of the game's own.
