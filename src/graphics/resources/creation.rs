//! Making images and canvases.

use anyhow::{Context, Result, bail, ensure};

use super::transfer::stored_pixels;
use super::{Atlas, Census, Info, Sampling, Texture};
use crate::buffer::Buffer;
use crate::graphics::gpu::{Area, Capabilities, Description, GpuTexture, Plane, Step, Upload, storage_format};
use crate::graphics::recorder::{Device, Recorder};
use crate::graphics::shader::TextureKind;
use crate::graphics::values::MipmapMode;
use crate::image::{ImageData, PixelFormat};
use crate::named::Named;

/// The most memory that one texture may take.
const MAX_TEXTURE_BYTES: usize = 1 << 30;

pub struct ImageSettings {
    pub kind: TextureKind,
    pub mipmaps: bool,
    pub linear: bool,
    pub dpi_scale: f32,
}

pub struct CanvasSettings {
    pub size: [i32; 2],
    pub layers: i32,
    pub kind: TextureKind,
    pub format: PixelFormat,
    pub msaa: i32,
    pub dpi_scale: f32,
    pub readable: Option<bool>,
    pub mipmaps: MipmapMode,
}

/// Makes a game's textures, and knows what is left of them.
#[derive(Default)]
pub struct Resources {
    census: Census,
}

impl Resources {
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// `levels[level][slice]` holds the pixels, which nothing else may change from now on.
    pub fn new_image(
        &self,
        recorder: &mut Recorder,
        defaults: Sampling,
        levels: &[Vec<ImageData>],
        settings: &ImageSettings,
    ) -> Result<Texture> {
        let first = levels
            .first()
            .and_then(|slices| slices.first())
            .context("At least one ImageData or CompressedImageData is required!")?;
        let (format, size) = (first.format, [first.width, first.height]);
        let device = recorder.device();
        let support = device.capabilities()?.format(format);
        ensure!(support.sampled, "Cannot create image: {} images are not supported on this system.", format.name());
        ensure!(settings.dpi_scale > 0.0, "An image's dpiscale must be above 0, not {}", settings.dpi_scale);
        let usual = if must_decompress(format, size, settings.kind) { PixelFormat::Rgba8 } else { format };
        let stored = support.stand_in.unwrap_or(storage_format(usual));
        let srgb =
            device.is_gamma_correct() && !settings.linear && (stored == PixelFormat::Rgba8 || format.is_compressed());
        let mut description = Description {
            kind: settings.kind,
            slices: levels[0].len() as u32,
            ..Description::flat(size, stored, srgb)
        };
        if levels.len() > 1 || (settings.mipmaps && !format.is_compressed()) {
            description.levels = description.full_levels();
        }
        description.is_target = description.levels as usize > levels.len();
        ensure!(
            device.capabilities()?.format(stored).target || !description.is_target,
            "This system cannot generate mipmaps for {} images.",
            format.name()
        );
        check_size(device.capabilities()?, &description)?;
        check_levels(levels, &description, format)?;
        let info = Info {
            description,
            format,
            size: size.map(|length| (length as f32 / settings.dpi_scale + 0.5) as u32),
            readable: true,
            mipmaps: MipmapMode::None,
        };
        if description == Description::flat(size, PixelFormat::Rgba8, srgb) && Atlas::takes(size) {
            return self.new_texture(device, defaults, false, info, Some(stored_pixels(first, stored)?));
        }
        let image = self.new_texture(device, defaults, false, info, None)?;
        let texture = image.on_gpu(recorder);
        recorder.gpu()?.create_texture(&texture)?;
        for (slices, level) in levels.iter().zip(0..) {
            for (data, slice) in slices.iter().zip(0..) {
                let (plane, area) =
                    (Plane { texture: texture.clone(), slice, level }, Area::sized([data.width, data.height]));
                recorder.upload(Upload { plane, area, pixels: stored_pixels(data, stored)? });
            }
        }
        if description.is_target {
            recorder.add_step(Step::GenerateMipmaps(texture));
        }
        Ok(image)
    }

