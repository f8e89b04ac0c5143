//! The instructions that the inner loop declines: those that allocate, coerce, raise or call a metamethod.

use crate::facts::{link, op, tag};
use crate::frames;
use crate::luajit::{self, Verdict};
use crate::machine::{Machine, Results, Step};
use crate::memory::{Instruction, Link, Place, Slot, Table, Value};
use crate::number::truncate;

/// `TNEW` has the size of the list in this many bits, and that of the hash part above them.
const LIST_BITS: u32 = 11;
const LONGEST_LIST: u32 = (1 << LIST_BITS) - 1;

impl Machine {
    /// Runs the instruction before the `pc`.
    #[inline(always)]
    pub fn perform(&mut self) -> Step {
        let (thread, now) = (self.thread, self.pc.previous());
        thread.frame().save(self.pc);
        let base = thread.base();
        let (a, b, c, d) = (base + now.a(), || base + now.b(), || base + now.c(), || base + now.d());
        let constants = || base.function().constants();
        let name = |index| Value::from(constants().string(index));
        let environment = || Value::from(base.function().environment());
        match now.op() {
            op::CALL => self.call(a + 2, now.c() - 1, self.pc.into()),
            op::CALLM => self.call(a + 2, now.c() + self.multiple, self.pc.into()),
            op::CALLT => self.call_in_place(a + 2, now.d() - 1),
            op::CALLMT => self.call_in_place(a + 2, now.d() + self.multiple),
            op::ITERC => self.call(frames::prepare_iterator(a), 2, self.pc.into()),
            op::RET | op::RET0 | op::RET1 => self.leave(a, now.d() - 1),
            op::RETM => self.leave(a, now.d() + self.multiple),

            op::GGET => self.get(a, &environment(), &name(now.d())),
            op::TGETS => self.get(a, b().as_ptr(), &name(now.c())),
            op::TGETB => self.get(a, b().as_ptr(), &Value::from(now.c() as i32)),
            op::TGETV if b().get().is(tag::CDATA) => self.get_element(a, b(), c()),
            op::TGETV => self.get(a, b().as_ptr(), c().as_ptr()),
            op::GSET => self.set(&environment(), &name(now.d()), a),
            op::TSETS => self.set(b().as_ptr(), &name(now.c()), a),
            op::TSETB => self.set(b().as_ptr(), &Value::from(now.c() as i32), a),
            op::TSETV => self.set(b().as_ptr(), c().as_ptr(), a),
            op::TSETM => self.set_all(a, constants().number(now.d()).get().low_bits()),
            op::TNEW => {
                let (list, hash_bits) = (now.d() as u32 & LONGEST_LIST, now.d() as u32 >> LIST_BITS);
                self.collect_if_due();
                // The longest stands for one that holds the next power of two.
                let list = if list == LONGEST_LIST { LONGEST_LIST + 2 } else { list };
                self.store(now, luajit::lj_tab_new(thread, list, hash_bits))
            }
            op::TDUP => {
                let template = constants().table(now.d());
                self.collect_if_due();
                self.store(now, luajit::lj_tab_dup(thread, template))
            }
            op::FNEW => self.store(now, luajit::lj_func_newL_gc(thread, constants().object(now.d()), base.function())),
            op::UCLO => self.close_upvalues(a, now),
            op::CAT => self.concatenate(c(), now),
            op::LEN => match d().get().table() {
                Some(table) => self.store(now, luajit::lj_tab_len(table) as i32),
                None => self.call_metamethod(luajit::lj_meta_len(thread, d()), 2),
            },

            op::UNM => self.calculate(now, d(), d()),
            op::ADDVN..=op::MODVN => self.calculate(now, b(), constants().number(now.c())),
            op::ADDNV..=op::MODNV => self.calculate(now, constants().number(now.c()), b()),
            op::ADDVV..=op::MODVV => self.calculate(now, b(), c()),
            op::POW => match (b().get().number(), c().get().number()) {
                (Some(number), Some(exponent)) => self.store(now, number.powf(exponent)),
                _ => self.calculate(now, b(), c()),
            },
            _ => self.perform_rare(now, base),
        }
    }

    #[inline(never)]
    fn perform_rare(&mut self, now: Instruction, base: Slot) -> Step {
        let (thread, constants) = (self.thread, base.function().constants());
        let (a, b, c, d) = (base + now.a(), base + now.b(), base + now.c(), base + now.d());
        match now.op() {
            // The inner loop has compared all numbers but NaN, for which only the negated tests hold.
            op::ISLT..=op::ISGT if a.get().number().is_some() && d.get().number().is_some() => {
                return self.branch(matches!(now.op(), op::ISGE | op::ISGT));
            }
            op::ISLT..=op::ISGT => return self.decide(Verdict::of_order(thread, a, d, now.op())),
            op::ISEQV | op::ISNEV if !a.get().is(tag::CDATA) && !d.get().is(tag::CDATA) => {
                let (left, right) = (a.get().as_object(), d.get().as_object());
                return self.decide(Verdict::of_objects(thread, left, right, now.op() == op::ISNEV));
            }
            op::ISEQV..=op::ISNEP => return self.decide(Verdict::of_cdata(thread, now)),
            op::ISTYPE | op::ISNUM => luajit::lj_meta_istype(thread, now.a() as u32, now.d() as u32),
            op::BNOT..=op::BSAR => {
                let (left, right) = if now.op() == op::BNOT { (d, d) } else { (b, c) };
                luajit::lj_meta_bitop(thread, a, left, right, now.op().into());
                self.collect_if_due();
            }
            op::USETV | op::USETS => {
                let slot = base.function().upvalue(now.a()).slot();
                slot.set(if now.op() == op::USETV { d.get() } else { constants.string(now.d()).into() });
                luajit::lj_gc_barrieruv(thread.global(), slot);
            }
            op::TGETR => {
                let entry = luajit::lj_tab_getinth(b.get().as_table(), truncate(c.float()));
                a.set(entry.map_or(Value::NIL, Slot::get));
            }
            op::TSETR => {
                luajit::lj_tab_setinth(thread, b.get().as_table(), truncate(c.float())).set(a.get());
                b.get().as_table().touch(|| thread.global());
            }
            op::VARG => {
                thread.set_top(a);
                thread.reserve(frames::varargs(now, base).1);
                frames::copy_varargs(now, thread.base(), thread.limit(), &mut self.multiple);
            }
            op::FORI => {
                luajit::lj_meta_for(thread, a);
                self.pc = self.pc.offset(-1);
                return Step::ExecuteHooked;
            }
            op::ISNEXT => {
                let iteration = self.pc.offset(now.distance());
                self.pc.offset(-1).replace_op(op::JMP);
                iteration.replace_op(op::ITERC);
                self.pc = iteration;
            }
            // SAFETY: the thread is running, and the message has no placeholder.
            _ => _ = unsafe { mlua_sys::luaL_error(thread.as_ptr(), c"cannot run malformed bytecode".as_ptr()) },
        }
        Step::Execute
    }

