-- Recorded from LÖVE 11.4 by `./dev record`.
return {
  ["draw modes"] = {
    { "fan", n = 1 },
    { "strip", n = 1 },
    { "triangles", n = 1 },
    { "points", n = 1 },
  },
  ["vertex maps and draw ranges"] = {
    { [2] = 2, [3] = 4, n = 3 },
    { [2] = 4, [3] = 100, n = 3 },
    { [2] = 50, [3] = 3, n = 3 },
    { { 1, 3, 5 }, n = 1 },
    { { 1, 2, 3, 4, 5, 6, 1 }, 4, 4, n = 3 },
    { { 1, 2, 4, 5 }, n = 1 },
    { { 1, 3, 5 }, n = 1 },
    { {  }, n = 1 },
  },
  ["vertex formats"] = {
    { { { "VertexPosition", "float", 2 } }, 30, 2, n = 3 },
    { { { "VertexColor", "float", 3 }, { "VertexPosition", "float", 2 } }, 0, 2, 0, 30, 2, n = 6 },
    { { { "VertexPosition", "float", 4 } }, 30, 2, 0, 1, n = 5 },
    { { { "VertexPosition", "float", 2 }, { "VertexTexCoord", "unorm16", 2 } }, 30, 2, 1, 0, n = 5 },
    { { { "VertexPosition", "float", 2 }, { "VertexTexCoord", "float", 1 } }, 30, 2, 1, n = 4 },
    { { { "VertexPosition", "float", 2 }, { "VertexColor", "byte", 4 } }, 30, 2, 0, 1, 1, 1, n = 7 },
  },
  ["vertices from Data"] = {
    { 3, 2, 40, 0, 0, 1, 1, n = 7 },
  },
  ["attributes are disabled and attached"] = {
    { false, n = 1 },
    { true, n = 1 },
    { true, n = 1 },
    { true, n = 1 },
    { true, false, n = 2 },
    { true, n = 1 },
  },
  ["a mesh with more vertices than 16 bits count"] = {
    { { 69998, 69999, 70000 }, n = 1 },
  },
  ["vertices are read and written"] = {
    { "Mesh", 3, "fan", { { "VertexPosition", "float", 2 }, { "VertexTexCoord", "float", 2 }, { "VertexColor", "byte", 4 } }, n = 4 },
    { 0, 0, 0, 0, 0, 0, 0, 0, n = 8 },
    { { 1, 2, 0.25, 0.75, 0.098039215686274508, 0.2, 1, 0 }, { 3, 4, 0, 0, 1, 1, 1, 1 }, { 0, 0, 0.5, 0.60000002384185791, 0.49803921568627452, 1, 1, 1 }, 0.098039215686274508, 0.2, 1, 0, n = 7 },
    { { 5, 6 }, { 0, 0 }, n = 2 },
  },
}
