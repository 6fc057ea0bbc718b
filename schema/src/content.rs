//! What both games and mods declare: kinds, columns, data and hook rules.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{ColumnDecl, Faults, Scalar, Value};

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
    /// The kind that gets the column. With `a|b`, each of those that the game has gets it.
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
