//! The game kit of `lua/kit`, which a game gets from `require("kit")` unless it has its own.

use anyhow::Result;

use crate::script::{Call, Chunk, Function, Slot, Table, embedded_lua};

/// Every file of the kit. Written to its `path` in a game's folder, it also runs on LÖVE.
pub static KIT_FILES: &[Chunk] = &[
    embedded_lua!("kit/Actor.lua"),
    embedded_lua!("kit/Animation.lua"),
    embedded_lua!("kit/Camera.lua"),
    embedded_lua!("kit/Class.lua"),
    embedded_lua!("kit/Collider.lua"),
    embedded_lua!("kit/Component.lua"),
    embedded_lua!("kit/Input.lua"),
    embedded_lua!("kit/Scene.lua"),
    embedded_lua!("kit/Sheet.lua"),
    embedded_lua!("kit/Space.lua"),
    embedded_lua!("kit/Sprite.lua"),
    embedded_lua!("kit/Stage.lua"),
    embedded_lua!("kit/StateMachine.lua"),
    embedded_lua!("kit/TileMap.lua"),
    embedded_lua!("kit/Timer.lua"),
    embedded_lua!("kit/assets.lua"),
    embedded_lua!("kit/ease.lua"),
    embedded_lua!("kit/init.lua"),
    embedded_lua!("kit/internal/Grid.lua"),
    embedded_lua!("kit/internal/List.lua"),
    embedded_lua!("kit/internal/Part.lua"),
    embedded_lua!("kit/internal/check.lua"),
    embedded_lua!("kit/internal/clock.lua"),
    embedded_lua!("kit/internal/sortForDrawing.lua"),
    embedded_lua!("kit/sound.lua"),
    embedded_lua!("kit/steer.lua"),
];

/// Adds the kit's loader after all others, so that any module of the game's wins.
pub fn install(call: &Call) -> Result<()> {
    let loaders: Table = call.globals()?.get::<Table>("package")?.get("loaders")?;
    loaders.set(loaders.len() + 1, call.new_function(find_module)?)
}

/// Gives nil for other names, which adds nothing to `require`'s message.
fn find_module(call: &Call) -> Result<Option<Slot>> {
    let Ok(name) = call.get::<&str>(1) else { return Ok(None) };
    let stem = name.replace('.', "/");
    let holds_module = |file: &&Chunk| matches!(file.path.strip_prefix(&stem), Some(".lua" | "/init.lua"));
    let Some(file) = KIT_FILES.iter().find(holds_module) else { return Ok(None) };
    // Named as a copy in the game would be, so that errors read the same.
    let module: Function = call.load(file.code.as_bytes(), &format!("@{}", file.path))?;
    Ok(Some(module.value().slot()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::KIT_FILES;

    #[test]
    fn every_file_of_the_kit_is_embedded() {
        let lua = Path::new(env!("CARGO_MANIFEST_DIR")).join("lua");
        let entries = ignore::Walk::new(lua.join("kit")).map(|entry| entry.unwrap().into_path());
        let on_disk: BTreeSet<PathBuf> = entries.filter(|path| path.is_file()).collect();
        assert_eq!(on_disk, KIT_FILES.iter().map(|file| lua.join(file.path)).collect());
    }
}
