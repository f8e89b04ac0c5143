-- `--watch` with `--replay`: where the replay would end, the game waits for a save.
local native = require("tools.native")
local say = require("tools.watch.saves").say

local loaded = package.loaded
---@type any, runtime.Session
local replay, session = loaded["runtime.session.native"], loaded["runtime.session"]

local rehearsal = {
  ---@type boolean?
  isOn = replay and replay.isRehearsal,
  isOver = false,
}

--- Makes the game wait, unless it is the player who has ended it.
---@return boolean isWaiting
function rehearsal.hold()
  local frame = rehearsal.isOn and not rehearsal.isOver and replay.hold()
  if not frame then return rehearsal.isOver end
  rehearsal.isOver = true
  local isSaved, problem = pcall(native.saveScreenshot)
  if not isSaved then say("Error: ", problem) end
  local notice = ("Replayed to frame %d. A save or F5 plays it again."):format(frame)
  say(notice)
  if native.console then native.console.showNotice(notice) end
  return true
end

---@param leave fun() Takes the game out of its frame, if it is in one.
function rehearsal.attach(leave)
  if not rehearsal.isOn then return end
  function session.onEnd()
    if rehearsal.hold() then leave() end
    return rehearsal.isOver
  end
end

function rehearsal.fail()
  if not rehearsal.isOn then return end
  replay.fail()
  rehearsal.isOver = replay.hold() ~= nil
end

--- Has the next run begin at the start of the recording.
function rehearsal.rewind()
  if rehearsal.isOn then replay.rewind() end
end

return rehearsal
