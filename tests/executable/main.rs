//! Tests that run the executable. They are one program, since linking each would take long.

mod api_choice;
mod audio;
mod cli;
mod common;
mod deadlines;
mod deterministic;
mod ending;
mod examples;
mod files;
mod game_tests;
mod kit;
mod measuring;
mod native_module;
mod network;
mod new;
mod old_games;
mod outputs;
mod pack;
mod pack_secrets;
mod recursion;
mod replays;
mod saves;
mod stress;
mod threads;
mod watch;
mod window;
