//! The real window, on Xvfb with openbox, driven by xdotool, and on Wayland with weston.
#![cfg(target_os = "linux")]

mod console;
mod desktop;
mod first_game;
mod love_12;
mod message_boxes;
mod x11;

use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::process::Command;

use crate::common::{Process, Sandbox, wait_until};
pub use desktop::Desktop;
use desktop::SCREEN;

const NO_GRAPHICS: &str = "t.modules.graphics = false";
const SIZE: &str = "select(3, love.window.getSafeArea())";

#[track_caller]
fn wait_for_pixel(desktop: &Desktop, [x, y]: [i16; 2], color: u32) {
    wait_until(&format!("{color:06x} at {x}, {y}"), || x11::pixel(&desktop.display, x, y).unwrap() == color);
}

#[test]
fn an_ordinary_run_prints_nothing() {
    for desktop in Desktop::on_each_backend() {
        for end in ["love.event.quit()", "os.exit()"] {
            let draw = format!("love.graphics.print('Hi') if shown then {end} end shown = true");
            desktop.sandbox.write("game/main.lua", format!("function love.draw() {draw} end"));
            let outcome = desktop.run_game();
            assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(0), "", ""), "{end}");
        }
    }
}

#[test]
fn keys_and_text() {
    let desktop = Desktop::managed().play(NO_GRAPHICS);
    desktop.xdotool("key a shift+1 ctrl+c Return KP_Add");
    #[rustfmt::skip]
    desktop.expect(&[
        "keypressed a a false", "textinput a", "keypressed lshift lshift false", "keypressed 1 1 false", "textinput !",
        "keypressed lctrl lctrl false", "keypressed c c false", "keypressed return return false",
        "keypressed kp+ kp+ false", "textinput +",
    ]);
    desktop.ask("love.keyboard.setKeyRepeat(true), love.keyboard.setTextInput(true, 5, 5, 50, 10)");
    desktop.xdotool("keydown Left");
    desktop.expect(&["keypressed left left false", "keypressed left left true"]);
    assert_eq!(desktop.ask("love.keyboard.isDown('left'), love.keyboard.isDown('a')"), "true false");
    desktop.xdotool("keyup Left");
    desktop.expect(&["keyreleased left left"]);
}

#[test]
fn other_layouts_and_dead_keys() {
    let desktop = Desktop::managed();
    desktop.run("setxkbmap fr,ru -option caps:escape,grp:sclk_toggle");
    let desktop = desktop.play(NO_GRAPHICS);
    let asked = "love.keyboard.getKeyFromScancode('w'), love.keyboard.getKeyFromScancode('['), \
        love.keyboard.getScancodeFromKey('<'), love.keyboard.getKeyFromScancode('2')";
    assert_eq!(desktop.ask(asked), "z unknown nonusbackslash 2");
    // By key code: the places of W, 1, Caps Lock, [ and E on a US keyboard.
    desktop.xdotool("key 25 10 66");
    desktop.expect(&["keypressed z w false", "keypressed 1 1 false", "keypressed escape capslock false"]);
    desktop.xdotool("key 34 26 48");
    #[rustfmt::skip]
    desktop.expect(&[
        "keypressed unknown [ false", "keypressed e e false", "textinput ê", "keypressed unknown ' false", "textinput ù",
    ]);
    desktop.xdotool("key Cyrillic_ef");
    desktop.expect(&["keypressed a a false", "textinput ф"]);
}

#[test]
fn the_window_and_the_pointer_through_sdl() {
    let desktop = Desktop::managed().play(NO_GRAPHICS);
    desktop.xdotool("mousemove 3 700");
    desktop.tell(
        "local ffi = require('ffi')
        ffi.cdef('void *SDL_GL_GetCurrentWindow(void); uint32_t SDL_GetGlobalMouseState(int *x, int *y);')
        local sdl, place = ffi.load('SDL2'), ffi.new('int[2]')
        local window = sdl.SDL_GL_GetCurrentWindow()
        sdl.SDL_SetWindowPosition(window, 120, 90)
        sdl.SDL_SetWindowAlwaysOnTop(window, 1)
        sdl.SDL_RaiseWindow(window)
        sdl.SDL_GetGlobalMouseState(place, place + 1)
        return sdl.SDL_SetWindowOpacity(window, 0.5), place[0], place[1], love.window.getPosition()",
    );
    assert_eq!(desktop.answer(), "0 3 700 120 90 1");
    assert!(desktop.shell("xprop -id $W _NET_WM_WINDOW_OPACITY").ends_with("2147483647"));
    wait_until("the window to be on top", || desktop.shell("xprop -id $W _NET_WM_STATE").contains("ABOVE"));
}

