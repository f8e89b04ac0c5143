//! The command that a `launch` request stands for.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::host::{fs, process};

pub struct Launcher {
    pub command_line: clap::Command,
    /// Those that `runtime dap` itself was given.
    pub options: Vec<String>,
}

impl Launcher {
    pub fn command(&self, request: &Value) -> Result<Command> {
        let folder = match &request["cwd"] {
            Value::Null => std::env::current_dir()?,
            cwd => std::path::absolute(path(cwd).context("\"cwd\" must be a folder's path")?)?,
        };
        ensure!(fs::is_dir(&folder), "\"cwd\" is '{}', which is not a folder", folder.display());
        let game = folder.join(path(&request["program"]).context("\"program\" must be the path of the game")?);
        ensure!(fs::exists(&game), "There is no game at '{}': no such file or folder", game.display());
        let given: Option<Vec<String>> = serde_json::from_value(request["args"].clone())
            .map_err(|_| anyhow!("\"args\" must be a list of strings"))?;
        let (options, arguments) = self.divide(given.unwrap_or_default());
        let mut words = [self.options.clone(), options].concat();
        words.extend((request["noDebug"] != true).then(|| "--debugged".into()));
        words.push(game.to_string_lossy().into());
        words.extend(arguments);
        self.check(&words)?;
        let mut command = Command::new(process::executable()?);
        command.current_dir(folder).args(words);
        for (name, value) in request["env"].as_object().into_iter().flatten() {
            match value {
                Value::Null => command.env_remove(name),
                _ => command.env(name, value.as_str().with_context(|| format!("\"env\": {name} must be a string"))?),
            };
        }
        Ok(command)
    }

    /// Into the runtime's options and the game's arguments. All that follows `--` is the game's.
    fn divide(&self, words: Vec<String>) -> (Vec<String>, Vec<String>) {
        let (mut options, mut arguments, mut words) = (Vec::new(), Vec::new(), words.into_iter());
        while let Some(word) = words.next().filter(|word| word != "--") {
            let name = word.strip_prefix("--").and_then(|rest| rest.split('=').next());
            match self.command_line.get_arguments().find(|option| name.is_some() && option.get_long() == name) {
                Some(option) if option.get_action().takes_values() && !word.contains('=') => {
                    options.extend([word].into_iter().chain(words.next()));
                }
                Some(_) => options.push(word),
                None => arguments.push(word),
            }
        }
        arguments.extend(words);
        (options, arguments)
    }

    fn check(&self, words: &[String]) -> Result<()> {
        let parsed = self.command_line.clone().no_binary_name(true).try_get_matches_from(words);
        parsed.map(drop).map_err(|error| {
            let text = error.to_string();
            let problem = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            anyhow!("\"args\": {}", problem.replace("'--debugged'", "the debugger"))
        })
    }
}

/// Not every editor fills in the variable that launch files use for the open folder.
fn path(value: &Value) -> Option<PathBuf> {
    value.as_str().map(|text| Path::new(&text.replace("${workspaceFolder}", ".")).components().collect())
}
