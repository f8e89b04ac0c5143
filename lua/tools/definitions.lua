-- Makes the definitions for LÖVE 12, by applying the changes in lua/types/12 to those for 11.
--
-- A paragraph there declares one function, class or alias. With a description, it takes the place of the one that has
-- its name. Without one, it adds overloads or values to that. A class always keeps the fields that it does not repeat.
-- A line `-- gone: NAME...`, `-- deprecated: NAME...` or `-- merged: OLD NEW` changes what 11 has declared.

---@class runtime.Declaration
---@field name string? As in `love.graphics.draw`, `Font:getWidth` or `love.Font`.
---@field file string
---@field lines string[]

local DEFINITIONS, CHANGES = "^types/", "^types/12/"

--- Adds a file's paragraphs to `list`.
---@param list runtime.Declaration[]
---@param file string
---@param text string
local function parse(list, file, text)
  for paragraph in (text .. "\n\n"):gmatch("([^\n].-\n)\n") do
    local lines, body = {}, "\n" .. paragraph
    for line in paragraph:gmatch("[^\n]+") do lines[#lines + 1] = line end
    local name = body:match("\nfunction ([%w_.:]+)") or body:match("@class ([%w_.]+)") or body:match("@alias (%S+)")
    if lines[1] ~= "---@meta" then list[#list + 1] = { name = name, file = file, lines = lines } end
  end
end

---@param lines string[]
---@param pattern string
---@return integer?
local function find(lines, pattern)
  for index, line in ipairs(lines) do
    if line:find(pattern) then return index end
  end
end

---@param lines string[]
---@param field string
local function removeField(lines, field)
  local index = find(lines, "^%-%-%-@field " .. field .. "[? ]")
  return index and table.remove(lines, index)
end

--- Puts an annotation after the others.
---@param lines string[]
---@param line string
local function annotate(lines, line)
  table.insert(lines, find(lines, "^[^-]") or #lines + 1, line)
end

---@param old runtime.Declaration
---@param new runtime.Declaration
local function change(old, new)
  local isDescribed, class = new.lines[1]:find("^%-%-%- "), find(old.lines, "@class ")
  if isDescribed and not class then
    old.lines = new.lines
    return
  end
  if isDescribed and class then
    for _ = 2, class do table.remove(old.lines, 1) end
    table.insert(old.lines, 1, new.lines[1])
  end
  for _, line in ipairs(new.lines) do
    local field = line:match("^%-%-%-@field ([%w_]+)")
    if field then removeField(old.lines, field) end
    if field or line:find("^%-%-%-@overload ") or line:find("^%-%-%-| ") then annotate(old.lines, line) end
    -- A class with no methods in 11 has no local.
    if line:find("^local ") and not find(old.lines, "^local ") then table.insert(old.lines, line) end
  end
end

--- Has a text name the classes that others are merged into.
---@param text string
---@param merged table<string, string>
---@return string
local function rename(text, merged)
  text = text:gsub("%f[%w]love%.(%u%w*)", function(class) return merged[class] and "love." .. merged[class] end)
  -- The other old names are still good words for what they were.
  return (text:gsub("%f[%w]Fixture(s?)%f[%W]", "Shape%1"))
end

---@param declared table<string, runtime.Declaration>
---@param verb string
---@param name string
local function follow(declared, verb, name)
  local class, field = name:match("^(.*)%.([%w_]+)$")
  if verb == "deprecated" and declared[name] then
    annotate(declared[name].lines, "---@deprecated")
  elseif verb == "gone" and declared[name] then
    declared[name] = nil
  elseif not (verb == "gone" and field and declared[class] and removeField(declared[class].lines, field)) then
    error(("lua/types/12 says that %s is %s, but 11 has no such name"):format(name, verb))
  end
end

--- A method follows its class, since that is a local of one file.
---@param list runtime.Declaration[]
---@param declared table<string, runtime.Declaration>
---@param files table<string, string> Gets the texts.
local function write(list, declared, files)
  local kept, methods = {}, {}
  for _, item in ipairs(list) do
    local class = item.name and item.name:match("^(%w+):")
    if class and declared[item.name] == item then
      local owner = "love." .. class
      assert(declared[owner], item.name .. " has no class")
      methods[owner] = (methods[owner] or "") .. "\n" .. table.concat(item.lines, "\n") .. "\n"
    elseif not item.name or declared[item.name] == item then
      kept[#kept + 1] = item
    end
  end
  for _, item in ipairs(kept) do
    local text = table.concat(item.lines, "\n") .. "\n" .. (methods[item.name] or "")
    files[item.file] = (files[item.file] or "---@meta\n") .. "\n" .. text
  end
end

---@param paths string[] In `lua/`. A file outside `types/` only gets the new names of the classes.
---@param read fun(path: string): string
---@return table<string, string> files Those for 12, by their paths.
return function(paths, read)
  local changes, orders, merged = {}, {}, {}
  local function takeOrder(verb, names)
    if verb == "merged" then
      merged[names:match("^%S+")] = names:match("%S+$")
    else
      for name in names:gmatch("%S+") do orders[#orders + 1] = { verb, name } end
    end
    return ""
  end
  for _, path in ipairs(paths) do
    if path:find(CHANGES) then
      parse(changes, (path:gsub(CHANGES, "types/")), (read(path):gsub("%f[^\n]%-%- (%l+): ([^\n]*)\n", takeOrder)))
    end
  end

  local files, list, declared = {}, {}, {}
  for _, path in ipairs(paths) do
    if not path:find(DEFINITIONS) then
      files[path] = rename(read(path), merged)
    elseif not path:find(CHANGES) then
      -- Only the methods of a merged class are left.
      local text = read(path):gsub("@class love%.(%w+)", function(class) return merged[class] and "@class merged" end)
      text = text:gsub("\nfunction (%w+):", function(class) return "\nfunction " .. (merged[class] or class) .. ":" end)
      parse(list, path, rename(text, merged))
    end
  end
  for _, item in ipairs(list) do
    if item.name and item.name ~= "merged" then declared[item.name] = item end
  end

  for _, order in ipairs(orders) do follow(declared, order[1], order[2]) end
  for _, item in ipairs(changes) do
    assert(item.name, "a paragraph for 12 in " .. item.file .. " declares nothing")
    if declared[item.name] then
      change(declared[item.name], item)
    else
      list[#list + 1], declared[item.name] = item, item
    end
  end
  write(list, declared, files)
  return files
end
