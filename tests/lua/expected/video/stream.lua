-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a stream opens paused at its start"] = {
    { "VideoStream", true, "media/video/sound.ogv", false, 0, n = 5 },
    { "VideoStream", true, "media/video/sound.ogv", false, 0, n = 5 },
  },
  ["play, pause, seek and rewind"] = {
    { 0.25, n = 1 },
    { true, true, n = 2 },
    { false, true, n = 2 },
    { 0, n = 1 },
  },
  ["a stream stops playing at its end"] = {
    { true, n = 1 },
  },
  ["a stream follows a Source, another stream or the clock"] = {
    { 0.5, 0.5, n = 2 },
    { 0.5, 1, n = 2 },
    { true, false, n = 2 },
    { false, n = 1 },
  },
}
