//! Particle systems, up to where each particle is and what it looks like. Nothing here draws.
//!
//! A system takes the same random numbers as LÖVE's, in the same order, so a game that gives all
//! its systems one default-seeded generator sees the same particles.

mod motion;
mod order;
mod pool;
mod settings;
mod spawn;

use anyhow::{Result, ensure};
use glam::Vec2;

use self::motion::Sprite;
use self::pool::Pool;
pub use self::settings::{Area, Distribution, InsertMode, MAX_STOPS, Settings};
use crate::math::RandomGenerator;

/// The largest buffer size. Memory is only taken for particles that exist.
pub const MAX_PARTICLES: u32 = 1 << 22;

/// The emitter lifetime that never ends.
const FOREVER: f32 = -1.0;

/// How many emissions a full system skips one by one, which rounds as in LÖVE, before it jumps.
const MAX_SKIPPED_EMISSIONS: u32 = 1 << 16;

pub struct Emitter {
    pub settings: Settings,
    /// Particles are spread along the way from where the emitter was at the last update to here.
    pub position: Vec2,
    previous_position: Vec2,
    pub is_active: bool,
    capacity: u32,
    rate: f32,
    /// The time that has passed and has not been spent on emissions.
    unspent_time: f32,
    lifetime: f32,
    time_left: f32,
    pool: Pool,
}

impl Emitter {
    pub fn new(capacity: f64) -> Result<Self> {
        Ok(Self {
            settings: Settings::default(),
            position: Vec2::ZERO,
            previous_position: Vec2::ZERO,
            is_active: true,
            capacity: checked_capacity(capacity)?,
            rate: 0.0,
            unspent_time: 0.0,
            lifetime: FOREVER,
            time_left: FOREVER,
            pool: Pool::default(),
        })
    }

    /// An emitter with the same settings, at the start of its life and with no particles.
    pub fn fresh_copy(&self) -> Self {
        let settings = self.settings.clone();
        Self { settings, pool: Pool::default(), unspent_time: 0.0, time_left: self.lifetime, ..*self }
    }

    pub fn count(&self) -> u32 {
        self.pool.len() as u32
    }

    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    pub fn set_capacity(&mut self, capacity: f64) -> Result<()> {
        self.capacity = checked_capacity(capacity)?;
        self.reset();
        Ok(())
    }

    /// Particles per second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    pub fn set_rate(&mut self, rate: f32) -> Result<()> {
        ensure!(rate >= 0.0 || rate.is_nan(), "Invalid emission rate: {rate} is below 0");
        self.rate = rate;
        // Time saved up at a low rate would otherwise come out as one burst.
        self.unspent_time = self.unspent_time.min(rate.abs().recip());
        Ok(())
    }

    pub fn lifetime(&self) -> f32 {
        self.lifetime
    }

    pub fn set_lifetime(&mut self, lifetime: f32) {
        (self.lifetime, self.time_left) = (lifetime, lifetime);
    }

    /// Moves the emitter without leaving a trail.
    pub fn jump_to(&mut self, position: Vec2) {
        (self.position, self.previous_position) = (position, position);
    }

    pub fn is_paused(&self) -> bool {
        !self.is_active && self.time_left < self.lifetime
    }

    pub fn is_stopped(&self) -> bool {
        !self.is_active && self.time_left >= self.lifetime
    }

    pub fn stop(&mut self) {
        self.is_active = false;
        self.rewind();
    }

    pub fn reset(&mut self) {
        self.pool = Pool::default();
        self.rewind();
    }

    fn rewind(&mut self) {
        (self.time_left, self.unspent_time) = (self.lifetime, 0.0);
    }

    pub fn emit(&mut self, count: u32, random: &RandomGenerator) {
        if self.is_active {
            (0..count.min(self.capacity - self.count())).for_each(|_| self.spawn(1.0, random));
        }
    }

    pub fn update(&mut self, dt: f32, random: &RandomGenerator) {
        if dt == 0.0 {
            return;
        }
        self.pool.advance(dt, &self.settings);
        if self.is_active {
            self.emit_over(dt, random);
            self.time_left -= dt;
            if self.lifetime != FOREVER && self.time_left < 0.0 {
                self.stop();
            }
        }
        self.previous_position = self.position;
    }

    fn emit_over(&mut self, dt: f32, random: &RandomGenerator) {
        let interval = self.rate.abs().recip();
        self.unspent_time += dt;
        let (span, mut skipped) = (self.unspent_time - interval, 0);
        while self.unspent_time > interval {
            if self.count() < self.capacity {
                self.spawn(1.0 - (self.unspent_time - interval) / span, random);
            } else if skipped < MAX_SKIPPED_EMISSIONS {
                skipped += 1;
            } else {
                // `max` turns the NaN of an infinite time or rate into 0.
                self.unspent_time = (self.unspent_time % interval).max(0.0);
                return;
            }
            self.unspent_time -= interval;
        }
    }

    /// Adds a particle at `progress`, from 0 to 1, along the emitter's last move.
    fn spawn(&mut self, progress: f32, random: &RandomGenerator) {
        let origin = self.previous_position + (self.position - self.previous_position) * progress;
        let (particle, sprite) = spawn::spawn(&self.settings, origin, random);
        self.pool.insert(particle, sprite, self.settings.insert_mode, random);
    }

    /// The particles, from the bottom one to the top one.
    #[inline]
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = &Sprite> {
        self.pool.sprites()
    }
}

fn checked_capacity(capacity: f64) -> Result<u32> {
    let is_valid = (1.0..=MAX_PARTICLES.into()).contains(&capacity);
    ensure!(is_valid, "Invalid ParticleSystem size: {capacity} (expected 1 to {MAX_PARTICLES})");
    Ok(capacity as u32)
}
