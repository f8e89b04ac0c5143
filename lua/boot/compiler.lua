-- LuaJIT's compiler: its limits, and the wrappers that are only quick while it is on.
local compiler = {}

-- The default limits suit small programs; a game outgrows them and loses its compiled code.
if jit.status() then
  jit.opt.start("maxtrace=4000", "maxrecord=8000", "maxmcode=32768", "sizemcode=512")
end

local ipairs, pairs, off, status = ipairs, pairs, jit.off, jit.status

---@type { owner: table, name: string, plain: function, wrapper: function }[]
local wrapped = {}

--- Call this before putting FFI wrappers into the tables, and its result afterwards.
---@param ... table
---@return fun()? finish nil if the compiler is off, which makes FFI calls slower than plain bindings.
function compiler.beginWrapping(...)
  if not status() then return nil end
  local before = {}
  for _, owner in ipairs({ ... }) do
    for name, plain in pairs(owner) do before[#before + 1] = { owner = owner, name = name, plain = plain } end
  end
  return function()
    for _, entry in ipairs(before) do
      entry.wrapper = entry.owner[entry.name]
      if entry.wrapper ~= entry.plain then wrapped[#wrapped + 1] = entry end
    end
  end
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
