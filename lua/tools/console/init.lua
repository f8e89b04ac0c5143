-- The console of `--watch`: runs and completes what is typed, and shows what the game prints.
local complete = require("tools.console.complete")
local limited = require("tools.console.limited")
local native = require("tools.native")
local scope = require("tools.console.scope")
local show = require("tools.console.show")

local console, prompt, concat, find, gsub = {}, native.console, table.concat, string.find, string.gsub

--- A longer wait is left out of the game's next `dt`.
local NOTICEABLE_SECONDS = 0.1
local MOST_RESULTS = 20

local stepTimer ---@type function?

local function showResults(...)
  local count, texts = select("#", ...), {}
  if count == 0 then return end
  scope.helpers.ans = ...
  for index = 1, math.min(count, MOST_RESULTS) do texts[index] = show.value((select(index, ...))) end
  if count > MOST_RESULTS then texts[#texts + 1] = string.format("... %d more", count - MOST_RESULTS) end
  prompt.write("result", concat(texts, ", "))
end

---@param action fun()
local function attempt(action)
  local start = native.now()
  prompt.keepingTargets(function()
    local problem = limited(action)
    if problem then prompt.write("error", problem) end
  end)
  if stepTimer and native.now() - start > NOTICEABLE_SECONDS then stepTimer() end
end

local tasks = {}

---@param text string
function tasks.run(text)
  local chunk, problem, isUnfinished = scope.compile((gsub(text, "^%s*=", "")))
  if isUnfinished then return prompt.insert("\n") end
  prompt.accept()
  if not chunk then return prompt.write("error", problem) end
  attempt(function() showResults(chunk()) end)
end

---@param before string
function tasks.complete(before)
  if find(before, "\n[ \t]*$") then return prompt.insert("  ") end
  local rest, choices = complete(before)
  if rest ~= "" then prompt.insert(rest) elseif choices then prompt.write("printed", choices) end
end

local isServing = false

local function serve()
  for task, text in prompt.nextTask do tasks[task](text) end
  prompt.redrawIfIdle()
end

function console.attach()
  if not (love.event and love.graphics) then return end
  local pump = love.event.pump
  stepTimer = love.timer and love.timer.step
  -- Every kind of loop comes here, and so does the wait after an error.
  rawset(love.event, "pump", function(...)
    pump(...)
    -- What is typed may pump too.
    if isServing then return end
    isServing = true
    local ok, problem = pcall(serve)
    isServing = false
    if not ok then prompt.write("error", tostring(problem)) end
  end)
end

rawset(_G, "print", function(...)
  local texts, describe = { ... }, rawget(_G, "tostring") or tostring
  for index = 1, select("#", ...) do
    texts[index] = describe(texts[index])
    local kind = type(texts[index])
    if kind ~= "string" and kind ~= "number" then error("'tostring' must return a string to 'print'", 2) end
  end
  local line = concat(texts, "\t")
  prompt.write("printed", line)
  print(line)
end)

return console
