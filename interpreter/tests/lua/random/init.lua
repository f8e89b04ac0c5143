-- usage: LUA random/init.lua FIRST LAST [--source]. Prints what the programs with those seeds log.
local first, last, option = ...
local describe, generate = dofile("describe.lua"), dofile("random/generate.lua")
local ffi = require("ffi")

local Point = ffi.typeof("struct { float x; }")

local function newEnvironment(log)
  local fuel, turns, Class = 500, 0, {}
  local names = { log = log, Class = Class, global = 1, bytes = ffi.new("uint8_t[3]"), point = Point(), bit = bit }

  function names.spend()
    fuel = fuel - 1
    return fuel > 0 or error("out of fuel")
  end

  function names.chance()
    turns = turns + 1
    return names.spend() and turns % 3 == 0
  end

  function names.pass(...) return ... end

  function names.pause(...)
    if coroutine.isyieldable() then return coroutine.yield(...) end
    return ...
  end

  function names.trace(message) return debug.traceback(describe(message)):match("^(.-)random/init") end

  function names.range(count)
    return function(_, index) return index < count and names.pause(index + 1) or nil end, nil, 0
  end

  --- Runs a coroutine to its end, and gives each yield its own values back.
  function names.drain(body, ...)
    local thread = coroutine.create(function(...) return body(...) end)
    local function continue(ok, ...)
      if coroutine.status(thread) == "dead" then return log(ok, ...) end
      return continue(coroutine.resume(thread, ...))
    end
    return continue(coroutine.resume(thread, ...))
  end

  local function valueOf(operand)
    return names.pause(type(operand) == "table" and rawget(operand, "value") or operand)
  end

  function names.object(value) return setmetatable({ value = value }, Class) end
  function Class.__add(a, b) return valueOf(a) + valueOf(b) end
  function Class.__mul(a, b) return valueOf(a) * valueOf(b) end
  function Class.__unm(a) return -valueOf(a) end
  function Class.__concat(a, b) return valueOf(a) .. valueOf(b) end
  function Class.__eq(a, b) return valueOf(a) == valueOf(b) end
  function Class.__lt(a, b) return valueOf(a) < valueOf(b) end
  function Class.__call(a, ...) return valueOf(a), ... end
  function Class.__newindex(a, _, value) rawset(a, "value", names.pause(value)) end
  Class.__index = setmetatable({ method = Class.__add }, { __index = function() return names.pause(5) end })
  return setmetatable(names, { __index = _G })
end

local HOOKS = { { "l" }, { "cr" }, { "", 5 } }

for seed = tonumber(first), tonumber(last) do
  local source = generate(seed)
  if option == "--source" then print(source) end
  local environment = newEnvironment(function(...) print(seed, describe(...)) end)
  local program = assert(loadstring(source, "=program"))
  if seed % 2 == 0 then program = assert(loadstring(string.dump(program))) end
  local hook, digest, seen = HOOKS[seed % 9], 0, {}
  if hook then
    debug.sethook(function(event)
      local info = debug.getinfo(2, "Sl")
      -- After some built-in functions, LuaJIT reports a line again, so only its first time counts.
      if info.source ~= "=program" or event == "line" and seen[info.currentline] then return end
      digest, seen[info.currentline] = (digest * 31 + info.currentline) % 1000003, true
    end, unpack(hook))
  end
  environment.drain(setfenv(program, environment))
  debug.sethook()
  print(seed, digest)
end
print("done")
