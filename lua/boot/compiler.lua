-- LuaJIT's compiler: its limits, and the wrappers that are only quick while it is on.
local compiler = {}

-- The default limits suit small programs; a game outgrows them and loses its compiled code.
-- Compiling a branch costs as much as interpreting it hundreds of times. By default that is done at its tenth use,
-- which puts a new level's rare branches into its first frames.
if jit.status() then
  jit.opt.start("maxtrace=4000", "maxrecord=8000", "maxmcode=32768", "sizemcode=512", "hotexit=200")
end

-- A browser has no timer that could interrupt Lua. Games still load their profilers, and seldom start them.
package.preload["jit.profile"] = package.preload["jit.profile"] or function()
  local function refuse() error("jit.profile does not work in a browser", 2) end
  return { start = refuse, stop = refuse, dumpstack = refuse }
end

local ipairs, off, status = ipairs, jit.off, jit.status

---@type { owner: table, name: string, plain: function, wrapper: function }[]
local wrapped = {}

--- While the compiler is off, FFI calls are slower than plain bindings.
---@return boolean
function compiler.isOn()
  return (status())
end

--- Puts a function that uses the FFI in the place of a plain binding, for as long as the compiler is on.
---@param owner table
---@param name string
---@param wrapper function
function compiler.wrap(owner, name, wrapper)
  wrapped[#wrapped + 1] = { owner = owner, name = name, plain = owner[name], wrapper = wrapper }
  owner[name] = wrapper
end

--- What the game has replaced since stays as it is.
local function swap(from, to)
  for _, entry in ipairs(wrapped) do
    if entry.owner[entry.name] == entry[from] then entry.owner[entry.name] = entry[to] end
  end
end

-- Both end in a tail call, since `true` as an argument means the calling function.
local on = jit.on
rawset(jit, "off", function(...)
  if (...) == nil then swap("wrapper", "plain") end
  return off(...)
end)
rawset(jit, "on", function(...)
  if (...) == nil then swap("plain", "wrapper") end
  return on(...)
end)

return compiler
