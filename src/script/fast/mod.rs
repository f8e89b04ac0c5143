//! Fast paths: bindings that Lua calls through the FFI. The JIT compiles such a call into a game's loop, where a plain
//! binding would end the trace.
//!
//! A fast path is a closure from a [`Parameter`] to an `Option` of [`Results`]. Those two types give its C signature and
//! the Lua wrapper that checks the arguments:
//!
//! ```text
//! Fast::new("getPixel", 3, |(image, x, y): (&ImageData, f64, f64)| image.pixel(x, y))
//! ```
//!
//! Other arguments, `None` and a panic all lead to the plain binding of that name, which reports the error. So a closure
//! must give up before it changes anything. It must not run Lua code.

mod parameter;
mod results;
mod signature;
mod wrapper;

use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use parameter::Parameter;
pub use parameter::{Listed, OneOf, Or, OrSame, Skippable, Unwatched};
use results::Results;
pub use results::{AndNil, Itself};
pub use signature::CType;
use signature::{Entry, Signature};
use wrapper::{Form, Source};

use super::call::Call;
use super::function::Function;
use super::into_lua::{Many, Pointer};
use super::module::Module;
use super::object::Class;
use super::table::Table;

/// The fast path of one function.
pub struct Fast {
    name: &'static str,
    arity: Option<usize>,
    forms: Vec<Form>,
}

/// A function that captures nothing. The first bound lets `P` be inferred, and the second keeps it from holding on to
/// what it is lent.
pub trait Body<P: Parameter, R>: Copy + 'static {
    fn run(self, parameter: P::Lent<'_>) -> Option<R>;
}

impl<P: Parameter, R, F> Body<P, R> for F
where
    F: Fn(P) -> Option<R> + for<'a> Fn(P::Lent<'a>) -> Option<R> + Copy + 'static,
{
    #[inline(always)]
    fn run(self, parameter: P::Lent<'_>) -> Option<R> {
        #[inline(always)]
        fn apply<A, R>(body: impl Fn(A) -> R, argument: A) -> R {
            body(argument)
        }
        apply(self, parameter)
    }
}

impl Fast {
    /// `arity` is the most arguments that the plain binding reads, counting a method's object.
    pub fn new<P, R>(name: &'static str, arity: usize, body: impl Body<P, R>) -> Self
    where
        P: Parameter<Raw<R::Buffer>: Signature>,
        R: Results,
    {
        Self { name, arity: Some(arity), forms: Vec::new() }.or(body)
    }

    /// For a plain binding that takes any number of arguments.
    pub fn variadic<P, R>(name: &'static str, body: impl Body<P, R>) -> Self
    where
        P: Parameter<Raw<R::Buffer>: Signature>,
        R: Results,
    {
        Self { name, arity: None, forms: Vec::new() }.or(body)
    }

    /// Adds a closure for other arguments.
    pub fn or<P, R, B: Body<P, R>>(mut self, _body: B) -> Self
    where
        P: Parameter<Raw<R::Buffer>: Signature>,
        R: Results,
    {
        const { assert!(size_of::<B>() == 0, "a fast path cannot capture variables") };
        const { assert!(P::BORROWS <= parameter::EXCLUSIVE, "another object could be the one that is changed") };
        // The portable interpreter could not call it, and a browser need not download it.
        if cfg!(portable_lua) {
            return self;
        }
        let (address, c_type) = <P::Raw<R::Buffer>>::function::<Glue<B, P, R>>();
        self.forms.push(Form { address, c_type, read: P::read, answer: R::ANSWER });
        self
    }
}

struct Glue<B, P, R>(PhantomData<(B, P, R)>);

impl<B: Body<P, R>, P: Parameter, R: Results> Entry<P::Raw<R::Buffer>> for Glue<B, P, R> {
    type Returned = R::Returned;

    #[inline(always)]
    unsafe fn enter(raw: P::Raw<R::Buffer>) -> R::Returned {
        // SAFETY: the wrapper was written from `P` and `R`. `B` has no size and is `Copy`, and `Fast::or` was given a value
        // of it, so this is a copy of that value.
        let attempt = || unsafe {
            let (parameter, buffer) = P::convert(raw)?;
            Some(std::mem::zeroed::<B>().run(parameter)?.deliver(buffer))
        };
        catch_unwind(AssertUnwindSafe(attempt)).ok().flatten().unwrap_or(R::DECLINED)
    }
}

impl Module<'_> {
    /// Puts fast paths in front of the module's functions. Profiles know them by `label`.
    pub fn add_fast_paths(&self, label: &str, functions: &[Fast]) -> Result<()> {
        install(**self, label, None, functions)
    }
}

impl Class {
    /// Puts fast paths in front of the class's methods.
    pub fn add_fast_paths(&'static self, call: &Call, methods: &[Fast]) -> Result<()> {
        install(self.metatable(call)?, self.name, Some(self), methods)
    }
}

fn install(owner: Table, label: &str, class: Option<&'static Class>, functions: &[Fast]) -> Result<()> {
    let call = owner.value().call();
    let compiler: Table = call.globals()?.get::<Function>("require")?.call("love.boot.compiler")?;
    if !compiler.get::<Function>("isOn")?.call::<bool>(())? {
        return Ok(());
    }
    let mut source = Source::new(class);
    functions.iter().for_each(|function| source.add(function.name, function.arity, &function.forms));
    let addresses = functions.iter().flat_map(|function| &function.forms).map(|form| Pointer(form.address));
    let metatables = source.classes().iter().map(|class| class.metatable(call)).collect::<Result<Vec<_>>>()?;
    let chunk = call.load_own(&source.finish(), &format!("fast {label}"))?;
    chunk.run((compiler, owner, Vec::from_iter(addresses), Many(metatables)))
}
