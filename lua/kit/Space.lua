-- Finds which shapes overlap, and tells them when that begins, goes on and ends.
local Class = require("kit.Class")
local Grid = require("kit.internal.Grid")
local List = require("kit.internal.List")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

--- A circle if it has a radius, an upright box if it has a width and height, or else a point.
---@class kit.Shape
---@field x number Its middle.
---@field y number
---@field radius number?
---@field width number?
---@field height number?
---@field scale number? Multiplies its size.
---@field layer string? What it is; "default" if left out.
---@field hits string[]? The layers that it is told about; all if left out.
---@field enabled boolean? If false, it overlaps nothing.
---@field onEnter fun(self, other: kit.Shape)? Hook: an overlap began.
---@field onStay fun(self, other: kit.Shape)? Hook: it goes on, in every later update.
---@field onExit fun(self, other: kit.Shape)? Hook: it ended.

---@class kit.Space: kit.Class
---@field cellSize number Of the spatial hash; best at about twice a usual shape's size.
---@overload fun(fields?: table): kit.Space
local Space = Class:extend({ cellSize = 64 })
options.declare(Space, "cellSize")

---@param fields table?
function Space:new(fields)
  Class.new(self, fields)
  check.positive(self.cellSize, "cellSize")
  self._bodies, self._bodyOf, self._updates = List(), {}, 0
  self._grid, self._bodyAt, self._hitsAt = Grid(self.cellSize), {}, {}
  -- The grid keeps layers apart by number, so that a crowd costs nothing to those who ignore it.
  self._layerNumbers, self._layerCount = {}, 0
  -- Each overlap that a body has been told of, as two entries: the body and the other.
  self._contacts = {}
end

local function checkShape(shape)
  check.type(shape, "table", "A shape")
  check.type(shape.x, "number", "x")
  check.type(shape.y, "number", "y")
  if shape.radius then
    check.notNegative(shape.radius, "radius")
  elseif shape.width or shape.height then
    check.notNegative(shape.width, "width")
    check.notNegative(shape.height, "height")
  elseif not getmetatable(shape) then
    -- Any table may be a shape, so only a slip that has made it a point is refused.
    options.check(shape, "x y radius width height", "a shape", "open")
  end
  check.type(shape.layer or "default", "string", "layer")
  check.that(not shape.hits or type(shape.hits) == "table", "hits", "a list such as { \"enemy\" }", shape.hits)
end

local function place(space, body)
  local shape = body.shape
  if shape.enabled == false then return end
  local layer = shape.layer or "default"
  if not space._layerNumbers[layer] then
    space._layerCount = space._layerCount + 1
    space._layerNumbers[layer] = space._layerCount
  end
  local slot = space._grid:insert(shape, space._layerNumbers[layer])
  space._bodyAt[slot], space._hitsAt[slot], body.layer = body, shape.hits or false, layer
end

--- Adds a shape, and returns it. Move or resize it by changing its fields.
---@generic T: kit.Shape
---@param shape T
---@return T
function Space:add(shape)
  checkShape(shape)
  if self._bodyOf[shape] then check.fail("This shape is in the space already") end
  local body = { shape = shape, status = "active", layer = false, told = false }
  self._bodyOf[shape] = body
  self._bodies:add(body)
  place(self, body)
  return shape
end

--- Removes a shape, if it is there. Those that it overlapped get `onExit`.
---@param shape kit.Shape
function Space:remove(shape)
  local body = self._bodyOf[shape]
  if not body then return end
  body.status, self._bodyOf[shape] = "dead", nil
  self._bodies:noteDeath()
end

local function search(space, slot, hits, found)
  local count = 0
  for index = 1, hits and #hits or space._layerCount do
    local layer = not hits and index or space._layerNumbers[hits[index]]
    if layer then count = space._grid:search(slot, layer, found, count) end
  end
  return count
end

--- The other shapes that overlap `shape` and are in its `hits`, oldest first. They count as being
--- where they were at the last update. `shape` need not be in the space.
---@param shape kit.Shape
---@return kit.Shape[]
function Space:query(shape)
  checkShape(shape)
  local found, shapes = {}, {}
  self._grid:measure(0, shape)
  search(self, 0, shape.hits, found)
  table.sort(found)
  for index, slot in ipairs(found) do
    local body = self._bodyAt[slot]
    if body.status ~= "dead" and body.shape ~= shape and slot ~= found[index - 1] then
      shapes[#shapes + 1] = body.shape
    end
  end
  return shapes
end

local function wants(hits, layer)
  if not hits then return true end
  for index = 1, #hits do
    if hits[index] == layer then return true end
  end
  return false
end

local function tell(space, body, other)
  local told, shape = body.told or {}, body.shape
  local last = told[other]
  body.told, told[other] = told, space._updates
  if not last then
    local contacts = space._contacts
    contacts[#contacts + 1] = body
    contacts[#contacts + 1] = other
    if shape.onEnter then shape:onEnter(other.shape) end
  elseif last ~= space._updates and shape.onStay then
    shape:onStay(other.shape)
  end
end

--- Both are told, even if the first removes one of them; later pairs with a removed one are dropped.
--- So a bullet and its target each learn of the hit, and the bullet hits only once.
local function meet(space, slot, otherSlot)
  local body, other = space._bodyAt[slot], space._bodyAt[otherSlot]
  local mutual = wants(space._hitsAt[otherSlot], body.layer)
  if (mutual and otherSlot < slot) or body.status == "dead" or other.status == "dead" then return end
  tell(space, body, other)
  if mutual then tell(space, other, body) end
end

local function endContacts(space)
  local contacts, kept, ended = space._contacts, 0, {}
  local count = #contacts
  for index = 1, count, 2 do
    local body, other = contacts[index], contacts[index + 1]
    if body.told[other] == space._updates then
      contacts[kept + 1], contacts[kept + 2], kept = body, other, kept + 2
    else
      body.told[other] = nil
      ended[#ended + 1] = body
      ended[#ended + 1] = other
    end
  end
  for index = count, kept + 1, -1 do contacts[index] = nil end
  for index = 1, #ended, 2 do
    local body = ended[index] ---@type { status: string, shape: kit.Shape }
    if body.status ~= "dead" and body.shape.onExit then body.shape:onExit(ended[index + 1].shape) end
  end
end

--- Looks at where the shapes are now, and runs their hooks. A scene calls this for you.
function Space:update()
  local bodies, grid, hitsAt, found = self._bodies:items(), self._grid, self._hitsAt, {}
  local before = grid.count
  self._updates = self._updates + 1
  grid:clear()
  for index = 1, #bodies do place(self, bodies[index]) end
  local count = grid.count
  for slot = before, count + 1, -1 do self._bodyAt[slot] = nil end
  for slot = 1, count do
    for hit = 1, search(self, slot, hitsAt[slot], found) do
      -- What a hook has just added waits for the next update.
      if found[hit] <= count then meet(self, slot, found[hit]) end
    end
  end
  endContacts(self)
end

return Space
