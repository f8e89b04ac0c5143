//! Choosing the graphics API and the device.

use std::sync::Arc;

use super::capabilities::WANTED_FEATURES;
use crate::host::fs;
use crate::host::screen::NativeWindow;

pub(super) struct Candidate {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub surface: Option<wgpu::Surface<'static>>,
}

impl Candidate {
    /// A GPU through the system's own API, or else through OpenGL. With no GPU the order is the
    /// reverse, since Mesa's software OpenGL is faster than its software Vulkan.
    pub fn best(window: Option<&Arc<dyn NativeWindow>>) -> Option<Self> {
        let find = |backends| Self::find(backends, window);
        if let Some(chosen) = wgpu::Backends::from_env() {
            return find(chosen);
        }
        if !has_gpu_device() {
            return find(wgpu::Backends::GL).or_else(|| find(wgpu::Backends::PRIMARY));
        }
        let own = find(wgpu::Backends::PRIMARY);
        if own.as_ref().is_some_and(|own| !own.is_software()) { own } else { find(wgpu::Backends::GL).or(own) }
    }

    fn find(backends: wgpu::Backends, window: Option<&Arc<dyn NativeWindow>>) -> Option<Self> {
        let mut descriptor = match window {
            Some(window) => wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.connection())),
            None => wgpu::InstanceDescriptor::new_without_display_handle_from_env(),
        };
        descriptor.backends = backends;
        // Nothing is drawn indirectly, and the check for it compiles a shader at start-up.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        // wgpu labels its own commands, and OpenGL copies each label for a debugger.
        descriptor
            .flags
            .set(wgpu::InstanceFlags::DISCARD_HAL_LABELS, !descriptor.flags.contains(wgpu::InstanceFlags::DEBUG));
        let instance = wgpu::Instance::new(descriptor);
        let surface = window.map(|window| instance.create_surface(window.clone())).transpose().ok()?;
        let request = |power_preference| {
            let options = wgpu::RequestAdapterOptions {
                power_preference,
                compatible_surface: surface.as_ref(),
                ..Default::default()
            };
            pollster::block_on(instance.request_adapter(&options)).ok()
        };
        // With no preference wgpu takes the system's first device, even if that is the CPU.
        let mut adapter = request(wgpu::PowerPreference::from_env().unwrap_or_default())?;
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu && has_gpu_device() {
            adapter = request(wgpu::PowerPreference::LowPower)?;
        }
        #[cfg(any(target_os = "linux", windows))]
        let adapter = super::opengl::with_core_features(&instance, &adapter).unwrap_or(adapter);
        Some(Self { adapter, instance, surface })
    }

    fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }
}

pub(super) fn open_device(adapter: &wgpu::Adapter) -> anyhow::Result<(wgpu::Device, wgpu::Queue)> {
    let descriptor = wgpu::DeviceDescriptor {
        required_features: adapter.features() & WANTED_FEATURES,
        required_limits: adapter.limits(),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    #[cfg(any(target_os = "linux", windows))]
    if let Some(opened) = super::vulkan::open(adapter, &descriptor)? {
        return Ok(opened);
    }
    Ok(pollster::block_on(adapter.request_device(&descriptor))?)
}

/// Whether the machine may have a GPU. Trying each API in vain would slow start-up.
fn has_gpu_device() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/dxg", "/dev/nvidiactl"].iter().any(fs::exists)
}
