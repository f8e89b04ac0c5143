-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["points go through the transform and back"] = {
    { 3, 4, n = 2 },
    { 9.3514881134033203, 35.370735168457031, n = 2 },
    { 13.576167106628418, -0.060852527618408203, n = 2 },
    { 6, 7, n = 2 },
    { 6, 7, n = 2 },
  },
  ["push can apply a Transform"] = {
    { 8, 9, n = 2 },
    { 2, 2, n = 2 },
  },
}
