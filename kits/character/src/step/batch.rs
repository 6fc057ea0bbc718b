//! One batch of characters, stage by stage.
//!
//! The plain way through a step is [`velocity`], [`collision`] and [`report`]. With `Simd::Off` all go that way, which makes it the
//! oracle of three shortcuts to the same bits: a character may [`sleep`], it may [`stride`](super::stride), or after its own
//! `velocity` it may walk with the striders.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use glam::DVec3;
use lockstride_engine::Chunk;
use lockstride_modes::Rates;
use lockstride_physics_3d::capsule::{Outcome, Ride, Walkers};
use lockstride_physics_3d::{Frame, Geometry};
use lockstride_spatial::lanes::{self, IS_DOWNLOADED};
use lockstride_spatial::marks::ones;

use super::collision::{Motion, collision, shift};
use super::jolt;
use super::jump::{Jump, stand_by};
use super::report::report;
use super::rows::{ROWS, Rows};
use super::sleep::{self, Beds, BedsOfChunk};
use super::steady::Norm;
use super::stride::Strides;
use super::survey::Survey;
use super::velocity::{Steering, velocity};
use crate::character::Capsules;
use crate::controller::Controllers;
use crate::intent::intent;
use crate::moves::rows::MoveColumns;
use crate::scene::Scene;
use crate::{control, moves};

const _: () = assert!(ROWS == Walkers::LEN && ROWS <= Geometry::PREFETCH_BATCH);

/// So few are quicker one by one than in lanes.
const FEW: u32 = 3;

/// What the stages of a batch hand on. It serves all those of a chunk in turn. A set of its rows has a bit for each.
pub(super) struct Batch<'a> {
    scene: &'a Scene<'a>,
    /// Nothing, if it takes no shortcuts.
    simd: Option<Level>,
    beds: BedsOfChunk<'a>,
    /// Made when it is first needed.
    walkers: Option<Walkers<'a>>,
    /// Those that have their `steering`, and are yet to move.
    steered: u64,
    steering: [Steering; ROWS],
}

impl<'a> Batch<'a> {
    #[inline(always)]
    pub(super) fn new(scene: &'a Scene<'a>, chunk: &Chunk) -> Self {
        Self {
            scene,
            simd: lanes::level(chunk.simd()),
            beds: scene.world.resource::<Beds>().of(chunk),
            walkers: None,
            steered: 0,
            steering: [Steering::NONE; ROWS],
        }
    }

    /// Steps some rows of a chunk.
    pub(super) fn step(
        &mut self,
        places: Range<usize>,
        (capsules, controllers): (&mut Capsules, &mut Controllers),
        columns: Option<&mut MoveColumns>,
        chunk: &mut Chunk,
    ) {
        let scene = self.scene;
        let in_table = chunk.rows().start + places.start;
        self.steered = 0;
        let in_moves =
            columns.map_or(0, |columns| self.step_moves(places.clone(), capsules, controllers, columns, chunk));
        let mut capsules = capsules.slice(places.start..capsules.position.len());
        let (position, next) = std::mem::take(&mut capsules.position).split_at_mut(places.len());
        capsules.position = position;
        let rows = &mut Rows {
            capsules: capsules.slice(0..places.len()),
            next,
            controllers: controllers.slice(places.clone()),
            inputs: scene.inputs.slice(in_table..in_table + places.len()),
            in_chunk: places.start,
            in_table,
        };
        let all = u64::MAX >> (64 - places.len());
        let is_any_upright = || (in_table..in_table + places.len()).any(|row| scene.figures.is_upright(row));
        match self.simd.filter(|_| scene.is_plain || is_any_upright()) {
            Some(simd) => self.take_shortcuts(simd, rows, all, in_moves, chunk),
            None => self.steer(rows, all),
        }
        if self.steered != 0 {
            let collide = if has_plain_step(scene) { Self::collide::<true> } else { Self::collide::<false> };
            collide(self, rows, chunk);
        }
    }

    /// Gives those that have a move. The stage `velocity` follows one that is a part, by the wish that it has left.
    #[inline(never)]
    fn step_moves(
        &mut self,
        places: Range<usize>,
        capsules: &mut Capsules,
        controllers: &mut Controllers,
        columns: &mut MoveColumns,
        chunk: &mut Chunk,
    ) -> u64 {
        let scene = self.scene;
        let slots = &columns.0.slot[places.clone()];
        if slots.iter().fold(0, |any, slot| any | slot) == 0 {
            return 0;
        }
        let in_moves = slots.iter().rfold(0, |bits, slot| bits << 1 | u64::from(*slot != 0));
        for local in ones(in_moves) {
            let place = places.start + local;
            let row = chunk.rows().start + place;
            let Some(wish) = moves::step::run(scene, capsules, controllers, columns, place, chunk) else { continue };
            let pressed = scene.inputs.buttons[row] & !controllers.held[place];
            let mode = scene.inputs.mode[row];
            self.steering[local] = velocity::<false>(scene, capsules, controllers, [place, row], mode, &wish, pressed);
            self.steered |= 1 << local;
        }
        in_moves
    }

