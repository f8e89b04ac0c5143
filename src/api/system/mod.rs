//! `love.system`.

use anyhow::Result;
use parking_lot::Mutex;

use crate::host::platform::PLATFORM;
use crate::host::system::{self, Clipboard};
use crate::script::Module;
use crate::services::{self, Service};

impl Service for Mutex<Clipboard> {
    fn start() -> Result<Self> {
        services::run().options.host.clipboard().map(Self::new)
    }
}

pub fn clipboard_text() -> Result<String> {
    Ok(services::shared::<Mutex<Clipboard>>()?.lock().text())
}

pub fn open(module: &Module) -> Result<()> {
    module.function("getOS", |_| Ok(PLATFORM.name));
    module.function("getProcessorCount", |_| Ok(system::processor_count()));
    module.function("getPowerInfo", |_| Ok(system::power()));
    module.function("getClipboardText", |_| clipboard_text());
    module.function("setClipboardText", |call| {
        let text = String::from_utf8_lossy(call.get(1)?).into_owned();
        services::shared::<Mutex<Clipboard>>()?.lock().set_text(text)
    });
    module.function("openURL", |call| {
        let url: &str = call.get(1)?;
        super::choice::before_outside_effect(call)?;
        Ok(services::run().options.host.open_url(url))
    });
    // These two are for phones. A computer has no motor, and does not tell what else is playing.
    module.function("vibrate", |call| call.opt(1, 0.5).map(drop::<f64>));
    module.function("hasBackgroundMusic", |_| Ok(false));
    Ok(())
}

pub fn open_12(module: &Module) -> Result<()> {
    module.function("getMemorySize", |_| Ok(system::memory_size() >> 20));
    module.function("getPreferredLocales", |_| Ok(system::locales()));
    Ok(())
}
