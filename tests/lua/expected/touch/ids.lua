-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["no finger is down"] = {
    { {  }, n = 1 },
  },
}
