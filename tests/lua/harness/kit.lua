-- The kit, read from the checkout, so that its suites also run on real LÖVE.
local root = love.filesystem.getSource() .. "/../../"
package.path = ("%slua/?.lua;%slua/?/init.lua;%s"):format(root, root, package.path)

return require("kit")
