-- Values as the editor shows them: a line of text, and what unfolds under it. None of the game's code runs for that, so
-- looking changes nothing.
local scope = require("tools.debugger.scope")

local values = {}

local LONGEST_STRING = 1000
local PREVIEWED_ENTRIES, PREVIEWED_STRING = 6, 30
--- A longer list of entries ends in one that unfolds into the next so many.
local PAGE = 500

---@alias runtime.Lister fun(): runtime.Entry[]

--- What each reference unfolds into, and the frame in which its new values are worked out, until the game goes on.
local references = {} ---@type { list: runtime.Lister, frame: runtime.Frame? }[]

---@param key any
---@return boolean
local function isName(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil
end

---@param text string
---@param longest integer
---@return string
local function quoted(text, longest)
  local shown = ("%q"):format(text:sub(1, longest)):gsub("\\\n", "\\n")
  return #text > longest and ("%s... (%d bytes)"):format(shown, #text) or shown
end

--- As `tostring`, without the metamethods that a game can give.
---@param value any
---@return string
local function plain(value)
  local kind = type(value)
  if kind == "number" then return tonumber(tostring(value)) == value and tostring(value) or ("%.17g"):format(value) end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  if kind == "thread" then return "coroutine (" .. coroutine.status(value) .. ")" end
  if kind == "function" then
    local info = debug.getinfo(value, "S")
    local isTheGames = info.linedefined >= 0 and not info.source:find("^=%[runtime ")
    return isTheGames and ("function (%s:%d)"):format(info.short_src, info.linedefined) or "function"
  end
  local describe = kind ~= "table" and rawget(debug.getmetatable(value) or {}, "__tostring")
  if type(describe) == "function" and debug.getinfo(describe, "S").what == "C" then
    local ok, text = scope.attempt(tostring, value)
    if ok and type(text) == "string" then return text end
  end
  return ("%s: %p"):format(kind, value)
end

---@param a any
---@param b any
---@return boolean
local function comesBefore(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return a < b
end

--- Numbers in order, then strings in order, then the rest.
---@param subject table
---@param most number
---@return any[]
local function keysOf(subject, most)
  local sorted, others = {}, {}
  for key in next, subject do
    table.insert((type(key) == "number" or type(key) == "string") and sorted or others, key)
    if #sorted + #others == most then break end
  end
  table.sort(sorted, comesBefore)
  for _, key in ipairs(others) do sorted[#sorted + 1] = key end
  return sorted
end

---@param value any
---@return string
local function brief(value)
  if type(value) == "string" then return quoted(value, PREVIEWED_STRING) end
  return type(value) == "table" and (next(value) == nil and "{}" or "{...}") or plain(value)
end

---@param value any
---@param longest integer? How much of a string to show.
---@return string
function values.text(value, longest)
  if type(value) == "string" then return quoted(value, longest or LONGEST_STRING) end
  if type(value) ~= "table" then return plain(value) end
  local parts = {}
  for index, key in ipairs(keysOf(value, PAGE)) do
    local label = rawequal(key, index) and "" or isName(key) and key .. " = " or "[" .. brief(key) .. "] = "
    parts[index] = index > PREVIEWED_ENTRIES and "..." or label .. brief(rawget(value, key))
    if index > PREVIEWED_ENTRIES then break end
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param subject table
---@param keys any[]
---@param first integer
---@return runtime.Entry[]
local function page(subject, keys, first)
  local entries = {}
  for index = first, math.min(#keys, first + PAGE - 1) do
    local key = keys[index]
    -- The editor tells entries apart by their names.
    local shown = type(key) == "string" and quoted(key, LONGEST_STRING)
      or (type(key) == "number" or type(key) == "boolean") and plain(key) or ("%s: %p"):format(type(key), key)
    entries[#entries + 1] = {
      name = isName(key) and key or "[" .. shown .. "]", value = rawget(subject, key),
      set = function(value) rawset(subject, key, value) end,
    }
  end
  if #keys >= first + PAGE then
    local function list() return page(subject, keys, first + PAGE) end
    entries[#entries + 1] = { name = "...", text = #keys - first - PAGE + 1 .. " more", list = list }
  end
  return entries
end

--- What unfolds under a value, if anything does.
---@param value any
---@return runtime.Lister?
function values.lister(value)
  if type(value) == "function" and scope.upvalues(value)[1] and plain(value) ~= "function" then
    return function() return scope.upvalues(value) end
  end
  if type(value) ~= "table" then return nil end
  return function()
    local entries, metatable = page(value, keysOf(value, math.huge), 1), debug.getmetatable(value)
    if metatable then entries[#entries + 1] = { name = "(metatable)", value = metatable } end
    return entries
  end
end

---@param list runtime.Lister?
---@param frame runtime.Frame?
---@return integer reference 0 for nothing.
function values.refer(list, frame)
  if not list then return 0 end
  references[#references + 1] = { list = list, frame = frame }
  return #references
end

---@param reference any
---@return runtime.Entry[]
---@return runtime.Frame?
function values.unfold(reference)
  local found = references[reference] or error("That value is gone, since the game has gone on", 0)
  return found.list(), found.frame
end

--- As the protocol has it.
---@param variable runtime.Entry
---@param frame runtime.Frame?
---@return table
function values.describe(variable, frame)
  local value = variable.value
  return {
    name = variable.name, value = variable.text or values.text(value), type = not variable.text and type(value) or nil,
    variablesReference = values.refer(variable.list or values.lister(value), frame),
  }
end

function values.forget()
  references = {}
end

return values
