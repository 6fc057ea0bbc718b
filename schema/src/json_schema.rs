//! The JSON Schema of a game file, for editors.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::json;

use crate::Value;
use crate::game_file::GameShape;

/// A kit's part of the game file's JSON Schema. Each piece is a JSON Schema with no references.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct KitSchema {
    /// Its `config`.
    pub config: Option<Value>,
    /// The `level`, if it reads one.
    pub level: Option<Value>,
    /// For each of its kinds, the keys that an entity has beside the common ones.
    pub entities: Vec<(String, Value)>,
    /// A kind of another kit, a key that this one gives it, and what stands under that.
    pub spawn_keys: Vec<(String, String, Value)>,
    /// An entry of each of its registries.
    pub data: Vec<(String, Value)>,
}

impl KitSchema {
    /// The schema of a type that derives `JsonSchema`, from version 1 of schemars. Its doc comments become the
    /// descriptions that an editor shows. Without the feature `authoring`, it is the schema that allows anything.
    ///
    /// ```
    /// use lockstride_schema::KitSchema;
    ///
    /// #[derive(schemars::JsonSchema)]
    /// struct Config {
    ///     /// Metres a second.
    ///     speed: f64,
    /// }
    ///
    /// let mut schema = KitSchema::default();
    /// schema.config = Some(KitSchema::of::<Config>());
    /// assert!(schema.config.unwrap().to_string().contains("Metres a second."));
    /// ```
    pub fn of<T: JsonSchema>() -> Value {
        if !cfg!(feature = "authoring") {
            return Value::object([] as [(String, Value); 0]);
        }
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        Value::of(&settings.into_generator().into_root_schema_for::<T>()).without(&["$schema", "title"])
    }
}

impl JsonSchema for Value {
    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        Schema::default()
    }
}

/// The JSON Schema (draft 7) of a game file that may use these kits, given with their ids.
pub fn json_schema(kits: &[(&str, KitSchema)]) -> Value {
    let mut root = json!(KitSchema::of::<GameShape>());
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("Lockstride game file");
    root["allowTrailingCommas"] = json!(true);
    root["allowComments"] = json!(true);

    let keys = &mut root["properties"];
    keys["kits"]["items"] = kit_entry(kits);
    keys["entities"]["items"] = entity(kits);
    let levels: Vec<_> = kits.iter().filter_map(|(_, kit)| kit.level.as_ref()).collect();
    if !levels.is_empty() {
        keys["level"]["anyOf"] = json!(levels);
    }
    for (registry, entry) in kits.iter().flat_map(|(_, kit)| &kit.data) {
        keys["data"]["properties"][registry] = json!({"type": "array", "items": entry});
    }
    Value::from_serde(root)
}

/// Ids are examples, not an enumeration: a game may use kits that this program has never seen.
fn kit_entry(kits: &[(&str, KitSchema)]) -> serde_json::Value {
    let ids: Vec<_> = kits.iter().map(|(id, _)| id).collect();
    let configs =
        kits.iter().filter_map(|(id, kit)| Some((*id, json!({"properties": {"config": kit.config.as_ref()?}}))));
    json!({
        "type": "object",
        "required": ["id"],
        "additionalProperties": false,
        "properties": {"id": {"type": "string", "examples": ids}, "config": {"type": "object"}},
        "allOf": cases("id", configs),
    })
}

fn entity(kits: &[(&str, KitSchema)]) -> serde_json::Value {
    let kinds = || kits.iter().flat_map(|(_, kit)| &kit.entities);
    let common = json!({
        "kind": {"type": "string", "examples": kinds().map(|(kind, _)| kind).collect::<Vec<_>>()},
        "name": {"type": "string", "description": "A name to find it by. No two entities share one."},
        "count": {"type": "integer", "minimum": 0, "description": "How many to spawn. 1 if absent."},
        "columns": {"type": "object", "description": "Starting values, by column name."},
    });
    let own_keys = kinds().map(|(kind, schema)| {
        let mut schema = json!(schema);
        for key in ["kind", "name", "count", "columns"] {
            schema["properties"][key] = json!(true);
        }
        for (_, key, value) in kits.iter().flat_map(|(_, kit)| &kit.spawn_keys).filter(|added| added.0 == *kind) {
            schema["properties"][key] = json!(value);
        }
        (kind.as_str(), schema)
    });
    json!({"type": "object", "required": ["kind"], "properties": common, "allOf": cases("kind", own_keys)})
}

/// Schemas that each apply where `key` has a given text. `allOf` may not be empty, hence the `true`.
fn cases<'a>(key: &str, cases: impl Iterator<Item = (&'a str, serde_json::Value)>) -> Vec<serde_json::Value> {
    let case = |(text, then)| json!({"if": {"required": [key], "properties": {key: {"const": text}}}, "then": then});
    cases.map(case).chain([json!(true)]).collect()
}
