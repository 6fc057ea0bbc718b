//! What a body can do, for a kit that plans its moves.

use lockstride_engine::World;

use crate::gait::{ANALOG, CAN_JUMP, TOP_DOWN};
use crate::profile::Profiles;

/// The settings of one profile in one mode, in tiles and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Abilities {
    /// The width and the height of a body that stands upright.
    pub size: [f64; 2],
    /// What full input asks for, without and with `sprint`.
    pub speeds: [f64; 2],
    /// The same in y, in a `vertical` mode.
    pub vertical_speed: f64,
    /// On a ladder.
    pub climb_speed: f64,
    /// Of steering on the ground.
    pub accel: f64,
    /// Downward, while it rises.
    pub gravity: f64,
    /// The rise at the start of a jump, or 0 if it makes none.
    pub jump_speed: f64,
    /// Further jumps in the air.
    pub air_jumps: u8,
    /// Whether `move_down` makes it crouch.
    pub crouches: bool,
    /// Whether `jump` does anything in the air beside those: off a wall, or to float at the top of a jump.
    pub steers_by_jump: bool,
    /// The steepest ground, in degrees.
    pub max_slope: f64,
    /// The highest joint that it steps over.
    pub step_height: f64,
    /// Whether an axis asks for its share of the speed, and not for all of it.
    pub is_analog: bool,
    /// Whether it is seen from above, and so has a floor everywhere.
    pub is_top_down: bool,
}

impl Abilities {
    /// Those of the profile and the mode with these indexes. One that does not exist stands for the first.
    pub fn of(world: &World, profile: u8, mode: u32) -> Self {
        let profile = world.resource::<Profiles>().get(profile);
        let tuning = &profile.tuning;
        let gait = profile.gaits(world).get(mode as usize).unwrap_or(&profile.walk);
        let [air, ground] = &gait.rates;
        Self {
            size: tuning.size,
            speeds: [false, true].map(|is_sprinting| gait.speed(is_sprinting)),
            vertical_speed: air.vertical_speed,
            climb_speed: tuning.climb_speed,
            accel: ground.accel * world.tick_rate(),
            gravity: air.gravity * world.tick_rate(),
            jump_speed: if gait.is(CAN_JUMP) { air.jump_speed } else { 0.0 },
            air_jumps: gait.air_jumps,
            crouches: tuning.crouch_height.is_some(),
            steers_by_jump: tuning.wall_jump.is_some() || tuning.apex_gravity != 1.0,
            max_slope: tuning.max_slope,
            step_height: tuning.step_height,
            is_analog: gait.is(ANALOG),
            is_top_down: gait.is(TOP_DOWN),
        }
    }
}