    pub fn new_canvas(
        &self,
        recorder: &mut Recorder,
        defaults: Sampling,
        settings: &CanvasSettings,
    ) -> Result<Texture> {
        let (&CanvasSettings { size, kind, dpi_scale, mipmaps, .. }, device) = (settings, recorder.device());
        let pixel_size = size.map(|length| (length as f32 * dpi_scale + 0.5) as u32);
        let positive = size.iter().all(|&length| length > 0) && !pixel_size.contains(&0) && settings.layers > 0;
        ensure!(positive, "Canvas dimensions must be greater than 0.");
        let format = match settings.format {
            PixelFormat::Normal if device.is_gamma_correct() => PixelFormat::Srgba8,
            PixelFormat::Normal => PixelFormat::Rgba8,
            PixelFormat::Hdr => PixelFormat::Rgba16f,
            other => other,
        };
        let is_depth_stencil = format.is_depth_stencil();
        let (readable, wants_msaa) = (settings.readable.unwrap_or(!is_depth_stencil), settings.msaa > 1);
        ensure!(
            !wants_msaa || kind == TextureKind::D2,
            "MSAA is only supported for Canvases with the 2D texture type."
        );
        ensure!(
            !(wants_msaa && readable && is_depth_stencil),
            "Readable depth/stencil Canvases with MSAA are not currently supported."
        );
        ensure!(
            mipmaps == MipmapMode::None || (readable && !wants_msaa),
            "Non-readable and MSAA textures cannot have mipmaps."
        );
        ensure!(
            mipmaps != MipmapMode::Auto || !is_depth_stencil,
            "Automatic mipmap generation cannot be used for depth/stencil Canvases."
        );
        ensure!(
            device.supports_canvas(format, readable)? && !(is_depth_stencil && kind == TextureKind::Volume),
            "The {}{} canvas format is not supported by your graphics drivers.",
            format.name(),
            if readable == is_depth_stencil { if readable { " readable" } else { " non-readable" } } else { "" }
        );
        ensure!(
            readable || kind == TextureKind::D2,
            "Non-readable pixel formats are only supported for 2D texture types."
        );
        let mut description = Description {
            kind,
            slices: match kind {
                TextureKind::D2 => 1,
                TextureKind::Cube => 6,
                _ => settings.layers as u32,
            },
            samples: device.samples_near(format, settings.msaa.max(1) as u32)?,
            is_target: true,
            ..Description::flat(pixel_size, storage_format(format), format == PixelFormat::Srgba8)
        };
        if mipmaps != MipmapMode::None {
            description.levels = description.full_levels();
        }
        check_size(device.capabilities()?, &description)?;
        let canvas = self.new_texture(
            device,
            defaults,
            true,
            Info { description, format, size: size.map(|length| length as u32), readable, mipmaps },
            None,
        )?;
        let reused = GpuTexture::reused(description).inspect(|texture| canvas.set_own(texture.clone()));
        let texture = canvas.on_gpu(recorder);
        recorder.gpu()?.create_texture(&texture)?;
        if reused.is_some() {
            recorder.pass(&[Plane::first(&texture)], None).pass.colors[0].1 = Some([0.0; 4]);
        }
        // The GPU starts every new texture at zero, which is right for all but these.
        if format.has_depth() || format == PixelFormat::Rgb565 {
            for slice in 0..description.slices {
                let plane = Plane { texture: texture.clone(), slice, level: 0 };
                match is_depth_stencil {
                    true => recorder.pass(&[], Some(&plane)).pass.clear_depth = Some(1.0),
                    false => recorder.pass(&[plane], None).pass.colors[0].1 = Some([0.0, 0.0, 0.0, 1.0]),
                }
            }
        }
        recorder.count_texture(description.byte_size());
        Ok(canvas)
    }

    fn new_texture(
        &self,
        device: &Device,
        defaults: Sampling,
        is_canvas: bool,
        info: Info,
        pixels: Option<Buffer>,
    ) -> Result<Texture> {
        let wanted = if info.description.levels > 1 { defaults } else { Sampling::clamped(defaults.filter) };
        let texture = Texture::new(&self.census, is_canvas, info, wanted, pixels);
        texture.set_sampling(texture.changed_sampling(device.capabilities()?, |_| {})?);
        Ok(texture)
    }
}

fn check_size(capabilities: &Capabilities, description: &Description) -> Result<()> {
    let &Description { kind, size: [width, height], slices, .. } = description;
    ensure!(width > 0 && height > 0, "Cannot create texture: it has no pixels.");
    ensure!(kind != TextureKind::Cube || slices == 6, "Cube textures must have exactly 6 sides.");
    ensure!(kind != TextureKind::Cube || width == height, "Cubemap textures must have equal width and height.");
    let side = capabilities.max_size(kind);
    let slice_limit = if kind == TextureKind::Volume {
        ("pixel depth", slices, side)
    } else {
        ("array layer count", slices, capabilities.max_layers)
    };
    for (what, length, limit) in [("pixel width", width, side), ("pixel height", height, side), slice_limit] {
        ensure!(
            length <= limit,
            "Cannot create texture: {what} of {length} is too large for this system, whose limit is {limit}."
        );
    }
    let bytes = description.byte_size();
    ensure!(
        bytes <= MAX_TEXTURE_BYTES,
        "Cannot create texture: {} MiB is too large; the limit is {} MiB.",
        bytes >> 20,
        MAX_TEXTURE_BYTES >> 20
    );
    Ok(())
}

/// OpenGL takes compressed images of any size, and wgpu only flat ones made of whole blocks.
fn must_decompress(format: PixelFormat, [width, height]: [u32; 2], kind: TextureKind) -> bool {
    let [block_width, block_height] = format.block_size();
    format.is_compressed() && (width % block_width != 0 || height % block_height != 0 || kind == TextureKind::Volume)
}

fn check_levels(levels: &[Vec<ImageData>], description: &Description, format: PixelFormat) -> Result<()> {
    let (given, expected) = (levels.len(), description.levels as usize);
    ensure!(
        given == 1 || given == expected,
        "Image does not have all required mipmap levels (expected {expected}, got {given})"
    );
    for (slices, level) in levels.iter().zip(0..) {
        let (count, expected) = (slices.len(), description.level_slices(level) as usize);
        let (size, level) = (description.level_size(level), level + 1);
        ensure!(
            count == expected,
            "Invalid number of image data layers in mipmap level {level} (expected {expected}, got {count})"
        );
        for (data, slice) in slices.iter().zip(1..) {
            ensure!(data.format == format, "All Image slices and mipmaps must have the same pixel format.");
            for (side, got, expected) in [("Width", data.width, size[0]), ("Height", data.height, size[1])] {
                if got != expected {
                    bail!(
                        "{side} of image data (slice {slice}, mipmap level {level}) is incorrect (expected {expected}, got {got})"
                    );
                }
            }
        }
    }
    Ok(())
}
