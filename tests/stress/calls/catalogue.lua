-- The API as lua/types declares it: each function with its forms, and the types that they name.
local text = dofile(love.filesystem.getSource() .. "/../lua/harness/definitions.lua")
  .. love.filesystem.read("calls/libraries.txt")

local catalogue = { functions = {}, aliases = {}, fields = {}, parents = {}, producers = {} }

--- Splits at each `separator` that is outside brackets and quotes.
function catalogue.split(list, separator)
  local parts, start = {}, 1
  local function blank(inner) return ("_"):rep(#inner) end
  local outline = list:gsub("%b()", blank):gsub("%b<>", blank):gsub('%b""', blank)
  for stop in (outline .. separator):gmatch("()" .. separator) do
    parts[#parts + 1], start = list:sub(start, stop - 1):match("^%s*(.-)%s*$"), stop + 1
  end
  return list == "" and {} or parts
end

local function parameter(name, declared)
  return { name = name:gsub("%?$", ""), type = declared, optional = name:sub(-1) == "?" }
end

local function overload(list)
  local form = {}
  for _, item in ipairs(catalogue.split(list, ",")) do
    local name, declared = item:match("^(%S+): (.*)")
    if name ~= "self" then form[#form + 1] = parameter(name, declared) end
  end
  return form
end

local forms, results, owner, topic = { {} }, {}, nil, nil

local function addFunction(name)
  local class, method = name:match("^(%w+):(.*)")
  local entry = { name = name, topic = topic, forms = forms, class = class and "love." .. class, method = method }
  table.insert(catalogue.functions, entry)
  for _, result in ipairs(results) do
    catalogue.producers[result] = catalogue.producers[result] or {}
    if name:find("[.:]new") or not class then table.insert(catalogue.producers[result], entry) end
  end
  forms, results = { {} }, {}
end

local RULES = {
  ["^%-%- From (%a+)"] = function(module) topic = module end,
  ["^%-%-%-@alias (%S+) ?(.*)"] = function(name, body)
    owner, catalogue.aliases[name] = name, body:find("^fun%(") and { body } or catalogue.split(body, "|")
  end,
  ["^%-%-%-| (%S+)"] = function(choice) table.insert(catalogue.aliases[owner], choice) end,
  ["^%-%-%-@class ([%w.]+):? ?(%S*)"] = function(name, parent)
    owner, catalogue.parents[name] = name, parent ~= "" and parent or nil
  end,
  ["^%-%-%-@field (%S+) (%S+)"] = function(name, declared)
    catalogue.fields[owner] = catalogue.fields[owner] or {}
    table.insert(catalogue.fields[owner], parameter(name, declared))
  end,
  ["^%-%-%-@param (%S+) (%S+)"] = function(name, declared)
    if name ~= "self" then table.insert(forms[1], parameter(name, declared)) end
  end,
  ["^%-%-%-@overload fun(%b())"] = function(list) table.insert(forms, overload(list:sub(2, -2))) end,
  ["^%-%-%-@return ([%w.]+)"] = function(result) table.insert(results, result) end,
  ["^function ([%w_.:]+)"] = addFunction,
  ["^([%w_.:]+)(%b())$"] = function(name, list)
    forms = { overload(list:sub(2, -2)) }
    addFunction(name)
  end,
}

for line in text:gmatch("[^\n]+") do
  for pattern, apply in pairs(RULES) do
    if line:find(pattern) then apply(line:match(pattern)) end
  end
end

function catalogue.isA(class, ancestor)
  return class == ancestor or (class ~= nil and catalogue.isA(catalogue.parents[class], ancestor))
end

return catalogue
