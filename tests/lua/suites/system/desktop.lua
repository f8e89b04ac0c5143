local t = ...
local system = love.system

t.test("the machine", function()
  t.equal(system.getOS(), ({ OSX = "OS X", POSIX = "Web" })[jit.os] or jit.os)
  t.check(system.getProcessorCount() >= 1)
  local state, percent = system.getPowerInfo()
  t.check((" unknown battery nobattery charging charged "):find(" " .. state .. " ") and (percent or 0) <= 100)
  t.record(select("#", system.getPowerInfo()), system.hasBackgroundMusic(), system.vibrate(0.1))
end)

t.test("the clipboard", function()
  t.record(system.getClipboardText())
  system.setClipboardText("한글\nline")
  t.record(system.getClipboardText())
  t.fails("string expected", system.setClipboardText)
end)

t.ours("a headless game opens no browser", function()
  t.equal(system.openURL("file:///"), false)
end)
