-- The functions of PhysFS that file-system libraries call, without their prefix.
local ffi, native, values = require("ffi"), require("runtime.foreign.native"), require("runtime.foreign.values")
local text, fromText = values.text, values.fromText
local filesystem = require("love.filesystem")

local physfs = {}
local lastError ---@type string?
--- The lists that have not been freed, by address.
local lists = {} -- luacheck: ignore 241

--- PhysFS gives 0 for a failure, and keeps its cause.
---@param action function
---@return integer
local function attempt(action, ...)
  local ok, problem = pcall(action, ...)
  if not ok then lastError = problem end
  return ok and 1 or 0
end

function physfs.mount(path, point, append)
  return attempt(native.mount, text(path), text(point) or "", values.flag(append))
end

function physfs.unmount(path) return attempt(native.unmount, text(path)) end
function physfs.addToSearchPath(path, append) return physfs.mount(path, nil, append) end
physfs.removeFromSearchPath = physfs.unmount

function physfs.getMountPoint(path) return fromText(native.mountPoint(text(path) or "")) end
function physfs.setWriteDir(path) return attempt(native.setWriteFolder, text(path)) end
function physfs.getWriteDir() return fromText(native.writeFolder()) end
function physfs.getDirSeparator() return fromText(package.config:sub(1, 1)) end
function physfs.isInit() return 1 end

function physfs.getLastError()
  local message = lastError
  lastError = nil
  return fromText(message)
end

local function addressOf(list) return tonumber(ffi.cast("uintptr_t", list)) or 0 end

function physfs.getSearchPath()
  local paths = native.mounted()
  local list = ffi.new("char *[?]", #paths + 1)
  for index, path in ipairs(paths) do list[index - 1] = ffi.cast("char *", fromText(path)) end
  lists[addressOf(list)] = list
  return ffi.cast("char **", list)
end

function physfs.freeList(list) lists[addressOf(list)] = nil end

function physfs.mkdir(name) return filesystem.createDirectory(text(name) or "") and 1 or 0 end
function physfs.delete(name) return filesystem.remove(text(name) or "") and 1 or 0 end
function physfs.getRealDir(name) return fromText((filesystem.getRealDirectory(text(name) or ""))) end
function physfs.exists(name) return native.kindOf(text(name)) and 1 or 0 end
function physfs.isDirectory(name) return native.kindOf(text(name)) == "directory" and 1 or 0 end
function physfs.isSymbolicLink(name) return native.kindOf(text(name)) == "symlink" and 1 or 0 end
function physfs.permitSymbolicLinks(allow) filesystem.setSymlinksEnabled(values.flag(allow)) end
function physfs.symbolicLinksPermitted() return filesystem.areSymlinksEnabled() and 1 or 0 end

return physfs