#[test]
fn mouse_buttons_motion_and_wheel() {
    let desktop = Desktop::managed().play(&format!("{NO_GRAPHICS} t.window.x, t.window.y = 100, 100"));
    desktop.xdotool("mousemove 110 120");
    desktop.expect(&["mousefocus true", "mousemoved 10 20 0 0 false"]);
    desktop.xdotool("mousemove 115 118 mousedown 3");
    desktop.expect(&["mousemoved 15 18 5 -2 false", "mousepressed 15 18 2 false 1"]);
    assert_eq!(desktop.ask("love.mouse.isDown(2), love.mouse.isDown(1), love.mouse.getPosition()"), "true false 15 18");
    desktop.xdotool("mouseup 3 click 4 click 7 click --repeat 2 --delay 1 1");
    #[rustfmt::skip]
    desktop.expect(&[
        "mousereleased 15 18 2 false 1", "wheelmoved 0 1", "wheelmoved 1 0",
        "mousereleased 15 18 1 false 1", "mousereleased 15 18 1 false 2",
    ]);
    desktop.ask("love.mouse.setPosition(50, 60)");
    wait_until("the pointer", || desktop.xdotool("getmouselocation").starts_with("x:150 y:160 "));
    desktop.xdotool("mousemove 0 0");
    desktop.expect(&["mousefocus false"]);
}

#[test]
fn grabbed_and_relative_mouse() {
    let desktop = Desktop::managed().play(&format!("{NO_GRAPHICS} t.window.x, t.window.y = 100, 100"));
    desktop
        .ask("love.mouse.setCursor(love.mouse.newCursor(love.image.newImageData(4, 4))), love.mouse.setGrabbed(true)");
    assert!(desktop.xdotool("mousemove 900 700 getmouselocation").starts_with("x:419 y:339 "));
    wait_until("the motion", || desktop.ask("love.mouse.getPosition()") == "319 239");
    desktop.ask("love.mouse.setGrabbed(false), love.mouse.setRelativeMode(true)");
    desktop.xdotool("mousemove_relative 500 0 mousemove_relative -- -9 7");
    desktop.expect(&["mousemoved 319 239 500 0 false", "mousemoved 310 239 -9 7 false"]);
    desktop.ask("love.mouse.setPosition(30, 40), love.mouse.setRelativeMode(false)");
    wait_until("the pointer", || desktop.xdotool("getmouselocation").starts_with("x:130 y:140 "));
    wait_until("the release", || desktop.xdotool("mousemove 900 700 getmouselocation").starts_with("x:900 y:700 "));
}

#[test]
fn the_picture_follows_resizing_and_fullscreen() {
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("t.window.resizable, t.window.x, t.window.y = true, 100, 100");
        wait_for_pixel(&desktop, [415, 335], 0xff0000);
        desktop.xdotool("windowsize $W 400 300");
        desktop.expect(&["resize 400 300"]);
        wait_for_pixel(&desktop, [495, 395], 0xff0000);
        desktop.ask("love.window.setFullscreen(true)");
        desktop.expect(&[&format!("resize {SCREEN}")]);
        wait_for_pixel(&desktop, [1020, 765], 0xff0000);
        desktop.ask("love.window.setFullscreen(false)");
        desktop.expect(&["resize 400 300"]);
        wait_until("the old place", || {
            desktop.ask("love.graphics.getWidth(), love.window.getPosition()") == "400 100 100 1"
        });
        desktop.ask("love.window.close(), love.window.setMode(50, 50, { x = 600, y = 500 })");
        wait_for_pixel(&desktop, [645, 545], 0xff0000);
        wait_for_pixel(&desktop, [495, 395], 0);
    }
}

