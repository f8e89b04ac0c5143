//! Arithmetic and conversions with the results of x86-64, also where a number is out of range.

const TWO_TO_31: f64 = 2_147_483_648.0;
const TWO_TO_63: f64 = TWO_TO_31 * TWO_TO_31 * 2.0;
/// Added to a number, it leaves the nearest integer in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[inline(always)]
pub fn exact_integer(number: f64) -> Option<i32> {
    let integer = to_bits(number);
    (f64::from(integer) == number).then_some(integer)
}

#[inline(always)]
pub fn modulo(dividend: f64, divisor: f64) -> f64 {
    dividend - (dividend / divisor).floor() * divisor
}

/// As `bit.tobit`.
#[inline(always)]
pub fn to_bits(number: f64) -> i32 {
    (number + ROUNDER).to_bits() as i32
}

#[inline(always)]
pub fn truncate(number: f64) -> i32 {
    // SAFETY: the number is in range.
    if number.abs() < TWO_TO_31 { unsafe { number.to_int_unchecked() } } else { i32::MIN }
}

#[inline(always)]
pub fn truncate_wide(number: f64) -> i64 {
    // SAFETY: the number is in range.
    if number.abs() < TWO_TO_63 { unsafe { number.to_int_unchecked() } } else { i64::MIN }
}

#[unsafe(no_mangle)]
extern "C" fn lj_vm_tobit(number: f64) -> i32 {
    to_bits(number)
}

#[unsafe(no_mangle)]
extern "C" fn lj_vm_num2int(number: f64) -> i32 {
    truncate(number)
}

/// Both halves are negative unless the number is an `i32`.
#[unsafe(no_mangle)]
extern "C" fn lj_vm_num2int_check(number: f64) -> i64 {
    exact_integer(number).map_or(i64::MIN | 1 << 31, |integer| (integer as u32).into())
}

#[unsafe(no_mangle)]
extern "C" fn lj_vm_num2i64(number: f64) -> i64 {
    truncate_wide(number)
}

/// Takes the signed range too.
#[unsafe(no_mangle)]
extern "C" fn lj_vm_num2u64(number: f64) -> u64 {
    truncate_wide(if number >= TWO_TO_63 { number - 2.0 * TWO_TO_63 } else { number }) as u64
}

#[unsafe(no_mangle)]
extern "C" fn lj_vm_floor(number: f64) -> f64 {
    number.floor()
}
