//! The members of the crowd in one step, in the order of their entities.

use lockstride_engine::math::max;
use lockstride_engine::{Entity, World};
use lockstride_physics_2d::box_solver::Outcome;
use lockstride_physics_2d::rect::{X, Y};

use super::member::{Member, Start};
use super::neighbours::{Cursor, Neighbours};
use crate::columns::{CARRIER, FLAGS, KIND, POSITION, PROFILE, VELOCITY};
use crate::corners::corners;
use crate::profile::Profiles;

/// It is made anew in every step, so it is no state.
#[derive(Default)]
pub(super) struct Crowd {
    pub(super) members: Vec<Member>,
    pub(super) neighbours: Neighbours,
    /// See [`Member::revision`].
    pub(super) outcomes: Vec<Outcome>,
    /// The members that are called and have yet to move, and how far each has looked through its neighbours.
    pub(super) called: Vec<(usize, Option<Cursor>)>,
    /// The members that are inside another, and their headings.
    pub(super) loose: Vec<(usize, [f64; 2])>,
    /// For each member, its entity's slot and then its row.
    keys: Vec<u64>,
}

impl Crowd {
    /// Before the usual step.
    pub(super) fn enrol(&mut self, world: &World) {
        let table = &world[KIND];
        let profiles = world.resource::<Profiles>();
        let rows = (0..).zip(table.entities()).zip(&table[PROFILE]);
        self.keys.clear();
        self.keys.reserve(table.len());
        self.keys.extend(rows.filter(|(_, it)| profiles.get(**it).tuning.crowd).map(|((row, it), _)| key(*it) | row));
        self.keys.sort_unstable();

        let positions = &table[POSITION];
        let carriers = &table[CARRIER];
        let flags = &table[FLAGS];
        self.members.clear();
        self.members.extend(self.keys.iter().map(|key| {
            let row = *key as u32 as usize;
            let start = Start { position: positions[row], carrier: carriers[row], flags: flags[row] };
            Member { start, row: row as u32, ..Member::default() }
        }));
    }

    /// After it.
    pub(super) fn read_wants(&mut self, world: &World) {
        let table = &world[KIND];
        let profiles = world.resource::<Profiles>();
        let positions = &table[POSITION];
        let velocities = &table[VELOCITY];
        let flags = &table[FLAGS];
        let indexes = &table[PROFILE];
        let mut lengths = 0.0;
        for member in &mut self.members {
            let row = member.row as usize;
            member.want = positions[row];
            member.velocity = velocities[row];
            member.fall = velocities[row][Y];
            member.flags = flags[row];
            member.profile = indexes[row];
            member.size = profiles.get(member.profile).solver(member.flags).size;
            lengths += max(member.size[X], member.size[Y]);
        }
        let count = self.members.len();
        self.neighbours.reset(count, lengths / max(count, 1) as f64);
        self.outcomes.clear();
        self.outcomes.reserve(count);
        self.called.reserve(count);
        self.loose.clear();
        self.loose.reserve(count);
    }

    pub(super) fn find(&mut self, entity: Entity) -> Option<&mut Member> {
        let index = self.keys.binary_search_by_key(&key(entity), |key| key >> 32 << 32).ok()?;
        Some(&mut self.members[index])
    }

    pub(super) fn position(&self, index: usize) -> [f64; 2] {
        self.neighbours.boxes[index][0]
    }

    /// Moves a member to the end of a step that is not its usual one.
    pub(super) fn revise(&mut self, index: usize, outcome: Outcome) {
        let member = &mut self.members[index];
        self.neighbours.boxes[index] = corners(outcome.position, member.size);
        if let Some(revision) = member.revision {
            self.outcomes[revision as usize] = outcome;
        } else {
            member.revision = Some(self.outcomes.len() as u32);
            self.outcomes.push(outcome);
        }
    }
}

fn key(entity: Entity) -> u64 {
    entity.to_bits() << 32
}
