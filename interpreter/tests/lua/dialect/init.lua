-- usage: LUA dialect/init.lua NAME. Prints what the cases in that file give.
local describe = dofile("describe.lua")

local function show(...) print(describe(...)) end

--- Shows the results or the error of a call, after the line that asks for it.
local function try(...) show(debug.getinfo(2, "l").currentline, pcall(...)) end

assert(loadfile("dialect/" .. ... .. ".lua"))(show, try)
print("done")
