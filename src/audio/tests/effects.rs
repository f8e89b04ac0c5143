use super::*;
use crate::audio::Domain;
use crate::audio::effects::EffectType;
use crate::named::Named;

/// A mixer that plays the Source through the effect alone.
fn wet(source: Arc<Source>, kind: &str, values: &[(&str, f32)]) -> Mixer {
    let mixer = playing(&source);
    mixer.set_effect("effect", settings(kind, values));
    source.controls().filter = Some(settings("lowpass", &[("volume", 0.0)]));
    source.controls().sends.insert("effect".into(), None);
    mixer
}

/// One sample, which reaches an effect as 16383.
fn click() -> Arc<Source> {
    source(2, [9752])
}

/// The frames that are not silent, counted from the click.
fn echoes(mixer: &Mixer, frames: usize) -> Vec<(usize, i16)> {
    left(&render(mixer, frames)[LAG..]).into_iter().enumerate().filter(|&(_, sample)| sample != 0).collect()
}

/// The levels were measured in the output of LÖVE 11.4.
#[test]
fn filters_are_loves() {
    for (kind, gain, tone, wanted) in [
        ("lowpass", "highgain", 440.0, 0.997),
        ("lowpass", "highgain", 5000.0, 0.1),
        ("highpass", "lowgain", 50.0, 0.011),
        ("bandpass", "lowgain", 250.0, 0.1),
        ("highpass", "lowgain", 1000.0, 0.849),
    ] {
        let source = sine(2, tone);
        source.controls().filter = Some(settings(kind, &[(gain, 0.1)]));
        assert_near(steady_level(&playing(&source)).x, wanted, 0.005);
    }
}

#[test]
fn an_echo_repeats_ever_quieter_on_alternate_sides() {
    let mixer = wet(click(), "echo", &[("delay", 0.02), ("tapdelay", 0.04), ("damping", 0.0), ("spread", 1.0)]);
    assert_eq!(echoes(&mixer, 3500), [(441, 16383), (1764, 8192), (3087, 4096)]);
}

#[test]
fn chorus_and_flanger_delay_and_detune() {
    for kind in ["chorus", "flanger"] {
        let still = wet(click(), kind, &[("delay", 50.0 / RATE as f32), ("depth", 0.0), ("feedback", -0.5)]);
        assert_eq!(echoes(&still, 160), [(50, 16383), (100, -8192), (150, 4096)]);
        // The delay grows by 8 ms in half a second.
        let swaying = wet(sine(2, 2000.0), kind, &[("delay", 0.004), ("depth", 1.0), ("rate", 1.0), ("feedback", 0.0)]);
        assert!(frequency(&swaying).abs_diff(1968) <= 4);
    }
}

#[test]
fn reverb_falls_by_60_decibels_in_its_decay_time() {
    let mixer = wet(click(), "reverb", &[("decaytime", 0.5), ("decayhighratio", 1.0)]);
    let tenths: Vec<_> = render(&mixer, 8 * 2205).chunks(2205).map(|tenth| level(tenth).length()).collect();
    assert_near(20.0 * (tenths[2] / tenths[7]).log10(), 60.0, 3.0);
}

#[test]
fn distortion_evens_out_loud_and_quiet() {
    let [loud, quiet] = [1.0, 0.1].map(|volume| {
        let source = sine(2, 3600.0);
        source.controls().volume = volume;
        steady_level(&wet(source, "distortion", &[("edge", 0.8), ("gain", 0.5)])).x
    });
    assert!(loud > 0.3 && quiet > 0.9 * loud, "{loud} and {quiet}");
}

#[test]
fn a_ring_modulator_multiplies_by_its_wave() {
    let mixer = wet(sine(2, 3000.0), "ringmodulator", &[("frequency", 100.0), ("highcut", 0.0)]);
    assert_near(steady_level(&mixer).x, 0.5_f32.sqrt(), 0.01);
}

#[test]
fn a_compressor_lifts_quiet_sounds_when_enabled() {
    for (enable, wanted) in [(1.0, 0.4), (0.0, 0.2)] {
        let source = sine(2, 440.0);
        source.controls().volume = 0.2;
        assert_near(steady_level(&wet(source, "compressor", &[("enable", enable)])).x, wanted, 0.01);
    }
}

#[test]
fn each_equalizer_band_changes_its_own_frequencies() {
    let bands = [("lowgain", 30.0), ("lowmidgain", 500.0), ("highmidgain", 3000.0), ("highgain", 10000.0)];
    for (band, own_tone) in bands {
        for (_, tone) in bands {
            let level = steady_level(&wet(sine(2, tone), "equalizer", &[(band, 0.5), ("volume", 0.5)])).x;
            assert_near(level, if tone == own_tone { 0.25 } else { 0.5 }, 0.03);
        }
    }
}

#[test]
fn effects_stay_stable_at_the_ends_of_their_ranges() {
    let mut random = fastrand::Rng::with_seed(3);
    let noise = source(2, (0..2000).map(|_| random.i16(..)));
    for kind in EffectType::all().flat_map(|kind| [kind; 8]) {
        let values = kind.parameters().map(|parameter| match parameter.domain {
            Domain::Range(..) => (parameter.name, random.choice([-1e9, 1e9, f32::NAN]).unwrap()),
            _ => (parameter.name, f32::from(random.bool())),
        });
        let values: Vec<_> = values.collect();
        let mixer = wet(noise.clone(), kind.name(), &values);
        assert!(render(&mixer, 6000).iter().all(|frame| frame.is_finite()), "{kind:?} {values:?}");
    }
}
