---@meta

--- Loads a font file, or the built-in font at a size.
---@param file love.FileSource
---@param size? number
---@param hinting? love.HintingMode
---@param dpiScale? number
---@return love.Font font
---@overload fun(size?: number, hinting?: love.HintingMode, dpiScale?: number): love.Font
---@overload fun(file: love.FileSource, pages: love.FontPages, dpiScale?: number): love.Font
---@overload fun(rasterizer: love.Rasterizer): love.Font
function love.graphics.newFont(file, size, hinting, dpiScale) end

--- Does newFont and setFont in one.
---@param file love.FileSource
---@param size? number
---@param hinting? love.HintingMode
---@param dpiScale? number
---@return love.Font font
---@overload fun(size?: number, hinting?: love.HintingMode, dpiScale?: number): love.Font
---@overload fun(file: love.FileSource, pages: love.FontPages, dpiScale?: number): love.Font
---@overload fun(rasterizer: love.Rasterizer): love.Font
function love.graphics.setNewFont(file, size, hinting, dpiScale) end

--- Makes a Font from a row of glyphs, split by the colour of the first pixel.
---@param image love.FileSource|love.ImageData
---@param glyphs string
---@param extraSpacing? number
---@param dpiScale? number
---@return love.Font font
---@overload fun(rasterizer: love.Rasterizer): love.Font
function love.graphics.newImageFont(image, glyphs, extraSpacing, dpiScale) end

--- Makes a Text.
---@param font love.Font
---@param text? love.ColoredText
---@return love.Text text
function love.graphics.newText(font, text) end

--- A typeface at one size.
---@class love.Font: love.Object
local Font = {}

--- Measures the longest line of the text.
---@param text string|number
---@return integer width
function Font:getWidth(text) end

--- Breaks text into lines as printf would, and measures the longest.
---@param text love.ColoredText
---@param limit number
---@return integer width
---@return string[] lines
function Font:getWrap(text, limit) end

--- Returns the change in spacing between two characters.
---@param left string|number
---@param right string|number
---@return number offset
function Font:getKerning(left, right) end

--- Whether it can draw every one of these characters.
---@param ... string|number
---@return boolean all
function Font:hasGlyphs(...) end

--- Names the Fonts to try, in order, for characters that this one lacks.
---@param ... love.Font
function Font:setFallbacks(...) end

--- Returns the height of one line.
---@return integer height
function Font:getHeight() end

--- Returns how far glyphs reach above the baseline.
---@return number height
function Font:getAscent() end

--- Returns how far glyphs reach below the baseline, as a negative number.
---@return number height
function Font:getDescent() end

--- Returns the distance from the top of a line to its baseline.
---@return number y
function Font:getBaseline() end

--- Sets the distance between lines, as a multiple of the height.
---@param factor number
function Font:setLineHeight(factor) end

--- Returns the distance between lines, as a multiple of the height.
---@return number factor
function Font:getLineHeight() end

--- Sets how glyphs are sampled when shrunk and when enlarged.
---@param min love.FilterMode
---@param mag? love.FilterMode
---@param anisotropy? number
function Font:setFilter(min, mag, anisotropy) end

--- Returns how glyphs are sampled when shrunk and when enlarged.
---@return love.FilterMode min
---@return love.FilterMode mag
---@return number anisotropy
function Font:getFilter() end

--- Returns the real pixels per unit.
---@return number scale
function Font:getDPIScale() end

--- Text that is laid out once and drawn many times.
---@class love.Text: love.Drawable
local Text = {}

--- Replaces the contents.
---@param text love.ColoredText
function Text:set(text) end

--- Replaces the contents with wrapped text.
---@param text love.ColoredText
---@param limit number
---@param align love.AlignMode
function Text:setf(text, limit, align) end

--- Adds a piece of text.
---@param text love.ColoredText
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
---@overload fun(self: love.Text, text: love.ColoredText, transform: love.Transform): integer
function Text:add(text, x, y, r, sx, sy, ox, oy, kx, ky) end

--- Adds a piece of wrapped text.
---@param text love.ColoredText
---@param limit number
---@param align love.AlignMode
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
---@overload fun(self: love.Text, text: love.ColoredText, limit: number, align: love.AlignMode, transform: love.Transform): integer
function Text:addf(text, limit, align, x, y, r, sx, sy, ox, oy, kx, ky) end

--- Empties it.
function Text:clear() end

--- Returns the width of a piece; the last by default.
---@param index? number
---@return integer width
function Text:getWidth(index) end

--- Returns the height of a piece; the last by default.
---@param index? number
---@return integer height
function Text:getHeight(index) end

--- Returns the size of a piece; the last by default.
---@param index? number
---@return integer width
---@return integer height
function Text:getDimensions(index) end

--- Sets the Font of all its pieces.
---@param font love.Font
function Text:setFont(font) end

--- Returns the Font of all its pieces.
---@return love.Font font
function Text:getFont() end
