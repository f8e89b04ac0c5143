-- The fields of LDtk's entities and levels, as Lua values.

-- Each gives the value of `holder[key]`. A type that is not here is an enum, or is right as it is.
local TYPES = {}

function TYPES.Color(level, holder, key)
  return level.source:color(holder, key)
end

function TYPES.FilePath(level, holder, key)
  return level.project.source:mention(holder, key)
end

function TYPES.Point(level, holder, key, layer)
  local source, point = level.source, level.source:table(holder, key)
  return {
    x = layer._x + (source:number(point, "cx") + 0.5) * layer._grid.width,
    y = layer._y + (source:number(point, "cy") + 0.5) * layer._grid.height,
  }
end

function TYPES.Tile(level, holder, key)
  local source, project, box = level.source, level.project, level.source:table(holder, key)
  return {
    file = project.source:mention(project.tilesets[box.tilesetUid] or {}, "relPath"),
    x = source:number(box, "x"), y = source:number(box, "y"),
    width = source:number(box, "w"), height = source:number(box, "h"),
  }
end

function TYPES.EntityRef(level, holder, key)
  local reference = level.source:table(holder, key)
  local home = level.project.byName[reference.levelIid]
  return { id = level.source:text(reference, "entityIid"), level = home and home.name }
end

local PLAIN = { Int = true, Float = true, Bool = true, String = true, Multilines = true }

local function read(level, kind, layer, holder, key, into, name)
  local value = holder[key]
  if TYPES[kind] and value ~= nil then
    value = TYPES[kind](level, holder, key, layer)
  elseif type(value) == "table" then
    level.source:fail(nil, "a field of type %s has a list or an object as its value", kind)
  end
  into[name] = value
  if kind == "EntityRef" and value then
    level.links[#level.links + 1] = { holder = into, key = name, id = value.id, elsewhere = value }
  end
end

---@param level table What the reader knows so far.
---@param node table An entity or a level.
---@param layer table On whose grid its points lie.
---@return table<string, any>
return function(level, node, layer)
  local source, values = level.source, {}
  for _, field in ipairs(source:list(node, "fieldInstances")) do
    local name, declared = source:text(field, "__identifier"), source:text(field, "__type")
    local kind = declared:match("^Array<(.*)>$") or declared
    if not (TYPES[kind] or PLAIN[kind] or kind:find("Enum", 1, true)) then
      source:unsupported(nil, ("the type '%s' of the field '%s'"):format(kind, name))
    end
    if kind == declared then
      read(level, kind, layer, field, "__value", values, name)
    else
      local items = source:table(field, "__value")
      values[name] = {}
      for index in pairs(items) do read(level, kind, layer, items, index, values[name], index) end
    end
  end
  return values
end
