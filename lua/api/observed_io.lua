-- Under `--watch`, in every Lua state: tells of the files that Lua's own library reads and writes.
local native = ...
local type, find, match, package, searchpath = type, string.find, string.match, package, package.searchpath
local File = getmetatable(io.stdout)

--- The names of open files. Opening one is how Lua asks whether it exists, so only its first read counts.
local unread = setmetatable({}, { __mode = "k" }) ---@type table<any, string>
local written = setmetatable({}, { __mode = "k" }) ---@type table<any, string>

---@param wrapper fun(original: function, ...): ...
local function wrap(owner, name, wrapper)
  local original = owner[name]
  owner[name] = function(...) return wrapper(original, ...) end
end

--- For a function that takes a file or its name.
local function reading(original, ...)
  local file = ...
  if type(file) == "string" then
    native.read(file)
  elseif unread[file] then
    native.read(unread[file])
    unread[file] = nil
  end
  return original(...)
end

for owner, names in pairs({
  [_G] = { "dofile", "loadfile" }, [io] = { "input", "lines" }, [File] = { "lines", "read" },
  [package] = { "loadlib" }, [require("ffi")] = { "load" },
}) do
  for _, name in ipairs(names) do wrap(owner, name, reading) end
end

local function opened(name, mode, file, ...)
  local writes = find(mode, "[wa+]")
  if file then
    unread[file], written[file] = name, writes and name or nil
  elseif writes then
    native.endWrite(name)
  end
  return file, ...
end

wrap(io, "open", function(open, ...)
  local name, mode = ...
  if type(name) ~= "string" or mode ~= nil and type(mode) ~= "string" then return open(...) end
  if find(mode or "r", "[wa+]") then native.beginWrite(name) end
  return opened(name, mode or "r", open(...))
end)

local output, pcall = io.output, pcall
wrap(io, "output", function(_, ...)
  local name = ...
  if type(name) ~= "string" then return output(...) end
  local ok, file = pcall(output, name)
  -- Called once more, so that the error names the game's line.
  if not ok then return output(...) end
  native.beginWrite(name)
  written[file] = name
  return file
end)

local function ending(name, ...)
  native.endWrite(name)
  return ...
end

--- A file that the game never closes counts as being written for good.
local function closing(close, ...)
  local file = ... or output()
  local name = written[file]
  if not name then return close(...) end
  written[file] = nil
  return ending(name, close(...))
end
wrap(io, "close", closing)
wrap(File, "close", closing)

wrap(os, "remove", function(remove, ...)
  local name = ...
  if type(name) ~= "string" then return remove(...) end
  native.beginWrite(name)
  return ending(name, remove(name))
end)

wrap(os, "rename", function(rename, ...)
  local old, new = ...
  if type(old) ~= "string" or type(new) ~= "string" then return rename(...) end
  native.beginWrite(old)
  native.beginWrite(new)
  return ending(old, ending(new, rename(old, new)))
end)

local function endingProgram(...)
  native.endProgram()
  return ...
end

wrap(os, "execute", function(execute, ...)
  if type((...)) ~= "string" then return execute(...) end
  native.beginProgram()
  return endingProgram(execute(...))
end)

wrap(io, "popen", function(popen, ...)
  native.beginProgram()
  return popen(...)
end)

-- love.filesystem has not put its own searchers before these yet. The last one looks in the library of a module's root.
for index, search in pairs({ [2] = { "path", ".*" }, [3] = { "cpath", ".*" }, [4] = { "cpath", "[^.]*" } }) do
  wrap(package.loaders, index, function(original, module)
    local patterns = package[search[1]]
    local path = type(module) == "string" and type(patterns) == "string"
      and searchpath(match(module, search[2]) or module, patterns)
    if path then native.read(path) end
    return original(module)
  end)
end
