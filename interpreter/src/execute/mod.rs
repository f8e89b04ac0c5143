//! The inner loop. It runs the common case of each instruction, and declines the rest for [`Machine::perform`].
//!
//! It calls no function. V8 keeps nothing in a register across a call, and one call in the loop makes it store the
//! registers at every instruction.

mod calls;
mod tables;

use crate::facts::{flag, op, tag};
use crate::machine::Machine;
use crate::memory::{Constants, Instruction, Pc, Slot, Thread, Value};
use crate::number::{modulo, to_bits};

pub enum Stop {
    /// The instruction before the `pc` has changed nothing that matters.
    Declined,
    OutOfBudget,
    Stepped,
}

use Stop::Declined;
use tables::{load_from, store_in};

type Flow = Result<(), Stop>;

struct Registers<'a> {
    pc: Pc,
    base: Slot,
    constants: Constants,
    budget: u32,
    thread: Thread,
    multiple: &'a mut usize,
}

/// With hooks, it runs one instruction and declines every call.
#[inline(never)]
pub fn execute<const HOOKED: bool>(machine: &mut Machine) -> Stop {
    let (thread, pc, budget) = (machine.thread, machine.pc, machine.budget);
    let (base, multiple) = (thread.base(), &mut machine.multiple);
    let mut registers = Registers { pc, base, constants: base.function().constants(), budget, thread, multiple };
    let stop = loop {
        match registers.step::<HOOKED>() {
            Err(stop) => break stop,
            Ok(()) if HOOKED => break Stop::Stepped,
            Ok(()) => {}
        }
    };
    thread.set_base(registers.base);
    (machine.pc, machine.budget) = (registers.pc, registers.budget);
    stop
}

