-- Texts by key in the player's language, and fonts that can show them.
local Phrasebook = require("kit.internal.Phrasebook")
local assets = require("kit.assets")
local check = require("kit.internal.check")
local files = require("kit.internal.files")
local newFont = require("kit.internal.newFont")

---@class kit.words
local words = {}

local BUILT_IN = "built-in"

local language, fallback = "en", "en"
--- By language in its plain form; false where there is none.
local books = {} ---@type table<string, kit.internal.Phrasebook|false>
--- The books to look in, in order. Nil until they are needed.
local chain ---@type kit.internal.Phrasebook[]?

local fontNames, fonts = {}, {} ---@type table<integer|string, any>, table<string, love.Font>

--- "pt_BR" and "pt-br" are one language.
local function plain(name)
  return (name:lower():gsub("_", "-"))
end

--- The name and path of each language that has a file.
local function listFiles()
  local found, folder = {}, assets.folders.words
  for _, item in ipairs(love.filesystem.getDirectoryItems(folder)) do
    local name = item:match("^(%w[%w_-]*)%.[Jj][Ss][Oo][Nn]$")
    if name then found[plain(name)] = { name = name, path = files.join(folder, item) } end
  end
  return found
end

local function bookOf(name)
  local key = plain(name)
  if not books[key] then
    local file = listFiles()[key]
    books[key] = file and Phrasebook(file.name, key, file.path) or false
  end
  return books[key]
end

--- "zh-Hant-TW" falls back on "zh-hant", and that on "zh".
local function lineageOf(name)
  local names = { plain(name) }
  while names[#names]:find("-", 1, true) do names[#names + 1] = names[#names]:match("^(.*)%-") end
  return names
end

local function chainOf(...)
  local found = {}
  for _, name in ipairs({ ... }) do
    for _, key in ipairs(lineageOf(name)) do found[#found + 1] = bookOf(key) or nil end
  end
  return found
end

---@return kit.internal.Phrasebook[]
local function getChain()
  chain = chain or chainOf(language, fallback)
  return chain --[[@as any]]
end

--- Adds texts to a language, over those of its file.
---@param name string Such as "en" or "pt-BR".
---@param texts table As in a file.
function words.add(name, texts)
  check.type(name, "string", "The language")
  check.type(texts, "table", "The texts")
  local book = bookOf(name) or Phrasebook(name, plain(name))
  book:add(texts)
  books[plain(name)], chain = book, nil
end

--- The languages that have a file or added texts, sorted.
---@return string[]
function words.getLanguages()
  local known, names = listFiles(), {}
  for key, book in pairs(books) do known[key] = book or known[key] end
  for _, entry in pairs(known) do names[#names + 1] = entry.name end
  table.sort(names)
  return names
end

local function checkLanguage(name)
  check.type(name, "string", "The language")
  if chainOf(name)[1] then return end
  check.fail("There is no language '%s': looked for %s/%s.json", name, assets.folders.words, name)
end

---@param name string Such as "de" or "pt-BR".
---@param fallbackName string? The language for texts that this one lacks. At first it is "en".
function words.setLanguage(name, fallbackName)
  checkLanguage(name)
  if fallbackName then checkLanguage(fallbackName) end
  chain = chainOf(name, fallbackName or fallback)
  language, fallback = name, fallbackName or fallback
end

---@return string
function words.getLanguage()
  return language
end

--- Whether the language or its fallback has this key.
---@param key string
---@return boolean
function words.has(key)
  for _, book in ipairs(getChain()) do
    if book:has(key) then return true end
  end
  return false
end

local function checkValues(values)
  check.that(values == nil or type(values) == "table", "values", "a table such as { count = 3 }", values)
end

--- The text for a key, with each `{name}` filled in. `values.count` chooses among plural forms.
---@param key string
---@param values table<string, any>?
---@return string
function words.get(key, values)
  check.type(key, "string", "The key")
  checkValues(values)
  local firstProblem
  for _, book in ipairs(getChain()) do
    if book:has(key) then
      local text, problem = book:get(key, values)
      if text then return text end
      firstProblem = firstProblem or problem
    end
  end
  if firstProblem then check.fail("%s", firstProblem) end
  return check.fail("There is no text '%s' in the language '%s'%s", key, language, Phrasebook.hint(getChain(), key))
end

--- What the kit's widgets show for a `text`: a function's result, a key's text, or else the value itself.
---@param text string|number|fun(): any
---@param values table<string, any>? Fill in a key's text, or any other string.
---@return string
function words.label(text, values)
  if type(text) == "function" then return tostring(text()) end
  if type(text) == "number" then return tostring(text) end
  check.that(type(text) == "string", "text", "a string or a function", text)
  if words.has(text) then return words.get(text, values) end
  checkValues(values)
  return values and Phrasebook.fill(text, values) or text
end

local function checkFontNames(names)
  check.that(type(names) == "table", "The fonts", "a list of names such as { \"serif\" }", names)
  for _, name in ipairs(names) do
    if name ~= BUILT_IN then assets.locate("font", name) end
  end
end

--- Names the fonts of `words.font`. A letter comes from the first that has it, and the built-in font is last.
---@param names table A list of names for `assets.font`, or "built-in". A list under a language's name goes first there.
function words.setFonts(names)
  checkFontNames(names)
  local kept = { unpack(names) }
  for key, list in pairs(names) do
    if type(key) == "string" then
      checkLanguage(key)
      checkFontNames(list)
      kept[plain(key)] = list
    end
  end
  fontNames, fonts = kept, {}
end

--- The font for the current language, with its fallbacks. Ask for it each time that you draw.
---@param size number
---@return love.Font
function words.font(size)
  if not next(fontNames) then return assets.font(size) end
  check.positive(size, "size")
  local key = language .. " " .. newFont.key(size)
  if not fonts[key] then
    local own, made = nil, {}
    for _, name in ipairs(lineageOf(language)) do own = own or fontNames[name] end
    for _, names in ipairs({ own or {}, fontNames, { BUILT_IN } }) do
      for _, name in ipairs(names) do
        made[#made + 1] = newFont.load(name ~= BUILT_IN and assets.locate("font", name) or nil, size)
      end
    end
    made[1]:setFallbacks(unpack(made, 2))
    fonts[key] = made[1]
  end
  return fonts[key]
end

return words
