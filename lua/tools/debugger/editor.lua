-- What goes to the editor.
local native = require("tools.native")

local stdout = io.stdout

local editor = {
  ---@type { stopsOnError: boolean, stopsOnEntry: boolean, firstLine: integer, firstColumn: integer, files: table[] }
  settings = { stopsOnError = true, stopsOnEntry = false, firstLine = 1, firstColumn = 1, files = {} },
}

stdout:setvbuf("no")

---@param message table
local function send(message)
  -- The game may have turned buffering back on.
  stdout:flush()
  native.send(message)
end

---@param name string
---@param body table
function editor.tell(name, body)
  send({ event = name, body = body })
end

---@param request table
---@param ok boolean
---@param result any The body, or else the problem.
function editor.answer(request, ok, result)
  send({ seq = request.seq, body = ok and result or nil, problem = not ok and result or nil })
end

--- As the editor counts.
---@param line integer
---@return integer
function editor.line(line)
  return line + editor.settings.firstLine - 1
end

return editor