    /// It leaves `all` either done or steered.
    #[inline(always)]
    fn take_shortcuts(&mut self, simd: Level, rows: &mut Rows, all: u64, in_moves: u64, chunk: &mut Chunk) {
        let scene = self.scene;
        let survey = Survey::of(simd, scene, rows);
        let awake = all & !self.sleepers(rows, &survey, survey.idle & !in_moves);
        let mut striders = survey.steady & !survey.carried & awake & !in_moves;
        if !scene.is_plain {
            let slips = |local: &usize| scene.materials.get(scene.lazy.material(rows.in_table + local)).friction != 1.0;
            striders = ones(striders).filter(slips).fold(striders, |striders, local| striders ^ 1 << local);
        }
        if awake.count_ones() <= FEW {
            return self.steer(rows, awake);
        }

        let walkers = self.walkers.get_or_insert_with(|| Walkers::new(scene.figures.usual_mover));
        let strides =
            (striders.count_ones() > FEW).then(|| stride(simd, scene, rows, &survey, striders, walkers)).flatten();
        let striders = if strides.is_some() { striders } else { 0 };
        self.steer(rows, awake & !striders);
        let arrived = self.walk(rows, striders);
        if arrived & self.steered != 0 {
            self.arrive(rows, arrived & self.steered, chunk);
        }
        if let (Some(strides), Some(walkers)) = (&strides, &self.walkers) {
            let done = strides.keep(scene, rows, walkers, arrived & striders, chunk);
            self.steer(rows, striders & !done);
        }
    }

    #[inline(always)]
    fn sleepers(&mut self, rows: &Rows, survey: &Survey, idle: u64) -> u64 {
        let scene = self.scene;
        if idle == 0 {
            return 0;
        }
        let mut drowsy = if sleep::allows_rest(scene.modes.rates(survey.mode)) { idle & survey.steady } else { 0 };
        for local in ones(idle & !survey.surveyed) {
            let rates = scene.modes.rates(rows.inputs.mode[local]);
            drowsy |= u64::from(is_steady(scene, rows, rates, local) && sleep::allows_rest(rates)) << local;
        }
        ones(drowsy)
            .fold(0, |asleep, local| asleep | u64::from(sleep::sleeps(scene, rows, &mut self.beds, local)) << local)
    }

    /// The stages `intent` and `velocity`, one by one.
    #[inline]
    fn steer(&mut self, rows: &mut Rows, wanted: u64) {
        if wanted != 0 {
            let steer = if has_plain_step(self.scene) { Self::steer_as::<true> } else { Self::steer_as::<false> };
            steer(self, rows, wanted);
        }
    }

    #[inline(never)]
    fn steer_as<const IS_PLAIN: bool>(&mut self, rows: &mut Rows, wanted: u64) {
        let scene = self.scene;
        let Rows { capsules, controllers, inputs, in_table, .. } = rows;
        for local in ones(wanted) {
            let mode = inputs.mode[local];
            let pressed =
                inputs.buttons[local] & !std::mem::replace(&mut controllers.held[local], inputs.buttons[local]);
            if scene.modes.rates(mode).is_driven_by_kit | (inputs.claimants[local] != 0) {
                stand_by(scene, capsules, controllers, local);
            } else if self.steered >> local & 1 == 0 {
                let wish = intent(inputs, local, scene.modes);
                let places = [local, *in_table + local];
                self.steering[local] = velocity::<IS_PLAIN>(scene, capsules, controllers, places, mode, &wish, pressed);
                self.steered |= 1 << local;
            }
        }
    }

