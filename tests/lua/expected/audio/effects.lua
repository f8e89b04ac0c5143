-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["scene effects are set, read back and removed"] = {
    { true, 64, 16, n = 3 },
    { true, n = 1 },
    { true, n = 1 },
    { { "choir", "hall" }, { ["decaytime"] = 99, ["highlimit"] = true, ["type"] = "reverb", ["volume"] = 0.5 }, { ["kept"] = 1, ["type"] = "chorus", ["waveform"] = "sine" }, n = 3 },
    { true, { ["type"] = "echo" }, n = 2 },
    { true, true, false, n = 3 },
    { {  }, n = 1 },
  },
  ["bad settings are refused"] = {
    { "Invalid effect type 'wah', expected one of: 'reverb', 'chorus', 'distortion', 'echo', 'flanger', 'ringmodulator', 'compressor', 'equalizer'", n = 1 },
    { "Invalid filter type 'notch', expected one of: 'lowpass', 'highpass', 'bandpass'", n = 1 },
  },
  ["a Source has a filter"] = {
    { n = 0 },
    { true, n = 1 },
    { { ["lowgain"] = 0.5, ["type"] = "bandpass", ["volume"] = 2 }, { ["kept"] = 1, ["lowgain"] = 0.5, ["type"] = "bandpass", ["volume"] = 2 }, n = 2 },
    { true, n = 1 },
  },
  ["a Source feeds effects that exist"] = {
    { true, true, false, n = 3 },
    { { "a", "b" }, n = 1 },
    { { true }, { true, { ["highgain"] = 0.25, ["type"] = "lowpass" } }, false, n = 3 },
    { true, false, true, n = 3 },
    { { "b" }, true, n = 2 },
  },
  ["effects are limited in number"] = {
    { 64, 16, n = 2 },
  },
}
