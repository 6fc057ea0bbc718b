use std::collections::BTreeMap;

use super::raw;

/// What is the same for every level of a project.
pub(super) struct Project<'a> {
    pub(super) default_grid: Option<u32>,
    pub(super) layers: BTreeMap<i64, &'a raw::LayerDef>,
    pub(super) entities: BTreeMap<i64, &'a raw::EntityDef>,
}
