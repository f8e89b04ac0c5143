//! An ENet host that can wait, with what lua-enet has and `rusty_enet` lacks.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rusty_enet::{Compressor, Event, EventNoRef, HostSettings, Packet, Peer, PeerID, RangeCoder};

use crate::host::net::{Deadline, Link};

/// Resends and pings are due even while nothing arrives.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// `rusty_enet` takes a compressor only with a new host, and games turn it on later.
struct SwitchedCoder {
    coder: RangeCoder,
    is_on: Rc<Cell<bool>>,
}

impl Compressor for SwitchedCoder {
    fn compress(&mut self, pieces: &[&[u8]], length: usize, output: &mut [u8]) -> usize {
        if self.is_on.get() { self.coder.compress(pieces, length, output) } else { 0 }
    }

    fn decompress(&mut self, bytes: &[u8], output: &mut [u8]) -> usize {
        self.coder.decompress(bytes, output)
    }
}

pub struct Host {
    pub enet: rusty_enet::Host<Link>,
    /// ENet's clock at the last service, in milliseconds.
    pub service_time: u32,
    compresses: Rc<Cell<bool>>,
    /// The events that were passed over in the search for one peer's packet.
    skipped: VecDeque<EventNoRef>,
}

impl Host {
    pub fn new(address: SocketAddr, settings: HostSettings) -> Result<Self> {
        let link = Link::bind(address)?;
        let compresses = Rc::new(Cell::new(false));
        let coder = SwitchedCoder { coder: RangeCoder::new(), is_on: compresses.clone() };
        let settings = HostSettings { compressor: Some(Box::new(coder)), ..settings };
        let enet = rusty_enet::Host::new(link, settings).map_err(|error| anyhow!("{error}"))?;
        Ok(Self { enet, service_time: 0, compresses, skipped: VecDeque::new() })
    }

    pub fn compress(&self) {
        self.compresses.set(true);
    }

    /// The next event among those that have already arrived.
    pub fn check_events(&mut self) -> Option<EventNoRef> {
        self.skipped.pop_front().or_else(|| self.enet.check_events().map(Event::no_ref))
    }

    /// Sends and receives until there is an event or the time is up.
    pub fn service(&mut self, deadline: Deadline) -> io::Result<Option<EventNoRef>> {
        if let Some(event) = self.skipped.pop_front() {
            return Ok(Some(event));
        }
        loop {
            self.service_time = self.enet.now().as_millis() as u32;
            let (event, remaining) = (self.enet.service()?.map(Event::no_ref), deadline.remaining());
            if event.is_some() || remaining.is_zero() {
                return Ok(event);
            }
            self.enet.socket().wait(Deadline::after(remaining.min(LONGEST_WAIT).as_secs_f64()))?;
        }
    }

    /// The next packet that has arrived from one peer, with its channel.
    pub fn receive_from(&mut self, sender: PeerID) -> Option<(Packet, u8)> {
        self.skipped.extend(std::iter::from_fn(|| self.enet.check_events().map(Event::no_ref)));
        let is_wanted = |event: &EventNoRef| matches!(event, EventNoRef::Receive { peer, .. } if *peer == sender);
        match self.skipped.remove(self.skipped.iter().position(is_wanted)?)? {
            EventNoRef::Receive { packet, channel_id, .. } => Some((packet, channel_id)),
            _ => None,
        }
    }
}

/// A number from ENet's record of a peer, such as `connectID`, which `rusty_enet` shows only through `Debug`.
pub fn peer_field(peer: &Peer<Link>, name: &str) -> Result<u32> {
    let text = format!("{peer:?}");
    let value = text.split_once(&format!(" {name}: ")).and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
    value.with_context(|| format!("ENet does not report a peer's {name}"))
}
