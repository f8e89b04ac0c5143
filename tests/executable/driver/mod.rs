//! Drivers that refuse, fail and hide the window, with and without a render thread.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{Outcome, Process, Sandbox, wait_until};
use crate::window::Desktop;

const LOCALS: &str = "local t, g = require('tools'), love.graphics local driver = t.driver";

/// A desktop whose games find `stand_in.c` in the place of Vulkan.
fn with_stand_in(desktop: Desktop) -> Desktop {
    let sandbox = &desktop.sandbox;
    sandbox.write("stand_in.c", include_str!("stand_in.c"));
    sandbox.write("game/tools.lua", include_str!("tools.lua"));
    desktop.run(r#"cc -shared -fPIC -o libvulkan.so.1 stand_in.c -ldl -DSYSTEM_VULKAN="\"$(cc -print-file-name=libvulkan.so.1)\"""#);
    desktop
}

fn command(desktop: &Desktop) -> Command {
    let mut command = desktop.sandbox.command();
    command.env("DISPLAY", &desktop.display).env("WGPU_BACKEND", "vulkan");
    command.env("LD_LIBRARY_PATH", desktop.sandbox.path("")).arg("game");
    command
}

/// Runs `code` as a whole game, once with threads and once without.
fn outcomes(desktop: &Desktop, code: &str) -> [Outcome; 2] {
    let ending = "function love.errorhandler(message) io.stderr:write(message) os.exit(1) end
        function love.window.showMessageBox() end";
    desktop.sandbox.write("game/conf.lua", "function love.conf(t) t.modules.audio, t.window.width = false, 200 end");
    desktop.sandbox.write("game/main.lua", format!("{LOCALS} {ending} t.stillDraws() {code} love.event.quit()"));
    [Outcome::of(&mut command(desktop)), Outcome::of(command(desktop).env("RUNTIME_NO_THREADS", "1"))]
}

#[track_caller]
fn passes(code: &str) {
    for outcome in outcomes(&with_stand_in(Desktop::bare()), &format!("{code} t.stillDraws()")) {
        assert!(!outcome.stderr.contains("panicked"), "{outcome:#?}");
        outcome.success();
    }
}

/// What the stand-in answers from the start, and the reason that this gives. The third makes wgpu panic.
const FAILURES_AT_START: [(&str, &str); 7] = [
    ("vkCreateInstance -9", "there is no driver"),
    ("vkCreateDevice -3", "cannot open the device"),
    ("vkCreateDevice -8", "invariant was violated"),
    ("vkCreateShaderModule -13", "cannot compile the built-in shader"),
    ("vkCreateGraphicsPipelines -13", "cannot compile the built-in shader"),
    ("vkGetPhysicalDeviceSurfaceSupportKHR -13", "cannot draw to the window"),
    ("vkCreateSwapchainKHR -3", "cannot draw to the window"),
];

#[test]
fn a_back_end_that_fails_at_start_gives_way_to_the_next() {
    let desktop = with_stand_in(Desktop::bare());
    let main = format!("{LOCALS} t.stillDraws() print((g.getRendererInfo())) love.event.quit()");
    desktop.sandbox.write("game/main.lua", main);
    let run = |answer| Outcome::of(command(&desktop).env("WGPU_BACKEND", "vulkan,gl").env("ANSWER", answer));
    assert_eq!(run("").success(), "Vulkan\n");
    for (answer, _) in FAILURES_AT_START {
        let outcome = run(answer);
        assert!(outcome.stdout == "OpenGL\n" && !outcome.stderr.contains("panicked"), "{answer}: {outcome:#?}");
    }
}

#[test]
fn if_no_back_end_starts_each_gives_its_reason() {
    let desktop = with_stand_in(Desktop::bare());
    desktop.sandbox.write("game/conf.lua", "function love.conf(t) t.window = nil end");
    desktop.sandbox.write("game/main.lua", "print(select(2, pcall(love.window.setMode, 99, 99))) love.event.quit()");
    for (answer, reason) in FAILURES_AT_START {
        let mut command = command(&desktop);
        command.env_remove("WGPU_BACKEND").env("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json").env("ANSWER", answer);
        let message = Outcome::of(&mut command).success();
        let says = |api, reason| message.lines().any(|line| line.starts_with(api) && line.contains(reason));
        assert!(says("Vulkan", reason) && says("OpenGL", "there is no driver"), "{answer}: {message}");
    }
}

#[test]
fn what_does_not_fit_in_video_memory_fails_at_the_call() {
    passes(
        "driver.limit_allocations(40e6)
        local pixels, full = love.image.newImageData(4096, 4096), 'out of memory'
        t.fails({ '4096x4096', '64 MiB', full }, g.newCanvas, 4096, 4096)
        t.fails({ full }, g.newCanvas, 2048, 2048, { msaa = 4 })
        t.fails({ full }, g.newCanvas, 4096, 4096, { format = 'depth32f' })
        t.fails({ full }, g.newImage, pixels)
        t.fails({ full }, g.newArrayImage, { pixels })
        t.fails({ '57 MiB', full }, g.newMesh, 3e6)
        t.fails({ full }, g.newSpriteBatch, g.newCanvas(1, 1), 1e6)
        assert(g.getStats().texturememory < 1e7)",
    );
}

#[test]
fn a_released_canvas_makes_room_for_the_next() {
    passes(
        "for _ = 1, 3 do
          local canvas = g.newCanvas(6000, 6000)
          t.fails({ 'out of memory' }, g.newCanvas, 6000, 6000)
          t.frame(function() g.draw(canvas) end)
          canvas:release()
        end",
    );
}

#[test]
fn opengl_tells_when_memory_runs_out() {
    // Mesa's software driver keeps textures in the process's own memory.
    let main = "local ffi, g = require('ffi'), love.graphics
        ffi.cdef('int setrlimit(int resource, const uint64_t *limits);')
        g.newCanvas(1, 1):newImageData()
        local used = tonumber(io.open('/proc/self/status'):read('*a'):match('VmSize:%s*(%d+)')) * 1024
        local ADDRESS_SPACE = 9
        ffi.C.setrlimit(ADDRESS_SPACE, ffi.new('uint64_t[2]', used + 6e8))
        print(pcall(g.newCanvas, 16384, 16000))
        print(g.newCanvas(1, 1):newImageData():getSize())
        love.event.quit()";
    let sandbox = Sandbox::new(&[("main.lua", main)]);
    let mut command = sandbox.command();
    command.env("WGPU_BACKEND", "gl").env("LIBGL_ALWAYS_SOFTWARE", "1").args(["--headless", "game"]);
    let expected = "Cannot create a texture of 16384x16000 pixels (1000 MiB): the graphics device is out of memory";
    assert_eq!(Outcome::of(&mut command).success(), format!("false\t{expected}\n4\n"));
}

#[test]
fn opengl_is_told_whether_to_wait_for_the_display() {
    let desktop = Desktop::without_shared_memory();
    desktop.sandbox.write("egl.c", include_str!("egl.c"));
    // An empty library lends its name, so that the stand-in depends on the system's EGL by path and not on itself.
    desktop.run(
        r#"system=$(cc -print-file-name=libEGL.so.1)
        cc -shared -o system.so -x c /dev/null -Wl,-soname,"$system"
        cc -shared -fPIC -o libEGL.so.1 egl.c -DSYSTEM_EGL="\"$system\"" -Wl,--no-as-needed system.so -ldl"#,
    );
    desktop.sandbox.write("game/conf.lua", "function love.conf(t) t.window.vsync = 0 end");
    let main =
        "for _, vsync in ipairs({ 1, 0 }) do love.window.setVSync(vsync) love.graphics.present() end love.event.quit()";
    desktop.sandbox.write("game/main.lua", main);
    assert_eq!(Outcome::of(command(&desktop).env("WGPU_BACKEND", "gl")).success(), "0\n1\n0\n");
}

#[test]
fn a_shader_that_the_driver_refuses_fails_at_the_call() {
    passes(
        "for _, name in ipairs({ 'vkCreateGraphicsPipelines', 'vkCreateShaderModule' }) do
          for _, result in ipairs({ t.OUT_OF_MEMORY, t.UNKNOWN }) do
            local code = ('vec4 effect(vec4 c, Image i, vec2 u, vec2 x) { return c * %d.0; }'):format(#name - result)
            driver.answer(name, result)
            t.fails({ 'Cannot create shader', 'driver refused' }, g.newShader, code)
            driver.answer(name, 0)
            g.setShader(g.newShader(code))
            t.frame()
            g.setShader()
            t.stillDraws()
          end
        end",
    );
}

#[test]
fn what_fails_only_in_a_frame_is_one_error() {
    passes(
        "local function failsOnce(name, words, draw)
          driver.answer(name, t.OUT_OF_MEMORY)
          local messages = t.failures(draw)
          driver.answer(name, 0)
          assert(#messages == 1 and messages[1]:find(words), table.concat(messages, '\\n'))
          t.stillDraws()
        end
        failsOnce('vkCreateGraphicsPipelines', 'driver refused', function()
          g.setBlendMode('screen')
          g.print('a new pipeline')
          g.setBlendMode('alpha')
        end)
        failsOnce('vkCreateImage', 'out of memory', function() g.stencil(function() g.points(1, 1) end) end)

        -- The atlas cannot grow, and then starts small again.
        driver.answer('vkCreateImage', t.OUT_OF_MEMORY)
        t.fails({ 'out of memory' }, function()
          t.frame(function() g.draw(g.newImage(love.image.newImageData(512, 512))) end)
          t.frame()
        end)
        driver.answer('vkCreateImage', 0)
        t.stillDraws()

        driver.limit_allocations(1e6)
        t.fails({ 'out of memory' }, function()
          t.frame(function() for _ = 1, 2e5 do g.points(1, 1) end end)
          t.frame()
        end)
        driver.limit_allocations(1e9)",
    );
}

#[test]
fn a_lost_device_is_one_clear_error_wherever_it_shows() {
    let desktop = with_stand_in(Desktop::bare());
    let all = "vkQueueSubmit vkWaitSemaphores vkGetSemaphoreCounterValue vkAcquireNextImageKHR vkQueuePresentKHR \
        vkCreateSwapchainKHR vkAllocateMemory vkCreateImage vkCreateBuffer vkCreateImageView vkEndCommandBuffer";
    for names in all.split_whitespace().chain([format!("{all} vkQueueWaitIdle vkDeviceWaitIdle").as_str()]) {
        let code = format!(
            "for name in ('{names}'):gmatch('%S+') do driver.answer(name, t.LOST) end
            for width = 201, 220 do
              love.window.setMode(width, 100)
              for _ = 1, 5 do t.frame() end
              t.stillDraws()
              g.newCanvas(4096, 4096):release()
            end"
        );
        for outcome in outcomes(&desktop, &code) {
            let errors = outcome.stderr.matches("The graphics device was lost").count();
            assert!(outcome.code == Some(1) && errors == 1, "{names}: {outcome:#?}");
            assert!(!outcome.stderr.contains("panicked"), "{names}: {outcome:#?}");
        }
    }
}

#[test]
fn a_device_that_is_lost_as_the_game_quits_is_no_error() {
    let code = "function love.quit()
          for name in ('vkQueueWaitIdle vkDeviceWaitIdle vkWaitSemaphores vkGetSemaphoreCounterValue'):gmatch('%S+') do
            driver.answer(name, t.LOST)
          end
        end";
    for outcome in outcomes(&with_stand_in(Desktop::bare()), code) {
        assert!(outcome.code == Some(0) && !outcome.stderr.contains("panicked"), "{outcome:#?}");
    }
}

#[test]
fn a_window_with_no_area_is_not_drawn_to_even_before_the_game_is_told() {
    passes(
        "local function shown()
          t.stillDraws()
          return driver.count('vkQueuePresentKHR')
        end
        driver.take_area_away(1)
        local before = math.max(shown(), shown())
        assert(shown() == before)
        driver.take_area_away(0)
        assert(shown() == before + 1)",
    );
}

#[test]
fn a_minimised_or_covered_window_is_not_drawn_to() {
    let mut desktop = with_stand_in(Desktop::managed());
    desktop.sandbox.write("game/conf.lua", "function love.conf(t) t.window.title = 'Reporter' end");
    desktop.launch(command(&desktop));
    desktop.skip_to("focus true");
    let is_drawn_to = || {
        desktop.tell(&format!(
            "{LOCALS} t.stillDraws()
            local before = driver.count('vkQueuePresentKHR')
            t.stillDraws()
            return driver.count('vkQueuePresentKHR') > before"
        ));
        desktop.answer() == "true"
    };
    assert!(is_drawn_to());
    desktop.xdotool("windowminimize $W");
    desktop.skip_to("visible false");
    assert!(!is_drawn_to());
    desktop.xdotool("windowactivate $W");
    wait_until("pictures after the restore", is_drawn_to);

    desktop.sandbox.write("cover/conf.lua", "function love.conf(t) t.window.fullscreen = true end");
    desktop.sandbox.write("cover/main.lua", "");
    let cover = Process::start(desktop.sandbox.command().env("DISPLAY", &desktop.display).arg("cover"));
    wait_until("no pictures under the cover", || !is_drawn_to());
    drop(cover);
    wait_until("pictures after the cover", is_drawn_to);
}

#[test]
fn with_vsync_the_next_picture_is_taken_before_its_frame_begins() {
    passes(
        "assert(love.window.getVSync() == 1)
        for _ = 1, 20 do
          t.stillDraws()
          assert(driver.count('vkAcquireNextImageKHR') == driver.count('vkQueuePresentKHR') + 1)
        end",
    );
}

#[test]
fn uploads_between_draws_need_no_submission() {
    passes(
        "local image, mesh = g.newImage(love.image.newImageData(8, 8)), g.newMesh(1e5, 'triangles')
        local function submissions(changes)
          t.stillDraws()
          local before = driver.count('vkQueueSubmit')
          t.frame(function()
            for index = 1, changes do
              image:replacePixels(love.image.newImageData(1, 1))
              mesh:setVertex(index, 1, 1)
              g.draw(image)
              g.draw(mesh)
            end
          end)
          t.stillDraws()
          return driver.count('vkQueueSubmit') - before
        end
        submissions(1)
        assert(submissions(30) <= submissions(1) + 1)",
    );
}
