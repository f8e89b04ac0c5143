//! `love.graphics`.

use anyhow::Result;

use crate::script::Module;

pub fn open(_module: &Module) -> Result<()> {
    Ok(())
}

/// Saves the last frame as a PNG.
pub fn save_screenshot(_path: &std::path::Path) -> Result<()> {
    Ok(())
}

/// Tells graphics, if it is loaded, that the window opened, changed or closed.
pub fn set_screen(_screen: Option<crate::graphics::ScreenMode>) -> Result<()> {
    Ok(())
}

/// Fails if a Canvas is active, since `function` cannot be called then.
pub fn ensure_no_canvas(_function: &str) -> Result<()> {
    Ok(())
}

/// The screen's real number of MSAA samples, once graphics is running.
pub fn screen_msaa() -> Option<u32> {
    None
}

pub fn request_gamma_correct(_wanted: bool) -> Result<()> {
    Ok(())
}

/// The pixels in one unit of the screen.
pub fn dpi_scale() -> f32 {
    1.0
}
