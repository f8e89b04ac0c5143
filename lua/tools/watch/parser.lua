-- Finds what a reload needs in a file: its functions, its variables and its *setup*, which is the
-- statements at the top of the file and at the top of its love.load. Positions count tokens.
local lex = require("tools.native").lex

---@class runtime.Variable
---@field name string
---@field at integer
---@field key string? Names a local of the setup in every version of the file.

---@class runtime.Literal A function as it is written, from its "(" to its "end".
---@field index integer Its place among all of the file's.
---@field first integer
---@field last integer
---@field label string What it is assigned or passed to.
---@field isMethod boolean?
---@field children runtime.Literal[]

---@class runtime.Range
---@field first integer
---@field last integer

---@class runtime.Field: runtime.Range An entry of a table constructor.
---@field value integer Where the value starts. In a list, that is `first`.

---@class runtime.Statement: runtime.Range
---@field inLoad boolean
---@field variables runtime.Variable[]? The locals that it declares.
---@field targets runtime.Range[]? What it assigns to, unless it declares.
---@field value integer? Where its values start.
---@field literal runtime.Literal? The function, if it has the form `function name()`.
---@field returns boolean?

local function set(words)
  local members = {}
  for word in words:gmatch("%S+") do members[word] = true end
  return members
end

local ENDS_BLOCK, UNARY = set("end else elseif until"), set("not - #")
local BINARY, CONSTANT = set("+ - * / % ^ .. == ~= < <= > >= and or"), set("nil true false ...")

--- How many tokens before a function go into its label.
local LABEL_LENGTH = 16

local function isString(word)
  return word ~= nil and (word:find("^[\"']") or word:find("^%[[%[=]")) ~= nil
end

local function isNumber(word)
  return word:find("^%.?%d") ~= nil
end

