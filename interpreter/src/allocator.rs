//! Lua's allocator on the web. Small objects of one size share a page, and are handed out in the order of their
//! addresses. The collector visits objects by their age, so it then reads memory in order too.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

const GRAIN: usize = 8;
const LARGEST_SMALL: usize = 256;
const PAGE_ALIGNMENT: usize = 16 << 10;
/// With `malloc`'s header, a page then ends just where the next can begin. A smaller one would leave a page unused.
const PAGE_SIZE: usize = PAGE_ALIGNMENT - 8;
const WORD_BITS: usize = u64::BITS as usize;

/// The start of a page. Its objects follow.
#[repr(C)]
struct Page {
    /// A bit for each grain, set where a free object begins.
    free: [Cell<u64>; PAGE_ALIGNMENT / GRAIN / WORD_BITS],
    /// A bit for each of those words, set unless it is 0.
    free_words: Cell<u32>,
    used: Cell<u32>,
    previous: Cell<Option<PagePointer>>,
    next: Cell<Option<PagePointer>>,
}

#[derive(Clone, Copy, PartialEq)]
struct PagePointer(NonNull<Page>);

impl std::ops::Deref for PagePointer {
    type Target = Page;

    fn deref(&self) -> &Page {
        // SAFETY: a page is freed only once it is in no queue and holds no object.
        unsafe { self.0.as_ref() }
    }
}

impl PagePointer {
    fn mark_free(self, offset: usize) {
        let (word, bit) = (offset / GRAIN / WORD_BITS, offset / GRAIN % WORD_BITS);
        self.free[word].update(|bits| bits | 1 << bit);
        self.free_words.update(|bits| bits | 1 << word);
    }

    fn take_lowest(self) -> *mut c_void {
        let word = self.free_words.get().trailing_zeros() as usize % self.free.len();
        let bits = self.free[word].get();
        self.free[word].set(bits & (bits - 1));
        if self.free[word].get() == 0 {
            self.free_words.update(|words| words & (words - 1));
        }
        self.used.update(|used| used + 1);
        self.0.as_ptr().wrapping_byte_add((word * WORD_BITS + bits.trailing_zeros() as usize) * GRAIN).cast()
    }
}

/// The pages of one size that have room. They join at the back, so a sweep has time to empty them further.
struct Queue {
    first: Cell<Option<PagePointer>>,
    last: Cell<Option<PagePointer>>,
}

impl Queue {
    fn push(&self, page: PagePointer) {
        let last = self.last.replace(Some(page));
        page.previous.set(last);
        page.next.set(None);
        last.as_ref().map_or(&self.first, |last| &last.next).set(Some(page));
    }

    fn remove(&self, page: PagePointer) {
        let (previous, next) = (page.previous.get(), page.next.get());
        previous.as_ref().map_or(&self.first, |previous| &previous.next).set(next);
        next.as_ref().map_or(&self.last, |next| &next.previous).set(previous);
    }

    #[cold]
    fn add_page(&self, size: usize) -> Option<PagePointer> {
        let page = PagePointer(NonNull::new(memalign(PAGE_ALIGNMENT, PAGE_SIZE).cast())?);
        // SAFETY: the memory is new, and zeros are a page with no room.
        unsafe { page.0.write_bytes(0, 1) };
        let first = size_of::<Page>().next_multiple_of(GRAIN);
        (first..=PAGE_SIZE - size).step_by(size).for_each(|offset| page.mark_free(offset));
        self.push(page);
        Some(page)
    }
}

thread_local! {
    /// By the size in grains.
    static QUEUES: [Queue; LARGEST_SMALL / GRAIN + 1] =
        const { [const { Queue { first: Cell::new(None), last: Cell::new(None) } }; _] };
}

unsafe extern "C" {
    safe fn memalign(alignment: usize, size: usize) -> *mut c_void;
    safe fn malloc(size: usize) -> *mut c_void;
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

#[inline(always)]
fn allocate(size: usize) -> *mut c_void {
    QUEUES.with(|queues| {
        let Some(queue) = queues.get(size.div_ceil(GRAIN)) else { return malloc(size) };
        let Some(page) = queue.first.get().or_else(|| queue.add_page(size.next_multiple_of(GRAIN))) else {
            return null_mut();
        };
        let block = page.take_lowest();
        if page.free_words.get() == 0 {
            queue.remove(page);
        }
        block
    })
}

/// # Safety
/// `block` came from [`allocate`] with that size, and is not used again.
#[inline(always)]
unsafe fn release(block: *mut c_void, size: usize) {
    // SAFETY: a large block is `malloc`'s. A small one lies in a page, which is `memalign`'s.
    QUEUES.with(|queues| unsafe {
        let Some(queue) = queues.get(size.div_ceil(GRAIN)) else { return free(block) };
        let offset = block.addr() % PAGE_ALIGNMENT;
        let page = PagePointer(NonNull::new_unchecked(block.byte_sub(offset).cast()));
        if page.free_words.get() == 0 {
            queue.push(page);
        }
        page.mark_free(offset);
        page.used.update(|used| used - 1);
        // The first stays, or making and dropping one object would set up a page each time.
        if page.used.get() == 0 && queue.first.get() != Some(page) {
            queue.remove(page);
            free(page.0.as_ptr().cast());
        }
    })
}

/// # Safety
/// That of a `lua_Alloc`: `block` is null, or came from here with the size `old`.
#[unsafe(no_mangle)]
unsafe extern "C" fn lj_vm_alloc(_: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: the caller's promise. Two blocks that are in use do not overlap.
    unsafe {
        if old.min(new) > LARGEST_SMALL {
            return realloc(block, new);
        }
        let moved = if new == 0 { null_mut() } else { allocate(new) };
        if !block.is_null() && (new == 0 || !moved.is_null()) {
            if new != 0 {
                moved.copy_from_nonoverlapping(block, old.min(new));
            }
            release(block, old);
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_bytes_and_empty_pages_are_freed() {
        let (mut random, mut blocks) = (fastrand::Rng::with_seed(1), vec![(null_mut::<u8>(), 0, 0); 20_000]);
        for largest in [300, 20, 0, 300, 600, 300, 0] {
            random.shuffle(&mut blocks);
            for (block, size, mark) in &mut blocks {
                let new = random.usize(0..=largest);
                // SAFETY: the block has that size, and is used only within it.
                unsafe {
                    *block = lj_vm_alloc(null_mut(), block.cast(), *size, new).cast();
                    assert!(block.addr() % GRAIN == 0 && (0..new.min(*size)).all(|index| *block.add(index) == *mark));
                    (*size, *mark) = (new, random.u8(..));
                    block.write_bytes(*mark, new);
                }
            }
        }
        QUEUES.with(|queues| assert!(queues.iter().all(|queue| queue.first.get() == queue.last.get())));
    }
}
