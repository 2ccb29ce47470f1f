function love.conf(t)
    t.window.width, t.window.height = 64, 64
    t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
end
