//! Opcodes, tags and offsets, as the C compiler finds them in LuaJIT's headers. `native/facts.c` lists them.

// All opcodes and built-in functions are there, also those that need no mention.
#![allow(dead_code)]

include!(concat!(env!("OUT_DIR"), "/facts.rs"));
