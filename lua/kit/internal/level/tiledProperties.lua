-- Tiled's custom properties, as Lua values.
local properties = {}

local read

--- JSON gives the members of a class with no types, so there a colour or a file stays a text.
local function copyMembers(members, into)
  for name, value in pairs(members) do
    if type(value) == "table" then value = copyMembers(value, type(into[name]) == "table" and into[name] or {}) end
    into[name] = value
  end
  return into
end

-- Each returns the value. `old` is the one that it overrides.
local TYPES = {
  string = function(source, node) return source:text(node, "value", "") end,
  int = function(source, node) return source:number(node, "value", 0) end,
  bool = function(source, node) return source:flag(node, "value", false) end,
  color = function(source, node) return source:color(node, "value") end,
  file = function(source, node) return source:mention(node, "value") end,
  object = function() return nil end,
}
TYPES.float = TYPES.int

function TYPES.class(source, node, links, old)
  local members = type(old) == "table" and old or {}
  if not node._members then return copyMembers(source:table(node, "value"), members) end
  for _, member in ipairs(source:list(node, "_members")) do
    read(source, member, links, members, source:text(member, "name"))
  end
  return members
end

function TYPES.list(source, node, links)
  local items = {}
  for index, item in ipairs(source:list(node, "value")) do read(source, item, links, items, index) end
  return items
end

function read(source, node, links, into, key)
  local convert = source:choice(node, "type", TYPES, "string", "property type")
  into[key] = convert(source, node, links, into[key])
  if node.type == "object" then
    links[#links + 1] = { holder = into, key = key, id = source:number(node, "value", 0) }
  end
end

--- Adds a node's properties to `into`, and returns that. Those that name an object are added to `links` instead.
---@param source kit.internal.level.Source
---@param node table
---@param links kit.internal.level.Link[]
---@param into table?
---@return table<string, any>
function properties.read(source, node, links, into)
  into = into or {}
  if not source:table(node, "properties")[1] then
    -- The JSON of Tiled 1.1 and older has the values and their types by name.
    for name, value in pairs(source:table(node, "properties")) do
      read(source, { type = source:table(node, "propertytypes")[name], value = value }, links, into, name)
    end
    return into
  end
  for _, property in ipairs(source:list(node, "properties")) do
    read(source, property, links, into, source:text(property, "name"))
  end
  return into
end

return properties
