local t = ...
local window = love.window

-- Leaves out what depends on the driver.
local function mode()
  local width, height, flags = window.getMode()
  flags.refreshrate, flags.vsync = type(flags.refreshrate), type(flags.vsync)
  return width, height, flags
end

local function events()
  local seen = {}
  love.event.pump()
  for name, a, b in love.event.poll() do seen[#seen + 1] = { name, a, b } end
  return seen
end

t.test("conf.lua opens the window", function()
  t.record(window.isOpen(), window.getTitle(), window.isVisible(), window.isMinimized(), window.isMaximized())
  t.record(mode())
end)

t.test("setMode starts from the defaults, and updateMode from the current flags", function()
  t.record(window.setMode(200.7, 100, { resizable = 1, minwidth = 50, minheight = -3, x = 30, y = 40, display = 9 }))
  t.record(mode())
  t.record(window.updateMode(210, 110, { borderless = true }))
  t.record(mode())
  t.record(window.updateMode({ resizable = false, stencil = false, msaa = false, depth = 16, usedpiscale = false }))
  t.record(mode())
  t.record(window.setMode(320, 240))
  t.record(mode())
end)

t.test("getMode fills a table that setMode takes back", function()
  local flags = {}
  t.check(select(3, window.getMode(flags)) == flags)
  t.record(window.setMode(320, 240, flags))
end)

t.test("a side of 0 gives the size of the desktop", function()
  window.setMode(0, 10)
  t.equal({ (mode()), (select(2, mode())) }, { window.getDesktopDimensions() })
  window.setMode(320, 240)
end)

t.test("bad modes", function()
  t.fails("fullscren", window.setMode, 10, 10, { fullscren = true })
  t.fails("Invalid fullscreen type 'normal'", window.setMode, 10, 10, { fullscreentype = "normal" })
  t.fails("number expected", window.setMode, 10)
  t.fails("boolean expected", window.setFullscreen)
  t.recordError(window.updateMode)
end)

t.test("position", function()
  window.setPosition(25, 35)
  t.record(window.getPosition())
end)

t.test("displays", function()
  t.record(window.getDisplayCount(), type(window.getDisplayName(1)), window.getDesktopDimensions())
  t.record(window.getDesktopDimensions(2))
  t.record(window.getFullscreenModes(), window.getFullscreenModes(0), window.getDisplayOrientation(2))
  t.recordError(window.getDisplayName, 2)
end)

t.test("units", function()
  t.record(window.getDPIScale(), window.getNativeDPIScale(), window.getSafeArea())
  t.record(window.toPixels(1.5))
  t.record(window.fromPixels(3, 4))
end)

t.test("title, icon and display sleep", function()
  local icon = love.image.newImageData(4, 4)
  window.setTitle("한글 title")
  t.record(window.getTitle(), window.getIcon(), window.isDisplaySleepEnabled(), window.requestAttention(true))
  window.setDisplaySleepEnabled(true)
  t.record(window.setIcon(icon), window.getIcon() == icon, window.isDisplaySleepEnabled())
end)

t.test("a closed window can be opened again", function()
  window.close()
  t.record(window.isOpen(), window.isVisible(), window.hasFocus(), window.hasMouseFocus(), window.getVSync())
  t.record(window.setFullscreen(true), window.setMode(320, 240), window.isOpen(), window.getTitle())
end)

t.ours("fullscreen fills the display, tells the game, and goes back", function()
  window.setMode(320, 240, { x = 5, y = 6 })
  t.equal(events(), { { "visible", true }, { "focus", true }, { "mousefocus", true } })
  t.equal({ window.hasFocus(), window.hasMouseFocus(), window.getDisplayOrientation() }, { true, true, "landscape" })
  t.equal({ window.setFullscreen(true), window.getFullscreen() }, { true, true, "desktop" })
  t.equal(events(), { { "resize", 1920, 1080 } })
  window.setFullscreen(false, "exclusive")
  t.equal({ events(), window.getFullscreen() }, { { { "resize", 320, 240 } }, false, "exclusive" })
  t.equal({ window.getPosition() }, { 5, 6, 1 })
  window.setMode(100, 100)
  t.equal(events(), {})
end)

t.ours("minimise, maximise and restore", function()
  window.maximize()
  t.check(not window.isMaximized(), "a window of fixed size stays as it is")
  window.setMode(320, 240, { resizable = true })
  window.maximize()
  t.equal({ window.isMaximized(), events() }, { true, { { "resize", 1920, 1080 } } })
  window.minimize()
  t.equal({ events()[1], window.isMinimized(), window.isVisible() }, { { "visible", false }, true, false })
  window.restore()
  t.equal({ events()[1], window.isMaximized() }, { { "visible", true }, true })
  window.restore()
  t.equal({ window.isMaximized(), events() }, { false, { { "resize", 320, 240 } } })
end)

t.ours("vsync is a number or a boolean", function()
  for given, kept in pairs({ [true] = 1, [false] = 0, [-1] = -1 }) do
    window.setVSync(given)
    t.equal(window.getVSync(), kept)
    window.setMode(320, 240, { vsync = given })
    t.equal(select(3, window.getMode()).vsync, kept)
  end
end)

t.ours("extreme sizes and places", function()
  t.fails("the limit is 16384", window.setMode, 1 / 0, 10)
  t.fails("the limit is 16384", window.setMode, 10, 10, { minwidth = 1e9 })
  window.setMode(-5, 20, { x = 1 / 0, y = 0 / 0, display = -1 / 0 })
  t.equal({ window.getSafeArea() }, { 0, 0, 1, 20 })
end)

t.ours("with nobody to ask, a message box gives its default answer", function()
  t.equal(window.showMessageBox("Title", "Text", "warning"), true)
  t.equal(window.showMessageBox("Title", "Text", { "No", "Yes", enterbutton = 2 }, "error"), 2)
  t.fails("at least one messagebox button", window.showMessageBox, "Title", "Text", {})
  t.fails("expected one of: 'error', 'warning', 'info'", window.showMessageBox, "Title", "Text", "question")
end)
