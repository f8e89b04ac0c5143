//! Drawing textures, whole or in part.

use std::cell::Cell;

use anyhow::{Result, ensure};
use glam::{Affine2, Vec2};

use crate::graphics::shader::TextureKind;
use crate::graphics::{Break, Color, Graphics, Paint, Texture, Tile};

/// Up to this many tiles are cheaper to place on the CPU than to give a draw call of their own.
pub(in crate::graphics) const MAX_MERGED_TILES: usize = 128;

/// The part of a texture that a sprite shows.
#[derive(Clone, Copy)]
pub struct Cut {
    pub size: Vec2,
    pub uv: [f32; 4],
    /// Counted from 0. Only array textures have layers.
    pub layer: i32,
}

pub struct Quad {
    cut: Cell<Cut>,
    /// The rectangle, then the size of the texture that it is meant for.
    viewport: Cell<([f64; 4], [f64; 2])>,
}

impl Quad {
    pub fn new(viewport: [f64; 4], texture_size: [f64; 2], layer: i32) -> Self {
        let quad = Self { cut: Cell::new(Cut { size: Vec2::ZERO, uv: [0.0; 4], layer }), viewport: Cell::default() };
        quad.set_viewport(viewport, texture_size);
        quad
    }

    #[inline]
    pub fn cut(&self) -> Cut {
        self.cut.get()
    }

    pub fn viewport(&self) -> ([f64; 4], [f64; 2]) {
        self.viewport.get()
    }

    pub fn set_viewport(&self, viewport @ [x, y, width, height]: [f64; 4], texture_size @ [across, down]: [f64; 2]) {
        let uv = [x / across, y / down, (x + width) / across, (y + height) / down].map(|part| part as f32);
        self.cut.set(Cut { size: Vec2::new(width as f32, height as f32), uv, ..self.cut() });
        self.viewport.set((viewport, texture_size));
    }

    pub fn set_layer(&self, layer: i32) {
        self.cut.set(Cut { layer, ..self.cut() });
    }
}

impl Texture {
    #[inline]
    pub fn whole(&self) -> Cut {
        Cut { size: self.size(), uv: [0.0, 0.0, 1.0, 1.0], layer: 0 }
    }

    /// The layer that `cut` shows.
    #[inline]
    pub(in crate::graphics) fn layer_of(&self, cut: Cut) -> Result<u16> {
        if cut.layer == 0 || self.info().description.kind != TextureKind::Array {
            return Ok(0);
        }
        let layers = self.info().description.slices;
        ensure!(
            (cut.layer as u32) < layers,
            "Invalid layer: {} (Texture has {layers} layers)",
            i64::from(cut.layer) + 1
        );
        Ok(cut.layer as u16)
    }
}

impl Tile {
    /// A rectangle from the origin to `cut.size`, placed by `transform`.
    #[inline(always)]
    pub fn sprite(transform: Affine2, cut: Cut, paint: Paint) -> Self {
        let (across, down, origin) =
            (transform.x_axis * cut.size.x, transform.y_axis * cut.size.y, transform.translation);
        Self { corners: [origin, down + origin, across + origin, across + down + origin], uv: cut.uv, paint }
    }
}

impl Paint {
    /// For the tiles given to [`Graphics::draw_tiles`].
    #[inline]
    pub fn own(color: [u8; 4], layer: u16) -> Self {
        Self { region: [0; 4], color, flags: Self::OWN, layer }
    }
}

impl Graphics {
    #[inline(always)]
    pub fn draw_texture(&mut self, texture: &Texture, cut: Cut, local: Affine2) -> Result<()> {
        if self.needs_own_space() {
            return self.in_own_space(local, move |graphics| graphics.draw_texture(texture, cut, Affine2::IDENTITY));
        }
        let layer = texture.layer_of(cut)?;
        let paint = Paint { layer, ..self.texture_paint(texture)? };
        self.recorder.frame.tiles.push(Tile::sprite(self.placement.flat * local, cut, paint));
        Ok(())
    }

    /// Draws the `count` tiles that `add` appends, placed at `local` and tinted by the current
    /// colour. Their paint is [`Paint::own`].
    pub fn draw_tiles(
        &mut self,
        texture: &Texture,
        local: Affine2,
        count: usize,
        add: impl FnOnce(&mut Vec<Tile>),
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        if count <= MAX_MERGED_TILES && self.state.shader.is_none() && self.placement.spatial.is_none() {
            return self.merge_tiles(texture, local, add);
        }
        let builtins = self.begin_drawable(Some(texture), local)?;
        let (own, tiles) = (Some(self.own(texture)), &mut self.recorder.frame.tiles);
        let start = tiles.len() as u32;
        add(tiles);
        let range = start..tiles.len() as u32;
        self.batch.skip_to(range.end as usize);
        match self.uses_tile_shader(texture) {
            true => self.draw_tile_range(range, None, own, Paint::OWN, builtins),
            false => self.draw_as_corners(range, own, builtins),
        }
        Ok(())
    }

    pub(in crate::graphics) fn uses_tile_shader(&self, texture: &Texture) -> bool {
        self.state.shader.is_none() && texture.info().description.kind == TextureKind::D2
    }

    /// Ends the batch for something that the GPU places and tints, and returns its built-in uniforms.
    pub(in crate::graphics) fn begin_drawable(&mut self, texture: Option<&Texture>, local: Affine2) -> Result<u32> {
        texture.map_or(Ok(()), |texture| self.check_main_texture(texture))?;
        self.close_batch(Break::Drawable);
        self.submit_if_full();
        let sharpness = texture.map_or(0.0, |texture| texture.sampling().sharpness);
        Ok(self.add_builtins(self.placement.matrix(local), self.state.color, sharpness))
    }

    fn merge_tiles(&mut self, texture: &Texture, local: Affine2, add: impl FnOnce(&mut Vec<Tile>)) -> Result<()> {
        let (paint, transform, tint) = (self.texture_paint(texture)?, self.placement.flat * local, self.state.color);
        let tiles = &mut self.recorder.frame.tiles;
        let start = tiles.len();
        add(tiles);
        for tile in &mut tiles[start..] {
            let mut color = tile.paint.color;
            if tint != Color::WHITE {
                // The GPU would not round down here.
                let product = Color::from_bytes(color).multiplied(tint, self.gamma_correct);
                color = Color(product.0 + 0.5 / 255.0).to_bytes();
            }
            tile.corners = tile.corners.map(|corner| transform.transform_point2(corner));
            tile.paint = Paint { color, layer: tile.paint.layer, ..paint };
        }
        Ok(())
    }
}
