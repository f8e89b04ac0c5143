//! What a fast path can give.

use super::signature::CType;
use super::wrapper::{Answer, MOST_RESULTS};

pub trait Results {
    /// What the C function returns.
    type Returned: CType;
    /// The end of its list of parameters.
    type Buffer;
    /// Sends the wrapper to the plain binding.
    const DECLINED: Self::Returned;
    const ANSWER: Answer;

    /// # Safety
    /// `buffer` must come from a wrapper that was written for [`Results::ANSWER`].
    unsafe fn deliver(self, buffer: Self::Buffer) -> Self::Returned;
}

impl Results for () {
    type Returned = bool;
    type Buffer = ();
    const DECLINED: bool = false;
    const ANSWER: Answer = Answer::Buffered(0);

    #[inline(always)]
    unsafe fn deliver(self, (): ()) -> bool {
        true
    }
}

/// The object that a method was called on.
pub struct Itself;

impl Results for Itself {
    type Returned = bool;
    type Buffer = ();
    const DECLINED: bool = false;
    const ANSWER: Answer = Answer::FirstArgument;

    #[inline(always)]
    unsafe fn deliver(self, (): ()) -> bool {
        true
    }
}

/// A count or an index, which stays an integer in compiled code. It must be below 2³¹.
impl Results for u32 {
    type Returned = i32;
    type Buffer = ();
    const DECLINED: i32 = -1;
    const ANSWER: Answer = Answer::ReturnedIf("result >= 0");

    #[inline(always)]
    unsafe fn deliver(self, (): ()) -> i32 {
        self as i32
    }
}

/// NaN counts as `None`.
impl Results for f64 {
    type Returned = f64;
    type Buffer = ();
    const DECLINED: f64 = f64::NAN;
    const ANSWER: Answer = Answer::ReturnedIf("result == result");

    #[inline(always)]
    unsafe fn deliver(self, (): ()) -> f64 {
        without_payload(self)
    }
}

impl<T: Into<f64>, const N: usize> Results for [T; N] {
    type Returned = bool;
    type Buffer = (*mut f64, ());
    const DECLINED: bool = false;
    const ANSWER: Answer = Answer::Buffered(N);

    #[inline(always)]
    unsafe fn deliver(self, (buffer, ()): Self::Buffer) -> bool {
        const { assert!(0 < N && N <= MOST_RESULTS) };
        for (index, number) in self.into_iter().enumerate() {
            // SAFETY: the wrapper's buffer has room for the most results.
            unsafe { buffer.add(index).write(without_payload(number.into())) };
        }
        true
    }
}

/// Numbers, and a nil after them.
pub struct AndNil<const N: usize>(pub [f64; N]);

impl<const N: usize> Results for AndNil<N> {
    type Returned = bool;
    type Buffer = (*mut f64, ());
    const DECLINED: bool = false;
    const ANSWER: Answer = Answer::BufferedAndNil(N);

    #[inline(always)]
    unsafe fn deliver(self, buffer: Self::Buffer) -> bool {
        // SAFETY: the buffer is the same as without the nil.
        unsafe { self.0.deliver(buffer) }
    }
}

/// LuaJIT keeps its other types in the spare bits of NaNs and does not check what the FFI reads, so a NaN from a file or a
/// computation could pass for any object.
#[inline(always)]
fn without_payload(number: f64) -> f64 {
    let bits = number.to_bits();
    // Compared as bits, since the optimiser may take one NaN for another.
    f64::from_bits(if bits << 1 > f64::INFINITY.to_bits() << 1 { f64::NAN.to_bits() } else { bits })
}
