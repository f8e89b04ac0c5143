---@meta

---@alias love.FilterType "lowpass"|"highpass"|"bandpass"
---@alias love.TimeUnit "seconds"|"samples"

--- A filter on a Source. Gains go from 0 to 1.
---@class love.FilterSettings
---@field type love.FilterType
---@field volume? number
---@field highgain? number
---@field lowgain? number

--- A sound that can be played.
---@class love.Source: love.Object
local Source = {}

--- Starts or resumes playing.
---@return boolean started
function Source:play() end

--- Stops playing and keeps the position.
function Source:pause() end

--- Stops playing and rewinds.
function Source:stop() end

--- Whether it is playing.
---@return boolean playing
function Source:isPlaying() end

--- Makes a stopped copy, so that the sound can overlap itself.
---@return love.Source copy
function Source:clone() end

--- Jumps to a position, in seconds by default.
---@param position number
---@param unit? love.TimeUnit
function Source:seek(position, unit) end

--- Returns the position, in seconds by default.
---@param unit? love.TimeUnit
---@return number position
function Source:tell(unit) end

--- Returns the length, or -1 if it is unknown.
---@param unit? love.TimeUnit
---@return number duration
function Source:getDuration(unit) end

--- Returns how the Source gets its samples.
---@return love.SourceType type
function Source:getType() end

--- Returns 1 for mono or 2 for stereo.
---@return integer channels
function Source:getChannelCount() end

--- Use Source:getChannelCount.
---@deprecated
---@return integer channels
function Source:getChannels() end

--- Whether it starts over at its end.
---@return boolean looping
function Source:isLooping() end

--- Sets whether it starts over at its end.
---@param looping boolean
function Source:setLooping(looping) end

--- Sets the volume, where 1 is full.
---@param volume number
function Source:setVolume(volume) end

--- Returns the volume, where 1 is full.
---@return number volume
function Source:getVolume() end

--- Sets the range that the volume stays in after fading with distance.
---@param min number
---@param max number
function Source:setVolumeLimits(min, max) end

--- Returns the range that the volume stays in after fading with distance.
---@return number min
---@return number max
function Source:getVolumeLimits() end

--- Sets the playing speed; 2 is an octave up.
---@param pitch number
function Source:setPitch(pitch) end

--- Returns the playing speed; 2 is an octave up.
---@return number pitch
function Source:getPitch() end

--- Sets where a mono Source is.
---@param x number
---@param y number
---@param z? number
function Source:setPosition(x, y, z) end

--- Returns where a mono Source is.
---@return number x
---@return number y
---@return number z
function Source:getPosition() end

--- Sets how a mono Source moves, for the Doppler effect.
---@param x number
---@param y number
---@param z? number
function Source:setVelocity(x, y, z) end

--- Returns how a mono Source moves, for the Doppler effect.
---@return number x
---@return number y
---@return number z
function Source:getVelocity() end

--- Sets where the cone points; all zeros means every way.
---@param x number
---@param y number
---@param z? number
function Source:setDirection(x, y, z) end

--- Returns where the cone points; all zeros means every way.
---@return number x
---@return number y
---@return number z
function Source:getDirection() end

--- Sets the cone outside which a directed Source is quieter.
---@param innerAngle number
---@param outerAngle? number
---@param outerVolume? number
---@param outerHighGain? number
function Source:setCone(innerAngle, outerAngle, outerVolume, outerHighGain) end

--- Returns the cone outside which a directed Source is quieter.
---@return number innerAngle
---@return number outerAngle
---@return number outerVolume
---@return number outerHighGain
function Source:getCone() end

--- Whether its position is measured from the listener.
---@return boolean relative
function Source:isRelative() end

--- Sets whether its position is measured from the listener.
---@param relative boolean
function Source:setRelative(relative) end

--- Sets the distances at which fading starts and ends.
---@param reference number
---@param max number
function Source:setAttenuationDistances(reference, max) end

--- Returns the distances at which fading starts and ends.
---@return number reference
---@return number max
function Source:getAttenuationDistances() end

--- Sets how quickly it fades with distance.
---@param factor number
function Source:setRolloff(factor) end

--- Returns how quickly it fades with distance.
---@return number factor
function Source:getRolloff() end

--- Sets how much distance dulls the high notes.
---@param amount number
function Source:setAirAbsorption(amount) end

--- Returns how much distance dulls the high notes.
---@return number amount
function Source:getAirAbsorption() end

--- Filters the direct sound; nil removes the filter.
---@param settings? love.FilterSettings
---@return boolean applied
function Source:setFilter(settings) end

--- Returns the filter on the direct sound.
---@param into? table
---@return love.FilterSettings? settings
function Source:getFilter(into) end

--- Sends the sound to a named effect, through a filter if one is given; false stops that.
---@param name string
---@param use? boolean|love.FilterSettings
---@return boolean applied
function Source:setEffect(name, use) end

--- Whether the Source uses that effect, and through which filter.
---@param name string
---@param into? table
---@return boolean active
---@return love.FilterSettings? filter
function Source:getEffect(name, into) end

--- Returns the names of the effects that it uses.
---@return string[] names
function Source:getActiveEffects() end

--- Appends samples to a queueable Source.
---@param data love.SoundData
---@param bytes? number
---@return boolean queued
---@overload fun(self: love.Source, data: love.SoundData, offset: number, bytes: number): boolean
---@overload fun(self: love.Source, pointer: lightuserdata, offset: number, bytes: number, sampleRate: number, bitDepth: number, channels: number): boolean
function Source:queue(data, bytes) end

--- Returns how many more times queue can be called right now.
---@return integer count
function Source:getFreeBufferCount() end
