//! Bytecode and its constants.

use super::{Object, Slot, Str, Table, read};

const JUMP_BIAS: isize = 0x8000;

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Instruction(u32);

impl Instruction {
    #[inline(always)]
    pub fn op(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn a(self) -> usize {
        (self.0 >> 8 & 0xff) as usize
    }

    #[inline(always)]
    pub fn b(self) -> usize {
        (self.0 >> 24) as usize
    }

    #[inline(always)]
    pub fn c(self) -> usize {
        (self.0 >> 16 & 0xff) as usize
    }

    #[inline(always)]
    pub fn d(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// How far it jumps, from the instruction after it.
    #[inline(always)]
    pub fn distance(self) -> isize {
        self.d() as isize - JUMP_BIAS
    }
}

/// The address of the next instruction to run.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Pc(pub(super) *mut Instruction);

impl Pc {
    pub const NONE: Self = Self(std::ptr::null_mut());

    #[inline(always)]
    pub fn next(self) -> Instruction {
        // SAFETY: the function is alive, and its code ends in a return (see `memory`).
        unsafe { self.0.read() }
    }

    #[inline(always)]
    pub fn previous(self) -> Instruction {
        self.offset(-1).next()
    }

    #[inline(always)]
    pub fn offset(self, count: isize) -> Self {
        Self(self.0.wrapping_offset(count))
    }

    /// Where the next instruction, which is a jump, leads.
    #[inline(always)]
    pub fn target(self) -> Self {
        self.offset(1 + self.next().distance())
    }

    pub fn replace_op(self, op: u8) {
        // SAFETY: as for `next`. The opcode is the first byte, and each state has its own copy of the code.
        unsafe { self.0.cast::<u8>().write(op) }
    }
}

/// Numbers lie from here up, and references from here down.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Constants(Slot);

impl Constants {
    #[inline(always)]
    pub fn number(self, index: usize) -> Slot {
        self.0 + index
    }

    #[inline(always)]
    pub fn object(self, index: usize) -> Object {
        read((self.0 - 1 - index).0.cast(), 0)
    }

    #[inline(always)]
    pub fn string(self, index: usize) -> Str {
        Str(self.object(index).0)
    }

    #[inline(always)]
    pub fn table(self, index: usize) -> Table {
        Table(self.object(index).0)
    }
}
