//! The bodies near a walker. Whatever is made of them is a least or a greatest, so their order changes no result.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};
use lockstride_engine::{Entity, Table};
use lockstride_spatial::hash::{Cells, Key, SpatialHash};

use crate::body::Body;
use crate::columns::{ARRIVED, BERTH, ENDING, FIRST_LINK, PARTY, STATUS, SWERVE, WALKING, WAYPOINTS};

/// How far a walker looks around, in radii. A cell is twice that for a body of the mean size.
pub(super) const SIGHT: f64 = 4.0;
/// A bucket with more is a heap, and is passed over: nobody can be avoided there, and all pairs would be too many.
const HEAP: usize = 96;
/// The most cells along a side that a giant is filed in, or looks at.
const MAX_SIDE: i64 = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub(super) feet: DVec3,
    pub(super) velocity: Vec2,
    pub(super) heading: Vec2,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) swerve: [f32; 2],
    pub(super) is_grounded: bool,
    /// Whether it is on its way, even if it waits.
    pub(super) is_walking: bool,
    /// Whether its next waypoint is the start of a link.
    pub(super) is_at_link: bool,
    pub(super) entity: Entity,
    /// Its party if it has arrived and is still there, and otherwise 0.
    pub(super) gathering: u64,
}

impl Neighbour {
    #[inline]
    pub(super) fn is_going(&self) -> bool {
        self.is_walking || self.heading != Vec2::ZERO
    }

    /// Whether the two are on one floor.
    #[inline]
    pub(super) fn is_level_with(&self, body: &Body) -> bool {
        let rise = (self.feet.y - body.feet.y) as f32;
        (rise < 0.9 * body.height) & (-rise < 0.9 * self.height)
    }
}

/// It is made anew in every tick, so it is no state.
#[derive(Default)]
pub(crate) struct Neighbours {
    cells_a_metre: f64,
    /// The radius up to which a body is filed in one cell.
    usual_radius: f64,
    entries: Vec<(Key, u32)>,
    rows: SpatialHash<u32>,
    all: Vec<Neighbour>,
    /// The party of each that has arrived, in order.
    gathered: Vec<u64>,
}

impl Neighbours {
    pub(crate) fn rebuild(&mut self, table: &Table, bodies: &[Body]) {
        // A sum of whole numbers is the same in any order.
        let millimetres: u64 = bodies.iter().map(|body| u64::from((body.radius * 1000.0) as u32) + 1).sum();
        self.usual_radius = (millimetres / bodies.len().max(1) as u64) as f64 / 1000.0;
        self.cells_a_metre = 1.0 / (2.0 * SIGHT * self.usual_radius);

        let [statuses, waypoints, endings] = [STATUS, WAYPOINTS, ENDING].map(|column| &table[column]);
        let parties = &table[PARTY];
        let swerves = &table[SWERVE];
        let berths = &table[BERTH];
        let is_at_berth = |body: &Body, row: usize| {
            body.feet.distance_squared(berths[row].into()) < f64::from(body.height * body.height)
        };
        self.all.clear();
        self.all.extend(bodies.iter().zip(table.entities()).enumerate().map(|(row, (body, &entity))| Neighbour {
            feet: body.feet,
            velocity: body.velocity.xz().as_vec2(),
            heading: body.heading,
            radius: body.radius,
            height: body.height,
            swerve: swerves[row],
            is_grounded: body.is_grounded,
            is_walking: statuses[row] == WALKING,
            is_at_link: (waypoints[row] == 1) & (endings[row] >= FIRST_LINK),
            entity,
            gathering: parties[row] * u64::from(statuses[row] == ARRIVED && is_at_berth(body, row)),
        }));
        self.gathered.clear();
        self.gathered.reserve(bodies.len());
        self.gathered.extend(self.all.iter().map(|it| it.gathering).filter(|party| *party != 0));
        self.gathered.sort_unstable();

        self.entries.clear();
        for (body, row) in bodies.iter().zip(0..) {
            let excess = f64::from(body.radius) - self.usual_radius;
            if excess > 0.0 {
                self.entries.extend(self.cells(body.feet.xz(), excess).keys().map(|key| (key, row)));
            } else {
                self.entries.push((Key::of(self.cell(body.feet.xz())), row));
            }
        }
        self.rows.rebuild(2 * bodies.len(), self.entries.iter().copied());
    }

    /// Visits each body whose rim is within about `reach` of a point, some of them more than once.
    #[inline]
    pub(super) fn visit(&self, middle: DVec2, reach: f64, mut visit: impl FnMut(&Neighbour)) {
        for key in self.cells(middle, reach).keys() {
            let rows = self.rows.members(self.rows.bucket(key));
            for other in rows.iter().filter(|_| rows.len() <= HEAP).map(|row| &self.all[*row as usize]) {
                let most = reach + f64::from(other.radius) - self.usual_radius;
                if other.feet.xz().distance_squared(middle) <= most * most {
                    visit(other);
                }
            }
        }
    }

    /// How many of a party have arrived.
    pub(super) fn gathered(&self, party: u64) -> usize {
        self.gathered.partition_point(|other| *other <= party) - self.gathered.partition_point(|other| *other < party)
    }

    #[inline]
    fn cell(&self, point: DVec2) -> [i64; 2] {
        // Positive, so that the cast rounds down.
        (point * self.cells_a_metre + 1e12).to_array().map(|cell| cell as i64)
    }

    #[inline]
    fn cells(&self, middle: DVec2, reach: f64) -> Cells {
        let reach = lockstride_engine::math::min(reach, (MAX_SIDE - 1) as f64 * SIGHT * self.usual_radius);
        Cells { first: self.cell(middle - reach), last: self.cell(middle + reach) }
    }
}
