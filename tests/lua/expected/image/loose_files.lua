-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["a TGA pixel's size tells its channels"] = {
    { 2, 2, "434343ffc4c4c4ff010101ff828282ff", n = 3 },
    { 2, 2, "010101ff828282ff434343ffc4c4c4ff", n = 3 },
    { 2, 2, "4a8b29ffd51839ff008308ff8b1018ff", n = 3 },
    { 2, 2, "008308ff8b1018ff4a8b29ffd51839ff", n = 3 },
    { 2, 2, "4a8b29ffd51839ff008308ff8b1018ff", n = 3 },
    { 2, 2, "008308ff8b1018ff4a8b29ffd51839ff", n = 3 },
    { 2, 2, "09e867ffcc4b8aff438201ffa625c4ff", n = 3 },
    { 2, 2, "438201ffa625c4ff09e867ffcc4b8aff", n = 3 },
    { 2, 2, "4b8a09cc6fae2df0438201c467a625e8", n = 3 },
    { 2, 2, "438201c467a625e84b8a09cc6fae2df0", n = 3 },
    { 2, 2, "252525a6676767e801010182434343c4", n = 3 },
  },
  ["a TGA file may index past its palette, and its runs may be cut off"] = {
    { 2, 2, "008308ff008308ff008308ff8b1018ff", n = 3 },
    { 2, 2, "636261ff000064ff636261ff636261ff", n = 3 },
  },
  ["a BMP file may be cut off, or miscount its palette"] = {
    { 5, 3, "0000ffff3c00ffff0000ffff000000ff000000ff0078ffff3c78e1ff7878c3ffb478a5fff07887ff00f0ffff3cf0c3ff78f087ffb4f04bfff0f00fff", n = 3 },
    { 5, 3, "0000ffff3c00ffd77800ffaf00000000000000000078ffff3c78e1d77878c3afb478a587f078875f00f0ffff3cf0c3d778f087afb4f04b87f0f00f5f", n = 3 },
    { 5, 3, "0000ffff3c00ffff7800ffffb400fffff000ffff0078ffff3c78e1ff7878c3ffb478a5fff07887ff00f0ffff3cf0c3ff78f087ffb4f04bfff0f00fff", n = 3 },
    { 5, 3, "0000ffff3c00ffff7800ffffb400fffff000ffff0078ffff3c78e1ff7878c3ffb478a5fff07887ff00f0ffff3cf0c3ff78f087ffb4f04bfff0f00fff", n = 3 },
  },
  ["a PNG file's chunks may come in any order"] = {
    { 2, 1, "018243ffc425a6ff", n = 3 },
    { 2, 1, "01824380c425a6ff", n = 3 },
    { 2, 1, "018243ffc425a6ff", n = 3 },
  },
}
