//! What wgpu turns off after each pass, and mostly turns on again in the next. WebGL hears of it only when it matters.

use std::cell::Cell;

#[allow(clashing_extern_declarations, reason = "`repeats` declares them too, but not as safe")]
unsafe extern "C" {
    safe fn glEnable(capability: u32);
    safe fn glDisable(capability: u32);
    safe fn glEnableVertexAttribArray(index: u32);
    safe fn glDisableVertexAttribArray(index: u32);
    safe fn glBindSampler(unit: u32, sampler: u32);
}

/// All are off in a new context.
const CAPABILITIES: [u32; 7] = [
    glow::SCISSOR_TEST,
    glow::BLEND,
    glow::DEPTH_TEST,
    glow::STENCIL_TEST,
    glow::CULL_FACE,
    glow::POLYGON_OFFSET_FILL,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
];
const SCISSOR_BIT: u32 = 1;

/// A bit for each of a kind, of which wgpu uses at most 32.
struct Switches {
    wanted: Cell<u32>,
    actual: Cell<u32>,
}

impl Switches {
    const fn new() -> Self {
        Self { wanted: Cell::new(0), actual: Cell::new(0) }
    }

    fn want(&self, index: u32, is_on: bool) {
        self.wanted.set(self.wanted.get() & !(1 << index) | u32::from(is_on) << index);
    }

    fn settle(&self, mask: u32, set: impl Fn(u32, bool)) {
        let mut changed = (self.wanted.get() ^ self.actual.get()) & mask;
        self.actual.set(self.actual.get() ^ changed);
        while changed != 0 {
            let index = changed.trailing_zeros();
            set(index, self.wanted.get() >> index & 1 != 0);
            changed &= changed - 1;
        }
    }
}

thread_local! {
    static ENABLED: Switches = const { Switches::new() };
    static ATTRIBUTES: Switches = const { Switches::new() };
    /// Whether a unit has a sampler, and which it had last.
    static SAMPLED: Switches = const { Switches::new() };
    static SAMPLERS: [Cell<u32>; 32] = const { [const { Cell::new(0) }; 32] };
}

/// Returns false for a capability that is not kept here.
pub fn want_capability(capability: u32, is_on: bool) -> bool {
    let index = CAPABILITIES.iter().position(|&known| known == capability);
    index.inspect(|&index| ENABLED.with(|enabled| enabled.want(index as u32, is_on))).is_some()
}

pub fn want_attribute(index: u32, is_on: bool) {
    ATTRIBUTES.with(|attributes| attributes.want(index, is_on));
}

pub fn want_sampler(unit: u32, sampler: u32) {
    SAMPLED.with(|sampled| {
        sampled.want(unit, sampler != 0);
        if sampler != 0 && SAMPLERS.with(|samplers| samplers[unit as usize].replace(sampler)) != sampler {
            sampled.actual.set(sampled.actual.get() & !(1 << unit));
            sampled.settle(1 << unit, bind_sampler);
        }
    });
}

/// A new vertex array has no attribute on.
pub fn forget_attributes() {
    ATTRIBUTES.with(|attributes| [&attributes.wanted, &attributes.actual].map(Cell::take));
}

fn bind_sampler(unit: u32, is_on: bool) {
    glBindSampler(unit, if is_on { SAMPLERS.with(|samplers| samplers[unit as usize].get()) } else { 0 });
}

fn settle_capabilities(mask: u32) {
    let set = |index, is_on| (if is_on { glEnable } else { glDisable })(CAPABILITIES[index as usize]);
    ENABLED.with(|enabled| enabled.settle(mask, set));
}

/// Of all this, a clear or a blit obeys only the scissor.
pub fn settle_scissor() {
    settle_capabilities(SCISSOR_BIT);
}

pub fn settle_all() {
    settle_capabilities(!0);
    let set = |index, is_on| (if is_on { glEnableVertexAttribArray } else { glDisableVertexAttribArray })(index);
    ATTRIBUTES.with(|attributes| attributes.settle(!0, set));
    SAMPLED.with(|sampled| sampled.settle(!0, bind_sampler));
}
