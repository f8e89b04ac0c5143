-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["newByteData"] = {
    { "<ByteData>", 6, "abcdef", true, false, n = 5 },
    { "\000\000\000", "abcdef", 2, n = 3 },
    { "cdef", "bc", n = 2 },
    { "Data size must be a positive number.", n = 1 },
    { "Offset argument must not be negative.", n = 1 },
    { "Size argument must be greater than zero.", n = 1 },
    { "Offset and size arguments must fit within the given Data's size.", n = 1 },
  },
  ["a copy has bytes of its own"] = {
    { "ABc", "<ByteData>", "abc", "abc", n = 4 },
  },
  ["a DataView shares bytes, and outlives their owner"] = {
    { "abCdef", true, false, n = 3 },
    { "<DataView>", "bCde", 4, "Cd", "<DataView>", "bCde", n = 6 },
    { "DataView offset and size must not be negative.", n = 1 },
    { "DataView size must be greater than 0.", n = 1 },
    { "Offset and size of Data View must fit within the original Data's size.", n = 1 },
    { "Cannot use object after it has been released.", n = 1 },
  },
}
