//! What moves a mixer along in real time: the sound device, and the wall clock whenever no device does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use super::device::Speakers;
use super::{Frame, Mixer, Stepper};

const CLOCK_TICK: Duration = Duration::from_millis(5);
/// How long a device may take to open, or to ask for more samples, before the clock takes over.
const PATIENCE: Duration = Duration::from_millis(250);
/// A longer gap between ticks means that the process was suspended, and so were its sounds.
const LONGEST_GAP: Duration = Duration::from_secs(1);
const DEVICE_CHECK: Duration = Duration::from_millis(50);
const DEVICE_RETRY: Duration = Duration::from_secs(3);

pub struct Driver(Arc<Shared>);

struct Shared {
    mixer: Arc<Mixer>,
    stopped: AtomicBool,
    /// When the device last showed life; `None` without one.
    pulse: Mutex<Option<Instant>>,
}

impl Driver {
    /// Keeps time without a sound.
    pub fn silent(mixer: Arc<Mixer>) -> Result<Self> {
        Self::with_clock(mixer, None)
    }

    /// Plays on the default device whenever there is one. Opening it does not delay the caller.
    pub fn audible(mixer: Arc<Mixer>) -> Result<Self> {
        let driver = Self::with_clock(mixer, Some(Instant::now()))?;
        let mixer = driver.0.mixer.clone();
        driver.open_device(move |rate, output| mixer.render(rate, output))?;
        Ok(driver)
    }

    /// Leaves time to the stepper, and plays what that mixes if `is_audible`.
    pub fn following(mixer: Arc<Mixer>, stepper: &Stepper, is_audible: bool) -> Result<Self> {
        let driver = Self(Arc::new(Shared { mixer, stopped: AtomicBool::new(false), pulse: Mutex::default() }));
        if is_audible {
            let backlog = stepper.backlog.clone();
            driver.open_device(move |rate, output| backlog.lock().play(rate, output))?;
        }
        Ok(driver)
    }

    fn open_device(&self, fill: impl Fn(u32, &mut [Frame]) + Clone + Send + 'static) -> Result<()> {
        let shared = self.0.clone();
        thread::Builder::new().name("audio device".into()).spawn(move || shared.keep_device_open(fill))?;
        Ok(())
    }

    fn with_clock(mixer: Arc<Mixer>, pulse: Option<Instant>) -> Result<Self> {
        let shared = Arc::new(Shared { mixer, stopped: AtomicBool::new(false), pulse: Mutex::new(pulse) });
        let driver = Self(shared.clone());
        thread::Builder::new().name("audio clock".into()).spawn(move || shared.keep_time())?;
        Ok(driver)
    }

    /// The threads end soon after. Nothing waits for them, since a sound system can hang.
    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }
}

impl Shared {
    fn is_running(&self) -> bool {
        !self.stopped.load(Ordering::Relaxed)
    }

    fn keep_time(&self) {
        let mut played_until = Instant::now();
        while self.is_running() {
            let (now, pulse) = (Instant::now(), *self.pulse.lock());
            played_until = pulse.map_or(played_until, |pulse| pulse.max(played_until));
            if pulse.is_some_and(|pulse| now - pulse < PATIENCE) {
                thread::sleep(DEVICE_CHECK);
            } else {
                self.mixer.skip((now - played_until).min(LONGEST_GAP).as_secs_f64());
                played_until = now;
                thread::sleep(CLOCK_TICK);
            }
        }
    }

    fn keep_device_open(self: Arc<Self>, fill: impl Fn(u32, &mut [Frame]) + Clone + Send + 'static) {
        while self.is_running() {
            let (shared, fill) = (self.clone(), fill.clone());
            let speakers = Speakers::open(move |rate, output| {
                *shared.pulse.lock() = Some(Instant::now());
                fill(rate, output);
            });
            let opened = Instant::now();
            while self.is_running() && speakers.as_ref().is_ok_and(Speakers::are_working) {
                thread::sleep(DEVICE_CHECK);
            }
            drop(speakers);
            *self.pulse.lock() = None;
            // After unplugged headphones the next device opens at once; a failing one is left to rest.
            thread::sleep(DEVICE_RETRY.saturating_sub(opened.elapsed()));
        }
    }
}
