-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a Video has a size, a stream and a filter"] = {
    { "Video", true, false, "media/video/sound.ogv", n = 4 },
    { 13, 8, 13, 8, n = 4 },
    { 40, 24, 40, 24, n = 4 },
    { "linear", "linear", 1, n = 3 },
    { "nearest", "linear", 1, n = 3 },
  },
  ["the sound track becomes a Source unless that is declined"] = {
    { "stream", n = 2 },
    { n = 1 },
  },
  ["playback goes through the Source"] = {
    { 0.5, 0.5, false, n = 3 },
    { true, true, n = 2 },
    { 0, false, n = 2 },
    { [2] = 1, [3] = 0, n = 3 },
    { false, n = 1 },
  },
  ["drawing shows the frame at the playhead, tinted by the colour"] = {
    { { 0.094117647058823528, 0.23529411764705882, 0.78431372549019607, 1 }, { 0, 1, 0.0039215686274509803, 1 }, n = 2 },
    { { 0.094117647058823528, 0.11764705882352941, 0.78431372549019607, 1 }, { 0, 0.49803921568627452, 0.0039215686274509803, 1 }, n = 2 },
  },
  ["the picture starts black, and changes only while the video plays"] = {
    { 0, 0, 0, 1, n = 4 },
    { { 0.27843137254901962, 0.23529411764705882, 0.78431372549019607, 1 }, { 0, 1, 0.0039215686274509803, 1 }, n = 2 },
  },
  ["a shader reads the picture with VideoTexel"] = {
    { { 0.18823529411764706, 0.058823529411764705, 0.77254901960784317, 1 }, { 0, 0.25098039215686274, 0.0039215686274509803, 1 }, n = 2 },
  },
  ["_newVideo opens a video with no sound"] = {
    { [2] = 20, [3] = 12, n = 3 },
  },
}
