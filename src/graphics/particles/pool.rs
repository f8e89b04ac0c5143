//! A system's live particles, packed without gaps so that they can be moved in groups.

use glam::Vec4;

use super::motion::{LANES, Particle, Sprite};
use super::order::Order;
use super::{InsertMode, Settings};
use crate::math::RandomGenerator;

/// The last group may have unused lanes.
#[derive(Default)]
pub(super) struct Pool {
    groups: Vec<Particle<Vec4>>,
    sprites: Vec<[Sprite; LANES]>,
    order: Order,
    /// The slots whose particles died in this update. Kept for its memory.
    dead: Vec<usize>,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.order.slots().len()
    }

    #[inline]
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = &Sprite> {
        let sprites = self.sprites.as_flattened();
        self.order.slots().map(move |slot| &sprites[slot])
    }

    pub fn insert(&mut self, particle: Particle<f32>, sprite: Sprite, mode: InsertMode, random: &RandomGenerator) {
        let slot = self.len();
        self.order.push(match mode {
            InsertMode::Top => self.order.top(),
            InsertMode::Bottom => None,
            InsertMode::Random => Some((random.next_bits() % (slot as u64 + 1)) as usize).filter(|&other| other < slot),
        });
        self.fit_groups();
        self.replace(slot, (particle, sprite));
    }

    pub fn advance(&mut self, dt: f32, settings: &Settings) {
        let (count, mut dead) = (self.len(), std::mem::take(&mut self.dead));
        for (index, (group, sprites)) in self.groups.iter_mut().zip(&mut self.sprites).enumerate() {
            *sprites = group.advance(dt, settings);
            let ended = group.time_left.cmple(Vec4::ZERO).bitmask();
            if ended != 0 {
                dead.extend((0..LANES).filter(|lane| ended >> lane & 1 == 1).map(|lane| index * LANES + lane));
            }
        }
        dead.retain(|&slot| slot < count);
        if settings.insert_mode == InsertMode::Random && dead.len() > 1 {
            self.remove_from_the_bottom_up(&mut dead);
        }
        // From the last slot back, so that the particle that fills a gap is alive.
        dead.drain(..).rev().for_each(|slot| self.swap_remove(slot));
        self.dead = dead;
        self.fit_groups();
    }

    /// Random insertion picks a slot, so survivors must end up in the same slots as in LÖVE.
    fn remove_from_the_bottom_up(&mut self, dead: &mut Vec<usize>) {
        dead.clear();
        dead.extend(self.order.slots().filter(|slot| self.groups[slot / LANES].time_left[slot % LANES] <= 0.0));
        // Where the particle from each of the last slots has moved to.
        let survivors = self.len() - dead.len();
        let mut moved_to = vec![0; dead.len()];
        for mut slot in dead.drain(..) {
            while slot >= self.len() {
                slot = moved_to[slot - survivors];
            }
            self.swap_remove(slot);
            moved_to[self.len() - survivors] = slot;
        }
    }

    fn swap_remove(&mut self, slot: usize) {
        let last = self.replace(self.len() - 1, Default::default());
        self.replace(slot, last);
        self.order.swap_remove(slot);
    }

    fn replace(&mut self, slot: usize, (particle, sprite): (Particle<f32>, Sprite)) -> (Particle<f32>, Sprite) {
        let (group, lane) = (slot / LANES, slot % LANES);
        (self.groups[group].replace(lane, particle), std::mem::replace(&mut self.sprites[group][lane], sprite))
    }

    fn fit_groups(&mut self) {
        let count = self.len().div_ceil(LANES);
        if count > self.groups.capacity() {
            crate::memory::note_growth(count * size_of::<(Particle<Vec4>, [Sprite; LANES])>());
        }
        self.groups.resize_with(count, Default::default);
        self.sprites.resize_with(count, Default::default);
    }
}
