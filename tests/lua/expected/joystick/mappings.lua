-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["nothing is plugged in"] = {
    { 0, {  }, "", n = 4 },
  },
  ["a binding makes a mapping, which also serves other versions of the device"] = {
    { true, n = 1 },
    { "03000000010000000200000003000000,Controller,a:b2,", "03000000010000000200000004000000,Controller,a:b2,", n = 2 },
  },
  ["bad bindings"] = {
    { "Invalid joystick GUID: short", n = 1 },
    { "Invalid gamepad axis/button: c", n = 1 },
    { "Invalid joystick input value.", n = 1 },
  },
  ["mappings load from text and from files"] = {
    { n = 1 },
    { "03000000010000000900000003000000,Pad,a:b0,+leftx:h0.2,lefty:a1~,", n = 1 },
    { "03000000010000000900000003000000,Pad,a:b0,+leftx:h0.2,lefty:a1~,", n = 1 },
    { n = 0 },
    { "Invalid gamepad mappings.", n = 1 },
  },
}
