//! Layers whose cells are numbers, each of which can be chosen by itself.

use std::collections::BTreeMap;

use crate::layer::Tally;
use crate::{Tile, TileMap};

/// One of the values of an LDtk IntGrid layer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileValue {
    /// Its number, from 1.
    pub number: u32,
    /// Its name. May be empty.
    pub name: String,
    /// The name of its group. May be empty.
    pub group: String,
    /// The number of the layer's cells that hold it.
    pub cells: u64,
}

/// How narrowly a name picks a value. The narrowest choice stands, so that a solid layer can have ladders in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Layer,
    Group,
    Value,
}

impl TileValue {
    fn fit(&self, layer: &str, name: &str) -> Option<Fit> {
        if name == layer {
            return Some(Fit::Layer);
        }
        let own = name.strip_prefix(layer).and_then(|rest| rest.strip_prefix('/')).unwrap_or(name);
        if own.is_empty() {
            None
        } else if own == self.name || own.parse() == Ok(self.number) {
            Some(Fit::Value)
        } else {
            (own == self.group).then_some(Fit::Group)
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct IntGrid {
    /// The top left tile of the first cell.
    pub(crate) origin: [i64; 2],
    pub(crate) columns: usize,
    /// The tiles along one side of a cell.
    pub(crate) scale: i64,
    /// Row by row. Zero is empty.
    pub(crate) cells: Vec<u32>,
    /// Those that the layer defines or holds, by number.
    pub(crate) values: Vec<TileValue>,
}

impl IntGrid {
    pub(crate) fn has(&self, layer: &str, name: &str) -> bool {
        name == layer || self.values.iter().any(|value| value.fit(layer, name).is_some())
    }

    /// The full name of every group and value.
    pub(crate) fn names(&self, layer: &str) -> Vec<String> {
        let mut names: Vec<_> = self.values.iter().flat_map(|value| [&value.name, &value.group]).collect();
        names.sort();
        names.dedup();
        let numbers = self.values.iter().map(|value| value.number.to_string());
        let names = names.into_iter().filter(|name| !name.is_empty()).cloned();
        names.chain(numbers).map(|name| format!("{layer}/{name}")).collect()
    }

    /// For each value that is chosen, the index of the class that decides its tile.
    pub(crate) fn choose(&self, layer: &str, classes: &[(&str, Tile)]) -> BTreeMap<u32, usize> {
        let best = |value: &TileValue| {
            let ranks = classes.iter().enumerate();
            ranks.filter_map(|(index, &(name, tile))| Some((value.fit(layer, name)?, tile == Tile::Solid, index))).max()
        };
        self.values.iter().filter_map(|value| Some((value.number, best(value)?.2))).collect()
    }

    /// Paints the cells whose value is `chosen`, and adds those that miss the map altogether to `outside`.
    pub(crate) fn paint(&self, map: &mut TileMap, chosen: impl Fn(u32) -> bool, tile: Tile, outside: &mut Tally) {
        for (index, _) in self.cells.iter().enumerate().filter(|&(_, &value)| chosen(value)) {
            let cell = [index % self.columns, index / self.columns].map(|n| n as i64);
            let corner = [0, 1].map(|axis| self.origin[axis] + cell[axis] * self.scale);
            let [columns, rows] = [0, 1].map(|axis| {
                let start = i64::from(map.origin()[axis]);
                corner[axis].max(start)..(corner[axis] + self.scale).min(start + i64::from(map.size()[axis]))
            });
            if columns.is_empty() || rows.is_empty() {
                outside.add(corner);
                continue;
            }
            for y in rows {
                for x in columns.clone() {
                    map.paint([x, y], tile);
                }
            }
        }
    }
}
