//! `Channel`.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::{Threads, note, stop_if_outlived, stop_in, threads};
use crate::api::data::{Held, Variant};
use crate::host::time::{self, Instant};
use crate::script::{Call, Chunk, Class, Function, Many, OBJECT, Object, Slot, Table, Value};
use crate::thread::{self, Activity, Phase, Wait, is_worker};

pub type Channel = thread::Channel<Variant>;

pub static CHANNEL: Class = Class { name: "Channel", parent: Some(&OBJECT), methods };

impl Object for Channel {
    fn base_class() -> &'static Class {
        &CHANNEL
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("push", |channel: &Channel, call| {
        stop_if_outlived(call)?;
        Ok(channel.push(call.get::<Held>(2)?.0))
    });
    class.method("pop", |channel: &Channel, call| match channel.pop() {
        None => poll(call, None, Option::is_none),
        message => note(call, Activity::Received).map(|()| message),
    });
    class.method("peek", |channel: &Channel, call| poll(call, channel.peek(), Option::is_none));
    class.method("getCount", |channel: &Channel, call| poll(call, channel.count(), |&count| count == 0));
    class.method("hasRead", |channel: &Channel, call| {
        poll(call, channel.has_read(call.get::<f64>(2)? as u64), |&has_read| !has_read)
    });
    class.method("clear", |channel: &Channel, _| {
        channel.clear();
        Ok(())
    });
    class.method("demand", |channel: &Channel, call| {
        let message = wait(call.arg(2), Wait::ForMessage, |deadline, give_up| channel.demand(deadline, give_up))?;
        message.map(|message| note(call, Activity::Received).map(|()| message)).transpose()
    });
    class.method("supply", |channel: &Channel, call| {
        let Held(message) = call.get(2)?;
        let supply = |deadline, give_up: &dyn Fn() -> bool| channel.supply(message, deadline, give_up).then_some(());
        Ok(wait(call.arg(3), Wait::ForReader, supply)?.is_some())
    });
    let call = class.value().call();
    Chunk("api/channel.lua").load(call)?.run((*class, call.new_function(atomically)?))
}

/// Passes on the answer to a thread's question, and notes if it leaves the thread with nothing to do.
fn poll<T>(call: &Call, answer: T, leaves_idle: fn(&T) -> bool) -> Result<T> {
    if is_worker() && leaves_idle(&answer) {
        stop_in(call, threads()?.note_waiting(Wait::Polling))?;
    } else {
        stop_if_outlived(call)?;
    }
    Ok(answer)
}

/// Runs a blocking method with its deadline and with the reasons to give up before it.
fn wait<T>(
    timeout: Value,
    kind: Wait,
    block: impl FnOnce(Option<Instant>, &dyn Fn() -> bool) -> Option<T>,
) -> Result<Option<T>> {
    let deadline = time::after(timeout.get::<f64>().unwrap_or(f64::INFINITY).max(0.0));
    let (threads, is_main) = (threads()?, !is_worker());
    let is_hopeless = || is_main && deadline.is_none() && !threads.is_any_running();
    let reason = if deadline.is_some() { Wait::Polling } else { kind };
    let result = block(deadline, &|| threads.note_waiting(reason) > Phase::Finishing || is_hopeless());
    if result.is_none() && threads.phase() == Phase::Playing && is_hopeless() {
        let method = if kind == Wait::ForMessage { "demand" } else { "supply" };
        bail!("Channel:{method} would wait for ever, since no thread is running.{}", describe_failure(&threads));
    }
    // A wait that has timed out at once has not asked whether to give up.
    poll(timeout.call(), result, Option::is_none)
}

fn describe_failure(threads: &Threads) -> String {
    threads.last_failure().map(|error| format!(" A thread failed with:\n{error}")).unwrap_or_default()
}

/// Calls argument 2 with the rest while the channel is locked, and returns its first result.
fn atomically(call: &Call) -> Result<Slot> {
    let (channel, body): (Arc<Channel>, Function) = call.many(1)?;
    Ok(channel.atomically(|| body.call::<Value>(Many(call.rest(3))))?.slot())
}
