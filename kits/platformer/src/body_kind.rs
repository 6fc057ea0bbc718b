//! Platformer bodies, as modes see them.

use std::ops::Range;

use lockstride_engine::{BUTTONS, Column, Table, World};
use lockstride_modes::columns::{AIR_JUMPS, MODE};
use lockstride_modes::{BodyKind, Feet, Modes, WALK};
use lockstride_physics_2d::box_solver::{BoxSolver, Request};
use lockstride_physics_2d::rect::Y;

use crate::columns::*;
use crate::feel::jumps;
use crate::gait::{Gait, VERTICAL, is_top_down};
use crate::ignores;
use crate::profile::{self, Profile, Profiles};
use crate::terms::feet;
use crate::wish::Stick;

/// Feet that are put this near to a floor are on it. In tiles.
const FOOTING: f64 = 0.01;

pub(crate) struct Platformers;

impl BodyKind for Platformers {
    fn name(&self) -> &'static str {
        KIND
    }

    fn dimensions(&self) -> usize {
        2
    }

    fn is_lazy(&self) -> bool {
        true
    }

    fn held_buttons(&self) -> Column<u64> {
        HELD
    }

    fn read_feet(&self, world: &World, rows: Range<usize>, found: &mut Feet) {
        let table = &world[KIND];
        let profiles = world.resource::<Profiles>();
        let flags = &table[FLAGS][rows.clone()];
        let bodies = found.positions.iter_mut().zip(&table[POSITION][rows.clone()]);
        if let Some(size) = profiles.only_size {
            bodies.for_each(|(found, position)| found[..2].copy_from_slice(&feet(*position, size)[..2]));
        } else {
            let sizes = table[PROFILE][rows].iter().zip(flags).map(|(it, flags)| profiles.get(*it).solver(*flags).size);
            bodies.zip(sizes).for_each(|((found, position), size)| *found = feet(*position, size));
        }
        found.are_grounded.iter_mut().zip(flags).for_each(|(it, flags)| *it = flags & GROUNDED != 0);
    }

    fn is_top_down(&self, world: &World) -> bool {
        world.resource::<Modes>().get(WALK).is_some_and(is_top_down)
    }

    fn velocity(&self, table: &Table, row: usize) -> [f64; 3] {
        let [x, y] = table[VELOCITY][row];
        [x, -y, 0.0]
    }

    fn set_velocity(&self, table: &mut Table, row: usize, [x, up, _]: [f64; 3]) {
        table[VELOCITY][row] = [x, 0.0 - up];
        table[FLAGS][row] &= !(CLIMBING | HANGING);
    }

    fn forward(&self, world: &World, row: usize) -> [f64; 3] {
        let table = &world[KIND];
        let is_vertical = gait(world, row).is(VERTICAL);
        let Stick { across, up } =
            Stick::of(table[MOVE_X][row], table[MOVE_Y][row], table[BUTTONS][row], true, is_vertical);
        match (across * across + up * up).sqrt() {
            0.0 => [if table[FACING][row] < 0 { -1.0 } else { 1.0 }, 0.0, 0.0],
            length => [across / length, up / length, 0.0],
        }
    }

    fn is_in_air(&self, world: &World, row: usize, is_newly_placed: bool) -> bool {
        let table = &world[KIND];
        let body = Bodies::read(table, row);
        let profile = profile(world, row);
        let is_on_a_floor = || {
            let solver = BoxSolver::new(ignores::scene(world, row), profile.solver(body.flags));
            let drop = |free| solver.solve(&Request::new(free, [0.0, FOOTING * world.tick_rate()])).contacts.floor;
            solver.depenetrate(body.position).is_none_or(drop)
        };
        // The held buttons are not kept while modes are idle, and a pick-up may end that in the middle of a jump.
        let is_old_press = u64::from(body.used_up) & JUMP != 0;
        let has_footing =
            body.flags & (GROUNDED | CLIMBING | HANGING) != 0 || body.coyote > 0.0 && body.velocity[Y] >= 0.0;
        let can_leap = || jumps::find(&body, table[AIR_JUMPS][row], gait(world, row), &profile.tuning).is_some();
        !(is_old_press || has_footing || can_leap() || is_newly_placed && is_on_a_floor())
    }

    fn jump_speed(&self, world: &World, row: usize) -> f64 {
        profile(world, row).walk.rates[0].jump_speed
    }

    fn use_up_jump(&self, table: &mut Table, row: usize, hop: f64) {
        table[USED_UP][row] |= JUMP as u8;
        table[JUMP_BUFFER][row] = 0.0;
        if hop > 0.0 {
            table[VELOCITY][row][Y] = -hop;
        }
    }

    fn note_modes_changed(&self, world: &mut World) {
        profile::refresh(world);
    }
}

fn profile(world: &World, row: usize) -> &Profile {
    world.resource::<Profiles>().get(world[KIND][PROFILE][row])
}

pub(crate) fn gait(world: &World, row: usize) -> &Gait {
    &profile(world, row).gaits(world)[world[KIND][MODE][row] as usize]
}
