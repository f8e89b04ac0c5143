-- 0.10: the network libraries make themselves globals.
local layers = ...

---@type runtime.Patches
local patches = {}

for _, name in ipairs({ "socket", "mime", "ltn12" }) do
  patches[name] = function(library) rawset(_G, name, library) end
end

patches["socket.http"] = function() require("mime") end

function patches.enet(enet)
  rawset(_G, "enet", enet)
  local Host = layers.class("enet_host")
  Host.socket_get_address = Host.get_socket_address
end

return patches
