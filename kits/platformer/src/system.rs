//! The system that steps every body: in chunks on all threads, and within a chunk in vectors where it can.

use lockstride_engine::{BUTTONS, Chunk, Context};
use lockstride_physics_2d::box_solver::Scene;

use crate::cast::Cast;
use crate::census::{self, Census};
use crate::columns::{Bodies, Extras, HELD, IGNORES, KIND, PROFILE};
use crate::fall::Abyss;
use crate::profile::Profiles;
use crate::run::Run;
use crate::scalar::Controller;
use crate::terms::Orders;
use crate::{crowd, plain, vector};

/// 10 to 25 microseconds of work.
const CHUNK_ROWS: usize = 2048;
/// Fewer bodies are not worth setting the vector step up for.
const MIN_RUN: usize = 8;

pub(crate) fn step(cx: &mut Context) {
    let is_asleep = cx[KIND].are_all_dormant();
    if !is_asleep {
        census::mark(cx);
        lockstride_modes::mix_layers(&mut cx[KIND]);
    }
    let has_crowd = cx.resource::<Profiles>().has_crowd && !cx.is_rehearsal();
    if has_crowd {
        crowd::note_starts(cx);
    }
    if plain::are_all(cx, is_asleep) {
        cx.parallel(KIND, CHUNK_ROWS, Bodies::query(), |bodies, chunk| step_chunk(bodies, None, chunk));
    } else {
        let query = (Bodies::query(), Extras::query());
        cx.parallel(KIND, CHUNK_ROWS, query, |(bodies, extras), chunk| step_chunk(bodies, Some(extras), chunk));
    }
    if has_crowd {
        crowd::resolve(cx);
    }
}

/// The stage `report` of modes, which need to know the buttons that were held too.
pub(crate) fn sense(cx: &mut Context) {
    if !lockstride_modes::is_idle(cx) {
        let (held, buttons) = cx[KIND].query((HELD, BUTTONS));
        held.copy_from_slice(buttons);
    }
    lockstride_modes::report(cx);
}

/// As a closure it would be compiled, with every width of the kernel, once for each place that calls it.
#[inline(never)]
fn step_chunk(mut bodies: Bodies, mut extras: Option<Extras>, chunk: &mut Chunk) {
    let world = chunk.world();
    let table = &world[KIND];
    let scene = Scene::of(world);
    let abyss = &Abyss::of(world.resource());
    let profiles = world.resource::<Profiles>();
    let are_some_plain = extras.is_some() && plain::are_some(world, table);
    let ignores = if table.is_dormant(IGNORES) { &[] } else { &table[IGNORES][chunk.rows()] };
    let marks = if ignores.is_empty() { &[] } else { &world.resource::<Census>().marks[chunk.rows()] };
    for (cast, rows) in Cast::runs(profiles, &table[PROFILE][chunk.rows()]) {
        let extras = extras.as_mut().map(|extras| extras.slice(rows.clone()));
        let is_plain = extras.as_ref().is_none_or(|extras| are_some_plain && cast.is_plain() && extras.are_zeros());
        let first_row = chunk.rows().start;
        let orders = (!is_plain).then(|| Orders::new(world, cast, first_row + rows.start..first_row + rows.end));
        let extras = extras.unwrap_or_default();
        let controller =
            &Controller { world, scene, abyss, profile: cast.shared, dt: world.dt(), orders: orders.as_ref() };
        let entities = &chunk.entities()[rows.clone()];
        let ignores = ignores.get(rows.clone()).unwrap_or_default();
        let marks = marks.get(rows.clone()).unwrap_or_default();
        let mut run =
            Run { controller, cast, bodies: bodies.slice(rows.clone()), extras, entities, ignores, marks, chunk };

        let done = if rows.len() >= MIN_RUN { vector::step(&mut run) } else { 0 };
        for row in done..rows.len() {
            let fall = run.step(row, false);
            if orders.is_some() {
                run.tread(row, fall);
            }
        }
        run.remember(done..rows.len());
    }
}