#[test]
fn the_window_has_the_screens_colours_with_gamma_and_msaa() {
    const DRAW: &str = "function love.draw()
        love.graphics.clear(0.2, 0.4, 0.6, 0.5)
        love.graphics.setColor(1, 0, 0)
        love.graphics.rectangle('fill', 0, 0, 9, 9)
    end";
    for conf in ["", "t.gammacorrect = true", "t.window.msaa = 4"] {
        for desktop in Desktop::on_each_backend() {
            let desktop = desktop.play(&format!("t.window.x, t.window.y, t.window.width = 100, 100, 317 {conf}"));
            desktop.tell(DRAW);
            wait_for_pixel(&desktop, [416, 339], 0x336699);
            wait_for_pixel(&desktop, [108, 108], 0xff0000);
        }
    }
}

#[test]
fn the_screen_keeps_its_picture_for_a_screenshot_and_for_a_frame_that_does_not_clear() {
    const GREEN_CORNER: &str = "love.graphics.setColor(0, 1, 0) love.graphics.rectangle('fill', 0, 0, 10, 10)";
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("t.window.x, t.window.y = 100, 100");
        wait_for_pixel(&desktop, [415, 335], 0xff0000);
        desktop.tell(&format!("function love.graphics.clear() end function love.draw() {GREEN_CORNER} end"));
        wait_for_pixel(&desktop, [105, 105], 0x00ff00);
        wait_for_pixel(&desktop, [415, 335], 0xff0000);
        wait_for_pixel(&desktop, [200, 200], 0x0000ff);
    }
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("");
        desktop.ask("love.graphics.captureScreenshot(function(shot) print('shot', shot:getPixel(315, 235)) end)");
        assert_eq!(desktop.skip_to("shot").pop().unwrap(), "shot\t1\t0\t0\t1");
    }
}

#[test]
fn mode_changes_are_done_when_the_call_returns() {
    let desktop = Desktop::managed().play(NO_GRAPHICS);
    assert_eq!(desktop.ask("love.window.getDisplayCount(), love.window.getDesktopDimensions()"), format!("1 {SCREEN}"));
    assert_eq!(desktop.ask("love.window.getFullscreenModes()[1].width, #love.window.getFullscreenModes(2)"), "1024 0");
    assert_eq!(desktop.ask(&format!("love.window.setMode(200, 100), {SIZE}")), "true 200 100");
    assert_eq!(desktop.ask("love.window.getPosition()"), "412 334 1");
    assert_eq!(desktop.ask(&format!("love.window.setFullscreen(true), {SIZE}")), format!("true {SCREEN}"));
    assert_eq!(desktop.ask(&format!("love.window.setMode(300, 200, {{ resizable = true }}), {SIZE}")), "true 300 200");
    assert_eq!(desktop.ask("love.window.setPosition(40, 50), love.window.getPosition()"), "nil 40 50 1");
    assert_eq!(
        desktop.ask("love.window.maximize(), love.window.isMaximized(), (love.window.getMode())"),
        "nil true 1024"
    );
    assert_eq!(desktop.ask(&format!("love.window.restore(), {SIZE}")), "nil 300 200");
    desktop.ask("love.window.setTitle('Reporter 한글'), love.window.setIcon(love.image.newImageData(512, 512))");
    assert_eq!(desktop.xdotool("getwindowname $W"), "Reporter 한글");
    assert!(desktop.shell("xprop -id $W -len 4 -f _NET_WM_ICON 32c _NET_WM_ICON").ends_with("= 256"));
}

#[test]
fn a_minimised_game_releases_its_keys_and_slows_down() {
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("");
        desktop.xdotool("keydown Shift_L");
        desktop.skip_to("keypressed");
        desktop.xdotool("windowminimize $W");
        desktop.expect(&["keyreleased lshift lshift", "focus false", "visible false"]);
        assert_eq!(desktop.ask("love.window.isMinimized(), love.window.hasFocus()"), "true false");
        desktop.tell(
            "local start = love.timer.getTime()
            for _ = 1, 5 do love.event.pump() end
            return love.timer.getTime() - start",
        );
        assert!(desktop.answer().parse::<f64>().unwrap() > 0.1);
        desktop.tell("love.window.restore()");
        desktop.skip_to("visible true");
        wait_for_pixel(&desktop, [512, 384], 0x0000ff);
    }
}

