-- Checks a dialogue's lines, and copies them so that the game's tables are never changed.
local assets = require("kit.assets")
local check = require("kit.internal.check")
local options = require("kit.internal.options")

local script = {}

local TEXT = { string = true, number = true, ["function"] = true, rule = "a string or a function" }
local FUNCTION = { ["function"] = true, rule = "a function" }
local NAME = { string = true, rule = "a string" }
local KINDS = {
  text = TEXT, speaker = TEXT, label = NAME, jump = NAME, condition = FUNCTION, onShow = FUNCTION, onChoose = FUNCTION,
  finish = { boolean = true, rule = "true or false" }, speed = { number = true, rule = "a number" },
  choices = { table = true, rule = "a list" }, values = { table = true, ["function"] = true, rule = "a table" },
  portrait = { string = true, userdata = true, rule = "an image or its name" },
}
local LINE_KEYS = "text speaker portrait speed values label jump finish condition choices onShow"
local CHOICE_KEYS = "text values jump finish condition onChoose"

---@param speed any
---@param name string
function script.checkSpeed(speed, name)
  check.that(type(speed) == "number" and speed > 0, name, "a number above 0", speed)
end

---@return any
local function copy(entry, keys, where)
  if TEXT[type(entry)] then return { text = entry } end
  check.that(type(entry) == "table", where:gsub("^l", "L"), "a string or a table", entry)
  options.check(entry, keys, where)
  local own = {}
  for key, value in pairs(entry) do
    check.that(KINDS[key][type(value)], ("The %s of %s"):format(key, where), KINDS[key].rule, value)
    own[key] = value
  end
  if own.jump and own.finish then check.fail("There is both a jump and a finish in %s", where) end
  return own
end

local function readLine(entry, where)
  local line = copy(entry, LINE_KEYS, where)
  if line.speed then script.checkSpeed(line.speed, "The speed of " .. where) end
  if type(line.portrait) == "string" then line.portrait = assets.image(line.portrait) end
  if line.portrait and not (line.portrait.typeOf and line.portrait:typeOf("Texture")) then
    check.that(false, "The portrait of " .. where, KINDS.portrait.rule, line.portrait)
  end
  if not line.text and (line.choices or line.speaker or line.portrait) then
    check.fail("There is no text in %s", where)
  end
  local given = line.choices
  if not given then return line end
  options.check(given, "[]", "the choices of " .. where)
  line.choices = {}
  for index = 1, table.maxn(given) do
    local place = ("%s, choice %d"):format(where, index)
    line.choices[index] = copy(given[index], CHOICE_KEYS, place)
    if not line.choices[index].text then check.fail("There is no text in %s", place) end
  end
  return line
end

--- Returns the lines of a table's list part, and the index of each label.
---@param list table
---@return kit.Dialogue.Line[]
---@return table<string, integer>
function script.read(list)
  local lines, labels = {}, {}
  for index = 1, table.maxn(list) do
    lines[index] = readLine(list[index], ("line %d of the dialogue"):format(index))
    local label = lines[index].label
    if labels[label] then
      check.fail("Lines %d and %d of the dialogue have the label '%s'", labels[label], index, label)
    end
    if label then labels[label] = index end
  end
  for index, line in ipairs(lines) do
    for _, entry in ipairs({ line, unpack(line.choices or {}) }) do
      if entry.jump and not labels[entry.jump] then
        check.fail("Line %d of the dialogue jumps to '%s', but no line has that label", index, entry.jump)
      end
    end
  end
  return lines, labels
end

return script
