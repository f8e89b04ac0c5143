local t = ...
require("harness.kit")
local zstd = require("kit.internal.zstd")

-- `count` pieces, picked from `choices` with a bias to the first.
local function sample(count, choices)
  local pieces, seed = {}, 1
  for index = 1, count do
    seed = seed * 16807 % 2147483647
    pieces[index] = choices[math.floor((seed % 100) ^ 2 * #choices / 10000) + 1]
  end
  return table.concat(pieces)
end

local TEXT = sample(700, { "the ", "slime ", "hops ", "over ", "a ", "mossy ", "wall ", "quickly", ".\n", "Zap! " })
local TILES = sample(500, { ("\0\0\0\0"):rep(3), "\1\0\0\0", "\2\0\0\0", "\7\0\0\128", "\44\1\0\0" })
local SMALL = sample(300, { "\0", "\1", "\2", "\3", "\4", "\5", "\6", "\7", "\8", "\9" })
local NOISE = sample(1500, { "e", "t", "a", "o", "i", "n", "s", "h", "r", "d", "l", "u", "c", "m", "f", "w", "y", "p" })
local FAR = TEXT:sub(1, 200) .. ("\0"):rep(270000) .. TEXT:sub(1, 203)

-- Each was made by `zstd OPTIONS FILE` (1.5.4) from a file with its `content`, and is written in Base64.
local FIXTURES = {
  { content = TILES, options = "-3 --no-check", packed = [[
    KLUv/WBIDjUOAOQCAAABAAAAAgIAAAAHAACALAEBAgEBAAEBAAIAAQIBAQECAQEAAQIBAgABAQICAYEXqHGzZQzhBYgYxtjZBhJgEjR8BOF4hCCS
    CIwkgVgkFiktSDpXQGohl8m1vAJcNniGqvPYwhKdkPy2/IpiEO4ts7d5azFkbdXf5tewAeBA//LPpnfx25gZw+15MWVf5JpPMjajHucL4bnvmgMu
    oJ4DXug2IJ+rVObXwUAEHZAGzwO+AbGEsjnzNjnw2BvHk4lEa2E7rC0bVvigFTSMHLh+0iNOuAsGVo4fODM5hDy/DF3/Lbr/tbzCOK3Gv6A6LM/2
    Np4Bz2y6eFfwzi7V8qwVk6V3N6mZluxDyK6OXMYR4zSX7nVr8id0iMjuvaY/R1tnYWEa/GEZdjs8vIG+K5I12Em/9KR8zzk5GK1xtDyU1XtJPbdw
    7/R61QN7UzttxXyjhcTtnjxG7wSP04JwtXs5fi3B5DJZ9qsHfXeKObzyrgbMiy0OB20diiUN1mMBT+85YcX7FPKYHWd/Gt5SjQ64RH1XGMsfv8FZ
    3f3Przsj+3NvjQfpBUQoe3T6zg1K4Q+waTXHXxabd5ODXtEFD3z5WNXE+gc=
  ]] },
  { content = TEXT, options = "-19 --zstd=wlog=10", packed = [[
    KLUv/UQAeQtkBwDSAw0SoLsBIImize/QyTb//92zdwUP/F8XEA/o46nrrSGFJSDwu3eYp2ynLlTZGF83H2zEiqkrY6ihU2Fn3xAQYpyy7CEkwrAA
    gYGUrJsBl+gFfxK+WVxjYFApTWQTJhD2lgYwI2+IG9EqX/5HJQrrHTWyhxqnPorb7tHOmWxfPZ4LIZkUKWSiGiLRThGzIUinmd3fQ38vhdjsam1o
    xH7BPhy+g0D94Mlix9D2umRXNXMO+St+nGphPGBk2QbZ9HbOjEA5bSg0yQbDQUZBotSr+NQhDK1vmkWDBTHnc1kcDLOltrTZnwZLLdyrAlwFACgu
    CmFhYVfoIAJCjFJ4BxEwBBRJYDyBccZS0wEsLYmjfcjO9mMjHCpoLZj4t8cJSALfz42EhcSmEBhUhQ7dFsYh5kAIXzM6fE1FOFrCVNiB6oW80VL3
    1PKDSL84SMcoSw/P0J5lsvtjz9tgBf5qL7LZw46MuI4e7TTkQIogI2mST2dw/zitGvS4HhT7U8zD/x6rkH5M3m962r4pS2b5JPbyHcF4ZIueYX6z
    g4QFADh0LgphYWFhV+gQEGIMUnUPETAEGEeASIFBxDJMGgO6uRiyCzQqqySFa9ByPC4g1E0fD4sQJqeOo7G3VeYsC3VM9iRCLu8w7KV2US9aeGNI
    0TLt3TsRaVXPtq4c1+4UZjshaOkQR7SVLaVivOxNPuPGTxNo3XknfqXewG3wcWWxG5w5kvvW1x5Iay4eicGwucX4U+YkkQJMeJipN4hwob6F+LiB
    /b6EBqJYuOE5iSZ19QAAMGFaYXAhIAz8NRrgPDQWFNsyh1exQbc8tKETAv0RpQgZwg==
  ]] },
  { content = SMALL, options = "-1 --no-content-size", packed = [[
    KLUv/QQATQQA5tEeiDIiEREQHAAcAB0AUvvgE/6aYPMSzRkFLJQNX1tq7fD7ZwR7WdzgAd10XAMF1h9qaodaLfhTRXfU2wbKT/Hrp+F1eAEQBbvx
    fbJgNNU1yttPDRcPL2krPdg0uDOviiejA/ExhV8ClIsHOQv6c+XL8b/N494K0E+HGvdYAwD7lEB13vhYAA0+CiFD
  ]] },
  { content = NOISE, options = "-19 --zstd=wlog=10", packed = [[
    KLUv/UQA3AQUEAAKQPQHEbCpAzwVDG2XsQ3GKsMwDMUFegB2AHcAd2vL3uQxYjrqBQKFwthgh6xjReTRTVynYrVeeem0bie/rJIWLjk6kTZUbeTK
    zt+RGF8mbMnEaBWH1+fASHQ/a4XoY9IYyb5aBFnDOs0eB76Y+/VVn9p4bMm0E7w3vqvi5Dgq0Symwjld6ucum5gi/Ly1l1TDnmQoCneI7EShQfzG
    7qRXBo1DYEf7kOG8s5dQ8/mdaKB6iHH1voD7F05/2xk0wkJZck3ecNsB6XB5oSnZkVH/1Hsd2o5QucPr5Dl/3IIjUo/W7cSmHOFoEkTpKlrUnoyD
    ECyay8lHi+TDCbAbMi69cHL3rYH3NIQ3Tb49I5II20dCx0BqDsRYiL4JQcCkRWHHgln1/PxdLrdhtg+eEdmqR1Vc+DiEb0X36RziCWb7jY8uRnoz
    5l5E8o8BATYrqOR6s7T8iItET6NJncZy9UmMjHscsGVotfa+OLXP0QJ8BklyB7TWccQp/Ce7o3X/7GqrxtdifEwgNBHUKoXo6/fS40WKVY5pqAVb
    KVR8xh0wO1sAI2UxWBCm0SiXxmyOEzr+AWLZcria2GiyOAN1bAedgBTbJBug602sYKL4HuVmJOmia5aT60RUE1iebhqHVQOSC7XLyjyHfnVoqLGd
    yIFIPPl1LNwR5X1953cC0WZLcgcAhQcAxx07OgA6ADwAypAaUuhsFdE6jr59uMz/CsMMSIba/ox0FVqcFaFHHWp1TmbvHj7r5PUkwwMIETQoZ+he
    OZkPyZpfB9uTK7UU8k5QOKnuPLSch0AIV7ELHA229I28pldQMkLFiKxhjziWsefyBzBU3lTmfKEnQs0VGCGNoAZrUSK2QTfrcgGnXPoILUreg8ep
    yraoYRABATZslJKUgxz7HOtFk7CQoCKfztsoQUk+dBsg3sarkKL5tAE5eTM+9qfLZr/aNNr6TuOWVcAZ+izfxlPWelLYH5IK0WILxVRAWxkNNc36
    9dm3IkSyXzA6LD4AC9kGhg==
  ]] },
  { content = NOISE, options = "-1", packed = [[
    KLUv/WTcBDUXAMpdhAsSsDUddIhsw+5i3IOSfcMwDIsIsACuALYAWexwMmjGH7fcl+iveo3Xg+edkyBKU3PRevINQq4XXAw+2iMfRuB6QIad003M
    tjTujpV3z+TbzdKFtcnju2PQiwNQhq+hDEmmmuTz4iVTMUontDNWL4NfUsEKFzxNYA3UGjgq8/cU3ykI1ynxVcXhtDFgYN5NGl1uAgyKYB8lktWQ
    xqqHAV8C+/RFm9Z4XCdoJ3dtfFOFwe9DolgKBfOx081NNQmat/lqL4hGPcHQDHYDYixEv4QgwKQ9UaZCMOq4ebsYXiO4NmeBwBb9oV66h+V9Ne3P
    OMSTw3b7Hl2M8xUE9ybBNwUI4KqSBdNXYeFG3BT9jB40BoWjR1Jk2MOASnXVau8L03o8F8BmECRmgLY6jPiE/1P3TPfHprZobL2sMUOD+IMycx4F
    +Q1x/eoDhtHGXkKDx23MceghvlT7Aty38Hm7LMgRUmLJDfAGuwxwDoYWek4ZOfuf2unQ9gyjXx8M8b+iDsORga4341yUC6tmfnagkTGItXvYJINW
    c+oMyCQ5UKzyWvkEG4INPi2+vwOEHpItQpdbv3YeL1CkYoKGVqh0QsVmmAFV5grAOFiCK3nnHMXOh8VhQr83gBS22I0mdU4WZmTHZXIESKmDUwNp
    tUmVwxPbJx585Ny0YjGYPgQVgcLPPeMwajhioXVJiMbyR5YDjcsEjkvx5JOpcL/Ee9rGzcTlwYXEPgnmtY+TpoBTDDj5YGzqP5erPrXnq7R9xi2p
    AFa5FX59H2zVoKg3BNHl4gqlUMirfJXFIH167FczCfYLnIfFp0WJuAZ6kC4XwJRLP3NR0B54mCJsCxrBHUCAGjVKycFBTG1M9eYkpCOHyB/zNUoS
    yZZ2AIivcSqkF2za64mV1gl4JxkMIhsPLeYhMi/1urhz4DrbwBvUCpSMUHGSNOrvvvLVXP4ADIQXUWC20DGzOAJGwCJZFJBWorRKvat+AQAL2QaG
  ]] },
  { content = FAR, options = "-3", packed = [[
    KLUv/aRDIAQAZAMAZAN0aGUgaG9wcyBtb3NzeSBvdmVyIHRoZXNsaW1lIHdhbGx0aGVhIC4KcXVpY2tseWFaYXAhYQAUADT/eBaFPSgZd1U1UtaA
    YGLQSsJNBByGpBUCqgEXBFru1SRh1AZCEQPUIDZz4GyouLMJAgAQAIUAACAAcXVpAgDFvQ8QBXTfgyvXg53u
  ]] },
}
for _, fixture in ipairs(FIXTURES) do
  fixture.packed = love.data.decode("string", "base64", (fixture.packed:gsub("%s", "")))
end

-- What the program seldom writes is put together here. `zstd -d` unpacks these frames to the same contents.
local MAGIC, RAW, REPEATED, COMPRESSED = "\40\181\47\253", 0, 1, 2

local function number(value, size) return love.data.pack("string", "<I" .. size, value) end
local function block(kind, body, size) return number((size or #body) * 8 + kind * 2, 3) .. body end
local function frame(...) return MAGIC .. "\0\80" .. table.concat({ ... }) .. "\1\0\0" end

-- Every sequence is the same: no literals, and 3 bytes from the second latest offset.
local SAME_SEQUENCES = "\84\0\0\0\1"
-- A quarter of 16,384 literals, in a code of one bit each.
local QUARTER = ("\85"):rep(512) .. "\1"
local BY_HAND = {
  { "", frame() },
  { "abczzzzz", frame(block(RAW, "abc"), block(REPEATED, "z", 5)) },
  { ("q"):rep(9 + 300 + 5000), frame(block(COMPRESSED, number(9 * 8 + 1, 1) .. "q\0"),
    block(COMPRESSED, number(300 * 16 + 5, 2) .. "q\0"), block(COMPRESSED, number(5000 * 16 + 13, 3) .. "q\0")) },
  { TILES, frame(block(COMPRESSED, number(#TILES * 16 + 12, 3) .. TILES .. "\0")) },
  { "abcdabc" .. ("c"):rep(32512 * 3 + 3),
    frame(block(RAW, "abcd"), block(COMPRESSED, "\0\255\1\0" .. SAME_SEQUENCES), block(COMPRESSED, "\0\1\252\1")) },
  { ("\0\1"):rep(8192), frame(block(COMPRESSED, number(14 + 16384 * 16 + (8 + 4 * #QUARTER) * 2 ^ 22, 5) .. "\128\16"
    .. number(#QUARTER, 2):rep(3) .. QUARTER:rep(4) .. "\0")) },
  -- The offset value 3 with no literals stands for the latest offset less one: 5 - 1.
  { "vwxyzvwxyzvxyz", frame(block(RAW, "vwxyz"), block(COMPRESSED, "\0\1\84\0\3\3\8"),
    block(COMPRESSED, "\0\1\84\0\1\0\3")) },
  { "hi", MAGIC .. "\227" .. number(0, 4) .. number(2, 8) .. "\17\0\0hi" },
}

local function refused(text, bytes, mostBytes)
  local unpacked, problem = zstd(bytes, mostBytes or 1e6)
  t.check(unpacked == nil and problem:find(text, 1, true), problem)
end

t.test("what the zstd program packs is unpacked", function()
  for _, fixture in ipairs(FIXTURES) do
    local unpacked, problem = zstd(fixture.packed, #fixture.content)
    t.check(unpacked == fixture.content, problem or fixture.options)
  end
end)

t.test("the rare kinds of header, block, literals and sequences are unpacked", function()
  for index, case in ipairs(BY_HAND) do
    local unpacked, problem = zstd(case[2], #case[1])
    t.check(unpacked == case[1], index .. ": " .. tostring(problem))
  end
end)

t.test("frames are joined, and skippable ones skipped", function()
  local skippable = "\95\42\77\24" .. number(3, 4) .. "xyz"
  local bytes = skippable .. FIXTURES[1].packed .. skippable .. FIXTURES[2].packed
  t.check(zstd(bytes, #TILES + #TEXT) == TILES .. TEXT)
  refused("more bytes than expected", bytes, #TILES + #TEXT - 1)
end)

t.test("problems are named", function()
  refused("needs a dictionary", MAGIC .. "\1\80\7\1\0\0")
  refused("is not Zstandard", "\31\139\8\0\0\0")
  refused("is not Zstandard", frame() .. "more")
  refused("the checksum", FIXTURES[2].packed:sub(1, -5) .. "\0\0\0\0")
  refused("a frame's size", MAGIC .. "\32\3\17\0\0hi")
  refused("a frame's header", MAGIC .. "\8\80\1\0\0")
  refused("a block's type", frame(block(3, "")))
  refused("a block's size", frame(block(REPEATED, "z", 128 * 1024 + 1)))
  refused("literals with no tree", frame(block(COMPRESSED, "\19\64\0\1\0")))
  refused("sequences with no table", frame(block(COMPRESSED, "\0\1\252\1")))
  refused("an offset", frame(block(RAW, "abcd")) .. frame(block(COMPRESSED, "\0\1" .. SAME_SEQUENCES)))
  refused("an offset", frame(block(RAW, "abcd"), block(COMPRESSED, "\0\1\84\0\31\0\255\255\255\255")))
  refused("more bytes than expected", frame(block(REPEATED, "z", 128 * 1024):rep(100000)), 1000)
end)

t.test("data that is cut short anywhere is refused", function()
  local packed = FIXTURES[1].packed
  for length = 0, #packed - 1 do refused("cut short", packed:sub(1, length)) end
end)

t.test("damaged data gives a problem, or no more bytes than allowed", function()
  local random = love.math.newRandomGenerator(5)
  for round = 1, 500 do
    local fixture = FIXTURES[round % 5 + 1]
    local place = random:random(5, random:random(5, #fixture.packed))
    local damaged = fixture.packed:sub(1, place - 1) .. string.char(random:random(0, 255))
      .. fixture.packed:sub(place + 1)
    local unpacked, problem = zstd(damaged, #fixture.content)
    t.check(unpacked and #unpacked <= #fixture.content or type(problem) == "string")
    t.check(not unpacked or unpacked == fixture.content or fixture.options:find("no%-check"))
  end
end)
