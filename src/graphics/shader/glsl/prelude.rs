//! The names that LÖVE gives every shader.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::lexer::Token;
use super::{Language, RENAMED, Stage, mentions_function};

pub const DEFAULT_VERTEX: &str = "vec4 position(mat4 matrix, vec4 point) { return matrix * point; }";
pub const DEFAULT_PIXEL: &str =
    "vec4 effect(vec4 tint, Image image, vec2 uv, vec2 pixel) { return Texel(image, uv) * tint; }";

/// Functions that are added only to the shaders that name them, which keeps compiling quick.
const GAMMA: &str = include_str!("prelude/gamma.glsl");
/// Built-in functions that naga cannot read, or cannot write for every back end. An empty line ends each.
const REPLACEMENTS: &str = include_str!("prelude/replacements.glsl");

/// Ordinary names to an OpenGL 3.3 driver, but not to glslang.
const KEYWORDS: [&str; 4] = ["ftransform", "precise", "sample", "shared"];

/// How the names of some built-in functions start. LÖVE's GLSL lacks these or has dropped them, so games write their own.
const REPLACEABLE: [&str; 9] =
    ["texture2D", "texture3D", "textureCube", "textureGather", "pack", "unpack", "bit", "find", "fma"];

/// The built-in variables that are supported. glslang knows others, such as those of fixed-function OpenGL.
const VARIABLES: [&str; 8] =
    ["Position", "PointSize", "ClipDistance", "VertexID", "InstanceID", "FragCoord", "FrontFacing", "FragDepth"];

/// Macros, variables and `main`. It needs preprocessing.
pub fn header(stage: Stage, code: &str, language: Language, gamma_correct: bool) -> String {
    let is_custom = stage == Stage::Pixel && !mentions_function(code, "vec4", "effect");
    let switches = [
        ("LOVE_GLSL1_ON_GLSL3", language == Language::Glsl1),
        ("LOVE_GAMMA_CORRECT", gamma_correct),
        ("LOVE_CUSTOM_EFFECT", is_custom),
        ("LOVE_MULTI_CANVAS", is_custom && (code.contains("love_Canvases") || code.contains("gl_FragData"))),
    ];
    let defines: String =
        switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("#define {name} 1\n")).collect();
    let own = match stage {
        Stage::Vertex => include_str!("prelude/vertex.glsl"),
        Stage::Pixel => include_str!("prelude/pixel.glsl"),
    };
    defines + include_str!("prelude/common.glsl") + own
}

/// The helper functions that the tokens need, as plain GLSL.
pub fn library(ours: &[Token], theirs: &[Token]) -> String {
    let mut text = String::new();
    let is_gamma = |token: &Token| token.text.starts_with("gammaToLinear") || token.text.starts_with("linearToGamma");
    if ours.iter().chain(theirs).any(is_gamma) {
        text += GAMMA;
    }
    let lines: Vec<_> = REPLACEMENTS.lines().collect();
    for function in lines.split(|line| line.is_empty()) {
        let signature: Vec<_> = function[0].splitn(4, [' ', '(']).collect();
        let is_called = theirs.windows(2).any(|at| at[0].is(signature[1]) && at[1].is("("));
        let is_redefined = |at: &[Token]| at[0].is(signature[0]) && at[1].is(signature[1]) && at[2].is("(");
        if is_called && !theirs.windows(3).any(is_redefined) {
            text += &(function.join("\n") + "\n");
        }
    }
    text
}

/// The game's functions whose names glslang may know as built-in ones.
pub fn replaced_functions(theirs: &[Token], language: Language) -> FxHashSet<&str> {
    let is_type = |token: &Token| token.is_name() && !["return", "else", "do", "case"].contains(&&*token.text);
    let declared = theirs.windows(3).filter(|at| is_type(&at[0]) && at[2].is("(")).map(|at| &*at[1].text);
    // In GLSL 1, the old texture functions are other names for `Texel`.
    let is_texel = |name: &str| language == Language::Glsl1 && spelling(name, language) == "texture";
    declared.filter(|name| REPLACEABLE.iter().any(|start| name.starts_with(start)) && !is_texel(name)).collect()
}

/// What a word of the game's is called for glslang. Macros cannot do this, as `Texel` would become `texture` and
/// then be renamed again.
pub fn spelling(word: &str, language: Language) -> Cow<'_, str> {
    let is_hidden = KEYWORDS.contains(&word)
        || word.strip_prefix("gl_").is_some_and(|name| !VARIABLES.contains(&name) && !name.starts_with("Max"))
        || (word == "texture" && language == Language::Glsl1);
    Cow::Borrowed(match word {
        "Texel" | "texture2D" | "texture3D" | "textureCube" | "texture2DArray" => "texture",
        "texture2DLod" | "texture3DLod" | "textureCubeLod" | "texture2DArrayLod" => "textureLod",
        "texture2DProj" | "texture3DProj" => "textureProj",
        "texture2DProjLod" | "texture3DProjLod" => "textureProjLod",
        _ if is_hidden => return Cow::Owned(format!("{RENAMED}{word}")),
        _ => word,
    })
}
