//! The order in which particles are drawn: a ring of links between the slots that hold them.

/// Link 0 closes the ring, and link `slot + 1` belongs to a slot.
pub(super) struct Order {
    above: Vec<u32>,
    below: Vec<u32>,
}

impl Default for Order {
    fn default() -> Self {
        Self { above: vec![0], below: vec![0] }
    }
}

impl Order {
    /// The slot that is drawn last.
    pub fn top(&self) -> Option<usize> {
        (self.below[0] as usize).checked_sub(1)
    }

    /// The slots from the bottom up.
    #[inline]
    pub fn slots(&self) -> impl ExactSizeIterator<Item = usize> {
        let mut link = 0;
        (1..self.above.len()).map(move |_| {
            link = self.above[link] as usize;
            link - 1
        })
    }

    /// Adds a slot after all others, and draws it just above `neighbour`, or else at the bottom.
    pub fn push(&mut self, neighbour: Option<usize>) {
        let (link, below) = (self.above.len() as u32, neighbour.map_or(0, |slot| slot as u32 + 1));
        self.above.push(self.above[below as usize]);
        self.below.push(below);
        self.attach(link as usize);
    }

    /// Removes a slot, whose number goes to the last one.
    pub fn swap_remove(&mut self, slot: usize) {
        let link = slot + 1;
        self.join(self.below[link], self.above[link]);
        self.above.swap_remove(link);
        self.below.swap_remove(link);
        if link < self.above.len() {
            self.attach(link);
        }
    }

    /// Makes a link's neighbours point at it.
    fn attach(&mut self, link: usize) {
        self.join(self.below[link], link as u32);
        self.join(link as u32, self.above[link]);
    }

    fn join(&mut self, lower: u32, upper: u32) {
        self.above[lower as usize] = upper;
        self.below[upper as usize] = lower;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_like_a_list() {
        let (mut random, mut order, mut list) = (fastrand::Rng::with_seed(4), Order::default(), Vec::new());
        for _ in 0..2000 {
            let count = list.len();
            if count > 0 && random.bool() {
                let removed = list.remove(random.usize(..count));
                list.iter_mut().filter(|slot| **slot == count - 1).for_each(|slot| *slot = removed);
                order.swap_remove(removed);
            } else {
                let place = random.usize(..=count);
                order.push(place.checked_sub(1).map(|below| list[below]));
                list.insert(place, count);
            }
            assert_eq!(order.slots().collect::<Vec<_>>(), list);
            assert_eq!(order.top(), list.last().copied());
        }
    }
}
