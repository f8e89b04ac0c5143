use fastrand::Rng;
use flate2::Crc;
use glam::{DVec2, UVec2};

use super::*;
use crate::host::fs;
use crate::host::input::joystick::{Change, Description, Guid, Hat};
use crate::host::input::{Key, Scancode, Touch, TouchPhase};
use crate::named::Named;

fn every_input(random: &mut Rng) -> Vec<Input> {
    let position = DVec2::new(random.f64() * 800.0, -random.f64());
    let (scancode, touch) = (Scancode::find("kp ").unwrap(), Touch { id: 7, position, pressure: random.f64() });
    let pad = Description { name: "Pad \"2\"".into(), guid: Guid([9; 16]), product: [1, 2, 3], ..Default::default() };
    let changes = [
        Change::Connected(pad.clone()),
        Change::Connected(Description { buttons: 4, axes: 2, hats: 1, mapping: Some("a:b0".into()), ..pad }),
        Change::Button(3, true),
        Change::Axis(1, random.f32()),
        Change::Hat(0, Hat::LeftUp),
        Change::Disconnected,
    ];
    let others = [
        Input::KeyPressed(Key::find("\"").unwrap(), scancode),
        Input::KeyReleased(scancode),
        Input::Text("100% 한\r\n".into()),
        Input::Composition { text: String::new(), start: 1, length: 2 },
        Input::MouseMoved { position, delta: position / 3.0, by_touch: true },
        Input::MouseButton { button: 2, down: true, clicks: 3, by_touch: false },
        Input::Wheel(position),
        Input::Touch(TouchPhase::Pressed, touch),
        Input::Touch(TouchPhase::Moved, touch),
        Input::Touch(TouchPhase::Released, touch),
        Input::Focus(false),
        Input::MouseFocus(true),
        Input::Visible(true),
        Input::Resized(UVec2::new(640, 480)),
        Input::Dropped("1/my map".into()),
        Input::Quit,
    ];
    changes.map(|change| Input::Joystick(5, change)).into_iter().chain(others).collect()
}

/// Three frames and a part of a fourth, with every kind of line.
fn sample() -> (Recording, Vec<u8>) {
    let (mut random, file) = (Rng::with_seed(1), tempfile::NamedTempFile::new().unwrap());
    let header = Header {
        version: VERSION,
        start: 1e9 + random.f64(),
        is_virtual: false,
        api: Some(Api::parse(b"0.9").unwrap()),
        arguments: vec!["a b".into(), String::new()],
    };
    let mut writer = Writer::new(file.reopen().unwrap(), &header).unwrap();
    let stored = |path: &str, content| StoredFile { path: path.into(), modified: 5, content };
    let (save, dropped) = (stored("slots/1", Some((0..=255).collect())), stored("1/my map", None));
    writer.save("my game", &save);
    writer.dropped(&dropped);
    let mut inputs = every_input(&mut random).into_iter();
    let mut frames = VecDeque::new();
    for number in 1..=4 {
        let table = Datum::Table(vec![(Datum::Number(1.0), Datum::Table(Vec::new()))]);
        let values =
            vec![Datum::Nil, Datum::Boolean(true), Datum::Number(f64::INFINITY), Datum::Text(vec![255]), table];
        let frame = Frame {
            times: [(random.f64(), 1), (random.f64(), 3)].into(),
            inputs: inputs.by_ref().take(6).map(|input| (number, input)).collect(),
            answers: vec![Answer { question: "os.date".into(), occasion: number, values }],
            end: (number < 4).then(|| FrameEnd { time: random.f64(), digest: random.u32(..) }),
        };
        frame.times.iter().for_each(|&(time, count)| (0..count).for_each(|_| writer.time(time)));
        frame.inputs.iter().for_each(|(poll, input)| writer.input(*poll, input));
        frame.answers.iter().for_each(|answer| writer.answer(answer));
        frame.end.inspect(|&end| writer.end_frame(end));
        frames.push_back(frame);
        writer.flush(Ending::Running).unwrap();
        assert_eq!(Recording::read(file.path(), None).unwrap().ending, Ending::Running);
    }
    writer.flush(Ending::Quit).unwrap();
    let saves = vec![("my game".into(), save)];
    (Recording { header, saves, dropped: vec![dropped], frames, ending: Ending::Quit }, fs::read(file.path()).unwrap())
}

