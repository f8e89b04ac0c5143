-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["conf.lua opens the window"] = {
    { true, "Untitled", true, false, false, n = 5 },
    { 320, 240, { ["borderless"] = false, ["centered"] = true, ["depth"] = 0, ["display"] = 1, ["fullscreen"] = false, ["fullscreentype"] = "desktop", ["highdpi"] = false, ["minheight"] = 1, ["minwidth"] = 1, ["msaa"] = 0, ["refreshrate"] = "number", ["resizable"] = false, ["stencil"] = true, ["usedpiscale"] = true, ["vsync"] = "number", ["x"] = 800, ["y"] = 420 }, n = 3 },
  },
  ["setMode starts from the defaults, and updateMode from the current flags"] = {
    { true, n = 1 },
    { 200, 100, { ["borderless"] = false, ["centered"] = true, ["depth"] = 0, ["display"] = 1, ["fullscreen"] = false, ["fullscreentype"] = "desktop", ["highdpi"] = false, ["minheight"] = 1, ["minwidth"] = 50, ["msaa"] = 0, ["refreshrate"] = "number", ["resizable"] = true, ["stencil"] = true, ["usedpiscale"] = true, ["vsync"] = "number", ["x"] = 30, ["y"] = 40 }, n = 3 },
    { true, n = 1 },
    { 210, 110, { ["borderless"] = true, ["centered"] = true, ["depth"] = 0, ["display"] = 1, ["fullscreen"] = false, ["fullscreentype"] = "desktop", ["highdpi"] = false, ["minheight"] = 1, ["minwidth"] = 50, ["msaa"] = 0, ["refreshrate"] = "number", ["resizable"] = true, ["stencil"] = true, ["usedpiscale"] = true, ["vsync"] = "number", ["x"] = 855, ["y"] = 485 }, n = 3 },
    { true, n = 1 },
    { 210, 110, { ["borderless"] = true, ["centered"] = true, ["depth"] = 16, ["display"] = 1, ["fullscreen"] = false, ["fullscreentype"] = "desktop", ["highdpi"] = false, ["minheight"] = 1, ["minwidth"] = 50, ["msaa"] = 0, ["refreshrate"] = "number", ["resizable"] = false, ["stencil"] = false, ["usedpiscale"] = false, ["vsync"] = "number", ["x"] = 855, ["y"] = 485 }, n = 3 },
    { true, n = 1 },
    { 320, 240, { ["borderless"] = false, ["centered"] = true, ["depth"] = 0, ["display"] = 1, ["fullscreen"] = false, ["fullscreentype"] = "desktop", ["highdpi"] = false, ["minheight"] = 1, ["minwidth"] = 1, ["msaa"] = 0, ["refreshrate"] = "number", ["resizable"] = false, ["stencil"] = true, ["usedpiscale"] = true, ["vsync"] = "number", ["x"] = 800, ["y"] = 420 }, n = 3 },
  },
  ["getMode fills a table that setMode takes back"] = {
    { true, n = 1 },
  },
  ["bad modes"] = {
    { "Expected at least one argument", n = 1 },
  },
  ["position"] = {
    { 25, 35, 1, n = 3 },
  },
  ["displays"] = {
    { 1, "string", 1920, 1080, n = 4 },
    { 0, 0, n = 2 },
    { { { ["height"] = 1080, ["width"] = 1920 } }, {  }, "unknown", n = 3 },
    { "Invalid display index: 2", n = 1 },
  },
  ["units"] = {
    { 1, 1, 0, 0, 320, 240, n = 6 },
    { 1.5, n = 1 },
    { 3, 4, n = 2 },
  },
  ["title, icon and display sleep"] = {
    { "\237\149\156\234\184\128 title", [3] = false, n = 3 },
    { true, true, true, n = 3 },
  },
  ["a closed window can be opened again"] = {
    { false, false, false, false, 0, n = 5 },
    { false, true, true, "\237\149\156\234\184\128 title", n = 4 },
  },
}
