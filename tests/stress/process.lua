-- What Linux says of this process.
local ffi = require("ffi")
ffi.cdef("int access(const char *, int)")

local process = {}

local function status(field)
  local file = assert(io.open("/proc/self/status"))
  local text = file:read("*a")
  file:close()
  return tonumber(text:match(field .. ":%s*(%d+)"))
end

function process.mebibytes() return status("VmRSS") / 1024 end

function process.peakMebibytes() return status("VmHWM") / 1024 end

function process.forgetPeak()
  local file = assert(io.open("/proc/self/clear_refs", "w"))
  file:write("5")
  file:close()
end

local function openFiles()
  local count = 0
  for descriptor = 0, 1023 do
    if ffi.C.access("/proc/self/fd/" .. descriptor, 0) == 0 then count = count + 1 end
  end
  return count
end

--- The MiB of memory, the threads and the open files.
function process.summary() return ("%.0f %d %d"):format(process.mebibytes(), status("Threads"), openFiles()) end

return process
