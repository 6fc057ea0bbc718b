//! The system that moves every character.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Chunk, Context, Entity, World, math, query};
use lockstride_physics::capsule::{Body, Ground, Mover, Outcome};
use lockstride_physics::{Capsule, Geometry, platform};

use crate::character::*;
use crate::config::Config;
use crate::crowd::Crowd;
use crate::steer::{Rates, heading};

/// About 50 microseconds of work.
const CHUNK_ROWS: usize = 128;

query! {
    struct Character in Characters {
        position: [f64; 3] = POSITION,
        velocity: [f64; 3] = VELOCITY,
        grounded: u8 = GROUNDED,
        ground_normal: [f32; 3] = GROUND_NORMAL,
        foothold: f32 = FOOTHOLD,
        carrier: Entity = CARRIER,
        crushed_by: Entity = CRUSHED_BY,
        embedded: u8 = EMBEDDED,
        contact_normal: [f32; 3] = CONTACT_NORMAL,
        contact_offset: [f32; 3] = CONTACT_OFFSET,
        contact_speed: f32 = CONTACT_SPEED,
        contact_entity: Entity = CONTACT_ENTITY,
        yaw: f32 = YAW,
        height: f32 = HEIGHT,
        coyote: f32 = COYOTE,
        jump_buffer: f32 = JUMP_BUFFER,
        held: u64 = HELD,
    }
}

#[derive(Clone, Copy)]
struct Controls {
    /// The x and z of the move input, in the world.
    way: DVec2,
    buttons: u64,
}

struct Stepper<'a> {
    config: &'a Config,
    mover: &'a Mover,
    geometry: &'a Geometry,
    rates: &'a Rates,
    dt: f64,
}

pub(crate) fn run(cx: &mut Context) {
    let rates = Rates::new(&cx.resource::<Config>().modes.walk, cx.dt());
    cx.parallel(KIND, CHUNK_ROWS, Characters::query(), |mut characters, chunk| {
        let (world, first) = (chunk.world(), chunk.rows().start);
        let (config, crowd, table) = (world.resource::<Config>(), world.try_resource::<Crowd>(), &world[KIND]);
        let stepper =
            Stepper { config, mover: world.resource(), geometry: world.resource(), rates: &rates, dt: world.dt() };
        let ([move_x, move_y, look_yaw], buttons) =
            ([MOVE_X, MOVE_Y, LOOK_YAW].map(|axis| &table[axis]), &table[BUTTONS]);
        for (row, entity) in chunk.rows().zip(chunk.entities()) {
            if (row - first) % Geometry::WARM_PLACES == 0 {
                let capsule = Capsule { radius: config.radius, height: config.height };
                stepper.geometry.warm(capsule, &characters.position[row - first..]);
            }
            let controls = Controls { way: heading(move_x[row], move_y[row], look_yaw[row]), buttons: buttons[row] };
            let jostle = crowd.map_or(DVec2::ZERO, |crowd| crowd.jostle(row));
            let mut character = characters.get(row - first);
            stepper.step(&mut character, controls, jostle, *entity, chunk);
            characters.set(row - first, character);
        }
    });
}

