//! Message boxes, which are the browser's own.

use anyhow::Result;

use crate::host::message_box::{MessageBox, shown};

impl MessageBox {
    /// Returns the button that was pressed. The page stands still meanwhile, so there is nothing to wait for.
    pub fn show(&self, _wait_until: impl FnOnce(&mut dyn FnMut() -> bool)) -> Result<usize> {
        let text = format!("{}\n\n{}", shown(&self.title), shown(&self.message));
        super::try_call("showMessageBox", (text, &self.buttons, self.enter_button, self.escape_button))
    }

    /// Has the page say why the game has ended.
    pub fn leave_behind(&self) -> Result<()> {
        super::try_call("noteFailure", [shown(&self.message)])
    }
}
