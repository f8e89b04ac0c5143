//! Tools for making games: the commands, and the options that watch or steer a running game.
