//! Named places in a level.

use crate::Properties;

/// A named box in a level, such as a spawn point. It is in tiles, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// The name that the level gives it. For an LDtk entity, it is the identifier. May be empty, and may repeat.
    pub name: String,
    /// The class (in older Tiled maps, the type) that the level gives it. May be empty.
    pub class: String,
    /// The layer that holds it, as `group/name`. Empty in a map made from rows.
    pub layer: String,
    /// The top left corner.
    pub min: [f64; 2],
    /// The width and height. Both are zero for a point.
    pub size: [f64; 2],
    /// Its custom properties, or an LDtk entity's fields.
    pub properties: Properties,
    /// The corners of a polyline or a polygon, where they lie in the level. For an LDtk entity, they are the
    /// centres of the cells in its point fields.
    pub points: Vec<[f64; 2]>,
}

impl Marker {
    /// A marker with no class, layer, properties or points.
    pub fn new(name: impl Into<String>, min: [f64; 2], size: [f64; 2]) -> Marker {
        Marker { name: name.into(), min, size, ..Marker::default() }
    }
}
