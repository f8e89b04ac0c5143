---@meta

--- Decoding and editing samples. love.audio plays them.
---@class love.sound
love.sound = {}

--- Decodes a whole sound file, or makes silence.
---@param file love.FileSource|love.Decoder
---@return love.SoundData data
---@overload fun(samples: number, sampleRate?: number, bitDepth?: number, channels?: number): love.SoundData
function love.sound.newSoundData(file) end

--- Opens a sound file to decode a piece at a time.
---@param file love.FileSource
---@param bufferBytes? number
---@return love.Decoder decoder
function love.sound.newDecoder(file, bufferBytes) end

--- Samples in memory. Indices count from 0 and values go from -1 to 1.
---@class love.SoundData: love.Data
local SoundData = {}

--- Returns a sample. With no channel, the index runs through the channels in turn.
---@param index number
---@param channel? number
---@return number value
function SoundData:getSample(index, channel) end

--- Sets a sample. With no channel, the index runs through the channels in turn.
---@param index number
---@param value number
---@overload fun(self: love.SoundData, index: number, channel: number, value: number)
function SoundData:setSample(index, value) end

--- Returns how many samples each channel has.
---@return integer count
function SoundData:getSampleCount() end

--- Returns the length.
---@return number seconds
function SoundData:getDuration() end

--- Returns the samples per second.
---@return integer rate
function SoundData:getSampleRate() end

--- Returns the bits per sample.
---@return integer bits
function SoundData:getBitDepth() end

--- Returns 1 for mono or 2 for stereo.
---@return integer channels
function SoundData:getChannelCount() end

--- Use SoundData:getChannelCount.
---@deprecated
---@return integer channels
function SoundData:getChannels() end

--- A sound file that is being read.
---@class love.Decoder: love.Object
local Decoder = {}

--- Returns the next piece; nil at the end.
---@return love.SoundData? piece
function Decoder:decode() end

--- Jumps to a position.
---@param seconds number
function Decoder:seek(seconds) end

--- Makes a Decoder for the same file, at its start.
---@return love.Decoder copy
function Decoder:clone() end

--- Returns the length.
---@return number seconds
function Decoder:getDuration() end

--- Returns the samples per second.
---@return integer rate
function Decoder:getSampleRate() end

--- Returns the bits per sample.
---@return integer bits
function Decoder:getBitDepth() end

--- Returns 1 for mono or 2 for stereo.
---@return integer channels
function Decoder:getChannelCount() end

--- Use Decoder:getChannelCount.
---@deprecated
---@return integer channels
function Decoder:getChannels() end
