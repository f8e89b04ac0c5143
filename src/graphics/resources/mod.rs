//! What a game makes and draws with: textures and shaders.

pub(super) mod atlas;
pub(super) mod creation;
pub(super) mod shader;
pub(super) mod texture;
