//! The stage `report` for the members whose step has been revised.

use lockstride_engine::World;
use lockstride_modes::columns::{AIR_JUMPS, MATERIAL};
use lockstride_physics_2d::rect::Y;

use super::heap::DRIFT;
use super::roster::Crowd;
use crate::columns::*;
use crate::events::{Crushed, Landed};
use crate::profile::Profiles;
use crate::report::{Entered, flags_after};

impl Crowd {
    pub(super) fn write_columns(&mut self, world: &mut World) {
        let mut coyote_times = [0.0; 256];
        let profiles = world.resource::<Profiles>().iter();
        coyote_times.iter_mut().zip(profiles).for_each(|(time, profile)| *time = profile.tuning.coyote);

        let table = &mut world[KIND];
        let bodies = table.query(Bodies::query());
        for member in &mut self.members {
            let Some(revision) = member.revision else { continue };
            let outcome = &mut self.outcomes[revision as usize];
            let row = member.row as usize;
            let is_on_level = outcome.contacts.floor;
            outcome.contacts.floor |= member.stands;
            outcome.contacts.wall |= member.is_blocked || member.flags & HIT_WALL != 0;
            if outcome.contacts.floor && !(is_on_level && member.has_floor()) {
                member.velocity[Y] = 0.0;
                bodies.coyote[row] = coyote_times[usize::from(member.profile)];
            } else if !outcome.contacts.floor && member.flags & LANDED != 0 {
                // It was kept from the floor that the usual step found.
                member.velocity[Y] = member.fall;
                bodies.coyote[row] = 0.0;
            }
            let before = member.start.flags & GROUNDED | member.flags & (FELL | CROUCHED);
            member.flags = flags_after(before, member.flags & (JUMPED | CLIMBING | HANGING), outcome);
            bodies.position[row] = outcome.position;
            bodies.velocity[row] = member.velocity;
            bodies.flags[row] = member.flags;
            bodies.carrier[row] = outcome.carrier;
        }

        let standing = self.members.iter().filter(|member| member.stands).map(|member| member.row as usize);
        if !table.are_all_dormant() {
            for row in standing {
                table.put(AIR_JUMPS, row, 0);
                table.put(WALL_LOCK, row, 0);
                table.put(MATERIAL, row, 0);
            }
        }
        if !(self.loose.is_empty() && table.let_sleep(DRIFT)) {
            let drifts = &mut table[DRIFT];
            drifts.fill([0.0; 2]);
            self.loose.iter().for_each(|(index, heading)| drifts[self.members[*index].row as usize] = *heading);
        }
    }

    pub(super) fn send_events(&self, world: &mut World) {
        for member in &self.members {
            let Some(outcome) = member.revision.map(|revision| &self.outcomes[revision as usize]) else { continue };
            if member.flags & LANDED == 0
                && outcome.crush.is_none()
                && outcome.entered[0].or(outcome.entered[1]).is_none()
            {
                continue;
            }
            let entity = world[KIND].entities()[member.row as usize];
            if member.flags & LANDED != 0 {
                world.emit(entity, Landed { speed: member.fall });
            }
            if let Some([mover, against]) = outcome.crush {
                world.emit(entity, Crushed { mover, against });
            }
            outcome.entered.into_iter().flatten().for_each(|trigger| Entered::from(trigger).send(world, entity));
        }
    }
}
