-- Takes a test's function, with the locals that it uses, to the Lua state of a restarted game.
local buffer = require("string.buffer")
local failure = require("runtime.test.failure")

local type, next, rawget, rawset, require, loadstring = type, next, rawget, rawset, require, loadstring
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local upvalueid, upvaluejoin, getmetatable = debug.upvalueid, debug.upvaluejoin, debug.getmetatable
local setmetatable, dump, find, format = debug.setmetatable, string.dump, string.find, string.format
local encode, decode, loaded = buffer.encode, buffer.decode, package.loaded

local carry = {}

local IS_PLAIN = { ["nil"] = true, boolean = true, number = true, string = true }

--- Where the new state has its own of each module, and of each function in one.
---@return table<any, { module: string, field: string? }>
local function findPlaces()
  local places = {}
  local function note(value, module, field)
    -- The game may replace any but the runtime's.
    if not places[value] or find(module, "^runtime%.") then places[value] = { module = module, field = field } end
  end
  for name, module in next, loaded do
    if type(name) == "string" and not IS_PLAIN[type(module)] then
      note(module, name)
      for field, value in next, type(module) == "table" and module or {} do
        if type(field) == "string" and type(value) == "function" then note(value, name, field) end
      end
    end
  end
  return places
end

--- Tables and functions become a list of records, in which `{ index }` stands for one of them.
---@param sequel function
---@return string
function carry.pack(sequel)
  local places, source = findPlaces(), getinfo(sequel, "S").source
  local records, values, holders, indices, cells = {}, {}, {}, {}, {}
  ---@param holder string? The local through which the function uses the value.
  local function refer(value, holder)
    if IS_PLAIN[type(value)] then return value end
    if not indices[value] then
      local index = #values + 1
      indices[value], values[index], holders[index] = index, value, holder
    end
    return { indices[value] }
  end

  local function recordFunction(value, index)
    local upvalues = {}
    for slot = 1, getinfo(value, "u").nups do
      local name, held = getupvalue(value, slot)
      local cell = upvalueid(value, slot)
      upvalues[slot] = cells[cell] or { value = refer(held, name) }
      cells[cell] = cells[cell] or { sharedWith = index, slot = slot }
    end
    return { code = dump(value), upvalues = upvalues }
  end

  local function record(value, index)
    local kind, holder = type(value), holders[index]
    local info = kind == "function" and getinfo(value, "S")
    if places[value] and not (info and failure.isOwnFile(info.source)) then return places[value] end
    if info and info.what ~= "C" and (info.source == source or failure.isTests(info.source)) then
      return recordFunction(value, index)
    end
    if kind ~= "table" then
      failure.raise(format("The local '%s' holds a %s of the game's, which ends with the restart. Keep only the "
        .. "numbers, strings and plain tables that the test needs.", holder or "?", kind))
    end
    local entries = {}
    for key, item in next, value do entries[#entries + 1] = { refer(key, holder), refer(item, holder) } end
    return { entries = entries, metatable = refer(getmetatable(value), holder) }
  end

  refer(sequel)
  while #records < #values do records[#records + 1] = record(values[#records + 1], #records + 1) end
  return encode(records)
end

---@param place { module: string, field: string? }
---@return any
local function fetch(place)
  local module = rawget(loaded, place.module) or require(place.module)
  if not place.field then return module end
  return rawget(module, place.field)
end

---@param packed string
---@return function sequel
function carry.unpack(packed)
  local records, values = decode(packed), {} ---@type any, any[]
  for index = 1, #records do
    local record = records[index]
    values[index] = record.entries and {} or record.code and loadstring(record.code) or fetch(record)
  end
  local function resolve(reference)
    if type(reference) == "table" then return values[reference[1]] end
    return reference
  end
  for index = 1, #records do
    local record, value = records[index], values[index]
    for _, entry in next, record.entries or {} do rawset(value, resolve(entry[1]), resolve(entry[2])) end
    if record.metatable then setmetatable(value, resolve(record.metatable)) end
    for slot, upvalue in next, record.upvalues or {} do
      if upvalue.sharedWith then
        upvaluejoin(value, slot, values[upvalue.sharedWith], upvalue.slot)
      else
        setupvalue(value, slot, resolve(upvalue.value))
      end
    end
  end
  return values[1]
end

return carry
