-- The `--profile` option. LuaJIT takes samples only in Lua code, so each of the engine's functions
-- gets a Lua function around it, in which its time is counted.
local native = require("tools.native")
local util = require("jit.util")

local profile = {}

local function isEngine(value)
  local info = type(value) == "function" and util.funcinfo(value)
  return info and info.addr and not info.ffid
end

--- Keeps the call to the engine from being a tail call.
local function pass(...)
  return ...
end

--- Each is compiled apart, so that it has a name of its own in samples, errors and traces.
local function wrap(engine, key, name)
  local code = "local %s, pass = ... return function(...) return pass(%s(...)) end"
  local wrapper = assert(loadstring(code:format(key, key), "=[runtime " .. name .. "]"))(engine, pass)
  native.nameFunction(debug.getinfo(wrapper, "S").source, 1, name)
  return wrapper
end

local function instrument(functions, prefix)
  for key, value in pairs(functions) do
    local info = type(value) == "function" and type(key) == "string" and key:find("^%a") and debug.getinfo(value, "Su")
    if info and isEngine(value) then
      functions[key] = wrap(value, key, prefix .. key)
    elseif info and info.source:find("^=%[runtime ") then
      native.nameFunction(info.source, info.linedefined, prefix .. key)
      -- A fast path ends in a tail call to the plain function.
      for slot = 1, info.nups do
        local name, plain = debug.getupvalue(value, slot)
        if name == key and isEngine(plain) then debug.setupvalue(value, slot, wrap(plain, key, prefix .. key)) end
      end
    end
  end
end

function profile.attach()
  for name, value in pairs(debug.getregistry()) do
    if type(name) == "string" and type(value) == "table" and rawget(value, "typeOf") then
      instrument(value, name .. ":")
    end
  end
  for name, module in pairs(love) do
    if package.loaded["love." .. name] == module and type(module) == "table" and name ~= "arg" then
      instrument(module, "love." .. name .. ".")
    end
  end
  native.startSampling()
end

return profile
