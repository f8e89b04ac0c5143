-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["new data is silent and has the format asked for"] = {
    { 100, 44100, 16, 2, 0.0022675737272948027, 400, n = 6 },
    { 3, 8000, 8, 3, 0.00037500000325962901, 9, n = 6 },
    { "\128\128\128\128\128\128\128\128\128", 3, "SoundData", true, n = 4 },
  },
  ["a bad format is refused"] = {
    { "Invalid sample count: 0", n = 1 },
    { "Invalid sample rate: -5", n = 1 },
    { "Invalid bit depth: 24", n = 1 },
    { "Invalid channel count: 0", n = 1 },
  },
  ["samples are rounded and wrapped"] = {
    { "\255\001\166Y>\226\128\191", 0.29921259842519687, -0.30708661417322836, -0.51968503937007871, 0.49606299212598426, n = 5 },
    { "\255\127\001\128f&\154\217\254\191\002`\000\000\255?", 0.29999694814905242, -0.29999694814905242, -0.50007629627369, 0.499984740745262, n = 5 },
  },
  ["indices are checked"] = {
    { "Attempt to get out-of-range sample!", n = 1 },
    { "Attempt to set out-of-range sample!", n = 1 },
    { "Attempt to get out-of-range sample!", n = 1 },
    { "Attempt to set out-of-range sample!", n = 1 },
    { "Attempt to get out-of-range sample!", n = 1 },
    { "Attempt to set out-of-range sample!", n = 1 },
    { "Attempt to get out-of-range sample!", n = 1 },
    { "Attempt to set out-of-range sample!", n = 1 },
    { "Attempt to get sample from out-of-range channel!", n = 1 },
    { "Attempt to set sample from out-of-range channel!", n = 1 },
  },
  ["a clone has samples of its own"] = {
    { 0.499984740745262, 2, 44100, 16, 2, 4.535147309070453e-05, 8, n = 7 },
  },
}
