//! Collision layers among the tiles.
//!
//! A grid holds all its layers merged. One who ignores some gets a view: another grid, made from the rest. So no solver
//! or query filters anything, and each gives just what it would in a level that never had those layers.

use lockstride_engine::StandardFloats;
use lockstride_levels::{Tile, TileMap, Trapezoid};
use lockstride_spatial::layers::{Ignores, Layer};

use super::shapes::{NO_SHAPE, Shapes};
use super::stacks::{Filling, NO_STACK, Part, Parts};
use super::views::Key;
use super::{TileGrid, Windows};

impl TileGrid {
    /// The level without some collision layers. It answers every query as this one does.
    ///
    /// The first call for a set of the level's layers copies the grid. The copy is kept, and follows edits.
    pub fn ignoring(&self, ignores: &Ignores) -> &Self {
        self.ignoring_bits(&ignores.to_bits())
    }

    /// The collision layer of what gives a cell its [class](Self::tile).
    pub fn layer(&self, x: i32, y: i32) -> Layer {
        self.layer_of([x.into(), y.into()], self.deciding_shape(x, y))
    }

    pub(crate) fn ignoring_bits(&self, ignores: &[u64; Ignores::MAX]) -> &Self {
        // Lists that differ only in their order, or in the layers of movers, share a view.
        let mut key = Key::default();
        for &layer in ignores.iter().take_while(|layer| **layer != 0).filter(|layer| self.stacks.has_layer(**layer)) {
            // An insertion sort that drops repeats.
            let mut carried = layer;
            for held in &mut key {
                if *held == carried {
                    break;
                } else if *held < carried {
                    std::mem::swap(held, &mut carried);
                }
            }
        }
        if key[0] == 0 { self } else { self.views.get_or_make(&key, || self.view(&key)) }
    }

    /// That of one of a cell's trapezoids, or else of its tile. What is both in a layer and in none is in none.
    pub(super) fn layer_of(&self, cell: [i64; 2], trapezoid: Option<&Trapezoid>) -> Layer {
        let Some(index) = self.index(cell) else { return Layer::NONE };
        let parts = self.stacks.parts(self.stacks.id(index));
        let owner = trapezoid.and_then(|trapezoid| parts.iter().find(|part| part.shape.contains(trapezoid)));
        // A trapezoid that no part has stands for the tile of one.
        let tile = trapezoid.map_or(self.cells[index], |trapezoid| trapezoid.tile);
        owner.or_else(|| parts.iter().find(|part| part.tile == tile)).map_or(Layer::NONE, |part| part.layer)
    }

    /// Adds what a map has to the cells of a new grid.
    pub(super) fn add_layer(&mut self, layer: Layer, map: &TileMap) {
        let shapes = Shapes::of(map);
        for (index, &tile) in map.cells().iter().enumerate() {
            let material = map.materials().get(index).copied().unwrap_or(0);
            let shape = shapes.as_ref().map(|shapes| shapes.list(shapes.ids[index]).to_vec()).unwrap_or_default();
            let part = Part { layer, tile, material, shape };
            if !part.is_void() {
                let mut parts = self.parts_of(self.filling(index));
                parts.push(part);
                let filling = self.stack(parts);
                self.replace(index, filling);
            }
        }
    }

    /// The same filling, all in one layer.
    pub(super) fn in_layer(&mut self, filling: Filling, layer: Layer) -> Filling {
        let mut parts = self.parts_of(filling);
        parts.iter_mut().for_each(|part| part.layer = layer);
        self.stack(parts)
    }

    /// Brings the views in line with a cell that has changed.
    pub(super) fn update_views(&mut self, index: usize) {
        if !self.views.is_empty() {
            let parts = self.parts_of(self.filling(index));
            self.views.for_each(|ignored, view| view.show(index, parts.clone(), ignored));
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
                view.show(index, self.parts_of(filling), ignored);
            }
        }
        view
    }

    /// Makes a cell of a view from those parts that it does not ignore.
    fn show(&mut self, index: usize, mut parts: Parts, ignored: &Key) {
        parts.retain(|part| part.layer == Layer::NONE || !ignored.contains(&part.layer.to_bits()));
        let filling = self.stack(parts);
        self.replace(index, filling);
    }

    fn parts_of(&self, Filling { tile, shape, material, stack }: Filling) -> Parts {
        if stack != NO_STACK {
            return self.stacks.parts(stack).into();
        }
        let shape = self.shapes.as_ref().map(|shapes| shapes.list(shape).to_vec()).unwrap_or_default();
        Some(Part { layer: Layer::NONE, tile, material, shape }).filter(|part| !part.is_void()).into_iter().collect()
    }

    /// The filling that some parts come to.
    fn stack(&mut self, parts: Parts) -> Filling {
        match &parts[..] {
            [] => return Filling::plain(Tile::Empty, 0),
            [only] if only.layer == Layer::NONE && only.shape.is_empty() => {
                return Filling::plain(only.tile, only.material);
            }
            _ => {}
        }
        if let Some(known) = self.stacks.find(&parts) {
            return known;
        }
        self.prepare_for(&parts);
        let Part { tile, material, shape, .. } = Part::merge(&parts);
        let shape = if shape.is_empty() { NO_SHAPE } else { self.shapes_mut().add(shape.into()) };
        self.stacks.add(parts, Filling { shape, ..Filling::plain(tile, material) })
    }

    /// A grid's caches say which passes a step needs, also for the bodies in its views. So it gets those of all that a
    /// solid part may hide.
    fn prepare_for(&mut self, parts: &[Part]) {
        let mut soft = parts.iter().filter(|part| !matches!(part.tile, Tile::Solid | Tile::Empty));
        if parts.iter().any(|part| !part.shape.is_empty()) || soft.nth(1).is_some() {
            self.shapes_mut();
        }
        if parts.iter().any(|part| part.material != 0 || part.shape.iter().any(|trapezoid| trapezoid.material != 0)) {
            self.materials.resize(self.cells.len(), 0);
        }
        let caches =
            [(&mut self.one_ways, [Tile::OneWay, Tile::Ladder]), (&mut self.triggers, [Tile::Hazard, Tile::Goal])];
        for (windows, classes) in caches {
            if parts.iter().any(|part| part.has(&classes)) {
                windows.get_or_insert_with(|| Windows::new(self.origin, self.size, false, |_| false));
            }
        }
    }
}
