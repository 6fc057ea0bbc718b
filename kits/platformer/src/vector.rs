//! The usual tick, for a vector of bodies at once and with no branch on any of them.
//!
//! Each stage is a short pass over a strip of bodies. It skips a body that is at a move of [`feel`](crate::feel), and one that
//! the [solver skips](lockstride_physics_2d::box_solver::VectorOutcome::is_skipped). The [scalar step](crate::scalar) takes
//! those, and gives the same bits for the rest.
//!
//! [Plain](crate::plain) bodies of one profile share one set of rates. Of the others, each lane gathers its own.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use lockstride_engine::Entity;
use lockstride_physics_2d::box_solver::flags::{CONTACTS, ENTERED, RIDES};
use lockstride_physics_2d::box_solver::{Rows, STRIP, VectorKernel, VectorSolver, vectors};
use lockstride_physics_2d::rect::{X, Y};
use lockstride_spatial::lanes::{IS_DOWNLOADED, Lanes, Wide, flag, has, outlined};
use lockstride_spatial::marks::marked;

use crate::columns::*;
use crate::feel::corner;
use crate::gait::{CORRECTS_CORNERS, Gait, PROBE, VERTICAL, WEIGHTLESS};
use crate::rates::Rates;
use crate::report::{report_jump_and_landing, report_trigger};
use crate::run::Run;
use crate::steer::Motion;
use crate::strip::*;
use crate::strip_terms::StripTerms;
use crate::terms::Orders;
use crate::wish::Wish;

/// Steps the first bodies of a run, in whole vectors, and returns how many. That may be none.
pub(crate) fn step(run: &mut Run) -> usize {
    let scene = run.controller.scene;
    let cast = run.cast;
    let mut kernel = Kernel { run, done: 0 };
    scene.in_vectors(cast.sorts(), cast.indexes, &mut kernel);
    kernel.done
}

struct Kernel<'r, 'a, 'w> {
    run: &'r mut Run<'a, 'w>,
    done: usize,
}

impl VectorKernel for Kernel<'_, '_, '_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, solver: &mut VectorSolver<'_, S>) {
        let run = &mut *self.run;
        let mut work = Work::EMPTY;
        work.full_coyote.fill(run.cast.shared.tuning.coyote);
        let mut terms = run.controller.orders.map(StripTerms::new);
        let mut stages = Stages { simd, solver, work: &mut work, has_ladders: false };
        self.done = run.entities.len() - run.entities.len() % Wide::<S>::LEN;
        for start in (0..self.done).step_by(STRIP) {
            let rows = start..start + STRIP.min(self.done - start);
            stages.intent(run, rows.clone(), terms.as_mut());
            stages.velocity(run, rows.clone(), terms.as_mut());
            stages.solver.solve(&run.bodies.position[rows.clone()], &run.bodies.carrier[rows.clone()]);
            let unfinished = match &terms {
                Some(terms) => stages.collision(run, rows.clone(), Some(terms)),
                None => stages.collision(run, rows.clone(), None),
            };
            stages.report(unfinished, run, rows.clone());
            if let Some(orders) = run.controller.orders {
                stages.tread(run, orders, rows.clone());
            }
            run.remember(rows);
        }
    }
}

struct Stages<'a, 's, S: Simd> {
    simd: S,
    solver: &'a mut VectorSolver<'s, S>,
    work: &'a mut Work,
    /// False if no body of the strip climbs, or has done so.
    has_ladders: bool,
}

/// Packs the narrow columns into one word for each lane, and returns the flags that any has.
#[inline(always)]
fn pack(lanes: &mut [u64], bodies: &Bodies) -> u64 {
    let inputs = bodies.buttons.iter().zip(&*bodies.used_up).zip(&*bodies.flags).zip(&*bodies.carrier);
    let mut any = 0;
    for (flags, (((buttons, used_up), old), carrier)) in lanes.iter_mut().zip(inputs) {
        let old = u64::from(*old);
        *flags = (old & u64::from(CONTACTS | FELL | CLIMBING | CROUCHED | HANGING))
            | ((buttons & (JUMP | MOVE_UP | MOVE_DOWN)) * JUMP_HELD)
            | ((u64::from(*used_up) & (JUMP | MOVE_DOWN)) * JUMP_USED_UP)
            | (u64::from(*carrier != Entity::NONE) * u64::from(RIDES));
        any |= *flags;
    }
    any
}

