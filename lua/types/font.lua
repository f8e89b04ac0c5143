---@meta

--- Turning font files into glyph pictures. Most games need only love.graphics.newFont.
---@class love.font
love.font = {}

---@alias love.HintingMode "normal"|"light"|"mono"|"none"

--- Makes a Rasterizer of whichever kind the arguments suit.
---@param file love.FileSource
---@param size? number
---@param hinting? love.HintingMode
---@param dpiScale? number
---@return love.Rasterizer rasterizer
---@overload fun(size?: number, hinting?: love.HintingMode, dpiScale?: number): love.Rasterizer
---@overload fun(file: love.FileSource, pages: love.FontPages, dpiScale?: number): love.Rasterizer
function love.font.newRasterizer(file, size, hinting, dpiScale) end

--- Makes a Rasterizer for an outline font; with no file, for the built-in one.
---@param file love.FileSource
---@param size? number
---@param hinting? love.HintingMode
---@param dpiScale? number
---@return love.Rasterizer rasterizer
---@overload fun(size?: number, hinting?: love.HintingMode, dpiScale?: number): love.Rasterizer
function love.font.newTrueTypeRasterizer(file, size, hinting, dpiScale) end

--- Makes a Rasterizer from a BMFont description and its images.
---@param file love.FileSource
---@param pages? love.FontPages
---@param dpiScale? number
---@return love.Rasterizer rasterizer
function love.font.newBMFontRasterizer(file, pages, dpiScale) end

--- Makes a Rasterizer from a row of glyphs, split by the colour of the first pixel.
---@param image love.FileSource|love.ImageData
---@param glyphs string
---@param extraSpacing? number
---@param dpiScale? number
---@return love.Rasterizer rasterizer
function love.font.newImageRasterizer(image, glyphs, extraSpacing, dpiScale) end

--- Draws one glyph.
---@param rasterizer love.Rasterizer
---@param glyph string|number
---@return love.GlyphData data
function love.font.newGlyphData(rasterizer, glyph) end

--- The image or images of a BMFont.
---@alias love.FontPages love.FileSource|love.ImageData|(love.FileSource|love.ImageData)[]

--- A font at one size, as a source of glyph pictures.
---@class love.Rasterizer: love.Object
local Rasterizer = {}

--- Draws one glyph.
---@param glyph string|number
---@return love.GlyphData data
function Rasterizer:getGlyphData(glyph) end

--- Whether the font has every one of these characters.
---@param ... string|number
---@return boolean all
function Rasterizer:hasGlyphs(...) end

--- Returns how many glyphs the font has.
---@return integer count
function Rasterizer:getGlyphCount() end

--- Returns the height of the font.
---@return integer pixels
function Rasterizer:getHeight() end

--- Returns the suggested distance between lines.
---@return integer pixels
function Rasterizer:getLineHeight() end

--- Returns how far glyphs reach above the baseline.
---@return integer pixels
function Rasterizer:getAscent() end

--- Returns how far glyphs reach below the baseline, as a negative number.
---@return integer pixels
function Rasterizer:getDescent() end

--- Returns the largest step from one glyph to the next.
---@return integer pixels
function Rasterizer:getAdvance() end

--- The picture and measures of one glyph.
---@class love.GlyphData: love.Data
local GlyphData = {}

--- Returns the character's number.
---@return integer codePoint
function GlyphData:getGlyph() end

--- Returns the character as UTF-8.
---@return string character
function GlyphData:getGlyphString() end

--- Returns the width of the picture.
---@return integer pixels
function GlyphData:getWidth() end

--- Returns the height of the picture.
---@return integer pixels
function GlyphData:getHeight() end

--- Returns the size of the picture.
---@return integer width
---@return integer height
function GlyphData:getDimensions() end

--- Returns the step to the next glyph.
---@return integer pixels
function GlyphData:getAdvance() end

--- Returns the offset of the picture from the pen.
---@return integer x
---@return integer y
function GlyphData:getBearing() end

--- Returns the box around the glyph.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function GlyphData:getBoundingBox() end

--- Returns how the pixels are stored.
---@return love.PixelFormat format
function GlyphData:getFormat() end
