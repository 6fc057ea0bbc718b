use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::merge::{Entries, Merger};
use crate::parse::resembles;
use crate::{ColumnDecl, Fault, Faults, Scalar, Source, Value, check};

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

/// What both games and mods can declare.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// The names of new kinds, with their places.
    pub kinds: Vec<Value>,
    /// Each column with its declaration, whose `kind` is text.
    pub columns: Vec<(ColumnDecl, Value)>,
    /// Each registry: the place that first names it, and its entries, which all have an `id`.
    pub data: BTreeMap<String, (Value, Vec<Value>)>,
    /// The hook rules: the game's, then each mod's, as written.
    pub hooks: Vec<HookRule>,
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

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SchemaShape {
    /// The names of new kinds of entity.
    #[schemars(with = "Vec<String>")]
    pub(crate) kinds: Vec<Value>,
    /// Columns to add to any kind.
    #[schemars(with = "Vec<ColumnShape>")]
    pub(crate) columns: Vec<Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ColumnShape {
    /// The name with a major version, such as `game.health@1`.
    name: String,
    /// The kind that gets the column.
    #[serde(rename = "kind")]
    _kind: String,
    #[serde(rename = "type")]
    scalar: Scalar,
    /// Numbers in each row. 1 if absent.
    width: Option<u32>,
    /// What a new row holds: one number for all, or a list.
    default: Option<Value>,
    /// The least and the most that a host may write.
    range: Option<[f64; 2]>,
    #[serde(default)]
    unit: String,
    #[serde(default)]
    description: String,
}

impl ColumnShape {
    pub(crate) fn declare(entry: &Value, owner: String, faults: &mut Faults) -> Option<ColumnDecl> {
        let shape: Self = entry.read_on(faults)?;
        let mut column = ColumnDecl::new(shape.name, shape.scalar, shape.width.unwrap_or(1) as usize);
        match shape.default {
            Some(list) if list.as_list().is_some() => column.default = list.read_on(faults)?,
            Some(number) => column.default.fill(number.read_on(faults)?),
            None => {}
        }
        let column =
            ColumnDecl { range: shape.range, owner, unit: shape.unit, description: shape.description, ..column };
        let flaw = column.flaw().map(|(key, cause)| entry.at(key).fault(cause));
        faults.keep(flaw.map_or(Ok(column), Err))
    }
}

/// A rule that answers a hook.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HookRule {
    /// A mod's rule with the same id merges over this one.
    pub id: String,
    /// The hook to answer.
    pub hook: String,
    /// Payload fields, and the values they must have.
    #[serde(default, rename = "match")]
    pub matches: BTreeMap<String, Value>,
    /// Conditions on the entity, all of which must hold.
    #[serde(rename = "if")]
    pub conditions: Option<Value>,
    /// Payload fields to change.
    #[serde(default)]
    pub set: BTreeMap<String, Value>,
    /// Whether to refuse, and end the chain.
    #[serde(default)]
    pub cancel: bool,
    /// Why it refuses.
    #[serde(default)]
    pub reason: String,
    /// Higher is asked first.
    #[serde(default)]
    pub priority: f64,
    /// The whole rule, for placing faults.
    #[serde(skip)]
    pub root: Value,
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
