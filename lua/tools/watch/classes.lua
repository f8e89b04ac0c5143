-- Adding and removing a method, for class libraries that copy methods into subclasses and mixins' users.
local classes = {}

--- The classes that `class` was made from, as hump names them.
---@return table[]
local function included(class)
  local parents = rawget(class, "__includes")
  if type(parents) ~= "table" then return {} end
  return getmetatable(parents) and { parents } or parents
end

---@param methods string[] The names of methods that were written for `owner`.
local function copiesFrom(class, owner, methods)
  for _, parent in ipairs(included(class)) do
    if rawequal(parent, owner) then return true end
  end
  for _, name in ipairs(methods) do
    if type(rawget(owner, name)) == "function" and rawget(class, name) == rawget(owner, name) then return true end
  end
  return false
end

--- Hands on a method that `owner` has just been given in place of `previous`.
---@param all table[]
---@param methods string[]
function classes.spread(all, owner, name, previous, methods)
  for _, class in ipairs(all) do
    if not rawequal(class, owner) and copiesFrom(class, owner, methods) and rawequal(class[name], previous) then
      rawset(class, name, owner[name])
    end
  end
end

--- Takes a method from `owner` and from those that copied it. What it hid comes back.
---@param all table[]
function classes.withdraw(all, owner, name)
  local method, inherited = owner[name], nil
  for _, parent in ipairs(included(owner)) do
    inherited = inherited or type(parent) == "table" and rawget(parent, name) or nil
  end
  owner[name] = inherited
  for _, class in ipairs(all) do
    if rawequal(rawget(class, name), method) then rawset(class, name, inherited) end
  end
end

return classes
