-- Writes a random program. Expressions mostly have the type that is asked for, so that it runs far between errors.
local random = math.random

local function pick(list) return list[random(#list)] end

local KINDS = { "number", "string", "truth", "list", "object", "callable", "wide" }

local LEAVES = {
  number = { "0", "1", "2", "3", "(-1)", "7", "0.5", "255", "40000", "(-2.25)", "(2^31)", "1e15", "(0/0)", "(1/0)" },
  string = { "('')", "('a')", "('key')", "('12')", "('Some Text')", "('0x1f')" },
  truth = { "true", "false", "nil" },
  list = { "({})", "({ 1, 2, 3 })", "({ 4, nil, 6, x = 1 })" },
  object = { "object(1)", "object(2)" },
  callable = { "pass", "pause", "object(3)", "math.abs", "type" },
  wide = { "1LL", "(-5LL)", "3ULL", "0x7fffffffffffffffLL" },
}

--- `$kind` stands for an expression, and `$values` for a list of any.
local EXPRESSIONS = {
  number = {
    "($number + $number)", "($number - $number)", "($number * $number)", "($number / $number)", "($number % $number)",
    "(math.floor($number % 9) ^ 2)", "(2 ^ math.ceil($number))",
    "(- $number)", "(# $list)", "(# $string)", "($object + $number)", "($number * $object)",
    "(- $object)", "($object).field", "($object):method($number)", "($truth and $number or $number)",
    "(($list)[$number] or $number)", "(($list)[1] or 0)", "(($list).x or 1)", "math.floor($number)",
    "math.min($number, $number)", "math.max($number, $number, $number)", "math.sqrt($number)", "math.abs($number)",
    "math.fmod($number, $number)", "bit.band($number, $number)", "bit.bxor($number, $number)",
    "($number >> $number)", "bit.lshift($number, $number)", "($number | $number)",
    "select('#', $values)", "tonumber($wide)", "(pause($number))",
    "(($string):byte($number) or 0)", "bytes[$number % 1 == 0 and 1 or 2]", "point.x", "('3' + $number)", "global",
  },
  string = {
    "($string .. $number):sub(-20)", "($string .. $object .. $string):sub(1, 20)", "($string):sub($number, $number)",
    "($string):upper()", "($string):reverse()", "tostring($number + 0)", "type($any)", "tostring($wide + 0)",
    "(($string):gsub('%a', function(c, ...) return c .. $number end, 2))", "('%5.2f'):format($number)",
  },
  truth = {
    "($number < $number)", "($number <= $number)", "($number > $number)", "($number >= $number)", "($any == $any)",
    "($any ~= $any)", "($string < $string)", "($object < $object)", "($object >= $object)", "(not $any)",
    "($wide < $number)", "($truth and $truth)", "($truth or $truth)", "(pcall($callable, $values))",
  },
  list = { "({ $values })", "({ $number, $number, x = $number })", "({ [$number] = $number, $number })" },
  object = { "object($number)", "setmetatable({ value = $number }, Class)" },
  callable = { "$function", "$function", "coroutine.wrap($function)" },
  wide = { "($wide + $number)", "($wide * $wide)", "($wide / $number)", "bit.bor($wide, $number)", "(- $wide)" },
}

local LAST_VALUES = { "($callable)($values)", "unpack($list, 1, 3)", "pcall($callable, $values)", "select(2, 1, $any)" }

--- `@kind` declares a variable for the blocks of this statement, and `=kind` is one to assign to.
local STATEMENTS = {
  "log($values)", "log($values)", "log($number, $string)", "=number = $number", "=string = $string",
  "=number, =truth = $number, $truth", "=list = $list", "global = $number", "do ($list)[$number] = $number end",
  "do ($list).x = $number end", "do ($list)[2] = $number end", "do ($object).field = $number end",
  "table.insert($list, $number)", "log(table.remove($list))", "bytes[1], point.x = $number, $number",
  "log(($callable)($values))", "log(pause($values))", "collectgarbage('step')",
  "if $truth then $block end", "if $truth then $block elseif $any then $block else $block end",
  "for @number = 1, 3 do $block end", "for @number = 2, 0.5, -0.75 do $block if $truth then break end end",
  "for _, @number in ipairs($list) do spend() $block end",
  "for _, @number in pairs({ 1, 2, [9] = 3, [0.5] = 4 }) do $block end",
  "for @number in range(2) do $block end", "while spend() and $truth do $block if chance() then break end end",
  "repeat $block until chance() or $truth",
  "for _ = 1, 2 do if $truth then goto LABEL end do $block end ::LABEL:: end",
  "do ::LABEL:: do $block end if not chance() then goto LABEL end end",
  "log(pcall(function(...) $body end, $values))", "log(xpcall($function, trace, $values))", "drain($function, $values)",
  "if chance() then error($any) end",
}

local variables, depth, labels, hasVarargs
local expand

local function variable(kind)
  local fitting = {}
  for _, candidate in ipairs(variables) do
    if candidate.kind == kind then fitting[#fitting + 1] = candidate.name end
  end
  return #fitting > 0 and pick(fitting)
end

local function declare(kind)
  variables[#variables + 1] = { kind = kind, name = kind .. #variables }
  return variables[#variables].name
end

local function scoped(write, ...)
  local count, hadVarargs = #variables, hasVarargs
  local text = write(...)
  for index = #variables, count + 1, -1 do variables[index] = nil end
  hasVarargs = hadVarargs
  return text
end

local function expression(kind)
  if kind == "any" or random(150) == 1 then kind = pick(KINDS) end
  if random(7) <= depth then return random(3) > 1 and variable(kind) or pick(LEAVES[kind]) end
  return expand(pick(EXPRESSIONS[kind]))
end

local function statement()
  if random(4) == 1 then
    local kind = pick(KINDS)
    local value = expression(kind)
    return ("local %s = %s"):format(declare(kind), value)
  end
  labels = labels + 1
  local template = (depth > 4 and STATEMENTS[random(18)] or pick(STATEMENTS)):gsub("LABEL", "label" .. labels)
  return scoped(expand, template)
end

local function block()
  local lines = {}
  for index = 1, random(depth > 3 and 2 or 5) do lines[index] = statement() .. ";" end
  return "\n" .. table.concat(lines, "\n") .. "\n"
end

local PARTS = {}

function PARTS.block() return scoped(block) end

function PARTS.values()
  local list = {}
  for index = 1, random(0, 2) do list[index] = expression("any") end
  local last = random(depth + 2)
  list[#list + 1] = last == 1 and expand(pick(LAST_VALUES)) or last == 2 and hasVarargs and "..." or expression("any")
  return table.concat(list, ", ")
end

local function body(parameters, isVariadic)
  hasVarargs = isVariadic
  local defaults = ""
  for _, name in ipairs(parameters) do defaults = ("%s %s = tonumber(%s) or 1"):format(defaults, name, name) end
  return "spend()" .. defaults .. block() .. "return " .. PARTS.values()
end

function PARTS.body() return scoped(body, {}, true) end

PARTS["function"] = function()
  return scoped(function()
    local parameters, isVariadic = {}, random(2) == 1
    for index = 1, random(0, 2) do parameters[index] = declare("number") end
    local list = table.concat(parameters, ", ") .. (isVariadic and (#parameters > 0 and ", ..." or "...") or "")
    return ("(function(%s) %s end)"):format(list, body(parameters, isVariadic))
  end)
end

function expand(template)
  depth = depth + 1
  local text = template:gsub("([$@=])(%a+)", function(mark, name)
    if mark == "@" then return declare(name) end
    if mark == "=" then return variable(name) or "other" end
    return PARTS[name] and PARTS[name]() or expression(name)
  end)
  depth = depth - 1
  return text
end

return function(seed)
  math.randomseed(seed)
  variables, depth, labels, hasVarargs = {}, 0, 0, true
  local lines = {}
  for index, kind in ipairs(KINDS) do lines[index] = ("local %s = %s"):format(declare(kind), pick(LEAVES[kind])) end
  for _ = 1, 8 do lines[#lines + 1] = expand("log(pcall(function(...) $body end, 1, 'b'))") end
  return table.concat(lines, "\n")
end
