//! Collision layers among the tiles.
//!
//! A grid holds all its layers merged. One who ignores some gets a view: another grid, made from the rest. So no solver
//! or query filters anything, and each gives just what it would in a level that never had those layers.

use lockstride_engine::StandardFloats;
use lockstride_levels::{Tile, TileMap, Trapezoid};
use lockstride_spatial::layers::{Ignores, Layer};

use super::shapes::{NO_SHAPE, Shapes};
use super::stacks::{Filling, NO_STACK, Sheet, Sheets};
use super::views::{Key, MAX_VIEWS};
use super::{Sensor, TileGrid, Windows};

/// The most sheets and trapezoids in a level's different stacks.
pub(super) const MAX_PIECES: usize = 1 << 18;
/// One of those takes the memory of about so many cells.
const CELLS_PER_PIECE: usize = 32;
/// What the views of a game's bodies may hold together.
const VIEW_CELLS: usize = 1 << 26;

impl TileGrid {
    /// The level without some collision layers. It answers every query as this one does.
    ///
    /// The first call for a set of the level's layers copies the grid. The copy is kept, and follows edits.
    pub fn ignoring(&self, ignores: &Ignores) -> &Self {
        self.ignoring_bits(&ignores.to_bits())
    }

    /// The most different sets of layers that a game's bodies may ignore at one time, since each may need a copy of the
    /// grid. It follows from the level as it was loaded.
    pub fn max_views(&self) -> usize {
        self.max_views
    }

    /// Once [`ignoring`](Self::ignoring) has made twice [`max_views`](Self::max_views) copies, drops those that were used
    /// least recently. A game does so in each tick and before each query service.
    pub fn trim_views(&mut self) {
        self.views.trim(self.max_views);
    }

    /// The collision layer of what gives a cell its [class](Self::tile).
    pub fn layer(&self, x: i32, y: i32) -> Layer {
        self.layer_of([x.into(), y.into()], self.deciding_shape(x, y))
    }

    pub(crate) fn ignoring_bits(&self, ignores: &[u64; Ignores::MAX]) -> &Self {
        // Lists that differ only in their order, or in the layers of movers, share a view.
        let key = Ignores::set_of(
            ignores.iter().copied().take_while(|layer| *layer != 0).filter(|layer| self.stacks.has_layer(*layer)),
        );
        if key[0] == 0 { self } else { self.views.get_or_make(&key, || self.view(&key)) }
    }

    /// That of one of a cell's trapezoids, or else of its tile.
    pub(super) fn layer_of(&self, cell: [i64; 2], trapezoid: Option<&Trapezoid>) -> Layer {
        let Some(index) = self.index(cell) else { return Layer::NONE };
        let sheets = self.stacks.sheets(self.stacks.id(index));
        let owner = trapezoid.and_then(|trapezoid| sheets.iter().find(|sheet| sheet.shape.contains(trapezoid)));
        // A trapezoid that no sheet has stands for the tile of one.
        let tile = trapezoid.map_or(self.cells[index], |trapezoid| trapezoid.tile);
        owner.or_else(|| Sheet::deciding(sheets, tile)).map_or(Layer::NONE, |sheet| sheet.layer)
    }

    /// Adds the layers of a map to its new grid, unless they come to more than `max_pieces`.
    pub(super) fn add_layers(&mut self, map: &TileMap, max_pieces: usize) -> Result<(), String> {
        let own_pieces = self.shapes.as_ref().map_or(0, |shapes| shapes.trapezoid_count());
        let layers = map.collision_layers().iter().map(|(name, map)| (Layer::new(name), map, Shapes::of(map)));
        let layers = Vec::from_iter(layers);
        let stacked = if layers.is_empty() { 0 } else { self.cells.len() };
        for index in 0..stacked {
            let sheets = layers.iter().map(|(layer, map, shapes)| Sheet {
                layer: *layer,
                tile: map.cells()[index],
                material: map.materials().get(index).copied().unwrap_or(0),
                shape: shapes.as_ref().map(|shapes| shapes.list(shapes.ids[index]).to_vec()).unwrap_or_default(),
            });
            let mut sheets = sheets.filter(|sheet| !sheet.is_void()).peekable();
            if sheets.peek().is_some() {
                let mut all = self.sheets_of(self.filling(index));
                all.extend(sheets);
                let filling = self.stack(all);
                self.replace(index, filling);
            }
            if self.stacks.pieces > max_pieces {
                return Err(format!(
                    "the different cells with collision layers hold more than the limit of {max_pieces} tiles and \
                     trapezoids; let fewer layers overlap, or put fewer shapes in them"
                ));
            }
        }
        let cells = self.cells.len() + CELLS_PER_PIECE * (own_pieces + self.stacks.pieces);
        self.max_views = (VIEW_CELLS / cells.max(1)).clamp(4, MAX_VIEWS);
        Ok(())
    }

