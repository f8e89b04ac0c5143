//! Images, fonts, shaders and sounds get new contents under the objects that the game holds.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::session::Session;
use crate::common::Sandbox;

fn encoded(picture: RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn square(side: u32, color: [u8; 3]) -> Vec<u8> {
    encoded(RgbImage::from_pixel(side, side, Rgb(color)))
}

/// An image font with one white glyph.
fn glyph(width: u32) -> Vec<u8> {
    encoded(RgbImage::from_fn(width + 2, 8, |x, _| Rgb(if (1..=width).contains(&x) { [255; 3] } else { [255, 0, 0] })))
}

/// Eight bits a sample.
fn silence(channels: u16, rate: u32, seconds: u32) -> Vec<u8> {
    let (per_second, size) = (rate * u32::from(channels), rate * u32::from(channels) * seconds);
    let sizes = [36 + size, 16, rate, per_second, size].map(u32::to_le_bytes);
    let [kind, channels, bits] = [1, channels, 8].map(u16::to_le_bytes);
    let format = [&kind[..], &channels, &sizes[2], &sizes[3], &channels, &bits].concat();
    [b"RIFF", &sizes[0][..], b"WAVEfmt ", &sizes[1], &format, b"data", &sizes[4], &vec![128; size as usize]].concat()
}

fn game(main: &str, name: &str, content: impl AsRef<[u8]>) -> Session {
    game_for("11.5", main, name, content)
}

fn game_for(version: &str, main: &str, name: &str, content: impl AsRef<[u8]>) -> Session {
    let sandbox = Sandbox::new(&[("main.lua", main)]);
    sandbox.write(&format!("game/{name}"), content);
    Session::start(sandbox, &format!("t.version = '{version}'"))
}

#[test]
fn images() {
    let main = "local g = love.graphics
        hero = g.newImage('art/hero.png')
        hero:setFilter('nearest')
        local batch, viaData = g.newSpriteBatch(hero), g.newImage(love.image.newImageData('art/hero.png'))
        batch:add(20, 0)
        local painted = love.image.newImageData('art/hero.png')
        painted:mapPixel(function() return 1, 1, 1, 1 end)
        painted = g.newImage(painted)
        g.newImage('art/hero.png'):release()
        function love.draw() g.draw(hero) g.draw(batch) g.draw(viaData, 40, 0) g.draw(painted, 60, 0) end";
    let mut game = game(main, "art/hero.png", square(4, [255, 0, 0]));
    game.put("game/art/hero.png", &square(8, [0, 0, 255])[..30]);
    game.wait_for("Error: art/hero.png: ");
    assert_eq!(game.ask("hero:getWidth()"), "4");
    game.save("art/hero.png", square(8, [0, 0, 255]));
    assert_eq!(game.ask("hero:getWidth(), (hero:getFilter())"), "8 nearest");
    let (_, picture) = game.quit();
    let colors = [6, 22, 42, 62].map(|x| picture[(x, 2)].0);
    assert_eq!(colors, [[0, 0, 255], [0, 0, 255], [0, 0, 255], [255; 3]]);
    assert_eq!(picture[(2, 295)].0, [0; 3], "the error is gone");
}

#[test]
fn fonts() {
    let main = "font = love.graphics.newImageFont('font.png', 'a')
        font:setLineHeight(2)
        text = love.graphics.newText(font, 'aa')
        function love.draw() love.graphics.draw(text) love.graphics.print('a', font, 0, 20) end";
    let mut game = game(main, "font.png", glyph(3));
    game.save("font.png", glyph(10));
    assert_eq!(game.ask("font:getWidth('a'), text:getWidth(), font:getLineHeight()"), "10 20 2");
    let (_, picture) = game.quit();
    assert_eq!([picture[(17, 4)].0, picture[(7, 24)].0], [[255; 3]; 2]);
}

#[test]
fn the_pages_of_a_bitmap_font() {
    let description = "info face=\"a\" size=8 unicode=1\ncommon lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1
page id=0 file=\"page.png\"\nchar id=97 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n";
    let main = "local font = love.graphics.newFont('a.fnt') function love.draw() love.graphics.print('a', font) end";
    let sandbox = Sandbox::new(&[("main.lua", main), ("a.fnt", description)]);
    sandbox.write("game/page.png", square(8, [255, 0, 0]));
    let mut game = Session::start(sandbox, "");
    game.save("page.png", square(8, [0, 255, 0]));
    assert_eq!(game.quit().1[(4, 4)].0, [0, 255, 0]);
}

#[test]
fn an_image_that_is_only_looked_for_or_opened_still_reloads_in_place() {
    let main = "io.open('game/a.png'):close()
        local file, data = love.filesystem.newFile('a.png', 'r'), love.filesystem.newFileData('a.png')
        a, b = love.graphics.newImage(file), love.graphics.newImage(data)
        c = love.graphics.newImage(love.filesystem.newFile('a.png'))
        local late = love.filesystem.newFile('a.png') late:open('r') d = love.graphics.newImage(late)";
    let mut game = game(main, "a.png", square(4, [0; 3]));
    game.sandbox.write("game/a.png", square(8, [0; 3]));
    game.wait_for("Reloaded a.png");
    assert_eq!(game.ask("a:getWidth(), b:getWidth(), c:getWidth(), d:getWidth()"), "8 8 8 8");
}

#[test]
fn images_and_chunks_in_every_version() {
    for version in ["0.8.0", "0.9.2", "0.10.2", "12.0"] {
        let main = "image, level = love.graphics.newImage('a.png'), love.filesystem.load('level.lua')()";
        let sandbox = Sandbox::new(&[("main.lua", main), ("level.lua", "return { 1 }")]);
        sandbox.write("game/a.png", square(4, [0; 3]));
        let mut game = Session::start(sandbox, &format!("t.version = '{version}'"));
        game.save("a.png", square(8, [0; 3]));
        game.save("level.lua", "return { 2 }");
        assert_eq!(game.ask("image:getWidth(), level[1]"), "8 2", "{version}");
    }
}

#[test]
fn pixels_that_the_game_has_read_restart_it() {
    let main = "local data = love.image.newImageData('map.png')
        image, red = love.graphics.newImage(data), data:getPixel(0, 0)";
    let mut game = game(main, "map.png", square(4, [0; 3]));
    assert!(game.restart_by("game/map.png", square(4, [255; 3])).starts_with("map.png has changed"));
    assert_eq!(game.ask("red"), "1");
}

#[test]
fn a_sheet_of_the_kit_is_cut_again() {
    let main = "sheet = require('kit').Sheet({ image = love.graphics.newImage('a.png'), frameWidth = 4 })";
    let mut game = game(main, "a.png", square(8, [0; 3]));
    game.edit("main.lua", &[("= 4", "= 2")]);
    assert_eq!(game.ask("sheet.count, sheet:quad(2):getViewport()"), "16 2 0 2 2");
    game.save("a.png", square(4, [0; 3]));
    assert_eq!(game.ask("sheet.count, sheet:quad(3):getViewport()"), "4 0 2 2 2");
}

#[test]
fn shaders_keep_what_was_sent() {
    let main = "local g = love.graphics
        local shaders = { g.newShader('tint.glsl'), g.newShader('// mine\\n' .. love.filesystem.read('tint.glsl')) }
        for _, shader in ipairs(shaders) do shader:send('sent', 0, 1) end
        function love.draw()
          for index, shader in ipairs(shaders) do g.setShader(shader) g.rectangle('fill', index * 10, 0, 10, 10) end
        end";
    let code = "uniform float sent[2]; uniform float preset = 0.0;
        vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) { return vec4(sent[1], preset, 0.0, 1.0); }";
    let mut game = game(main, "tint.glsl", code);
    game.change("tint.glsl", &[("return", "retrn")]);
    game.wait_for("Error: tint.glsl: ");
    let edits = [("retrn", "return"), ("uniform", "uniform vec4 new; uniform"), ("= 0.0", "= 1.0")];
    game.edit("tint.glsl", &[&edits[..], &[("sent[1], preset, 0.0", "new.x, preset, sent[1]")]].concat());
    let (_, picture) = game.quit();
    assert_eq!([picture[(15, 5)].0, picture[(25, 5)].0], [[0, 255, 255]; 2]);
}

