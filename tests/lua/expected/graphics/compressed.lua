-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["DDS images are drawn"] = {
    { "DXT1", true, 1, 16, 20, n = 5 },
    { "DXT3", true, 1, 16, 20, n = 5 },
    { "DXT5", true, 1, 16, 20, n = 5 },
    { "BC4", true, 1, 16, 20, n = 5 },
    { "BC5", true, 1, 16, 20, n = 5 },
    { "BC7", true, 1, 16, 20, n = 5 },
  },
  ["their sides need not be whole blocks"] = {
    { "DXT1", true, 1, 27, 18, n = 5 },
    { "DXT3", true, 1, 27, 18, n = 5 },
    { "DXT5", true, 1, 27, 18, n = 5 },
    { "BC7", true, 1, 27, 18, n = 5 },
  },
  ["a KTX image is drawn"] = {
    { "DXT5", true, 1, 24, 16, n = 5 },
  },
  ["ETC and ASTC images are drawn on any device"] = {
    { "ETC2rgb", true, 1, 16, 20, n = 5 },
    { "ETC2rgba1", true, 1, 16, 20, n = 5 },
    { "ETC2rgba", true, 1, 18, 19, n = 5 },
    { "ASTC4x4", true, 1, 16, 16, n = 5 },
    { "ASTC5x5", true, 1, 19, 20, n = 5 },
  },
  ["mipmaps come from the file"] = {
    { "DXT1", true, 5, 16, 16, n = 5 },
    { "DXT1", true, 5, 18, 16, n = 5 },
  },
}
