//! Sound through the real device code, with ALSA's file plugin as the simulated hardware.
#![cfg(target_os = "linux")]

use crate::common::{Outcome, Sandbox};

const CONF: &str = "function love.conf(t) t.modules.window, t.modules.graphics = false, false end";

const PRELUDE: &str = r#"
function waitFor(condition)
  for _ = 1, 20000 do
    if condition() then return end
    love.timer.sleep(0.001)
  end
  error("nothing happened")
end
function hum(frames)
  local data = love.sound.newSoundData(frames, 48000, 16, 2)
  for frame = 0, frames - 1 do data:setSample(frame, 1, 0.25) end
  return love.audio.newSource(data)
end
"#;

/// Runs `code` where `device` describes the only sound device.
fn play(code: &str, device: &str) -> (Sandbox, Outcome) {
    play_with(code, device, None)
}

fn play_with(code: &str, device: &str, switch: Option<&str>) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::new(&[("conf.lua", CONF), ("main.lua", &format!("{PRELUDE}{code}\nlove.event.quit()"))]);
    sandbox.write("alsa.conf", device);
    sandbox.write("microphone.raw", [0.5_f32.to_ne_bytes(); 1 << 18].as_flattened());
    let switch = switch.map(|name| (name, "1"));
    let outcome =
        Outcome::of(sandbox.command().envs(switch).env("ALSA_CONFIG_PATH", sandbox.path("alsa.conf")).arg("game"));
    (sandbox, outcome)
}

fn file_device(output: &str) -> String {
    format!(r#"pcm.default {{ type file slave.pcm {{ type null }} file "{output}" infile "microphone.raw" }}"#)
}

const PLAY_TO_THE_END: &str = r#"
local source = hum(4800)
source:play()
waitFor(function() return not source:isPlaying() end)
"#;

#[test]
fn with_no_device_sources_keep_time_and_nothing_is_printed() {
    let (_, outcome) = play(&format!("{PLAY_TO_THE_END} print(#love.audio.getRecordingDevices())"), "");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.success(), "0\n");
}

#[test]
fn a_device_that_fails_does_not_stop_the_sources() {
    let (_, outcome) =
        play(&format!("love.timer.sleep(0.1) {PLAY_TO_THE_END} print('ended')"), &file_device("/dev/full"));
    assert_eq!(outcome.success(), "ended\n");
}

/// What `device` writes to `speakers.raw` while the left channel hums.
fn samples_heard(device: &str, switch: Option<&str>) -> Vec<f32> {
    let code = r#"
        local source = hum(4800)
        source:setLooping(true)
        source:play()
        -- The device takes silence as fast as it can until the mix reaches it, so the file's size shows nothing.
        waitFor(function()
          local file = io.open("speakers.raw", "rb")
          local tail = file and file:seek("end", -20000) and file:read(20000)
          if file then file:close() end
          return tail and tail:sub(1, 8):find("%Z")
        end)
    "#;
    let (sandbox, outcome) = play_with(code, device, switch);
    outcome.success();
    let bytes = std::fs::read(sandbox.path("speakers.raw")).unwrap();
    bytes.as_chunks().0.iter().map(|&sample| f32::from_ne_bytes(sample)).collect()
}

#[test]
fn the_mix_reaches_the_device_with_or_without_threads_of_ours() {
    for switch in [None, Some("RUNTIME_NO_THREADS")] {
        let samples = samples_heard(&file_device("speakers.raw"), switch);
        assert!(samples.as_chunks().0.iter().any(|&[left, right]| (left - 0.25).abs() < 0.001 && right == 0.0));
    }
}

#[test]
fn a_device_with_one_channel_gets_both() {
    let mono = r#"pcm.default { type multi slaves.only.channels 1 bindings.0 { slave only channel 0 }
        slaves.only.pcm { type file slave.pcm { type null } file "speakers.raw" } }"#;
    assert!(samples_heard(mono, None).iter().any(|sample| (sample - 0.125).abs() < 0.001));
}

#[test]
fn a_microphone_is_recorded_in_the_format_asked_for() {
    let code = r#"
        local device = love.audio.getRecordingDevices()[1]
        local function format(of) return of:getSampleRate(), of:getBitDepth(), of:getChannelCount() end
        print(device == love.audio.getRecordingDevices()[1], #device:getName() > 0, format(device))
        print(device:isRecording(), device:getData(), device:getSampleCount())
        print(pcall(device.start, device, 0))
        print(device:start(100, 16000, 8, 2), device:isRecording(), format(device))
        waitFor(function() return device:getSampleCount() == 100 end)
        local data = device:getData()
        print(data:getSampleCount(), data:getString():byte(200), format(data))
        waitFor(function() return device:getSampleCount() > 0 end)
        print(device:stop():type(), device:isRecording(), device:stop(), device:start(), format(device))
    "#;
    let lines = [
        "true true 8000 16 1",
        "false nil 0",
        "false Invalid number of samples: it must be 1 to 67108864",
        "true true 16000 8 2",
        "100 192 16000 8 2",
        "SoundData false nil true 16000 8 2",
    ];
    let device = file_device("/dev/null") + "\npcm.default.hint.description Simulated";
    assert_eq!(play(code, &device).1.success().replace('\t', " ").lines().collect::<Vec<_>>(), lines);
}
