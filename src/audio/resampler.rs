//! Plays a feed at any speed.

use super::Frame;
use super::feed::Feed;

/// Cubic interpolation over the last four frames. It never reads ahead, so the feed's position is
/// exact, and the output lags by three frames.
#[derive(Default)]
pub struct Resampler {
    history: [Frame; HISTORY],
    /// How far playback has got into the feed's next frame.
    fraction: f64,
}

const HISTORY: usize = 4;

impl Resampler {
    /// Fills `output`, taking `step` frames of the feed for each. Returns false if the feed ran out.
    pub fn render(
        &mut self,
        feed: &mut Feed,
        looping: bool,
        step: f64,
        input: &mut Vec<Frame>,
        output: &mut [Frame],
    ) -> bool {
        let start = self.fraction;
        let consumed = self.consume(step * output.len() as f64);
        input.clear();
        input.extend(self.history);
        let lasts = feed.append(consumed, looping, input);
        input.resize(HISTORY + consumed, Frame::ZERO);
        self.history.copy_from_slice(&input[consumed..]);
        if step == 1.0 && start == 0.0 {
            output.copy_from_slice(&input[1..=output.len()]);
        } else {
            for (index, frame) in output.iter_mut().enumerate() {
                let at = start + step * index as f64;
                let first = (at as usize).min(consumed);
                *frame = catmull_rom(&input[first..first + HISTORY], (at - first as f64) as f32);
            }
        }
        lasts
    }

    /// Lets `frames` frames of the feed pass unheard.
    pub fn skip(&mut self, feed: &mut Feed, looping: bool, frames: f64) -> bool {
        feed.advance(self.consume(frames), looping, |_| ())
    }

    fn consume(&mut self, frames: f64) -> usize {
        let total = self.fraction + frames;
        self.fraction = total.fract();
        total as usize
    }
}

/// The curve through four frames, `t` of the way from the second to the third.
#[inline]
fn catmull_rom(frames: &[Frame], t: f32) -> Frame {
    let (a, b, c, d) = (frames[0], frames[1], frames[2], frames[3]);
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
