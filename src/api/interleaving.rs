//! Two Lua states that take turns on one thread, as a browser's threads do.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::context::{self, Context, Id};
use crate::host::Host;
use crate::options::Options;
use crate::parts::Parts;
use crate::script::{Call, Function, Reference, State, Step, Value};
use crate::services::{self, Run, Service};

/// A local service.
#[derive(Default)]
struct Own {
    kept: RefCell<Option<Reference>>,
    count: Cell<u32>,
    /// The state that `other(code)` enters.
    other: RefCell<Option<State>>,
}

impl Service for Own {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

fn own() -> Rc<Own> {
    services::local().unwrap()
}

fn install(call: &Call) -> Result<()> {
    super::install(call)?;
    let globals = call.globals()?;
    globals.function("keep", |call| call.get(1).map(|value| drop(own().kept.replace(Some(value)))));
    globals.function("kept", |call| call.returns(own().kept.borrow().as_ref()));
    globals.function("count", |_| Ok(own().count.replace(own().count.get() + 1) + 1));
    globals.function("through", |call| call.get::<Function>(1)?.run(()));
    globals.function("abandon", |call| Err::<(), _>(call.abandon()));
    globals.function("other", |call| attempt(own().other.borrow_mut().as_mut().unwrap(), call.get(1)?));
    globals.function("closeOther", |_| Ok(own().other.take().is_some()));
    let prelude = "require('love.thread') require('love.graphics') graphics = love.graphics
        channel = love.thread.getChannel('both')
        function nest(depth, last) if depth == 0 then last() else through(function() nest(depth - 1, last) end) end end";
    call.load(prelude.as_bytes(), "=prelude")?.run(())
}

fn two_states() -> [State; 2] {
    let run = Run::new(Options { host: Host::Headless, ..Options::default() }, Parts::default());
    [run.main_context(), run.adopt(Context::new(Id::unique()))].map(|context| {
        let mut state = State::new(context).unwrap();
        state.enter(install).unwrap();
        state
    })
}

/// A state whose `other(code)` enters a second one.
fn nested_states() -> State {
    let [mut outer, inner] = two_states();
    outer.enter(|_| own().other.replace(Some(inner)));
    outer
}

fn attempt(state: &mut State, code: &str) -> Result<Option<String>> {
    state.enter(|call| call.load(code.as_bytes(), "=test")?.call(()))
}

#[track_caller]
fn run(state: &mut State, code: &str) -> String {
    attempt(state, code).unwrap().unwrap_or_default()
}

fn start(state: &mut State, code: &str) {
    state.enter(|call| call.set_main_body(call.load(code.as_bytes(), "=body")?, "argument")).unwrap();
}

fn resume(state: &mut State) -> Option<Result<String, String>> {
    let conclude = |result: Result<Value>| result.and_then(|value| value.get()).map_err(|error| error.to_string());
    if let Step::Ended(outcome) = state.resume(Duration::from_secs(60), conclude) { Some(outcome) } else { None }
}

#[test]
fn states_that_alternate_keep_their_own_services_references_and_graphics() {
    let [mut first, mut second] = two_states();
    run(&mut first, "keep('one') count() count() graphics.setColor(0.25, 0, 0) graphics.push()");
    run(&mut second, "keep('two') keep('three') graphics.setColor(0.5, 0, 0)");
    let report =
        "collectgarbage() return table.concat({ kept(), count(), graphics.getColor(), graphics.getStackDepth() }, ' ')";
    assert_eq!(run(&mut first, report), "one 3 0.25 1");
    assert_eq!(run(&mut second, report), "three 1 0.5 0");

    let [main, other] = [&mut first, &mut second].map(|state| state.enter(|_| (context::id(), services::run())));
    assert!(Arc::ptr_eq(&main.1, &other.1) && main.0 == main.1.main_thread);
    assert!(main.0 != other.0 && ![main.0, other.0].contains(&context::id()));
}

#[test]
fn a_reference_is_of_no_use_in_another_state() {
    let [mut first, mut second] = two_states();
    run(&mut first, "keep('one')");
    let reference = first.enter(|_| own().kept.take());
    second.enter(|_| own().kept.replace(reference));
    let failure = |state: &mut State| attempt(state, "kept()").unwrap_err().to_string();
    assert_eq!(failure(&mut second), "test:1: The value belongs to another Lua state");
    drop(first);
    assert_eq!(failure(&mut second), "test:1: The value belongs to a Lua state that has ended");
}

#[test]
fn main_threads_take_turns_and_talk_through_a_channel() {
    let [mut first, mut second] = two_states();
    start(&mut first, "for i = 1, 2 do channel:push(i) coroutine.yield('ignored') end return ... .. channel:pop()");
    start(&mut second, "local a = channel:pop() coroutine.yield() channel:push(a + channel:pop()) error('over')");
    assert_eq!([resume(&mut first), resume(&mut second), resume(&mut first)], [None, None, None]);
    // A suspended state can be entered, and an error there leaves its main thread alone.
    assert_eq!(attempt(&mut first, "collectgarbage() error('aside')").unwrap_err().to_string(), "test:1: aside");
    assert_eq!(resume(&mut second), Some(Err("body:1: over".into())));
    assert_eq!(resume(&mut first), Some(Ok("argument3".into())));
    assert_eq!(resume(&mut first), Some(Err("The main thread has no body".into())));
}

#[test]
fn a_state_is_entered_in_the_middle_of_anothers_binding() {
    let mut outer = nested_states();
    let code = r#"keep('outer') graphics.setColor(0.25, 0, 0)
        local seen = other("keep('inner') graphics.setColor(0.5, 0, 0) count() return kept() .. count()")
        local _, problem = pcall(other, "graphics.pop()")
        assert(problem:find("test:1: Minimum stack depth"), problem)
        return table.concat({ seen, kept(), count(), graphics.getColor(), other("return (graphics.getColor())") }, ' ')"#;
    assert_eq!(run(&mut outer, code), "inner2 outer 1 0.25 0.5");
}

#[test]
fn each_state_has_its_own_depth_of_calls() {
    let mut outer = nested_states();
    run(&mut outer, "nest(120, function() other('nest(120, count)') end)");
    let failure = attempt(&mut outer, "nest(120, function() other('') nest(120, count) end)").unwrap_err();
    assert!(failure.to_string().contains("nested more than 200 deep"), "{failure}");
}

#[test]
fn an_object_that_stays_is_itself_only_in_its_own_state() {
    let mut outer = nested_states();
    let code = r#"local quad = graphics.newQuad(0, 0, 1, 1, 2, 2)
        channel:push(quad)
        local problem = other("local quad = channel:pop() channel:push(quad) return select(2, pcall(quad.getViewport, quad))")
        assert(rawequal(channel:pop(), quad))
        return problem"#;
    let problem = run(&mut outer, code);
    assert!(problem.contains("this Quad belongs to another thread"), "{problem}");
}

#[test]
fn one_state_ends_while_the_other_goes_on() {
    let mut outer = nested_states();
    let inner = outer.enter(|_| own().other.borrow_mut().as_mut().unwrap().enter(|_| Rc::downgrade(&own())));
    let code = r#"keep('outer') graphics.setColor(0.25, 0, 0)
        other([[keep('inner') graphics.setColor(0.5, 0, 0) last = newproxy(true)
            getmetatable(last).__gc = function() channel:push(kept() .. graphics.getColor()) end]])
        assert(closeOther())
        return table.concat({ channel:pop(), kept(), (graphics.getColor()) }, ' ')"#;
    assert_eq!(run(&mut outer, code), "inner0.5 outer 0.25");
    assert_eq!(inner.strong_count(), 0);

    let [mut first, mut second] = two_states();
    assert!(attempt(&mut first, "pcall(abandon) return 'went on'").is_err());
    assert_eq!([&mut first, &mut second].map(|state| state.enter(Call::is_abandoned)), [true, false]);
    start(&mut second, "coroutine.yield() return 'went on'");
    assert_eq!(resume(&mut second), None);
    drop(first);
    assert_eq!(resume(&mut second), Some(Ok("went on".into())));
}
