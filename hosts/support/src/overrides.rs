//! A seed and settings from the host, in place of the game file's.

use lockstride_engine::{Error, Faults, Game, Loader, Source, Value};
use lockstride_schema::GameFile;

/// What a game is loaded with as if its file said so. It has the fingerprint that such a file would give it.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The seed of every random number.
    pub seed: Option<u64>,
    /// An object of settings for each kit, by its id. They are a JSON merge patch (RFC 7386) of the file's: objects
    /// merge key by key, and null brings a default back. A kit that the file does not list is added.
    pub config: Option<Value>,
}

impl Overrides {
    /// As [`Loader::load_sources`]. A fault in a setting is placed where that was written, here or in the file.
    ///
    /// # Errors
    /// [`Error::Faults`] with every fault found.
    pub fn load(&self, loader: &Loader, game: &Source, mods: &[Source]) -> Result<Game, Error> {
        let kits = self.config.as_ref().map_or(Ok(&[][..]), settings_by_kit)?;
        loader.load_edited(game, mods, &|file| {
            self.seed.inspect(|seed| set_seed(file, *seed));
            for (id, settings) in kits {
                let listed = file.kits.iter().find(|kit| kit.id.as_str() == Some(id));
                file.set_config(id, patched(listed.map(|kit| &kit.config), settings));
            }
        })
    }
}

fn settings_by_kit(config: &Value) -> Result<&[(String, Value)], Faults> {
    let kits = config.as_object().ok_or_else(|| config.fault("expected an object of settings for each kit's id"))?;
    match kits.iter().find(|(_, settings)| settings.as_object().is_none()) {
        Some((key, other)) => {
            Err(other.fault(format!("expected the settings of the kit `{key}`, as an object")).into())
        }
        None => Ok(kits),
    }
}

fn set_seed(file: &mut GameFile, seed: u64) {
    // The root is what the fingerprint is made of.
    if seed != file.seed {
        file.root = file.root.merged(&Value::object([("seed", seed.into())]));
    }
    file.seed = seed;
}

fn patched(old: Option<&Value>, patch: &Value) -> Value {
    let Some(members) = patch.as_object() else { return patch.clone() };
    let old = old.filter(|old| old.as_object().is_some());
    let changes = members.iter().map(|(key, value)| (key, patched(old.and_then(|old| old.get(key)), value)));
    let removed = members.iter().filter(|(_, value)| value.is_null()).map(|(key, _)| key.as_str());
    old.unwrap_or(patch).merged(&Value::object(changes)).without(&Vec::from_iter(removed))
}
