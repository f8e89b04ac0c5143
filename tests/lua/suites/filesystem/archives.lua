local t = ...
local zip = require("media.zip")
local fs = love.filesystem

local function pack(format, ...) return love.data.pack("string", "<" .. format, ...) end
local function sample(name) return (fs.read("media/archive/" .. name)) end

local function walk(folder, found)
  for _, name in ipairs(fs.getDirectoryItems(folder)) do
    local path = folder .. "/" .. name
    if fs.getInfo(path, "directory") then walk(path, found) else found[path] = fs.read(path) end
  end
  return found
end

--- The content of each file in an archive, by its path.
local function contents(archive)
  local file = fs.newFileData(archive, "archive")
  assert(fs.mount(file, "in"), "it was not mounted")
  local found = walk("in", {})
  assert(fs.unmount(file))
  return found
end

t.test("7z archives mount", function()
  for _, name in ipairs({ "solid.7z", "apart.7z" }) do
    t.record(contents(sample(name)))
    t.record(fs.mount(fs.newFileData(sample(name), name), "in"), fs.getInfo("in/numbers.txt"), fs.unmount(name))
  end
end)

t.test("a Zip64 archive may follow other bytes", function()
  t.record(contents(("stub"):rep(999) .. sample("zip64.zip")))
end)

t.test("a zip's extra fields may hold anything", function()
  for _, extra in ipairs({ "UT\5", "UT\0\0", "up\1\0\1", "\30\161\0\0", "ab\99\0cd" }) do
    t.record(contents(zip("a.txt", "text", extra)))
  end
end)

t.ours("a zip's end record is told from its signature in later bytes", function()
  t.equal(contents(zip("a", "text") .. "PK\5\6" .. ("\0"):rep(40)), { ["in/a"] = "text" })
end)

t.ours("a name in a code page gives way to its Unicode form", function()
  local unicode = pack("BI4", 1, require("harness.damage").crc32("\199\209")) .. "한"
  t.equal(contents(zip("\199\209", "text", "up" .. pack("s2", unicode))), { ["in/한"] = "text" })
  t.equal(contents(zip("\130t\130\254", "text")), { ["in/été■"] = "text" })
end)

t.ours("a name that macOS has stored in pieces is whole", function()
  t.equal(contents(zip("\u{1112}\u{1161}\u{11ab} e\u{301}", "text")), { ["in/한 é"] = "text" })
end)

t.test("the archives of old games mount", function()
  t.record(contents(pack("c12I4c12I4c12I4", "KenSilverman", 2, "A.TXT", 2, "B.TXT       ", 3) .. "aabbb"))
  t.record(contents(pack("c4I4c13I4c13I4", "DMVL", 2, "a", 2, "b", 3) .. "aabbb"))
  t.record(contents(pack("c3c13s4c13s4", "DHF", "a", "aa", "b", "bbb")))
  t.record(contents(pack("c4I4I4c5c56I4I4c56I4I4", "PACK", 17, 128, "aabbb", "a", 12, 2, "maps/b", 14, 3)))
  t.record(contents(pack("c4I4I4c5I4I4c8I4I4c8", "PWAD", 2, 17, "aabbb", 12, 2, "EIGHTLEN", 14, 3, "B")))
end)
