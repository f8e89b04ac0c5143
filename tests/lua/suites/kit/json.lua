local t = ...
local json = require("harness.kit").json

t.test("every kind of value is read, also with a BOM and CRLF", function()
  local text = '\239\187\191{\r\n\t"list": [1, -2.5e1, 0.25, true, false, [], {}],\r\n"gone": null,'
    .. ' "big": 9007199254740993, "text": "a\\"\\\\\\/\\n\\u00e9\\ud83d\\ude00\\ud800 한"}\r\n'
  t.equal(json.decode(text), {
    list = { 1, -25, 0.25, true, false, {}, {} }, big = 2 ^ 53, text = 'a"\\/\né😀\239\191\189 한',
  })
  t.equal({ json.decode("[1,null,3]")[3], json.decode("false") }, { 3, false })
  local order = {}
  local object = json.decode('{"b": 1, "a": 2, "10": 3}', nil, order)
  t.equal(order[object], { "b", "a", "10" })
end)

t.test("a mistake is named with its line", function()
  for text, problem in pairs({
    [""] = "1: expected a value, but the text ends",
    ['{\n"a": 1,\n}'] = "3: expected a name in double quotes, not '}'",
    ["[1,]"] = "1: expected a value, not ']'",
    ["[1\n2]"] = "2: expected ',' or ']', not '2'",
    ['{"a" 1}'] = "1: expected ':', not '1'",
    ['"open\n"'] = "1: a string is not closed on its line",
    ['"C:\\game"'] = "1: a backslash in a string must be written twice",
    ["[1e]"] = "1: expected a number, not '1e'",
    ["{} os.exit()"] = "1: expected the end, not 'os'",
    ['\n"caf\233"'] = "2: this is not UTF-8; save it as UTF-8",
    ["\255\254{\0}\0"] = "1: this is UTF-16; save it as UTF-8",
    [("["):rep(1e5)] = "1: values are nested more than 200 deep",
  }) do
    t.equal({ json.decode(text, "a.json") }, { nil, "a.json:" .. problem })
  end
end)

t.test("a table is always written alike, for people to read", function()
  t.equal(json.encode({ b = { 1, 0.1, math.huge }, a = "\1\n\"", c = { { x = true } }, d = {} }),
    '{\n  "a": "\\u0001\\n\\"",\n  "b": [1, 0.1, 1e999],\n  "c": [\n    {\n      "x": true\n    }\n  ],\n  "d": []\n}')
end)

t.test("what would not come back is refused, with its place", function()
  local loop = { inner = {} }
  loop.inner.outer = loop
  t.fails("data.inner.outer: it is a table that it lies in", json.encode, loop)
  t.fails("data.hero[2]: it is a function", json.encode, { hero = { 1, print } })
  t.fails("data.x: it is NaN", json.encode, { x = 0 / 0 })
  t.fails("data.name: it is not UTF-8", json.encode, { name = "\255" })
  t.fails("data.bag: it is no list, and has the key 5", json.encode, { bag = { [5] = 1 } })
end)

t.test("random values come back, and cut or changed text raises no error", function()
  local random = love.math.newRandomGenerator(20)
  local function make(depth)
    local kind, made = random:random(depth < 4 and 5 or 3), {}
    if kind == 1 then return (random:random() - 0.5) * 10 ^ random:random(-300, 300) end
    if kind == 2 then return random:random(0, 2 ^ 31) * random:random(1, 2 ^ 22) end
    if kind == 3 then return require("utf8").char(random:random(0, 127), random:random(0, 0xD000)) end
    for index = 1, random:random(0, 4) do made[kind == 4 and index or "k" .. index] = make(depth + 1) end
    return made
  end
  for _ = 1, 300 do
    local value = { make(1) }
    local text = json.encode(value)
    t.equal(json.decode(text), value)
    local at = random:random(#text)
    t.check(select(2, json.decode(text:sub(1, at - 1))))
    t.check(pcall(json.decode, text:sub(1, at - 1) .. string.char(random:random(0, 127)) .. text:sub(at + 1)))
  end
end)
