//! The peer object of the `enet` library.

use std::rc::Rc;

use anyhow::Result;
use rusty_enet::{Peer, PeerID, PeerState};

use super::enet::{HostObject, event_data, packet};
use crate::net::enet::{Link, peer_field};
use crate::script::{Bytes, Call, Class, OBJECT, Object, Table};

pub struct PeerObject {
    pub host: Rc<HostObject>,
    pub id: PeerID,
}

static CLASS: Class = Class { name: "enet_peer", parent: Some(&OBJECT), methods };

impl Object for PeerObject {
    fn base_class() -> &'static Class {
        &CLASS
    }
}

impl PeerObject {
    fn with<R>(&self, body: impl FnOnce(&mut Peer<Link>) -> R) -> Result<R> {
        self.host.with(|host| body(host.enet.peer_mut(self.id)))
    }

    fn field(&self, name: &str) -> Result<u32> {
        self.with(|peer| peer_field(peer, name))?
    }

    fn disconnect(&self, call: &Call, how: fn(&mut Peer<Link>, u32)) -> Result<()> {
        let data = event_data(call, 2)?;
        self.with(|peer| how(peer, data))
    }

    fn measurement(&self, call: &Call, read: impl FnOnce() -> Result<u32>) -> Result<u32> {
        call.arg(2).check(call.arg(2).is_nil(), "the round trip time cannot be set")?;
        read()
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
        this.measurement(call, || this.with(|peer| peer.round_trip_time().as_millis() as u32))
    });
    class.method("last_round_trip_time", |this: &PeerObject, call| {
        this.measurement(call, || this.field("lastRoundTripTime"))
    });
    class.method("ping_interval", |this: &PeerObject, call| {
        let interval: Option<u32> = call.get(2)?;
        this.with(|peer| {
            interval.inspect(|&interval| peer.set_ping_interval(interval));
            peer.ping_interval().as_millis() as u32
        })
    });
    class.method("timeout", |this: &PeerObject, call| {
        if call.len() > 1 {
            let [limit, minimum, maximum] = call.many::<[Option<u32>; 3]>(2)?.map(Option::unwrap_or_default);
            this.with(|peer| peer.set_timeout(limit, minimum, maximum))?;
        }
        Ok((this.field("timeoutLimit")?, this.field("timeoutMinimum")?, this.field("timeoutMaximum")?))
    });
    class.method("throttle_configure", |this: &PeerObject, call| {
        let (interval, acceleration, deceleration) = call.many(2)?;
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
