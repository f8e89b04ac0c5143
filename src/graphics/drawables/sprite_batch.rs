//! Many sprites of one texture, kept between frames.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use glam::Affine2;

use crate::graphics::drawables::mesh::Attached;
use crate::graphics::drawables::retained::Retained;
use crate::graphics::gpu::{Corner, Indices, STANDARD_ATTRIBUTES};
use crate::graphics::painter::programs::{Vertices, corner_feeds, supply};
use crate::graphics::painter::sprites::MAX_MERGED_TILES;
use crate::graphics::{AttributeStep, Cut, Graphics, Mesh, Paint, Texture, Tile};

pub const MAX_SPRITES: usize = 1 << 20;

const WHITE: [u8; 4] = [255; 4];

pub struct SpriteBatch {
    texture: Rc<Texture>,
    /// Past `count` these are left over from before a `clear`, or were set ahead of being added.
    tiles: Retained<Tile>,
    count: usize,
    capacity: usize,
    /// The tiles as vertices, made when a shader needs them.
    corners: Option<Retained<[Corner; 4]>>,
    /// As in LÖVE, no sprite shows its colour while this is `None`.
    color: Option<[u8; 4]>,
    ever_colored: bool,
    attached: Vec<Attached>,
    pub range: Option<Range<usize>>,
}

fn checked_capacity(capacity: i64) -> Result<usize> {
    ensure!(
        (1..=MAX_SPRITES as i64).contains(&capacity),
        "Invalid SpriteBatch size {capacity}: it must be from 1 to {MAX_SPRITES}."
    );
    Ok(capacity as usize)
}

impl SpriteBatch {
    pub fn new(texture: Rc<Texture>, capacity: i64) -> Result<Self> {
        Ok(Self {
            texture,
            tiles: Retained::default(),
            count: 0,
            capacity: checked_capacity(capacity)?,
            corners: None,
            color: None,
            ever_colored: false,
            attached: Vec::new(),
            range: None,
        })
    }

    pub fn texture(&self) -> &Rc<Texture> {
        &self.texture
    }

    pub fn set_texture(&mut self, texture: Rc<Texture>) -> Result<()> {
        let same_kind = texture.info().description.kind == self.texture.info().description.kind;
        ensure!(same_kind, "Texture must have the same texture type as the SpriteBatch's previous texture.");
        self.texture = texture;
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Drops the sprites that no longer fit.
    pub fn set_capacity(&mut self, capacity: i64) -> Result<()> {
        self.capacity = checked_capacity(capacity)?;
        self.count = self.count.min(self.capacity);
        Ok(())
    }

    pub fn color(&self) -> Option<[u8; 4]> {
        self.color
    }

    pub fn set_color(&mut self, color: Option<[u8; 4]>) {
        self.color = color;
        self.ever_colored |= color.is_some_and(|color| color != WHITE);
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Returns the new sprite's index, counted from 0.
    #[inline(always)]
    pub fn add(&mut self, cut: Cut, transform: Affine2) -> Result<usize> {
        let index = self.count;
        if index == self.capacity {
            ensure!(index < MAX_SPRITES, "A SpriteBatch cannot hold more than {MAX_SPRITES} sprites.");
            self.capacity = (index * 2).min(MAX_SPRITES);
            crate::memory::note_growth(index * size_of::<Tile>());
        }
        self.set(index as i64, cut, transform)?;
        self.count += 1;
        Ok(index)
    }

    #[inline(always)]
    pub fn set(&mut self, index: i64, cut: Cut, transform: Affine2) -> Result<()> {
        ensure!((index as usize) < self.capacity, "Invalid sprite index: {}", index.saturating_add(1));
        let tile = Tile::sprite(transform, cut, Paint::own(self.color.unwrap_or(WHITE), self.texture.layer_of(cut)?));
        let (tiles, index) = (self.tiles.edit(), index as usize);
        match tiles.get_mut(index) {
            Some(old) => *old = tile,
            None => {
                tiles.resize(index, Tile::default());
                tiles.push(tile);
            }
        }
        if self.corners.is_some() {
            self.corners = None;
        }
        Ok(())
    }

    pub fn attach(&mut self, name: &str, mesh: Rc<Mesh>) -> Result<()> {
        let needed = self.count * 4;
        ensure!(
            mesh.count >= needed,
            "Mesh has too few vertices to be attached to this SpriteBatch (at least {needed} vertices are required)"
        );
        let index = mesh
            .attribute_index(name)
            .with_context(|| format!("The specified mesh does not have a vertex attribute named '{name}'"))?;
        self.attached.retain(|attached| &*attached.name != name);
        self.attached.push(Attached {
            name: name.into(),
            mesh: Some(mesh),
            index,
            step: AttributeStep::PerVertex,
            enabled: true,
        });
        Ok(())
    }

    fn drawn_range(&self) -> Range<usize> {
        let Some(range) = &self.range else { return 0..self.count };
        let start = range.start.min(self.count.saturating_sub(1));
        start..start.saturating_add(range.len()).min(self.count)
    }
}

impl Graphics {
    pub fn draw_sprite_batch(&mut self, batch: &mut SpriteBatch, local: Affine2) -> Result<()> {
        let (range, hides_colors) = (batch.drawn_range(), batch.ever_colored && batch.color.is_none());
        if range.is_empty() {
            return Ok(());
        }
        if let Some(short) = batch
            .attached
            .iter()
            .find(|attached| attached.mesh.as_ref().is_some_and(|mesh| mesh.count < batch.count * 4))
        {
            anyhow::bail!("Mesh with attribute '{}' attached to this SpriteBatch has too few vertices", short.name);
        }
        if !self.uses_tile_shader(&batch.texture) || !batch.attached.is_empty() || hides_colors {
            return self.draw_sprite_corners(batch, local, hides_colors);
        }
        let Some(buffer) = (range.len() > MAX_MERGED_TILES).then(|| batch.tiles.buffer()).flatten() else {
            return self
                .draw_tiles(&batch.texture, local, range.len(), |tiles| tiles.extend_from_slice(&batch.tiles[range]));
        };
        let (builtins, own) = (self.begin_drawable(Some(&batch.texture), local)?, self.own(&batch.texture));
        self.draw_tile_range(range.start as u32..range.end as u32, Some(buffer), Some(own), Paint::OWN, builtins);
        Ok(())
    }

    fn draw_sprite_corners(&mut self, batch: &mut SpriteBatch, local: Affine2, hides_colors: bool) -> Result<()> {
        let (range, builtins) = (batch.drawn_range(), self.begin_drawable(Some(&batch.texture), local)?);
        let program = self.program(Some(batch.texture.info().description.kind));
        let mut feeds = self.attached_feeds(&batch.attached, None, &program, [batch.count * 4, 1], None)?;
        let corners = batch.corners.get_or_insert_with(|| {
            Retained::new(batch.tiles[..batch.count].iter().map(|tile| tile.to_corners()).collect())
        });
        let own_feeds = corner_feeds(&corners.slice(&mut self.recorder.frame));
        feeds.extend(own_feeds.into_iter().filter(|(name, _)| !hides_colors || *name != STANDARD_ATTRIBUTES[2]));
        let vertices = Vertices {
            supply: supply(&program, &feeds),
            indices: Indices::Quads,
            range: range.start as u32 * 6..range.end as u32 * 6,
            instances: 1,
        };
        let own = self.own(&batch.texture);
        self.draw_vertices(program, vertices, Some(own), self.raster(), builtins);
        Ok(())
    }
}
