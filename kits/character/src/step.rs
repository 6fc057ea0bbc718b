//! The system that moves every character: first all of a batch steer, and then each goes through the world.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Chunk, Context, Entity, World, math, query};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::capsule::{Body, Mover};
use lockstride_physics_3d::{Capsule, Geometry, platform};

use crate::character::*;
use crate::config::Config;
use crate::crowd::Crowd;
use crate::heading::heading;
use crate::hop::Bather;

/// About 60 microseconds of work.
const CHUNK_ROWS: usize = 128;
const BATCH: usize = Geometry::PREFETCH_BATCH;

query! {
    struct Character in Characters {
        yaw: f32 = YAW,
        height: f32 = HEIGHT,
        coyote: f32 = COYOTE,
        jump_buffer: f32 = JUMP_BUFFER,
        held: u64 = HELD,
        gravity: f64 = GRAVITY,
        speed_cap: f64 = SPEED_CAP,
    }
}

struct Batch<'a> {
    capsules: Capsules<'a>,
    own: Characters<'a>,
}

#[derive(Clone, Copy)]
struct Controls {
    /// The x and z of the move input, in the world.
    way: DVec2,
    held: u64,
    pressed: u64,
}

/// What steering hands to the move.
#[derive(Clone, Copy, Default)]
struct Intent {
    /// False if a kit moves the capsule.
    is_ours: bool,
    /// The mode's, upward, in m/s².
    lift: f64,
    /// See [`Rates::lag`](lockstride_modes::Rates::lag).
    lag: f64,
    /// The x and z of the asked velocity.
    asked: DVec2,
    jumped: bool,
}

struct Stepper<'a> {
    world: &'a World,
    config: &'a Config,
    mover: &'a Mover,
    geometry: &'a Geometry,
    crowd: Option<&'a Crowd>,
    modes: &'a Modes,
    zones: &'a Zones,
    dt: f64,
}

pub(crate) fn run(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (Capsules::query(), Characters::query()), |(mut capsules, mut characters), chunk| {
        let (world, rows) = (chunk.world(), chunk.rows());
        let (config, mover, geometry) = (world.resource::<Config>(), world.resource(), world.resource::<Geometry>());
        let (crowd, modes, zones) = (world.try_resource(), world.resource::<Modes>(), world.resource());
        let stepper = Stepper { world, config, mover, geometry, crowd, modes, zones, dt: world.dt() };
        let (table, capsule) = (&world[KIND], Capsule { radius: config.radius, height: config.height });
        let (axes, buttons) = ([MOVE_X, MOVE_Y, LOOK_YAW].map(|axis| &table[axis]), &table[BUTTONS]);
        let (current, claimants) = (&table[MODE], &table[CLAIMANT]);
        for first in rows.clone().step_by(BATCH) {
            let len = BATCH.min(rows.end - first);
            let within = first - rows.start..first - rows.start + len;
            let mut batch = Batch { capsules: capsules.slice(within.clone()), own: characters.slice(within) };
            let ([move_x, move_y, look_yaw], buttons) =
                (axes.map(|axis| &axis[first..][..len]), &buttons[first..][..len]);
            let mut intents = [Intent::default(); BATCH];
            geometry.prefetch(capsule, batch.capsules.position);
            for row in 0..len {
                let mode = current[first + row];
                let pressed = buttons[row] & !std::mem::replace(&mut batch.own.held[row], buttons[row]);
                if !modes.rates(mode).is_driven_by_kit & (claimants[first + row] == 0) {
                    let controls =
                        Controls { way: heading(move_x[row], move_y[row], look_yaw[row]), held: buttons[row], pressed };
                    intents[row] = stepper.steer(&mut batch, row, controls, mode);
                } else {
                    stepper.stand_by(&mut batch, row);
                }
            }
            for (row, intent) in intents[..len].iter().enumerate().filter(|(_, intent)| intent.is_ours) {
                stepper.travel(&mut batch, row, intent, first + row, chunk);
            }
        }
    });
}

