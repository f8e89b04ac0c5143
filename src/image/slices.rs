//! Cutting one picture into the square slices of a cube or volume texture.

use anyhow::{Result, bail, ensure};

use super::ImageData;

/// A grid of squares, and the cells that hold the faces +x, -x, +y, -y, +z and -z.
const CUBE_LAYOUTS: [([u32; 2], [[u32; 2]; 6]); 4] = [
    ([3, 4], [[1, 1], [1, 3], [1, 0], [1, 2], [0, 1], [2, 1]]),
    ([4, 3], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]]),
    ([1, 6], [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]),
    ([6, 1], [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]]),
];

/// More than any device has in a volume texture.
const MAX_LAYERS: u32 = 1 << 16;

pub fn cube_faces(image: &ImageData) -> Result<Vec<ImageData>> {
    let ImageData { width, height, .. } = *image;
    for ([columns, rows], cells) in CUBE_LAYOUTS {
        let side = width / columns;
        if [width, height] == [columns * side, rows.saturating_mul(side)] {
            return squares(image, side, cells);
        }
    }
    bail!("Unknown cubemap image dimensions! {width}x{height} is not 3x4, 4x3, 1x6 or 6x1 squares")
}

/// The squares of a row or a column.
pub fn volume_layers(image: &ImageData) -> Result<Vec<ImageData>> {
    let ImageData { width, height, .. } = *image;
    let (side, length) = (width.min(height), width.max(height));
    ensure!(
        side > 0 && length.is_multiple_of(side) && length / side <= MAX_LAYERS,
        "Cannot extract volume layers: {width}x{height} is not a row or column of at most {MAX_LAYERS} squares"
    );
    squares(image, side, (0..length / side).map(|layer| if width > height { [layer, 0] } else { [0, layer] }))
}

fn squares(image: &ImageData, side: u32, cells: impl IntoIterator<Item = [u32; 2]>) -> Result<Vec<ImageData>> {
    ensure!(!image.format.is_compressed(), "A compressed picture cannot be cut up; give a list of its slices");
    cells.into_iter().map(|cell| image.cropped(cell.map(|index| index * side), [side; 2])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::PixelFormat;

    #[test]
    fn layers_come_from_a_row_or_a_column() {
        let layers = |width, height| {
            let image =
                ImageData::from_bytes(width, height, PixelFormat::R8, (0..width * height).map(|n| n as u8).collect())?;
            anyhow::Ok(volume_layers(&image)?.iter().map(|layer| layer.buffer.read().to_vec()).collect::<Vec<_>>())
        };
        assert_eq!(layers(4, 2).unwrap(), [[0, 1, 4, 5], [2, 3, 6, 7]]);
        assert_eq!(layers(2, 4).unwrap(), [[0, 1, 2, 3], [4, 5, 6, 7]]);
        assert!(layers(3, 2).is_err());
    }
}
