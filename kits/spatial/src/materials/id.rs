use lockstride_engine::{Fault, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Materials;

/// The id of an entry of `materials`, which says what the surface does to a body. One that the game and its mods lack is
/// a fault.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct MaterialId(#[schemars(with = "Option<String>")] Value);

impl MaterialId {
    /// Its index, or `None` if the key is left out.
    ///
    /// # Errors
    /// A fault where it is written, if it is not the id of a material.
    pub fn index(&self, materials: &Materials) -> Result<Option<u8>, Fault> {
        self.text()?.map(|id| materials.find(id, &self.0)).transpose()
    }

    pub(super) fn text(&self) -> Result<Option<&str>, Fault> {
        match self.0.as_str() {
            None if !self.0.is_null() => Err(self.0.fault("expected the id of a material, in quotes")),
            id => Ok(id),
        }
    }

    pub(super) fn place(&self) -> &Value {
        &self.0
    }
}
