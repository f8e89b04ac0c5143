-- Channel:performAtomic. It is Lua so that any number of results, and any error value, pass through.
local Channel, atomically = ...
local pcall, select, type, unpack, error = pcall, select, type, unpack, error

---@return table
local function pack(...)
  return { n = select("#", ...), ... }
end

---@return table
local function attempt(...)
  return pack(pcall(...))
end

---@param body fun(channel: userdata, ...): ...
---@return any ...
function Channel:performAtomic(body, ...)
  if type(body) ~= "function" then
    error(("bad argument #1 to 'performAtomic' (function expected, got %s)"):format(type(body)), 2)
  end
  local results = atomically(self, attempt, body, self, ...)
  if not results[1] then error(results[2], 0) end
  return unpack(results, 2, results.n)
end
