local t = ...
local kit = require("harness.kit")
local words = kit.words

love.filesystem.createDirectory("words")
for name, text in pairs({
  ["en.json"] = '{"hello": "Hello, {name}!", "menu": {"quit": "Quit", "back": "Back"}, "tips": ["Run", "Hide"],'
    .. ' "coins": {"0": "No coins", "one": "{count} coin", "other": "{count} coins"}, "code": "{{name}} {1} %s"}',
  ["pt.JSON"] = '\239\187\191{\r\n"menu": {"quit": "Sair", "back": ""}, "hello": "Olá, {name}!"\r\n}',
  ["pt_BR.json"] = '{"hello": "Oi, {name}!"}',
  ["xx.json"] = '{\n"hello": 5}',
  ["yy.json"] = '{\n"hello": "a"\n"bye": "b"}',
}) do
  love.filesystem.write("words/" .. name, text)
end

t.test("texts are found by key, and values stay text", function()
  t.equal({ words.getLanguage(), words.get("menu.quit"), words.get("tips.2") }, { "en", "Quit", "Hide" })
  t.equal(words.get("hello", { name = "%1 {name}" }), "Hello, %1 {name}!")
  t.equal(words.get("code"), "{name} {1} %s")
  t.equal({ words.label("menu.quit"), words.label("Plain"), words.label(3) }, { "Quit", "Plain", "3" })
  t.equal(words.label(function() return "menu.quit" end), "menu.quit")
end)

t.test("a region falls back on its language, and that on English", function()
  words.setLanguage("pt-br")
  t.equal({ words.get("hello", { name = "Ana" }), words.get("menu.quit"), words.get("menu.back") },
    { "Oi, Ana!", "Sair", "Back" })
  -- In Portuguese this count is singular, but the text is English.
  t.equal(words.get("coins", { count = 1.5 }), "1.5 coins")
  words.setLanguage("en-GB")
  t.equal({ words.get("menu.quit"), words.getLanguages() }, { "Quit", { "en", "pt", "pt_BR", "xx", "yy" } })
end)

t.test("a count picks the plural form of its language", function()
  t.equal({ words.get("coins", { count = 0 }), words.get("coins", { count = 1 }), words.get("coins", { count = 21 }) },
    { "No coins", "1 coin", "21 coins" })
  for language, forms in pairs({ -- For the counts below.
    de = "x1xxxxxxxx", fr = "11xxxxxxx1", ja = "xxxxxxxxxx", ru = "m1fmmm1f1x", pl = "m1fmmmmfmx", cs = "x1fxxxxxxm",
    ar = "012fmmmmxx", ro = "f1ffffxxff", lt = "x1ffxx1f1m", sl = "x12xxxxx1f",
  }) do
    words.add(language, { form = { zero = "0", one = "1", two = "2", few = "f", many = "m", other = "x" } })
    words.setLanguage(language)
    local got = {}
    for index, count in ipairs({ 0, 1, 2, 5, 11, 12, 21, 22, 101, 1.5 }) do
      got[index] = words.get("form", { count = count })
    end
    t.equal(language .. table.concat(got), language .. forms)
  end
  words.setLanguage("en")
end)

t.test("mistakes are named, and leave the language as it was", function()
  t.fails("There is no text 'menu.qiut' in the language 'en'. Did you mean 'menu.quit'?", words.get, "menu.qiut")
  t.fails("words/en.json: 'hello' needs a value for {name}", words.get, "hello", { nmae = "Ann" })
  t.fails("'coins' has plural forms, and needs a number as count, not nil", words.get, "coins")
  t.fails("There is no language 'zz': looked for words/zz.json", words.setLanguage, "zz")
  t.fails("words/xx.json: 'hello' must be a text or a group of texts, not 5", words.setLanguage, "xx")
  t.fails("words/yy.json:3: expected ',' or '}'", words.setLanguage, "yy")
  t.fails("There is no font 'absent'", words.setFonts, { "absent" })
  t.equal(words.getLanguage(), "en")
end)