#[test]
fn a_game_minimised_on_wayland_keeps_running_and_does_not_spin() {
    let main = "local frames, start = 0, nil
        function love.draw()
          frames = frames + 1
          if frames == 5 then start = love.timer.getTime() love.window.minimize() end
          if frames == 45 then love.event.quit(love.timer.getTime() - start > 0.4 and 0 or 2) end
        end";
    let sandbox = Sandbox::new(&[("main.lua", main)]);
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--socket=wayland", "--no-config"]);
    let _weston = Process::start(weston.env("XDG_RUNTIME_DIR", sandbox.path("")));
    wait_until("weston", || UnixStream::connect(sandbox.path("wayland")).is_ok());
    let mut command = sandbox.command();
    command.env("WAYLAND_DISPLAY", "wayland").env("WGPU_BACKEND", "vulkan");
    assert_eq!(Process::start(command.arg("game")).exit_code(), Some(0));
}

#[test]
fn keys_and_fullscreen_work_with_no_window_manager() {
    let desktop = Desktop::bare().play(&format!("{NO_GRAPHICS} t.window.fullscreen = true"));
    assert_eq!(desktop.ask(&format!("love.window.getFullscreen(), {SIZE}")), format!("true {SCREEN}"));
    desktop.xdotool("key q");
    desktop.expect(&["keypressed q q false"]);
}

#[test]
fn closing_the_window_asks_the_game_also_after_a_restart() {
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("");
        desktop.tell("love.event.quit('restart')");
        desktop.expect(&["quit", "focus true"]);
        desktop.ask("rawset(love, 'quit', function() print 'asked' vetoed = not vetoed return vetoed end)");
        for _ in 0..2 {
            x11::close(&desktop.display, desktop.shell("echo $W").parse().unwrap()).unwrap();
            desktop.skip_to("asked");
        }
        assert_eq!(desktop.exit_code(), Some(0));
    }
}

#[test]
fn a_game_whose_window_is_destroyed_quits_or_opens_another() {
    for desktop in Desktop::on_each_backend() {
        let desktop = desktop.play("");
        desktop.ask("rawset(love, 'quit', function() print 'asked' vetoed = not vetoed return vetoed end)");
        wait_for_pixel(&desktop, [512, 384], 0x0000ff);
        desktop.xdotool("windowclose $W");
        desktop.skip_to("asked");
        assert_eq!(
            desktop.ask("love.window.isOpen(), love.window.setMode(50, 50, { x = 600, y = 500 })"),
            "false true"
        );
        wait_for_pixel(&desktop, [645, 545], 0xff0000);
        desktop.xdotool("windowclose $W");
        desktop.skip_to("asked");
        assert_eq!(desktop.exit_code(), Some(0));
    }
}

#[test]
fn a_signal_quits_and_a_second_one_ends_a_stuck_game() {
    for signal in ["INT", "TERM"] {
        let desktop = Desktop::bare().play(NO_GRAPHICS);
        desktop.signal(signal);
        desktop.skip_to("quit");
        assert_eq!(desktop.exit_code(), Some(0));
    }
    let mut desktop = Desktop::bare().play(NO_GRAPHICS);
    desktop.tell("print 'stuck' while true do end");
    desktop.skip_to("stuck");
    wait_until("the end", || {
        desktop.signal("INT");
        desktop.has_ended()
    });
    assert_eq!(desktop.exit_code(), Some(130));
}

#[test]
fn the_error_screen_stays_until_escape() {
    let desktop = Desktop::managed().play("");
    desktop.tell("error('shown \\255')");
    wait_for_pixel(&desktop, [370, 310], 0x292b40);
    desktop.xdotool("key ctrl+c Escape");
    assert_eq!(desktop.exit_code(), Some(1));
}

