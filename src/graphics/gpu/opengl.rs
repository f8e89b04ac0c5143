//! What wgpu overlooks in desktop OpenGL.

use wgpu::hal::Instance as _;
use wgpu::hal::api::Gles;

use super::capabilities::CLAMP_ZERO;

/// Clamping to a border has been part of OpenGL since 1.3. wgpu looks only for the extension, which a core profile
/// need not list. Returns the adapter with that feature, if this is what it lacks.
pub(super) fn with_clamp_zero(instance: &wgpu::Instance, adapter: &wgpu::Adapter) -> Option<wgpu::Adapter> {
    let info = adapter.get_info();
    if info.backend != wgpu::Backend::Gl || adapter.features().contains(CLAMP_ZERO) {
        return None;
    }
    // Only the desktop flavour has polygon modes.
    adapter.features().contains(wgpu::Features::POLYGON_MODE_LINE).then_some(())?;
    // SAFETY: the raw instance is only asked for its adapter, which goes back to the instance that it came from.
    // The feature that is added needs nothing of wgpu but to pass on constants that every such driver takes.
    unsafe {
        let mut exposed = instance.as_hal::<Gles>()?.enumerate_adapters(None).pop()?;
        exposed.features |= CLAMP_ZERO;
        Some(instance.create_adapter_from_hal(exposed))
    }
}
