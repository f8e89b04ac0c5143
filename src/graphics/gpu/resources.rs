//! The textures and buffers behind the handles.

use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::util::DeviceExt;
use wgpu::{TextureUsages, TextureViewDimension};

use super::formats::texture_format;
use super::handles::Id;
use super::{Area, Description, GpuBuffer, GpuTexture, Plane, Upload};
use crate::graphics::shader::TextureKind;

pub(super) struct Resources {
    device: wgpu::Device,
    queue: wgpu::Queue,
    textures: FxHashMap<u64, LiveTexture>,
    buffers: FxHashMap<u64, wgpu::Buffer>,
}

pub(super) struct LiveTexture {
    pub description: Description,
    pub texture: wgpu::Texture,
    /// The whole texture, as shaders see it.
    pub view: wgpu::TextureView,
    /// What is drawn to with MSAA, and then resolved into `texture`.
    multisampled: Option<wgpu::TextureView>,
    /// Views to draw to, by slice and level.
    targets: FxHashMap<(u32, u32), wgpu::TextureView>,
}

/// A plane as a pass draws to it.
pub(super) struct Target {
    pub view: wgpu::TextureView,
    pub resolved: Option<wgpu::TextureView>,
    pub depth_slice: Option<u32>,
}

pub(super) fn view_dimension(kind: TextureKind) -> TextureViewDimension {
    match kind {
        TextureKind::D2 => TextureViewDimension::D2,
        TextureKind::Array => TextureViewDimension::D2Array,
        TextureKind::Cube => TextureViewDimension::Cube,
        TextureKind::Volume => TextureViewDimension::D3,
    }
}

pub(super) fn extent(area: Area) -> wgpu::Extent3d {
    wgpu::Extent3d { width: area.width, height: area.height, depth_or_array_layers: 1 }
}

impl Resources {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            textures: FxHashMap::default(),
            buffers: FxHashMap::default(),
        }
    }

    pub fn has(&self, id: u64) -> bool {
        self.textures.contains_key(&id) || self.buffers.contains_key(&id)
    }

    pub fn texture(&mut self, handle: &GpuTexture) -> &mut LiveTexture {
        self.textures.entry(handle.id()).or_insert_with(|| LiveTexture::new(&self.device, handle.description))
    }

    pub fn buffer(&mut self, handle: &GpuBuffer) -> &wgpu::Buffer {
        self.buffers.entry(handle.id()).or_insert_with(|| {
            let contents = &std::mem::take(&mut *handle.bytes.lock());
            let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX;
            self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        })
    }

    pub fn upload(&mut self, Upload { plane, area, pixels }: &Upload) {
        let queue = self.queue.clone();
        let live = self.texture(&plane.texture);
        let format = live.texture.format();
        let bytes_per_row = Some(live.description.format.byte_size(area.width, 1) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        queue.write_texture(live.place(plane, *area), &pixels.read(), layout, extent(*area).physical_size(format));
    }

    pub fn copy(&mut self, encoder: &mut wgpu::CommandEncoder, from: &GpuTexture, to: &GpuTexture) {
        let description = from.description;
        let [from, to] = [from, to].map(|texture| self.texture(texture).texture.clone());
        for mip_level in 0..description.levels {
            let level = |texture| wgpu::TexelCopyTextureInfo { mip_level, ..wgpu::Texture::as_image_copy(texture) };
            let size = from.size().mip_level_size(mip_level, from.dimension());
            encoder.copy_texture_to_texture(level(&from), level(&to), size);
        }
    }

    /// Frees what the dropped handles named, and returns the textures among it, if there are any.
    pub fn free_dropped(&mut self) -> Option<FxHashSet<u64>> {
        let mut textures = FxHashSet::default();
        for id in Id::take_dropped() {
            self.buffers.remove(&id);
            textures.extend(self.textures.remove(&id).map(|_| id));
        }
        (!textures.is_empty()).then_some(textures)
    }
}

impl LiveTexture {
    pub fn new(device: &wgpu::Device, description: Description) -> Self {
        let Description { kind, size: [width, height], slices, levels, samples, format, is_target, .. } = description;
        let mut usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        usage.set(TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC, is_target);
        let mut descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: slices },
            mip_level_count: levels,
            sample_count: 1,
            dimension: view_dimension(kind).compatible_texture_dimension(),
            format: texture_format(&description),
            usage,
            view_formats: &[],
            texture_binding_view_dimension: Some(view_dimension(kind)),
        };
        let multisampled =
            wgpu::TextureDescriptor { sample_count: samples, usage: TextureUsages::RENDER_ATTACHMENT, ..descriptor };
        let is_color = !format.has_depth() && !format.has_stencil();
        // Depth is never resolved, so it needs only the one texture.
        if samples > 1 && !is_color {
            descriptor = multisampled.clone();
        }
        let texture = device.create_texture(&descriptor);
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(view_dimension(kind)),
            aspect: if format.has_depth() { wgpu::TextureAspect::DepthOnly } else { wgpu::TextureAspect::All },
            ..Default::default()
        });
        let multisampled =
            (samples > 1 && is_color).then(|| device.create_texture(&multisampled).create_view(&Default::default()));
        Self { description, texture, view, multisampled, targets: FxHashMap::default() }
    }

    pub fn place(&self, plane: &Plane, area: Area) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: area.x, y: area.y, z: plane.slice };
        wgpu::TexelCopyTextureInfo { mip_level: plane.level, origin, ..self.texture.as_image_copy() }
    }

    pub fn target(&mut self, slice: u32, level: u32) -> Target {
        let depth_slice = (self.description.kind == TextureKind::Volume).then_some(slice);
        let view = self.targets.entry((slice, level)).or_insert_with(|| {
            self.texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(if depth_slice.is_some() {
                    TextureViewDimension::D3
                } else {
                    TextureViewDimension::D2
                }),
                base_mip_level: level,
                mip_level_count: Some(1),
                base_array_layer: if depth_slice.is_some() { 0 } else { slice },
                array_layer_count: Some(1),
                ..Default::default()
            })
        });
        match &self.multisampled {
            Some(multisampled) => Target { view: multisampled.clone(), resolved: Some(view.clone()), depth_slice },
            None => Target { view: view.clone(), resolved: None, depth_slice },
        }
    }
}

impl Target {
    pub fn whole(texture: &wgpu::Texture) -> Self {
        Self { view: texture.create_view(&Default::default()), resolved: None, depth_slice: None }
    }

    pub fn attachment(&self, load: wgpu::LoadOp<wgpu::Color>) -> wgpu::RenderPassColorAttachment<'_> {
        wgpu::RenderPassColorAttachment {
            view: &self.view,
            depth_slice: self.depth_slice,
            resolve_target: self.resolved.as_ref(),
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        }
    }
}
