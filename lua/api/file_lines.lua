-- File:lines. Each iterator keeps a position of its own.
local File, lines = ...
local start, nextLine = lines.start, lines.next

---@return fun(): string?
function File:lines()
  start(self)
  local position = 0
  return function()
    local line, following = nextLine(self, position)
    if not line then return end
    position = following
    return line
  end
end