#[test]
fn sounds_play_on() {
    let main = "music, effect = love.audio.newSource('a.wav', 'stream'), love.audio.newSource('a.wav', 'static')
        copy = effect:clone()
        music:setLooping(true) music:setVolume(0.5) music:play()
        effect:play() effect:pause() effect:seek(0.5)";
    let mut game = game(main, "a.wav", silence(1, 8000, 1));
    game.save("a.wav", silence(2, 16000, 2));
    assert_eq!(
        game.ask("music:getDuration(), music:getChannelCount(), music:getVolume(), music:isPlaying()"),
        "2 2 0.5 true"
    );
    assert_eq!(game.ask("effect:tell(), effect:getDuration(), copy:getDuration()"), "0.5 2 2");
}

#[test]
fn textures_and_their_views_in_12() {
    let main = "local g = love.graphics
        hero, layers = g.newTexture('hero.png', { debugname = 'hero' }), g.newArrayTexture({ 'hero.png', 'hero.png' })
        local view = g.newTextureView(layers, { layerstart = 2 })
        local layer = g.newTextureView(view, { type = '2d' })
        g.newTextureView(layers, {}):release()
        function love.draw() g.draw(hero) g.drawLayer(layers, 2, 20, 0) g.draw(layer, 40, 0) end";
    let mut game = game_for("12.0", main, "hero.png", square(4, [255, 0, 0]));
    game.save("hero.png", square(8, [0, 0, 255]));
    assert_eq!(game.ask("hero:getWidth(), hero:getDebugName()"), "8 hero");
    let (_, picture) = game.quit();
    assert_eq!([6, 26, 46].map(|x| picture[(x, 2)].0), [[0, 0, 255]; 3]);
}

