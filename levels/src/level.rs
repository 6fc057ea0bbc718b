//! A level as its file has it, and the choice of the layers that collide.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::layer::{Area, Content, LayerPath, OtherKind, OtherLayer, Tally};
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

    /// The bounding box of every object or entity, in the file's order.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// What may be wrong whichever layers are chosen, such as objects whose template is missing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The collision map in which the cells of each named layer are the given tile. It has all the level's markers.
    ///
    /// A name is a layer's or a group's, either bare or as the full `group/name`, and chooses every tile layer that it
    /// fits. Where cells overlap, [`Tile::Solid`] wins, and otherwise the later class does. The map is as large as a
    /// finite level, or just holds the cells of all the tile layers of an infinite one.
    ///
    /// In an LDtk level, a name is also an IntGrid value's name or number, or a value group's name, either bare or as
    /// `layer/name`. Within one layer, a value's own class overrules its group's, which overrules the layer's.
    ///
    /// The strings say what of the chosen layers the map does not honour. They do not repeat
    /// [`warnings`](TileLevel::warnings).
    ///
    /// # Errors
    ///
    /// As [`check_layer`](TileLevel::check_layer) for each name, and [`Error::File`] for an infinite level that has no
    /// tiles or spans more than [`MAX_CELLS`](crate::MAX_CELLS).
    pub fn to_map(&self, classes: &[(&str, Tile)]) -> Result<(TileMap, Vec<String>), Error> {
        classes.iter().try_for_each(|(name, _)| self.check_layer(name))?;
        let mut map = self.empty_map().map_err(|error| Error::in_file(&self.file, error))?;
        let mut outside = vec![None; self.layers.len()];
        let choose = |layer: &TileLayer| match &layer.content {
            Content::Patches(_) => BTreeMap::new(),
            Content::Values(grid) => grid.choose(layer.name(), classes),
        };
        let winners: Vec<_> = self.layers.iter().map(choose).collect();
        // Neighbouring classes of one tile share a pass over the cells, so a long list of names costs no more than one.
        let mut indices = 0..0;
        for run in classes.chunk_by(|a, b| a.1 == b.1) {
            indices = indices.end..indices.end + run.len();
            let is_chosen = |layer: &TileLayer| run.iter().any(|(name, _)| layer.has(name));
            for (index, layer) in self.layers.iter().enumerate().filter(|(_, layer)| is_chosen(layer)) {
                let wins = |value| winners[index].get(&value).is_some_and(|class| indices.contains(class));
                paint(&mut map, layer, run[0].1, wins, outside[index].get_or_insert_default());
            }
        }
        self.markers.iter().for_each(|marker| map.add_marker(marker.clone()));
        let painted = self.layers.iter().zip(outside).filter_map(|(layer, outside)| Some((layer, outside?)));
        let warnings = painted.flat_map(|(layer, outside)| self.caveats(layer, outside));
        Ok((map, warnings.chain(self.named_in_vain(classes)).chain(self.shared_names(classes)).collect()))
    }

    /// Whether [`to_map`](TileLevel::to_map) will take a name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayer`] if it fits no layer or group, or [`Error::UnknownValue`] in a level that has IntGrid
    /// layers.
    pub fn check_layer(&self, name: &str) -> Result<(), Error> {
        if self.has_tiles_within(name) || self.other_layers.iter().any(|layer| layer.path.is(name)) {
            return Ok(());
        }
        let mut known: Vec<_> = self.layers.iter().map(|layer| layer.name().into()).collect();
        for layer in &self.layers {
            if let Content::Values(grid) = &layer.content {
                known.extend(grid.names(layer.name()));
            }
        }
        if self.ldtk.is_some() && !known.is_empty() {
            return Err(Error::UnknownValue { name: name.into(), known });
        }
        Err(Error::UnknownLayer { name: name.into(), known })
    }

    fn has_tiles_within(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.has(name))
    }

    fn empty_map(&self) -> Result<TileMap, Error> {
        let around_tiles = || Area::around(self.layers.iter().flat_map(TileLayer::filled_cells));
        let area = self.extent.or_else(around_tiles).ok_or(Error::Empty)?;
        TileMap::empty(area.origin, area.size)
    }

    fn caveats(&self, layer: &TileLayer, outside: Tally) -> impl Iterator<Item = String> {
        let lost = (outside.count > 0).then(|| format!("tiles outside the map are left out ({outside})"));
        layer.caveats.iter().cloned().chain(lost).map(|caveat| self.warning(&layer.path, &caveat))
    }

    /// Warnings for the layers that are chosen, by their own name or a group's, but have no tiles to give.
    fn named_in_vain(&self, classes: &[(&str, Tile)]) -> impl Iterator<Item = String> {
        let names = classes.iter().map(|&(name, _)| name);
        let tileless: Vec<_> = names.clone().filter(|name| !self.has_tiles_within(name)).collect();
        self.other_layers.iter().filter_map(move |layer| {
            let (what, chosen) = match layer.kind {
                OtherKind::Group => ("a group with no tile layers", tileless.iter().any(|name| layer.path.is(name))),
                OtherKind::Objects => ("an object layer", names.clone().any(|name| layer.path.is_within(name))),
                OtherKind::Image => ("an image layer", names.clone().any(|name| layer.path.is_within(name))),
                OtherKind::Entities => ("an entity layer", tileless.iter().any(|name| layer.path.is(name))),
                OtherKind::Artwork => ("a layer of artwork", tileless.iter().any(|name| layer.path.is(name))),
            };
            let colliding = if self.ldtk.is_some() { "IntGrid" } else { "tile" };
            chosen.then(|| self.warning(&layer.path, &format!("this is {what}, and only {colliding} layers collide")))
        })
    }

    /// Every IntGrid layer has a value 1, so a bare name or number can choose more than was meant.
    fn shared_names(&self, classes: &[(&str, Tile)]) -> impl Iterator<Item = String> {
        classes.iter().filter(|_| self.ldtk.is_some()).filter_map(|&(name, _)| {
            let mut layers = self.layers.iter().filter(|layer| layer.has(name));
            let (first, second) = (layers.next()?, layers.next()?);
            let own = if first.name() == name { second } else { first };
            let (other, full) = (second.name(), format!("{}/{name}", own.name()));
            let text = format!("{name:?} chooses cells here and in {other:?} too; for one layer, write as in {full:?}");
            Some(self.warning(&first.path, &text))
        })
    }

    fn warning(&self, layer: &LayerPath, text: &str) -> String {
        format!("{}: layer {:?}: {text}", self.file.display(), layer.as_str())
    }
}

/// Paints a layer, or those of its values that this class `wins`. `outside` gets each cell that missed the map, once.
fn paint(map: &mut TileMap, layer: &TileLayer, tile: Tile, wins: impl Fn(u32) -> bool, outside: &mut Tally) {
    match &layer.content {
        Content::Patches(_) => {
            *outside = Tally::default();
            layer.filled_cells().filter(|&cell| !map.paint(cell, tile)).for_each(|cell| outside.add(cell));
        }
        Content::Values(grid) => grid.paint(map, wins, tile, outside),
    }
}
