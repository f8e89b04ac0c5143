//! What `--watch` needs from the engine. The reloading itself is in `lua/tools/watch`.

mod changes;
mod files;
mod loads;
mod screen;
mod writes;

use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use rustc_hash::FxBuildHasher;

use crate::api::graphics::with_graphics;
use crate::api::{audio, filesystem};
use crate::audio::Source;
use crate::buffer::Buffer;
use crate::compat::placed_tokens;
use crate::graphics::{Font, Shader, Texture};
use crate::script::{Bytes, Call, Handle, Pushed, Table};
pub use changes::Changes;

pub fn start(native: Table) -> Result<()> {
    files::start(native)?;
    native.set("watch", true)?;
    native.function("lower", |call| Ok(String::from_utf8_lossy(call.get(1)?).to_lowercase()));
    native.function("findSyntaxError", |call| {
        Ok(filesystem::compile(call, call.get(1)?, call.get(2)?).err().map(|error| format!("{error:#}")))
    });
    native.function("lex", lex);
    native.function("digest", |call| Ok(FxBuildHasher.hash_one(&*call.get::<Buffer>(1)?.read()).to_string()));
    native.function("isReplaceable", |call| {
        let object = call.arg(1);
        let is_asset = object.is::<Texture>() || object.is::<Font>() || object.is::<Shader>() || object.is::<Source>();
        Ok(is_asset && object.get::<Handle>().is_ok())
    });
    native.function("replace", replace);
    native.function("pauseSounds", |_| audio::pause_all());
    screen::add_functions(native);
    Ok(())
}

/// Returns lists of a script's tokens, of where each starts and of its line. The lines must end in "\n".
fn lex(call: &Call) -> Result<Pushed> {
    let source: &[u8] = call.get(1)?;
    // A script need not be UTF-8, and these stand-ins leave every token in its place.
    let stand_in = |&byte: &u8| match byte {
        0x80.. => '_',
        ..b' ' if byte != b'\n' => ' ',
        _ => char::from(byte),
    };
    let code: String = source.iter().map(stand_in).collect();
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', source).collect();
    let (words, starts, lines): (Vec<_>, Vec<_>, Vec<_>) = placed_tokens(&code)
        .map(|(_, at)| (Bytes(&source[at.clone()]), at.start + 1, breaks.partition_point(|&end| end < at.start) + 1))
        .collect();
    call.returns((words, starts, lines))
}

/// Gives an object the contents of a fresh one of its type, and keeps what the game has set on it.
fn replace(call: &Call) -> Result<()> {
    if call.arg(1).is::<Source>() {
        let (source, fresh): (Arc<Source>, Arc<Source>) = call.many(1)?;
        source.replace_sound(fresh.duplicate()?);
        Ok(())
    } else if call.arg(1).is::<Texture>() {
        let (texture, fresh): (Rc<Texture>, Rc<Texture>) = call.many(1)?;
        with_graphics(|graphics| graphics.replace_texture(&texture, &fresh))
    } else if call.arg(1).is::<Font>() {
        let (font, fresh): (Rc<Font>, Rc<Font>) = call.many(1)?;
        with_graphics(|graphics| graphics.replace_font(&font, &fresh))?
    } else {
        let (shader, fresh): (Rc<Shader>, Rc<Shader>) = call.many(1)?;
        with_graphics(|graphics| graphics.replace_shader(&shader, &fresh))
    }
}
