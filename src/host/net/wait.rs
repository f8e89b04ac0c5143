//! Waiting for sockets, which are all non-blocking.

use std::io;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::{AsFd, BorrowedFd};
use socket2::Socket;

/// Some systems count a `poll` in 32-bit milliseconds.
const LONGEST_POLL: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, PartialEq)]
pub enum Interest {
    Read,
    Write,
}

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// A negative time, like one too long to count, never runs out.
    pub fn after(seconds: f64) -> Self {
        Self(crate::host::time::after(seconds))
    }

    pub fn remaining(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

/// Waits until a socket is ready, has failed, or the time is up. Returns which of them will not block.
fn wait(sockets: &[(BorrowedFd, Interest)], deadline: Deadline) -> io::Result<Vec<bool>> {
    if sockets.is_empty() {
        std::thread::sleep(deadline.remaining());
        return Ok(Vec::new());
    }
    let flags = |interest| if interest == Interest::Read { PollFlags::IN } else { PollFlags::OUT };
    let mut watched: Vec<_> = sockets.iter().map(|(socket, interest)| PollFd::new(socket, flags(*interest))).collect();
    loop {
        let time = Timespec::try_from(deadline.remaining().min(LONGEST_POLL)).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&time)) {
            Ok(0) if !deadline.remaining().is_zero() => {}
            Ok(_) => return Ok(watched.iter().map(|socket| !socket.revents().is_empty()).collect()),
            Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Like [`wait`], for descriptors that a script names.
pub fn wait_for_descriptors(descriptors: &[(u32, Interest)], deadline: Deadline) -> io::Result<Vec<bool>> {
    // SAFETY: the number is not -1, and is only polled, which reports one that is not open as ready.
    let borrow = |number: u32| unsafe { BorrowedFd::borrow_raw(number.min(i32::MAX as u32) as _) };
    wait(&descriptors.iter().map(|&(number, interest)| (borrow(number), interest)).collect::<Vec<_>>(), deadline)
}

/// Waits for one socket, and fails if the time runs out.
pub fn wait_for(socket: &Socket, interest: Interest, deadline: Deadline) -> io::Result<()> {
    if wait(&[(socket.as_fd(), interest)], deadline)?[0] { Ok(()) } else { Err(io::ErrorKind::TimedOut.into()) }
}
