-- What every object, every kind of Data and every kind of joint has in common.
local t = ...
local ffi, scene, sounds = require("ffi"), require("harness.physics"), require("media.sound")
local physics = love.physics

local function wave() return sounds.file("a.wav", sounds.wave(80, 16, 2)) end

local function bodies()
  local world = physics.newWorld()
  return scene.ball(world, 0, 0), scene.ball(world, 5, 0), world
end

local DATA = {
  ByteData = function() return love.data.newByteData("bytes") end,
  CompressedData = function() return love.data.compress("data", "lz4", "text") end,
  CompressedImageData = function()
    local header = love.data.pack("string", ">c6I2I2I2I2I2", "PKM 10", 0, 4, 4, 4, 4)
    return love.image.newCompressedData(love.filesystem.newFileData(header .. "12345678", "a.pkm"))
  end,
  DataView = function() return love.data.newDataView(love.data.newByteData("bytes"), 1, 3) end,
  FileData = function() return love.filesystem.newFileData("text", "a.txt") end,
  GlyphData = function() return love.font.newTrueTypeRasterizer(12):getGlyphData("A") end,
  ImageData = function() return love.image.newImageData(1, 1, "rgba8", "1234") end,
  SoundData = function() return love.sound.newSoundData(wave()) end,
}

local JOINTS = {
  FrictionJoint = function(a, b) return physics.newFrictionJoint(a, b, 0, 0) end,
  GearJoint = function(a, b, world)
    local base = physics.newBody(world)
    return physics.newGearJoint(physics.newRevoluteJoint(base, a, 0, 0), physics.newRevoluteJoint(base, b, 0, 0))
  end,
  MotorJoint = function(a, b) return physics.newMotorJoint(a, b) end,
  MouseJoint = function(a) return physics.newMouseJoint(a, 0, 0) end,
  PrismaticJoint = function(a, b) return physics.newPrismaticJoint(a, b, 0, 0, 1, 0) end,
  PulleyJoint = function(a, b) return physics.newPulleyJoint(a, b, 0, -9, 5, -9, 0, 0, 5, 0) end,
  RevoluteJoint = function(a, b) return physics.newRevoluteJoint(a, b, 0, 0) end,
  RopeJoint = function(a, b) return physics.newRopeJoint(a, b, 0, 0, 5, 0, 9) end,
  WeldJoint = function(a, b) return physics.newWeldJoint(a, b, 0, 0) end,
  WheelJoint = function(a, b) return physics.newWheelJoint(a, b, 0, 0, 1, 0) end,
}

local OTHERS = {
  BezierCurve = function() return love.math.newBezierCurve(0, 0, 1, 1) end,
  Body = bodies,
  ChainShape = function() return physics.newChainShape(false, 0, 0, 9, 9) end,
  Channel = love.thread.newChannel,
  CircleShape = function() return physics.newCircleShape(1) end,
  Contact = function()
    local world = select(3, bodies())
    scene.run(world, 1)
    return world:getContacts()[1], world
  end,
  Cursor = function() return love.mouse.newCursor(love.image.newImageData(2, 2)) end,
  Decoder = function() return love.sound.newDecoder(wave()) end,
  EdgeShape = function() return physics.newEdgeShape(0, 0, 9, 9) end,
  File = function() return love.filesystem.newFile("main.lua") end,
  Fixture = function()
    local body, _, world = bodies()
    return body:getFixtures()[1], world
  end,
  PolygonShape = function() return physics.newRectangleShape(9, 9) end,
  RandomGenerator = love.math.newRandomGenerator,
  Rasterizer = function() return love.font.newTrueTypeRasterizer(12) end,
  Source = function() return love.audio.newSource(wave(), "static") end,
  Thread = function() return love.thread.newThread("\n") end,
  Transform = love.math.newTransform,
  VideoStream = function() return love.video.newVideoStream("media/video/silent.ogv") end,
  World = physics.newWorld,
}

local function testEach(makers, body)
  local names = {}
  for name in pairs(makers) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do
    t.test(name, function()
      local object = body(makers[name])
      t.equal({ object:type(), tostring(object):match("^%w+") }, { name, name })
      for _, kind in ipairs({ name, "Object", "Data", "Joint", "Shape", "Stream", "Drawable", "absent" }) do
        t.record(kind, object:typeOf(kind))
      end
      t.record(object:release(), object:release())
    end)
  end
end

testEach(DATA, function(make)
  local data = make()
  t.equal(ffi.string(data:getPointer(), data:getSize()), data:getString())
  t.equal(ffi.string(data:getFFIPointer(), data:getSize()), data:getString())
  t.record(data:getSize(), type(data:getPointer()), type(data:getFFIPointer()))
  return data
end)

testEach(JOINTS, function(make)
  local a, b, world = bodies()
  local joint, mine = make(a, b, world), {}
  t.record(joint:getUserData(), joint:isDestroyed(), world:getJointCount())
  joint:setUserData(mine)
  t.check(joint:getUserData() == mine)
  joint:destroy()
  t.record(joint:isDestroyed(), world:getJointCount())
  t.recordError(joint.getUserData, joint)
  return joint
end)

-- LÖVE frees a World that only its parts refer to.
local kept
testEach(OTHERS, function(make)
  kept = { make() }
  return kept[1]
end)

t.test("a Decoder tells its format", function()
  local decoder = OTHERS.Decoder()
  t.record(decoder:getSampleRate(), decoder:getBitDepth(), decoder:getChannelCount())
end)
