-- The part of LuaSocket's `socket.core` that is written in Lua.

---@type socket, fun(descriptors: integer[], readerCount: integer, seconds: number): boolean[]
local socket, wait = ...

socket._VERSION = "LuaSocket 3.0-rc1"
socket._SETSIZE = 1024
socket._SOCKETINVALID = -1

--- Drops the first `count` values.
---@param count integer
---@return any ...
function socket.skip(count, ...) return select(count + 1, ...) end

local Failure = { __tostring = function(failure) return tostring(failure[1]) end }

--- Makes an `assert` whose failures `socket.protect` turns into results.
---@param finalizer? function Runs before the failure is raised.
---@return fun(ok: any, ...: any): any, ...
function socket.newtry(finalizer)
  return function(ok, ...)
    if ok then return ok, ... end
    if finalizer then finalizer() end
    error(setmetatable({ (...) }, Failure))
  end
end

local function unwrap(ok, ...)
  if ok then return ... end
  local problem = ...
  if getmetatable(problem) ~= Failure then error(problem, 0) end
  return nil, problem[1]
end

--- Wraps `body` so that a failed `try` makes it return nil and the message. Other errors pass through.
---@param body function
---@return function
function socket.protect(body)
  return function(...) return unwrap(pcall(body, ...)) end
end

local FAMILIES = { unspec = socket.tcp, inet = socket.tcp4, inet6 = socket.tcp6 }

--- Opens a TCP connection.
---@param host string
---@param port integer|string
---@param localHost? string
---@param localPort? integer|string
---@param family? "unspec"|"inet"|"inet6"
---@return userdata? client
---@return string? problem
function socket.connect(host, port, localHost, localPort, family)
  local create = FAMILIES[family or "unspec"] or error("unknown address family " .. tostring(family), 2)
  local tcp, problem = create()
  if not tcp then return nil, problem end
  local ok = true
  if localHost then ok, problem = tcp:bind(localHost, localPort or 0) end
  if ok then ok, problem = tcp:connect(host, port) end
  if ok then return tcp end
  tcp:close()
  return nil, problem
end

--- Appends the objects of `list` that are open, and their descriptors.
local function gather(list, position, objects, descriptors)
  if list == nil then return end
  if type(list) ~= "table" then
    error(("bad argument #%d to 'select' (table expected, got %s)"):format(position, type(list)), 3)
  end
  local index = 1
  while list[index] ~= nil do
    local object = list[index]
    local descriptor = object.getfd and tonumber((object:getfd()))
    if descriptor and descriptor >= 0 then objects[#objects + 1], descriptors[#descriptors + 1] = object, descriptor end
    index = index + 1
  end
end

--- Waits until one of `readers` has input or one of `writers` has room. Any object with a `getfd` method can be in
--- them, and one with a `dirty` method says through it that it holds input already.
---@param readers? any[]
---@param writers? any[]
---@param seconds? number
---@return table readable A list, which also maps each object to its place.
---@return table writable Likewise.
---@return "timeout"?
function socket.select(readers, writers, seconds)
  if seconds ~= nil and not tonumber(seconds) then
    error(("bad argument #3 to 'select' (number expected, got %s)"):format(type(seconds)), 2)
  end
  local objects, descriptors, isDirty = {}, {}, {}
  gather(readers, 1, objects, descriptors)
  local readerCount = #objects
  gather(writers, 2, objects, descriptors)
  for index = 1, readerCount do
    local object = objects[index] ---@type any
    if object.dirty and object:dirty() then isDirty[index], seconds = true, 0 end
  end

  local readable, writable = {}, {}
  for index, isReady in ipairs(wait(descriptors, readerCount, seconds or -1)) do
    local result, object = index <= readerCount and readable or writable, objects[index] ---@type any, any
    if (isReady or isDirty[index]) and not result[object] then
      local place = #result + 1
      result[place], result[object] = object, place
    end
  end
  if #readable + #writable == 0 then return readable, writable, "timeout" end
  return readable, writable
end
