-- Classes with single inheritance. Call a class to make an object: `Ship({ x = 10 })`.
local check = require("kit.internal.check")
local options = require("kit.internal.options")

---@class kit.Class
---@overload fun(fields?: table): kit.Class
local Class = {}
Class.__index = Class

local function construct(class, ...)
  local object = setmetatable({}, class)
  object:new(...)
  return object
end

local function copy(fields, into, class, isSubclass)
  check.that(type(fields) == "table", "The argument", "a table of fields such as { x = 10 }", fields)
  options.checkFields(class, fields, isSubclass)
  for name, value in pairs(fields) do into[name] = value end
end

--- The constructor, which copies `fields` into the object. Override it to take other arguments.
---@param fields table?
function Class:new(fields)
  if fields ~= nil then copy(fields, self, getmetatable(self) or Class) end
end

--- Makes a subclass. Its objects share `defaults`.
---@generic T
---@param self T
---@param defaults table?
---@return T
function Class.extend(self, defaults)
  if type(self) ~= "table" or rawget(self, "__index") ~= self then
    check.fail("Call extend on a class, with a colon: kit.Actor:extend()")
  end
  local class = {} ---@type any
  -- Lua does not look for metamethods in a parent.
  for name, value in pairs(self) do
    if type(name) == "string" and name:sub(1, 2) == "__" then class[name] = value end
  end
  if defaults ~= nil then copy(defaults, class, self, true) end
  class.__index = class
  return setmetatable(class, { __index = self, __call = getmetatable(self).__call })
end

--- Whether this is an object of `class` or of one of its subclasses.
---@param class kit.Class
---@return boolean
function Class:is(class)
  local own = getmetatable(self)
  while own and own ~= class do
    local link = getmetatable(own)
    own = link and link.__index
  end
  return own ~= nil
end

setmetatable(Class, { __call = construct })
return Class
