//! The graph as a whole: its tiles, and how they are replaced.

use glam::DVec2;
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

use super::lattice::SIDE;
use super::link::Edge;
use super::spot::RegionId;
use super::tile::{Region, Tile};
use crate::area::Area;
use crate::body::Agent;

/// Toward each side of a tile.
const SIDES: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// The ground of one class of bodies.
pub(crate) struct Graph {
    pub(crate) agent: Agent,
    /// The least cost of a metre.
    pub(crate) least_cost: f64,
    /// Each has a slot, which it keeps for as long as it has any ground.
    pub(crate) tiles: Vec<Tile>,
    slots: SpatialHash<([i64; 2], u32)>,
    free_slots: Vec<u32>,
    /// How many regions, portals and arrivals there are.
    pub(crate) numbers: usize,
}

impl Graph {
    pub(crate) fn new(agent: Agent, least_cost: f64) -> Self {
        Self { agent, least_cost, tiles: Vec::new(), slots: SpatialHash::default(), free_slots: Vec::new(), numbers: 0 }
    }

    #[inline]
    pub(crate) fn tile(&self, slot: u32) -> &Tile {
        &self.tiles[slot as usize]
    }

    #[inline]
    pub(crate) fn region(&self, id: RegionId) -> &Region {
        &self.tile(id.tile).regions[id.index as usize]
    }

    /// The keys of the tiles that an area reaches into.
    #[inline]
    pub(crate) fn cells(&self, area: Area) -> Cells {
        // Positive, so that the cast rounds down.
        const BIAS: f64 = (1_u64 << 36) as f64;
        let per_metre = 1.0 / (self.agent.cell * SIDE as f64);
        let key =
            |place: f64| ((place * per_metre + (BIAS + 0.5 / SIDE as f64)) as i64).clamp(0, 1 << 37) - BIAS as i64;
        Cells { first: area.min.to_array().map(key), last: area.max.to_array().map(key) }
    }

    /// Around the points of a tile.
    pub(crate) fn area(&self, key: [i64; 2]) -> Area {
        let corner = |point: i64| DVec2::from(key.map(|key| (key * SIDE as i64 + point) as f64 * self.agent.cell));
        Area { min: corner(0), max: corner(SIDE as i64 - 1) }
    }

    /// The slots of the tiles that an area reaches into, row by row.
    #[inline]
    pub(crate) fn slots_in(&self, area: Area) -> impl Iterator<Item = u32> {
        keys(self.cells(area)).filter_map(|key| self.slot(key))
    }

    #[inline]
    pub(crate) fn slot(&self, key: [i64; 2]) -> Option<u32> {
        let bucket = self.slots.members(self.slots.bucket(Key::of(key)));
        bucket.iter().find(|member| member.0 == key).map(|member| member.1)
    }

    /// Puts tiles in the place of those with their keys, and joins them to their neighbours. Links are left as they are.
    pub(crate) fn replace(&mut self, tiles: Vec<Tile>) {
        let beside = |[x, z]: [i64; 2]| SIDES.map(|[dx, dz]| [x + dx, z + dz]);
        let mut touched: Vec<_> =
            tiles.iter().flat_map(|tile| beside(tile.key).into_iter().chain([tile.key])).collect();
        touched.sort_unstable();
        touched.dedup();
        tiles.into_iter().for_each(|tile| self.put(tile));
        for key in touched {
            let Some(slot) = self.slot(key) else { continue };
            let others = beside(key).into_iter().enumerate().filter_map(|(side, key)| Some((side, self.slot(key)?)));
            let outer =
                others.flat_map(|(side, other)| self.tile(slot).portals_to(self.tile(other), other, side, &self.agent));
            let outer = outer.collect();
            self.tiles[slot as usize].stitch(slot, outer);
        }
        self.renumber();
    }

    /// Lists the edges that end in some tiles anew. None is further than `reach` from the tile that found it.
    pub(crate) fn gather_arrivals(&mut self, slots: &[u32], reach: f64) {
        for slot in slots {
            let finders = self.slots_in(self.area(self.tile(*slot).key).grown(reach));
            let edges = finders.flat_map(|finder| &self.tile(finder).edges);
            let arrivals = edges.filter(|edge| edge.to.tile == *slot).copied().collect();
            self.tiles[*slot as usize].set_arrivals(arrivals);
        }
        self.renumber();
    }

    /// Those that have ground, row by row.
    pub(crate) fn ordered_tiles(&self) -> Vec<&Tile> {
        let mut keys: Vec<_> = self.slots.iter().map(|([x, z], _)| [*z, *x]).collect();
        keys.sort_unstable();
        keys.into_iter().filter_map(|[z, x]| Some(self.tile(self.slot([x, z])?))).collect()
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.ordered_tiles().into_iter().flat_map(|tile| &tile.edges)
    }

    fn put(&mut self, tile: Tile) {
        let key = tile.key;
        match (self.slot(key), tile.regions.is_empty()) {
            (Some(slot), false) => {
                let old = &mut self.tiles[slot as usize];
                *old = Tile { trials: std::mem::take(&mut old.trials), ..tile };
            }
            (Some(slot), true) => {
                self.tiles[slot as usize] = Tile::default();
                self.slots.remove(Key::of(key), |member| member.0 == key);
                self.free_slots.push(slot);
            }
            (None, false) => {
                let slot = self.free_slots.pop().unwrap_or_else(|| self.add_slot());
                self.tiles[slot as usize] = tile;
                self.slots.insert(Key::of(key), (key, slot));
            }
            (None, true) => {}
        }
    }

    fn add_slot(&mut self) -> u32 {
        self.tiles.push(Tile::default());
        if 2 * self.tiles.len() > self.slots.buckets() {
            let members: Vec<_> = self.slots.iter().map(|member| (Key::of(member.0), *member)).collect();
            self.slots.rebuild(4 * self.tiles.len(), members.iter().copied());
        }
        self.tiles.len() as u32 - 1
    }

    fn renumber(&mut self) {
        self.numbers = 0;
        for tile in &mut self.tiles {
            tile.first_number = self.numbers as u32;
            self.numbers += tile.regions.len() + tile.portals.len() + tile.arrivals.len();
        }
    }
}

/// Row by row.
#[inline]
pub(crate) fn keys(Cells { first, last }: Cells) -> impl Iterator<Item = [i64; 2]> {
    (first[1]..last[1] + 1).flat_map(move |z| (first[0]..last[0] + 1).map(move |x| [x, z]))
}
