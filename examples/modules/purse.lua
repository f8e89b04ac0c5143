-- A module of your own is a file that returns a table.
-- It runs once, at the first require("purse"). Every later one gets this same table.
local purse = { coins = 3 }

function purse.add(coins)
  purse.coins = math.max(0, math.min(purse.coins + coins, 10))
end

return purse
