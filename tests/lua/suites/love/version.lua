local t = ...

t.test("versions of LÖVE 11 are compatible, and no others", function()
  local major, _, revision, codename = love.getVersion()
  t.record(major, revision, codename)
  for _, version in ipairs({ "11.0", "11.4", "11.3.0", "11", "11.99", "0.10.2", "12.0", "eleven", "" }) do
    t.record(version, love.isVersionCompatible(version))
  end
  t.record(love.isVersionCompatible(11, 2, 0), love.isVersionCompatible(0, 10, 2))
end)

t.ours("the version is 11.5", function()
  t.equal({ love._version, love.getVersion() }, { "11.5", 11, 5, 0, "Mysterious Mysteries" })
  t.check(love.isVersionCompatible("11.5"))
end)

t.test("deprecation notices can be switched off", function()
  t.record(love.hasDeprecationOutput())
  love.setDeprecationOutput(false)
  t.record(love.hasDeprecationOutput())
end)
