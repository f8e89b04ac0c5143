-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the machine"] = {
    { 3, false, n = 2 },
  },
  ["the clipboard"] = {
    { "", n = 1 },
    { "\237\149\156\234\184\128\010line", n = 1 },
  },
}
