//! Custom properties. None is ever refused: a value that is not of its stated type stays as it is written.

use roxmltree::Node;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::budget::Budget;
use crate::property::mirror;
use crate::{Properties, Property};

/// Classes and lists in XML that nest deeper than this are null.
const MAX_DEPTH: usize = 64;

/// The properties of one thing in a file.
pub(super) enum Written {
    Xml(Properties),
    Json(Box<RawValue>),
}

impl Default for Written {
    fn default() -> Written {
        Written::Xml(Properties::new())
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Written, D::Error> {
        Box::deserialize(deserializer).map(Written::Json)
    }
}

impl Written {
    pub(super) fn read(&self, budget: &mut Budget) -> Result<Properties, String> {
        let properties = match self {
            Written::Xml(properties) => properties.clone(),
            Written::Json(json) => from_json(budget.parse(json)?),
        };
        budget.charge_properties(&properties)?;
        Ok(properties)
    }
}

/// Reads a tileset's `tileproperties`.
pub(super) fn by_tile(json: Option<&RawValue>, budget: &mut Budget) -> Result<Vec<(u32, Properties)>, String> {
    let Some(Value::Object(tiles)) = json.map(|json| budget.parse(json)).transpose()? else { return Ok(Vec::new()) };
    let tiles = tiles.into_iter().filter_map(|(id, properties)| Some((id.parse().ok()?, from_json(properties))));
    tiles.map(|(id, properties)| budget.charge_properties(&properties).map(|()| (id, properties))).collect()
}

/// A list of names, types and values, or before Tiled 1.2 an object.
fn from_json(json: Value) -> Properties {
    let named = |entry: Value| Some((entry.get("name")?.as_str()?.to_owned(), json_value(entry)));
    match json {
        Value::Array(entries) => entries.into_iter().filter_map(named).collect(),
        Value::Object(members) => members.into_iter().map(|(name, value)| (name, mirror(value))).collect(),
        _ => Properties::new(),
    }
}

fn json_value(mut entry: Value) -> Property {
    let Some(value) = entry.get_mut("value").map(Value::take) else { return Property::Null };
    match (entry["type"].as_str(), value) {
        (Some("list"), Value::Array(items)) => {
            let item = |item: Value| if item.get("value").is_some() { json_value(item) } else { mirror(item) };
            Property::List(items.into_iter().map(item).collect())
        }
        (kind, Value::String(text)) => typed(kind, text),
        (_, value) => mirror(value),
    }
}

/// The properties of an element that is `depth` classes and lists deep.
pub(super) fn from_xml(owner: Node<'_, '_>, depth: usize) -> Properties {
    let entries = children(owner, "properties").flat_map(|list| children(list, "property"));
    entries.filter_map(|entry| Some((entry.attribute("name")?.into(), xml_value(entry, depth)))).collect()
}

fn xml_value(entry: Node<'_, '_>, depth: usize) -> Property {
    match entry.attribute("type") {
        Some("class" | "list") if depth == MAX_DEPTH => Property::Null,
        Some("class") => Property::Members(from_xml(entry, depth + 1)),
        Some("list") => Property::List(children(entry, "item").map(|item| xml_value(item, depth + 1)).collect()),
        // Text of several lines is the element's content.
        kind => typed(kind, entry.attribute("value").or(entry.text()).unwrap_or_default().into()),
    }
}

fn children<'a, 'x>(parent: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.children().filter(move |child| child.tag_name().name() == tag)
}

fn typed(kind: Option<&str>, text: String) -> Property {
    let text = Property::Text(text);
    let value = match kind {
        Some("bool") => text.as_bool().or_else(|| Some(text.as_number()? != 0.0)).map(Property::Bool),
        Some("int" | "float" | "object") => text.as_number().map(Property::Number),
        _ => None,
    };
    value.unwrap_or(text)
}
