//! The stage `intent` for a body that is not [plain](crate::plain): its input, its mode, its ground and its layered moves,
//! as the terms on which it steers.

use std::ops::Range;

use lockstride_engine::World;
use lockstride_modes::columns::{CLAIMANT, LAYERED, MODE};
use lockstride_modes::{Modes, Stance, Zones};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::materials::{Material, Materials};

use crate::cast::Cast;
use crate::columns::{Body, CROUCHED, Extra, GROUNDED, JUMP, KIND, MOVE_Y, ROOT_MOTION, WALL_LEFT, WALL_RIGHT};
use crate::gait::{DRIVEN, FLOATS, Gait, TOP_DOWN, VERTICAL};
use crate::plain;
use crate::profile;
use crate::wish::{Stick, with_tilt};

/// Feet this near to where they float are there. In tiles.
const AFLOAT: f64 = 1e-6;
/// What acts on a body that is on no surface.
static AIR: Material = Material::PLAIN;

/// What the bodies of one run go by. A column that is dormant is an empty slice.
#[derive(Clone, Copy)]
pub(crate) struct Orders<'a> {
    world: &'a World,
    pub(crate) cast: Cast<'a>,
    pub(crate) materials: &'a Materials,
    pub(crate) has_materials: bool,
    volumes: Option<(&'a Modes, &'a Zones)>,
    tick_rate: f64,
    pub(crate) sprint: u64,
    pub(crate) modes: &'a [u32],
    pub(crate) claimants: &'a [u64],
    pub(crate) move_y: &'a [f32],
    layered: &'a [[f64; 4]],
    root_motion: &'a [[f64; 2]],
}

/// One body's.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub(crate) gait: &'a Gait,
    /// With the one that `move_y` stands for.
    pub(crate) buttons: u64,
    pub(crate) top_speed: f64,
    /// See [`steer`](crate::steer) for these three.
    pub(crate) grip: f64,
    pub(crate) climb: f64,
    pub(crate) to_surface: f64,
    /// The velocity that it moves by beside its own, negated. Subtracting a zero leaves even the sign of another.
    pub(crate) undertow: [f64; 2],
    /// The share of the step that layered moves override.
    pub(crate) overridden: f64,
    /// Whether it is in the air, and steers into a wall that it is flush with.
    pub(crate) hugs_wall: bool,
    /// Whether its ground has just thrown it. A jump may top that, but is then not cut short.
    pub(crate) is_thrown: bool,
    /// Whether a kit moves it.
    pub(crate) is_driven: bool,
}

impl<'a> Orders<'a> {
    /// For some rows of the table.
    pub(crate) fn new(world: &'a World, cast: Cast<'a>, rows: Range<usize>) -> Self {
        let table = &world[KIND];
        Self {
            world,
            cast,
            materials: world.resource(),
            has_materials: plain::has_materials(world),
            volumes: profile::modes(world).map(|modes| (modes, world.resource())),
            tick_rate: world.tick_rate(),
            sprint: table.button_bit("sprint"),
            modes: &table[MODE][rows.clone()],
            claimants: table.if_awake(CLAIMANT).get(rows.clone()).unwrap_or_default(),
            move_y: table.if_awake(MOVE_Y).get(rows.clone()).unwrap_or_default(),
            layered: table.if_awake(LAYERED).get(rows.clone()).unwrap_or_default(),
            root_motion: table.if_awake(ROOT_MOTION).get(rows.clone()).unwrap_or_default(),
        }
    }

