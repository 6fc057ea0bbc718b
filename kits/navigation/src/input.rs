//! From the velocity that navigation wants to the input that asks for it. This is all that it ever does to a body.

use glam::{DVec2, Vec3Swizzles};
use lockstride_engine::{BUTTONS, Column, Table, query};

use crate::body::{Agent, Body, View};

pub(crate) const MOVE_X: Column<f32> = Column::new("input.move_x@1");
pub(crate) const MOVE_Y: Column<f32> = Column::new("input.move_y@1");

query! {
    pub(crate) struct Input in Inputs {
        move_x: f32 = MOVE_X,
        move_y: f32 = MOVE_Y,
        buttons: u64 = BUTTONS,
    }
}

/// What a body is to do in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    pub(crate) velocity: DVec2,
    pub(crate) jumps: bool,
    /// 1 for up and -1 for down, from the side.
    pub(crate) climb: i8,
}

impl Wish {
    #[inline]
    pub(crate) fn going(velocity: DVec2) -> Self {
        Self { velocity, ..Self::default() }
    }
}

/// The bits of the buttons that navigation presses. One that the kind lacks is 0.
#[derive(Clone, Copy)]
pub(crate) struct Pad {
    pub(crate) jump: u64,
    sprint: u64,
    up: u64,
    down: u64,
    dt: f64,
}

impl Pad {
    pub(crate) fn of(table: &Table, dt: f64) -> Self {
        let [jump, sprint, up, down] = ["jump", "sprint", "move_up", "move_down"].map(|name| table.button_bit(name));
        Self { jump, sprint, up, down, dt }
    }

    /// The buttons without those that navigation presses.
    pub(crate) fn released(&self, held: u64) -> u64 {
        held & !(self.jump | self.sprint | self.up | self.down)
    }

    /// The other buttons stay as they are `held`.
    #[inline]
    pub(crate) fn input(&self, wish: Wish, body: &Body, agent: &Agent, held: u64) -> Input {
        let sprints = wish.velocity.length_squared() > agent.speed * agent.speed * 1.001;
        let top_speed = if sprints { agent.run_speed } else { agent.speed };
        let stick = match agent.view {
            _ if wish.velocity == DVec2::ZERO && body.is_grounded || top_speed <= 0.0 => DVec2::ZERO,
            View::Space if body.yaw == 0.0 => wish.velocity / top_speed,
            View::Space => turned(wish.velocity / top_speed, body.yaw),
            _ if agent.is_analog => wish.velocity / DVec2::new(top_speed, agent.speed * agent.aspect),
            View::Side => DVec2::X * self.tap(wish.velocity.x, top_speed, body, agent),
            View::Above => aim(wish.velocity, top_speed, body, agent),
        };
        let bits =
            [(wish.jumps, self.jump), (sprints, self.sprint), (wish.climb > 0, self.up), (wish.climb < 0, self.down)];
        let buttons = bits.iter().fold(self.released(held), |held, (is_down, bit)| held | (u64::from(*is_down) * bit));
        Input { move_x: stick.x as f32, move_y: 0.0 - stick.y as f32, buttons }
    }

    /// Where only the sign of an axis counts, any lower speed is kept by tapping.
    fn tap(&self, wanted: f64, top_speed: f64, body: &Body, agent: &Agent) -> f64 {
        let lacking = wanted - body.velocity.x;
        if wanted.abs() >= 0.95 * top_speed || body.is_climbing && wanted != 0.0 {
            return wanted.signum();
        }
        // On the ground, friction brakes as well as steering back would.
        let coasts = lacking.abs() < agent.accel * self.dt / 2.0 || body.is_grounded && lacking * wanted <= 0.0;
        if coasts || body.is_climbing { 0.0 } else { lacking.signum() }
    }
}

/// The same where only the stick's direction counts.
fn aim(wanted: DVec2, top_speed: f64, body: &Body, agent: &Agent) -> DVec2 {
    let squared = wanted.length_squared();
    let coasts = squared < 0.9 * top_speed * top_speed && body.velocity.xz().dot(wanted) > squared;
    if coasts { DVec2::ZERO } else { (wanted / DVec2::new(1.0, agent.aspect)).normalize_or_zero() }
}

/// The stick that steers a `way` under a look.
#[cold]
fn turned(way: DVec2, yaw: f32) -> DVec2 {
    let (sin, cos) = libm::sincos(yaw.into());
    DVec2::new(cos, sin).rotate(way)
}