#[test]
#[cfg_attr(windows, ignore = "Wine draws with OpenGL, which has no compute shaders on Windows")]
fn compute_shaders_keep_their_options_and_buffers() {
    let main = "local g = love.graphics
        local options, buffer = { defines = { START = 5 } }, g.newBuffer('uint32', 1, { shaderstorage = true })
        local code = '// mine\\n' .. love.filesystem.read('sum.glsl')
        local shaders = { g.newComputeShader('sum.glsl', options), g.newComputeShader(code, options) }
        for _, shader in ipairs(shaders) do shader:send('Sums', buffer) end
        function sum(index)
          buffer:clear()
          g.dispatchThreadgroups(shaders[index], 1)
          return g.readbackBuffer(buffer):getUInt32(0)
        end";
    let code = "layout(local_size_x = 1) in; buffer Sums { uint sums[]; };
        void computemain() { sums[0] = uint(START + 10); }";
    let mut game = game_for("12.0", main, "sum.glsl", code);
    game.edit("sum.glsl", &[("10", "20")]);
    assert_eq!(game.ask("sum(1), sum(2)"), "25 25");
}

#[test]
fn pixel_effects_of_0_8() {
    let main = "local g = love.graphics
        local effect = g.newPixelEffect('tint.glsl')
        function love.draw() g.setPixelEffect(effect) g.rectangle('fill', 0, 0, 10, 10) end";
    let code = "vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) { return vec4(1.0, 0.0, 0.0, 1.0); }";
    let mut game = game_for("0.8.0", main, "tint.glsl", code);
    game.edit("tint.glsl", &[("1.0, 0.0, 0.0", "0.0, 1.0, 0.0")]);
    assert_eq!(game.quit().1[(5, 5)].0, [0, 255, 0]);
}
