//! Compression, hashes, text encodings and binary packing.

pub mod compression;
pub mod encoding;
pub mod hash;
pub mod packing;