fn problem(bytes: &[u8]) -> String {
    format!("{:#}", Recording::parse(bytes, None).unwrap_err())
}

/// Makes the checksums fit the lines again, so that a change reaches the rest of the parser.
fn reseal(bytes: &[u8]) -> Vec<u8> {
    let (mut sealed, mut checksum) = (Vec::new(), Crc::new());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let is_sealed = (line.starts_with(b"frame ") || line.starts_with(b"end ")) && line.len() > 9;
        let body = &line[..line.len() - if is_sealed { 9 } else { 0 }];
        checksum.update(body);
        let seal = if is_sealed { format!("{:08x}\n", checksum.sum()) } else { String::new() };
        checksum.update(seal.as_bytes());
        sealed.extend([body, seal.as_bytes()].concat());
    }
    sealed
}

fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    const PIECES: &[&str] = &[" ", "\n", "\"", "%", "{ ", "-", "nan", "1e999", "99999999999999999999", "../", "é"];
    let (mut bytes, at) = (bytes.to_vec(), random.usize(..bytes.len() - 1));
    match random.u8(..4) {
        0 => bytes[at] ^= 1 << random.u8(..8),
        1 => drop(bytes.drain(at..(at + random.usize(1..80)).min(bytes.len() - 1))),
        2 => drop(bytes.splice(at..at, random.choice(PIECES).unwrap().bytes())),
        _ => drop(bytes.splice(at..at, bytes[random.usize(..=at)..=at].to_vec())),
    }
    bytes
}

#[test]
fn what_is_written_is_read_back_also_after_an_editor_on_windows() {
    let (recording, bytes) = sample();
    assert_eq!(Recording::parse(&bytes, None).unwrap(), recording);
    let edited = format!("\u{feff}{}\r\n", String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
    assert_eq!(Recording::parse(edited.as_bytes(), None).unwrap(), recording);
}

#[test]
fn every_cut_is_noticed_and_leaves_the_frames_before_it() {
    let (recording, bytes) = sample();
    for length in 1..bytes.len() - 1 {
        let problem = problem(&bytes[..length]);
        assert!(problem.starts_with("it is cut off"), "{length}: {problem}");
        if problem.contains("`--frames 2`") {
            let part = Recording::parse(&bytes[..length], Some(2)).unwrap();
            assert!(part.frames.range(..2).eq(recording.frames.range(..2)));
        }
    }
    assert!(problem(&bytes[..bytes.len() - 5]).contains("`--frames 3`"));
}

#[test]
fn damage_is_refused_unless_it_changes_nothing() {
    let ((recording, bytes), mut random) = (sample(), Rng::with_seed(2));
    for _ in 0..3000 {
        match Recording::parse(&damage(&bytes, &mut random), None) {
            Ok(read) => assert_eq!(read, recording),
            Err(error) => assert!(error.to_string().starts_with("it "), "{error:#}"),
        }
    }
}

#[test]
fn damage_with_fitting_checksums_never_panics() {
    let (bytes, mut random) = (sample().1, Rng::with_seed(3));
    assert_eq!(reseal(&bytes), bytes);
    let refused = (0..3000).filter(|_| Recording::parse(&reseal(&damage(&bytes, &mut random)), None).is_err()).count();
    assert!((1000..3000).contains(&refused), "{refused}");
}

#[test]
fn what_could_harm_the_replaying_machine_is_refused() {
    let deep = format!("answer \"q\" 1 {}", "{ 1 ".repeat(100_000));
    let huge_pad = format!("input 1 joystick 0 added \"\" {} 0 0 0 99999999999 0 0 false", "0".repeat(32));
    for (line, expected) in [
        ("save \"game\" \"a/../../b\" 0 \"\"", "a relative path"),
        ("dropped \"/b\" 0 \"\"", "a relative path"),
        ("input 1 drop \"../b\"", "a relative path"),
        ("time 1e300 1", "a time in seconds"),
        (&deep, "nested too deeply"),
        (&huge_pad, "up to 1024"),
    ] {
        let problem = problem(&reseal(format!("runtime-recording 1\n{line}\nend quit 00000000\n").as_bytes()));
        assert!(problem.starts_with("it is damaged at line 2: ") && problem.contains(expected), "{problem}");
    }
}

#[test]
fn a_newer_version_is_refused_whatever_follows() {
    assert!(problem(b"runtime-recording 3 compressed\n\xff\x00").starts_with("it is from a newer runtime"));
}
