//! The stage `intent` for a body that is not [plain](crate::plain): its input, its mode, its ground and its layered moves,
//! as the terms on which it steers.

use std::hint::select_unpredictable;
use std::ops::Range;

use lockstride_engine::World;
use lockstride_engine::math::{clamp, min};
use lockstride_modes::columns::{CLAIMANT, LAYERED, MODE};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::materials::{Material, Materials};

use crate::columns::{Body, CROUCHED, Extra, GROUNDED, JUMP, KIND, MOVE_Y, ROOT_MOTION, WALL_LEFT, WALL_RIGHT};
use crate::gait::Gait;
use crate::plain;
use crate::profile::{self, Profile, Profiles};
use crate::wish::{aim, sign, with_tilt};

/// Feet this near to where they float are there. In tiles.
const AFLOAT: f64 = 1e-6;
/// What acts on a body that is on no surface.
static AIR: Material = Material::PLAIN;

/// What the bodies of one run go by. A column that is dormant is an empty slice.
#[derive(Clone, Copy)]
pub(crate) struct Orders<'a> {
    profile: &'a Profile,
    pub(crate) gaits: &'a [Gait],
    pub(crate) materials: &'a Materials,
    pub(crate) has_materials: bool,
    volumes: Option<(&'a Modes, &'a Zones)>,
    tick_rate: f64,
    sprint: u64,
    pub(crate) modes: &'a [u32],
    claimants: &'a [u64],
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
    /// See [`Nuance`](crate::steer::Nuance) for these three.
    pub(crate) grip: f64,
    pub(crate) climb: f64,
    pub(crate) to_surface: f64,
    /// The velocity that it moves by beside its own, negated. Subtracting a zero leaves even the sign of another.
    pub(crate) undertow: [f64; 2],
    /// The share of the step that layered moves override.
    pub(crate) overridden: f64,
    /// Whether it is in the air, and steers into a wall that it is flush with.
    pub(crate) hugs_wall: bool,
    /// Whether a kit moves it.
    pub(crate) is_driven: bool,
}

impl<'a> Orders<'a> {
    /// For some rows of the table, as if they had the default profile.
    pub(crate) fn new(world: &'a World, rows: Range<usize>) -> Self {
        let table = &world[KIND];
        let awake = |is_dormant: bool| if is_dormant { 0..0 } else { rows.clone() };
        Self {
            profile: world.resource::<Profiles>().get(0),
            gaits: &[],
            materials: world.resource(),
            has_materials: plain::has_materials(world),
            volumes: profile::modes(world).map(|modes| (modes, world.resource())),
            tick_rate: world.tick_rate(),
            sprint: table.button_bit("sprint"),
            modes: &table[MODE][rows.clone()],
            claimants: &table[CLAIMANT][awake(table.is_dormant(CLAIMANT))],
            move_y: &table[MOVE_Y][awake(table.is_dormant(MOVE_Y))],
            layered: &table[LAYERED][awake(table.is_dormant(LAYERED))],
            root_motion: &table[ROOT_MOTION][awake(table.is_dormant(ROOT_MOTION))],
        }
    }

    /// For some of those, which have a profile.
    pub(crate) fn of_run(&self, world: &World, profile: &'a Profile, rows: Range<usize>) -> Self {
        Self {
            profile,
            gaits: profile.gaits(world),
            modes: &self.modes[rows.clone()],
            claimants: self.claimants.get(rows.clone()).unwrap_or_default(),
            move_y: self.move_y.get(rows.clone()).unwrap_or_default(),
            layered: self.layered.get(rows.clone()).unwrap_or_default(),
            root_motion: self.root_motion.get(rows).unwrap_or_default(),
            ..*self
        }
    }

    #[inline(always)]
    pub(crate) fn gait(&self, row: usize) -> &'a Gait {
        &self.gaits[self.modes[row] as usize]
    }

    /// The buttons of a body, with the one that its `move_y` stands for.
    #[inline(always)]
    pub(crate) fn buttons(&self, row: usize, body: &Body) -> u64 {
        self.move_y.get(row).map_or(body.buttons, |move_y| with_tilt(body.buttons, *move_y))
    }

    #[inline(always)]
    pub(crate) fn terms(&self, row: usize, body: &Body, extra: Extra) -> Terms<'a> {
        let tuning = &self.profile.tuning;
        let gait = self.gait(row);
        let is_grounded = body.flags & GROUNDED != 0;
        // Off the ground, only the floor of a top-down game leaves a body a material.
        let is_on_surface = is_grounded | (extra.material != 0);
        let material = select_unpredictable(is_on_surface, self.materials.get(extra.material), &AIR);

        let move_x = if tuning.analog_speed { clamp(body.move_x.into(), -1.0, 1.0) } else { sign(body.move_x).into() };
        let move_y = self.move_y.get(row).copied().unwrap_or(0.0);
        let [across, up] = if gait.is_vertical { aim(move_x, move_y, body.buttons) } else { [move_x, 0.0] };
        let climb = min(up + f64::from(body.buttons & JUMP != 0), 1.0);
        let pace = material.speed * if body.flags & CROUCHED != 0 { tuning.crouch_speed } else { 1.0 };

        let [x, y, _, overridden] = self.layered.get(row).copied().unwrap_or_default();
        let root_motion = self.root_motion.get(row).copied().unwrap_or_default();
        let belt = [material.conveyor[X], select_unpredictable(is_grounded, 0.0, material.conveyor[Y])];
        let ahead = if body.move_x < 0.0 { WALL_LEFT } else { WALL_RIGHT };
        Terms {
            gait,
            buttons: self.buttons(row, body),
            top_speed: gait.speeds[usize::from(body.buttons & self.sprint != 0)] * across.abs() * pace,
            grip: if extra.wall_lock > 0 { 0.0 } else { material.friction },
            climb: -climb * gait.rates[0].vertical_speed * pace,
            to_surface: if gait.surface > 0.0 { self.to_surface(row, body, gait) } else { f64::MAX },
            undertow: [0.0 - (x + root_motion[X] + belt[X]), 0.0 - (y + root_motion[Y] + belt[Y])],
            overridden,
            hugs_wall: (body.flags & (ahead | GROUNDED) == ahead) & (body.move_x != 0.0) & !gait.is_vertical,
            is_driven: gait.is_driven_by_kit | self.claimants.get(row).is_some_and(|claimant| *claimant != 0),
        }
    }

    fn to_surface(&self, row: usize, body: &Body, gait: &Gait) -> f64 {
        let feet = feet(body.position, self.profile.solver(body.flags).size);
        match self.volumes.and_then(|(modes, zones)| modes.depth(self.modes[row], zones, feet)) {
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
            top_speed: walk.speeds[0],
            grip: 1.0,
            climb: 0.0,
            to_surface: f64::MAX,
            undertow: [0.0; 2],
            overridden: 0.0,
            hugs_wall: false,
            is_driven: false,
        }
    }
}

/// The middle of the bottom of a box, as zones see it.
#[inline(always)]
pub(crate) fn feet(position: [f64; 2], size: [f64; 2]) -> [f64; 3] {
    [position[X] + size[X] / 2.0, -(position[Y] + size[Y]), 0.0]
}
