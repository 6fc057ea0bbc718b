//! One character, as a move sees it.

use glam::DVec3;
use lockstride_character::character::*;
use lockstride_character::control;
use lockstride_engine::{BUTTONS, Entity, Name, World, math};
use lockstride_modes::{Mode, Modes, Zones};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome};
use lockstride_physics_3d::{Capsule, Geometry, platform};

use crate::hold::{DONE, Hold, Holds};
use crate::moves::Id;
use crate::stamina::{Reserve, Reserves, Stamina};

/// In m/s².
pub(crate) const GRAVITY: f64 = 9.81;
/// After letting go, a character takes hold of nothing for so many seconds.
const REGRAB: f64 = 0.35;

/// All the columns that a move may change.
pub(crate) type Rows<'a> = (Capsules<'a>, Holds<'a>, Reserves<'a>);

pub(crate) fn rows() -> Rows<'static> {
    (Capsules::query(), Holds::query(), Reserves::query())
}

/// One row of those.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    body: Body,
    touch: ([f32; 3], Entity),
    hold: Hold,
    reserve: Reserve,
}

impl Row {
    #[inline]
    pub(crate) fn of((capsules, holds, reserves): &Rows, row: usize) -> Self {
        let touch = (capsules.contact_normal[row], capsules.contact_entity[row]);
        // Between moves it is all zeros, and reading those would miss the cache ten times.
        let hold = if holds.id[row] == 0 { Hold::default() } else { holds.get(row) };
        Self { body: capsules.body(row), touch, hold, reserve: reserves.get(row) }
    }
}

/// The bits of the buttons that have no fixed one. A button that the game lacks has none.
#[derive(Clone, Copy)]
pub(crate) struct Buttons {
    /// `move_down` or `crouch`.
    pub(crate) down: u64,
    pub(crate) dash: u64,
    pub(crate) grapple: u64,
    pub(crate) reel: u64,
    /// The `action` of the kit's settings.
    pub(crate) chosen: u64,
}

/// What moves only read, looked up once for many characters.
pub(crate) struct Scene<'a> {
    pub(crate) world: &'a World,
    pub(crate) geometry: &'a Geometry,
    pub(crate) zones: &'a Zones,
    pub(crate) modes: &'a Modes,
    pub(crate) buttons: Buttons,
    pub(crate) dt: f64,
    /// How far short of its last velocity a walker's fall comes in one step, in metres.
    pub(crate) sag: f64,
    pub(crate) mode: &'a [u32],
    /// The buttons that are down, and those that were in the last step.
    input: [&'a [u64]; 2],
    axes: [&'a [f32]; 3],
    heights: &'a [f32],
    mover: &'a Mover,
    radius: f64,
    to_start: f64,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(world: &'a World, action: Option<&str>) -> Self {
        let table = &world[KIND];
        let bit = |name: &str| table.layout().buttons.iter().position(|known| known == name).map_or(0, |at| 1 << at);
        let [down, dash, grapple, reel] = ["move_down", "dash", "grapple", "reel"].map(bit);
        Self {
            world,
            geometry: world.resource(),
            zones: world.resource(),
            modes: world.resource(),
            buttons: Buttons { down: down | CROUCH, dash, grapple, reel, chosen: action.map_or(0, bit) },
            dt: world.dt(),
            sag: -world.resource::<Modes>().get(0).map_or(0.0, Mode::lift) * world.dt() * world.dt() / 2.0,
            mode: &table[MODE],
            input: [&table[BUTTONS], &table[HELD]],
            axes: [MOVE_X, MOVE_Y, LOOK_YAW].map(|axis| &table[axis]),
            heights: &table[HEIGHT],
            mover: world.resource(),
            radius: control::capsule(world).radius,
            to_start: world.resource::<Stamina>().to_start,
        }
    }

    #[inline]
    pub(crate) fn pressed(&self, row: usize) -> u64 {
        self.input[0][row] & !self.input[1][row]
    }

    /// How far feet are under water.
    #[inline]
    pub(crate) fn depth(&self, feet: [f64; 3]) -> Option<f64> {
        self.zones.depth(feet, &[const { Name::new("water") }])
    }

    /// Marks at least the feet that are under water.
    pub(crate) fn mark_wet(&self, marks: &mut [bool], feet: &[[f64; 3]]) {
        self.zones.mark_near(marks, feet, const { Name::new("water") });
    }

    /// `row` is its place in the whole table.
    pub(crate) fn actor(&self, row: usize, Row { body, touch, hold, reserve }: Row) -> Actor<'_> {
        let ([move_x, move_y, look_yaw], height) = (self.axes.map(|axis| axis[row]), self.heights[row]);
        let [x, z] = control::heading(move_x, move_y, look_yaw);
        Actor {
            scene: self,
            row,
            mode: self.modes.get(self.mode[row]).expect("a character is in a mode of the game"),
            mover: self.mover.with_height(height),
            capsule: Capsule { radius: self.radius, height: height.into() },
            way: DVec3::new(x, 0.0, z),
            held: self.input[0][row],
            pressed: self.pressed(row),
            touch: DVec3::from(touch.0.map(f64::from)),
            touched: touch.1,
            body,
            outcome: Outcome::default(),
            hold,
            reserve,
        }
    }
}