impl Registers<'_> {
    #[inline(always)]
    fn step<const HOOKED: bool>(&mut self) -> Flow {
        let now = self.pc.next();
        self.pc = self.pc.offset(1);
        let (base, constants) = (self.base, self.constants);
        let (a, b, c, d) = (|| base + now.a(), || base + now.b(), || base + now.c(), || base + now.d());
        let number = || constants.number(now.c()).float();
        match now.op() {
            op::ISLT => self.branch(is_less(a().float(), d().float())?),
            op::ISGE => self.branch(!is_less(a().float(), d().float())?),
            op::ISLE => self.branch(is_at_most(a().float(), d().float())?),
            op::ISGT => self.branch(!is_at_most(a().float(), d().float())?),
            op::ISEQV => self.branch(are_equal(a().get(), d().get())?),
            op::ISNEV => self.branch(!are_equal(a().get(), d().get())?),
            op::ISEQS => self.branch(is_same(a().get(), constants.string(now.d()).into())?),
            op::ISNES => self.branch(!is_same(a().get(), constants.string(now.d()).into())?),
            op::ISEQN => self.branch(is_number(a(), constants.number(now.d()).float())?),
            op::ISNEN => self.branch(!is_number(a(), constants.number(now.d()).float())?),
            op::ISEQP => self.branch(is_same(a().get(), Value::primitive(now.d()))?),
            op::ISNEP => self.branch(!is_same(a().get(), Value::primitive(now.d()))?),
            op::ISTC => self.copy_and_branch(a(), d().get(), true),
            op::ISFC => self.copy_and_branch(a(), d().get(), false),
            op::IST => self.branch(d().get().is_truthy()),
            op::ISF => self.branch(!d().get().is_truthy()),
            op::ISTYPE => require(a().get().tag() + 1 == now.d()),
            op::ISNUM => require(a().get().number().is_some()),

            op::MOV => store(a(), d().get()),
            op::NOT => store(a(), !d().get().is_truthy()),
            op::UNM => store_number(a(), -d().float()),
            op::LEN => store(a(), tables::length(d().get()).ok_or(Declined)? as i32),
            op::ADDVN => store_number(a(), b().float() + number()),
            op::SUBVN => store_number(a(), b().float() - number()),
            op::MULVN => store_number(a(), b().float() * number()),
            op::DIVVN => store_number(a(), b().float() / number()),
            op::MODVN => store_number(a(), modulo(b().float(), number())),
            op::ADDNV => store_number(a(), number() + b().float()),
            op::SUBNV => store_number(a(), number() - b().float()),
            op::MULNV => store_number(a(), number() * b().float()),
            op::DIVNV => store_number(a(), number() / b().float()),
            op::MODNV => store_number(a(), modulo(number(), b().float())),
            op::ADDVV => store_number(a(), b().float() + c().float()),
            op::SUBVV => store_number(a(), b().float() - c().float()),
            op::MULVV => store_number(a(), b().float() * c().float()),
            op::DIVVV => store_number(a(), b().float() / c().float()),
            op::MODVV => store_number(a(), modulo(b().float(), c().float())),
            // LuaJIT's compiler squares by multiplying too.
            op::POW if c().float() == 2.0 => store_number(a(), b().float() * b().float()),
            op::BNOT => store(a(), !bits(d())?),
            op::BAND => store(a(), bits(b())? & bits(c())?),
            op::BOR => store(a(), bits(b())? | bits(c())?),
            op::BXOR => store(a(), bits(b())? ^ bits(c())?),
            op::BSHL => store(a(), bits(b())?.wrapping_shl(bits(c())? as u32)),
            op::BSHR => store(a(), (bits(b())? as u32).wrapping_shr(bits(c())? as u32) as i32),
            op::BSAR => store(a(), bits(b())?.wrapping_shr(bits(c())? as u32)),

            op::KSTR => store(a(), constants.string(now.d())),
            op::KCDATA => store(a(), Value::tagged(tag::CDATA, constants.object(now.d()))),
            op::KSHORT => store(a(), i32::from(now.d() as i16)),
            op::KNUM => store(a(), constants.number(now.d()).get()),
            op::KPRI => store(a(), Value::primitive(now.d())),
            op::KNIL => {
                base.clear(now.a()..now.d() + 1);
                Ok(())
            }

            op::UGET => store(a(), base.function().upvalue(now.d()).slot().get()),
            op::USETV => self.set_upvalue(now.a(), d().get()),
            op::USETS => self.set_upvalue(now.a(), constants.string(now.d()).into()),
            op::USETN => store(base.function().upvalue(now.a()).slot(), constants.number(now.d()).get()),
            op::USETP => store(base.function().upvalue(now.a()).slot(), Value::primitive(now.d())),

            op::GGET => self.get_field(a(), base.function().environment(), constants.string(now.d())),
            op::GSET => self.set_field(base.function().environment(), constants.string(now.d()), a()),
            op::TGETS => match (b().get().table(), constants.string(now.c())) {
                (Some(table), name) => self.get_field(a(), table, name),
                (None, name) => self.get_member::<HOOKED>(a(), b().get(), name),
            },
            op::TSETS => match (b().get().table(), constants.string(now.c())) {
                (Some(table), name) => self.set_field(table, name, a()),
                (None, name) => store_in(self.place::<HOOKED>(b().get())?.field(name), a()),
            },
            op::TGETV => match b().get().table() {
                Some(table) => tables::get(a(), table, table.entry(c())),
                None => load_from(a(), self.place::<HOOKED>(b().get())?.element(c().float())),
            },
            op::TSETV => match b().get().table() {
                Some(table) => self.overwrite(table, table.entry(c()), a()),
                None => store_in(self.place::<HOOKED>(b().get())?.element(c().float()), a()),
            },
            op::TGETB => match b().get().table() {
                Some(table) => tables::get_listed(a(), table, now.c() as u32),
                None => load_from(a(), self.place::<HOOKED>(b().get())?.element(now.c() as f64)),
            },
            op::TSETB => match b().get().table() {
                Some(table) => self.overwrite(table, table.listed(now.c() as u32), a()),
                None => store_in(self.place::<HOOKED>(b().get())?.element(now.c() as f64), a()),
            },
            op::TGETR => store(a(), tables::raw_listed(b().get(), c())?.get()),
            op::TSETR => self.set_raw(b().get(), c(), a()),

            op::CALL | op::CALLM if !HOOKED => self.call(now),
            op::CALLT | op::CALLMT if !HOOKED => self.tail_call(now),
            op::ITERC if !HOOKED => self.call_iterator(now),
            op::VARG => self.copy_varargs(now),
            op::RET0 => self.leave(a(), 0),
            op::RET1 => self.leave(a(), 1),
            op::RET => self.leave(a(), now.d() - 1),
            op::RETM => self.leave(a(), now.d() + *self.multiple),

            op::FORI => self.begin_counting(a(), now),
            op::FORL => self.count(a(), now),
            op::ISNEXT => self.begin_traversal(a(), now),
            op::ITERN => self.traverse(a()),
            op::ITERL if a().get().is_nil() => Ok(()),
            op::ITERL => {
                (a() - 1).set(a().get());
                self.jump(now)
            }
            op::UCLO if now.distance() >= 0 => {
                require(self.thread.open_upvalue().is_none_or(|highest| highest.slot() < a()))?;
                // It must not poll: see `close_upvalues`.
                self.pc = self.pc.offset(now.distance());
                Ok(())
            }
            op::LOOP => Ok(()),
            op::JMP => self.jump(now),
            _ => Err(Declined),
        }
    }

    /// Every jump is counted, since a `goto` can make a loop of any.
    #[inline(always)]
    fn go_to(&mut self, pc: Pc) -> Flow {
        self.pc = pc;
        self.budget -= 1;
        if self.budget == 0 { Err(Stop::OutOfBudget) } else { Ok(()) }
    }

    #[inline(always)]
    fn jump(&mut self, now: Instruction) -> Flow {
        self.go_to(self.pc.offset(now.distance()))
    }

    /// Takes or skips the jump that follows each test.
    #[inline(always)]
    fn branch(&mut self, is_taken: bool) -> Flow {
        if is_taken {
            return self.go_to(self.pc.target());
        }
        self.pc = self.pc.offset(1);
        Ok(())
    }

    #[inline(always)]
    fn copy_and_branch(&mut self, destination: Slot, value: Value, truth: bool) -> Flow {
        if value.is_truthy() == truth {
            destination.set(value);
        }
        self.branch(value.is_truthy() == truth)
    }

    #[inline(always)]
    fn set_upvalue(&self, index: usize, value: Value) -> Flow {
        let upvalue = self.base.function().upvalue(index);
        require(!upvalue.would_hide(value))?;
        store(upvalue.slot(), value)
    }

    #[inline(always)]
    fn begin_counting(&mut self, counter: Slot, now: Instruction) -> Flow {
        require((0..3).all(|index| (counter + index).get().number().is_some()))?;
        (counter + 3).set(counter.get());
        if is_within_limit(counter, counter.float()) { Ok(()) } else { self.jump(now) }
    }

    #[inline(always)]
    fn count(&mut self, counter: Slot, now: Instruction) -> Flow {
        let next = counter.float() + (counter + 2).float();
        counter.set(next);
        (counter + 3).set(next);
        if is_within_limit(counter, next) { self.jump(now) } else { Ok(()) }
    }
}

