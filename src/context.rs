//! What belongs to one Lua state, apart from Lua's own data.
//!
//! A thread of the operating system may take turns between states, so nothing of a state's may be a thread-local. It goes
//! in a [`Slot`], or is found by its type. Code outside every state sees a context that is its thread's own.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::num::NonZeroU64;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

/// One more than the number of [`Slot`]s that the program may have.
const PLACES: usize = 32;

thread_local! {
    /// [`Context::enter`] moves a context here, so that a slot is one load away. With no destructor, it needs no check.
    static RUNNING: ManuallyDrop<Context> = const { ManuallyDrop::new(Context::empty()) };
    static CLOSER: Closer = const { Closer };
}

/// Tells a context from every other that the process has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(NonZeroU64);

impl Id {
    pub fn unique() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(NonZeroU64::MIN.saturating_add(COUNT.fetch_add(1, Relaxed)))
    }
}

/// Dropping it drops its values, newest first, while it is the running context.
pub struct Context {
    id: Cell<Option<Id>>,
    values: RefCell<Vec<(Key, Rc<dyn Any>)>>,
    /// The values of the slots, which `values` owns. Place 0 stays empty.
    places: Cell<[Option<NonNull<()>>; PLACES]>,
}

#[derive(PartialEq)]
enum Key {
    Place(usize),
    Type(TypeId),
}

impl Context {
    const fn empty() -> Self {
        Self { id: Cell::new(None), values: RefCell::new(Vec::new()), places: Cell::new([None; PLACES]) }
    }

    pub fn new(id: Id) -> Self {
        let context = Self::empty();
        context.id.set(Some(id));
        context
    }

    /// Makes this the running context while `body` lasts.
    pub fn enter<R>(&mut self, body: impl FnOnce() -> R) -> R {
        struct Leave<'a>(&'a Context);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.swap_with_running();
            }
        }
        self.swap_with_running();
        let _leave = Leave(self);
        body()
    }

    fn swap_with_running(&self) {
        RUNNING.with(|running| {
            running.id.swap(&self.id);
            running.values.swap(&self.values);
            running.places.swap(&self.places);
        });
    }

    #[inline(always)]
    fn place(&self, index: usize) -> &Cell<Option<NonNull<()>>> {
        &self.places.as_array_of_cells()[index % PLACES]
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.enter(close);
    }
}

/// Closes the context that is running when its thread ends, or when `os.exit` ends the process.
struct Closer;

impl Drop for Closer {
    fn drop(&mut self) {
        close();
    }
}

fn close() {
    RUNNING.with(|running| {
        while let Some((key, _value)) = { running.values.borrow_mut().pop() } {
            if let Key::Place(index) = key {
                running.place(index).set(None);
            }
        }
    });
}

fn add(key: Key, value: Rc<dyn Any>) {
    // This fails only while the closer runs, which then drops this value too.
    _ = CLOSER.try_with(|_| ());
    RUNNING.with(|running| running.values.borrow_mut().push((key, value)));
}

/// The id of the running context.
pub fn id() -> Id {
    RUNNING.with(|running| {
        let id = running.id.get().unwrap_or_else(Id::unique);
        running.id.set(Some(id));
        id
    })
}

/// Gives the running context a value for [`find`] to find.
pub fn keep<T: Any>(value: Rc<T>) {
    add(Key::Type(TypeId::of::<T>()), value);
}

pub fn find<T: Any>() -> Option<Rc<T>> {
    let wanted = Key::Type(TypeId::of::<T>());
    RUNNING.with(|running| running.values.borrow().iter().find(|(key, _)| *key == wanted)?.1.clone().downcast().ok())
}

/// A `static` that has a value of its own in each context.
pub struct Slot<T> {
    /// Its place in every context, or 0 until it has first been filled.
    index: AtomicUsize,
    kind: PhantomData<fn(T) -> T>,
}

impl<T: Any> Slot<T> {
    pub const fn new() -> Self {
        Self { index: AtomicUsize::new(0), kind: PhantomData }
    }

    /// Lends `body` the running context's value, if it has one.
    #[inline(always)]
    pub fn if_filled<R>(&'static self, body: impl FnOnce(&T) -> R) -> Option<R> {
        // Running `body` inside `with` would keep it from being inlined.
        let value = RUNNING.with(|running| running.place(self.index.load(Relaxed)).get())?;
        // SAFETY: only this slot fills its place, with a `T`. The value lives until its context closes, which cannot happen
        // inside `body`, since `enter` has borrowed the context.
        Some(body(unsafe { value.cast().as_ref() }))
    }

    /// Gives the running context its value, unless it has one.
    #[cold]
    pub fn fill(&'static self, make: impl FnOnce() -> T) {
        if self.if_filled(|_| ()).is_none() {
            let (value, index) = (Rc::new(make()), self.claim_place());
            RUNNING.with(|running| running.place(index).set(Some(NonNull::from(&*value).cast())));
            add(Key::Place(index), value);
        }
    }

    /// Lends `body` the running context's value, which starts as the default.
    #[inline]
    pub fn with<R>(&'static self, body: impl FnOnce(&T) -> R) -> R
    where
        T: Default,
    {
        if self.if_filled(|_| ()).is_none() {
            self.fill(T::default);
        }
        self.if_filled(body).expect("the slot has just been filled")
    }

    fn claim_place(&self) -> usize {
        static CLAIMED: parking_lot::Mutex<usize> = parking_lot::Mutex::new(0);
        let mut claimed = CLAIMED.lock();
        if self.index.load(Relaxed) == 0 {
            *claimed += 1;
            assert!(*claimed < PLACES, "there are more slots than places");
            self.index.store(*claimed, Relaxed);
        }
        self.index.load(Relaxed)
    }
}

impl<T: Any + Copy + Default> Slot<Cell<T>> {
    #[inline(always)]
    pub fn get(&'static self) -> T {
        self.if_filled(Cell::get).unwrap_or_default()
    }

    #[inline]
    pub fn set(&'static self, value: T) {
        self.with(|cell| cell.set(value));
    }
}
