//! Making images and canvases, and moving pixels in and out of them.

use anyhow::{Context, Result, bail, ensure};

use crate::graphics::gpu::{Description, Plane, Step, Upload, storage_format};
use crate::graphics::resources::atlas::Atlas;
use crate::graphics::resources::texture::{Info, Sampling};
use crate::graphics::shader::TextureKind;
use crate::graphics::state::targets::SCRATCH_DEPTH_FORMAT;
use crate::graphics::{Area, Break, Graphics, MipmapMode, Rect, Texture};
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

impl Graphics {
    /// `levels[level][slice]` holds the pixels, which nothing else may change from now on.
    pub fn new_image(&mut self, levels: Vec<Vec<ImageData>>, settings: &ImageSettings) -> Result<Texture> {
        let first = levels
            .first()
            .and_then(|slices| slices.first())
            .context("At least one ImageData or CompressedImageData is required!")?;
        let (format, size) = (first.format, [first.width, first.height]);
        let support = self.capabilities()?.format(format);
        ensure!(support.sampled, "Cannot create image: {} images are not supported on this system.", format.name());
        ensure!(settings.dpi_scale > 0.0, "An image's dpiscale must be above 0, not {}", settings.dpi_scale);
        let is_decompressed = support.is_emulated || must_decompress(format, size, settings.kind);
        let stored = if is_decompressed { PixelFormat::Rgba8 } else { storage_format(format) };
        let srgb = self.gamma_correct && !settings.linear && (stored == PixelFormat::Rgba8 || format.is_compressed());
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
            support.target || !description.is_target,
            "This system cannot generate mipmaps for {} images.",
            format.name()
        );
        self.check_size(&description)?;
        check_levels(&levels, &description, format)?;
        let info = Info {
            description,
            format,
            size: size.map(|length| (length as f32 / settings.dpi_scale + 0.5) as u32),
            readable: true,
            mipmaps: MipmapMode::None,
        };
        if description == Description::flat(size, PixelFormat::Rgba8, srgb) && Atlas::takes(size) {
            return self.new_texture(false, info, Some(stored_pixels(first, stored)?));
        }
        let image = self.new_texture(false, info, None)?;
        let texture = image.on_gpu(&mut self.recorder);
        for (slices, level) in levels.iter().zip(0..) {
            for (data, slice) in slices.iter().zip(0..) {
                let (plane, area) =
                    (Plane { texture: texture.clone(), slice, level }, Area::sized([data.width, data.height]));
                self.recorder.upload(Upload { plane, area, pixels: stored_pixels(data, stored)? });
            }
        }
        if description.is_target {
            self.recorder.add_step(Step::GenerateMipmaps(texture));
        }
        self.submit_if_full();
        Ok(image)
    }

    pub fn new_canvas(&mut self, settings: &CanvasSettings) -> Result<Texture> {
        let &CanvasSettings { size, kind, dpi_scale, mipmaps, .. } = settings;
        let pixel_size = size.map(|length| (length as f32 * dpi_scale + 0.5) as u32);
        let positive = size.iter().all(|&length| length > 0) && !pixel_size.contains(&0) && settings.layers > 0;
        ensure!(positive, "Canvas dimensions must be greater than 0.");
        let format = match settings.format {
            PixelFormat::Normal if self.gamma_correct => PixelFormat::Srgba8,
            PixelFormat::Normal => PixelFormat::Rgba8,
            PixelFormat::Hdr => PixelFormat::Rgba16f,
            other => other,
        };
        let is_depth_stencil = format.has_depth() || format.has_stencil();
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
            self.supports_canvas(format, readable)? && !(is_depth_stencil && kind == TextureKind::Volume),
            "The {}{} canvas format is not supported by your graphics drivers.",
            format.name(),
            if readable == is_depth_stencil { if readable { " readable" } else { " non-readable" } } else { "" }
        );
        ensure!(
            readable || kind == TextureKind::D2,
            "Non-readable pixel formats are only supported for 2D texture types."
        );
        let capabilities = self.capabilities()?;
        let mut description = Description {
            kind,
            slices: match kind {
                TextureKind::D2 => 1,
                TextureKind::Cube => 6,
                _ => settings.layers as u32,
            },
            samples: capabilities
                .format(format)
                .with_samples_of(capabilities.format(SCRATCH_DEPTH_FORMAT))
                .samples_near(settings.msaa.max(1) as u32),
            is_target: true,
            ..Description::flat(pixel_size, storage_format(format), format == PixelFormat::Srgba8)
        };
        if mipmaps != MipmapMode::None {
            description.levels = description.full_levels();
        }
        self.check_size(&description)?;
        let canvas = self.new_texture(
            true,
            Info { description, format, size: size.map(|length| length as u32), readable, mipmaps },
            None,
        )?;
        // The GPU starts every texture at zero, which is right for all but these.
        if format.has_depth() || format == PixelFormat::Rgb565 {
            let texture = canvas.on_gpu(&mut self.recorder);
            for slice in 0..description.slices {
                let plane = Plane { texture: texture.clone(), slice, level: 0 };
                match is_depth_stencil {
                    true => self.recorder.pass(&[], Some(&plane)).pass.clear_depth = Some(1.0),
                    false => self.recorder.pass(&[plane], None).pass.colors[0].1 = Some([0.0, 0.0, 0.0, 1.0]),
                }
            }
        }
        self.recorder.count_texture(description.byte_size());
        self.submit_if_full();
        Ok(canvas)
    }

    pub fn supports_canvas(&self, format: PixelFormat, readable: bool) -> Result<bool> {
        let support = self.capabilities()?.format(format);
        let can_be_read = support.sampled && format != PixelFormat::Stencil8;
        Ok(support.target && format != PixelFormat::La8 && (can_be_read || !readable))
    }

    fn new_texture(&mut self, is_canvas: bool, info: Info, pixels: Option<crate::buffer::Buffer>) -> Result<Texture> {
        let style = self.state.style;
        let texture = Texture::new(is_canvas, info, Sampling::clamped(style.default_filter), pixels);
        self.change_sampling(&texture, |sampling| {
            if info.description.levels > 1 {
                (sampling.mipmap_filter, sampling.sharpness) = style.default_mipmap_filter;
            }
        })?;
        Ok(texture)
    }

    fn check_size(&self, description: &Description) -> Result<()> {
        let (&Description { kind, size: [width, height], slices, .. }, capabilities) =
            (description, self.capabilities()?);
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

    pub fn replace_pixels(
        &mut self,
        image: &Texture,
        data: &ImageData,
        [slice, level, x, y]: [i32; 4],
        mipmaps: bool,
    ) -> Result<()> {
        let info = image.info();
        ensure!(data.format == info.format, "Pixel formats must match.");
        ensure!((level as u32) < info.description.levels, "Invalid image mipmap index {}.", i64::from(level) + 1);
        ensure!(
            (slice as u32) < info.description.level_slices(level as u32),
            "Invalid image slice index {}.",
            i64::from(slice) + 1
        );
        let ([width, height], rect) = (
            info.description.level_size(level as u32),
            Rect { x, y, width: data.width as i32, height: data.height as i32 },
        );
        let area = inside(rect, [width, height]).with_context(|| {
            format!(
                "Invalid rectangle dimensions (x={x}, y={y}, w={}, h={}) for {width}x{height} Image.",
                rect.width, rect.height
            )
        })?;
        let pixels = stored_pixels(&ImageData { buffer: data.buffer.duplicate(), ..*data }, info.description.format)?;
        self.close_batch(Break::Texture);
        let texture = image.only_on_gpu(&mut self.recorder);
        if texture.is_used_in(self.recorder.submission) {
            self.submit(None);
        }
        self.recorder.upload(Upload {
            plane: Plane { texture: texture.clone(), slice: slice as u32, level: level as u32 },
            area,
            pixels,
        });
        if mipmaps && level == 0 && info.description.is_target {
            self.recorder.add_step(Step::GenerateMipmaps(texture));
        }
        self.submit_if_full();
        Ok(())
    }

    pub fn generate_mipmaps(&mut self, canvas: &Texture) -> Result<()> {
        let info = canvas.info();
        ensure!(
            info.description.levels > 1,
            "generateMipmaps can only be called on a Canvas which was created with mipmaps enabled."
        );
        ensure!(!info.is_depth_stencil(), "generateMipmaps cannot be called on a depth/stencil Canvas.");
        self.close_batch(Break::Texture);
        let texture = canvas.on_gpu(&mut self.recorder);
        self.recorder.add_step(Step::GenerateMipmaps(texture));
        self.submit_if_full();
        Ok(())
    }

    /// A copy of a canvas's pixels. Without `rect` it is the whole level.
    pub fn read_canvas(&mut self, canvas: &Texture, slice: i32, level: i32, rect: Option<Rect>) -> Result<ImageData> {
        let info = canvas.info();
        ensure!(info.readable, "Canvas:newImageData cannot be called on non-readable Canvases.");
        ensure!(
            !info.is_depth_stencil(),
            "Canvas:newImageData cannot be called on Canvases with depth/stencil pixel formats."
        );
        ensure!(
            !self.state.targets.contains(canvas),
            "Canvas:newImageData cannot be called while that Canvas is currently active."
        );
        info.check_plane(slice, level)?;
        let size = info.description.level_size(level as u32);
        let area =
            rect.map_or(Some(Area::sized(size)), |rect| inside(rect, size)).context("Invalid rectangle dimensions.")?;
        let texture = canvas.on_gpu(&mut self.recorder);
        let data = self.read(Plane { texture, slice: slice as u32, level: level as u32 }, area)?;
        if data.format == info.format || info.format == PixelFormat::Srgba8 {
            Ok(data)
        } else {
            data.converted(info.format)
        }
    }

    pub(in crate::graphics) fn read(&mut self, plane: Plane, area: Area) -> Result<ImageData> {
        self.submit(None);
        let format = plane.texture.description.format;
        ImageData::from_bytes(area.width, area.height, format, self.gpu()?.read(plane, area)?)
    }
}

