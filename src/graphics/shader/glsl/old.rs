//! What drivers take in GLSL 1.20 and glslang does not. Before 11, LÖVE left all checking to them.

use rustc_hash::FxHashSet;

use super::Language;
use super::lexer::Token;

/// How the names that were free before 11 start: the words that GLSL took after 1.20, and LÖVE's.
const FREE_BEFORE_11: &str = "MainTex active atomic_uint case coherent common dmat double filter flat iimage image \
    isampler layout noperspective partition patch readonly resource restrict row_major sampler smooth subroutine superp \
    uimage uint usampler uvec writeonly";
const FREE_IN_0_9: &str = "VideoTexel gammaToLinear linearToGamma";

/// The words of later versions that the shader declares as names of its own.
pub fn names_taken_back(tokens: &[Token], language: Language) -> FxHashSet<&str> {
    let lists: &[&str] = match language {
        Language::Of0_9 => &[FREE_BEFORE_11, FREE_IN_0_9],
        Language::Of0_10 => &[FREE_BEFORE_11],
        Language::Glsl1 | Language::Glsl3 => return FxHashSet::default(),
    };
    let is_declaration = |at: &&[Token]| match &*at[2].text {
        "=" | ";" | "," => at[0].may_be_type() || at[0].is(","),
        ")" | "(" | "[" | "{" => at[0].may_be_type(),
        _ => false,
    };
    let starts = || lists.iter().flat_map(|list| list.split(' '));
    let was_free = |name: &&str| *name != "sampler2D" && starts().any(|start| name.starts_with(start));
    tokens.windows(3).filter(is_declaration).map(|at| &*at[1].text).filter(was_free).collect()
}

/// Drops the global statements that say nothing: a lone semicolon, and a size for `gl_TexCoord`.
pub fn without_idle_statements(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut start, mut depth, mut is_function) = (0, 0, false);
    for token in tokens {
        match &*token.text {
            "{" if depth == 0 => (depth, is_function) = (1, kept.last().is_some_and(|last| last.is(")"))),
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        let is_end = depth == 0 && (token.is(";") || (token.is("}") && is_function));
        kept.push(token);
        if is_end {
            match &kept[start..] {
                [_] => kept.truncate(start),
                [_, kind, name, ..] if kind.is("vec4") && name.is("love_TexCoord") => kept.truncate(start),
                _ => start = kept.len(),
            }
        }
    }
    kept
}
