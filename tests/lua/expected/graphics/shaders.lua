-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["the forms of newShader"] = {
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
    { "Shader", "string", n = 2 },
  },
  ["validateShader"] = {
    { true, n = 1 },
    { true, n = 1 },
    { false, true, n = 2 },
  },
}
