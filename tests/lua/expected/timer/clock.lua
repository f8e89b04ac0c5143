-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["sleep lets at least that much time pass, and step measures it"] = {
    { n = 0 },
  },
}
