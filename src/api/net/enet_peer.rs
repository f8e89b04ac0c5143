//! The peer object of the `enet` library.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;
use rusty_enet::{Peer, PeerID, PeerState};

use super::enet::{HostObject, packet, unsigned};
use crate::host::net::Link;
use crate::net::enet::peer_field;
use crate::script::{Bytes, Call, Class, OBJECT, Object, Table};

pub struct PeerObject {
    host: Rc<HostObject>,
    id: PeerID,
    round_trip: Estimate,
    last_round_trip: Estimate,
}

/// A time that the game has set, with ENet's own at that moment. `rusty_enet` cannot take it, so it stands in until
/// ENet measures another.
#[derive(Default)]
struct Estimate(Cell<Option<(u32, u32)>>);

impl Estimate {
    /// Takes the method's argument, if any, and returns the time that holds.
    fn update(&self, call: &Call, measured: u32) -> Result<u32> {
        let given = call.get::<Option<i64>>(2)?.map(|time| (time as u32, measured));
        self.0.set(given.or(self.0.get()).filter(|&(_, then)| then == measured));
        Ok(self.0.get().map_or(measured, |(time, _)| time))
    }
}

static CLASS: Class = Class { name: "enet_peer", parent: Some(&OBJECT), methods };

impl Object for PeerObject {
    fn base_class() -> &'static Class {
        &CLASS
    }
}

impl PeerObject {
    pub fn new(host: Rc<HostObject>, id: PeerID) -> Self {
        Self { host, id, round_trip: Estimate::default(), last_round_trip: Estimate::default() }
    }

    fn with<R>(&self, body: impl FnOnce(&mut Peer<Link>) -> R) -> Result<R> {
        self.host.with(|host| body(host.enet.peer_mut(self.id)))
    }

    fn field(&self, name: &str) -> Result<u32> {
        self.with(|peer| peer_field(peer, name))?
    }

    fn disconnect(&self, call: &Call, how: fn(&mut Peer<Link>, u32)) -> Result<()> {
        let data = unsigned(call, 2, 0)?;
        self.with(|peer| how(peer, data))
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("__tostring", |this: &PeerObject, _| {
        let address = this.with(|peer| peer.address()).unwrap_or_default();
        Ok(address.map_or("0.0.0.0:0".into(), |address| address.to_string()))
    });
    class.method("send", |this: &PeerObject, call| {
        let (channel, packet) = packet(call)?;
        this.with(|peer| if peer.send(channel, &packet).is_ok() { 0 } else { -1 })
    });
    class.method("receive", |this: &PeerObject, call| match this.host.with(|host| host.receive_from(this.id))? {
        Some((packet, channel)) => call.returns((Bytes(packet.data()), channel)),
        None => call.returns(()),
    });
    class.method("disconnect", |this: &PeerObject, call| this.disconnect(call, Peer::disconnect));
    class.method("disconnect_now", |this: &PeerObject, call| this.disconnect(call, Peer::disconnect_now));
    class.method("disconnect_later", |this: &PeerObject, call| this.disconnect(call, Peer::disconnect_later));
    class.method("reset", |this: &PeerObject, _| this.with(Peer::reset));
    class.method("ping", |this: &PeerObject, _| this.with(Peer::ping));
    class.method("index", |this: &PeerObject, _| Ok(this.id.0 + 1));
    class.method("state", |this: &PeerObject, _| this.with(|peer| state_name(peer.state())));
    class.method("connect_id", |this: &PeerObject, _| this.field("connectID"));
    class.method("round_trip_time", |this: &PeerObject, call| {
        this.round_trip.update(call, this.with(|peer| peer.round_trip_time().as_millis() as u32)?)
    });
    class.method("last_round_trip_time", |this: &PeerObject, call| {
        this.last_round_trip.update(call, this.field("lastRoundTripTime")?)
    });
    class.method("ping_interval", |this: &PeerObject, call| {
        let interval = call.get::<Option<i64>>(2)?.map(|interval| interval as u32);
        this.with(|peer| {
            interval.inspect(|&interval| peer.set_ping_interval(interval));
            peer.ping_interval().as_millis() as u32
        })
    });
    class.method("timeout", |this: &PeerObject, call| {
        if call.len() > 1 {
            let (limit, minimum, maximum) = (unsigned(call, 2, 0)?, unsigned(call, 3, 0)?, unsigned(call, 4, 0)?);
            this.with(|peer| peer.set_timeout(limit, minimum, maximum))?;
        }
        Ok((this.field("timeoutLimit")?, this.field("timeoutMinimum")?, this.field("timeoutMaximum")?))
    });
    class.method("throttle_configure", |this: &PeerObject, call| {
        let [interval, acceleration, deceleration] = call.many::<[i64; 3]>(2)?.map(|number| number as u32);
        this.with(|peer| {
            // ENet would queue a command for a peer that has no address.
            if peer.state() != PeerState::Disconnected {
                peer.set_throttle(interval, acceleration, deceleration);
            }
        })
    });
    Ok(())
}

fn state_name(state: PeerState) -> &'static str {
    match state {
        PeerState::Disconnected => "disconnected",
        PeerState::Connecting => "connecting",
        PeerState::AcknowledgingConnect => "acknowledging_connect",
        PeerState::ConnectionPending => "connection_pending",
        PeerState::ConnectionSucceeded => "connection_succeeded",
        PeerState::Connected => "connected",
        PeerState::DisconnectLater => "disconnect_later",
        PeerState::Disconnecting => "disconnecting",
        PeerState::AcknowledgingDisconnect => "acknowledging_disconnect",
        PeerState::Zombie => "zombie",
    }
}