--- `probes` holds the code to put after tokens. It tells `string.__watch` of the setup as that runs,
--- which a chunk can reach whatever its environment.
---@param source string
---@param file string
---@return table
return function(source, file)
  local words, starts, lines = lex(source)
  local references = {} ---@type table<integer, runtime.Variable|false> False for a global.
  local literals, literalAt, constructors, probes = {}, {}, {}, {}
  local root, top, load = { index = 0, children = {} }, {}, nil ---@type any, runtime.Statement[], runtime.Statement[]?
  local at, owner, keepsTables, opensLoad = 1, root, true, false
  local context, labelStart = "", 1
  local visible, declared, keyCounts = {}, {}, {}
  local tell = ('(""):__watch(%q,'):format(file)
  local block, expression

  local function accept(word)
    if words[at] ~= word then return false end
    at = at + 1
    return true
  end

  --- The source compiles, so this is one of LuaJIT's additions to Lua.
  local function refuse()
    error(("%s:%d: unknown syntax"):format(file, lines[at] or 0), 0)
  end

  local function expect(word)
    if not accept(word) then refuse() end
  end

  local function declare(position, name)
    name = name or words[position]
    local variable = { name = name, at = position, hidden = visible[name] }
    visible[name], declared[#declared + 1] = variable, variable
    return variable
  end

  local function closeScope(count)
    for index = #declared, count + 1, -1 do
      visible[declared[index].name], declared[index] = declared[index].hidden, nil
    end
  end

  --- A probe assigns its variable, so that the JIT does not take the value for a constant.
  local function capture(variables, prefix)
    local code = ""
    for _, variable in ipairs(variables) do
      local name = prefix .. variable.name
      keyCounts[name] = (keyCounts[name] or 0) + 1
      variable.key = name .. "#" .. keyCounts[name]
      literals[#literals + 1] = false
      code = ("%s do %s%q,function()%s=%s end)end "):format(code, tell, variable.key, variable.name, variable.name)
    end
    probes[at - 1] = code
  end

  local function names()
    local positions = {}
    repeat
      positions[#positions + 1], at = at, at + 1
    until not accept(",")
    return positions
  end

  local function declareAll(positions)
    local variables = {}
    for index, position in ipairs(positions) do variables[index] = declare(position) end
    return variables
  end

  local function reference()
    if not words[at]:find("^[%a_\128-\255]") then refuse() end
    references[at], at = visible[words[at]] or false, at + 1
  end

  local function expressions()
    repeat expression() until not accept(",")
  end

  --- Numbers are left out, since they are what people tune.
  local function label()
    local parts = { context }
    for position = math.max(labelStart, at - LABEL_LENGTH), at - 1 do
      local word = words[position]
      if not (word == "function" or word == "=" or isNumber(word)) then
        parts[#parts + 1] = word == ":" and "." or word
      end
    end
    return table.concat(parts, " ")
  end

  local function body(isMethod)
    local literal = { index = #literals + 1, first = at, label = label(), isMethod = isMethod, children = {} }
    literals[literal.index], literalAt[at] = literal, literal
    table.insert(owner.children, literal)
    local outer, outerKeepsTables, count, isLoad = owner, keepsTables, #declared, opensLoad
    owner, keepsTables, opensLoad = literal, isLoad, false
    if isMethod then declare(at, "self") end
    expect("(")
    local parameters = declareAll(words[at] == ")" and {} or names())
    expect(")")
    if isLoad then
      if words[at - 2] == "..." then table.remove(parameters) end
      capture(parameters, "load ")
      probes[at - 1], load = probes[at - 1] .. " do " .. tell .. '"load")end ', {}
    end
    block(isLoad and load or nil)
    literal.last = at
    expect("end")
    closeScope(count)
    owner, keepsTables, context, labelStart = outer, outerKeepsTables, literal.label, at
    return literal
  end

  local function constructor()
    local first, fields, outer = at, keepsTables and {}, label()
    expect("{")
    while words[at] ~= "}" do
      local start = at
      context, labelStart = outer, at
      if accept("[") then
        expression()
        expect("]")
        expect("=")
      elseif words[at + 1] == "=" then
        at = at + 2
      end
      local value = at
      expression()
      if fields then fields[#fields + 1] = { first = start, value = value, last = at - 1 } end
      if not (accept(",") or accept(";")) then break end
    end
    if fields then constructors[first] = { first = first, last = at, fields = fields } end
    expect("}")
    context, labelStart = outer, at
  end

  local function suffixed()
    if accept("(") then
      expression()
      expect(")")
    else
      reference()
    end
    while true do
      local word = words[at]
      if word == "." or word == ":" then
        at = at + 2
      elseif accept("[") then
        expression()
        expect("]")
      elseif accept("(") then
        if words[at] ~= ")" then expressions() end
        expect(")")
      elseif word == "{" then
        constructor()
      elseif isString(word) then
        at = at + 1
      else
        return
      end
    end
  end

  function expression()
    repeat
      while UNARY[words[at]] do at = at + 1 end
      local word = words[at]
      if accept("function") then
        body()
      elseif word == "{" then
        constructor()
      elseif CONSTANT[word] or isNumber(word) or isString(word) then
        at = at + 1
      else
        suffixed()
      end
    until not (BINARY[words[at]] and accept(words[at]))
  end

  local function scopedBlock(variables)
    local count = #declared
    declareAll(variables or {})
    block()
    closeScope(count)
  end

  local function startsLoad(ending)
    return table.concat(words, " ", at, math.min(at + 4, #words)) == ending
  end

  local function control()
    if accept("if") then
      repeat
        expression()
        expect("then")
        scopedBlock()
      until not accept("elseif")
      if accept("else") then scopedBlock() end
    elseif accept("repeat") then
      local count = #declared
      block()
      expect("until")
      expression()
      closeScope(count)
      return true
    elseif words[at] == "for" or words[at] == "while" or words[at] == "do" then
      local variables = accept("for") and names() or nil
      if not accept("do") then
        at = at + 1
        expressions()
        expect("do")
      end
      scopedBlock(variables)
    else
      return false
    end
    expect("end")
    return true
  end

  ---@return any statement Nil for one that only steers the order of the others.
  local function statement(setup)
    local first = at
    if accept("local") then
      if accept("function") then
        at = at + 1
        return { variables = { declare(at - 1) }, literal = body() }
      end
      local positions = names()
      local value = accept("=") and at or nil
      if value then expressions() end
      return { variables = declareAll(positions), value = value }
    elseif words[at] == "function" then
      opensLoad, at = setup == top and startsLoad("function love . load ("), at + 1
      reference()
      while words[at] ~= "(" do at = at + 2 end
      return { targets = { { first = first + 1, last = at - 1 } }, literal = body(words[at - 2] == ":") }
    elseif accept("return") then
      if not words[at] or ENDS_BLOCK[words[at]] or words[at] == ";" then return nil end
      expressions()
      if setup ~= top then return nil end
      probes[first], probes[at - 1] = " " .. tell .. '"return",', ")"
      return { returns = true, value = first + 1 }
    elseif words[at] == "::" or words[at] == "break" or words[at] == "goto" and words[at + 1]:find("^[%a_]") then
      at = at + (words[at] == "::" and 3 or words[at] == "goto" and 2 or 1)
      return nil
    elseif control() then
      return {}
    end
    local targets, isLoad = {}, setup == top and startsLoad("love . load = function")
    repeat
      local target = at
      suffixed()
      targets[#targets + 1] = { first = target, last = at - 1 }
    until not accept(",")
    if not accept("=") then
      if not words[at - 1]:find("[)}%]\"']$") then refuse() end
      return {}
    end
    local value = at
    opensLoad = isLoad
    expressions()
    return { targets = targets, value = value }
  end

  ---@param setup runtime.Statement[]? Where the statements go, if they are of the setup.
  function block(setup)
    while words[at] and not ENDS_BLOCK[words[at]] do
      local first = at
      context, labelStart = "", at
      local found = not accept(";") and statement(setup)
      if found and setup then
        found.first, found.last, found.inLoad = first, at - 1, setup ~= top
        setup[#setup + 1] = found
        if found.variables then capture(found.variables, found.inLoad and "load " or "") end
      end
    end
  end

  block(top)
  if words[at] then refuse() end
  probes[0] = "do " .. tell .. '"start",...)end '
  for _, found in ipairs(load or {}) do top[#top + 1] = found end
  return {
    source = source, words = words, starts = starts, lines = lines, references = references, probes = probes,
    root = root, literals = literals, literalAt = literalAt, constructors = constructors,
    statements = top, hasLoad = load ~= nil,
  }
end
