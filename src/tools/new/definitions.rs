//! The LuaCATS definitions of `lua/types`.

use crate::script::{Chunk, embedded_lua};

pub static DEFINITIONS: &[Chunk] = &[
    embedded_lua!("types/audio/audio.lua"),
    embedded_lua!("types/audio/source.lua"),
    embedded_lua!("types/data.lua"),
    embedded_lua!("types/event.lua"),
    embedded_lua!("types/filesystem.lua"),
    embedded_lua!("types/font.lua"),
    embedded_lua!("types/graphics/drawing.lua"),
    embedded_lua!("types/graphics/geometry.lua"),
    embedded_lua!("types/graphics/particles.lua"),
    embedded_lua!("types/graphics/shader.lua"),
    embedded_lua!("types/graphics/state.lua"),
    embedded_lua!("types/graphics/text.lua"),
    embedded_lua!("types/graphics/textures.lua"),
    embedded_lua!("types/image.lua"),
    embedded_lua!("types/joystick.lua"),
    embedded_lua!("types/keyboard/keyboard.lua"),
    embedded_lua!("types/keyboard/names.lua"),
    embedded_lua!("types/love.lua"),
    embedded_lua!("types/math.lua"),
    embedded_lua!("types/mouse.lua"),
    embedded_lua!("types/physics/body.lua"),
    embedded_lua!("types/physics/joints.lua"),
    embedded_lua!("types/physics/motors.lua"),
    embedded_lua!("types/physics/shapes.lua"),
    embedded_lua!("types/physics/world.lua"),
    embedded_lua!("types/sound.lua"),
    embedded_lua!("types/system.lua"),
    embedded_lua!("types/test.lua"),
    embedded_lua!("types/thread.lua"),
    embedded_lua!("types/timer.lua"),
    embedded_lua!("types/touch.lua"),
    embedded_lua!("types/video.lua"),
    embedded_lua!("types/window.lua"),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::DEFINITIONS;

    #[test]
    fn every_definition_is_embedded() {
        let lua = Path::new(env!("CARGO_MANIFEST_DIR")).join("lua");
        let entries = ignore::Walk::new(lua.join("types")).map(|entry| entry.unwrap().into_path());
        let on_disk: BTreeSet<PathBuf> = entries.filter(|path| path.is_file()).collect();
        assert_eq!(on_disk, DEFINITIONS.iter().map(|file| lua.join(file.path)).collect());
    }
}
