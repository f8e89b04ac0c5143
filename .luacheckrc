std = "luajit"
globals = { "love", "arg" }
max_line_length = 120
exclude_files = { "target" }

-- Recorded values are as long as they are, and the benchmark scenes are kept as they were written.
files["tests/lua/expected"] = { max_line_length = false }
files["benches/game"] = { max_line_length = false }

-- Definitions have empty bodies, and an annotation cannot be wrapped.
files["lua/types"] = { max_line_length = false, unused = false, unused_args = false }
files["lua/internals.lua"] = { unused_args = false }

-- A hook is a method whether or not it needs its object.
files["examples"] = { self = false }
files["assets/new-game"] = { self = false }
