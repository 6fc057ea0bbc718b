//! A level as its file has it, and the choice of the layers that collide.

use std::path::PathBuf;

use lockstride_floats::StandardFloats;

use crate::collision::{self, Choice, Effect, Rule};
use crate::layer::{Area, OtherLayer};
use crate::{Error, Marker, Tile, TileLayer, TileMap};

/// A level as its file has it: layers that have no meaning until [`to_map`](TileLevel::to_map) gives them one.
#[derive(Clone, Debug)]
pub struct TileLevel {
    pub(crate) file: PathBuf,
    pub(crate) name: String,
    pub(crate) ldtk: Option<LdtkLevel>,
    /// `None` for an infinite map, whose tiles decide its extent.
    pub(crate) extent: Option<Area>,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) object_layers: Vec<TileLayer>,
    pub(crate) other_layers: Vec<OtherLayer>,
    pub(crate) markers: Vec<Marker>,
    pub(crate) warnings: Vec<String>,
}

/// What only a level of an LDtk project has.
#[derive(Clone, Debug)]
pub(crate) struct LdtkLevel {
    pub(crate) world: Option<String>,
    pub(crate) iid: Option<String>,
    pub(crate) tile_pixels: u32,
}

impl TileLevel {
    /// The level's name. It is an LDtk level's identifier, or a Tiled map's file name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The identifier of the level's world, in an LDtk project that has several.
    pub fn world(&self) -> Option<&str> {
        self.ldtk.as_ref()?.world.as_deref()
    }

    /// The unique id that LDtk gives a level.
    pub fn iid(&self) -> Option<&str> {
        self.ldtk.as_ref()?.iid.as_deref()
    }

    /// For an LDtk level, the side of a tile in pixels: the greatest common divisor of its IntGrid layers' grid sizes.
    pub fn tile_pixels(&self) -> Option<u32> {
        self.ldtk.as_ref().map(|ldtk| ldtk.tile_pixels)
    }

    /// The tile layers or IntGrid layers, hidden ones too, in the file's order.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// The object layers of a Tiled map, hidden ones too, in the file's order.
    pub fn object_layers(&self) -> &[TileLayer] {
        &self.object_layers
    }

    /// The bounding box of every object or entity, in the file's order.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// What may be wrong whichever layers are chosen, such as objects whose template is missing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The collision map in which what each name chooses is the given tile: [`to_map_with`](TileLevel::to_map_with)
    /// for rules that are all a [`Choice::Name`] with an [`Effect::Tile`].
    ///
    /// # Errors
    ///
    /// As [`to_map_with`](TileLevel::to_map_with).
    pub fn to_map(&self, classes: &[(&str, Tile)]) -> Result<(TileMap, Vec<String>), Error> {
        let rule = |&(name, tile): &(&str, Tile)| Rule::new(Choice::Name(name.into()), Effect::Tile(tile));
        self.to_map_with(&classes.iter().map(rule).collect::<Vec<_>>())
    }

    /// The collision map that the rules make of the level. It has all the level's markers.
    ///
    /// The narrowest rule that fits a tile or an object decides it. In a layer that is solid as a whole, the usual
    /// markings (`collides`, and names such as `OneWay` or `isSpike`) decide what no narrower rule does. Where layers
    /// overlap, [`Tile::Solid`] wins, and otherwise the later rule does.
    ///
    /// The map is as large as a finite level, with more rows if shapes reach above or below it. That of an infinite
    /// level just holds the cells of all its tile layers, and the shapes that collide.
    ///
    /// The strings say what the map does not honour, or had to guess. They do not repeat
    /// [`warnings`](TileLevel::warnings).
    ///
    /// ```no_run
    /// use lockstride_levels::{Choice, Effect, Rule, Selector, Tile, read_tiles};
    ///
    /// let levels = read_tiles("cave.tmx".as_ref(), &|path| std::fs::read(path))?;
    /// let mut lava = Selector::default();
    /// lava.class = Some("Lava".into());
    /// let (map, warnings) = levels[0].to_map_with(&[
    ///     Rule::new(Choice::Name("Ground".into()), Effect::Tile(Tile::Solid)),
    ///     Rule::new(Choice::Selector(lava), Effect::Tile(Tile::Hazard)),
    /// ])?;
    /// # Ok::<(), lockstride_levels::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first of [`check_rules`](TileLevel::check_rules), or [`Error::File`] for an infinite level with nothing in
    /// it, for a map of more than [`MAX_CELLS`](crate::MAX_CELLS), and for shapes past their limits.
    pub fn to_map_with(&self, rules: &[Rule]) -> Result<(TileMap, Vec<String>), Error> {
        let _floats = StandardFloats::enter();
        match self.check_rules(rules).next() {
            Some((_, error)) => Err(error),
            None => collision::to_map(self, rules),
        }
    }

    /// The rules that [`to_map_with`](TileLevel::to_map_with) will refuse, each by its index and with the reason: as
    /// [`check_layer`](TileLevel::check_layer) for a name, and [`Error::UnknownLabel`] or [`Error::Rule`] for a
    /// selector that fits nothing or a height that a tile lacks.
    pub fn check_rules<'a>(&'a self, rules: &'a [Rule]) -> impl Iterator<Item = (usize, Error)> {
        collision::check_rules(self, rules)
    }

    /// Whether [`to_map`](TileLevel::to_map) will take a name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayer`] if it fits no layer or group, or [`Error::UnknownValue`] in a level that has IntGrid
    /// layers.
    pub fn check_layer(&self, name: &str) -> Result<(), Error> {
        collision::check_name(self, name)
    }

    /// The layers that can collide.
    pub(crate) fn all_layers(&self) -> impl Iterator<Item = &TileLayer> + Clone {
        self.layers.iter().chain(&self.object_layers)
    }
}
