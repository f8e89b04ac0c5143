//! The names under `love` that came and went between versions.

use crate::named::Named;
use crate::version::Api;

/// Each API but the newest, with the functions that the next one removed.
const REMOVED: [(Api, &str); 2] = [
    (
        Api::V0_9,
        "graphics.getMaxImageSize graphics.getMaxPointSize graphics.getPointStyle graphics.getSystemLimit \
         graphics.isSupported graphics.point graphics.setInvertedStencil graphics.setPointStyle graphics.setStencil \
         window.getDimensions window.getHeight window.getWidth",
    ),
    (
        Api::V0_10,
        "audio.resume audio.rewind graphics.getCompressedImageFormats graphics.newScreenshot \
         joystick.getGamepadMapping mouse.hasCursor window.getPixelScale window.isCreated",
    ),
];

/// Like [`REMOVED`], for methods.
const REMOVED_METHODS: [(Api, &str); 2] = [
    (
        Api::V0_9,
        "Canvas:clear Canvas:getFSAA Canvas:getImageData Canvas:getPixel File:eof Mesh:getVertices \
         Mesh:hasVertexColors Mesh:setImage Mesh:setVertexColors Shader:sendCanvas Shader:sendImage Source:isStatic \
         SpriteBatch:bind SpriteBatch:getImage SpriteBatch:unbind",
    ),
    (
        Api::V0_10,
        "Image:getData Image:getFlags Image:refresh Shader:getExternVariable Shader:sendBoolean Shader:sendFloat \
         Shader:sendInt Shader:sendMatrix Shader:sendTexture Source:isPaused Source:isStopped Source:resume \
         Source:rewind SpriteBatch:setBufferSize",
    ),
];

/// Each API but the oldest, with the modules, functions and callbacks that it brought.
const ADDED: [(Api, &str); 2] = [
    (
        Api::V0_10,
        "touch video wheelmoved filesystem.getRequirePath filesystem.setRequirePath graphics.discard graphics.ellipse \
         graphics.getStencilTest graphics.getSupported graphics.getSystemLimits graphics.intersectScissor \
         graphics.isGammaCorrect graphics.newText graphics.newVideo graphics.points graphics.setStencilTest \
         graphics.stencil keyboard.isScancodeDown math.compress math.decompress system.vibrate window.close \
         window.isOpen window.maximize window.requestAttention",
    ),
    (
        Api::V11,
        "data errorhandler audio.getActiveEffects audio.getActiveSourceCount audio.getEffect audio.getRecordingDevices \
         audio.isEffectsSupported audio.newQueueableSource audio.setEffect audio.setMixWithSystem \
         filesystem.getCRequirePath filesystem.getInfo filesystem.setCRequirePath graphics.applyTransform \
         graphics.captureScreenshot graphics.drawInstanced graphics.drawLayer graphics.flushBatch graphics.getDPIScale \
         graphics.getDepthMode graphics.getImageFormats graphics.getPixelDimensions graphics.getPixelHeight \
         graphics.getPixelWidth graphics.getStackDepth graphics.getTextureTypes graphics.inverseTransformPoint \
         graphics.newArrayImage graphics.newCubeImage graphics.newVolumeImage graphics.replaceTransform \
         graphics.setDepthMode graphics.setFrontFaceWinding graphics.setMeshCullMode graphics.transformPoint \
         graphics.validateShader math.colorFromBytes math.colorToBytes math.newTransform mouse.isCursorSupported \
         window.getDPIScale window.getDisplayOrientation window.getSafeArea window.getVSync window.isMinimized \
         window.restore window.setVSync window.updateMode",
    ),
];

/// Parts of the messages that arguments in an older form cause, with the API that took them.
const OLD_ARGUMENTS: &[(Api, &str, &str)] = &[
    (Api::V0_10, "#2 to 'newSource' (string expected", "love.audio.newSource with no type"),
    (Api::V0_10, "#3 to 'newCanvas' (table expected, got string", "love.graphics.newCanvas with a format's name"),
    (Api::V0_10, "'multiply' blend mode must be used", "the multiply blend mode without premultiplied alpha"),
    (Api::V0_10, "Drawing to the stencil buffer with a Canvas active", "a stencil on any Canvas"),
    (Api::V0_9, "blend mode 'additive'", "the blend mode 'additive'"),
    (Api::V0_9, "blend mode 'multiplicative'", "the blend mode 'multiplicative'"),
    (Api::V0_9, "blend mode 'premultiplied'", "the blend mode 'premultiplied'"),
    (Api::V0_9, "to 'isDown' (number expected, got string", "a mouse button's name"),
    (Api::V0_9, "Invalid key constant:  ", "\" \" for the space key"),
    (Api::V0_9, "blend mode 'subtractive'", "the blend mode 'subtractive'"),
    (Api::V0_9, "fullscreen type 'normal'", "the fullscreen type 'normal'"),
    (Api::V0_9, "'fsaa' is not a valid window setting", "the window setting 'fsaa'"),
    (Api::V0_10, "#1 to 'newImageFont' (filename, File", "love.graphics.newImageFont with an Image"),
    (Api::V0_10, "'_tex0_' : undeclared", "_tex0_ in a shader"),
    (Api::V0_10, "cannot be called while a Canvas is active", "leaving a Canvas active"),
];

type Names = [(Api, &'static str); 2];

fn entries(names: Names) -> impl Iterator<Item = (Api, &'static str)> {
    names.into_iter().flat_map(|(api, names)| names.split(' ').map(move |name| (api, name)))
}

/// Each removed function, such as `audio.resume`, with the last API that had it.
pub fn removed() -> impl Iterator<Item = (Api, &'static str)> {
    entries(REMOVED)
}

/// Each added name with the first API that had it.
pub fn added() -> impl Iterator<Item = (Api, &'static str)> {
    entries(ADDED)
}

pub fn added_after(api: Api) -> impl Iterator<Item = &'static str> {
    added().filter(move |&(first, _)| first > api).map(|(_, name)| name)
}

/// The API that would have served a game that failed with `message` on the `current` one, and what it has for the game.
pub fn wanted_by(message: &str, current: Api) -> Option<(Api, String)> {
    let old_form = OLD_ARGUMENTS.iter().find(|(api, part, _)| *api < current && message.contains(part));
    old_form.map(|&(api, _, subject)| (api, subject.to_owned())).or_else(|| missing_name(message, current))
}

pub fn hint(message: &str, current: Api) -> Option<String> {
    let (api, subject) = wanted_by(message, current)?;
    let version = api.name();
    Some(format!(
        "{subject} belongs to LÖVE {version}. If the game was made for that, run it with --love-version {version}"
    ))
}

fn missing_name(message: &str, current: Api) -> Option<(Api, String)> {
    let (action, quoted) = message.split_once("attempt to ")?.1.split_once(" '")?;
    let (missing, _) = quoted.split_once("' (a nil value)")?;
    let is_missing = |(_, name): &(Api, &str)| name.rsplit(['.', ':']).next() == Some(missing);
    let is_older = |&(last, _): &(Api, &str)| last < current;
    let newer = added().filter(|&(first, _)| first > current);
    let (prefix, (api, name)) = match action {
        "call method" => ("", entries(REMOVED_METHODS).filter(is_older).find(is_missing)?),
        "call field" => ("love.", removed().filter(is_older).chain(newer).find(is_missing)?),
        "index field" => ("love.", newer.into_iter().find(|&(_, name)| name == missing)?),
        _ => return None,
    };
    Some((api, format!("{prefix}{name}")))
}
