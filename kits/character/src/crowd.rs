//! Soft separation of characters, from where they all were at the start of the tick.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{Context, Entity, Name, Random, math};

use crate::character::{HEIGHT, KIND, POSITION};
use crate::config::Config;

/// The most neighbours that a character looks at in one cell, so that a heap costs no more than a crowd.
const MAX_IN_CELL: usize = 8;

/// The characters, sorted into a hashed grid. It is made anew in every step, so it is no state.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The distance at which two touch. A cell is twice as wide, so four cells hold all of a character's neighbours.
    span: f64,
    /// The part of an overlap that each of the two gives way by in this step.
    give: f64,
    /// Where each bucket starts in `members`, and where the last ends.
    starts: Vec<u32>,
    members: Vec<Member>,
    /// Each row's place in `members`.
    places: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    position: DVec3,
    height: f32,
    entity: Entity,
}

pub(crate) fn sort(cx: &mut Context) {
    cx.with_resource(|world, crowd: &mut Crowd| {
        let (table, config) = (&world[KIND], world.resource::<Config>());
        let (positions, heights, entities) = (&table[POSITION], &table[HEIGHT], table.entities());
        (crowd.span, crowd.give) = (2.0 * config.radius, math::min(config.crowd_stiffness * world.dt(), 1.0) / 2.0);
        crowd.starts.clear();
        crowd.starts.resize((2 * table.len()).next_power_of_two() + 1, 0);
        crowd.members.resize(table.len(), Member::default());
        crowd.places.resize(table.len(), 0);

        for (row, position) in positions.iter().enumerate() {
            let bucket = crowd.bucket(crowd.cell(DVec3::from(*position).xz()));
            crowd.places[row] = bucket as u32;
            crowd.starts[bucket] += 1;
        }
        (1..crowd.starts.len()).for_each(|bucket| crowd.starts[bucket] += crowd.starts[bucket - 1]);
        for (row, place) in crowd.places.iter_mut().enumerate() {
            let end = &mut crowd.starts[*place as usize];
            (*end, *place) = (*end - 1, *end - 1);
            crowd.members[*place as usize] =
                Member { position: positions[row].into(), height: heights[row], entity: entities[row] };
        }
    });
}

impl Crowd {
    /// The x and z by which its neighbours move a character in this step. It is at most its radius.
    pub(crate) fn jostle(&self, row: usize) -> DVec2 {
        let Some(me) = self.places.get(row).map(|place| &self.members[*place as usize]) else { return DVec2::ZERO };
        let [x, z] = self.cell(me.position.xz() - self.span);
        let buckets = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|cell| self.bucket(cell));
        let mut push = DVec2::ZERO;
        for (_, bucket) in buckets.iter().enumerate().filter(|(index, bucket)| !buckets[..*index].contains(bucket)) {
            let members = &self.members[self.starts[*bucket] as usize..self.starts[bucket + 1] as usize];
            // In a heap, each looks at other neighbours than the next does.
            let first = if members.len() > MAX_IN_CELL { row % (members.len() - MAX_IN_CELL + 1) } else { 0 };
            push = members[first..].iter().take(MAX_IN_CELL).fold(push, |push, other| push + self.overlap(me, other));
        }
        (push * self.give).clamp_length_max(self.span / 2.0)
    }

    /// How far `me` must go to be clear of `other`.
    #[inline]
    fn overlap(&self, me: &Member, other: &Member) -> DVec2 {
        let apart = me.position - other.position;
        let is_level = apart.y < other.height.into() && -apart.y < me.height.into();
        if apart.xz().length_squared() >= self.span * self.span || !is_level || me.entity == other.entity {
            return DVec2::ZERO;
        }
        let distance = apart.xz().length();
        let way = if distance > 1e-9 { apart.xz() / distance } else { tiebreak(me.entity, other.entity) };
        way * (self.span - distance)
    }

    #[inline]
    fn cell(&self, place: DVec2) -> [i64; 2] {
        // Positive, so that the cast rounds down.
        (place / (2.0 * self.span) + 1e12).to_array().map(|cell| (cell as i64).min(i64::MAX - 1))
    }

    #[inline]
    fn bucket(&self, cell: [i64; 2]) -> usize {
        bucket(cell, self.starts.len() - 1)
    }
}

/// Which of a power of two of buckets a cell falls in. Neighbours along x stay neighbours.
#[inline]
pub(crate) fn bucket([x, z]: [i64; 2], buckets: usize) -> usize {
    let hash = ((z as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).wrapping_add(x as u64);
    (hash & (buckets as u64 - 1)) as usize
}

/// Opposite ways for two characters in the very same place.
#[cold]
fn tiebreak(me: Entity, other: Entity) -> DVec2 {
    let dice = Random::new(0, me.min(other).to_bits(), const { Name::new("character.crowd") }).unit(me.max(other));
    DVec2::from(libm::sincos(std::f64::consts::TAU * dice)) * if me < other { 1.0 } else { -1.0 }
}
