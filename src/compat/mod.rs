//! Which version of LÖVE's API a game gets. The older ones are layers in `lua/compat`.

mod detect;
mod findings;
mod lexer;
mod names;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

pub use detect::{GameFiles, detect};
pub use names::{added_after, hint};

use crate::named::{Named, named_enum};

named_enum! {
    #[derive(PartialOrd, Ord)]
    pub enum Api("API version") { V0_9 = "0.9", V0_10 = "0.10", V11 = "11" }
}

/// The newest 11.x, whose API we have.
pub const NEWEST_MINOR: u32 = 5;

/// What a version number says about the API.
#[derive(Debug, PartialEq)]
pub enum Request {
    Exact(Api),
    /// A version of LÖVE whose API we do not have.
    Nearest(Api),
    /// No version of LÖVE. Some games put their own version in `t.version`.
    Unknown,
}

impl Request {
    pub fn of(version: &str) -> Self {
        let number = |part: &str| part.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u32>().ok();
        let mut parts = version.trim().split('.').map(number);
        match (parts.next().flatten(), parts.next().flatten().unwrap_or(0)) {
            (Some(0), 7 | 8) => Self::Nearest(Api::V0_9),
            (Some(0), 9) => Self::Exact(Api::V0_9),
            (Some(0), 10) => Self::Exact(Api::V0_10),
            // 11.0 was called 0.11 until its release.
            (Some(0), 11) | (Some(11), ..=NEWEST_MINOR) => Self::Exact(Api::V11),
            (Some(11 | 12), _) => Self::Nearest(Api::V11),
            _ => Self::Unknown,
        }
    }
}

impl Api {
    /// Reads the value of `--love-version`.
    pub fn from_option(version: &str) -> Result<Self> {
        let Request::Exact(api) = Request::of(version) else { bail!("expected 0.9, 0.10 or 11") };
        Ok(api)
    }

    /// The API for a game with this `t.version`, and what to tell the player about the choice.
    pub fn choose(declared: Option<&str>, files: &impl GameFiles) -> (Self, Option<String>) {
        let version = declared.unwrap_or_default();
        let notice = |cause, api: Self| {
            format!("{cause}; it runs on the API of LÖVE {} (--love-version chooses another)", api.name())
        };
        match Request::of(version) {
            Request::Exact(api) => (api, None),
            Request::Nearest(api) => {
                (api, Some(notice(format!("warning: this game was made for LÖVE {version}"), api)))
            }
            Request::Unknown => match detect(files) {
                Some((api, evidence)) => (api, Some(notice(format!("note: this game looks old ({evidence})"), api))),
                None => {
                    let cause = declared.map(|version| format!("warning: t.version '{version}' is no version of LÖVE"));
                    (Self::V11, cause.map(|cause| notice(cause, Self::V11)))
                }
            },
        }
    }
}
