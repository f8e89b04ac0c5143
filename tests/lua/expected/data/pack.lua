-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["integers"] = {
    { "<bBhH", "\128\255\000\128\255\255", -128, 255, -32768, 65535, 7, n = 7 },
    { ">iIi3I3", "\255\255\255\254\255\255\255\255\128\000\000\255\255\255", -2, 4294967295, -8388608, 16777215, 15, n = 7 },
    { "<i8I8>i16I16", "\000\000\000\000\000\000\224\255\000\000\000\000\000\000 \000\255\255\255\255\255\255\255\255\255\255\255\255\255\255\255\251\000\000\000\000\000\000\000\000\000\000\000\000\000\000\000\005", -9007199254740992, 9007199254740992, -5, 5, 49, n = 7 },
    { "=jJT", "\255\255\255\255\255\255\255\255\255\255\255\255\255\255\255\255\007\000\000\000\000\000\000\000", -1, -1, 7, 25, n = 6 },
    { "B", "\012", 12, 2, n = 4 },
    { "bad argument #3 (integer overflow)", n = 1 },
    { "bad argument #4 (unsigned overflow)", n = 1 },
    { "bad argument #3 (unsigned overflow)", n = 1 },
    { "9-byte integer does not fit into Lua Integer", n = 1 },
  },
  ["fractions"] = {
    { true, "\002\000", n = 2 },
  },
  ["floats"] = {
    { "<fd>fn", "\205\204\204=\154\153\153\153\153\153\185?\255\128\000\000\000\000\000\000\000\000\000\001", 0.10000000149011612, 0.1, -1/0, 4.9406564584125e-324, 25, n = 7 },
  },
  ["strings"] = {
    { "c3c5c0", "abcab\000\000\000", "abc", "ab\000\000\000", "", 9, n = 6 },
    { "zz>s1s2<s", "\000abc\000\003a\000b\000\002cd\001\000\000\000\000\000\000\000e", "", "abc", "a\000b", "cd", "e", 23, n = 8 },
    { "bad argument #3 (string longer than given size)", n = 1 },
    { "bad argument #3 (string length does not fit in given size)", n = 1 },
    { "bad argument #3 (string contains zeros)", n = 1 },
    { "bad argument #2 (data string too short)", n = 1 },
  },
  ["padding and alignment"] = {
    { "<bxh bi4", "\001\000\002\000\003\004\000\000\000", 1, 2, 3, 4, 10, n = 7 },
    { "<!bd", "\001\000\000\000\000\000\000\000\000\000\000\000\000\000\000@", 1, 2, 17, n = 5 },
    { "<!4bi8bs2c3", "\001\000\000\000\002\000\000\000\000\000\000\000\003\000\001\000abcd", 1, 2, 3, "a", "bcd", 21, n = 8 },
    { "<!8bXi4bXh", "\001\000\000\000\002\000", 1, 2, 7, n = 5 },
    { 0, 24, 8, n = 3 },
  },
  ["bad formats"] = {
    { "invalid format option 'q'", n = 1 },
    { "integral size (0) out of limits [1,16]", n = 1 },
    { "integral size (17) out of limits [1,16]", n = 1 },
    { "missing size for format option 'c'", n = 1 },
    { "integral size (20) out of limits [1,16]", n = 1 },
    { "bad argument #1 (variable-length format)", n = 1 },
    { "bad argument #1 (variable-length format)", n = 1 },
  },
  ["positions and Data"] = {
    { "\001\002\003", 2, 3, n = 3 },
    { 3, 4, n = 2 },
    { 4, n = 1 },
    { 257, 5, n = 2 },
    { "bad argument #2 (data string too short)", n = 1 },
    { "bad argument #3 (initial position out of string)", n = 1 },
  },
}
