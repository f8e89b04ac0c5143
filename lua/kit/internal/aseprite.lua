-- Reads the JSON that Aseprite exports beside a sprite sheet, in the Hash or the Array layout.
local check = require("kit.internal.check")
local files = require("kit.internal.files")

-- Aseprite's own limit, for frames and for repeats.
local MOST_FRAMES = 65535
local MOST_TAGGED_FRAMES, FARTHEST = 1000000, 2 ^ 24
local DIRECTIONS = {
  forward = {}, reverse = { backwards = true },
  pingpong = { bounces = true }, pingpong_reverse = { backwards = true, bounces = true },
}

---@class kit.internal.Cut Where a frame is in the image, and where that part lies in the whole, untrimmed frame.
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field left number
---@field top number
---@field fullWidth integer
---@field fullHeight integer
---@field duration number
---@field name string
---@field moment integer Its place on Aseprite's timeline, from 0.

---@class kit.internal.Tag
---@field frames integer[] One round.
---@field loop boolean
---@field steps integer How many frames it shows if it does not loop.

local aseprite = {}

--- A missing list is an empty one.
local function listOf(value, name)
  if value == nil then return {} end
  check.type(value, "table", name)
  local count = 0
  for _ in pairs(value) do count = count + 1 end
  for index = 1, count do check.that(type(value[index]) == "table", name, "a list of objects", value[index]) end
  return value
end

local function numbersOf(object, name, lowest, first, second)
  check.that(type(object) == "table", name, "an object", object)
  for _, key in ipairs({ first, second }) do check.whole(object[key], lowest, FARTHEST, name .. "." .. key) end
  return object[first], object[second]
end

local function readCut(entry, name, number, sheet)
  local label = ("%s: frame %d"):format(sheet.path, number)
  check.that(type(entry) == "table", label, "an object", entry)
  if entry.rotated then check.fail("%s is rotated in the image. Export it without rotation", label) end
  local cut, milliseconds = { name = type(name) == "string" and name or "", moment = number - 1 }, entry.duration or 100
  check.positive(milliseconds, label .. ": duration")
  cut.duration = milliseconds / 1000
  cut.x, cut.y = numbersOf(entry.frame, label .. ": frame", 0, "x", "y")
  cut.width, cut.height = numbersOf(entry.frame, label .. ": frame", 1, "w", "h")
  if cut.x + cut.width > sheet.width or cut.y + cut.height > sheet.height then
    check.fail("%s lies outside the image of %d by %d pixels", label, sheet.width, sheet.height)
  end
  cut.fullWidth, cut.fullHeight = numbersOf(entry.sourceSize, label .. ": sourceSize", 1, "w", "h")
  local left, top = numbersOf(entry.spriteSourceSize, label .. ": spriteSourceSize", -FARTHEST, "x", "y")
  local width, height = numbersOf(entry.spriteSourceSize, label .. ": spriteSourceSize", 1, "w", "h")
  -- Inner padding makes the part of the image bigger than the picture in it.
  cut.left, cut.top = left - (cut.width - width) / 2, top - (cut.height - height) / 2
  return cut
end

