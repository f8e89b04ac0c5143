-- Takes a game from its path to its exit code: conf.lua, the modules, the window, main.lua, love.run.

---@class runtime.Host
---@field program string?
---@field arguments string[] GAME and what follows it.
---@field isPacked boolean Whether GAME is this executable. Then `arg` does not hold it.
---@field unattended boolean Whether an error ends the process at once.
---@field frameLimit integer?
---@field givenApi fun(): string? What `--love-version` asks for.
---@field mainScript string The file that the game starts in.
---@field restartValue fun(): any What the run before this one has passed on.
---@field setRestartValue fun(value: any)
---@field countFrame fun(): integer
---@field chooseDefaultIdentity fun(name: string)
---@field confirmIdentity fun(named: any)
---@field expectIdentity fun(name: string) Sends the crash log to that save folder.
---@field logError fun(message: string, traceback: string): string? Returns the log's path.
---@field tellPlayer fun(message: string) Leaves a message box behind, if there is a player with no terminal.
---@field stopServices fun()
---@field isDeviceLost fun(): boolean
---@field locateGame fun(path: string): string
---@field hasSession boolean? Whether the play is deterministic, recorded or replayed. This and the rest are the tools'.
---@field prepareOutputs fun()?
---@field saveScreenshot fun()?
---@field takeSettings fun(settings: table)?
---@field startTools (fun(): runtime.Tools?)?

require("love.arg")
require("love.callbacks")
local conf = require("love.boot.conf")
local errorscreen = require("love.boot.errorscreen")
local guard = require("love.boot.guard")
local precede = require("love.boot.outside").precede

-- Games replace globals freely.
local love, pcall, type, exit, stderr, yield = love, pcall, type, os.exit, io.stderr, coroutine.yield

--- Fills the global `arg`, and notes the options that LÖVE itself takes from it.
---@param host runtime.Host
local function readArguments(host)
  arg = { [-2] = host.program or "runtime", [-1] = "embedded boot.lua" }
  if host.isPacked then love.arg.options.game.set = true end
  for index, word in ipairs({ unpack(host.arguments, host.isPacked and 2 or 1) }) do arg[index] = word end
  love.arg.parseOptions()
end

--- The save folder's name until conf.lua gives one. It must be the one that LÖVE picks.
---@param source string
---@return string
local function defaultIdentity(source)
  local name = love.path.leaf(source):gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("%.", "_")
  return name ~= "" and name or "lovegame"
end

---@param host runtime.Host
local function mountGame(host)
  local filesystem = require("love.filesystem")
  filesystem.init(arg[-2])
  filesystem.setFused(host.isPacked or love.arg.options.fused.set == true)
  love.setDeprecationOutput(not filesystem.isFused())
  local source = host.arguments[1] and host.locateGame(host.arguments[1])
  if source then
    filesystem.setSource(source)
  else
    require("love.nogame")()
  end
  if host.prepareOutputs then host.prepareOutputs() end
  host.chooseDefaultIdentity(defaultIdentity(host.isPacked and filesystem.getExecutablePath() or source or ""))
end

--- All that follows conf.lua and the modules, up to love.run.
---@param host runtime.Host
---@param settings table
---@param problem any What went wrong in conf.lua.
local function loadGame(host, settings, problem)
  if problem then error(problem, 0) end
  if host.takeSettings then host.takeSettings(settings) end
  conf.openWindow(settings)
  if love.timer then love.timer.step() end
  host.confirmIdentity(settings.identity)
  love.filesystem.setIdentity(settings.identity or love.filesystem.getIdentity(), settings.appendidentity)
  if conf.hasFile(host.mainScript) then require(host.mainScript:sub(1, -5)) end
end

---@param host runtime.Host
---@return any code The exit code, or "restart".
local function play(host)
  local step ---@type (fun(): any)?
  local afterStep ---@type fun()?
  local session = host.hasSession and require("runtime.session") or nil
  local countFrames = (host.frameLimit or session) and require("love.boot.frames")
  local failed, isOld = false, false
  local tools = host.startTools and host.startTools()
  local watch = tools and tools.watch

  ---@param code any
  ---@return any
  local function conclude(code)
    if session then code = session.conclude(code) end
    if code == "restart" then return code end
    local saved, problem = pcall(function()
      if tools then tools.finish() end
      if host.saveScreenshot then host.saveScreenshot() end
    end)
    if saved or failed then return code end
    stderr:write("Error: ", problem, "\n")
    return 1
  end

  ---@param code any
  local function finish(code)
    if watch and watch.hasFailed() then failed = true end
    code = conclude(failed and 1 or code ~= "restart" and code or 0)
    host.stopServices()
    -- Closing the state flushes the game's open files.
    exit(type(code) == "number" and code --[[@as integer]] or 0, true)
  end

  local defaultHandler = errorscreen.handler(host)
  love.errhand = defaultHandler

  local attempt = guard.new(function(message)
    local handler = not failed and (not isOld and love.errorhandler or love.errhand)
    failed, step, afterStep = true, nil, nil
    if session then session.fail(message) end
    errorscreen.log(host, message)
    if handler and host.isDeviceLost() then return errorscreen.withoutDevice(host, message) end
    if handler ~= defaultHandler and (host.unattended or not handler) then errorscreen.report(message) end
    if not handler then return errorscreen.giveUp(host) end
    -- A game's own handler may log the error, but not wait for a player who is not there.
    if host.unattended and love.event then love.event.pump, love.event.wait = finish, finish end
    -- Before 11, a handler that passed the error on to the default one had nothing to return.
    local screen = errorscreen.run(host, handler, message) or isOld and errorscreen.latest or nil
    step = not host.unattended and screen or nil
  end)

  local function setUp()
    if session then session.start() end
    local settings, problem
    settings, problem, isOld = conf.readAndChooseApi(host)
    -- The modules and the window come before the identity, and may fail.
    if type(settings.identity) == "string" then host.expectIdentity(settings.identity) end
    conf.loadModules(settings)
    if tools then tools.attach() end
    if session then session.watchModules() end
    if countFrames then afterStep = countFrames(host, finish, session) end
    loadGame(host, settings, problem)
  end

  ---@return fun(): any step
  local function enterLoop()
    if not love.run then error("love.run is nil, so the game has no main loop", 0) end
    local result, value = love.run()
    -- A love.run that loops by itself returns only to quit.
    return type(result) == "function" and result or function() return result or 0, value end
  end

  if watch then
    step = watch.supervise(setUp, enterLoop)
  elseif attempt(setUp) then
    attempt(function() step = enterLoop() end)
  end
  while step do
    local ok, code, value = attempt(step)
    if ok and code == "restart" then host.setRestartValue(value) end
    if ok and code then return conclude(code) end
    if afterStep then attempt(afterStep) end
    -- The host resumes this for the next frame.
    yield()
  end
  return conclude(1)
end

---@param host runtime.Host
---@return any code The exit code, or "restart".
return function(host)
  readArguments(host)
  mountGame(host)
  -- A game that ends this way keeps what its Files have buffered.
  precede(os, "exit", host.stopServices)
  -- A launcher mounts another game, and calls this to load it.
  function love.init()
    local settings, problem = conf.read()
    conf.loadModules(settings)
    loadGame(host, settings, problem)
  end
  return play(host)
end
