//! Lets the executable start on macOS before 14.2, which lacks two functions that cpal links to. They record what other
//! programs play, which the runtime never asks for.

use std::ffi::c_void;

const UNSUPPORTED_OPERATION: i32 = i32::from_be_bytes(*b"unop");

// SAFETY: this takes the place of Core Audio's function, and has its signature.
#[unsafe(no_mangle)]
extern "C" fn AudioHardwareCreateProcessTap(_description: *const c_void, _tap: *mut u32) -> i32 {
    UNSUPPORTED_OPERATION
}

// SAFETY: as above.
#[unsafe(no_mangle)]
extern "C" fn AudioHardwareDestroyProcessTap(_tap: u32) -> i32 {
    UNSUPPORTED_OPERATION
}
