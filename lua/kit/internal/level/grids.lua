-- The ways in which cells are laid out. Cells are the editor's, counted from 0, and may be negative.
local grids = {}

local ceil, floor = math.ceil, math.floor

---@class kit.internal.level.Grid
---@field kind "orthogonal"|"isometric"|"staggered"|"hexagonal"
---@field width number Of a cell's box.
---@field height number
---@field corner fun(x: integer, y: integer): number, number The top left of a cell's box.
---@field cells fun(left: number, top: number, right: number, bottom: number): integer, integer, integer, integer
---@field depth (fun(x: integer, y: integer): number)? Lower is drawn first. By default, row by row.
---@field project (fun(x: number, y: number): number, number)? Where an object's coordinates are, if not as they say.
---@field squash number? Stretches distances down the screen, so that the nearest middle is that of a point's own cell.

-- More than any map has cells across.
local LINE = 2 ^ 24

local function lattice(grid, stepX, stepY)
  function grid.cells(left, top, right, bottom)
    return floor((left - grid.width * 1.5) / stepX), floor((top - grid.height * 1.5) / stepY),
      floor(right / stepX), floor(bottom / stepY)
  end
  return grid
end

---@param width number
---@param height number
---@param stepX integer? -1 draws from right to left.
---@param stepY integer? -1 draws from the bottom up.
---@return kit.internal.level.Grid
function grids.orthogonal(width, height, stepX, stepY)
  local grid = lattice({ kind = "orthogonal", width = width, height = height }, width, height)
  function grid.corner(x, y) return x * width, y * height end
  if stepX == -1 or stepY == -1 then
    function grid.depth(x, y) return y * stepY * LINE + x * stepX end
  end
  return grid
end

---@param width number
---@param height number
---@param rows integer They decide how far right the first cell is.
---@return kit.internal.level.Grid
function grids.isometric(width, height, rows)
  local grid = { kind = "isometric", width = width, height = height, squash = width / height }
  local apex = floor(rows * width / 2)
  function grid.corner(x, y) return apex + (x - y - 1) * width / 2, (x + y) * height / 2 end
  function grid.depth(x, y) return (x + y) * LINE + x end
  function grid.project(x, y) return apex + (x - y) / height * width / 2, (x + y) / 2 end
  function grid.cells(left, top, right, bottom)
    left, top, right, bottom = (left - apex) / width, top / height, (right - apex) / width, bottom / height
    return floor(top + left) - 1, floor(top - right) - 1, ceil(bottom + right), ceil(bottom - left)
  end
  return grid
end

--- Every other row, or column, is shifted by half a cell. With a `side` of 0 the cells are diamonds.
---@param kind "staggered"|"hexagonal"
---@param width number
---@param height number
---@param side number
---@param isColumns boolean Whether columns are shifted, not rows.
---@param shifted integer 0 shifts the even ones, and 1 the odd ones.
---@return kit.internal.level.Grid
function grids.staggered(kind, width, height, side, isColumns, shifted)
  width, height = math.max(2, width - width % 2), math.max(2, height - height % 2)
  local stepX = isColumns and floor((width - side) / 2) + side or width
  local stepY = isColumns and height or floor((height - side) / 2) + side
  local grid = lattice({ kind = kind, width = width, height = height }, stepX, stepY)
  grid.squash = side == 0 and width / height or 1
  function grid.corner(x, y)
    if isColumns then return x * stepX, y * stepY + (x % 2 == shifted and height / 2 or 0) end
    return x * stepX + (y % 2 == shifted and width / 2 or 0), y * stepY
  end
  if isColumns then
    function grid.depth(x, y) return (2 * y + (x % 2 == shifted and 1 or 0)) * LINE + x end
  end
  return grid
end

--- The cell at a point.
---@param grid kit.internal.level.Grid
---@param pointX number
---@param pointY number
---@return integer x, integer y
function grids.locate(grid, pointX, pointY)
  if not grid.squash then return floor(pointX / grid.width), floor(pointY / grid.height) end
  local firstX, firstY, lastX, lastY = grid.cells(pointX, pointY, pointX, pointY)
  local least, foundX, foundY = math.huge, firstX, firstY
  for down = 0, lastY - firstY do
    for across = 0, lastX - firstX do
      local left, top = grid.corner(firstX + across, firstY + down)
      local distance = (left + grid.width / 2 - pointX) ^ 2 + ((top + grid.height / 2 - pointY) * grid.squash) ^ 2
      if distance < least then least, foundX, foundY = distance, firstX + across, firstY + down end
    end
  end
  return foundX, foundY
end

--- The box round a block of cells.
---@param grid kit.internal.level.Grid
---@param area kit.internal.level.Area
---@return kit.Bounds
function grids.bounds(grid, area)
  if area.columns == 0 or area.rows == 0 then return { left = 0, top = 0, right = 0, bottom = 0 } end
  local box = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  -- The second line counts too, because it may be a shifted one.
  for _, across in ipairs({ 0, math.min(1, area.columns - 1), area.columns - 1 }) do
    for _, down in ipairs({ 0, math.min(1, area.rows - 1), area.rows - 1 }) do
      local left, top = grid.corner(area.x + across, area.y + down)
      box.left, box.right = math.min(box.left, left), math.max(box.right, left + grid.width)
      box.top, box.bottom = math.min(box.top, top), math.max(box.bottom, top + grid.height)
    end
  end
  return box
end

return grids