    /// Walks the `striders`, and with them those of the steered who may get by without the solver. It gives all who arrive.
    #[inline(never)]
    fn walk(&mut self, rows: &Rows, striders: u64) -> u64 {
        let scene = self.scene;
        let Some(walkers) = &mut self.walkers else { return 0 };
        let mut wanted = striders;
        for local in ones(self.steered) {
            let row = rows.in_table + local;
            let steering = &self.steering[local];
            // One that has just met a wall will most likely do so again.
            let is_hopeless = (steering.jump != Jump::None) | (rows.capsules.contact_normal[local] != [0.0; 3]);
            if !is_hopeless
                && (scene.is_plain || scene.figures.is_upright(row) && scene.is_unaided(row, scene.lazy.material(row)))
            {
                let body = rows.capsules.body(local);
                walkers.set(local, &body, shift(body.velocity, steering.lag, scene.dt, DVec3::ZERO).into());
                wanted |= 1 << local;
            }
        }
        if wanted.count_ones() <= FEW {
            return 0;
        }
        let standing = scene.config.height as f32;
        let heights = &*rows.controllers.height;
        if !scene.figures.are_all_usual() | heights.iter().fold(false, |any, height| any | (*height != standing)) {
            for local in ones(wanted)
                .filter(|local| heights[*local] != standing || !scene.figures.is_usual(rows.in_table + local))
            {
                walkers.set_mover(local, &scene.figures.mover(rows.in_table + local, heights[local]));
            }
        }
        walkers.walk(scene.geometry, wanted as u32, rows.next).into()
    }

    /// The stage `report` for those of the steered who have `arrived`. It leaves any that their new ground throws.
    #[inline(never)]
    fn arrive(&mut self, rows: &mut Rows, arrived: u64, chunk: &mut Chunk) {
        let scene = self.scene;
        let Some(walkers) = &self.walkers else { return };
        for local in ones(arrived) {
            let mut body = rows.capsules.body(local);
            walkers.apply(local, &mut body);
            if body.ground.is_some_and(|ground| scene.materials.throws(ground.material)) {
                continue;
            }
            let jolt = scene
                .minds_jolts(rows.in_table + local)
                .then(|| jolt::measure(&rows.capsules.body(local), &{ body }, 0.0));
            let old_ground = body.ground.map(|ground| ground.entity);
            let motion =
                Motion { body, ride: Ride::default(), outcome: Outcome::default(), old_ground, old_rise: 0.0, jolt };
            let steering = Steering { jump: Jump::None, ..self.steering[local] };
            let place = (&mut *chunk, rows.in_chunk + local);
            report::<false>(
                scene,
                &mut rows.capsules,
                &mut rows.controllers,
                local,
                (motion, &Frame::UPRIGHT),
                &steering,
                place,
            );
            self.steered ^= 1 << local;
        }
    }

    /// The stages `collision` and `report`.
    #[inline(never)]
    fn collide<const IS_PLAIN: bool>(&mut self, rows: &mut Rows, chunk: &mut Chunk) {
        let scene = self.scene;
        let Rows { capsules, controllers, in_chunk, in_table, .. } = rows;
        if self.steered.count_ones() > 1 {
            let mut feet = [[0.0; 3]; ROWS];
            feet.iter_mut().zip(ones(self.steered)).for_each(|(feet, local)| *feet = capsules.position[local]);
            let prefetch = if scene.figures.are_all_upright() { Geometry::prefetch } else { Geometry::prefetch_tilted };
            prefetch(scene.geometry, control::capsule(scene.world), &feet[..self.steered.count_ones() as usize]);
        }

        let mut solver = *scene.figures.usual_mover;
        for local in ones(self.steered) {
            let row = *in_table + local;
            let steering = &self.steering[local];
            let height = controllers.height[local];
            solver = if IS_PLAIN { solver.with_height(height) } else { scene.figures.mover(row, height) };
            let frame = if IS_PLAIN { &Frame::UPRIGHT } else { solver.frame() };
            let body = capsules.body(local).to_local(frame);
            let motion = collision::<IS_PLAIN>(scene, row, body, &solver, steering);
            let place = (&mut *chunk, *in_chunk + local);
            report::<IS_PLAIN>(scene, capsules, controllers, local, (motion, frame), steering, place);
        }
    }
}

/// As the constant `IS_PLAIN`, [`Scene::is_plain`] keeps materials, layered moves and figures out of the loops of a game that has
/// none.
#[inline(always)]
fn has_plain_step(scene: &Scene) -> bool {
    !IS_DOWNLOADED && scene.is_plain
}

#[inline(never)]
fn is_steady(scene: &Scene, rows: &Rows, rates: &Rates, local: usize) -> bool {
    rows.is_steady::<false>(scene, &Norm::new(scene.config, rates), local)
}

/// Nothing, unless the mode of the survey is simple.
#[inline(never)]
fn stride(
    simd: Level,
    scene: &Scene,
    rows: &mut Rows,
    survey: &Survey,
    striders: u64,
    walkers: &mut Walkers,
) -> Option<Strides> {
    dispatch!(simd, _ => {
        let rates = scene.modes.rates(survey.mode).if_simple()?;
        Some(Strides::steer(scene, &rows.first(ROWS), &rates, striders, walkers))
    })
}
