-- What the classes that count time agree on.
return {
  -- Thirty steps of 1/60 s add up to a hair under 0.5 s, which must count as 0.5 s.
  SLACK = 1e-9,
  -- The most times that one thing repeats in one update. A tiny interval must not hang the game.
  MAX_REPEATS = 1000,
}