impl<S: Simd> Stages<'_, '_, S> {
    #[inline(always)]
    fn intent(&mut self, run: &mut Run, strip: Range<usize>, mut terms: Option<&mut StripTerms>) {
        let simd = self.simd;
        let mut any = pack(&mut self.work.flags, &run.bodies.slice(strip.clone()));
        if let Some(terms) = &mut terms {
            any = terms.fill(&mut self.work.flags, run, strip.clone());
        }
        let sorts = &run.cast.indexes[strip.clone()];
        self.solver.begin(&run.bodies.position[strip.clone()], sorts, run.ignores_in(strip.clone()));

        let steers = any & (STEERS_UP | STEERS_DOWN) != 0;
        self.has_ladders = any & u64::from(CLIMBING) != 0 || steers && self.solver.has_ladders();
        if steers || self.has_ladders {
            outlined(
                simd,
                #[inline(always)]
                || {
                    self.work.find_drops(simd, run, strip.clone());
                    if self.has_ladders {
                        self.work.find_ladders(simd, self.solver, run, strip.clone());
                    }
                },
            );
        }
        if let Some(terms) = terms.filter(|_| self.has_ladders) {
            terms.take_hold(&self.work.flags[..strip.len()]);
        }
    }

    #[inline(always)]
    fn velocity(&mut self, run: &mut Run, strip: Range<usize>, terms: Option<&mut StripTerms>) {
        let simd = self.simd;
        let cast = run.cast;
        let dt = Wide::splat(simd, run.controller.dt);
        let mut bodies = run.bodies.slice(strip.clone());
        let len = strip.len();
        if let Some(terms) = terms {
            for places in vectors::<S>(len) {
                let bodies = bodies.slice(places.clone());
                let flags = self.work.flags(simd, &places);
                terms.steer(
                    start(&bodies, flags, self.has_ladders),
                    wish(&bodies, flags, dt),
                    flags,
                    bodies.buttons,
                    places,
                );
            }
            for places in vectors::<S>(len) {
                let bodies = bodies.slice(places.clone());
                let flags = self.work.flags(simd, &places);
                let mut motion = start(&bodies, flags, self.has_ladders);
                let (rates, flight) = terms.flight(motion.velocity[Y], flags, &places);
                motion.velocity = terms.own_velocity(simd, &places);
                let jumped = motion.jump_and_fall(&wish(&bodies, flags, dt), &rates, dt, Some(&flight));
                rates.coyote.store(&mut self.work.full_coyote[places.clone()]);
                self.request(motion, flags | flag(simd, jumped, JUMPED), self.has_ladders, Some(terms), places);
            }
        } else if cast.is_mixed() || self.has_ladders && IS_DOWNLOADED {
            // In a download, this one copy of the loop serves ladders too.
            let indexes = &cast.indexes[strip];
            for places in vectors::<S>(len) {
                let mut lanes = [&cast.shared.walk.rates[0]; 8];
                let indexes = &indexes[places.clone()];
                let flags = &self.work.flags[places.clone()];
                for lane in 0..Wide::<S>::LEN {
                    lanes[lane] = &cast.by_index(indexes[lane]).walk.rates[usize::from(flags[lane] & FOOTING != 0)];
                }
                let rates = Rates::gather(simd, &lanes);
                rates.coyote.store(&mut self.work.full_coyote[places.clone()]);
                self.walk(&bodies.slice(places.clone()), &rates, dt, self.has_ladders, places);
            }
        } else if self.has_ladders && !IS_DOWNLOADED {
            self.walk_alike(bodies, &cast.shared.walk, dt, true);
        } else {
            // Compiled apart, so that the usual loop has no branch.
            self.walk_alike(bodies, &cast.shared.walk, dt, false);
        }
    }

    /// The stage `velocity` for plain bodies of one profile.
    #[inline(always)]
    fn walk_alike(&mut self, mut bodies: Bodies, gait: &Gait, dt: Wide<S>, has_ladders: bool) {
        let in_air = Rates::splat(self.simd, &gait.rates[0]);
        let on_ground = Rates::splat(self.simd, &gait.rates[1]);
        for places in vectors::<S>(bodies.position.len()) {
            let rates = in_air.or_on_ground(&on_ground, has::<S>(self.work.flags(self.simd, &places), FOOTING));
            self.walk(&bodies.slice(places.clone()), &rates, dt, has_ladders, places);
        }
    }

    /// The same for a vector of plain bodies.
    #[inline(always)]
    fn walk(&mut self, bodies: &Bodies, rates: &Rates<Wide<S>>, dt: Wide<S>, has_ladders: bool, places: Range<usize>) {
        let flags = self.work.flags(self.simd, &places);
        let wish = wish(bodies, flags, rates.speed);
        let mut motion = start(bodies, flags, has_ladders);
        motion.steer(&wish, rates, None);
        let jumped = motion.jump_and_fall(&wish, rates, dt, None);
        self.request(motion, flags | flag(self.simd, jumped, JUMPED), has_ladders, None, places);
    }

