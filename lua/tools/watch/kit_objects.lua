-- The kit's objects work some things out once, from their hooks and options. This does it again after a reload.
local heap = require("tools.watch.heap")

local kit = {}

local loaded = package.loaded

--- The options that the last edited constructor of each object names.
local given = setmetatable({}, { __mode = "k" }) ---@type table<table, table>

---@param object table
---@param options table Its keys count.
function kit.noteOptions(object, options)
  given[object] = options
end

--- The stage that runs the game, if it is one of the kit's.
---@return kit.Stage?
function kit.runningStage()
  local Stage = loaded["kit.internal.options"] and loaded["kit.Stage"]
  return Stage and Stage.current and Stage.current.scene and Stage.current
end

--- For each class: `look(object)` returns what `renew(object, before)` needs to know from before the reload.
--- `renew` may return why the game must restart instead.
local KINDS = {}

local function fields(...)
  local names = { ... }
  return function(object)
    local values = {}
    for _, name in ipairs(names) do values[name] = object[name] end
    return values
  end
end

local function bindings(input)
  local texts = {}
  for name, controls in pairs(input.actions or {}) do
    texts[name] = type(controls) == "table" and select(2, pcall(table.concat, controls, "\n")) or tostring(controls)
  end
  return texts
end

KINDS.Input = {
  look = bindings,
  --- What the player has bound to the other actions stays.
  renew = function(input, before)
    local now, kept = bindings(input), {}
    for name in pairs(before) do
      if not now[name] then input._byName[name] = nil end
    end
    for _, action in ipairs(input._sorted) do kept[#kept + 1] = input._byName[action.name] end
    input._sorted = kept
    for name, text in pairs(now) do
      if text ~= before[name] or not input._byName[name] then input:bind(name, input.actions[name]) end
    end
  end,
}

local function cutOf(sheet)
  local hasSize, width, height = pcall(function() return sheet.image:getDimensions() end)
  return {
    frameWidth = sheet.frameWidth, frameHeight = sheet.frameHeight,
    all = ("%s %s %s %s %s"):format(sheet.image, hasSize and width, height, sheet.frameWidth, sheet.frameHeight),
  }
end

KINDS.Sheet = {
  look = cutOf,
  renew = function(sheet, before)
    if cutOf(sheet).all == before.all then return end
    if given[sheet] and not given[sheet].frameHeight then sheet.frameHeight = nil end
    loaded["kit.Sheet"].new(sheet)
  end,
}

KINDS.Sprite = { look = fields(), renew = function(sprite) sprite._measured = nil end }

KINDS.Animation = {
  look = fields("clip"),
  renew = function(animation, before)
    if animation.clip and animation.clip ~= before.clip then animation:play(animation.clip, true) end
    if animation.clip and not animation:has(animation.clip) and not animation.sheet.file then
      return "the clip that is playing is gone"
    end
  end,
}

KINDS.StateMachine = {
  look = fields("state"),
  renew = function(machine, before)
    if not machine._current then return end
    if not machine.states[machine.state] then return "the state that a machine is in is gone" end
    if machine.state ~= before.state then return machine:switch(machine.state) end
    machine._current = machine.states[machine.state]
  end,
}

KINDS.Space = {
  look = fields("cellSize"),
  renew = function(space, before)
    if space.cellSize == before.cellSize then return end
    loaded["kit.internal.check"].positive(space.cellSize, "cellSize")
    space._grid = loaded["kit.internal.Grid"](space.cellSize)
  end,
}

KINDS.TileMap = {
  look = function(map)
    return { columns = map.columns, rows = map.rows, frameWidth = map.sheet and map.sheet.frameWidth }
  end,
  renew = function(map, before)
    if map.columns ~= before.columns or map.rows ~= before.rows then return "a TileMap has another size" end
    local isDefault = map.tileSize == before.frameWidth and not (given[map] or {}).tileSize
    if map.sheet and (isDefault or not map.tileSize) then map.tileSize = map.sheet.frameWidth end
  end,
}

KINDS.Stage = {
  look = fields("input"),
  renew = function(stage, before)
    if stage.input == before.input then return end
    stage.input = stage.input or loaded["kit.Input"]()
    for _, scene in ipairs(stage._stack) do scene.input = stage.input end
  end,
}

KINDS.Actor = {
  look = fields(),
  --- Sorts its components, and lists them by their hooks.
  renew = function(actor)
    local sorted, places = { unpack(actor._components) }, {}
    if not sorted[1] then return end
    for place, component in ipairs(sorted) do places[component] = place end
    table.sort(sorted, function(a, b)
      return a.updateOrder < b.updateOrder or a.updateOrder == b.updateOrder and places[a] < places[b]
    end)
    actor._components = sorted
    actor:_forget(nil)
  end,
}

KINDS["internal.Part"] = {
  look = fields("init"),
  renew = function(part, before)
    if not part.scene or part.status == "dead" then return end
    if part.draw and not part._owner then
      part._owner = part:is(loaded["kit.Actor"]) and part or part.actor
      part.scene._drawn:add(part)
    end
    if part.init and not before.init then part:init() end
  end,
}

KINDS.Scene = {
  look = fields("enter"),
  renew = function(scene, before)
    local drawn = loaded["kit.internal.List"]()
    for _, part in ipairs(scene._drawn:items()) do
      if part.draw then drawn:add(part) else part._owner = nil end
    end
    scene._drawn = drawn
    for _, other in ipairs(scene.stage and scene.enter and not before.enter and scene.stage._stack or {}) do
      if other == scene then scene:enter() end
    end
  end,
}

--- What others depend on comes first, and the game's own hooks last. Each has a field that only a whole object has.
local ORDER = {
  { "Input", "_byName" }, { "Sheet", "_quads" }, { "Space", "_grid" }, { "TileMap", "_tiles" }, { "Stage", "_stack" },
  { "Sprite", "_measured" }, { "Animation", "clips" }, { "Actor", "_components" }, { "StateMachine", "_current" },
  { "Scene", "_drawn" }, { "internal.Part", "_serial" },
}

--- Runs none of the game's code.
local function isOf(object, class)
  local own = debug.getmetatable(object)
  for _ = 1, 64 do
    if type(own) ~= "table" or rawequal(own, class) then break end
    local link = debug.getmetatable(own)
    own = link and rawget(link, "__index")
  end
  return rawequal(own, class)
end

--- To be called before a reload.
---@return table[] objects
function kit.survey()
  local objects, candidates = {}, {}
  -- A game may have another library of that name.
  if not loaded["kit.internal.check"] then return objects end
  heap.replace(function(value)
    if type(value) == "table" and isOf(value, loaded["kit.Class"]) then candidates[#candidates + 1] = value end
  end)
  for _, entry in ipairs(ORDER) do
    local class, kind = loaded["kit." .. entry[1]], KINDS[entry[1]]
    for _, object in ipairs(class and candidates or {}) do
      if rawget(object, entry[2]) and isOf(object, class) then
        objects[#objects + 1] = { object = object, kind = kind, before = kind.look(object) }
      end
    end
  end
  return objects
end

--- Those that have failed, with what they were before that reload.
local failed = setmetatable({}, { __mode = "k" }) ---@type table<table, table>

--- Raises the first error, once all the others are done.
---@param objects table[]
---@return string? obstacle
function kit.refresh(objects)
  local problem, obstacle, earlier = nil, nil, failed
  failed = setmetatable({}, { __mode = "k" })
  for _, entry in ipairs(objects) do
    local before = (earlier[entry.object] or {})[entry.kind] or entry.before
    local ok, result = pcall(entry.kind.renew, entry.object, before)
    if ok then
      obstacle = obstacle or result
    else
      problem, failed[entry.object] = problem or result, { [entry.kind] = before }
    end
  end
  if problem then error(tostring(problem):gsub("^%[runtime .-%]:%d+: ", ""), 0) end
  return obstacle
end

return kit
