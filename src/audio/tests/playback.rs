use super::*;
use crate::sound::Decoder;

fn sweep() -> Decoder {
    Decoder::open("sweep.ogg", include_bytes!("../../../tests/lua/media/sound/sweep.ogg").to_vec().into(), 1).unwrap()
}

#[test]
fn sources_are_summed_sample_for_sample_and_then_end() {
    let sources = [source(2, [100, 200, 300]), source(2, [2, 4])];
    sources[1].controls().volume = 0.5;
    let mixer = Mixer::default();
    mixer.play(&sources);
    assert_eq!(left(&render(&mixer, 8))[LAG..], [101, 202, 300, 0, 0]);
    assert!(mixer.active().is_empty() && !sources[0].is_playing());
}

#[test]
fn static_and_streamed_loops_have_no_gap() {
    let samples = sweep().rest().unwrap();
    let wanted: Vec<_> = samples.iter().copied().step_by(2).cycle().skip(43000).take(3000).collect();
    for source in [Source::from_samples(sweep().format, samples), Source::from_decoder(Arc::new(sweep()))] {
        let source = Arc::new(source.unwrap());
        source.controls().looping = true;
        let mixer = playing(&source);
        mixer.seek(&source, 43000);
        assert_eq!(left(&render(&mixer, 3000 + LAG))[LAG..], wanted);
        assert_eq!(source.position(), 43000 + 3000 + LAG as u64 - 44100);
    }
}

#[test]
fn queued_buffers_follow_each_other_and_are_freed() {
    let format = Format { rate: RATE, bits: 8, channels: 2 };
    let queue = Arc::new(Source::queueable(format, 2).unwrap());
    assert!(queue.enqueue(format, &[129; 8]).unwrap() && queue.enqueue(format, &[127; 8]).unwrap());
    let mixer = playing(&queue);
    let mut output = render(&mixer, 5);
    assert_eq!((queue.free_buffers(), queue.position()), (1, 1));
    queue.enqueue(format, &[130; 2]).unwrap();
    output.extend(render(&mixer, 8));
    assert_eq!(left(&output)[LAG..], [256, 256, 256, 256, -256, -256, -256, -256, 512, 0]);
}

#[test]
fn a_paused_source_is_silent_and_keeps_its_place() {
    let source = sine(2, 441.0);
    let mixer = playing(&source);
    render(&mixer, 100);
    mixer.pause(&mixer.active());
    mixer.skip(1.0);
    assert_eq!((level(&render(&mixer, 100)), source.position()), (Frame::ZERO, 100));
}

#[test]
fn resampling_follows_the_curve_at_any_pitch_and_block_size() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (source, pitch) = (sine(2, 441.0), 0.1 + 4.0 * random.f32());
        source.controls().pitch = pitch;
        let mixer = playing(&source);
        let output: Vec<_> = (0..8).flat_map(|_| render(&mixer, random.usize(1..300))).collect();
        for (index, frame) in output.iter().enumerate().skip(50) {
            assert_near(frame.x, 0.5 * ((index as f32 * pitch - LAG as f32) / 50.0 * TAU).sin(), 0.001);
        }
        assert_eq!(source.position(), (output.len() as f64 * f64::from(pitch)) as u64);
    }
}

#[test]
fn silent_time_does_not_drift() {
    let source = Arc::new(Source::from_decoder(Arc::new(sweep())).unwrap());
    source.controls().looping = true;
    let mixer = playing(&source);
    (0..640).for_each(|_| mixer.skip(1.0 / 128.0));
    assert_eq!(source.position(), 22050);
}

#[test]
fn an_empty_loop_ends() {
    let source = source(1, []);
    source.controls().looping = true;
    render(&playing(&source), 10);
    assert!(!source.is_playing());
}

#[test]
fn volumes_multiply_within_limits_and_change_smoothly() {
    let source = source(2, [8000; 2000]);
    let mixer = playing(&source);
    source.controls().volume = 3.0;
    mixer.listener().volume = 0.5;
    assert_eq!(left(&render(&mixer, 100))[99], 4000);
    source.controls().volume = 0.0;
    source.controls().volume_limits = [0.25, 1.0];
    let glide = left(&render(&mixer, 100));
    assert_eq!((glide[0], glide[49], glide[99]), (3970, 2500, 1000));
}

#[test]
fn a_loud_mix_is_turned_down_and_not_clipped() {
    let mixer = Mixer::default();
    mixer.play(&std::array::from_fn::<_, 8, _>(|_| sine(2, 441.0)));
    assert!(render(&mixer, 1000).iter().all(|frame| frame.x.abs() <= 1.0));
    assert_near(steady_level(&mixer).x, 2.0, 0.02);
}

#[test]
fn surround_sound_is_folded_into_stereo() {
    assert_eq!(left(&render(&playing(&source(6, [1000])), 4))[LAG], 2414);
}
