//! The parts of a project that matter here, as the file has them. Lengths are in pixels.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::whole;
use crate::source::json::not_null;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Project {
    #[serde(default, deserialize_with = "whole::optional")]
    pub(super) default_grid_size: Option<u32>,
    pub(super) defs: Defs,
    /// Empty in a project that has `worlds`.
    pub(super) levels: Option<Vec<Level>>,
    pub(super) worlds: Option<Vec<World>>,
}

#[derive(Deserialize)]
#[serde(expecting = "the project's definitions")]
pub(super) struct Defs {
    pub(super) layers: Vec<LayerDef>,
    pub(super) entities: Option<Vec<EntityDef>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer definition")]
pub(super) struct LayerDef {
    #[serde(deserialize_with = "whole::one")]
    pub(super) uid: i64,
    pub(super) int_grid_values: Option<Vec<ValueDef>>,
    pub(super) int_grid_values_groups: Option<Vec<GroupDef>>,
    #[serde(default)]
    pub(super) parallax_factor_x: f64,
    #[serde(default)]
    pub(super) parallax_factor_y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct ValueDef {
    /// Old projects number their values by position.
    #[serde(default, deserialize_with = "whole::optional")]
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    #[serde(default, deserialize_with = "whole::optional")]
    pub(super) group_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub(super) struct GroupDef {
    #[serde(deserialize_with = "whole::one")]
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity definition")]
pub(super) struct EntityDef {
    #[serde(deserialize_with = "whole::one")]
    pub(super) uid: i64,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) width: Option<f64>,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) height: Option<f64>,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) pivot_x: Option<f64>,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) pivot_y: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    #[serde(deserialize_with = "whole::one")]
    pub(super) px_wid: u32,
    #[serde(deserialize_with = "whole::one")]
    pub(super) px_hei: u32,
    /// Null if the level has a file of its own.
    pub(super) layer_instances: Option<Vec<Layer>>,
    pub(super) external_rel_path: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: Kind,
    #[serde(rename = "__cWid", deserialize_with = "whole::one")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei", deserialize_with = "whole::one")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize", deserialize_with = "whole::one")]
    pub(super) grid: u32,
    /// The definition's offset plus this level's own.
    #[serde(rename = "__pxTotalOffsetX", deserialize_with = "whole::one")]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", deserialize_with = "whole::one")]
    pub(super) offset_y: i32,
    #[serde(deserialize_with = "whole::one")]
    pub(super) layer_def_uid: i64,
    #[serde(default, deserialize_with = "whole::list")]
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// Before 0.8, only the cells that are not empty are stored.
    pub(super) int_grid: Option<Vec<SparseCell>>,
    pub(super) entity_instances: Option<Vec<Entity>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) enum Kind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
pub(super) struct SparseCell {
    #[serde(deserialize_with = "whole::one")]
    pub(super) coord_id: u32,
    /// One less than the value, so that -1 is empty.
    #[serde(deserialize_with = "whole::one")]
    pub(super) v: i32,
}

/// Old projects leave the size and pivot to the definition.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(default, deserialize_with = "whole::optional")]
    pub(super) def_uid: Option<i64>,
    /// Where the pivot is, before the layer's offset.
    pub(super) px: [f64; 2],
    #[serde(rename = "__pivot", default, deserialize_with = "not_null")]
    pub(super) pivot: Option<[f64; 2]>,
    /// Parsed later, so that a damaged field does not cost the level.
    pub(super) field_instances: Option<Box<RawValue>>,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) width: Option<f64>,
    #[serde(default, deserialize_with = "not_null")]
    pub(super) height: Option<f64>,
}