impl Stepper<'_> {
    #[inline(always)]
    fn steer(&self, all: &mut Batch, row: usize, controls: Controls, mode: u32) -> Intent {
        let (config, rates, Controls { way, held, .. }) = (self.config, self.modes.rates(mode), controls);
        if held & CROUCH != 0 {
            all.own.height[row] = math::clamp(config.crouch_height, 2.0 * config.radius, config.height) as f32;
        } else if all.own.height[row] < config.height as f32
            && self.mover.fits(self.geometry, all.capsules.position[row])
        {
            all.own.height[row] = config.height as f32;
        }
        let jumped = self.jump(all, row, controls.pressed & JUMP != 0, rates.can_jump);
        if jumped && let Some(depth) = self.modes.wading_depth(self.zones, all.capsules.position[row]) {
            self.clear_the_rim(all, row, way, depth);
        }

        let speed = if held & SPRINT != 0 { rates.run_speed } else { rates.speed };
        let speed = if all.own.height[row] < config.height as f32 { speed * config.crouch_speed } else { speed };
        let climb = f64::from(i8::from(held & JUMP != 0) - i8::from(held & self.modes.move_down() != 0));
        let (before, asked) = (DVec3::from(all.capsules.velocity[row]), way * speed);
        let mut velocity = DVec3::from(rates.steer(
            before.into(),
            (way != DVec2::ZERO).then_some(asked.into()),
            climb,
            all.capsules.grounded[row] != 0,
        ));
        if rates.has_fall_drag {
            velocity.y = self.modes.get(mode).unwrap().brake_fall(velocity.y, self.dt);
        }
        if rates.has_surface
            && let Some(depth) = self.modes.depth(mode, self.zones, all.capsules.position[row])
        {
            velocity.y = rates.float(before.y, velocity.y, depth - self.modes.get(mode).unwrap().surface);
        }
        (all.capsules.velocity[row], all.own.gravity[row], all.own.speed_cap[row]) =
            (velocity.into(), rates.gravity, speed);
        Intent { is_ours: true, lift: rates.lift, lag: rates.lag(before.y, velocity.y), asked, jumped }
    }

    /// Makes a jump out of deep shallows high enough for the rim ahead.
    fn clear_the_rim(&self, all: &mut Batch, row: usize, way: DVec2, depth: f64) {
        let (feet, contact) = (all.capsules.position[row], all.capsules.contact_normal[row]);
        let wader = Bather { feet, height: all.own.height[row], way, contact, holds_jump: true };
        let rise = &mut all.capsules.velocity[row][1];
        *rise = math::max(*rise, wader.on_to_rim(self.world, depth).unwrap_or(0.0));
    }

    /// Time passes while a kit has the capsule, or it would come back with a jump to spare in mid-air.
    fn stand_by(&self, all: &mut Batch, row: usize) {
        let coyote = if all.capsules.grounded[row] == 0 {
            self.tick_down(all.own.coyote[row])
        } else {
            self.config.coyote as f32
        };
        (all.own.coyote[row], all.own.jump_buffer[row]) = (coyote, 0.0);
    }

    #[inline(always)]
    fn jump(&self, all: &mut Batch, row: usize, is_pressed: bool, can_jump: bool) -> bool {
        let buffer = if is_pressed { self.config.jump_buffer as f32 } else { all.own.jump_buffer[row] };
        // A jump never slows a launch.
        let jumps = can_jump
            & (all.capsules.velocity[row][1] <= self.config.jump_speed)
            & (is_pressed | (buffer > 0.0))
            & ((all.capsules.grounded[row] != 0) | (all.own.coyote[row] > 0.0));
        (all.own.jump_buffer[row], all.own.coyote[row]) = (self.tick_down(buffer), self.tick_down(all.own.coyote[row]));
        if jumps {
            (all.capsules.velocity[row][1], all.own.coyote[row], all.own.jump_buffer[row]) =
                (self.config.jump_speed, 0.0, 0.0);
        }
        jumps
    }

    #[inline(always)]
    fn travel(&self, all: &mut Batch, row: usize, intent: &Intent, table_row: usize, chunk: &mut Chunk) {
        let (mut body, mover) = (all.capsules.body(row), self.mover.with_height(all.own.height[row]));
        let (before, velocity) = (body.ground.map(|ground| ground.entity), DVec3::from(body.velocity));
        let ride = mover.ride(self.geometry, &mut body);
        let jostle = self.crowd.map_or(DVec2::ZERO, |crowd| crowd.jostle(table_row));
        // A platform that has caught the body has ended its flight.
        let lag = if body.velocity[1] == velocity.y { intent.lag } else { 0.0 };
        let start = body.position[1];
        let shift = (DVec3::from(body.velocity) + DVec3::Y * lag) * self.dt + DVec3::new(jostle.x, 0.0, jostle.y);
        let mut outcome = mover.walk(self.geometry, &mut body, shift.into());
        pay_for_slope(&mut body, start + shift.y, intent.lift);

        if (before.is_some() != body.ground.is_some()) | intent.jumped | outcome.is_embedded | ride.bump.is_some() {
            let entity = chunk.entities()[table_row - chunk.rows().start];
            change_frame(chunk, &mut body, before, intent.asked);
            outcome.bump = outcome.bump.or(ride.bump);
            if intent.jumped {
                chunk.emit(entity, Jumped {});
            }
            if before.is_none() && body.ground.is_some() {
                chunk.emit(entity, Landed { speed: math::max(-velocity.y, 0.0) });
            }
            if let Some(crush) = ride.crush {
                chunk.emit(entity, Crushed::from(crush));
            }
            if outcome.is_embedded && all.capsules.embedded[row] == 0 {
                chunk.emit(entity, Embedded {});
            }
        }
        all.capsules.keep(row, &body, &outcome);
        all.own.yaw[row] += ride.turn as f32;
        all.own.coyote[row] = if body.ground.is_some() { self.config.coyote as f32 } else { all.own.coyote[row] };
    }

    /// A timer that is a whole number of ticks long ends on time, whatever the rounding.
    #[inline]
    fn tick_down(&self, seconds: f32) -> f32 {
        let left = seconds - self.dt as f32;
        if left > 1e-5 { left } else { 0.0 }
    }
}

