//! Objects that belong to one thread, on their way through a Channel or an event.
//!
//! The object stays where it is, and a [`Loan`] travels for it. On its own thread the loan turns back into the object.
//! Another thread gets a copy if the object has a [`Recipe`], and otherwise the loan, which it can keep and pass on.

use std::cell::RefCell;
use std::ptr::NonNull;
use std::sync::{Arc, Weak};

use anyhow::Result;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Call, Class, Handle, IntoLua, OBJECT, Object, Recipe, Reference, SharedObject, Store, Value};
use crate::context;

/// The numbers of the loans that have ended. Their thread lets go of the objects when it next frees others.
type Ended = Mutex<Vec<u64>>;

pub struct Loan {
    class: &'static Class,
    number: u64,
    home: Arc<Ended>,
    recipe: Option<Recipe>,
}

struct Lent {
    object: Handle,
    /// Keeps the Lua values that the object holds.
    _userdata: Option<Reference>,
}

#[derive(Default)]
struct Lender {
    ended: Arc<Ended>,
    lent: FxHashMap<u64, Lent>,
    /// So that another thread sees one object as one.
    by_address: FxHashMap<NonNull<()>, Weak<Loan>>,
    count: u64,
}

static LENDER: context::Slot<RefCell<Lender>> = context::Slot::new();

impl Object for Loan {
    fn base_class() -> &'static Class {
        &OBJECT
    }

    fn subclass(&self) -> Option<&'static Class> {
        Some(self.class)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        Vec::push(&mut self.home.lock(), self.number);
    }
}

impl Loan {
    /// The object or its copy, if this thread can have either.
    pub(super) fn redeem(&self) -> Result<Option<Handle>> {
        let own = LENDER.with(|lender| {
            let lender = Some(lender.borrow()).filter(|lender| Arc::ptr_eq(&lender.ended, &self.home))?;
            Some(lender.lent.get(&self.number)?.object.clone())
        });
        own.map(Ok).or_else(|| self.recipe.as_ref().map(|recipe| recipe())).transpose()
    }
}

impl Value<'_> {
    pub(super) fn is_loan(self) -> bool {
        self.is::<Loan>()
    }

    /// Any object, in a form that may go to another thread.
    pub fn share(self) -> Result<SharedObject> {
        let object = match self.get()? {
            Handle::Shared(object) => return Ok(object),
            object => object,
        };
        let (recipe, address) = (object.object().recipe(), object.address());
        let known = LENDER.with(|lender| lender.borrow().by_address.get(&address)?.upgrade());
        // A copy is of the object as it is now.
        if let Some(loan) = known.filter(|_| recipe.is_none()) {
            return Ok(SharedObject::new(loan));
        }
        self.call.end_loans();
        let holds_values = !matches!(object.object().store(), Store::None);
        let (class, userdata) = (object.class(), holds_values.then(|| self.get()).transpose()?);
        Ok(SharedObject::new(LENDER.with(|lender| {
            let lender = &mut *lender.borrow_mut();
            lender.count += 1;
            let loan = Arc::new(Loan { class, number: lender.count, home: lender.ended.clone(), recipe });
            lender.lent.insert(loan.number, Lent { object, _userdata: userdata });
            lender.by_address.insert(address, Arc::downgrade(&loan));
            loan
        })))
    }
}

impl IntoLua for SharedObject {
    fn push(self, call: &Call) -> Result<std::ffi::c_int> {
        let own = self.downcast().map(Loan::redeem).transpose()?.flatten();
        own.unwrap_or(Handle::Shared(self)).push(call)
    }
}

impl Call {
    /// Lets go of the objects that no loan stands for any more.
    pub(super) fn end_loans(&self) {
        let free = |lender: &mut Lender| -> Vec<Lent> {
            let ended = std::mem::take(&mut *lender.ended.lock());
            let freed: Vec<_> = ended.iter().filter_map(|number| lender.lent.remove(number)).collect();
            for address in freed.iter().map(|lent| lent.object.address()) {
                if lender.by_address.get(&address).is_some_and(|loan| loan.strong_count() == 0) {
                    lender.by_address.remove(&address);
                }
            }
            freed
        };
        drop(
            LENDER
                .if_filled(|lender| Some(&mut *lender.borrow_mut()).filter(|lender| !lender.lent.is_empty()).map(free)),
        );
    }
}

/// Lets go of all, since the state has been closed. The objects may need services that are dropped next.
pub(super) fn forget_all() {
    drop(LENDER.if_filled(RefCell::take));
}
