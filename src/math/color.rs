//! The sRGB transfer function.

pub fn gamma_to_linear(component: f32) -> f32 {
    if component <= 0.04045 { component / 12.92 } else { ((component + 0.055) / 1.055).powf(2.4) }
}

pub fn linear_to_gamma(component: f32) -> f32 {
    if component <= 0.003_130_8 { component * 12.92 } else { 1.055 * component.powf(1.0 / 2.4) - 0.055 }
}
