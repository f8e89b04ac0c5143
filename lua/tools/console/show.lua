-- Writes any value as text of a bounded size.
local getmetatable, concat = debug.getmetatable, table.concat
local byte, find, format, gsub, rep, sub = string.byte, string.find, string.format, string.gsub, string.rep, string.sub

--- For each depth: how many entries of a table show, and how many bytes of a string.
local LIMITS = {
  { entries = 100, bytes = 2000 }, { entries = 12, bytes = 200 }, { entries = 6, bytes = 60 },
  { entries = 0, bytes = 60 },
}
--- Tables stay closed once this many entries have been shown.
local MOST_ENTRIES = 400
--- For each entry that shows, this many keys are looked at, to count and to sort them.
local KEYS_PER_ENTRY = 50
local WIDTH = 80
local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

local show = {
  --- For a table that only stands for something, what gives its contents.
  ---@type table<table, fun(): table>
  views = setmetatable({}, { __mode = "k" }),
}

--- The start of a text, which ends with a whole character.
---@return string start
---@return string note
local function cut(text, most)
  if #text <= most then return text, "" end
  for _ = 1, 3 do
    if byte(text, most + 1) >= 0x80 and byte(text, most + 1) < 0xc0 then most = most - 1 end
  end
  return sub(text, 1, most), format("... (%d bytes)", #text)
end

--- What `__tostring` says, unless that fails.
---@return string?
local function label(value, most)
  local ok, text = pcall(tostring, value)
  return ok and type(text) == "string" and concat({ cut(text, most) }) or nil
end

local function plain(value, most)
  if type(value) == "string" then
    local start, note = cut(value, most)
    return '"' .. gsub(start, '[\n\r\t"\\]', ESCAPES) .. '"' .. note
  elseif type(value) == "function" then
    local info = debug.getinfo(value, "S")
    local isBuiltIn = info.linedefined < 0 or find(info.source, "^=%[")
    return isBuiltIn and "<function>" or format("<function %s:%d>", info.short_src, info.linedefined)
  end
  return label(value, most) or format("<%s>", type(value))
end

local function precedes(one, other)
  local kind = type(one)
  if kind ~= type(other) then return kind < type(other) end
  if kind == "number" or kind == "string" then return one < other end
  return format("%p", one) < format("%p", other)
end

--- The length of a table's list, its other keys in order, and whether those are all.
---@return integer, any[], boolean
local function survey(container, most)
  local length, keys, looked = 0, {}, 0
  while length < most and rawget(container, length + 1) ~= nil do length = length + 1 end
  -- A long list is not walked.
  if length == most then
    length = #container
    return length, keys, length >= most and next(container, length) == nil
  end
  for key in next, container do
    looked = looked + 1
    if looked > most then break end
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then keys[#keys + 1] = key end
  end
  table.sort(keys, precedes)
  return length, keys, looked <= most
end

--- Puts entries between braces: on one line if they fit, and else a field on each, with a list's items side by side.
---@param entries string[]
---@param listed integer How many of them are items.
local function enclose(entries, listed, depth)
  local line, indent = concat(entries, ", "), rep("  ", depth)
  if #line + #indent <= WIDTH and not find(line, "\n") then return line == "" and "{}" or "{ " .. line .. " }" end
  local lines = {}
  for index, entry in ipairs(entries) do
    local joined = index > 1 and index <= listed and lines[#lines] .. ", " .. entry
    if joined and #joined <= WIDTH and not find(joined, "\n") then
      lines[#lines] = joined
    else
      lines[#lines + 1] = indent .. entry
    end
  end
  return "{\n" .. concat(lines, ",\n") .. "\n" .. sub(indent, 3) .. "}"
end

---@param value any
---@param depth integer
---@param walk { open: table<table, boolean>, left: integer }
---@return string
local function describe(value, depth, walk)
  local limit = LIMITS[depth]
  if type(value) ~= "table" then return plain(value, limit.bytes) end
  if walk.open[value] then return "<cycle>" end
  local metatable = getmetatable(value) or {}
  local name = rawget(metatable, "__tostring") and label(value, limit.bytes)
  local prefix = name and name .. " " or ""
  local container = show.views[value] and show.views[value]() or value
  if next(container) == nil then return prefix .. "{}" end
  if limit.entries == 0 or depth > 1 and walk.left <= 0 then return prefix .. "{...}" end

  walk.open[value] = true
  local length, keys, isWhole = survey(container, limit.entries * KEYS_PER_ENTRY)
  -- A long list leaves room for some fields.
  local entries, listed = {}, math.min(length, limit.entries - math.min(#keys, math.floor(limit.entries / 2)))
  walk.left = walk.left - math.min(length + #keys, limit.entries)
  for index = 1, listed do entries[index] = describe(rawget(container, index), depth + 1, walk) end
  for index = 1, math.min(#keys, limit.entries - listed) do
    local key = keys[index]
    local isName = type(key) == "string" and #key <= limit.bytes and find(key, "^[%a_][%w_]*$")
    local shown = isName and key or "[" .. describe(key, #LIMITS, walk) .. "]"
    entries[#entries + 1] = shown .. " = " .. describe(rawget(container, key), depth + 1, walk)
  end
  walk.open[value] = nil
  local more = length + #keys - #entries
  if more > 0 or not isWhole then entries[#entries + 1] = format("... %s%d more", isWhole and "" or "over ", more) end
  return prefix .. enclose(entries, listed, depth)
end

---@param value any
---@return string
function show.value(value)
  return describe(value, 1, { open = {}, left = MOST_ENTRIES })
end

return show
