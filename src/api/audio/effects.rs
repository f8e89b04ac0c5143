//! Filters and effects, on `love.audio` and on `Source`.

use anyhow::{Context, Result};

use super::mixer;
use crate::audio::{Domain, MAX_SCENE_EFFECTS, MAX_SOURCE_EFFECTS, Settings, SettingsKind, Source, Waveform};
use crate::script::{Call, FromLua, Kind, Module, Pushed, Slot, Table, Value};

pub fn add_functions(module: &Module) {
    module.function("isEffectsSupported", |_| Ok(true));
    module.function("getMaxSceneEffects", |_| Ok(MAX_SCENE_EFFECTS));
    module.function("getMaxSourceEffects", |_| Ok(MAX_SOURCE_EFFECTS));
    module.function("getActiveEffects", |_| Ok(mixer()?.effect_names()));
    module.function("setEffect", |call| {
        let (mixer, name) = (mixer()?, call.get(1)?);
        Ok(if call.arg(2).is_truthy() { mixer.set_effect(name, call.get(2)?) } else { mixer.remove_effect(name) })
    });
    module.function("getEffect", |call| match mixer()?.effect(call.get(1)?) {
        Some(effect) => call.returns(to_table(&effect, call.arg(2))?),
        None => call.returns(()),
    });
}

pub fn add_methods(class: &Table) {
    class.method("setFilter", |this: &Source, call| {
        let filter = call.get(2)?;
        this.controls().filter = filter;
        Ok(true)
    });
    class.method("getFilter", |this: &Source, call| {
        let filter = this.controls().filter.clone();
        match filter {
            Some(filter) => call.returns(to_table(&filter, call.arg(2))?),
            None => call.returns(()),
        }
    });
    class.method("getActiveEffects", |this: &Source, _| Ok(this.controls().sends.keys().cloned().collect::<Vec<_>>()));
    class.method("setEffect", set_send);
    class.method("getEffect", get_send);
}

fn set_send(this: &Source, call: &Call) -> Result<bool> {
    let name: &str = call.get(2)?;
    if !call.flag(3, true) {
        return Ok(this.controls().sends.remove(name).is_some());
    }
    let filter = if call.arg(3).kind() == Kind::Boolean { None } else { call.get(3)? };
    let exists = mixer()?.effect(name).is_some();
    let sends = &mut this.controls().sends;
    let fits = exists && (sends.len() < MAX_SOURCE_EFFECTS || sends.contains_key(name));
    if fits {
        sends.insert(name.into(), filter);
    }
    Ok(fits)
}

fn get_send(this: &Source, call: &Call) -> Result<Pushed> {
    let name: &str = call.get(2)?;
    let send = this.controls().sends.get(name).cloned();
    match send {
        Some(Some(filter)) => call.returns((true, to_table(&filter, call.arg(3))?)),
        _ => call.returns(send.is_some()),
    }
}

impl<K: SettingsKind> FromLua<'_> for Settings<K> {
    fn from_lua(value: Value) -> Result<Self> {
        let table: Table = value.get()?;
        let kind: K = table.get::<Option<K>>("type")?.with_context(|| format!("{} type not specified.", K::NOUN))?;
        let mut given = Vec::new();
        table.for_each_pair(|key, value| {
            let name: &str = key.get()?;
            if name == "type" {
                return Ok(());
            }
            let parameter = kind.parameters().find(|parameter| parameter.name == name).with_context(|| {
                let names: Vec<_> = kind.parameters().map(|parameter| parameter.name).collect();
                format!("Invalid '{}' {} parameter: {name} (it has {})", kind.name(), K::NOUN, names.join(", "))
            })?;
            let number = match parameter.domain {
                Domain::Range(..) => value.get(),
                Domain::Switch => value.get::<bool>().map(f32::from),
                Domain::Waveform => value.get::<Waveform>().map(|waveform| f32::from(waveform as u8)),
            };
            given.push((parameter, number.with_context(|| format!("field '{name}'"))?));
            Ok(())
        })?;
        Ok(Self { kind, given })
    }
}

/// Writes the settings into `target` if that is a table, and otherwise into a new one.
fn to_table<K: SettingsKind>(settings: &Settings<K>, target: Value) -> Result<Slot> {
    let table = if target.kind() == Kind::Table { target.get() } else { target.call().new_table() }?;
    table.set("type", settings.kind)?;
    for &(parameter, value) in &settings.given {
        match parameter.domain {
            Domain::Range(..) => table.set(parameter.name, value),
            Domain::Switch => table.set(parameter.name, value > 0.0),
            Domain::Waveform => table.set(parameter.name, Waveform::from_index(value)),
        }?;
    }
    Ok(table.slot())
}
