-- Counts frames, for `--frames` and for a session. It works from inside present and pump, since a
-- game's love.run may never return.

-- Games replace globals freely.
local love, type, huge = love, type, math.huge

---@param host runtime.Host
---@param finish fun(code: any) Ends the process.
---@param session { endFrame: fun(isIdle: boolean?): boolean }? It can end the game, too.
---@return fun() afterStep To be called each time that the game's frame function returns.
return function(host, finish, session)
  local graphics, event = love.graphics, love.event
  local poll = event and event.poll
  local ending, countedInStep, pumped = false, false, false

  ---@param isIdle boolean?
  local function count(isIdle)
    countedInStep, pumped = true, false
    if ending then return end
    local isLast = session and session.endFrame(isIdle)
    if not isLast and host.countFrame() < (host.frameLimit or huge) then return end
    ending = true
    -- The game quits as usual, with the code that it may just have asked for, but has no veto.
    local code = 0
    if poll then
      for name, value in poll() do
        if name == "quit" then code = value end
      end
    end
    if love.quit then love.quit() end
    finish(code)
  end

  if graphics then
    local present = graphics.present
    function graphics.present()
      present()
      count()
    end
  end

  -- With no window to present to, a frame lasts from one pump to the next.
  if event then
    local pump, isActive = event.pump, graphics and graphics.isActive
    local canWait = love._version_major == 12
    function event.pump(seconds)
      -- In 12, this may wait for an event. Nothing may ever come, so the wait ends with the frame.
      local isWaiting = canWait and type(seconds) == "number" and seconds ~= 0
      if pumped and (isWaiting or not (isActive and isActive())) then count(isWaiting) end
      pumped = true
      return pump()
    end

    -- Nothing may ever come, so each look at an empty queue is a frame.
    local take = event.poll_i
    local function waitUnless(name, ...)
      if name then return name, ... end
      count(true)
      return event.wait()
    end
    function event.wait()
      pump()
      return waitUnless(take())
    end
  end

  return function()
    -- Under --watch, an error in love.quit comes back here.
    if ending then finish(1) end
    if not countedInStep then count() end
    countedInStep = false
  end
end
