//! Soft separation of characters, from where they all were at the start of the tick.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{Context, Entity, Name, Random, math};
use lockstride_physics_3d::{CapsuleHash, Frame};
use lockstride_spatial::hash::{Key, SpatialHash};

use crate::character::{FRAME, HEIGHT, KIND, POSITION, SIZE};
use crate::config::Config;
use crate::queries;

/// The most neighbours that a character looks at in one cell, so that a heap costs no more than a crowd.
const MAX_IN_CELL: usize = 8;

/// The characters, in a spatial hash. It is made anew in every step, so it is no state.
#[derive(Default)]
pub(crate) struct Crowd {
    /// The distance at which two touch. A cell is twice as wide, so four cells hold all of a character's neighbours.
    span: f64,
    /// The part of an overlap that each of the two gives way by in this step.
    give: f64,
    /// In row order, each with the key of its cell.
    rows: Vec<(Key, Member)>,
    hash: SpatialHash<Member>,
    /// Whether any has a size or an up of its own. They are then in `capsules`, and not in the two above.
    is_mixed: bool,
    capsules: CapsuleHash,
}

#[derive(Clone, Copy, Default)]
struct Member {
    position: DVec3,
    height: f32,
    entity: Entity,
}

pub(crate) fn sort(cx: &mut Context) {
    cx.with_resource(|world, crowd: &mut Crowd| {
        crowd.is_mixed = !(world[KIND].let_sleep(SIZE) && world[KIND].let_sleep(FRAME));
        let table = &world[KIND];
        let config = world.resource::<Config>();
        let span = 2.0 * config.radius;
        crowd.span = span;
        crowd.give = math::min(config.crowd_stiffness * world.dt(), 1.0) / 2.0;
        if crowd.is_mixed {
            return queries::fill(world, &mut crowd.capsules);
        }

        let rows = table[POSITION].iter().zip(&table[HEIGHT]).zip(table.entities());
        crowd.rows.clear();
        crowd.rows.extend(rows.map(|((&position, &height), &entity)| {
            let position = DVec3::from(position);
            (Key::of(cell(position.xz(), span)), Member { position, height, entity })
        }));
        // The order within a bucket is that in which pushes are summed, so it is part of the result.
        crowd.hash.rebuild(2 * table.len(), crowd.rows.iter().rev().copied());
    });
}

impl Crowd {
    /// The x and z by which its neighbours move a character in this step. It is at most its radius.
    pub(crate) fn jostle(&self, row: usize, frame: &Frame) -> DVec2 {
        if self.is_mixed {
            return self.jostle_mixed(row, frame);
        }
        let Some((_, me)) = self.rows.get(row) else { return DVec2::ZERO };
        let [x, z] = cell(me.position.xz() - self.span, self.span);
        let buckets = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|cell| self.hash.bucket(Key::of(cell)));
        let mut push = DVec2::ZERO;
        for (_, bucket) in buckets.iter().enumerate().filter(|(index, bucket)| !buckets[..*index].contains(bucket)) {
            let members = self.hash.members(*bucket);
            // In a heap, each looks at other neighbours than the next does.
            let first = if members.len() > MAX_IN_CELL { row % (members.len() - MAX_IN_CELL + 1) } else { 0 };
            push = members[first..].iter().take(MAX_IN_CELL).fold(push, |push, other| push + self.overlap(me, other));
        }
        (push * self.give).clamp_length_max(self.span / 2.0)
    }

    /// Of two, the thinner gives way more.
    #[inline(never)]
    fn jostle_mixed(&self, row: usize, frame: &Frame) -> DVec2 {
        let Some(me) = self.capsules.capsules().get(row) else { return DVec2::ZERO };
        let mut push = DVec2::ZERO;
        self.capsules.neighbours(row, &mut |other| {
            let apart = DVec3::from(frame.to_local(me.way_from(other)));
            let overlap = me.radius + other.radius - apart.length();
            if overlap > 0.0 && me.entity != other.entity {
                let [mine, theirs] = [me.radius, other.radius].map(|radius| radius * radius);
                let distance = apart.xz().length();
                let way = if distance > 1e-9 { apart.xz() / distance } else { tiebreak(me.entity, other.entity) };
                push += way * (overlap * 2.0 * theirs / (mine + theirs));
            }
        });
        (push * self.give).clamp_length_max(me.radius)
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
}

#[inline]
fn cell(place: DVec2, span: f64) -> [i64; 2] {
    // Positive, so that the cast rounds down.
    (place / (2.0 * span) + 1e12).to_array().map(|cell| (cell as i64).min(i64::MAX - 1))
}

/// Opposite ways for two characters in the very same place.
#[cold]
fn tiebreak(me: Entity, other: Entity) -> DVec2 {
    let dice = Random::new(0, me.min(other).to_bits(), const { Name::new("character.crowd") }).unit(me.max(other));
    DVec2::from(libm::sincos(std::f64::consts::TAU * dice)) * if me < other { 1.0 } else { -1.0 }
}
