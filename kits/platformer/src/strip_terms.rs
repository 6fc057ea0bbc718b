//! The stages `intent` and `velocity` of the [vector path](crate::vector), for bodies that are not [plain](crate::plain).
//!
//! It comes to the same as [`Orders::terms`]. Each thing that few games use is a loop of its own, which the others skip.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_physics_2d::box_solver::STRIP;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{Lanes, Wide, has};
use lockstride_spatial::marks::marked;
use lockstride_spatial::materials::Material;

use crate::columns::{Bodies, Extras, GROUNDED, JUMP, WALLS};
use crate::gait::{ACROBATIC, ANALOG, CAN_JUMP, FLOATS, Gait, SHAPED_FALL, TOP_DOWN, VERTICAL};
use crate::rates::Rates;
use crate::run::Run;
use crate::steer::{Flight, Handling, Motion};
use crate::strip::*;
use crate::terms::{Orders, hugs_wall};
use crate::wish::{Stick, Wish, with_tilt};

#[repr(C, align(64))]
pub(crate) struct StripTerms<'a> {
    /// See [`Flight`] for these two.
    to_surface: [f64; STRIP],
    weight_above_surface: [f64; STRIP],
    /// What its layered moves and root motion come to.
    layers: [[f64; STRIP]; 2],
    undertow: [[f64; STRIP]; 2],
    own_velocity: [[f64; STRIP]; 2],
    rates: [&'a Rates<f64>; STRIP],
    materials: [&'a Material; STRIP],
    orders: &'a Orders<'a>,
    /// Of the strip, in the run.
    first_row: usize,
    /// The flags that any of its bodies has.
    any: u64,
}

impl<'a> StripTerms<'a> {
    pub(crate) fn new(orders: &'a Orders<'a>) -> Self {
        Self {
            to_surface: [f64::MAX; _],
            weight_above_surface: [0.0; _],
            layers: [[0.0; _]; _],
            undertow: [[0.0; _]; _],
            own_velocity: [[0.0; _]; _],
            rates: [&orders.cast.shared.walk.rates[0]; _],
            materials: [orders.materials.get(0); _],
            orders,
            first_row: 0,
            any: 0,
        }
    }

    /// Takes those of some rows, and adds to their flags. Returns those that any of them has.
    #[inline(always)]
    pub(crate) fn fill(&mut self, lanes: &mut [u64; STRIP], run: &mut Run, rows: Range<usize>) -> u64 {
        let orders = self.orders;
        let lanes = &mut lanes[..rows.len()];
        let bodies = &run.bodies.slice(rows.clone());
        let extras = &run.extras.slice(rows.clone());
        self.first_row = rows.start;

        if orders.cast.is_mixed() {
            self.take_gaits(lanes, |row| orders.gaits(row));
        } else {
            let gaits = orders.gaits(0);
            self.take_gaits(lanes, |_| gaits);
        }
        for (lane, move_y) in lanes.iter_mut().zip(orders.move_y.get(rows.clone()).unwrap_or_default()) {
            *lane |= with_tilt(0, *move_y) * TILTED;
        }
        let mut any = 0;
        for ((lane, material), lock) in lanes.iter_mut().zip(&*extras.material).zip(&*extras.wall_lock) {
            *lane |= bit((*lane & (u64::from(GROUNDED) | TOP_DOWN) != 0) | (*material != 0), ON_SURFACE)
                | bit(*lock > 0, LOCKED);
            any |= *lane;
        }
        if orders.has_materials {
            for ((material, lane), index) in self.materials.iter_mut().zip(&mut *lanes).zip(&*extras.material) {
                *material = orders.materials.get(*index);
                *lane |= bit((*lane & u64::from(GROUNDED) != 0) & orders.materials.throws(*index), SKIP);
            }
        }

        if self.any & FLOATS != 0 {
            self.to_surface.fill(f64::MAX);
        }
        self.any = any;
        if any & FLOATS != 0 {
            let mut floats = [false; STRIP];
            floats.iter_mut().zip(&*lanes).for_each(|(it, lane)| *it = lane & FLOATS != 0);
            for place in marked(&floats) {
                let row = rows.start + place;
                self.to_surface[place] = orders.speed_to_surface(row, bodies.position[place], bodies.flags[place]);
                self.weight_above_surface[place] = orders.cast.profile(row).walk.rates[0].gravity;
            }
        }
        if orders.has_layers() || !orders.claimants.is_empty() {
            self.take_layers(lanes);
        }
        if any & ACROBATIC != 0 {
            self.skip_feel(lanes, bodies, extras);
        }
        any
    }

    /// `gaits` gives those of a row, for each mode.
    #[inline(always)]
    fn take_gaits(&mut self, lanes: &mut [u64], gaits: impl Fn(usize) -> &'a [Gait]) {
        let modes = self.orders.modes[self.first_row..].iter().zip(self.first_row..);
        for ((lane, rates), (mode, row)) in lanes.iter_mut().zip(&mut self.rates).zip(modes) {
            let gait = &gaits(row)[*mode as usize];
            *rates = &gait.rates[(*lane & u64::from(GROUNDED)) as usize];
            *lane |= gait.traits;
        }
    }

    /// Gives the rates of the ground to those who hold a ladder.
    #[inline(never)]
    pub(crate) fn take_hold(&mut self, lanes: &[u64]) {
        for (place, lane) in lanes.iter().enumerate() {
            if lane & HOLDS_LADDER != 0 {
                self.rates[place] = &self.orders.gait(self.first_row + place).rates[1];
            }
        }
    }

    #[inline(never)]
    fn take_layers(&mut self, lanes: &mut [u64]) {
        for (place, lane) in lanes.iter_mut().enumerate() {
            let row = self.first_row + place;
            let ([x, y], overridden) = self.orders.layers(row);
            self.layers[X][place] = x;
            self.layers[Y][place] = y;
            *lane |= bit((overridden > 0.0) | self.orders.claimants.get(row).is_some_and(|it| *it != 0), SKIP);
        }
    }

    #[inline(never)]
    fn skip_feel(&self, lanes: &mut [u64], bodies: &Bodies, extras: &Extras) {
        for (place, lane) in lanes.iter_mut().enumerate() {
            let tuning = &self.orders.cast.profile(self.first_row + place).tuning;
            let flags = bodies.flags[place];
            let is_fresh = bodies.buttons[place] & !u64::from(bodies.used_up[place]) & JUMP != 0;
            let wants_jump = is_fresh | (bodies.jump_buffer[place] > 0.0);
            let has_air_jump = extras.air_jumps[place] < self.orders.gait(self.first_row + place).air_jumps;
            let can_leap = (flags & GROUNDED == 0) & (has_air_jump | tuning.wall_jump.is_some() & (flags & WALLS != 0));
            let hugs = hugs_wall(flags, bodies.move_x[place]) & (*lane & VERTICAL == 0);
            let is_unusual = wants_jump & (can_leap | (tuning.lift_momentum > 0.0)) | hugs & tuning.ledge_grab;
            *lane |= bit(is_unusual, SKIP) | bit(hugs & (tuning.wall_slide_speed > 0.0), SLIDES);
        }
    }

    /// The first part of the stage `velocity`, for a vector of bodies at some `places` of the strip. As one loop with the
    /// rest, it would not fit in the registers.
    #[inline(always)]
    pub(crate) fn steer<S: Simd>(
        &mut self,
        mut motion: Motion<Wide<S>>,
        mut wish: Wish<Wide<S>>,
        flags: S::u64s,
        buttons: &[u64],
        places: Range<usize>,
    ) {
        let simd = flags.token();
        let zero = Wide::splat(simd, 0.0);
        let one = Wide::splat(simd, 1.0);
        let is_analog = has::<S>(flags, ANALOG);
        let rates = Rates::gather(simd, &self.rates[places.clone()]);
        let is_vertical = has::<S>(flags, VERTICAL);

        let mut grip = one;
        let mut pace = one;
        let mut drift =
            [Wide::load(simd, &self.layers[X][places.clone()]), Wide::load(simd, &self.layers[Y][places.clone()])];
        if self.orders.has_materials {
            let materials = &self.materials[places.clone()];
            let is_on_surface = has::<S>(flags, ON_SURFACE);
            let [friction, speed] = Wide::gather_pairs(simd, |lane| [materials[lane].friction, materials[lane].speed]);
            let belt = Wide::gather_pairs(simd, |lane| [materials[lane].conveyor[X], materials[lane].conveyor[Y]]);
            grip.set_if(is_on_surface, friction);
            pace.set_if(is_on_surface, speed);
            drift[X] = drift[X] + Wide::select(is_on_surface, belt[X], zero);
            drift[Y] = drift[Y] + Wide::select(is_on_surface & !has::<S>(flags, GROUNDED), belt[Y], zero);
        }

        let mut stick = Stick::level(wish.move_x, is_analog);
        if self.any & VERTICAL != 0 && (self.any & (UP_HELD | DOWN_HELD) != 0 || !self.orders.move_y.is_empty()) {
            let move_y = self.orders.move_y.get(self.first_row + places.start..self.first_row + places.end);
            let move_y = if let Some(move_y) = move_y { Wide::gather(simd, |lane| move_y[lane].into()) } else { zero };
            let held = [has::<S>(flags, UP_HELD), has::<S>(flags, DOWN_HELD)];
            let aimed = Stick::aimed([wish.move_x, move_y], held, is_analog);
            stick.across.set_if(is_vertical, aimed.across);
            stick.up.set_if(is_vertical, aimed.up);
        }
        let is_sprinting = !(S::u64s::from_slice(simd, buttons) & self.orders.sprint).simd_eq(0);
        let speed = Wide::select(is_sprinting, rates.run_speed, rates.speed);
        let [top_speed, climb] = stick.speeds(wish.jump, [speed, rates.vertical_speed], pace);
        wish.top_speed = top_speed;

        grip.set_if(has::<S>(flags, LOCKED), zero);
        motion.steer(&wish, &rates, Some(&Handling { grip, is_vertical, climb }));
        for axis in [X, Y] {
            motion.velocity[axis].store(&mut self.own_velocity[axis][places.clone()]);
            (zero - drift[axis]).store(&mut self.undertow[axis][places.clone()]);
        }
    }

    /// The rates of a vector of bodies, and the rest of what [`Motion::jump_and_fall`] needs. `before` is their speed in y.
    #[inline(always)]
    pub(crate) fn flight<S: Simd>(
        &self,
        before: Wide<S>,
        flags: S::u64s,
        places: &Range<usize>,
    ) -> (Rates<Wide<S>>, Flight<Wide<S>>) {
        let simd = flags.token();
        let flight = Flight {
            before,
            can_jump: has::<S>(flags, CAN_JUMP),
            slides_down_wall: has::<S>(flags, SLIDES),
            to_surface: Wide::load(simd, &self.to_surface[places.clone()]),
            weight_above_surface: Wide::load(simd, &self.weight_above_surface[places.clone()]),
            has_shaped_fall: self.any & SHAPED_FALL != 0,
        };
        (Rates::gather(simd, &self.rates[places.clone()]), flight)
    }

    /// Keeps their own velocity, and returns the one to move by.
    #[inline(always)]
    pub(crate) fn travel<S: Simd>(&mut self, [x, y]: [Wide<S>; 2], places: &Range<usize>) -> [Wide<S>; 2] {
        let simd = x.0.token();
        x.store(&mut self.own_velocity[X][places.clone()]);
        y.store(&mut self.own_velocity[Y][places.clone()]);
        let [back, up] = &self.undertow;
        [x - Wide::load(simd, &back[places.clone()]), y - Wide::load(simd, &up[places.clone()])]
    }

    #[inline(always)]
    pub(crate) fn own_velocity<S: Simd>(&self, simd: S, places: &Range<usize>) -> [Wide<S>; 2] {
        let [x, y] = &self.own_velocity;
        [Wide::load(simd, &x[places.clone()]), Wide::load(simd, &y[places.clone()])]
    }
}

#[inline(always)]
fn bit(is_set: bool, bit: u64) -> u64 {
    u64::from(is_set) * bit
}
