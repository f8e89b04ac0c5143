-- love.arg and love.path: undocumented helpers that games and their copies of love.run use.

love.arg = {
  ---@type table<string, { a: integer, set: boolean?, arg: table? }>
  options = { console = { a = 0 }, fused = { a = 0 }, game = { a = 1 } },
  ---@type table<integer, boolean> The entries of `arg` that are not meant for the game.
  optionIndices = {},
}

--- The entry of `arguments` with the lowest index, and that index.
---@param arguments table<integer, string>
---@return string?, integer
function love.arg.getLow(arguments)
  local lowest = 0x7fffffff
  for index in pairs(arguments) do
    if type(index) == "number" and index < lowest then lowest = index end
  end
  return arguments[lowest], lowest
end

--- The arguments that follow the game's path, from index 1 on. Those before it keep their place.
---@param arguments table<integer, string>
---@return string[]
function love.arg.parseGameArguments(arguments)
  local kept, skipped = {}, 0
  for index = select(2, love.arg.getLow(arguments)), #arguments do
    if love.arg.optionIndices[index] then
      skipped = skipped + 1
    else
      kept[index - skipped] = arguments[index]
    end
  end
  return kept
end

--- Marks an option as given, with the values that start at `arg[first]`.
---@param option { a: integer, set: boolean?, arg: table? }
---@param first integer
---@return integer count How many values it takes.
function love.arg.parseOption(option, first)
  option.set, option.arg = true, { unpack(arg, first, first + option.a - 1) }
  for index = first, first + option.a - 1 do love.arg.optionIndices[index] = true end
  return option.a
end

--- Notes the options that LÖVE itself takes from `arg`. The first word is the game, unless that is known.
function love.arg.parseOptions()
  local options = love.arg.options
  for index, word in ipairs(arg) do
    local option = word == "--fused" and options.fused or word == "--console" and options.console
    if index == 1 and not options.game.set then
      love.arg.parseOption(options.game, index)
    elseif option then
      love.arg.parseOption(option, index + 1)
      love.arg.optionIndices[index] = true
    end
  end
end

love.path = {}

---@param path string
---@return string
function love.path.normalslashes(path)
  return (path:gsub("\\", "/"))
end

---@param path string
---@return string
function love.path.endslash(path)
  return path:sub(-1) == "/" and path or path .. "/"
end

--- Whether the path is absolute.
---@param path string
---@return boolean
function love.path.abs(path)
  return path:find("^[/\\]") ~= nil or path:find("^%a:") ~= nil
end

---@param path string
---@return string
function love.path.getFull(path)
  if not love.path.abs(path) then path = love.path.endslash(love.filesystem.getWorkingDirectory()) .. path end
  return (love.path.normalslashes(path):gsub("/%.$", ""))
end

--- The last part of the path.
---@param path string
---@return string
function love.path.leaf(path)
  return path:match("([^/\\]+)[/\\]*$") or ""
end