    /// Hands a vector of bodies to the solver, and keeps the rest of their motion for when that is done.
    #[inline(always)]
    fn request(
        &mut self,
        mut motion: Motion<Wide<S>>,
        mut flags: S::u64s,
        has_ladders: bool,
        terms: Option<&mut StripTerms>,
        places: Range<usize>,
    ) {
        let work = &mut *self.work;
        let mut request = flags;
        if has_ladders {
            flags = work.climb(&mut motion.velocity, flags, &places);
            // A climber does not snap to the ground.
            request = flags & !flag(self.simd, has::<S>(flags, CLIMBS), GROUNDED);
        }
        let travel = if let Some(terms) = terms { terms.travel(motion.velocity, &places) } else { motion.velocity };
        self.solver.request(places.clone(), travel, request);
        travel[Y].store(&mut work.fall[places.clone()]);
        motion.coyote.store(&mut work.coyote[places.clone()]);
        motion.jump_buffer.store(&mut work.jump_buffer[places.clone()]);
        flags.store_slice(&mut work.flags[places]);
    }

    /// Writes the columns of the bodies that are not skipped. Returns the rest, with those that may have an event.
    #[inline(always)]
    fn collision(&mut self, run: &mut Run, strip: Range<usize>, terms: Option<&StripTerms>) -> Rows {
        let simd = self.simd;
        let work = &mut *self.work;
        let dt = Wide::splat(simd, run.controller.dt);
        let brink = Wide::splat(simd, run.controller.abyss.brink);
        let probe = Wide::splat(simd, PROBE / run.controller.dt);
        let mut bodies = run.bodies.slice(strip);
        let mut unfinished = Rows::default();
        for places in vectors::<S>(bodies.position.len()) {
            let outcome = self.solver.outcome(places.clone());
            let old = work.flags(simd, &places);
            let mut is_skipped = outcome.is_skipped;
            let mut motion = Motion {
                velocity: outcome.velocity,
                coyote: Wide::load(simd, &work.coyote[places.clone()]),
                jump_buffer: Wide::load(simd, &work.jump_buffer[places.clone()]),
                grounded: has::<S>(old, GROUNDED),
            };
            if let Some(terms) = terms {
                motion.velocity = terms.own_velocity(simd, &places);
                let may_probe = outcome.velocity[Y].above(dt.all(0.0)) & !outcome.velocity[Y].above(probe);
                is_skipped |= motion.grounded & !outcome.contacts.floor & may_probe;
                is_skipped |= has::<S>(old, CORRECTS_CORNERS)
                    & corner::may_have_clipped(&outcome.contacts, motion.grounded, has::<S>(old, WEIGHTLESS));
            }
            let full_coyote = Wide::load(simd, &work.full_coyote[places.clone()]);
            motion.settle(&outcome.contacts, terms.and(Some(outcome.velocity)), full_coyote, dt);

            let landed = (outcome.flags & !old & u64::from(GROUNDED)) << LANDED.trailing_zeros();
            let news = outcome.flags | landed | old & u64::from(JUMPED | FELL);
            let flags = news & !u64::from(ENTERED);
            store(simd, &mut bodies.slice(places.clone()), is_skipped, outcome.position, motion, flags);
            let news = news | flag(simd, is_skipped, SKIP);
            (old & !u64::from(GROUNDED) | news).store_slice(&mut work.flags[places.clone()]);

            let news = news ^ flag(simd, outcome.position[Y].above(brink), FELL);
            unfinished.add::<S>(&places, has::<S>(news, u64::from(JUMPED | LANDED | FELL | ENTERED) | SKIP));
        }
        unfinished
    }

    /// Sends the events. The skipped bodies take their whole scalar step here, so that all events are in row order.
    #[inline(always)]
    fn report(&mut self, unfinished: Rows, run: &mut Run, strip: Range<usize>) {
        let work = &mut *self.work;
        let carriers = &mut run.bodies.carrier[strip.clone()];
        self.solver.each_carrier(|place, carrier| {
            carriers[place] = if work.flags[place] & SKIP == 0 { carrier } else { carriers[place] };
        });
        let abyss = run.controller.abyss;
        unfinished.for_each(
            #[inline(always)]
            |place| {
                let row = strip.start + place;
                let lane = work.flags[place];
                if lane & SKIP != 0 {
                    work.fall[place] = run.step(row, self.solver.is_clear(place));
                    return;
                }
                let entity = run.entities[row];
                let fall = work.fall[place];
                report_jump_and_landing(lane as u32, fall, entity, run.chunk);
                if lane & u64::from(ENTERED) != 0 {
                    report_trigger(self.solver.entered(place), entity, run.chunk);
                }
                let y = run.bodies.position[row][Y];
                if (y > abyss.brink) != (lane & u64::from(FELL) != 0) {
                    let gait = run.controller.orders.map_or(&run.cast.profile(row).walk, |orders| orders.gait(row));
                    abyss.cross(&mut run.bodies.flags[row], y, fall, gait, entity, run.chunk);
                }
            },
        );
        if self.has_ladders {
            work.remember_climbs(run.bodies.slice(strip));
        }
    }

