---@meta

--- Decoding Ogg Theora. Most games need only love.graphics.newVideo.
---@class love.video
love.video = {}

--- Opens a video file.
---@param file string|love.File
---@return love.VideoStream stream
function love.video.newVideoStream(file) end

--- How a Video is made.
---@class love.VideoSettings
---@field audio? boolean Whether to load its sound; by default, if it has any.
---@field dpiscale? number Pixels per unit.

--- Opens a video to draw.
---@param file string|love.File|love.VideoStream
---@param settings? love.VideoSettings
---@return love.Video video
function love.graphics.newVideo(file, settings) end

--- A video file that is being decoded.
---@class love.VideoStream: love.Object
local VideoStream = {}

--- Starts or resumes playing.
function VideoStream:play() end

--- Stops playing and keeps the position.
function VideoStream:pause() end

--- Goes back to the start.
function VideoStream:rewind() end

--- Jumps to a position.
---@param seconds number
function VideoStream:seek(seconds) end

--- Returns the position.
---@return number seconds
function VideoStream:tell() end

--- Whether it is playing.
---@return boolean playing
function VideoStream:isPlaying() end

--- Returns the path of the file.
---@return string path
function VideoStream:getFilename() end

--- Makes it follow the position of a Source or another stream; nil gives it a clock of its own.
---@param clock? love.Source|love.VideoStream
function VideoStream:setSync(clock) end

--- A moving picture.
---@class love.Video: love.Drawable
local Video = {}

--- Starts or resumes playing.
function Video:play() end

--- Stops playing and keeps the position.
function Video:pause() end

--- Goes back to the start.
function Video:rewind() end

--- Jumps to a position.
---@param seconds number
function Video:seek(seconds) end

--- Returns the position.
---@return number seconds
function Video:tell() end

--- Whether it is playing.
---@return boolean playing
function Video:isPlaying() end

--- Sets the sound that it keeps time with; nil makes it silent.
---@param source? love.Source
function Video:setSource(source) end

--- Returns its sound, if any.
---@return love.Source? source
function Video:getSource() end

--- Returns the stream that it shows.
---@return love.VideoStream stream
function Video:getStream() end

--- Returns the width.
---@return integer width
function Video:getWidth() end

--- Returns the height.
---@return integer height
function Video:getHeight() end

--- Returns the size.
---@return integer width
---@return integer height
function Video:getDimensions() end

--- Returns the width in real pixels.
---@return integer pixels
function Video:getPixelWidth() end

--- Returns the height in real pixels.
---@return integer pixels
function Video:getPixelHeight() end

--- Returns the size in real pixels.
---@return integer width
---@return integer height
function Video:getPixelDimensions() end

--- Sets how it is sampled when shrunk and when enlarged.
---@param min love.FilterMode
---@param mag? love.FilterMode
---@param anisotropy? number
function Video:setFilter(min, mag, anisotropy) end

--- Returns how it is sampled when shrunk and when enlarged.
---@return love.FilterMode min
---@return love.FilterMode mag
---@return number anisotropy
function Video:getFilter() end
