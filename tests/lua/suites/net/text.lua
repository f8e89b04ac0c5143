-- socket.url, ltn12 and mime.
local t, url, ltn12, mime = ..., require("socket.url"), require("ltn12"), require("mime")

t.test("url.parse and url.build", function()
  for _, text in ipairs({
    "http://user:pass@example.test:8080/a/b;p?q=1&r#frag", "//host", "/only/path?", "mailto:me@example.test",
    "http://[::1]:80/", "http://user@host:/a%20b", "relative/file#", "file:///etc/x", "h://a",
  }) do
    t.record(url.parse(text), url.build(url.parse(text)))
  end
  t.record(url.parse(""))
  t.record(url.parse("//host", { scheme = "http", port = 80 }))
  t.record(url.build({ host = "h", port = 1, authority = "ignored", user = "u", path = "/" }))
end)

t.test("url.absolute", function()
  for _, link in ipairs({
    "g:h", "g", "./g", "g/", "/g", "//g", "?y", "g?y#s", "#s", ";x", ".", "./", "..", "../g", "../..", "../../g",
    "g/../h", "g.", "..g", "",
  }) do
    t.record(link, url.absolute("http://a/b/c/d;p?q#f", link))
  end
  t.record(url.absolute(url.parse("http://a/b"), "c"), url.absolute("", "c"))
end)

t.test("escapes and paths", function()
  t.record(url.escape("a b/ü_-.~1"), url.unescape("a%20b%2F%zz+"))
  t.record(url.parse_path("/a%20b//c/"), url.parse_path("a"), url.parse_path())
  local segments = { "a b", "c/d:e", is_absolute = 1, is_directory = 1 }
  t.record(url.build_path(segments), url.build_path(segments, true), url.build_path({ is_absolute = 1 }))
end)

local function collect(source)
  local sink, pieces = ltn12.sink.table()
  local ok, problem = ltn12.pump.all(source, sink)
  return table.concat(pieces), ok, problem
end

--- Feeds `text` to a filter, `size` bytes at a time.
local function through(filter, text, size)
  local position = 1 - size
  return (collect(ltn12.source.chain(function()
    position = position + size
    return position <= #text and text:sub(position, position + size - 1) or nil
  end, filter)))
end

t.test("sources", function()
  local source = ltn12.source
  local long = source.string(("x"):rep(3000))
  t.record(#long(), #long(), long())
  t.record(collect(source.cat(source.string("a"), source.empty(), source.string("b"), source.error("bad"))))
  t.record(collect(source.file(nil, "no file")))
  t.record(collect(source.simplify(function() return "first", source.string("second") end)))
  local rewound = source.rewind(source.string("b"))
  rewound("a")
  t.record(collect(rewound))
end)

t.test("sinks", function()
  local sink, pump, text = ltn12.sink, ltn12.pump, ltn12.source.string
  t.record(pump.all(text("a"), sink.null()), pump.all(text("a"), sink.error("full")))
  local last, pieces = sink.table()
  t.record(pump.all(text("hello"), sink.chain(mime.encode("base64"), mime.wrap(3), last)), table.concat(pieces))
  local successor, kept = sink.table()
  pump.all(ltn12.source.cat(text("a"), text("b")), sink.simplify(function() return 1, successor end))
  t.record(kept, pump.step(text("a"), sink.null()), pump.step(ltn12.source.empty(), sink.null()))
  local path = os.tmpname()
  t.record(pump.all(text("saved"), sink.file(io.open(path, "wb"))), collect(ltn12.source.file(io.open(path, "rb"))))
  os.remove(path)
end)

t.test("the low-level functions of mime", function()
  t.record(mime.b64("user:password"))
  t.record(mime.b64("a", "bcd"))
  t.record(mime.b64(""))
  t.record(mime.b64(nil))
  t.record(mime.unb64("dXNl\r\ncjo=YQ=="))
  t.record(mime.unb64("YW", "JjZA"))
  t.record(mime.qp("é = x \r\ny\n"))
  t.record(mime.qp("end "))
  t.record(mime.unqp("=C3=A9=\r\n=3d=zz", "=4"))
  t.record(mime.wrp(2, "abcdef\nxy", 3))
  t.record(mime.qpwrp(5, "abc=3Ddefgh", 5))
  t.record(mime.eol(0, "a\rb\nc\r\nd\n\ne\r", "|"))
  t.record(mime.dot(2, ".a\r\n.b.\r\n"))
end)

t.test("filters give the same whatever the chunk size", function()
  local text = ("Olé =\t \r\n.line \0\255\n\r"):rep(9) .. "end"
  for _, make in ipairs({
    function() return ltn12.filter.chain(mime.encode("base64"), mime.wrap("base64")) end,
    function() return ltn12.filter.chain(mime.encode("quoted-printable"), mime.wrap("quoted-printable")) end,
    function() return mime.encode("quoted-printable", "binary") end,
    function() return ltn12.filter.chain(mime.normalize(), mime.stuff()) end,
  }) do
    local whole = through(make(), text, #text)
    t.record(whole)
    for size = 1, 4 do t.equal(through(make(), text, size), whole) end
  end
  for _, name in ipairs({ "base64", "quoted-printable" }) do
    t.equal(through(mime.decode(name), through(mime.encode(name), text, 5), 1), text)
  end
end)
