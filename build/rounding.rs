//! Makes LuaJIT round numbers as the LuaJIT of every released LÖVE does. The interpreter's build reads this file too.
//!
//! Newer versions round a tie to the even digit, so that `("%.0f"):format(2.5)` gives "2" where games expect "3".

pub const FILE: &str = "lj_strfmt_num.c";
pub const TIE_TEST: &str = "} else if (buf[d] == '5') {";
pub const NO_TIE_TEST: &str = "} else if (0) {";
