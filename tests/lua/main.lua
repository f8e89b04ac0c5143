-- usage: ENGINE tests/lua SUITE [--record]. Runs suites/SUITE.lua; see harness/init.lua.
local harness = require("harness")

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  local suite = assert(arg[2], "name a suite, such as math/random")
  local passed = harness.run(suite, arg[3] == "--record")
  return function() return passed and 0 or 1 end
end
