-- Writes values as one line that is the same in every run and on every machine.
local function withoutAddresses(text)
  -- Only the real LuaJIT starts a file from a C function.
  return (text:gsub("\n\t%[C%]: at 0x%x+$", ""):gsub("0x%x%x%x%x+", "ADDRESS"):gsub("builtin#%d+", "builtin"))
end

local function describe(value)
  local kind = type(value)
  if kind == "number" then return ("%.17g"):format(value) end
  if kind == "string" then return (("%q"):format(withoutAddresses(value)):gsub("\n", "n")) end
  if kind == "cdata" then return withoutAddresses(tostring(value)) end
  return (kind == "nil" or kind == "boolean") and tostring(value) or kind
end

return function(...)
  local words = { ... }
  for index = 1, select("#", ...) do words[index] = describe(words[index]) end
  return table.concat(words, " ")
end
