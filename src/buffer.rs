//! The bytes behind every `Data` object.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use parking_lot::{RecursiveRwLock, RecursiveRwLockReadGuard, RecursiveRwLockWriteGuard};

pub type ReadGuard<'a> = parking_lot::MappedRecursiveRwLockReadGuard<'a, [u8]>;
pub type WriteGuard<'a> = parking_lot::MappedRecursiveRwLockWriteGuard<'a, [u8]>;

/// The most bytes in one buffer, which is also about the longest string LuaJIT can hold.
pub const MAX_SIZE: usize = 0x7fff_fe00;

/// A view of a block of bytes that threads share. The block never moves or changes size, since
/// games keep FFI pointers into it. Cloning shares the bytes; [`Buffer::duplicate`] copies them.
#[derive(Clone)]
pub struct Buffer {
    block: Arc<RecursiveRwLock<Vec<u8>>>,
    range: Range<usize>,
}

impl Buffer {
    pub fn zeroed(size: usize) -> Result<Self> {
        check_size(size)?;
        let bytes = bytemuck::try_zeroed_vec(size).map_err(|()| anyhow!("Out of memory for {size} bytes"))?;
        Ok(bytes.into())
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    pub fn read(&self) -> ReadGuard<'_> {
        RecursiveRwLockReadGuard::map(self.block.read(), |block| &block[self.range.clone()])
    }

    /// Blocks while any view of the block is read: see [`Buffer::shares_block_with`].
    pub fn write(&self) -> WriteGuard<'_> {
        RecursiveRwLockWriteGuard::map(self.block.write(), |block| &mut block[self.range.clone()])
    }

    pub fn pointer(&self) -> *mut u8 {
        self.block.write().as_mut_ptr().wrapping_add(self.range.start)
    }

    pub fn shares_block_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.block, &other.block)
    }

    /// A view of `size` bytes from `offset` on, if they all lie inside this one.
    pub fn view(&self, offset: usize, size: usize) -> Option<Self> {
        let end = offset.checked_add(size).filter(|&end| end <= self.len())?;
        Some(Self { block: self.block.clone(), range: self.range.start + offset..self.range.start + end })
    }

    pub fn duplicate(&self) -> Self {
        self.read().to_vec().into()
    }
}

/// An empty vector with room for `size` bytes, for sizes that come from a game or a file.
pub fn reserve(size: usize) -> Result<Vec<u8>> {
    check_size(size)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size).map_err(|_| anyhow!("Out of memory for {size} bytes"))?;
    Ok(bytes)
}

pub fn check_size(size: usize) -> Result<()> {
    ensure!(size <= MAX_SIZE, "{size} bytes is more than the 2 GiB that one Data object can hold");
    Ok(())
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), block: Arc::new(RecursiveRwLock::new(bytes)) }
    }
}
