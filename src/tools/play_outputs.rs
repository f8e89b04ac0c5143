//! The files that playing a game may write: `--screenshot`, `--clip`, `--profile` and `--record`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output::{Format, Inputs, Output, PNG_HEADER_SIZE, SCREENSHOT_CHUNK};
use super::request::Request;
use super::session::SharedSession;
use crate::api::filesystem::files;
use crate::api::graphics::last_frame;
use crate::image::png_chunk;
use crate::services;

pub fn failure(path: &Path, format: Format) -> String {
    match format {
        Format::Recording => format!("Cannot record to '{}'", path.display()),
        Format::Profile => format!("Cannot write the profile to {}", path.display()),
        Format::Clip => format!("Cannot write the clip to {}", path.display()),
        _ => format!("Could not save the screenshot to {}", path.display()),
    }
}

pub fn output(path: &Path, format: Format) -> Result<Output> {
    let inputs = Inputs::of_play(&services::run().options, Request::current().replay.as_deref(), files()?.source());
    Output::at(path, format, &inputs).with_context(|| failure(path, format))
}

/// To be called once the game has been found. A bad path is better reported now than after an hour of play.
pub fn prepare() -> Result<()> {
    let (request, mut taken) = (Request::current(), Vec::<Output>::new());
    let asked = [
        (&request.screenshot, Format::Screenshot),
        (&request.clip, Format::Clip),
        (&request.profile, Format::Profile),
        (&request.record, Format::Recording),
    ];
    for (path, format) in asked.into_iter().filter_map(|(path, format)| Some((path.as_ref()?, format))) {
        let output = output(path, format)?;
        let is_free = taken.iter().all(|other| other.path() != output.path());
        ensure!(is_free, "{}: another option writes to it too", failure(path, format));
        taken.push(output);
    }
    let Some((path, recording)) = request.record.as_ref().zip(taken.last()) else { return Ok(()) };
    SharedSession::current()?.lock().begin(recording).with_context(|| failure(path, Format::Recording))
}

pub fn save_screenshot() -> Result<()> {
    let Some(path) = &Request::current().screenshot else { return Ok(()) };
    let output = output(path, Format::Screenshot)?;
    last_frame().and_then(|png| output.write_bytes(&signed(&png))).with_context(|| failure(path, Format::Screenshot))
}

/// The chunk lets the next screenshot tell this one from the game's own pictures.
fn signed(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(PNG_HEADER_SIZE);
    let (kind, text) = SCREENSHOT_CHUNK.split_at("tEXt".len());
    [header, &png_chunk(kind, text), rest].concat()
}
