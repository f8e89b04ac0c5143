-- Errors that name the bad value and point at the game's line, not the kit's.
local check = {}

local KIT_FOLDER = debug.getinfo(1, "S").source:gsub("internal[/\\]check%.lua$", "")

---@param format string
---@param ... any
function check.fail(format, ...)
  local level = 2
  while true do
    local frame = debug.getinfo(level, "S")
    if not frame or (frame.what ~= "C" and frame.source:sub(1, #KIT_FOLDER) ~= KIT_FOLDER) then break end
    level = level + 1
  end
  error(format:format(...), level)
end

---@param value any
---@return string
function check.show(value)
  if type(value) == "string" then return "'" .. value .. "'" end
  if type(value) == "table" or type(value) == "function" then return "a " .. type(value) end
  return tostring(value)
end

---@param ok any
---@param name string
---@param rule string
---@param value any
function check.that(ok, name, rule, value)
  if not ok then check.fail("%s must be %s, not %s", name, rule, check.show(value)) end
end

---@param value any
---@param kind type
---@param name string
function check.type(value, kind, name)
  if type(value) ~= kind then check.that(false, name, "a " .. kind, value) end
end

---@param value any
---@param name string
function check.finite(value, name)
  check.that(type(value) == "number" and math.abs(value) < math.huge, name, "a finite number", value)
end

---@param value any
---@param name string
function check.positive(value, name)
  check.that(type(value) == "number" and value > 0 and value < math.huge, name, "a number above 0", value)
end

---@param value any
---@param name string
function check.notNegative(value, name)
  check.that(type(value) == "number" and value >= 0 and value < math.huge, name, "a number from 0 up", value)
end

---@param value any
---@param name string
function check.fraction(value, name)
  check.that(type(value) == "number" and value >= 0 and value <= 1, name, "a number from 0 to 1", value)
end

---@param value any
---@param lowest integer
---@param highest integer
---@param name string
function check.whole(value, lowest, highest, name)
  if type(value) == "number" and value % 1 == 0 and value >= lowest and value <= highest then return end
  check.that(false, name, ("a whole number from %d to %d"):format(lowest, highest), value)
end

--- Like `value:is(class)`, for a value of any kind.
---@param value any
---@param class kit.Class
---@return boolean
function check.isInstance(value, class)
  return type(value) == "table" and value.is == class.is and value:is(class)
end

--- The value must be an object of the class, and not the class itself.
---@param value any
---@param class kit.Class
---@param name string The class's name in the kit.
function check.instance(value, class, name)
  if not check.isInstance(value, class) then
    if type(value) == "table" and rawget(value, "__index") == value then
      check.fail("Expected a kit.%s, got a class. Call the class to make an object: My%s()", name, name)
    end
    check.fail("Expected a kit.%s, got %s", name, check.show(value))
  end
end

--- Looks up `key`, and lists the choices if it is not there.
---@generic T
---@param choices table<string, T>
---@param key any
---@param noun string
---@return T
function check.choice(choices, key, noun)
  if choices[key] then return choices[key] end
  local names = {}
  for name in pairs(choices) do names[#names + 1] = check.show(name) end
  table.sort(names)
  local known = #names > 0 and "expected one of: " .. table.concat(names, ", ") or "none is defined"
  return check.fail("Unknown %s %s, %s", noun, check.show(key), known)
end

return check
