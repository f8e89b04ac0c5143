//! A clip's time: the game's, less the pauses and restarts.

/// All times are in seconds. It starts out held at 0.
#[derive(Default)]
pub struct ClipClock {
    latest: f64,
    /// What is added to the game's time, unless the clock is held.
    offset: Option<f64>,
}

impl ClipClock {
    pub fn latest(&self) -> f64 {
        self.latest
    }

    pub fn read(&mut self, game_time: f64) -> f64 {
        self.latest = self.offset.map_or(self.latest, |offset| self.latest.max(game_time + offset));
        self.latest
    }

    /// Like [`Self::read`], and a clock that was held goes on.
    pub fn run(&mut self, game_time: f64) -> f64 {
        self.offset.get_or_insert(self.latest - game_time);
        self.read(game_time)
    }

    pub fn hold(&mut self) {
        self.offset = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_on_from_where_it_was_held() {
        let mut clock = ClipClock::default();
        assert_eq!([clock.read(3.0), clock.run(5.0), clock.run(6.0), clock.read(7.0)], [0.0, 0.0, 1.0, 2.0]);
        clock.hold();
        assert_eq!([clock.read(60.0), clock.run(0.5), clock.run(1.0), clock.run(0.75)], [2.0, 2.0, 2.5, 2.5]);
    }
}
