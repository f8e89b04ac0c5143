-- Finds what a reload needs in a file: its functions, its variables and its *setup*, which is the
-- statements at the top of the file, of its love.load, and of the groups in those. Positions count tokens.
local groups = require("tools.watch.groups")
local lex = require("tools.native").lex

---@class runtime.Variable
---@field name string
---@field at integer
---@field key string? Names a local of the setup in every version of the file.
---@field group runtime.Group? Where a local of the setup is declared.
---@field isGenerated boolean? Whether a compiler has numbered it, as Fennel does.
---@field use string? Of such a one: what it is last assigned or passed to.
---@field isCalled boolean? Whether that use calls it.

---@class runtime.Group The file, its love.load, a `do` block, or a function that is called where it is written.
---@field statements runtime.Statement[]
---@field name string Tells it from its siblings.
---@field parent runtime.Group?
---@field inLoad boolean?
---@field literal runtime.Literal? The function that it is, or is in. Nil at the top of the file.

---@class runtime.Literal A function as it is written, from its "(" to its "end".
---@field index integer Its place among all of the file's.
---@field first integer
---@field last integer
---@field label string What it is assigned or passed to.
---@field isMethod boolean?
---@field isLoad boolean?
---@field isInline boolean? Whether it runs once, as a part of the statement that it is in.
---@field group runtime.Group?
---@field variable runtime.Variable? Its own, if it has the form `local function name()`.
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
---@field returns boolean? Whether it gives the file's result.
---@field yields boolean? Whether it gives a group's result, which its one variable stands for.
---@field isCall boolean? Whether it is the call that love.load returns.
---@field host runtime.Statement? The statement that calls the function which it is in.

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
  local literals, literalAt, constructors, probes, declarations, captures = {}, {}, {}, {}, {}, {}
  local root, top, load = { index = 0, children = {} }, { statements = {}, name = "" }, nil ---@type any, any, any
  --- The innermost group, and one for the function whose "(" is at `opensAt`.
  local group, opened, opensAt = top, nil, nil ---@type runtime.Group, runtime.Group?, integer?
  local at, owner, keepsTables, opensLoad = 1, root, true, false
  local context, labelStart = "", 1
  local visible, declared = {}, {}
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
    local variable = { name = name or words[position], at = position }
    if not name then declarations[position] = variable end
    name = variable.name
    variable.hidden, variable.isGenerated = visible[name], (name:find("_%d+_$") or name:find("_%d+_auto$")) ~= nil
    visible[name], declared[#declared + 1] = variable, variable
    return variable
  end

  local function closeScope(count)
    for index = #declared, count + 1, -1 do
      visible[declared[index].name], declared[index] = declared[index].hidden, nil
    end
  end

  --- Each gets a probe after the last token, once their keys are known.
  local function capture(variables, owningGroup)
    for _, variable in ipairs(variables) do variable.group, literals[#literals + 1] = owningGroup, false end
    captures[#captures + 1] = { at = at - 1, variables = variables }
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

  local function expressions()
    local count = 0
    repeat
      expression()
      count = count + 1
    until not accept(",")
    return count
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
    return (table.concat(parts, " "):gsub("_%d+_", "_"))
  end

  local function reference()
    if not words[at]:find("^[%a_\128-\255]") then refuse() end
    local variable = visible[words[at]]
    if variable and variable.isGenerated then variable.use, variable.isCalled = label(), words[at + 1] == "(" end
    references[at], at = variable or false, at + 1
  end

  local function body(isMethod)
    local literal = {
      index = #literals + 1, first = at, label = label(), isMethod = isMethod, isLoad = opensLoad, group = group,
      children = {},
    }
    literals[literal.index], literalAt[at] = literal, literal
    table.insert(owner.children, literal)
    local inner = opensLoad and { statements = {}, name = "load", inLoad = true } or opensAt == at and opened or nil
    local outer, outerKeepsTables, count = owner, keepsTables, #declared
    owner, keepsTables, opensLoad = literal, inner ~= nil, false
    if isMethod then declare(at, "self") end
    expect("(")
    local parameters = declareAll(words[at] == ")" and {} or names())
    expect(")")
    if inner then
      if words[at - 2] == "..." then table.remove(parameters) end
      inner.literal = literal
      capture(parameters, inner)
    end
    if literal.isLoad then probes[at - 1], load = " do " .. tell .. '"load")end ', inner end
    block(inner)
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
      local first = at + 1
      expression()
      expect(")")
      local literal = literalAt[first]
      if literal and literal.last == at - 2 and words[at] == "(" then literal.isInline = true end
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

  local function scopedBlock(variables, inner)
    local count = #declared
    declareAll(variables or {})
    block(inner)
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

  --- Makes a group of the function that starts here in the form `(function() ... end)()`, should it have that form.
  ---@param setup runtime.Group?
  ---@return runtime.Group?
  local function expectGroup(setup)
    if not (setup and words[at] == "(" and words[at + 1] == "function") then return nil end
    opened, opensAt = { statements = {}, name = label(), parent = setup, inLoad = setup.inLoad }, at + 2
    return opened
  end

  ---@param setup runtime.Group?
  ---@return any statement
  local function result(setup, first)
    if not words[at] or ENDS_BLOCK[words[at]] or words[at] == ";" then return nil end
    local inner = expectGroup(setup)
    local count = expressions()
    if not setup then return nil end
    if not setup.literal then
      probes[first], probes[at - 1] = " " .. tell .. '"return",', ")"
      return { returns = true, value = first + 1, inner = inner }
    elseif setup.literal.isLoad then
      -- Compilers end every function with `return`.
      return words[at - 1] == ")" and { first = first + 1, isCall = true } or nil
    end
    local variable = { name = "=", at = first, group = setup }
    captures[#captures + 1], probes[at - 1] = { at = first, variables = { variable }, isResult = true }, ")"
    return { yields = true, variables = { variable }, value = first + 1, inner = inner, hasSeveral = count > 1 }
  end

  ---@param setup runtime.Group?
  ---@return any statement Nil for one that only steers the order of the others. `inner` may be a group in it.
  local function statement(setup)
    local first, isTop = at, setup ~= nil and not setup.literal
    if accept("local") then
      if accept("function") then
        at = at + 1
        local variable = declare(at - 1)
        local literal = body()
        literal.variable = variable
        return { variables = { variable }, literal = literal }
      end
      local positions = names()
      local value = accept("=") and at or nil
      local inner = value and expectGroup(setup)
      if value then expressions() end
      return { variables = declareAll(positions), value = value, inner = inner }
    elseif words[at] == "function" then
      opensLoad, at = isTop and startsLoad("function love . load ("), at + 1
      reference()
      while words[at] ~= "(" do at = at + 2 end
      return { targets = { { first = first + 1, last = at - 1 } }, literal = body(words[at - 2] == ":") }
    elseif accept("return") then
      return result(setup, first)
    elseif words[at] == "::" or words[at] == "break" or words[at] == "goto" and words[at + 1]:find("^[%a_]") then
      at = at + (words[at] == "::" and 3 or words[at] == "goto" and 2 or 1)
      return nil
    elseif setup and accept("do") then
      local inner = { statements = {}, name = "do", parent = setup, inLoad = setup.inLoad, literal = setup.literal }
      scopedBlock(nil, inner)
      expect("end")
      return { inner = inner, isBlock = true }
    elseif control() then
      return { isControl = true }
    end
    local called = expectGroup(setup)
    local targets, isLoad = {}, isTop and startsLoad("love . load = function")
    repeat
      local target = at
      suffixed()
      targets[#targets + 1] = { first = target, last = at - 1 }
    until not accept(",")
    if not accept("=") then
      if not words[at - 1]:find("[)}%]\"']$") then refuse() end
      return { inner = called }
    end
    local value, inner = at, expectGroup(setup)
    opensLoad = isLoad
    expressions()
    return { targets = targets, value = value, inner = inner }
  end

  ---@param setup runtime.Group? Where the statements go, if they are of the setup.
  function block(setup)
    local outer = group
    group = setup or group
    while words[at] and not ENDS_BLOCK[words[at]] do
      local first = at
      context, labelStart = "", at
      local found = not accept(";") and statement(setup)
      if found and setup then
        found.first, found.last, found.inLoad = found.first or first, at - 1, setup.inLoad == true
        table.insert(setup.statements, found)
        if found.variables and not found.yields then capture(found.variables, setup) end
      end
    end
    group = outer
  end

  block(top)
  if words[at] then refuse() end
  probes[0] = "do " .. tell .. '"start",...)end '
  ---@type any
  local outline = {
    source = source, words = words, starts = starts, lines = lines, references = references, probes = probes,
    declarations = declarations, root = root, literals = literals, literalAt = literalAt, constructors = constructors,
    statements = {}, hasLoad = load ~= nil, marks = {},
  }
  groups.flatten(outline, top, outline.statements)
  if load then groups.flatten(outline, load, outline.statements) end
  groups.assignKeys(outline, captures, tell)
  return outline
end
