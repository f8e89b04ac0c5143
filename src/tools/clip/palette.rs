//! The at most 255 colours of one picture of a GIF.

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

/// Index 0 is the transparent one.
const MOST_COLORS: usize = 255;
/// How many pixels a palette is learnt from.
const SAMPLES: usize = 16_384;
/// A colour that has one in this many pixels stays exact, so that flat areas neither drift nor flicker.
const FREQUENT: usize = 128;
/// The colour cube is cut by six bits of each channel.
const CELLS: usize = 1 << 18;

/// The bytes of an RGBA pixel, with an alpha of 0.
pub type Color = u32;

pub fn color_of(pixel: [u8; 4]) -> Color {
    u32::from_le_bytes(pixel) & 0x00ff_ffff
}

pub struct Indexed {
    /// Index 1 is the first of these.
    colors: Vec<Color>,
    /// One for each pixel.
    pub indices: Vec<u8>,
}

impl Indexed {
    /// As RGB, from index 0 on.
    pub fn table(&self) -> Vec<u8> {
        [0].iter().chain(&self.colors).flat_map(|color| color.to_le_bytes().into_iter().take(3)).collect()
    }

    /// The squared distance between a pixel's colour and the one that it has got.
    pub fn error(&self, index: u8, color: Color) -> u32 {
        distance(self.colors[usize::from(index) - 1], color)
    }

    fn mean_error(&self, pixels: &[Color]) -> f64 {
        let errors = self.indices.iter().zip(pixels).map(|(&index, &color)| u64::from(self.error(index, color)));
        errors.sum::<u64>() as f64 / pixels.len() as f64
    }
}

/// Keeps a palette while it fits, which saves time and keeps colours steady.
#[derive(Default)]
pub struct Quantizer {
    palette: Option<Palette>,
    tolerated_error: f64,
    complaints: u32,
}

impl Quantizer {
    /// Notes that the palette has left many flaws as they were. Learning is slow, so it takes a few such pictures.
    pub fn complain(&mut self) {
        self.complaints += 1;
        self.palette.take_if(|_| self.complaints.is_multiple_of(4));
    }

    pub fn index(&mut self, pixels: &[Color]) -> Indexed {
        let mut as_before = || {
            let indexed = self.palette.as_mut()?.index(pixels);
            (indexed.mean_error(pixels) <= self.tolerated_error).then_some(indexed)
        };
        exact(pixels).or_else(&mut as_before).unwrap_or_else(|| {
            let indexed = self.palette.insert(Palette::learn(pixels)).index(pixels);
            self.tolerated_error = indexed.mean_error(pixels) * 1.3 + 4.0;
            indexed
        })
    }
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
    Some(Indexed { colors, indices })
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
}

fn cell_of(color: Color) -> usize {
    ((color >> 2 & 0x3f) | (color >> 4 & 0xfc0) | (color >> 6 & 0x3_f000)) as usize
}

fn distance(one: Color, other: Color) -> u32 {
    let apart = |shift: u32| (one >> shift & 0xff).abs_diff(other >> shift & 0xff);
    apart(0).pow(2) + apart(8).pow(2) + apart(16).pow(2)
}

impl Palette {
    fn learn(pixels: &[Color]) -> Self {
        let mut samples: Vec<_> = sample(pixels, SAMPLES).collect();
        samples.sort_unstable();
        let frequent = samples.chunk_by(|one, next| one == next).filter(|run| run.len() * FREQUENT >= SAMPLES);
        let mut colors: Vec<_> = frequent.map(|run| run[0]).collect();
        let mut cells = vec![0; CELLS];
        colors.iter().zip(1..=u8::MAX).for_each(|(&color, index)| cells[cell_of(color)] = index);
        // On a flat background, the samples would miss most of the rest.
        let rest: Vec<_> = pixels.iter().copied().filter(|&color| cells[cell_of(color)] == 0).collect();
        if !rest.is_empty() {
            let mut is_seen = vec![false; CELLS];
            let is_new = |color: &Color| !std::mem::replace(&mut is_seen[cell_of(*color)], true);
            let distinct: Vec<_> = rest.iter().copied().filter(is_new).collect();
            // Half of the samples go by colour and not by area, so that a small bright thing keeps its own.
            let samples = sample(&rest, SAMPLES / 2).zip(sample(&distinct, SAMPLES / 2)).flat_map(<[_; 2]>::from);
            let opaque: Vec<_> = samples.flat_map(|color| (color | 0xff00_0000).to_le_bytes()).collect();
            let learnt = NeuQuant::new(1, MOST_COLORS - colors.len(), &opaque).color_map_rgba();
            colors.extend(learnt.as_chunks().0.iter().copied().map(color_of));
        }
        Self { colors, cells }
    }

    fn index(&mut self, pixels: &[Color]) -> Indexed {
        let index_of = |&color: &Color| {
            let index = &mut self.cells[cell_of(color)];
            if *index == 0 {
                let distances = self.colors.iter().map(|&known| distance(known, color));
                *index = distances.zip(1..=u8::MAX).min().map_or(1, |(_, nearest)| nearest);
            }
            *index
        };
        Indexed { indices: pixels.iter().map(index_of).collect(), colors: self.colors.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(quantizer: &mut Quantizer, pixels: &[Color]) -> Vec<Color> {
        let indexed = quantizer.index(pixels);
        let (table, indices) = (indexed.table(), indexed.indices);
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
            let error: u32 = shown.iter().zip(&pixels).map(|(&one, &other)| distance(one, other)).sum();
            assert!(error / 0x1_0000 < 100, "{}", error / 0x1_0000);
        }
    }
}
