-- The texts of one language, by keys with dots for their groups.
local Class = require("kit.Class")
local check = require("kit.internal.check")
local files = require("kit.internal.files")
local options = require("kit.internal.options")
local pluralForm = require("kit.internal.plurals")

local FORMS = { zero = true, one = true, two = true, few = true, many = true, other = true }
local MAX_DEPTH = 20

---@class kit.internal.Phrasebook: kit.Class
---@field name string As the game spells it.
---@field _language string
---@field _source string What errors call it.
---@field _read table<string, string|table<string, string>>
---@field _added table<string, string|table<string, string>>
---@overload fun(name: string, language: string, path?: string): kit.internal.Phrasebook
local Phrasebook = Class:extend()

local function isPlural(entry)
  for form, text in pairs(entry) do
    if not (FORMS[form] or tonumber(form)) or type(text) ~= "string" then return false end
  end
  for form in pairs(FORMS) do
    if entry[form] then return true end
  end
  return false
end

--- One slip among plural forms would make them a group, and the text would seem to be missing.
local function checkForms(entry, source, key)
  for form in pairs(FORMS) do
    if type(entry[form]) == "string" and entry[form]:find("{count}", 1, true) then
      for name in pairs(entry) do
        local meant = type(name) == "string" and options.nearest(name, FORMS)
        if meant and not entry[meant] then
          check.fail("%s: '%s' has the unknown plural form '%s'. Did you mean '%s'?", source, key, name, meant)
        end
      end
    end
  end
end

local function formsOf(entry)
  local forms = {}
  for form, text in pairs(entry) do forms[tonumber(form) or form] = text ~= "" and text or nil end
  return next(forms) and forms or nil
end

local function flatten(texts, prefix, into, source, depth)
  if depth > MAX_DEPTH then check.fail("%s: groups are nested more than %d deep", source, MAX_DEPTH) end
  for name, entry in pairs(texts) do
    local key = prefix .. tostring(name)
    if type(entry) == "table" then
      if isPlural(entry) then into[key] = formsOf(entry) else checkForms(entry, source, key) end
      flatten(entry, key .. ".", into, source, depth + 1)
    elseif type(entry) ~= "string" then
      check.fail("%s: '%s' must be a text or a group of texts, not %s", source, key, check.show(entry))
    elseif entry ~= "" then
      -- Translation tools leave an empty text where there is no translation yet.
      into[key] = entry
    end
  end
  return into
end

local function load(book)
  local texts = files.readJson(book._source)
  if type(texts) ~= "table" then check.fail("%s: expected an object of texts", book._source) end
  book._read = flatten(texts, "", {}, book._source, 1)
end

---@param name string
---@param language string In lower case.
---@param path string?
function Phrasebook:new(name, language, path)
  self.name, self._language, self._source = name, language, path or "The language '" .. name .. "'"
  self._read, self._added = {}, {}
  if path then files.follow(self, load) end
end

---@param texts table
function Phrasebook:add(texts)
  for key, entry in pairs(flatten(texts, "", {}, self._source, 1)) do self._added[key] = entry end
end

---@param key string
---@return boolean
function Phrasebook:has(key)
  return (self._added[key] or self._read[key]) ~= nil
end

local function chooseForm(book, key, forms, count)
  if type(count) ~= "number" or count ~= count then
    check.fail("%s: '%s' has plural forms, and needs a number as count, not %s", book._source, key, check.show(count))
  end
  local form = pluralForm(book._language, count)
  return forms[count] or forms[form] or forms.other, form
end

--- Fills in each `{name}`. One that has no value is an error in a book's text, and stays as it is in any other.
---@param text string
---@param values table<string, any>?
---@param book kit.internal.Phrasebook?
---@param key string?
---@return string
function Phrasebook.fill(text, values, book, key)
  if not text:find("{", 1, true) then return text end
  return (text:gsub("{({?)([%a_\128-\255][%w_\128-\255]*)}(}?)", function(opening, name, closing)
    if opening ~= "" and closing ~= "" then return "{" .. name .. "}" end
    local value = values and values[name]
    if value == nil and book then check.fail("%s: '%s' needs a value for {%s}", book._source, key, name) end
    return value ~= nil and opening .. tostring(value) .. closing
  end))
end

---@param key string One that it has.
---@param values table<string, any>?
---@return string? text Nil if it lacks the plural form.
---@return string? problem
function Phrasebook:get(key, values)
  local text, form = self._added[key] or self._read[key], nil ---@type any, string?
  local count = values and values.count
  if type(text) == "table" then text, form = chooseForm(self, key, text, count) end
  if text then return Phrasebook.fill(text, values, self, key) end
  return nil, ("%s: '%s' needs the form '%s' for a count of %s"):format(self._source, key, form, count)
end

--- A sentence that suggests a key of these books, or nothing.
---@param books kit.internal.Phrasebook[]
---@param key string
---@return string
function Phrasebook.hint(books, key)
  for _, book in ipairs(books) do
    local meant = options.nearest(key, book._added) or options.nearest(key, book._read)
    if meant then return ". Did you mean '" .. meant .. "'?" end
  end
  return ""
end

return Phrasebook