    /// The same filling, all in one layer.
    pub(super) fn in_layer(&mut self, filling: Filling, layer: Layer) -> Filling {
        let mut sheets = self.sheets_of(filling);
        sheets.iter_mut().for_each(|sheet| sheet.layer = layer);
        self.stack(sheets)
    }

    /// Brings the views in line with a cell that has changed.
    pub(super) fn update_views(&mut self, index: usize) {
        if !self.views.is_empty() {
            let sheets = self.sheets_of(self.filling(index));
            self.views.for_each(|ignored, view| view.show(index, sheets.clone(), ignored));
        }
    }

    #[cold]
    fn view(&self, ignored: &Key) -> Self {
        let _floats = StandardFloats::enter();
        let mut view = Self::of(self.origin, self.size, self.cells.clone(), self.markers.clone(), None);
        view.materials.clone_from(&self.materials);
        for index in 0..self.cells.len() {
            let filling = self.filling(index);
            if filling.stack != NO_STACK || filling.shape != NO_SHAPE {
                view.show(index, self.sheets_of(filling), ignored);
            }
        }
        view
    }

    /// Makes a cell of a view from those sheets that it does not ignore.
    fn show(&mut self, index: usize, mut sheets: Sheets, ignored: &Key) {
        sheets.retain(|sheet| sheet.layer == Layer::NONE || !ignored.contains(&sheet.layer.to_bits()));
        let filling = self.stack(sheets);
        self.replace(index, filling);
    }

    fn sheets_of(&self, Filling { tile, shape, material, stack }: Filling) -> Sheets {
        if stack != NO_STACK {
            return self.stacks.sheets(stack).into();
        }
        let shape = self.shapes.as_ref().map(|shapes| shapes.list(shape).to_vec()).unwrap_or_default();
        Some(Sheet { layer: Layer::NONE, tile, material, shape }).filter(|sheet| !sheet.is_void()).into_iter().collect()
    }

    /// The filling that some sheets come to.
    fn stack(&mut self, sheets: Sheets) -> Filling {
        match &sheets[..] {
            [] => return Filling::plain(Tile::Empty, 0),
            [only] if only.layer == Layer::NONE && only.shape.is_empty() => {
                return Filling::plain(only.tile, only.material);
            }
            _ => {}
        }
        if let Some(known) = self.stacks.find(&sheets) {
            return known;
        }
        self.prepare_for(&sheets);
        let Sheet { tile, material, shape, .. } = Sheet::merge(&sheets);
        let shape = if shape.is_empty() { NO_SHAPE } else { self.shapes_mut().add(shape.into()) };
        self.stacks.add(sheets, Filling { shape, ..Filling::plain(tile, material) })
    }

    /// A grid's caches say which passes a step needs, also for the bodies in its views. So it gets those of all that a
    /// solid sheet may hide.
    fn prepare_for(&mut self, sheets: &[Sheet]) {
        let mut soft = sheets.iter().filter(|sheet| !matches!(sheet.tile, Tile::Solid | Tile::Empty));
        let has_shapes = sheets.iter().any(|sheet| !sheet.shape.is_empty()) || soft.nth(1).is_some();
        if has_shapes {
            self.shapes_mut();
        }
        if sheets.iter().any(|sheet| sheet.material != 0 || sheet.shape.iter().any(|trapezoid| trapezoid.material != 0))
        {
            self.materials.resize(self.cells.len(), 0);
        }
        let prepare = |windows: &mut Option<Windows>, classes: &[Tile]| {
            if sheets.iter().any(|sheet| sheet.has(classes)) {
                windows.get_or_insert_with(|| Windows::new(self.origin, self.size, false, |_| false));
            }
        };
        prepare(&mut self.one_ways, &[Tile::OneWay, Tile::Ladder]);
        for sensor in Sensor::ALL.into_iter().filter(|sensor| has_shapes || !matches!(sensor, Sensor::Shaped)) {
            prepare(&mut self.sensors[sensor], sensor.classes());
        }
    }
}
