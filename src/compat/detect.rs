//! Recognises a game for an old version of LÖVE by its code. In any doubt, it is a game for 11.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Api;
use super::findings::{Aliases, Findings, OldCall};

const MAIN: &str = "main.lua";
/// A longer Lua file is a map or other data.
const MAX_FILE_BYTES: u64 = 512 << 10;
/// A game that is larger than either of these is not examined.
const MAX_FOLDERS: usize = 2000;
const MAX_CODE_BYTES: usize = 16 << 20;

const LIBRARY_FOLDERS: &str = "3rdparty dependencies deps ext external lib libraries library libs modules third-party third_party thirdparty vendor";

pub trait GameFiles {
    /// The names in a folder. A file has none.
    fn names_in(&self, folder: &str) -> Vec<String>;
    fn start_of(&self, file: &str, length: u64) -> Option<Vec<u8>>;
}

struct File {
    path: String,
    is_library: bool,
    findings: Findings,
}

struct Survey<'a, Files> {
    files: &'a Files,
    aliases: Aliases,
    bytes_read: usize,
}

/// The old API that the game needs, with the evidence for it.
pub fn detect(files: &impl GameFiles) -> Option<(Api, String)> {
    let mut survey = Survey { files, aliases: Aliases::default(), bytes_read: 0 };
    // Most games for 11 show it in this file, and then nothing else is looked at.
    let mut used = vec![survey.read(MAIN.into())?];
    let mut unread: FxHashMap<String, Vec<String>> = FxHashMap::default();
    for path in lua_files(files)?.into_iter().filter(|path| path != MAIN) {
        unread.entry(module_name(&path).into()).or_default().push(path);
    }

    let (mut next, mut words, mut lists_folders) = (0, FxHashSet::from_iter(["conf".to_owned()]), false);
    while next < used.len() {
        for file in &used[next..] {
            words.extend(file.findings.strings.iter().flat_map(|text| text.split(['.', '/', '\\'])).map(String::from));
            lists_folders |= file.findings.lists_folders && !file.is_library;
        }
        next = used.len();
        let is_in_named_folder = |path: &String| path.split('/').rev().skip(1).any(|folder| words.contains(folder));
        let mut named = Vec::new();
        for (name, paths) in &mut unread {
            named
                .extend(paths.extract_if(.., |path| words.contains(name) || lists_folders && is_in_named_folder(path)));
        }
        named.sort();
        for path in named {
            used.push(survey.read(path)?);
        }
    }

    let verdict = judge(&used)?;
    // The game may load the other files by names that it computes.
    for path in unread.into_values().flatten() {
        let findings = survey.read(path)?.findings;
        if findings.doubted.iter().any(|name| verdict.call.is_some_and(|call| call.depends_on(name))) {
            return None;
        }
    }
    Some((verdict.api, verdict.evidence))
}

impl<Files: GameFiles> Survey<'_, Files> {
    /// `None` ends the survey: the file shows that the game runs on 11, or there is too much code.
    fn read(&mut self, path: String) -> Option<File> {
        let code = self.files.start_of(&path, MAX_FILE_BYTES).unwrap_or_default();
        self.bytes_read += code.len();
        let findings = Findings::of(&String::from_utf8_lossy(&code), &mut self.aliases);
        let is_library_folder = |folder: &str| LIBRARY_FOLDERS.split(' ').any(|name| folder.eq_ignore_ascii_case(name));
        let is_library = path != MAIN && (findings.declares_library || path.split('/').any(is_library_folder));
        let is_for_11 = match is_library {
            true => findings.needs_11 && !findings.asks_for_version,
            false => findings.mentions_11 || findings.has_unit_colors,
        };
        (!is_for_11 && self.bytes_read <= MAX_CODE_BYTES).then_some(File { path, is_library, findings })
    }
}

fn lua_files(files: &impl GameFiles) -> Option<Vec<String>> {
    let (mut found, mut folders) = (Vec::new(), vec![String::new()]);
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = folders.pop() else { return Some(found) };
        for name in files.names_in(&folder) {
            match name.rsplit_once('.') {
                None => folders.push(format!("{folder}{name}/")),
                Some((_, "lua")) => found.push(format!("{folder}{name}")),
                // `require` cannot enter a folder with a dot in its name.
                Some(_) => {}
            }
        }
    }
    None
}

/// The last word of the name that `require` knows the file by.
fn module_name(path: &str) -> &str {
    let stem = path.strip_suffix("/init.lua").unwrap_or(path).trim_end_matches(".lua");
    stem.rsplit(['/', '.']).next().unwrap_or(stem)
}

struct Verdict<'a> {
    api: Api,
    evidence: String,
    call: Option<&'a OldCall>,
}

fn judge(files: &[File]) -> Option<Verdict<'_>> {
    let own = || files.iter().filter(|file| !file.is_library);
    let any_own = |test: fn(&Findings) -> bool| own().any(|file| test(&file.findings));
    let (knows_version, suggests_0_10) = (any_own(|own| own.asks_for_version), any_own(|own| own.suggests_0_10));
    // These colours are no evidence alone, but they confirm evidence that is too weak by itself.
    let has_byte_colors = any_own(|own| own.has_byte_colors) && !knows_version;
    let mentions_11 = files.iter().any(|file| file.findings.mentions_11);
    let doubted: FxHashSet<_> = files.iter().flat_map(|file| &file.findings.doubted).collect();
    let objects: FxHashSet<_> =
        own().flat_map(|file| &file.findings.objects).map(|(name, maker)| (name.as_str(), maker.as_str())).collect();

    let is_firm = |(file, call): &(&File, &OldCall)| {
        // A game for several versions gives a Source its type on all of them, so it has no function just for that.
        let may_be_unused = file.findings.asks_for_version && call.function != "love.audio.newSource";
        let may_be_guarded = may_be_unused || call.is_conditional && (knows_version || file.is_library && mentions_11);
        let is_left_over = call.last == Api::V0_9 && suggests_0_10 || file.is_library && !has_byte_colors;
        // Two variables of one name may hold different things, so a method needs the colours to confirm it.
        let has_receiver = call
            .receiver
            .as_ref()
            .is_none_or(|(name, maker)| has_byte_colors && objects.contains(&(name.as_str(), *maker)));
        !may_be_guarded && !is_left_over && has_receiver && !doubted.iter().any(|name| call.depends_on(name))
    };
    let calls = files.iter().flat_map(|file| file.findings.old_calls.iter().map(move |call| (file, call)));
    let oldest = calls.filter(is_firm).min_by_key(|(file, call)| (file.is_library, call.last));
    let (last, evidence) = match oldest {
        Some((file, OldCall { last, function, detail, receiver, line, .. })) => {
            let receiver = receiver.as_ref().map_or("", |(name, _)| name);
            (*last, format!("{}:{line} calls {receiver}{function}{detail}", file.path))
        }
        None => {
            let habit = |file: &File| {
                let run = file.findings.endless_run.map(|line| (line, "has the old love.run"));
                let input = file
                    .findings
                    .old_input
                    .filter(|_| !suggests_0_10)
                    .map(|line| (line, "expects an old name of a key or button"));
                run.or(input).map(|(line, habit)| format!("{}:{line} {habit}, and its colors go up to 255", file.path))
            };
            (Api::V0_10, own().find_map(habit).filter(|_| has_byte_colors)?)
        }
    };
    let api = if any_own(|own| own.suggests_0_9) && !suggests_0_10 { Api::V0_9 } else { last };
    Some(Verdict { api, evidence, call: oldest.map(|(_, call)| call) })
}
