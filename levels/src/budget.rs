//! The limits on a file as a whole.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Properties, Property};

/// The most cells, empty ones included, in all the layers.
const MAX_DECODED_CELLS: u64 = 1 << 27;

/// The most bytes for the names, outlines and properties of layers and objects.
/// A group's name and a template count again at each use,
/// which is how a small file could ask for a lot.
const MAX_OBJECT_BYTES: u64 = 1 << 27;

/// JSON with no more values than this is parsed at no charge, as only what is kept of it stays in memory.
const SMALL_JSON: usize = 1 << 12;

/// What a file has asked for so far. Each charge comes before the allocation it stands for.
#[derive(Default)]
pub(crate) struct Budget {
    cells: u64,
    object_bytes: u64,
}

impl Budget {
    pub(crate) fn charge_cells(&mut self, cells: u64) -> Result<(), String> {
        self.cells += cells;
        if self.cells > MAX_DECODED_CELLS {
            return Err(format!("the layers together hold more than the limit of {MAX_DECODED_CELLS} cells"));
        }
        Ok(())
    }

    pub(crate) fn charge_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.object_bytes += bytes as u64;
        if self.object_bytes > MAX_OBJECT_BYTES {
            return Err(format!(
                "names, outlines and properties together take more than the limit of {MAX_OBJECT_BYTES} bytes"
            ));
        }
        Ok(())
    }

    /// For a copy of the properties.
    pub(crate) fn charge_properties(&mut self, properties: &Properties) -> Result<(), String> {
        self.charge_bytes(member_bytes(properties))
    }

    /// Parses custom data, whose numbers the limit on a file's parts does not count. What cannot be parsed, as it
    /// nests too deep or holds a number out of range, is null: it should not cost the level.
    pub(crate) fn parse(&mut self, json: &RawValue) -> Result<Value, String> {
        let values = json.get().bytes().filter(|byte| *byte == b',').count();
        if values > SMALL_JSON {
            self.charge_bytes(values.saturating_mul(size_of::<Value>()))?;
        }
        Ok(serde_json::from_str(json.get()).unwrap_or_default())
    }
}

fn member_bytes(members: &Properties) -> usize {
    members.iter().map(|(name, value)| size_of::<String>() + name.len() + bytes(value)).sum()
}

fn bytes(property: &Property) -> usize {
    let held = match property {
        Property::Text(text) => text.len(),
        Property::List(items) => items.iter().map(bytes).sum(),
        Property::Members(members) => member_bytes(members),
        _ => 0,
    };
    size_of::<Property>() + held
}