impl Stepper<'_> {
    #[inline]
    fn step(&self, character: &mut Character, controls: Controls, jostle: DVec2, entity: Entity, chunk: &mut Chunk) {
        let (mut body, before) = (character.body(), character.body().ground);
        let ride = self.mover.with_height(character.height).ride(self.geometry, &mut body);
        character.yaw += ride.turn as f32;
        self.crouch(character, &body, controls);
        let jumped = self.jump(character, &mut body, controls);

        let asked = self.asked(character, controls);
        let velocity = self.rates.steer(body.velocity.into(), asked, before.is_some());
        let (start, shift) = (body.position[1], velocity * self.dt + DVec3::new(jostle.x, 0.0, jostle.y));
        body.velocity = velocity.into();
        let mut outcome = self.mover.with_height(character.height).walk(self.geometry, &mut body, shift.into());
        self.pay_for_lift(&mut body, start + shift.y);
        change_frame(chunk, &mut body, before, asked.unwrap_or_default());
        outcome.bump = outcome.bump.or(ride.bump);

        if jumped {
            chunk.emit(entity, Jumped {});
        }
        if before.is_none() && body.ground.is_some() {
            chunk.emit(entity, Landed { speed: math::max(-velocity.y, 0.0) });
        }
        if let Some(crush) = ride.crush {
            chunk.emit(entity, Crushed { platform: crush.platform, against: crush.against });
        }
        if outcome.is_embedded && character.embedded == 0 {
            chunk.emit(entity, Embedded {});
        }
        character.keep(&body, &outcome);
        character.held = controls.buttons;
        character.coyote =
            if body.ground.is_some() { self.config.coyote as f32 } else { self.tick_down(character.coyote) };
    }

    /// A character stands up on the first tick with room.
    #[inline]
    fn crouch(&self, character: &mut Character, body: &Body, controls: Controls) {
        let Config { radius, height, crouch_height, .. } = *self.config;
        if controls.buttons & CROUCH != 0 {
            character.height = math::clamp(crouch_height, 2.0 * radius, height) as f32;
        } else if character.height < height as f32 && self.mover.fits(self.geometry, body.position) {
            character.height = height as f32;
        }
    }

    #[inline]
    fn jump(&self, character: &mut Character, body: &mut Body, controls: Controls) -> bool {
        let is_pressed = controls.buttons & !character.held & JUMP != 0;
        let left = if is_pressed { self.config.jump_buffer as f32 } else { character.jump_buffer };
        let jumps = (is_pressed || left > 0.0) && (body.ground.is_some() || character.coyote > 0.0);
        character.jump_buffer = if jumps { 0.0 } else { self.tick_down(left) };
        if jumps {
            (body.velocity[1], character.coyote) = (self.config.jump_speed, 0.0);
        }
        jumps
    }

    #[inline]
    fn asked(&self, character: &Character, controls: Controls) -> Option<DVec2> {
        let speed = if controls.buttons & SPRINT != 0 { self.rates.run_speed } else { self.rates.speed };
        let part = if character.height < self.config.height as f32 { self.config.crouch_speed } else { 1.0 };
        (controls.way != DVec2::ZERO).then(|| controls.way * (speed * part))
    }

    /// A slope that lifts a rising body takes the height out of its speed, so that no ramp boosts a jump.
    #[inline]
    fn pay_for_lift(&self, body: &mut Body, unaided: f64) {
        let (lifted, rise) = (body.position[1] - unaided, body.velocity[1]);
        if rise > 0.0 && lifted > 1e-4 && self.rates.lift < 0.0 {
            body.velocity[1] = math::max(rise * rise + 2.0 * self.rates.lift * lifted, 0.0).sqrt();
        }
    }

    /// A timer that is a whole number of ticks long ends on time, whatever the rounding.
    #[inline]
    fn tick_down(&self, seconds: f32) -> f32 {
        let left = seconds - self.dt as f32;
        if left > 1e-5 { left } else { 0.0 }
    }
}

/// A velocity leaves out that of the platform underfoot, so a body takes that along into the air. On landing it gives
/// back as much as brings it nearer to what it asks for: all of it after a jump on the spot, and none after a drop.
#[inline]
fn change_frame(world: &World, body: &mut Body, before: Option<Ground>, asked: DVec2) {
    let carry = |ground: Ground| DVec3::from(platform::velocity_at(world, ground.entity, body.position));
    let velocity = DVec3::from(body.velocity);
    match (before, body.ground) {
        (Some(left), None) if left.entity != Entity::NONE => body.velocity = (velocity + carry(left)).into(),
        (None, Some(reached)) if reached.entity != Entity::NONE => {
            let carry = carry(reached).with_y(0.0);
            let share = math::clamp((velocity.xz() - asked).dot(carry.xz()) / carry.length_squared(), 0.0, 1.0);
            body.velocity = (velocity - carry * share).into();
        }
        _ => {}
    }
}

impl Character {
    #[inline]
    fn body(&self) -> Body {
        let ground = Ground { normal: self.ground_normal, foothold: self.foothold, entity: self.carrier };
        let mut body = Body::new(self.position);
        (body.velocity, body.ground) = (self.velocity, (self.grounded != 0).then_some(ground));
        body.crushed_by = self.crushed_by;
        body
    }

    #[inline]
    fn keep(&mut self, body: &Body, outcome: &Outcome) {
        (self.position, self.velocity, self.crushed_by) = (body.position, body.velocity, body.crushed_by);
        (self.grounded, self.embedded) = (body.ground.is_some().into(), outcome.is_embedded.into());
        (self.ground_normal, self.foothold, self.carrier) =
            body.ground.map(|ground| (ground.normal, ground.foothold, ground.entity)).unwrap_or_default();
        let offset = |point: [f64; 3]| (DVec3::from(point) - DVec3::from(body.position)).as_vec3().into();
        (self.contact_normal, self.contact_offset, self.contact_entity) =
            outcome.bump.map(|bump| (bump.normal, offset(bump.point), bump.entity)).unwrap_or_default();
        self.contact_speed = outcome.bump_speed as f32;
    }
}
