//! What a game asks of a level.

use std::fmt;

use crate::property::json_string;
use crate::{Properties, Property, Tile};

/// One step from a [`TileLevel`](crate::TileLevel) to its collision map: some tiles or objects, and what they do.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub(super) choice: Choice,
    pub(super) effect: Effect,
    pub(super) material: Option<u8>,
    pub(super) collision_layer: Option<String>,
}

impl Rule {
    /// A rule that has an effect on what is chosen.
    pub fn new(choice: Choice, effect: Effect) -> Rule {
        Rule { choice, effect, material: None, collision_layer: None }
    }

    /// The same, but it also gives a [material](crate::TileMap::materials) to what it chooses. Of the rules that would,
    /// one that gives a shape stands, or else the narrowest. One for [`Tile::Empty`] gives it to a floor.
    #[must_use]
    pub fn with_material(self, material: u8) -> Rule {
        Rule { material: Some(material), ..self }
    }

    /// The same, but it also puts what it chooses in a [collision layer](crate::TileMap::collision_layers). Of the rules
    /// that would, the same one stands as for a material.
    #[must_use]
    pub fn with_collision_layer(self, name: &str) -> Rule {
        Rule { collision_layer: Some(name.into()), ..self }
    }

    pub(super) fn tile(&self) -> Option<Tile> {
        if let Effect::Tile(tile) = self.effect { Some(tile) } else { None }
    }
}

/// Some of a level's tiles and objects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// A layer or a group, either bare or as the full `group/name`. In an LDtk level it is also an IntGrid value's name
    /// or number, or a value group's name, either bare or as `layer/name`.
    Name(String),
    /// Those that fit a selector.
    Selector(Selector),
}

/// The tiles, objects and IntGrid values that meet all the conditions that are given. It is displayed as JSON.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Selector {
    /// The layer or group to look in. With none, it looks in the layers that any rule with an [`Effect::Tile`] names.
    /// One that chooses only by what a thing lacks then leaves out the one-way, ladder, hazard and goal layers, if any
    /// rule is for solid.
    pub layer: Option<String>,
    /// The class of the tile, the object, the collision shape or the layer, or an IntGrid value's name or group.
    pub class: Option<String>,
    /// Properties with their values. [`Property::Null`] fits what lacks the property.
    pub property: Properties,
    /// Ids of tiles within their tileset, or IntGrid values. Any one of them will do.
    pub tile: Vec<u32>,
    /// Whether it has collision shapes.
    pub shaped: Option<bool>,
}

impl Selector {
    /// Whether it asks for nothing but a layer.
    pub(super) fn is_whole_layer(&self) -> bool {
        self.class.is_none() && self.property.is_empty() && self.tile.is_empty() && self.shaped.is_none()
    }

    /// Whether it chooses only by what a thing lacks: shapes, properties or both.
    pub(super) fn is_by_absence(&self) -> bool {
        let asks_for_nothing = self.class.is_none()
            && self.tile.is_empty()
            && self.shaped != Some(true)
            && self.property.values().all(|value| *value == Property::Null);
        asks_for_nothing && !self.is_whole_layer()
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let members = [
            ("layer", self.layer.as_deref().map(json_string)),
            ("class", self.class.as_deref().map(json_string)),
            ("property", (!self.property.is_empty()).then(|| Property::Members(self.property.clone()).to_string())),
            ("tile", (!self.tile.is_empty()).then(|| format!("{:?}", self.tile))),
            ("shaped", self.shaped.map(|shaped| shaped.to_string())),
        ];
        let members = members.into_iter().filter_map(|(key, value)| Some(format!("\"{key}\": {}", value?)));
        write!(f, "{{{}}}", members.collect::<Vec<_>>().join(", "))
    }
}

/// What a [`Rule`] does. A shape goes only to tiles that have none of their own, and is flipped with them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// They act as this tile.
    Tile(Tile),
    /// They collide by the polygon with these corners, which are in tiles from the top left corner of the cell.
    Polygon(Vec<[f64; 2]>),
    /// They collide by what is under a straight top, with these heights at the cell's left and right.
    Top([Height; 2]),
}

/// A height above the bottom of a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Height {
    /// In tiles.
    Tiles(f64),
    /// The name of a property that gives it in pixels.
    Property(String),
}