local function readCuts(frames, keys, sheet)
  local isHash, cuts = keys and keys[1], {}
  local entries = isHash and keys or listOf(frames, sheet.path .. ": frames")
  check.whole(#entries, 1, MOST_FRAMES, sheet.path .. ": the number of frames")
  for number, entry in ipairs(entries) do
    cuts[number] = readCut(isHash and frames[entry] or entry, isHash and entry or entry.filename, number, sheet)
  end
  return cuts
end

--- Aseprite calls a frame "title (layer) #tag 0.aseprite", with the layer and the tag only if it splits by them.
--- Returns what comes before the number, the number, and whether the name has that form and is not the artist's own.
local function parseName(name)
  local stem = name:match("^(.*)%.[Aa][Ss][Ee]$") or name:match("^(.*)%.aseprite$")
  local text = stem or name:gsub("%.%a+$", "")
  local digits = text:reverse():match("^%d*")
  return text:sub(1, #text - #digits), tonumber(digits:reverse()), stem ~= nil
end

--- For an export with Split Tags, the frames of each tag by its name. Its `from` and `to` are of no use there.
local function splitByTags(cuts, names)
  local groups = {}
  for frame, cut in ipairs(cuts) do
    local series, number = parseName(cut.name)
    local rest = series:match(" #(.*)$")
    if not rest then return nil end
    -- A tag of one frame may have no number after it.
    local name = number and names[rest:sub(1, -2)] and rest:sub(1, -2) or rest .. (number or "")
    if not names[name] then return nil end
    groups[name] = groups[name] or {}
    table.insert(groups[name], frame)
  end
  return groups
end

local function withOption(path, option, symptom)
  return ('%s: %s. Export it without "%s"'):format(path, symptom, option)
end

--- Why the frames are not one whole timeline, as far as their names tell.
local function findFlaw(path, cuts, isSplit)
  local lastSeries, lastNumber, firstOwner, gap
  for _, cut in ipairs(cuts) do
    local series, number, isUsual = parseName(cut.name)
    local owner = isUsual and (isSplit and series:gsub(" #.*", "") or series:gsub(" $", "")) or nil
    firstOwner = firstOwner or owner
    if owner and owner ~= firstOwner then
      if owner:find(" %(") then return withOption(path, "Split Layers", "each layer has frames of its own") end
      return ("%s: it holds several sprites, such as '%s' and '%s'. Export each by itself"):format(
        path, firstOwner, owner)
    end
    -- The name of a lone frame has no number, but its title may end in one.
    local startsAtZero = isUsual and not isSplit and #cuts > 1 and series:find(" $")
    local expected = series == lastSeries and lastNumber and lastNumber + 1 or startsAtZero and 0
    if expected and number and number > expected then
      gap = gap or withOption(path, "Ignore Empty", ("a frame is missing before '%s'"):format(cut.name))
    end
    lastSeries, lastNumber = series, number
  end
  return gap
end

local function newTag(run, direction, repeats)
  local frames, count = {}, #run
  for index = 1, count do frames[index] = run[direction.backwards and count + 1 - index or index] end
  if not direction.bounces or count == 1 then
    return { frames = frames, loop = repeats == 0, steps = count * math.max(repeats, 1) }
  end
  for index = count - 1, 2, -1 do frames[#frames + 1] = frames[index] end
  -- Each way counts as one repeat, and the frame at a turn is shown once.
  return { frames = frames, loop = repeats == 0, steps = 1 + (count - 1) * (repeats == 0 and 2 or repeats) }
end

local function range(first, last)
  local frames = {}
  for frame = first, last do frames[#frames + 1] = frame end
  return frames
end

local function readTag(entry, sheet, group)
  local label, path = ("%s: tag '%s'"):format(sheet.path, entry.name), sheet.path
  check.whole(entry.from, 0, MOST_FRAMES, label .. ": from")
  check.whole(entry.to, entry.from, MOST_FRAMES, label .. ": to")
  local direction, repeats = DIRECTIONS[entry.direction or "forward"], entry["repeat"] or 0
  check.that(direction, label .. ": direction", "forward, reverse, pingpong or pingpong_reverse", entry.direction)
  repeats = tonumber(repeats) or repeats
  check.whole(repeats, 0, MOST_FRAMES, label .. ": repeat")
  if group and #group ~= entry.to - entry.from + 1 then
    local symptom = ("tag '%s' has %d frames, not %d"):format(entry.name, #group, entry.to - entry.from + 1)
    check.fail("%s", withOption(path, #group <= entry.to - entry.from and "Ignore Empty" or "Split Layers", symptom))
  elseif not group and entry.to >= #sheet.cuts then
    check.fail('%s ends at frame %d, but there are %d. Export all frames, without "Ignore Empty" or "Split Tags"',
      label, entry.to + 1, #sheet.cuts)
  end
  for index, frame in ipairs(group or {}) do sheet.cuts[frame].moment = entry.from + index - 1 end
  return newTag(group or range(entry.from + 1, entry.to + 1), direction, repeats)
end

local function readTags(entries, sheet)
  local path, tags, named, total = sheet.path, {}, {}, 0
  for _, entry in ipairs(entries) do
    check.type(entry.name, "string", path .. ": the name of a tag")
    if named[entry.name] then check.fail("%s: two tags are called '%s'. Rename one", path, entry.name) end
    named[entry.name] = true
  end
  local groups = splitByTags(sheet.cuts, named)
  local flaw = findFlaw(path, sheet.cuts, groups ~= nil)
  if not entries[1] then
    -- Its frames are still good for sprites, and for clips made by hand.
    if flaw then return {}, flaw end
    return { all = newTag(range(1, #sheet.cuts), DIRECTIONS.forward, 0) }
  end
  if flaw then check.fail("%s", flaw) end
  for _, entry in ipairs(entries) do
    -- An export of one tag still lists the others.
    if not groups or groups[entry.name] then
      tags[entry.name] = readTag(entry, sheet, groups and groups[entry.name])
      total = total + #tags[entry.name].frames
      if total > MOST_TAGGED_FRAMES then check.fail("%s: its tags have over %d frames", path, MOST_TAGGED_FRAMES) end
    end
  end
  return tags
end

--- The keys of each slice, by its name. A key holds from its moment until the next key's.
local function readSlices(entries, path)
  local slices = {}
  for _, entry in ipairs(entries) do
    check.type(entry.name, "string", path .. ": the name of a slice")
    local label, keys = ("%s: slice '%s'"):format(path, entry.name), {}
    for index, key in ipairs(listOf(entry.keys, label .. ": keys")) do
      check.whole(key.frame, 0, MOST_FRAMES, label .. ": frame")
      local box = {}
      box.x, box.y = numbersOf(key.bounds, label .. ": bounds", -FARTHEST, "x", "y")
      box.width, box.height = numbersOf(key.bounds, label .. ": bounds", 0, "w", "h")
      if key.pivot then
        local x, y = numbersOf(key.pivot, label .. ": pivot", -FARTHEST, "x", "y")
        box.pivotX, box.pivotY = box.x + x, box.y + y
      end
      keys[index] = { moment = key.frame, box = box.width * box.height > 0 and box or nil }
    end
    slices[entry.name] = slices[entry.name] or keys
  end
  return slices
end

--- The JSON may name a place on the artist's machine, a file that has been renamed since, or none.
local function findImage(path, named)
  local own = path:gsub("^.*/", ""):gsub("%.%w+$", "") .. ".png"
  if type(named) ~= "string" then return files.beside(path, own) end
  local bare = named:gsub("^.*[/\\]", "")
  for _, relative in ipairs({ named, bare, own }) do
    local ok, found = pcall(files.beside, path, relative)
    if ok then return found end
  end
  return check.fail("%s: its image '%s' is not there. Put it beside this file", path, bare)
end

--- Returns the `image` (a path) with its `width` and `height`, and the `cuts`, `tags` and `slices`. With no tags,
--- `isUntagged` is true, and there is either the tag "all" or a `flaw` that says why there cannot be.
---@param path string
---@return table
function aseprite.read(path)
  local extension, order = path:lower():match("%.(%w+)$"), {}
  if extension == "aseprite" or extension == "ase" or extension == "png" then
    check.fail("%s: a sheet's file is the JSON from Aseprite's Export Sprite Sheet, not the .%s file", path, extension)
  end
  local data = files.readJson(path, order)
  if type(data) ~= "table" or type(data.frames) ~= "table" or type(data.meta) ~= "table" then
    check.fail("%s is not a sprite sheet from Aseprite, which has 'frames' and 'meta'", path)
  end
  local sheet, tags = { path = path }, listOf(data.meta.frameTags, path .. ": frameTags")
  sheet.width, sheet.height = numbersOf(data.meta.size, path .. ": size", 1, "w", "h")
  sheet.cuts, sheet.isUntagged = readCuts(data.frames, order[data.frames], sheet), not tags[1]
  sheet.tags, sheet.flaw = readTags(tags, sheet)
  sheet.slices = readSlices(listOf(data.meta.slices, path .. ": slices"), path)
  sheet.image = findImage(path, data.meta.image)
  return sheet
end

return aseprite