    /// For each mode.
    #[inline(always)]
    pub(crate) fn gaits(&self, row: usize) -> &'a [Gait] {
        self.cast.profile(row).gaits(self.world)
    }

    #[inline(always)]
    pub(crate) fn gait(&self, row: usize) -> &'a Gait {
        &self.gaits(row)[self.modes[row] as usize]
    }

    /// The buttons of a body, with the one that its `move_y` stands for.
    #[inline(always)]
    pub(crate) fn buttons(&self, row: usize, body: &Body) -> u64 {
        self.move_y.get(row).map_or(body.buttons, |move_y| with_tilt(body.buttons, *move_y))
    }

    #[inline(always)]
    pub(crate) fn terms(&self, row: usize, body: &Body, extra: Extra) -> Terms<'a> {
        let tuning = &self.cast.profile(row).tuning;
        let gait = self.gait(row);
        let is_grounded = body.flags & GROUNDED != 0;
        // Off the ground, only the floor of a top-down game leaves a body a material.
        let is_on_surface = is_grounded | (extra.material != 0) | gait.is(TOP_DOWN);
        let material = if is_on_surface { self.materials.get(extra.material) } else { &AIR };

        let move_y = self.move_y.get(row).copied().unwrap_or(0.0);
        let stick = Stick::of(body.move_x, move_y, body.buttons, tuning.analog_speed, gait.is(VERTICAL));
        let pace = material.speed * if body.flags & CROUCHED != 0 { tuning.crouch_speed } else { 1.0 };
        let speeds = [gait.speed(body.buttons & self.sprint != 0), gait.rates[0].vertical_speed];
        let [top_speed, climb] = stick.speeds(body.buttons & JUMP != 0, speeds, pace);

        let ([x, y], overridden) = self.layers(row);
        let belt = [material.conveyor[X], if is_grounded { 0.0 } else { material.conveyor[Y] }];
        Terms {
            gait,
            buttons: self.buttons(row, body),
            top_speed,
            grip: material.friction,
            climb,
            to_surface: if gait.is(FLOATS) { self.speed_to_surface(row, body.position, body.flags) } else { f64::MAX },
            undertow: [0.0 - (x + belt[X]), 0.0 - (y + belt[Y])],
            overridden,
            hugs_wall: hugs_wall(body.flags, body.move_x) && !gait.is(VERTICAL),
            is_thrown: is_grounded && self.materials.throws(extra.material) && body.velocity[Y] < 0.0,
            is_driven: gait.is(DRIVEN) | self.claimants.get(row).is_some_and(|claimant| *claimant != 0),
        }
    }

    /// The velocity of a body's layered moves and root motion, and the share of the step that they override.
    #[inline(always)]
    pub(crate) fn layers(&self, row: usize) -> ([f64; 2], f64) {
        let [x, y, _, overridden] = self.layered.get(row).copied().unwrap_or_default();
        let root_motion = self.root_motion.get(row).copied().unwrap_or_default();
        ([x + root_motion[X], y + root_motion[Y]], overridden)
    }

    pub(crate) fn has_layers(&self) -> bool {
        !(self.layered.is_empty() && self.root_motion.is_empty())
    }

    /// See [`Flight`](crate::steer::Flight).
    #[inline(never)]
    pub(crate) fn speed_to_surface(&self, row: usize, position: [f64; 2], flags: u32) -> f64 {
        let gait = self.gait(row);
        let feet = feet(position, self.cast.profile(row).solver(flags).size);
        match self.volumes.and_then(|(modes, zones)| modes.depth(self.modes[row], zones, &Stance::upright(feet))) {
            Some(depth) if (depth - gait.surface).abs() <= AFLOAT => 0.0,
            Some(depth) => (depth - gait.surface) * self.tick_rate,
            None => f64::MAX,
        }
    }
}

impl<'a> Terms<'a> {
    /// Those of a plain body.
    #[inline(always)]
    pub(crate) fn plain(walk: &'a Gait, buttons: u64) -> Self {
        Self {
            gait: walk,
            buttons,
            top_speed: walk.speed(false),
            grip: 1.0,
            climb: 0.0,
            to_surface: f64::MAX,
            undertow: [0.0; 2],
            overridden: 0.0,
            hugs_wall: false,
            is_thrown: false,
            is_driven: false,
        }
    }
}

/// Whether a body is in the air, and steers into a wall that it is flush with.
#[inline(always)]
pub(crate) fn hugs_wall(flags: u32, move_x: f32) -> bool {
    let ahead = if move_x < 0.0 { WALL_LEFT } else { WALL_RIGHT };
    (flags & (ahead | GROUNDED) == ahead) & (move_x != 0.0)
}

/// The middle of the bottom of a box, as zones see it.
#[inline(always)]
pub(crate) fn feet(position: [f64; 2], size: [f64; 2]) -> [f64; 3] {
    // As products, the two are one vector instruction.
    let [x, y] = [X, Y].map(|axis| (position[axis] + size[axis] * [0.5, 1.0][axis]) * [1.0, -1.0][axis]);
    [x, y, 0.0]
}
