//! One square of the graph: its regions, and the portals between them.

use std::ops::Range;

use glam::{DVec2, DVec3};
use lockstride_engine::math;

use super::lattice::{Floor, Lattice, SIDE};
use super::link::{Edge, Link};
use super::partition::{Partition, bilinear};
use super::spot::RegionId;
use crate::area::{Area, raised};
use crate::body::{Agent, View};

/// The `tile` of a portal that leads to its own.
const OWN_TILE: u32 = u32::MAX;

/// A rectangle of ground, on which a body can go straight from any point to any other.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// Around its points of the lattice. Its portals are half a cell further out.
    pub(crate) area: Area,
    heights: [f64; 4],
    /// Of a metre.
    pub(crate) cost: f32,
    /// The same for all those that a body can walk between without leaving the tile.
    pub(crate) island: u32,
    pub(crate) portals: Range<u32>,
    pub(crate) arrivals: Range<u32>,
    pub(crate) is_one_way: bool,
    /// Whether its island is more than a line of points anywhere.
    pub(crate) is_roomy: bool,
}

impl Region {
    /// Its point that is nearest to one of the ground plan.
    #[inline]
    pub(crate) fn nearest(&self, point: DVec2) -> DVec3 {
        let point = self.area.nearest(point);
        let share = |axis: usize| {
            (point[axis] - self.area.min[axis]) / math::max(self.area.max[axis] - self.area.min[axis], 1e-9)
        };
        raised(point, bilinear(self.heights, [share(0), share(1)]))
    }
}

/// A part of a region's side through which a body walks into another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    /// Where it lies on the axis that it is crossed along.
    pub(crate) line: f64,
    /// Its ends on the other.
    pub(crate) span: [f64; 2],
    pub(crate) to: RegionId,
    from: u32,
    /// Toward -x, +x, -z or +z.
    pub(crate) side: u8,
}

impl Portal {
    #[inline]
    pub(crate) fn axis(&self) -> usize {
        usize::from(self.side / 2)
    }

    /// The point at a place along it.
    #[inline]
    pub(crate) fn at(&self, place: f64) -> DVec2 {
        if self.side < 2 { DVec2::new(self.line, place) } else { DVec2::new(place, self.line) }
    }
}

/// A floor at a side of its tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border {
    floor: Floor,
    region: u32,
}

/// A step from a floor to the next that leaves a region: the region, the side, where to, and the point of the floor.
type Crossing = (u32, u8, RegionId, u16);

#[derive(Default)]
pub(crate) struct Tile {
    pub(crate) key: [i64; 2],
    pub(crate) regions: Vec<Region>,
    /// Region by region.
    pub(crate) portals: Vec<Portal>,
    /// For each side, in order along it.
    pub(super) borders: [Vec<Border>; 4],
    /// The links that were tried from its rims, and whether each was proved.
    pub(crate) trials: Vec<(Link, bool)>,
    /// Those that were.
    pub(crate) edges: Vec<Edge>,
    /// The edges of any tile that end in this one, region by region.
    pub(crate) arrivals: Vec<Edge>,
    /// The number in the whole graph of its first region. Its portals and its arrivals follow those.
    pub(crate) first_number: u32,
}

impl Tile {
    /// It leaves out the regions that are `buried`, and has yet to be [stitched](Self::stitch).
    pub(crate) fn new(key: [i64; 2], lattice: &Lattice, agent: &Agent, is_buried: &dyn Fn(DVec3) -> bool) -> Self {
        let partition = Partition::new(lattice, agent.stride_height(), agent.height / 10.0);
        let mut tile = Self { key, ..Self::default() };
        let mut indexes = Vec::new();
        for rectangle in &partition.rectangles {
            let [min, max] = rectangle.corners.map(|corner| tile.point(corner, agent.cell));
            let Floor { cost, is_one_way, .. } = lattice.floors[rectangle.floor];
            let area = Area { min, max };
            let is_roomy = agent.view == View::Side || max.cmpgt(min).all();
            let island = tile.regions.len() as u32;
            let region = Region {
                area,
                heights: rectangle.heights,
                cost,
                island,
                portals: 0..0,
                arrivals: 0..0,
                is_one_way,
                is_roomy,
            };
            let is_kept = !is_buried(region.nearest(min.midpoint(max)));
            indexes.push(is_kept.then_some(island));
            tile.regions.extend(is_kept.then_some(region));
        }

        let mut crossings = Vec::new();
        let region_of = |floor: usize| indexes[partition.owners[floor] as usize];
        for (index, floor) in lattice.floors.iter().enumerate() {
            let Some(region) = region_of(index) else { continue };
            for side in 0..4 {
                let other = partition.neighbour(index, side).and_then(region_of).filter(|other| *other != region);
                crossings
                    .extend(other.map(|index| (region, side as u8, RegionId { tile: OWN_TILE, index }, floor.point)));
                if split(floor.point)[side / 2] == [0, SIDE - 1][side % 2] {
                    tile.borders[side].push(Border { floor: *floor, region });
                }
            }
        }
        tile.portals = tile.portals_of(crossings, agent.cell);
        tile.find_islands();
        tile.regions.shrink_to_fit();
        tile
    }

