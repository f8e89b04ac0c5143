function love.conf(t)
  t.window.title = "Modules"
  t.window.width, t.window.height = 960, 540

  -- A module that is switched off is never started, and is nil: love.physics == nil.
  t.modules.audio = false
  t.modules.sound = false
  t.modules.joystick = false
  t.modules.physics = false
  t.modules.touch = false
  t.modules.video = false
end
