local t = ...
local fs = love.filesystem
local zip = require("media.zip")

local function content(name) return (fs.read(name)) end

t.test("where things are", function()
  local source, save = fs.getSource(), fs.getSaveDirectory()
  t.equal(fs.getSourceBaseDirectory() .. "/lua", source)
  t.equal(save:lower(), (fs.getAppdataDirectory():gsub("/$", "") .. "/love/runtime-tests"):lower())
  fs.write("saved", "")
  t.equal({ fs.getRealDirectory("main.lua"), fs.getRealDirectory("saved") }, { source, save })
  for _, path in ipairs({ save .. "/saved", source .. "/main.lua", fs.getExecutablePath() }) do
    assert(io.open(path, "rb")):close()
  end
  t.check(love.path.abs(fs.getWorkingDirectory()) and love.path.abs(fs.getUserDirectory()))
  t.record(fs.getIdentity(), fs.getUserDirectory():sub(-1), fs.getRealDirectory("missing"))
end)

t.test("the source and fused mode are set once", function()
  fs.setFused(true)
  t.record(fs.isFused(), fs.mount(fs.getSourceBaseDirectory(), "base"))
  t.fails("Could not set source", fs.setSource, fs.getSaveDirectory())
end)

t.test("the save folder hides the source, unless it is appended", function()
  fs.write("conf.lua", "saved")
  t.record(content("conf.lua") == "saved")
  fs.setIdentity("runtime-tests", true)
  t.record(content("conf.lua") == "saved")
  fs.setIdentity("other/nested")
  t.record(fs.getIdentity(), fs.getInfo("saved"), fs.write("elsewhere", ""), fs.getSaveDirectory():sub(-13))
  fs.setIdentity("runtime-tests")
  t.record(fs.getInfo("elsewhere"), fs.remove("conf.lua"), #content("conf.lua") > 5)
end)

t.ours("an identity cannot leave the folder of saves", function()
  for _, identity in ipairs({ "..", "../up", "a/../..", "..\\up", ".", "/" }) do
    t.fails("is not the name of a folder", fs.setIdentity, identity)
  end
  local inside = fs.getSaveDirectory()
  fs.setIdentity("/runtime-tests")
  t.equal(fs.getSaveDirectory(), inside)
  fs.setIdentity("")
  t.check(not fs.write("stray", ""))
  fs.setIdentity("runtime-tests")
end)

t.test("mounting from the save folder", function()
  fs.write("mod.zip", zip("maps/one.txt", "level"))
  t.record(fs.mount("mod.zip", "mods/first"), fs.mount("mod.zip", "twice"), fs.getInfo("twice"))
  t.record(fs.getInfo("mods"), fs.getInfo("mods/first/maps"), fs.getInfo("mods/first/maps/one.txt").size)
  t.record(fs.getDirectoryItems("mods"), fs.getDirectoryItems("mods/first"), fs.read("mods/first/maps/one.txt"))
  t.equal(fs.getRealDirectory("mods/first/maps"), fs.getSaveDirectory() .. "/mod.zip")
  local file = fs.newFile("mods/first/maps/one.txt", "r")
  t.record(file:getSize(), file:seek(99), file:seek(2), file:read(2), file:isEOF(), file:close())
  t.record(fs.unmount("mod.zip"), fs.unmount("mod.zip"), fs.getInfo("mods"))

  fs.createDirectory("unpacked")
  fs.write("unpacked/a", "a")
  t.record(fs.mount("unpacked", "view"), content("view/a"), fs.unmount("unpacked"), content("view/a"))
  for _, name in ipairs({ "", "/", "..", "missing", "suites", "unpacked/a", fs.getSaveDirectory() }) do
    t.record(fs.mount(name, "refused"))
  end
end)

t.test("mounting Data, first or last", function()
  local first, last = fs.newFileData(zip("same", "first"), "first.zip"), love.data.newByteData(zip("same", "last"))
  t.record(fs.mount(last, "last.zip", ""), fs.mount(first, ""), content("same"), fs.getRealDirectory("same"))
  t.record(fs.unmount(first), content("same"), fs.mount(first, "named", "/", true), content("same"))
  t.record(fs.unmount("last.zip"), content("same"), fs.unmount(last), fs.unmount("named"), content("same"))
  t.record(fs.mount(fs.newFileData("not a zip", "bad.zip"), ""))
end)

t.test("a zip may follow other bytes", function()
  t.record(fs.mount(fs.newFileData(("stub"):rep(999) .. zip("a", "b"), "game.exe"), "packed"), content("packed/a"))
end)

t.test("symbolic links can be switched off", function()
  t.record(fs.areSymlinksEnabled())
  fs.setSymlinksEnabled(false)
  t.record(fs.areSymlinksEnabled(), fs.getInfo("suites/filesystem").type)
end)
