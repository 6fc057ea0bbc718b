use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::{Content, HookRule, SchemaShape};
use crate::merge::{Entries, Merger};
use crate::parse::resembles;
use crate::{Fault, Faults, Source, Value, check};

/// The version of the game file format that this release writes and reads.
pub const FORMAT: u64 = 1;

/// A game file with its mods applied. What belongs to a kit is left as values, for the kit to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameFile {
    /// The whole file, for placing faults.
    pub root: Value,
    /// What saves know the game by.
    pub id: Option<String>,
    /// Steps a second.
    pub tick_rate: f64,
    /// The seed of every random number.
    pub seed: u64,
    /// The kits, as listed.
    pub kits: Vec<KitEntry>,
    /// The level.
    pub level: Option<Value>,
    /// The capacity of the kinds that set one.
    pub capacity: BTreeMap<String, u32>,
    /// The entities to spawn, in order.
    pub entities: Vec<Value>,
    /// What the game and its mods declare, merged.
    pub content: Content,
    /// Each mod, whole, in the order applied.
    pub mods: Vec<Value>,
}

/// One item of `kits`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KitEntry {
    /// The kit's id, with its place.
    pub id: Value,
    /// Its settings: an object, empty if none were given.
    pub config: Value,
}

/// A game: its kits, level, data and entities.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct GameShape {
    /// The JSON Schema that editors check this file by.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// Anything you like. The engine does not read it.
    #[serde(rename = "meta")]
    _meta: Option<Value>,
    /// The version of this format.
    #[serde(rename = "format")]
    _format: Option<u64>,
    /// What saves know the game by. With one, they still open after its level has changed.
    id: Option<String>,
    /// Steps a second. 60 if absent.
    #[serde(default, deserialize_with = "check::within::<1, 10_000, _, _>")]
    #[schemars(range(min = 1, max = 10_000))]
    tick_rate: Option<f64>,
    /// The seed of every random number. 0 if absent.
    seed: Option<u64>,
    /// The kits. Each brings those it needs.
    kits: Vec<Value>,
    /// The level, which a kit reads.
    level: Option<Value>,
    /// The most entities of each kind. If absent: twice those listed, and at least 1024.
    #[serde(default)]
    capacity: BTreeMap<String, u32>,
    /// The entities at tick 0.
    #[serde(default)]
    entities: Vec<Value>,
    /// The game's own kinds and columns.
    #[serde(default)]
    schema: SchemaShape,
    /// Entries for the kits' registries.
    #[serde(default)]
    data: BTreeMap<String, Vec<Value>>,
    /// Rules that answer the kits' hooks.
    #[serde(default)]
    #[schemars(with = "Vec<HookRule>")]
    hooks: Vec<Value>,
}

#[derive(Deserialize)]
struct ModShape {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "meta")]
    _meta: Option<Value>,
    #[serde(rename = "format")]
    _format: Option<u64>,
    id: String,
    #[serde(default)]
    schema: SchemaShape,
    #[serde(default)]
    data: BTreeMap<String, Vec<Value>>,
    #[serde(default)]
    hooks: Vec<Value>,
}

#[derive(Deserialize)]
struct KitShape {
    #[serde(rename = "id")]
    _id: String,
    #[serde(rename = "config")]
    _config: Option<BTreeMap<String, Value>>,
}

impl GameFile {
    /// Reads a game and applies its mods in order. Faults go to `faults`, and whatever is sound is kept, so that the
    /// kits can find theirs too. `None` if the game is unreadable.
    pub fn read(game: &Source, mods: &[Source], faults: &mut Faults) -> Option<Self> {
        let root = document(game, &GAME, faults);
        let shape = root.as_ref().and_then(|root| root.read_on::<GameShape>(faults));
        let mods: Vec<Value> = mods.iter().filter_map(|source| document(source, &MOD, faults)).collect();
        let root = root?;
        let shape = shape?;

        let mut merger = Merger::default();
        merger.add("game", &root, shape.schema, shape.data, shape.hooks, faults);
        let mut ids = Entries::default();
        for root in &mods {
            let Some(shape) = root.read_on::<ModShape>(faults) else { continue };
            ids.add(0, shape.id.clone(), root, root.at("id"), faults);
            merger.add(&shape.id, root, shape.schema, shape.data, shape.hooks, faults);
        }
        Some(Self {
            id: shape.id,
            tick_rate: shape.tick_rate.unwrap_or(60.0),
            seed: shape.seed.unwrap_or(0),
            kits: shape.kits.iter().filter_map(|kit| kit_entry(kit, faults)).collect(),
            level: shape.level,
            capacity: shape.capacity,
            entities: shape.entities,
            content: merger.finish(faults),
            root,
            mods,
        })
    }

    /// Gives a kit its settings, as if the file had them. A kit that it does not list is added.
    #[doc(hidden)]
    pub fn set_config(&mut self, id: &str, config: Value) {
        let mut listed = self.root.at("kits").as_list().unwrap_or_default().to_vec();
        let change = Value::object([("id", id.into()), ("config", config.clone())]);
        match listed.iter_mut().find(|kit| kit.at("id").as_str() == Some(id)) {
            Some(kit) => *kit = kit.merged(&change),
            None => listed.push(change),
        }
        let kits = Value { origin: self.root.at("kits").origin.clone(), ..Value::from_iter(listed) };
        self.root = self.root.merged(&Value::object([("kits", kits)]));
        match self.kits.iter_mut().find(|kit| kit.id.as_str() == Some(id)) {
            Some(kit) => kit.config = config,
            None => self.kits.push(KitEntry { id: Value { origin: config.origin.clone(), ..id.into() }, config }),
        }
    }
}

/// How a game file or a mod is told from other files, whose text no fault may quote.
struct Signature {
    keys: &'static [&'static str],
    refusal: &'static str,
}

const GAME: Signature = Signature {
    keys: &["kits", "kit", "tickRate", "entities"],
    refusal: "this is not a game file, which is a JSON object with `kits`",
};
const MOD: Signature =
    Signature { keys: &["id", "hooks", "data"], refusal: "this is not a mod, which is a JSON object with an `id`" };

/// The version is checked first, since a newer format's keys would only show up as a heap of unknown ones.
fn document(source: &Source, signature: &Signature, faults: &mut Faults) -> Option<Value> {
    let root = Value::from_source(source);
    let format = root.as_ref().ok().and_then(|root| root.get("format"));
    if let Some(format) = format.filter(|format| format.as_f64().is_some_and(|n| n != FORMAT as f64)) {
        faults.push(format.fault(format!("this release reads format {FORMAT}, not {format}")));
        return None;
    }
    let is_empty = root.as_ref().is_err_and(|fault| fault.position().is_none());
    if !is_empty && !resembles(source.text(), &['{'], signature.keys) {
        faults.push(Fault::in_file(source.name(), signature.refusal));
        return None;
    }
    faults.keep(root)
}

fn kit_entry(kit: &Value, faults: &mut Faults) -> Option<KitEntry> {
    kit.read_on::<KitShape>(faults)?;
    let config = kit.get("config").filter(|config| config.as_object().is_some());
    let nothing = || Value { origin: kit.origin.clone(), ..Value::object([] as [(String, Value); 0]) };
    Some(KitEntry { id: kit.at("id").clone(), config: config.cloned().unwrap_or_else(nothing) })
}