    /// Finds the materials. Those few that it is unsure of or that throw a body, and those of riders and of bodies that ignore
    /// a layer, it leaves to [`Run::tread`].
    #[inline(always)]
    fn tread(&self, run: &mut Run, orders: &Orders, strip: Range<usize>) {
        let simd = self.simd;
        let bodies = run.bodies.slice(strip.clone());
        let materials = &mut run.extras.material[strip.clone()];
        if !orders.has_materials {
            return materials.fill(0);
        }
        let mut marks = self.solver.materials(
            bodies.position,
            #[inline(always)]
            |places| {
                let flags = self.work.flags(simd, &places);
                [has::<S>(flags, GROUNDED), has::<S>(flags, VERTICAL) & has::<S>(flags, WEIGHTLESS)]
            },
            materials,
        );
        for ((mark, lane), material) in marks.iter_mut().zip(&self.work.flags).zip(&*materials) {
            *mark |= (lane & SKIP != 0) | orders.materials.throws(*material);
        }
        self.solver.each_carrier(|place, carrier| marks[place] |= carrier != Entity::NONE);
        for (mark, ignores) in marks.iter_mut().zip(run.marks.get(strip.clone()).unwrap_or_default()) {
            *mark |= ignores;
        }
        marked(&marks).for_each(|place| run.tread(strip.start + place, self.work.fall[place]));
    }
}

/// How a vector of bodies sets out.
#[inline(always)]
fn start<S: Simd>(bodies: &Bodies, flags: S::u64s, has_ladders: bool) -> Motion<Wide<S>> {
    let mut motion = motion(flags.token(), bodies, has::<S>(flags, FOOTING));
    if has_ladders {
        let speed = motion.velocity[Y];
        motion.velocity[Y].set_if(has::<S>(flags, ENDS_CLIMB), speed.at_least(speed.all(0.0)));
    }
    motion
}

#[inline(always)]
fn wish<S: Simd>(bodies: &Bodies, flags: S::u64s, top_speed: Wide<S>) -> Wish<Wide<S>> {
    Wish {
        move_x: Wide::gather(flags.token(), |lane| bodies.move_x[lane].into()),
        top_speed,
        jump: has::<S>(flags, JUMP_HELD),
        is_jump_used_up: has::<S>(flags, JUMP_USED_UP),
    }
}

#[inline(always)]
fn motion<S: Simd>(simd: S, bodies: &Bodies, grounded: S::mask64s) -> Motion<Wide<S>> {
    Motion {
        velocity: Wide::load_pairs(simd, bodies.velocity),
        coyote: Wide::load(simd, bodies.coyote),
        jump_buffer: Wide::load(simd, bodies.jump_buffer),
        grounded,
    }
}

/// Writes the lanes that were not skipped.
#[inline(always)]
fn store<S: Simd>(
    simd: S,
    bodies: &mut Bodies,
    skipped: S::mask64s,
    mut position: [Wide<S>; 2],
    mut new: Motion<Wide<S>>,
    mut flags: S::u64s,
) {
    if skipped.any_true() {
        let start = Wide::load_pairs(simd, bodies.position);
        let old = motion(simd, bodies, new.grounded);
        for axis in [X, Y] {
            position[axis].set_if(skipped, start[axis]);
            new.velocity[axis].set_if(skipped, old.velocity[axis]);
        }
        new.coyote.set_if(skipped, old.coyote);
        new.jump_buffer.set_if(skipped, old.jump_buffer);
        flags = skipped.select(S::u64s::from_fn(simd, |lane| bodies.flags[lane].into()), flags);
    }
    Wide::store_pairs(position, bodies.position);
    Wide::store_pairs(new.velocity, bodies.velocity);
    new.coyote.store(bodies.coyote);
    new.jump_buffer.store(bodies.jump_buffer);
    let narrow: S::u32s = flags.narrow(flags);
    bodies.flags.copy_from_slice(&narrow.as_slice()[..Wide::<S>::LEN]);
}
