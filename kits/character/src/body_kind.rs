//! Characters, as modes see them.

use std::ops::Range;

use glam::DVec3;
use lockstride_engine::{Chunk, Column, Entity, Name, Table, World};
use lockstride_modes::{BodyKind, Feet, Modes, Rates, Stance, WALK};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::*;
use crate::figures::Figures;
use crate::heading::heading;
use crate::moves::set::Moves;
use crate::{control, hop, moves};

/// Feet that are put this near to a floor are on it. In metres.
const FOOTING: f64 = 0.01;

pub(crate) struct Characters;

impl BodyKind for Characters {
    fn name(&self) -> &'static str {
        KIND
    }

    fn held_buttons(&self) -> Column<u64> {
        HELD
    }

    fn read_feet(&self, world: &World, rows: Range<usize>, feet: &mut Feet) {
        let table = &world[KIND];
        feet.positions[..rows.len()].copy_from_slice(&table[POSITION][rows.clone()]);
        let frames = table.if_awake(FRAME).get(rows.clone()).unwrap_or_default();
        for (feet, frame) in feet.positions.iter_mut().zip(frames) {
            *feet = Stance::new(*feet, Frame::up_of(*frame), 1.0).feet;
        }
        feet.are_grounded.iter_mut().zip(&table[GROUNDED][rows]).for_each(|(it, grounded)| *it = *grounded != 0);
    }

    fn up_and_scale(&self, world: &World, row: usize) -> ([f64; 3], f64) {
        let figures = Figures::of(world);
        (figures.up(row), figures.size(row).scale)
    }

    fn velocity(&self, table: &Table, row: usize) -> [f64; 3] {
        Frame::new(table[FRAME][row]).velocity_to_local(table[VELOCITY][row])
    }

    fn set_velocity(&self, table: &mut Table, row: usize, velocity: [f64; 3]) {
        table[VELOCITY][row] = Frame::new(table[FRAME][row]).to_world(velocity);
        if velocity[1] > 0.0 {
            // A launch is no step off a ledge, and a late jump would cut it short.
            table[COYOTE][row] = 0.0;
        }
    }

    fn forward(&self, world: &World, row: usize) -> [f64; 3] {
        let table = &world[KIND];
        let (sin, cos) = libm::sincos(table[YAW][row].into());
        let way = heading(table[MOVE_X][row], table[MOVE_Y][row], table[LOOK_YAW][row]);
        way.try_normalize().map_or([-sin, 0.0, -cos], |way| [way.x, 0.0, way.y])
    }

    fn is_in_air(&self, world: &World, row: usize, is_newly_placed: bool) -> bool {
        let table = &world[KIND];
        let has_footing = table[GROUNDED][row] != 0 || table[COYOTE][row] != 0.0;
        let has_air_jump = table[AIR_JUMPS][row] < world.resource::<Modes>().rates(table[MODE][row]).air_jumps;
        !(has_footing || has_air_jump || is_newly_placed && is_on_a_floor(world, row))
    }

    fn jump_speed(&self, world: &World, row: usize) -> f64 {
        // It hops into `walk`, whose jump that is unless its mode names another.
        let modes = world.resource::<Modes>();
        let walk = modes.rates(WALK);
        let mode = modes.get(world[KIND][MODE][row]).filter(|mode| mode.sets("jumpSpeed") || mode.sets("jumpHeight"));
        mode.map_or(walk.jump_speed, |it| Rates::speed_to_reach(it.jump_height, walk.lift).unwrap_or(it.jump_speed))
    }

    fn use_up_jump(&self, table: &mut Table, row: usize, hop: f64) {
        table[HELD][row] |= JUMP;
        table[JUMP_BUFFER][row] = 0.0;
        if hop > 0.0 {
            let [x, _, z] = self.velocity(table, row);
            table[VELOCITY][row] = Frame::new(table[FRAME][row]).to_world([x, hop, z]);
        }
    }

    fn water_level(&self, world: &World) -> Option<f64> {
        world.resource::<Geometry>().water_level()
    }

    fn has_rims(&self) -> bool {
        true
    }

    fn speed_to_rim(&self, world: &World, row: usize, has_pressed: bool) -> Option<f64> {
        // A move that starts at the rim, such as a mantle, is the better way up.
        hop::swimmer_on_to_rim(world, row, has_pressed)
            .filter(|_| has_pressed || !moves::decide::would_start(world, row))
    }

    fn precedence(&self, world: &World, row: usize, mode: u32, is_leaving: bool) -> Option<u32> {
        moves::decide::precedence(world, row, mode, is_leaving)
    }

    fn mode_owner(&self, world: &World, mode: u32) -> Option<Name> {
        Some(world.try_resource::<Moves>()?.of_mode(world.resource(), mode)?.kit)
    }

    fn defers_cost(&self, world: &World, mode: u32) -> bool {
        let entry = world.try_resource::<Moves>().and_then(|moves| moves.of_mode(world.resource(), mode));
        entry.is_some_and(|entry| entry.spec.pays)
    }

    fn note_placed(&self, chunk: &mut Chunk, entity: Entity) {
        chunk.set(entity, DISPLACED, 1);
        for column in [EYE_LAG, STAIR_SPEED] {
            if chunk.get(entity, column).is_ok_and(|lag| lag != [0.0; 2]) {
                chunk.set(entity, column, [0.0; 2]);
            }
        }
        if chunk.get(entity, BOOM_SLACK).is_ok_and(|slack| slack != 0.0) {
            chunk.set(entity, BOOM_SLACK, 0.0);
        }
    }

    fn note_mode(&self, world: &mut World, rows: Range<usize>, mode: u32) {
        let &Rates { gravity, speed, .. } = world.resource::<Modes>().rates(mode);
        world[KIND][GRAVITY][rows.clone()].fill(gravity);
        world[KIND][SPEED_CAP][rows].fill(speed);
    }
}

#[cold]
fn is_on_a_floor(world: &World, row: usize) -> bool {
    let mover = control::mover(world, row);
    let capsule = Figures::of(world).size(row).capsule(world[KIND][HEIGHT][row]);
    let above = DVec3::from(mover.frame().to_local(world[KIND][POSITION][row])) + DVec3::Y * FOOTING;
    let hit = mover.view(world.resource()).cast_capsule(capsule, above.into(), DVec3::NEG_Y.into(), 2.0 * FOOTING);
    hit.is_some_and(|hit| mover.is_walkable(hit.normal))
}
