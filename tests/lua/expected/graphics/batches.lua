-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the forms of add"] = {
    { 1, 2, 3, 4, n = 4 },
    { 5, 6, n = 2 },
    { 7, 8, n = 2 },
  },
  ["sprite colours multiply the drawing colour"] = {
    { n = 0 },
    { 1, 0, 0, 1, n = 4 },
    { 0, 1, 1, 0.49803921580314636, n = 4 },
    { 1, 0.49803921580314636, 0, 1, n = 4 },
    { 1, 1, 1, 1, n = 4 },
    { n = 0 },
  },
  ["batch draw ranges"] = {
    { 1, 2, n = 2 },
    { 3, 3, n = 2 },
    { 6, 100, n = 2 },
    { 50, 2, n = 2 },
    { n = 0 },
  },
  ["a large batch"] = {
    { 20000, 20480, n = 2 },
  },
  ["a batch counts and grows"] = {
    { "SpriteBatch", true, 0, 1000, n = 4 },
    { 1, 1, 2, n = 3 },
    { 2, 2, 2, n = 3 },
    { 3, 3, 4, n = 3 },
    { 4, 4, 4, n = 3 },
    { 5, 5, 8, n = 3 },
    { 0, 8, 1, n = 3 },
  },
}