    /// The stack may have moved since the instruction began.
    #[inline(always)]
    fn store(&self, now: Instruction, value: impl Into<Value>) -> Step {
        (self.thread.base() + now.a()).set(value);
        Step::Execute
    }

    #[inline(always)]
    fn collect_if_due(&self) {
        if self.thread.global().wants_collection() {
            luajit::lj_gc_step_fixtop(self.thread);
        }
    }

    /// Takes or skips the jump that follows each test.
    pub fn branch(&mut self, is_taken: bool) -> Step {
        self.go_to(if is_taken { self.pc.target() } else { self.pc.offset(1) })
    }

    fn decide(&mut self, verdict: Verdict) -> Step {
        match verdict.jumps() {
            Ok(is_taken) => self.branch(is_taken),
            Err(callee) => self.call_metamethod(callee, 2),
        }
    }

    /// LuaJIT has laid out the call, with a continuation below it, and left two slots for the way back.
    #[inline(always)]
    fn call_metamethod(&mut self, callee: Slot, count: usize) -> Step {
        (callee - 2).set_link(self.pc.into());
        self.call(callee, count, Link::new(link::CONTINUATION, callee, self.thread.base()))
    }

    #[inline(always)]
    fn get(&mut self, destination: Slot, object: *const Value, key: *const Value) -> Step {
        let Some(entry) = luajit::lj_meta_tget(self.thread, object, key) else {
            return self.call_metamethod(self.thread.top(), 2);
        };
        destination.set(entry.get());
        Step::Execute
    }

    /// Arrays of structs are common, and each element is a new cdata.
    #[inline(never)]
    fn get_element(&mut self, destination: Slot, cdata: Slot, key: Slot) -> Step {
        let element = Place::of(cdata.get(), self.thread.global()).and_then(|place| place.element(key.float()));
        match element.filter(|_| !self.has_hooks()).and_then(|element| element.reference(self.thread)) {
            Some(reference) => destination.set(reference),
            None => return self.get(destination, cdata.as_ptr(), key.as_ptr()),
        }
        self.collect_if_due();
        Step::Execute
    }

    #[inline(always)]
    fn set(&mut self, object: *const Value, key: *const Value, source: Slot) -> Step {
        let Some(entry) = luajit::lj_meta_tset(self.thread, object, key) else {
            (self.thread.top() + 2).set(source.get());
            return self.call_metamethod(self.thread.top(), 3);
        };
        entry.set(source.get());
        Step::Execute
    }

    /// Puts the results of a call at the end of a constructor, whose table lies below them.
    fn set_all(&self, first: Slot, start: u32) -> Step {
        let (table, end): (Table, _) = ((first - 1).get().as_table(), start + self.multiple as u32);
        if self.multiple != 0 {
            if end > table.list_length() {
                luajit::lj_tab_reasize(self.thread, table, end);
            }
            table.touch(|| self.thread.global());
            (table.list() + start as usize).copy_from(first, self.multiple);
        }
        Step::Execute
    }

    #[inline(always)]
    fn calculate(&mut self, now: Instruction, left: Slot, right: Slot) -> Step {
        match luajit::lj_meta_arith(self.thread, self.thread.base() + now.a(), left, right, now.op().into()) {
            Some(callee) => self.call_metamethod(callee, 2),
            None => Step::Execute,
        }
    }

    /// Joins the operands of `now` that are left, which end at `last`.
    #[inline(always)]
    pub fn concatenate(&mut self, last: Slot, now: Instruction) -> Step {
        let others = last.above(self.thread.base() + now.b());
        if others != 0
            && let Some(callee) = luajit::lj_meta_cat(self.thread, last, others as i32)
        {
            return self.call_metamethod(callee, 2);
        }
        self.store(now, (self.thread.base() + now.b()).get())
    }

    #[inline(always)]
    fn close_upvalues(&mut self, lowest: Slot, now: Instruction) -> Step {
        if self.thread.open_upvalue().is_some() {
            luajit::lj_func_closeuv(self.thread, lowest);
        }
        let target = self.pc.offset(now.distance());
        if now.distance() < 0 {
            return self.go_to(target);
        }
        // A return may follow with results above the frame, which the collector would clear during a pause.
        self.pc = target;
        Step::Execute
    }

    #[inline(always)]
    fn leave(&mut self, first: Slot, count: usize) -> Step {
        let (base, link) = self.thread.base().as_called();
        self.thread.set_base(base);
        Step::Return(Results { link, first, count })
    }
}
