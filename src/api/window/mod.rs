//! `love.window`.

mod mode;

use std::cell::RefCell;

use anyhow::{Result, ensure};

use super::graphics;
use crate::script::Module;
use crate::services::{self, Service};
use crate::window::Window;

impl Service for RefCell<Window> {
    fn start() -> Result<Self> {
        ensure!(services::run().is_main_thread(), "The window can only be used from the main thread");
        Ok(Self::default())
    }
}

/// Lends out the window. `body` must not touch Lua, where a finaliser could ask for it again.
pub fn with_window<R>(body: impl FnOnce(&mut Window) -> R) -> Result<R> {
    Ok(body(&mut services::local::<RefCell<Window>>()?.borrow_mut()))
}

/// Like [`with_window`], for changes that graphics has to hear of.
fn change_screen<R>(body: impl FnOnce(&mut Window) -> Result<R>) -> Result<R> {
    let result = with_window(body)??;
    graphics::set_screen(screen()?)?;
    Ok(result)
}

/// The window as graphics needs it, if one is open.
pub fn screen() -> Result<Option<crate::graphics::ScreenMode>> {
    with_window(|window| window.screen())
}

pub fn open(module: &Module) -> Result<()> {
    mode::add_functions(module);
    module.function("isOpen", |_| with_window(|window| window.open));
    module.function("getTitle", |_| with_window(|window| window.title.clone()));
    module.function("setTitle", |call| {
        let title = String::from_utf8_lossy(call.get(1)?).into_owned();
        with_window(|window| window.title = title)
    });
    Ok(())
}