    /// Its portals to a tile at one of its sides, which is in a `slot`.
    pub(super) fn portals_to(&self, other: &Self, slot: u32, side: usize, agent: &Agent) -> Vec<Portal> {
        let place = |border: &Border| split(border.floor.point)[1 - side / 2];
        let theirs = &other.borders[side ^ 1];
        let mut crossings = Vec::new();
        for mine in &self.borders[side] {
            let facing = theirs[theirs.partition_point(|it| place(it) < place(mine))..].iter();
            let facing = facing.take_while(|it| place(it) == place(mine));
            for border in facing.filter(|it| it.floor.joins(&mine.floor, agent.stride_height())) {
                crossings.push((
                    mine.region,
                    side as u8,
                    RegionId { tile: slot, index: border.region },
                    mine.floor.point,
                ));
            }
        }
        self.portals_of(crossings, agent.cell)
    }

    /// Gives it these portals to other tiles in place of those that it had. It is in a `slot`.
    pub(super) fn stitch(&mut self, slot: u32, outer: Vec<Portal>) {
        self.portals.retain(|portal| [OWN_TILE, slot].contains(&portal.to.tile));
        self.portals.iter_mut().for_each(|portal| portal.to.tile = slot);
        self.portals.extend(outer);
        self.portals.sort_by_key(|portal| portal.from);
        self.portals.shrink_to_fit();
        for (region, index) in self.regions.iter_mut().zip(0..) {
            let [start, end] =
                [index, index + 1].map(|index| self.portals.partition_point(|it| it.from < index) as u32);
            region.portals = start..end;
        }
    }

    pub(super) fn set_arrivals(&mut self, mut arrivals: Vec<Edge>) {
        arrivals.sort_by_key(|edge| edge.to.index);
        for (region, index) in self.regions.iter_mut().zip(0..) {
            let [start, end] =
                [index, index + 1].map(|index| arrivals.partition_point(|it| it.to.index < index) as u32);
            region.arrivals = start..end;
        }
        self.arrivals = arrivals;
    }

    #[inline]
    pub(crate) fn portals(&self, region: &Region) -> &[Portal] {
        &self.portals[region.portals.start as usize..region.portals.end as usize]
    }

    #[inline]
    pub(crate) fn arrivals(&self, region: &Region) -> &[Edge] {
        &self.arrivals[region.arrivals.start as usize..region.arrivals.end as usize]
    }

    pub(crate) fn bytes(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let links = of(&self.trials) + of(&self.edges) + of(&self.arrivals);
        size_of::<Self>() + of(&self.regions) + of(&self.portals) + self.borders.iter().map(of).sum::<usize>() + links
    }

    fn point(&self, point: [usize; 2], cell: f64) -> DVec2 {
        DVec2::from([0, 1].map(|axis| (self.key[axis] * SIDE as i64 + point[axis] as i64) as f64 * cell))
    }

    /// Joins the crossings that lie side by side.
    fn portals_of(&self, mut crossings: Vec<Crossing>, cell: f64) -> Vec<Portal> {
        crossings.sort_unstable();
        let is_next = |a: &Crossing, b: &Crossing| {
            (a.0, a.1, a.2) == (b.0, b.1, b.2) && usize::from(b.3 - a.3) == if a.1 < 2 { SIDE } else { 1 }
        };
        let portal = |run: &[Crossing]| {
            let (from, side, to, _) = run[0];
            let [first, last] = [run[0], run[run.len() - 1]].map(|crossing| self.point(split(crossing.3), cell));
            let axis = usize::from(side / 2);
            let line = first[axis] + if side % 2 == 0 { -cell / 2.0 } else { cell / 2.0 };
            Portal { line, span: [first[1 - axis] - cell / 2.0, last[1 - axis] + cell / 2.0], to, from, side }
        };
        crossings.chunk_by(is_next).map(portal).collect()
    }

    /// A union-find, in which a region points to a lower one.
    fn find_islands(&mut self) {
        let regions = &mut self.regions;
        for portal in &self.portals {
            let roots = [portal.from, portal.to.index].map(|mut index| {
                while regions[index as usize].island != index {
                    index = regions[index as usize].island;
                }
                index
            });
            let root = roots[0].min(roots[1]);
            [roots[0], roots[1], portal.from].into_iter().for_each(|index| regions[index as usize].island = root);
        }
        for index in 0..regions.len() {
            let root = regions[regions[index].island as usize].island;
            regions[index].island = root;
            regions[root as usize].is_roomy |= regions[index].is_roomy;
        }
        (0..regions.len()).for_each(|index| regions[index].is_roomy = regions[regions[index].island as usize].is_roomy);
    }
}

fn split(point: u16) -> [usize; 2] {
    [usize::from(point) % SIDE, usize::from(point) / SIDE]
}
