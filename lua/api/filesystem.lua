-- love.filesystem.lines, and the loaders that let `require` see the game's files.
local filesystem, searchers = ...
local newFile, loadlib, ipairs, type, error = filesystem.newFile, package.loadlib, ipairs, type, error

---@param name string
---@return fun(): string?
function filesystem.lines(name)
  if type(name) ~= "string" and type(name) ~= "number" then
    error("bad argument #1 to 'lines' (expected filename.)", 2)
  end
  return newFile(name):lines()
end

---@param name string
---@return function|string opener Or why there is none.
local function loadLibrary(name)
  local symbol, problems = name:gsub("%.", "_"), ""
  for _, path in ipairs(searchers.findLibraries(name)) do
    -- A library can offer an entry point that is meant for LÖVE only.
    local open, problem = loadlib(path, "loveopen_" .. symbol)
    if not open then open, problem = loadlib(path, "luaopen_" .. symbol) end
    if open then return open end
    problems = ("%s\n\tC library '%s' is incompatible: %s"):format(problems, path, problem)
  end
  return problems ~= "" and problems or ("\n\tno file '%s' in LOVE paths."):format((name:gsub("%.", "/")))
end

table.insert(package.loaders, 2, searchers.loadScript)
table.insert(package.loaders, 3, loadLibrary)
