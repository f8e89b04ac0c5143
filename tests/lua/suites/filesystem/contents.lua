local t = ...
local fs = love.filesystem

t.test("write, append and read", function()
  t.record(fs.write("notes", "abc\0def"), fs.append("notes", love.data.newByteData("ghi"), 2), fs.read("notes"))
  t.record(fs.write("notes", 12345, 3), fs.read("/notes/"))
  t.record(fs.read("notes", 2))
  t.record(fs.read("string", "notes", 99))
  t.record(fs.append("new 한글", ""), fs.read("new 한글"))
  local data, size = fs.read("data", "notes")
  t.record(data, size, data:getString(), data:getFilename())
  t.record(fs.read("missing"))
  t.record(fs.read("notes", -2))
  t.record(fs.write("negative", "abc", -1))
  t.recordError(fs.read, "table", "notes")
  t.fails("string or Data expected", fs.write, "notes", {})
end)

t.test("names that cannot be written", function()
  fs.createDirectory("folder")
  for _, name in ipairs({ "", "folder", "no/parent", "notes/x", "../up", "a/../b", ".", "c:d", "e\\f" }) do
    t.record(fs.write(name, "x"))
    t.record(fs.append(name, "x"))
  end
  t.record(fs.write("a..b", "x"), fs.createDirectory("../up"), fs.remove("../up"))
end)

t.test("folders", function()
  t.record(fs.createDirectory("tree/deep/er"), fs.createDirectory("tree"))
  for _, name in ipairs({ "b", "A", "a10", "a2" }) do fs.write("tree/" .. name, "") end
  t.record(fs.getDirectoryItems("tree"), fs.getDirectoryItems("tree/b"), fs.getDirectoryItems("missing"))
  t.record(fs.createDirectory("tree/b"), fs.remove("tree/deep"), fs.remove("tree/deep/er"), fs.remove("tree/deep"))
  t.record(fs.remove("tree/b"), fs.remove("tree/b"), fs.remove("main.lua"), fs.remove(""), fs.getDirectoryItems("tree"))
end)

t.test("getInfo", function()
  fs.write("sized", "12345")
  local info = fs.getInfo("sized")
  t.record(info.type, info.size, math.abs(info.modtime - os.time()) < 600)
  t.record(fs.getInfo("suites").type, fs.getInfo("suites").size, fs.getInfo(""), fs.getInfo("missing"))
  t.record(fs.getInfo("sized", "directory"), fs.getInfo("sized", "file").size, fs.getInfo("./sized"))
  local reused = {}
  t.record(fs.getInfo("sized", reused) == reused, fs.getInfo("suites", "directory", reused) == reused, reused.type)
  t.record(fs.getInfo("sized\0ignored").size, fs.getInfo("\255"))
  t.recordError(fs.getInfo, "sized", "folder")
end)

t.test("deprecated queries", function()
  love.setDeprecationOutput(false)
  fs.write("old", "123")
  for _, name in ipairs({ "old", "suites", "missing" }) do
    t.record(fs.exists(name), fs.isFile(name), fs.isDirectory(name), fs.isSymlink(name))
  end
  t.record(fs.getSize("old"), fs.getLastModified("old") == fs.getInfo("old").modtime, fs.getLastModified("missing"))
  t.record(fs.getSize(""))
end)

t.test("lines", function()
  for _, text in ipairs({ "", "\n", "a", "a\r\nb\n\nc\r", ("long"):rep(5000) .. "\nend\n" }) do
    fs.write("lines", text)
    local seen = {}
    for line in fs.lines("lines") do seen[#seen + 1] = #line > 99 and #line or line end
    t.record(seen)
  end
  t.recordError(fs.lines, "missing")
  t.fails("expected filename", fs.lines, {})
end)

t.test("load", function()
  fs.write("chunk.lua", "return debug.getinfo(1).source, ...")
  t.record(fs.load("chunk.lua")(1, 2))
  t.record(fs.load("missing.lua"))
  fs.write("chunk.lua", string.dump(function() return "bytecode" end))
  t.record(fs.load("chunk.lua")())
  fs.write("chunk.lua", "\nreturn return")
  t.record(t.fails("Syntax error", fs.load, "chunk.lua"):match("Syntax error.*"))
end)

t.test("require", function()
  fs.createDirectory("pack/inner")
  fs.write("pack/one.lua", "return { ... }")
  fs.write("pack/inner/init.lua", "return 'init'")
  fs.write("pack/odd.txt", "return 'odd'")
  t.record(require("pack.one"), require("pack/inner"), fs.getRequirePath(), fs.getCRequirePath())
  t.record(t.fails("module 'pack.odd' not found", require, "pack.odd"):match("\n\tno 'pack.-LOVE paths"))
  fs.setRequirePath("?.lua;?/init.lua;pack/?.txt;")
  fs.setCRequirePath("lib/??;?.dll")
  t.record(require("odd"), fs.getRequirePath(), fs.getCRequirePath())
end)

t.test("scripts as editors save them", function()
  local VARIANTS = { "\239\187\191--\n", "--\r\n", "#!/usr/bin/env love\n", "\239\187\191#!love\r\n", "-- caf\233\n" }
  for _, start in ipairs(VARIANTS) do
    fs.write("saved.lua", start .. "return debug.getinfo(1).currentline, [[a\r\nb]]")
    t.record(fs.load("saved.lua")())
  end
end)

t.ours("UTF-16 scripts are named as such", function()
  for _, text in ipairs({ "\255\254x\0=\0001\0", "\254\255\0x\0=\0001", "x\0=\0001\0", "\0x\0=\0001" }) do
    fs.write("wide.lua", text)
    t.fails("wide.lua is saved as UTF-16", fs.load, "wide.lua")
  end
end)

t.ours("a near miss is pointed out", function()
  local function problem(name) return (select(2, fs.read(name)):match("exist%.(.*)")) end
  t.equal(problem("./main.lua"), " There is 'main.lua'; a path cannot contain './' or '\\'.")
  t.equal(problem("harness\\init.lua"), " There is 'harness/init.lua'; a path cannot contain './' or '\\'.")
  t.equal(problem("harness/other.lua"), "")
  if fs.getInfo("MAIN.LUA") then return end
  t.equal(problem("Harness/INIT.lua"), " There is 'harness/init.lua', which differs only in letter case.")
  t.fails("There is 'harness/values.lua', which differs only in letter case", require, "harness.Values")
end)

t.ours("a size beyond the data writes the data", function()
  t.equal({ fs.write("short", "abc", 2 ^ 40), fs.read("short") }, { true, "abc", 3 })
end)