/// OpenGL takes compressed images of any size, and wgpu only flat ones made of whole blocks.
fn must_decompress(format: PixelFormat, [width, height]: [u32; 2], kind: TextureKind) -> bool {
    let [block_width, block_height] = format.block_size();
    format.is_compressed() && (width % block_width != 0 || height % block_height != 0 || kind == TextureKind::Volume)
}

fn stored_pixels(data: &ImageData, stored: PixelFormat) -> Result<crate::buffer::Buffer> {
    if stored == data.format {
        return Ok(data.buffer.clone());
    }
    if !data.format.is_compressed() {
        return Ok(data.converted(stored)?.buffer);
    }
    let (format, [width, height]) = (data.format.name(), data.format.block_size());
    data.decompressed().map(|plain| plain.buffer).with_context(|| {
        format!("Cannot create image: the sides of a {format} image must be multiples of {width}x{height}, and it cannot be a volume.")
    })
}

/// `rect` as an area, if it has pixels and they are all within `size`.
fn inside(rect: Rect, [width, height]: [u32; 2]) -> Option<Area> {
    let fits = rect.intersection(Rect { x: 0, y: 0, width: width as i32, height: height as i32 }) == rect;
    let area = Area { x: rect.x as u32, y: rect.y as u32, width: rect.width as u32, height: rect.height as u32 };
    (fits && rect.width > 0 && rect.height > 0).then_some(area)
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