/// A numeric `for` has its counter, limit, step and variable in a row.
#[inline(always)]
fn is_within_limit(counter: Slot, value: f64) -> bool {
    let limit = (counter + 1).float();
    if (counter + 2).float().is_sign_negative() { value >= limit } else { value <= limit }
}

#[inline(always)]
fn require(condition: bool) -> Flow {
    if condition { Ok(()) } else { Err(Declined) }
}

#[inline(always)]
fn store(slot: Slot, value: impl Into<Value>) -> Flow {
    slot.set(value);
    Ok(())
}

#[inline(always)]
fn store_number(slot: Slot, number: f64) -> Flow {
    require(!number.is_nan())?;
    store(slot, number)
}

#[inline(always)]
fn bits(slot: Slot) -> Result<i32, Stop> {
    require(!slot.float().is_nan()).map(|()| to_bits(slot.float()))
}

#[inline(always)]
fn is_less(left: f64, right: f64) -> Result<bool, Stop> {
    if left < right { Ok(true) } else { require(left >= right).map(|()| false) }
}

#[inline(always)]
fn is_at_most(left: f64, right: f64) -> Result<bool, Stop> {
    if left <= right { Ok(true) } else { require(left > right).map(|()| false) }
}

/// A cdata may equal a value of any type.
#[inline(always)]
fn is_same(value: Value, constant: Value) -> Result<bool, Stop> {
    if value == constant { Ok(true) } else { require(!value.is(tag::CDATA)).map(|()| false) }
}

#[inline(always)]
fn is_number(slot: Slot, constant: f64) -> Result<bool, Stop> {
    if slot.float() == constant { Ok(true) } else { require(!slot.get().is(tag::CDATA)).map(|()| false) }
}

#[inline(always)]
fn are_equal(left: Value, right: Value) -> Result<bool, Stop> {
    if let (Some(left), Some(right)) = (left.number(), right.number()) {
        return Ok(left == right);
    }
    require(!left.is(tag::CDATA) && !right.is(tag::CDATA))?;
    if left != right && left.tag() == right.tag() && matches!(left.tag(), tag::TABLE | tag::USERDATA) {
        require(left.as_object().metatable().is_none_or(|metatable| metatable.absent() & flag::NO_EQ != 0))?;
    }
    Ok(left == right)
}
