local t = ...
local fs = love.filesystem

t.test("a closed File", function()
  fs.write("closed.tar.gz", "abcdef")
  local file = fs.newFile("closed.tar.gz")
  t.record(file, file:getFilename(), file:getExtension(), file:getMode(), file:isOpen(), file:getSize(), file:isEOF())
  t.record(file:read(2), file:read(), file:isOpen(), file:close(), file:seek(0), file:open("c"), file:tell())
  t.record(file:write("x"))
  t.record(file:flush())
  t.record(fs.newFile("missing", "r"))
  t.record(fs.newFile("missing"):getSize())
  t.record(fs.newFile("missing"):getExtension(), fs.newFile("missing"):open("r"))
  t.recordError(fs.newFile, "closed", "rb")
end)

t.test("reading", function()
  fs.write("digits", "0123456789")
  local file = fs.newFile("digits", "r")
  t.record(file:getMode(), file:isOpen(), file:open("r"), file:read(3), file:tell(), file:isEOF())
  t.record(file:read("data", 2):getString(), file:read("string", 0), file:read())
  t.record(file:isEOF(), file:read(5))
  t.record(file:seek(8), file:read(2 ^ 40), file:seek(-1), file:seek(50), file:tell(), file:isEOF(), file:read())
  t.record(file:read(-2))
  t.record(file:write("x"))
  t.record(file:close(), file:getMode(), file:open("r"), file:tell())
end)

t.test("reading a large file in pieces", function()
  local text = {}
  for index = 1, 9000 do text[index] = index end
  text = table.concat(text, ",")
  fs.write("large", text)
  local file = fs.newFile("large", "r")
  for _, piece in ipairs({ { 0, 10 }, { 8190, 5 }, { 100, 20000 }, { 99, 1 }, { #text - 3, 9000 } }) do
    file:seek(piece[1])
    t.equal(file:read(piece[2]), text:sub(piece[1] + 1, piece[1] + piece[2]))
  end
end)

t.test("writing", function()
  fs.write("written", "old content")
  local file = fs.newFile("written", "w")
  t.record(file:write("abcdef"), file:write(love.data.newByteData("ghi"), 2), file:tell(), file:getSize(), file:isEOF())
  t.record(file:seek(1), file:write("XYZ", 1), file:flush(), (fs.read("written")), file:read())
  t.record(file:close(), file:open("a"), file:getMode(), file:tell(), file:write("!"), fs.read("written"))
end)

t.test("what an open File has written can be seen", function()
  fs.createDirectory("drafts")
  fs.write("drafts/old", "old content")
  local old, new = fs.newFile("drafts/old", "w"), fs.newFile("drafts/new", "w")
  t.record((fs.read("drafts/old")), fs.getInfo("drafts/new").size, table.concat(fs.getDirectoryItems("drafts"), " "))
  old:write("return 1")
  new:write("two")
  t.record(fs.load("drafts/old")(), fs.newFile("drafts/new"):getSize(), fs.getInfo("drafts/new").type)
  t.record(fs.append("drafts/new", " more"), (fs.read("drafts/new")), old:flush())
  local outside = assert(io.open(fs.getSaveDirectory() .. "/drafts/old"))
  t.record(outside:read("*a"), outside:close(), fs.remove("drafts/old"), fs.remove("drafts"))
  t.record(fs.remove("drafts/new"), new:write("gone"), new:close(), old:close(), #fs.getDirectoryItems("drafts"))
end)

-- LÖVE writes over what has come meanwhile.
t.ours("a File that appends follows its name", function()
  local log = fs.newFile("followed", "a")
  t.check(fs.write("followed", "header ") and log:write("one"))
  t.equal((fs.read("followed")), "header one")
  local rewriter = fs.newFile("followed", "w")
  t.check(rewriter:write("new ") and log:write("two") and rewriter:close() and log:close())
  t.equal((fs.read("followed")), "new two")
end)

t.ours("a File goes on at the end of what has replaced its content", function()
  local file = fs.newFile("replaced", "w")
  file:write("ab")
  fs.write("replaced", "header ")
  file:write("line")
  file:close()
  t.equal((fs.read("replaced")), "header line")
end)

t.test("a forgotten File does not undo a later save", function()
  local first, second = fs.newFile("twice", "w"), fs.newFile("twice")
  t.record(first:write("first"), second:open("w"), second:write("second"), second:close(), first:release())
  t.record(fs.read("twice"))
end)

t.test("buffering", function()
  local file = fs.newFile("buffered")
  local function onDisk() return (fs.read("buffered")) end
  t.record(file:getBuffer())
  t.record(file:setBuffer("full", 64), file:setBuffer("full", -1), file:open("w"), file:getBuffer())
  t.record(file:write("a\n"), onDisk(), file:tell(), file:flush(), onDisk())
  t.record(file:setBuffer("line", 64), file:write("b"), onDisk(), file:write("c\n"), onDisk())
  t.record(file:write("d"), file:setBuffer("none", 64), onDisk(), file:getBuffer())
  t.record(file:setBuffer("full", 64), file:write("e"), file:release(), onDisk())
end)

t.test("lines keep their own position", function()
  fs.write("rows", "one\ntwo\r\nthree")
  local file, seen = fs.newFile("rows", "r"), {}
  file:seek(5)
  for line in file:lines() do seen[#seen + 1] = { line, file:read(1), file:tell() } end
  t.record(seen, file:isOpen())
  file:open("a")
  local nextLine = file:lines()
  t.record(file:getMode(), nextLine(), file:close())
  t.recordError(nextLine)
end)

t.test("FileData", function()
  fs.write("art.PNG", "pixels")
  for _, data in ipairs({
    fs.newFileData("art.PNG"), fs.newFileData(fs.newFile("art.PNG")), fs.newFileData("", "empty"),
    fs.newFileData(love.data.newByteData("bytes"), "a.b.c"):clone(),
  }) do
    t.record(data, data:typeOf("Data"), data:getFilename(), data:getExtension(), data:getString(), data:getSize())
  end
  t.record(fs.newFileData("missing"))
  t.fails("filename or File expected", fs.newFileData, {})
  t.fails("string or Data expected", fs.newFileData, {}, "name")
end)

t.ours("forgotten Files do not use up the system's handles", function()
  for _ = 1, 5000 do t.check(fs.newFile("main.lua", "r")) end
end)

t.ours("extreme numbers", function()
  local file = fs.newFile("extreme", "w")
  t.equal({ file:seek(0 / 0), file:seek(1 / 0) }, { false, false })
  t.check(file:setBuffer("full", 1 / 0) and file:write("a"))
  t.equal({ file:close(), file:read(1 / 0) }, { true, "a", 1 })
end)
