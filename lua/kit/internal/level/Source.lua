-- One file of a level. It reads fields of the file's tables by type, and fails with the file's name and line.
-- XML gives every value as a string, so a number or a flag may be one.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local files = require("kit.internal.files")

---@class kit.internal.level.Source: kit.Class
---@field path string
---@overload fun(fields: table): kit.internal.level.Source
local Source = Class:extend()

local FLAGS = { [true] = true, [false] = false, ["1"] = true, ["0"] = false, ["true"] = true, ["false"] = false }

---@param node table? What is wrong. One that came from XML knows its line.
---@param format string
---@param ... any
function Source:fail(node, format, ...)
  local line = node and tonumber(node._line)
  check.fail("%s%s: %s", self.path, line and ":" .. line or "", format:format(...))
end

---@param node table?
---@param feature string
---@param advice string?
function Source:unsupported(node, feature, advice)
  self:fail(node, "%s is not supported%s", feature, advice and ". " .. advice or "")
end

local function refuse(source, node, key, rule)
  local value, name = node[key], type(key) == "number" and "item " .. key or "'" .. key .. "'"
  if value == nil then source:fail(node, "%s is missing; it must be %s", name, rule) end
  source:fail(node, "%s must be %s, not %s", name, rule, check.show(value):sub(1, 40))
end

--- In this and the next methods, a field with no `default` must be there.
---@param node table
---@param key string|integer
---@param default number?
---@return number
function Source:number(node, key, default)
  local value = node[key]
  if value == nil then value = default else value = tonumber(value) end
  if not (value and math.abs(value) < math.huge) then refuse(self, node, key, "a number") end
  return value --[[@as number]]
end

---@param node table
---@param key string|integer
---@param lowest number
---@param highest number
---@param default integer?
---@return integer
function Source:whole(node, key, lowest, highest, default)
  local value = self:number(node, key, default)
  if value % 1 ~= 0 or value < lowest or value > highest then
    refuse(self, node, key, ("a whole number from %.0f to %.0f"):format(lowest, highest))
  end
  return value --[[@as integer]]
end

---@param node table
---@param key string|integer
---@param default string?
---@return string
function Source:text(node, key, default)
  local value = node[key]
  if value == nil then value = default end
  if type(value) ~= "string" then refuse(self, node, key, "a text") end
  return value
end

--- Nil for a text that is empty or left out.
---@param node table
---@param key string|integer
---@return string?
function Source:word(node, key)
  local value = self:text(node, key, "")
  return value ~= "" and value or nil
end

---@param node table
---@param key string|integer
---@param default boolean
---@return boolean
function Source:flag(node, key, default)
  if node[key] == nil then return default end
  if FLAGS[node[key]] == nil then refuse(self, node, key, "true or false") end
  return FLAGS[node[key]] == true
end

--- What `choices` has for the field's text. Any other text is a feature that is not supported.
---@param node table
---@param key string
---@param choices table<string, any>
---@param default string?
---@param noun string
---@return any
function Source:choice(node, key, choices, default, noun)
  local name = self:word(node, key) or default or self:text(node, key)
  if choices[name] == nil then self:unsupported(node, ("the %s '%s'"):format(noun, name)) end
  return choices[name]
end

--- Red, green, blue and alpha, from #RRGGBB or #AARRGGBB. Nil if it is left out.
---@param node table
---@param key string|integer
---@return number[]?
function Source:color(node, key)
  local text = self:word(node, key)
  if not text then return nil end
  local digits = text:match("^#?(%x+)$") or ""
  if #digits == 6 then digits = "ff" .. digits end
  if #digits ~= 8 then refuse(self, node, key, "a colour such as #ff8000") end
  local function channel(first) return tonumber(digits:sub(first, first + 1), 16) / 255 end
  return { channel(3), channel(5), channel(7), channel(1) }
end

--- A table that is left out is an empty one.
---@param node table
---@param key string|integer
---@return table
function Source:table(node, key)
  local value = node[key]
  if value == nil then return {} end
  if type(value) ~= "table" then refuse(self, node, key, "a list or an object") end
  return value
end

--- A list of tables.
---@param node table
---@param key string
---@return table[]
function Source:list(node, key)
  local list = self:table(node, key)
  for index, item in pairs(list) do
    if type(index) ~= "number" or type(item) ~= "table" or (index > 1 and list[index - 1] == nil) then
      refuse(self, node, key, "a list of objects")
    end
  end
  return list
end

--- The path of a file that the level needs.
---@param node table
---@param key string
---@return string
function Source:file(node, key)
  return files.beside(self.path, self:text(node, key))
end

--- The path that a custom property names. The game may never read it, so it need not exist.
---@param node table
---@param key string|integer
---@return string?
function Source:mention(node, key)
  local relative = self:word(node, key)
  return relative and (files.resolve(self.path, relative))
end

return Source
