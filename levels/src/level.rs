//! A level as its file has it, and the choice of the layers that collide.

use std::path::PathBuf;

use crate::layer::{Area, LayerPath, OtherKind, OtherLayer, Tally};
use crate::{Error, Marker, Tile, TileLayer, TileMap};

/// A level as its file has it: layers that have no meaning until [`to_map`](TileLevel::to_map) gives them one.
#[derive(Clone, Debug)]
pub struct TileLevel {
    pub(crate) file: PathBuf,
    pub(crate) name: String,
    /// `None` for an infinite map, whose tiles decide its extent.
    pub(crate) extent: Option<Area>,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) other_layers: Vec<OtherLayer>,
    pub(crate) markers: Vec<Marker>,
    pub(crate) warnings: Vec<String>,
}

impl TileLevel {
    /// The level's name. For a Tiled map, it is the file's name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tile layers, hidden ones too, in the file's order.
    pub fn layers(&self) -> &[TileLayer] {
        &self.layers
    }

    /// The bounding box of every object, in the file's order.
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
    /// The strings say what of the chosen layers the map does not honour. They do not repeat
    /// [`warnings`](TileLevel::warnings).
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayer`] for a name that fits nothing, and [`Error::File`] for an infinite level that has no
    /// tiles or spans more than [`MAX_CELLS`](crate::MAX_CELLS).
    pub fn to_map(&self, classes: &[(&str, Tile)]) -> Result<(TileMap, Vec<String>), Error> {
        classes.iter().try_for_each(|(name, _)| self.check_layer(name))?;
        let mut map = self.empty_map().map_err(|error| Error::in_file(&self.file, error))?;
        let mut outside = vec![None; self.layers.len()];
        for &(name, tile) in classes {
            for (index, layer) in self.layers.iter().enumerate().filter(|(_, layer)| layer.path.is_within(name)) {
                outside[index] = Some(paint(&mut map, layer, tile));
            }
        }
        self.markers.iter().for_each(|marker| map.add_marker(marker.clone()));
        let painted = self.layers.iter().zip(outside).filter_map(|(layer, outside)| Some((layer, outside?)));
        let warnings = painted.flat_map(|(layer, outside)| self.caveats(layer, outside));
        Ok((map, warnings.chain(self.named_in_vain(classes)).collect()))
    }

    /// Whether [`to_map`](TileLevel::to_map) will take a name.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLayer`] if it fits no layer or group.
    pub fn check_layer(&self, name: &str) -> Result<(), Error> {
        if self.has_tiles_within(name) || self.other_layers.iter().any(|layer| layer.path.is(name)) {
            return Ok(());
        }
        let known = self.layers.iter().map(|layer| layer.name().into()).collect();
        Err(Error::UnknownLayer { name: name.into(), known })
    }

    fn has_tiles_within(&self, name: &str) -> bool {
        self.layers.iter().any(|layer| layer.path.is_within(name))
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
            };
            chosen.then(|| self.warning(&layer.path, &format!("this is {what}, and only tile layers collide")))
        })
    }

    fn warning(&self, layer: &LayerPath, text: &str) -> String {
        format!("{}: layer {:?}: {text}", self.file.display(), layer.as_str())
    }
}

/// Returns the cells that missed the map.
fn paint(map: &mut TileMap, layer: &TileLayer, tile: Tile) -> Tally {
    let mut outside = Tally::default();
    layer.filled_cells().for_each(|cell| match map.cell_mut(cell) {
        Some(Tile::Solid) => {}
        Some(old) => *old = tile,
        None => outside.add(cell),
    });
    outside
}
