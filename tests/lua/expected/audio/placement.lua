-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the listener keeps its settings and ignores impossible ones"] = {
    { 1, 1, "inverseclamped", n = 3 },
    { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, -1, 0, 1, 0 }, n = 3 },
    { 2.5, 0.5, "linear", n = 3 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, 2, 0, 0, 0, 3 }, n = 3 },
    { 2.5, 0.5, "linear", n = 3 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, 2, 0, 0, 0, 3 }, n = 3 },
    { "Invalid distance model 'far', expected one of: 'none', 'inverse', 'inverseclamped', 'linear', 'linearclamped', 'exponent', 'exponentclamped'", n = 1 },
    { false, n = 1 },
  },
  ["a mono Source keeps its placement, and so does its clone"] = {
    { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 }, { 6.2831854820251465, 6.2831854820251465, 0, 1 }, n = 4 },
    { false, 1, 1, 3.4028234663852886e+38, n = 4 },
    { 0, n = 1 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, -1, 0 }, { 0.99483764171600342, 1.9896752834320068, 0.25, 0.5 }, n = 4 },
    { true, 0.5, 10, 3.4028234663852886e+38, n = 4 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, -1, 0 }, { 1.5707963705062866, 3.1415927410125732, 0, 1 }, n = 4 },
    { true, 0.5, 10, 3.4028234663852886e+38, n = 4 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, -1, 0 }, { 0.52359879016876221, 6.2831854820251465, 0, 1 }, n = 4 },
    { true, 0.5, 10, 3.4028234663852886e+38, n = 4 },
    { { 1, 2, 0 }, { 3, 4, 5 }, { 0, -1, 0 }, { 0.52359879016876221, 6.2831854820251465, 0, 1 }, n = 4 },
    { true, 0.5, 10, 3.4028234663852886e+38, n = 4 },
    { 2, n = 1 },
    { "Invalid rolloff: -1. Must be > 0.", n = 1 },
    { "Invalid air absorption factor: -1. Must be > 0.", n = 1 },
    { "Invalid distances: -1, 2. Must be > 0", n = 1 },
  },
  ["a stereo Source has no place"] = {
    { "This spatial audio functionality is only available for mono Sources. Ensure the Source is not multi-channel before calling this function.", n = 1 },
    { "This spatial audio functionality is only available for mono Sources. Ensure the Source is not multi-channel before calling this function.", n = 1 },
  },
}
