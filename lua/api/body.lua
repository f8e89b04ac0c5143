-- Versions of Body's hottest getters that the JIT can compile. Each leaves anything but a live
-- Body to the ordinary binding, which reports the error.
local Body, address = ...
local finish = require("love.boot.compiler").beginWrapping(Body)
if not finish then return end

local ffi = require("ffi")
local getmetatable = getmetatable
local readState = ffi.cast("bool (*)(void *, double *)", address)
local state = ffi.new("double[5]")
local getX, getY, getAngle = Body.getX, Body.getY, Body.getAngle
---@type (fun(body: any): number, number), (fun(body: any): number, number)
local getPosition, getLinearVelocity = Body.getPosition, Body.getLinearVelocity

---@return number
function Body:getX()
  if getmetatable(self) == Body and readState(self, state) then return state[0] end
  return getX(self)
end

---@return number
function Body:getY()
  if getmetatable(self) == Body and readState(self, state) then return state[1] end
  return getY(self)
end

---@return number, number
function Body:getPosition()
  if getmetatable(self) == Body and readState(self, state) then return state[0], state[1] end
  return getPosition(self)
end

---@return number
function Body:getAngle()
  if getmetatable(self) == Body and readState(self, state) then return state[2] end
  return getAngle(self)
end

---@return number, number
function Body:getLinearVelocity()
  if getmetatable(self) == Body and readState(self, state) then return state[3], state[4] end
  return getLinearVelocity(self)
end

finish()