/// A slope that lifts a rising body takes the height out of its speed, so that no ramp boosts a jump.
#[inline]
fn pay_for_slope(body: &mut Body, unaided: f64, lift: f64) {
    let (gained, rise) = (body.position[1] - unaided, body.velocity[1]);
    if (rise > 0.0) & (gained > 1e-4) & (lift < 0.0) {
        body.velocity[1] = math::max(rise * rise + 2.0 * lift * gained, 0.0).sqrt();
    }
}

/// A velocity leaves out that of the platform underfoot, so a body takes that along into the air. On landing it gives
/// back as much as brings it nearer to what it asks for: all of it after a jump on the spot, and none after a drop.
fn change_frame(world: &World, body: &mut Body, before: Option<Entity>, asked: DVec2) {
    let carry = |ground: Entity| DVec3::from(platform::velocity_at(world, ground, body.position));
    let velocity = DVec3::from(body.velocity);
    match (before, body.ground.map(|ground| ground.entity)) {
        (Some(left), None) if left != Entity::NONE => body.velocity = (velocity + carry(left)).into(),
        (None, Some(reached)) if reached != Entity::NONE => {
            let carry = carry(reached).with_y(0.0);
            let share = math::clamp((velocity.xz() - asked).dot(carry.xz()) / carry.length_squared(), 0.0, 1.0);
            body.velocity = (velocity - carry * share).into();
        }
        _ => {}
    }
}