t.test("a letter comes from the first font that has it", function()
  kit.assets.folders.font = "media/font"
  local builtIn, own = kit.assets.font(20), kit.assets.font(20, "triangle.woff2")
  t.check(words.font(20) == builtIn and own:hasGlyphs("A") and not own:hasGlyphs("é"))
  t.check(own:getWidth("AAAA") ~= builtIn:getWidth("AAAA"))
  words.setFonts({ "built-in", pt = { "triangle.woff2" } })
  t.equal(words.font(20):getWidth("AAAA"), builtIn:getWidth("AAAA"))
  words.setLanguage("pt-BR")
  local font = words.font(20)
  t.equal({ font:getWidth("AAAA"), font:getWidth("é"), font:hasGlyphs("Aé") },
    { own:getWidth("AAAA"), builtIn:getWidth("é"), true })
  t.check(font == words.font(20) and not own:hasGlyphs("é"))
end)

t.test("smaller languages, millions and fractions get their forms too", function()
  for language, forms in pairs({
    ak = "11xxxxxxxxxxxxxxxx", br = "x12fxxxx12x1xmxxxx", ceb = "11111111111111111x",
    cv = "01xxxxxxxxxxxxxxxx", dsb = "x12fxxxxxxx1xx1xxf", es = "x1xxxxxxxxxxxmxxxx",
    fr = "11xxxxxxxxxxxm111x", gd = "x12ff12xxxxxxxxxxx", gv = "f12xx12f1211ffmmmm",
    hr = "x1ffxxxx1f11xx1xxf", is = "x1xxxxxx1x11xx1xxx", kw = "012fxxxxm2xm2xxxxx",
    lag = "01xxxxxxxxxxxx111x", lv = "01xxx0001x110010xx", mt = "f12ffmmxxxxxxxxxxx",
    pt_PT = "x1xxxxxxxxxxxmxxxx", se = "x12xxxxxxxxxxxxxxx", sgs = "x12ffxxx1f11xxmmmm",
    shi = "11fffxxxxxxxxx11xx", si = "11xxxxxxxxxxxx1xxx", tzm = "11xxx111111xxxxxxx",
  }) do
    words.add(language, { form = { zero = "0", one = "1", two = "2", few = "f", many = "m", other = "x" } })
    words.setLanguage(language)
    local got = {}
    for index, count in ipairs({ 0, 1, 2, 3, 7, 11, 12, 20, 21, 22, 71, 101, 1000, 1000000, 0.1, 0.11, 1.5, 3.4 }) do
      got[index] = words.get("form", { count = count })
    end
    t.equal(language .. table.concat(got), language .. forms)
  end
end)

t.test("a plural form that is empty or missing falls back, and a misspelt one is named", function()
  words.add("uk", { coins = { one = "{count} монета", many = "" }, keys = { one = "ключ", few = "", other = "ключа" } })
  words.add("uk", { gems = { one = "камінь" } })
  words.setLanguage("uk")
  local function say(key, count) return words.get(key, { count = count }) end
  t.equal({ say("coins", 21), say("coins", 5), say("coins", 2), say("keys", 2) },
    { "21 монета", "5 coins", "2 coins", "ключа" })
  t.fails("'gems' needs the form 'many' for a count of 5", say, "gems", 5)
  t.fails("'lives' has the unknown plural form 'ohter'. Did you mean 'other'?", words.add, "uk",
    { lives = { one = "{count} life", ohter = "{count} lives" } })
  words.add("uk", { switch = { on = "On", other = "Other" } })
  t.equal(words.get("switch.on"), "On")
end)

t.test("a region falls back on its script before its language", function()
  words.add("zh", { door = "门", one = "一" })
  words.add("zh-Hant", { door = "門" })
  words.setLanguage("zh-Hant-TW")
  t.equal({ words.get("door"), words.get("one") }, { "門", "一" })
end)

t.test("a font's file is read once for all sizes", function()
  local newFileData, reads = love.filesystem.newFileData, 0
  function love.filesystem.newFileData(...)
    reads = reads + 1
    return newFileData(...)
  end
  kit.assets.clear()
  words.setFonts({ "triangle.woff2" })
  local small, large = words.font(11), words.font(33)
  love.filesystem.newFileData = newFileData
  t.equal({ reads, large:getWidth("A") > small:getWidth("A") }, { 1, true })
end)
