-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["r16f Canvases are blended, filtered and read"] = {
    { true, 3, 0, 0, 1, n = 5 },
    { 1.875, 0, 0, 1, n = 4 },
    { true, 3, 0, 0, 1, n = 5 },
    { 1.875, 0, 0, 1, n = 4 },
  },
  ["r16f Images are filtered and get mipmaps"] = {
    { 1.5, 0, 0, 1, n = 4 },
    { 2, 0, 0, 1, n = 4 },
  },
  ["rgba16f Canvases are blended, filtered and read"] = {
    { true, 3, 1.798828125, 0.599609375, 0, n = 5 },
    { 1.875, 1.1240234375, 0.374755859375, 0, n = 4 },
    { true, 3, 1.798828125, 0.599609375, 0, n = 5 },
    { 1.875, 1.1240234375, 0.374755859375, 0, n = 4 },
  },
  ["rgba16f Images are filtered and get mipmaps"] = {
    { 1.5, 0.625, 0.5, 1, n = 4 },
    { 2, 0.5, 0.5, 1, n = 4 },
  },
  ["r32f Canvases are blended, filtered and read"] = {
    { true, 3, 0, 0, 1, n = 5 },
    { 1.875, 0, 0, 1, n = 4 },
    { true, 3, 0, 0, 1, n = 5 },
    { 1.875, 0, 0, 1, n = 4 },
  },
  ["r32f Images are filtered and get mipmaps"] = {
    { 1.5, 0, 0, 1, n = 4 },
    { 2, 0, 0, 1, n = 4 },
  },
  ["rg32f Canvases are blended, filtered and read"] = {
    { true, 3, 1.8000000715255737, 0, 1, n = 5 },
    { 1.875, 1.125, 0, 1, n = 4 },
    { true, 3, 1.8000000715255737, 0, 1, n = 5 },
    { 1.875, 1.125, 0, 1, n = 4 },
  },
  ["rg32f Images are filtered and get mipmaps"] = {
    { 1.5, 0.625, 0, 1, n = 4 },
    { 2, 0.5, 0, 1, n = 4 },
  },
  ["rgba32f Canvases are blended, filtered and read"] = {
    { true, 3, 1.8000000715255737, 0.60000002384185791, 0, n = 5 },
    { 1.875, 1.125, 0.375, 0, n = 4 },
    { true, 3, 1.8000000715255737, 0.60000002384185791, 0, n = 5 },
    { 1.875, 1.125, 0.375, 0, n = 4 },
  },
  ["rgba32f Images are filtered and get mipmaps"] = {
    { 1.5, 0.625, 0.5, 1, n = 4 },
    { 2, 0.5, 0.5, 1, n = 4 },
  },
  ["rg11b10f Canvases are blended, filtered and read"] = {
    { true, 3, 1.78125, 0.59375, 1, n = 5 },
    { 1.875, 1.11328125, 0.37109375, 1, n = 4 },
    { true, 3, 1.78125, 0.59375, 1, n = 5 },
    { 1.875, 1.11328125, 0.37109375, 1, n = 4 },
  },
  ["rg11b10f Images are filtered and get mipmaps"] = {
    { 1.5, 0.625, 0.5, 1, n = 4 },
    { 2, 0.5, 0.5, 1, n = 4 },
  },
}