/// A copy of a character, which a move changes.
pub(crate) struct Actor<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) row: usize,
    /// A move takes its speeds from here, so that a mod can change them.
    pub(crate) mode: &'a Mode,
    pub(crate) mover: Mover,
    pub(crate) capsule: Capsule,
    /// The move input, in the world.
    pub(crate) way: DVec3,
    pub(crate) held: u64,
    pub(crate) pressed: u64,
    /// The normal of the wall that it hit in the last step, or zero.
    pub(crate) touch: DVec3,
    pub(crate) touched: Entity,
    pub(crate) body: Body,
    pub(crate) outcome: Outcome,
    pub(crate) hold: Hold,
    pub(crate) reserve: Reserve,
}

impl Actor<'_> {
    pub(crate) fn feet(&self) -> DVec3 {
        self.body.position.into()
    }

    pub(crate) fn velocity(&self) -> DVec3 {
        self.body.velocity.into()
    }

    pub(crate) fn is_in(&self, id: Id) -> bool {
        self.hold.id == id as u8
    }

    /// Whether it presses `jump` too late after leaving the ground for that to be a jump.
    pub(crate) fn jumps_in_air(&self) -> bool {
        self.pressed & JUMP != 0 && self.body.ground.is_none() && self.scene.world[KIND][COYOTE][self.row] == 0.0
    }

    /// 1 while it holds `jump`, and -1 while it holds `move_down` or `crouch`.
    pub(crate) fn rise(&self) -> f64 {
        f64::from(i8::from(self.held & JUMP != 0) - i8::from(self.held & self.scene.buttons.down != 0))
    }

    pub(crate) fn is_walkable(&self, normal: DVec3) -> bool {
        self.mover.is_walkable(normal.as_vec3().into())
    }

    /// How far a platform has taken a point in this step.
    pub(crate) fn carry(&self, entity: Entity, point: DVec3) -> DVec3 {
        if entity == Entity::NONE {
            return DVec3::ZERO;
        }
        DVec3::from(platform::velocity_at(self.scene.world, entity, point.into())) * self.scene.dt
    }

    /// Whether it has the stamina to start a move that costs so much.
    pub(crate) fn can_afford(&self, cost: f64) -> bool {
        cost == 0.0 || self.reserve.stamina > 0.0 && self.reserve.stamina >= self.scene.to_start
    }

    /// Pays for one step at a rate, and says whether it can go on.
    pub(crate) fn spend(&mut self, rate: f64) -> bool {
        self.pay(rate * self.scene.dt);
        rate == 0.0 || self.reserve.stamina > 0.0
    }

    pub(crate) fn pay(&mut self, cost: f64) {
        if cost > 0.0 {
            (self.reserve.stamina, self.reserve.rested) = (math::max(self.reserve.stamina - cost, 0.0), 0.0);
        }
    }

    /// Moves along whatever it meets.
    pub(crate) fn slide(&mut self, shift: DVec3) {
        let outcome = self.mover.slide(self.scene.geometry, &mut self.body, shift.into());
        self.note(outcome);
    }

    /// Moves as a walker does, over steps and slopes.
    pub(crate) fn walk(&mut self, shift: DVec3) {
        let outcome = self.mover.walk(self.scene.geometry, &mut self.body, shift.into());
        self.note(outcome);
    }

    /// Walks for one step at a velocity, and keeps what is left of that.
    pub(crate) fn go(&mut self, velocity: DVec3) {
        self.body.velocity = velocity.into();
        self.walk(velocity * self.scene.dt);
    }

    /// Ends the move after this step.
    pub(crate) fn finish(&mut self) {
        self.hold.stage = DONE;
    }

    /// Ends the move, and spends this step falling from a velocity.
    pub(crate) fn fall(&mut self, velocity: DVec3) {
        let gain = DVec3::NEG_Y * (GRAVITY * self.scene.dt);
        self.body.velocity = (velocity + gain).into();
        self.walk((velocity + gain / 2.0) * self.scene.dt);
        self.finish();
    }

    /// The same from a wall, a ledge or a rail, whose own velocity it takes along.
    pub(crate) fn let_go(&mut self, velocity: DVec3) {
        self.keep_off();
        self.fall(velocity + self.carry(self.hold.surface, self.feet()) / self.scene.dt);
    }

    /// Keeps it from taking hold again at once.
    pub(crate) fn keep_off(&mut self) {
        self.reserve.regrab = REGRAB;
    }

    fn note(&mut self, outcome: Outcome) {
        if outcome.bump.is_some() || outcome.is_embedded {
            self.outcome = outcome;
        }
    }
}

/// `from`, changed toward `to` by at most `change`.
pub(crate) fn approach(from: DVec3, to: DVec3, change: f64) -> DVec3 {
    let distance = from.distance(to);
    if distance <= change { to } else { from + (to - from) * (change / distance) }
}

/// `vector`, shortened to at most `length`.
pub(crate) fn capped(vector: DVec3, length: f64) -> DVec3 {
    approach(DVec3::ZERO, vector, length)
}

/// The horizontal direction of a vector, or zero.
pub(crate) fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0).normalize_or_zero()
}
