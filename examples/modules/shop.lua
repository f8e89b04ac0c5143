-- This file asks for the purse too. It gets main.lua's purse, not a copy.
local shop = { purse = require("purse") }

function shop.buy()
  shop.purse.add(-1)
end

return shop
