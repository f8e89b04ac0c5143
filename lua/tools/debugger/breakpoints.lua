-- Keeps the traps in the game's code armed where the editor has breakpoints, and everywhere during a step.
local editor = require("tools.debugger.editor")
local lines = require("tools.debugger.lines")
local sources = require("tools.debugger.sources")
local util = require("jit.util")

local breakpoints = {}

---@class runtime.Breakpoint
---@field id integer
---@field line integer
---@field isPlaced boolean Whether a statement starts on that line.
---@field condition string?
---@field logMessage string?
---@field hitCondition integer The hit from which on it stops.

---@class runtime.Chunk
---@field source runtime.Source
---@field prototypes any[] Those that are still alive. It may have holes.
---@field find (fun(line: integer): integer?)?
---@field armed table<integer, runtime.Breakpoint[]>|false

local traps ---@type runtime.Traps
--- By the key of their file.
local wanted = {} ---@type table<string?, runtime.Breakpoint[]>
local chunks = setmetatable({}, { __mode = "k" }) ---@type table<any, runtime.Chunk>
local hits = {} ---@type table<integer, integer>
local isEverywhere = false

---@param chunk runtime.Chunk
---@return table<integer, runtime.Breakpoint[]>|false
local function place(chunk)
  local list = wanted[chunk.source.key]
  if not (list and list[1]) then return false end
  if not chunk.find then
    local alive = {}
    for _, prototype in pairs(chunk.prototypes) do alive[#alive + 1] = prototype end
    chunk.find = lines.finder(traps, alive)
  end
  local armed = {}
  for _, breakpoint in ipairs(list) do
    local line = chunk.find(breakpoint.line)
    -- Hot reload compiles pieces of a file, and the statement need not be in this one.
    if line and (line == breakpoint.line or not breakpoint.isPlaced) then
      armed[line] = armed[line] or {}
      table.insert(armed[line], breakpoint)
    end
  end
  return armed
end

local function armAll()
  for prototype, chunk in pairs(chunks) do traps.arm(prototype, isEverywhere or chunk.armed) end
  jit.flush()
end

---@param opened runtime.Traps
function breakpoints.start(opened)
  traps = opened
end

--- Takes those in the editor's settings.
function breakpoints.renew()
  wanted = {}
  for _, file in ipairs(editor.settings.files) do
    wanted[file.key], sources.spellings[file.key] = file.breakpoints, file.path
  end
  local placed = {}
  for _, chunk in pairs(chunks) do
    if not placed[chunk] then chunk.armed, placed[chunk] = place(chunk), true end
  end
  armAll()
end

--- To be called when a chunk first runs.
---@param main function
function breakpoints.adopt(main)
  local source, prototypes = sources.of(debug.getinfo(main, "S").source), lines.prototypesOf(main)
  ---@type runtime.Chunk
  local chunk = { source = source, prototypes = setmetatable(prototypes, { __mode = "v" }), armed = false }
  chunk.armed = place(chunk)
  for _, prototype in ipairs(prototypes) do
    chunks[prototype] = chunk
    traps.arm(prototype, isEverywhere or chunk.armed)
  end
end

---@param everywhere boolean
function breakpoints.armEverywhere(everywhere)
  if not (everywhere or isEverywhere) then return end
  isEverywhere = everywhere
  armAll()
end

--- Lets a function that a step passes over run at full speed.
---@param passed function
---@param keptLine number? It stays armed.
function breakpoints.passOver(passed, keptLine)
  local prototype, armed = util.funcinfo(passed).proto, { [keptLine or 0] = keptLine }
  for line in pairs(chunks[prototype] and chunks[prototype].armed or {}) do armed[line] = line end
  traps.arm(prototype, armed)
end

---@param running function
---@param line integer
---@return runtime.Breakpoint[]
function breakpoints.at(running, line)
  local chunk = chunks[util.funcinfo(running).proto]
  return chunk and chunk.armed and chunk.armed[line] or {}
end

--- Counts a hit, and returns whether there have been enough.
---@param breakpoint runtime.Breakpoint
---@return boolean
function breakpoints.countHit(breakpoint)
  hits[breakpoint.id] = (hits[breakpoint.id] or 0) + 1
  return hits[breakpoint.id] >= breakpoint.hitCondition
end

---@param running function
---@return number
function breakpoints.firstLineOf(running)
  local first = math.huge
  for line in pairs(traps.statements(util.funcinfo(running).proto)) do first = math.min(first, line) end
  return first
end

return breakpoints
