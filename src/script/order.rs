//! Whether the order of a table's keys is the same in every run. `native/order.c` does the work.

use std::ffi::c_int;
use std::sync::OnceLock;

use anyhow::{Result, ensure};

unsafe extern "C" {
    static mut rt_order_repeats: c_int;
}

/// The collector relies on it never changing while a state is open.
static REPEATS: OnceLock<bool> = OnceLock::new();

/// It holds for the whole process, and must be asked for before the first state is opened.
pub fn make_order_repeat() -> Result<()> {
    let repeats = REPEATS.get_or_init(|| {
        // SAFETY: only states read it, and none is opened until `REPEATS` is set.
        unsafe { rt_order_repeats = 1 };
        true
    });
    ensure!(*repeats, "The order of tables cannot change once Lua has started");
    Ok(())
}

/// To be called before a state is opened.
pub(super) fn settle() {
    REPEATS.get_or_init(|| false);
}
