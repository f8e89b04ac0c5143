//! What wgpu overlooks in desktop OpenGL.
//!
//! Clamping to a border has been part of it since 1.3, and drawing to floats and filtering them since 3.0. wgpu looks
//! only for the extensions, which a core profile need not list. And it never asks whether memory ran out.

use std::any::Any;

use glow::HasContext;
use wgpu::hal::api::Gles;
use wgpu::hal::{self, Instance as _, TextureFormatCapabilities as Can};
use wgpu::{Features, TextureFormat, wgt};

use super::capabilities::CLAMP_ZERO;

const CORE_FEATURES: Features = CLAMP_ZERO.union(Features::FLOAT32_FILTERABLE);

/// The adapter with all that its version has, if it is one of desktop OpenGL that lacks some.
pub(super) fn with_core_features(instance: &wgpu::Instance, adapter: &wgpu::Adapter) -> Option<wgpu::Adapter> {
    if adapter.get_info().backend != wgpu::Backend::Gl || adapter.features().contains(CORE_FEATURES) {
        return None;
    }
    // Only the desktop flavour has polygon modes.
    adapter.features().contains(Features::POLYGON_MODE_LINE).then_some(())?;
    // SAFETY: the raw instance is only asked for its adapter, which goes back to the instance that it came from.
    // What is added needs nothing of wgpu but to pass on constants that every such driver takes.
    unsafe {
        let hal::ExposedAdapter { adapter, info, features, capabilities } =
            instance.as_hal::<Gles>()?.enumerate_adapters(None).pop()?;
        let (adapter, features) = (Box::new(WithFloatTargets(adapter)), features | CORE_FEATURES);
        let exposed = hal::DynExposedAdapter { adapter, info, features, capabilities };
        Some(wgpu::Adapter::from_core(instance.as_core()?.create_adapter_from_hal(exposed)))
    }
}

/// Whether the driver has failed to get memory since this was last asked.
pub(super) fn ran_out_of_memory(device: &wgpu::Device) -> bool {
    /// Each kind of error has one flag, but a lost context may report for ever.
    const MAX_ERRORS: usize = 8;
    // SAFETY: the lock makes the context current, and reading its errors changes nothing that wgpu relies on.
    unsafe {
        device.as_hal::<Gles>().is_some_and(|device| {
            let context = device.context().lock();
            let errors = (0..MAX_ERRORS).map(|_| context.get_error()).take_while(|&error| error != glow::NO_ERROR);
            errors.filter(|&error| error == glow::OUT_OF_MEMORY).count() > 0
        })
    }
}

/// wgpu's adapter, but for what it says of the float formats.
struct WithFloatTargets(hal::gles::Adapter);

impl hal::DynResource for WithFloatTargets {
    fn as_any(&self) -> &dyn Any {
        &self.0
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        &mut self.0
    }
}

impl hal::Adapter for WithFloatTargets {
    type A = Gles;

    unsafe fn texture_format_capabilities(&self, format: TextureFormat) -> Can {
        use TextureFormat::*;
        let is_float =
            matches!(format, R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float | Rg11b10Ufloat);
        // SAFETY: the caller's promises pass to the adapter inside.
        unsafe { self.0.texture_format_capabilities(if is_float { R8Unorm } else { format }) }
    }

    unsafe fn open(
        &self,
        features: Features,
        limits: &wgpu::Limits,
        hints: &wgpu::MemoryHints,
    ) -> Result<hal::OpenDevice<Gles>, hal::DeviceError> {
        // SAFETY: the caller's promises pass to the adapter inside.
        unsafe { self.0.open(features, limits, hints) }
    }

    unsafe fn surface_capabilities(&self, surface: &hal::gles::Surface) -> Option<hal::SurfaceCapabilities> {
        // SAFETY: the caller's promises pass to the adapter inside.
        unsafe { self.0.surface_capabilities(surface) }
    }

    unsafe fn get_presentation_timestamp(&self) -> wgt::PresentationTimestamp {
        // SAFETY: the caller's promises pass to the adapter inside.
        unsafe { self.0.get_presentation_timestamp() }
    }

    fn get_ordered_buffer_usages(&self) -> wgt::BufferUses {
        self.0.get_ordered_buffer_usages()
    }

    fn get_ordered_texture_usages(&self) -> wgt::TextureUses {
        self.0.get_ordered_texture_usages()
    }
}
