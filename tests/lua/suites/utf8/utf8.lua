local t = ...
local utf8 = require("utf8")

local TEXT = "aé한😀z"
local BROKEN = { "\128", "a\195", "\192\128", "\224\128\128", "\244\144\128\128", "\248\136\128\128\128", "é\128a" }

--- The results, or the error without the function's name, which depends on the call.
local function outcome(body, ...)
  local results = { pcall(body, ...) }
  if not results[1] then return (results[2]:gsub("^[^\n]-:%d+: ", ""):gsub(" to '.-'", "")) end
  return { unpack(results, 2, 8) }
end

t.test("char", function()
  t.record(utf8.char(), utf8.char(0, 0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xffff, 0x10000, 0x10ffff))
  t.record(outcome(utf8.char, 65, 0x110000), outcome(utf8.char, -1), outcome(utf8.char, "x"), outcome(utf8.char, "66"))
  t.record(outcome(utf8.char, 65.5))
end)

t.test("charpattern", function()
  t.record(utf8.charpattern, select(2, (TEXT .. "\0"):gsub(utf8.charpattern, "")))
end)

t.test("codepoint and len over ranges", function()
  for _, first in ipairs({ -20, -5, -1, 0, 1, 2, 3, 11, 12, 13 }) do
    local seen = { outcome(utf8.codepoint, TEXT, first), outcome(utf8.len, TEXT, first) }
    for _, last in ipairs({ -20, -1, 4, 12 }) do
      table.insert(seen, { outcome(utf8.codepoint, TEXT, first, last), outcome(utf8.len, TEXT, first, last) })
    end
    t.record(seen)
  end
  t.record(utf8.len(""), utf8.len(123), utf8.codepoint("\237\160\128"), outcome(utf8.codepoint, ""))
end)

t.test("codes", function()
  local seen = {}
  for position, code in utf8.codes(TEXT) do seen[#seen + 1] = { position, code } end
  t.record(seen, utf8.codes(TEXT))
  t.record(outcome(utf8.codes))
end)

t.test("invalid text", function()
  for _, text in ipairs(BROKEN) do
    local function count()
      local total = 0
      for _ in utf8.codes(text) do total = total + 1 end
      return total
    end
    t.record(outcome(utf8.len, text), outcome(utf8.codepoint, text, 1, -1), outcome(count))
    t.record(outcome(utf8.offset, text, -1))
  end
end)

t.test("offset", function()
  for count = -6, 7 do
    local seen = { outcome(utf8.offset, TEXT, count) }
    for _, from in ipairs({ -1, 0, 2, 3, 12, 13 }) do table.insert(seen, outcome(utf8.offset, TEXT, count, from)) end
    t.record(seen)
  end
  t.record(utf8.offset("", 1), utf8.offset("", -1), utf8.offset("", 0))
end)

t.ours("extreme numbers", function()
  for _, number in ipairs({ 1 / 0, -1 / 0, 2 ^ 63, -2 ^ 63 }) do
    t.equal(utf8.offset(TEXT, number), nil)
    t.fails("out of", utf8.len, TEXT, number)
    t.fails("out of range", utf8.char, number)
    t.fails("out of range", utf8.codepoint, TEXT, number)
  end
  t.fails("Too many values", utf8.codepoint, ("a"):rep(100000), 1, -1)
end)