#[test]
fn a_packed_game_shows_a_message_box_and_restarts() {
    let desktop = Desktop::managed().play_packed(NO_GRAPHICS);
    desktop.tell("return love.window.showMessageBox('Question', 'Save?', { 'A', 'B', enterbutton = 2 })");
    desktop.xdotool("search --sync --onlyvisible --name '^Question' windowactivate --sync; xdotool key Return");
    assert_eq!(desktop.answer(), "2");
    desktop.tell("love.event.quit('restart')");
    desktop.skip_to("quit");
    assert_eq!(desktop.ask("love.filesystem.isFused()"), "true");
}

#[test]
fn dropped_files_and_folders() {
    let desktop = Desktop::managed().play(NO_GRAPHICS);
    desktop.sandbox.write("my 폴더/note.txt", "contents");
    let (window, folder) = (desktop.shell("echo $W").parse().unwrap(), desktop.sandbox.path("my 폴더"));
    x11::drop_on(&desktop.display, window, &folder.join("note.txt")).unwrap();
    desktop.expect(&["filedropped contents"]);
    x11::drop_on(&desktop.display, window, &folder).unwrap();
    desktop.expect(&[&format!("directorydropped {}", folder.display())]);
    assert_eq!(desktop.ask(&format!("love.filesystem.mount('{}', 'in')", folder.display())), "true");
}

#[test]
fn a_dropped_file_is_read_and_written_where_it_lies() {
    let desktop = Desktop::managed().play(NO_GRAPHICS);
    desktop.sandbox.write("note.txt", "one\ntwo");
    let path = desktop.sandbox.path("note.txt");
    desktop.ask("rawset(love, 'filedropped', function(dropped) f = dropped print 'dropped' end)");
    x11::drop_on(&desktop.display, desktop.shell("echo $W").parse().unwrap(), &path).unwrap();
    desktop.skip_to("dropped");
    for (calls, values) in [
        ("f:getFilename()", path.to_str().unwrap()),
        ("f:type(), f:getExtension(), f:getSize(), f:isOpen(), f:getMode()", "DroppedFile txt 7 false c"),
        ("f:open('r'), f:seek(4), f:read(9), f:tell(), f:isEOF(), f:close()", "true true two 7 true true"),
        ("f:lines()(), f:close()", "one true"),
        ("f:open('a'), f:setBuffer('full', 64), f:write('!'), f:flush(), f:getBuffer()", "true true true true full 64"),
        ("f:release()", "true"),
    ] {
        assert_eq!(desktop.ask(calls), values);
    }
    assert_eq!(std::fs::read(path).unwrap(), b"one\ntwo!");
}

#[test]
fn the_clipboard_and_links() {
    let desktop = Desktop::bare().play(NO_GRAPHICS);
    assert_eq!(desktop.ask("love.system.setClipboardText('한글'), love.system.getClipboardText()"), "nil 한글");
    desktop.sandbox.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    std::fs::set_permissions(desktop.sandbox.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(desktop.ask("love.system.openURL('file:///a b')"), "true");
    wait_until("the link", || std::fs::read(desktop.sandbox.path("opened")).is_ok_and(|url| url == b"file:///a b\n"));
}

#[test]
fn a_recorded_window_replays_headless() {
    let options = ["--record", "play.rec", "--screenshot", "played.png"];
    let mut desktop = Desktop::managed().play_with(&options, "t.window.resizable = true");
    desktop.xdotool("mousemove --window $W 10 20 click 1 key a windowsize $W 400 300");
    let mut played = desktop.skip_to("resize 400 300");
    desktop.sandbox.write("map.txt", "the map");
    x11::drop_on(&desktop.display, desktop.shell("echo $W").parse().unwrap(), &desktop.sandbox.path("map.txt"))
        .unwrap();
    played.extend(desktop.skip_to("filedropped the map"));
    desktop.signal("TERM");
    wait_until("the game to end", || desktop.has_ended());

    let sandbox = &desktop.sandbox;
    std::fs::remove_file(sandbox.path("map.txt")).unwrap();
    let replayed =
        sandbox.run(&["--headless", "--replay", "play.rec", "--screenshot", "replayed.png", "game"]).success();
    assert!(replayed.contains(&played.join("\n")), "{played:#?} {replayed}");
    let [played, replayed] = ["played.png", "replayed.png"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    assert!(played == replayed);
}
