//! Pixels in main memory, and the files they come from.

mod bitmap;
mod codec;
mod compressed;
mod format;
mod image_data;
mod openexr;
mod pixel;
mod png;
mod slices;
mod targa;

pub use codec::{ImageEncoding, decode, decode_gif};
pub use compressed::{CompressedImageData, decode_compressed, is_compressed};
pub use format::PixelFormat;
pub use image_data::ImageData;
pub use pixel::{Rgba, from_byte, to_byte};
pub use png::png_chunk;
pub use slices::{cube_faces, volume_layers};
