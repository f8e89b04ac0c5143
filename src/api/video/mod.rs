//! `love.video`.

mod stream;

use anyhow::Result;

pub use stream::VideoStream;

use crate::script::Module;

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&stream::CLASS])?;
    module.function("newVideoStream", |call| VideoStream::open(call.arg(1)));
    Ok(())
}
