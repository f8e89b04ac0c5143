//! The at most 255 colours of one picture of a GIF.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

/// Index 0 is the transparent one.
const MOST_COLORS: usize = 255;
/// How many pixels a palette is learnt from, and how many of those test whether an old one still fits.
const SAMPLES: usize = 16_384;
const PROBES: usize = 512;
/// A colour that has one in this many pixels stays exact, so that flat areas neither drift nor flicker.
const FREQUENT: usize = 128;

/// The bytes of an RGBA pixel, with an alpha of 0.
pub type Color = u32;

pub fn color_of(pixel: [u8; 4]) -> Color {
    u32::from_le_bytes(pixel) & 0x00ff_ffff
}

/// The colours of a palette as RGB, from index 0 on, and the index of each pixel.
pub type Indexed = (Vec<u8>, Vec<u8>);

#[derive(Default)]
pub struct Quantizer(Option<Palette>);

impl Quantizer {
    pub fn index(&mut self, pixels: &[Color]) -> Indexed {
        exact(pixels).unwrap_or_else(|| {
            // Keeping a palette saves time, and keeps colours steady.
            let kept = self.0.take().filter(|old| old.error_on(pixels) <= old.first_error * 1.3 + 4.0);
            let palette = self.0.insert(kept.unwrap_or_else(|| Palette::learn(pixels)));
            (table(&palette.colors), pixels.iter().map(|&color| palette.index_of(color)).collect())
        })
    }
}

fn table(colors: &[Color]) -> Vec<u8> {
    [0].iter().chain(colors).flat_map(|color| color.to_le_bytes().into_iter().take(3)).collect()
}

/// `None` if there are too many colours.
fn exact(pixels: &[Color]) -> Option<Indexed> {
    let (mut known, mut colors, mut indices) = (FxHashMap::default(), Vec::new(), Vec::with_capacity(pixels.len()));
    for run in pixels.chunk_by(|one, next| one == next) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            colors.push(run[0]);
            colors.len()
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((table(&colors), indices))
}

/// Spread over all of `pixels`. Steps of the golden ratio fall in with no pattern that a picture has.
fn sample(pixels: &[Color], count: usize) -> impl Iterator<Item = Color> {
    let place = |step: u32| (u64::from(step.wrapping_mul(0x9e37_79b9)) * pixels.len() as u64) >> 32;
    (0..count as u32).map(move |step| pixels[place(step) as usize])
}

struct Palette {
    colors: Vec<Color>,
    /// The index for each cell of the colour cube, or 0 until that is needed.
    cells: Vec<u8>,
    /// The error on the pixels that it was made for.
    first_error: f32,
}

/// Six bits of each channel.
fn cell_of(color: Color) -> usize {
    ((color >> 2 & 0x3f) | (color >> 4 & 0xfc0) | (color >> 6 & 0x3_f000)) as usize
}

fn distance(one: Color, other: Color) -> i32 {
    let apart = |shift: u32| (one >> shift & 0xff) as i32 - (other >> shift & 0xff) as i32;
    apart(0).pow(2) + apart(8).pow(2) + apart(16).pow(2)
}

impl Palette {
    fn learn(pixels: &[Color]) -> Self {
        let mut samples: Vec<_> = sample(pixels, SAMPLES).collect();
        samples.sort_unstable();
        let frequent = samples.chunk_by(|one, next| one == next).filter(|run| run.len() * FREQUENT >= SAMPLES);
        let mut colors: Vec<_> = frequent.map(|run| run[0]).collect();
        let mut cells = vec![0; 1 << 18];
        colors.iter().zip(1..=u8::MAX).for_each(|(&color, index)| cells[cell_of(color)] = index);
        // On a flat background, the samples would miss most of the rest.
        let rest: Vec<_> = pixels.iter().copied().filter(|&color| cells[cell_of(color)] == 0).collect();
        if !rest.is_empty() {
            let opaque: Vec<_> = sample(&rest, SAMPLES).flat_map(|color| (color | 0xff00_0000).to_le_bytes()).collect();
            let learnt = NeuQuant::new(1, MOST_COLORS - colors.len(), &opaque).color_map_rgba();
            colors.extend(learnt.as_chunks().0.iter().copied().map(color_of));
        }
        let palette = Self { colors, cells, first_error: 0.0 };
        Self { first_error: palette.error_on(pixels), ..palette }
    }

    /// The distance to the nearest colour, and its place.
    fn nearest(&self, color: Color) -> (i32, usize) {
        self.colors.iter().map(|&known| distance(known, color)).zip(0..).min().unwrap_or_default()
    }

    /// The mean of the squared distances.
    fn error_on(&self, pixels: &[Color]) -> f32 {
        sample(pixels, PROBES).map(|color| self.nearest(color).0 as f32).sum::<f32>() / PROBES as f32
    }

    fn index_of(&mut self, color: Color) -> u8 {
        let cell = cell_of(color);
        if self.cells[cell] == 0 {
            self.cells[cell] = self.nearest(color).1 as u8 + 1;
        }
        self.cells[cell]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(quantizer: &mut Quantizer, pixels: &[Color]) -> Vec<Color> {
        let (table, indices) = quantizer.index(pixels);
        assert!(table.len() <= 256 * 3 && !indices.contains(&0));
        let colors: Vec<_> = table.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 0]).collect();
        indices.iter().map(|&index| color_of(colors[usize::from(index)])).collect()
    }

    #[test]
    fn few_colours_stay_exact() {
        let pixels: Vec<_> = (0..1000).map(|step| step % 255 * 0x0101).collect();
        assert_eq!(shown(&mut Quantizer::default(), &pixels), pixels);
    }

    #[test]
    fn a_background_stays_exact_and_the_rest_near_when_the_scene_changes() {
        let mut quantizer = Quantizer::default();
        for (background, shift) in [(0x12_3457, 0), (0xfe_0103, 8)] {
            let pixels: Vec<_> = (0..0x1_0000).map(|step| step << shift).chain([background; 90_000]).collect();
            let shown = shown(&mut quantizer, &pixels);
            assert_eq!(shown.last(), Some(&background));
            let error: i32 = shown.iter().zip(&pixels).map(|(&one, &other)| distance(one, other)).sum();
            assert!(error / 0x1_0000 < 100, "{}", error / 0x1_0000);
        }
    }
}
