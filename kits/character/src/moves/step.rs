//! One tick of the move that a character is in.

use glam::DVec3;
use lockstride_engine::{Chunk, Context, Entity, math, record};
use lockstride_modes::costs::{self, Purse};
use lockstride_physics_3d::capsule::{Body, Ground, Outcome};

use super::rows::{self, MoveColumns};
use super::set::{Entry, Moves};
use super::{Actor, state};
use crate::character::{AIR_JUMPS, Capsules, Crushed, Embedded, JUMP};
use crate::controller::Controllers;
use crate::layer::Layer;
use crate::scene::Scene;
use crate::wish::Wish;
use crate::{control, landing, surface};

/// A climber that meets the floor more gently than this has not landed. In m/s.
const LANDING: f64 = 0.5;
/// A layer that leads away from its wall faster than this takes it off. In m/s.
const PRYING: f64 = 0.1;

record! {
    /// A cost's column may have any type, so no chunk can write it.
    struct Payment = "movement.payment" {
        left: f64,
    }
}

/// Comes before any character of a chunk moves.
pub(crate) fn begin(capsules: &Capsules, (trackers, _): &mut MoveColumns, dt: f64) {
    trackers.last.copy_from_slice(capsules.position);
    trackers.regrab.iter_mut().for_each(|left| *left = math::max(*left - dt, 0.0));
}

/// Comes after they all have. One that is elsewhere at the next step has been teleported.
pub(crate) fn end(capsules: &Capsules, (trackers, _): &mut MoveColumns) {
    for row in (0..trackers.slot.len()).filter(|row| trackers.slot[*row] != 0) {
        trackers.last[row] = capsules.position[row];
        trackers.velocity_hash[row] = state::velocity_hash(capsules.velocity[row]);
    }
}

/// Comes after every chunk.
pub(crate) fn keep_payments(cx: &mut Context) {
    cx.each_deferred(|cx, entity, Payment { left }| {
        let row = control::row(cx, entity).expect("nothing has run since its step");
        costs::write_back(cx, row, left);
    });
}

/// Steps the move of a character with a slot. A part gives the wish that the controller goes on with.
pub(crate) fn run(
    scene: &Scene,
    capsules: &mut Capsules,
    controllers: &mut Controllers,
    columns: &mut MoveColumns,
    local: usize,
    chunk: &mut Chunk,
) -> Option<Wish> {
    let row = chunk.rows().start + local;
    let entity = chunk.entities()[local];
    let entry = scene.world.resource::<Moves>().get(columns.0.slot[local])?;
    // Another kit may have taken the character since the stage `mode`.
    if !entry.is_running(scene.modes, scene.inputs.mode[row], scene.inputs.claimants[row]) {
        return None;
    }
    let mut actor = rows::actor(scene, capsules, controllers, columns, [local, row]);
    if entry.spec.pays
        && let Some(cost) = &actor.mode.cost
    {
        actor.purse = Purse::open(scene.world, row, scene.inputs.mode[row]);
        let is_first_step = columns.0.velocity_hash[local] == 0;
        actor.pay(if is_first_step { cost.on_enter } else { 0.0 });
    }
    if entry.spec.drives {
        let fall = drive(scene, &mut actor, entry, chunk);
        if surface::throw(scene, &mut actor.body, fall) {
            actor.body.ground = None;
            actor.finish();
            controllers.coyote[local] = 0.0;
            chunk.set(entity, AIR_JUMPS, 0);
        }
        surface::keep_material(scene, surface::material(&actor.body), local, chunk);
        if actor.outcome.is_embedded && capsules.embedded[local] == 0 {
            chunk.emit(entity, Embedded {});
        }
        capsules.keep_from(actor.frame(), local, &actor.body, &actor.outcome);
    } else {
        entry.rules.step(&mut actor, chunk);
        capsules.set_body(local, &actor.body.to_world(actor.frame(), capsules.position[local]));
    }

    let (trackers, states) = columns;
    actor.state.time += actor.dt;
    states.set(local, actor.state.to_world(actor.frame()));
    trackers.regrab[local] = actor.regrab;
    actor.writes.iter().for_each(|&(column, value)| chunk.set(entity, column, value));
    if let Some(left) = actor.purse.and_then(|purse| purse.left()) {
        chunk.defer(entity, Payment { left });
    }
    (!entry.spec.drives).then_some(actor.wish)
}

/// Gives the speed of its landing, or 0.
fn drive(scene: &Scene, actor: &mut Actor, entry @ Entry { rules, spec, .. }: &Entry, chunk: &mut Chunk) -> f64 {
    let entity = actor.entity();
    let was_in_air = actor.body.ground.is_none();
    let layer = scene.lazy.layer(actor.row, actor.frame()).unwrap_or(Layer::NONE);
    let speed = -(actor.body.velocity[1] * layer.kept + layer.velocity.y);
    if layer.overrides() {
        actor.pressed &= !JUMP;
    }
    if let Some(crushed) = ride(actor, spec.clings) {
        chunk.emit(entity, crushed);
        actor.let_go(DVec3::ZERO);
    } else if spec.retraces && !actor.solver.depenetrate(actor.geometry, &mut actor.body) {
        actor.body.velocity = [0.0; 3];
        actor.outcome.is_embedded = true;
    } else {
        let start = actor.body;
        rules.step(actor, chunk);
        if !scene.is_plain {
            let conveyor = surface::conveyor(scene, &start, actor.frame());
            shift(actor, entry, start, layer, conveyor);
        }
        // No mode skips collision: one that stays put is still pushed out of what reaches into it.
        if !actor.has_moved && !actor.solver.depenetrate(actor.geometry, &mut actor.body) {
            actor.outcome.is_embedded = true;
        }
    }
    if actor.outcome.is_embedded {
        actor.finish();
    }
    let has_landed = was_in_air && actor.body.ground.is_some() && speed > LANDING;
    if has_landed {
        landing::report(scene, chunk, entity, speed);
    }
    if has_landed { speed } else { 0.0 }
}

/// Adds its layers and a conveyor to the step that a move has made from `start`. Under an override the move runs on, with its
/// timers and its cost, and the body is taken back.
fn shift(actor: &mut Actor, entry: &Entry, start: Body, layer: Layer, conveyor: DVec3) {
    let reached = DVec3::from(actor.body.position);
    let mut way = (layer.velocity + conveyor) * actor.dt;
    if layer.overrides() {
        way += (reached - DVec3::from(start.position)) * layer.kept;
        let velocity = actor.body.velocity;
        actor.body = start;
        actor.body.velocity = velocity;
        actor.outcome = Outcome::default();
        layer.slow(&mut actor.body);
    } else if way == DVec3::ZERO {
        return;
    }
    actor.walk(way);
    layer.add_to_bump(&mut actor.outcome);
    // Its hold would draw it back, and take that much out of a knock.
    if entry.spec.clings && layer.velocity.dot(actor.state.direction.into()) > PRYING {
        actor.keep_off();
        actor.finish();
    }
    entry.rules.note_shift(actor, (DVec3::from(actor.body.position) - reached).into());
}

/// Lets the platforms carry and push a character, and move what it holds. One that `clings` rides a wall as others ride a
/// floor.
fn ride(actor: &mut Actor, clings: bool) -> Option<Crushed> {
    let surface = actor.state.surface;
    if clings {
        actor.body.ground = Some(Ground::new([0.0, 1.0, 0.0], 0.0, surface));
    }
    let ride = actor.solver.ride(actor.geometry, &mut actor.body);
    if clings {
        actor.body.ground = None;
    }
    // In its first step, it took hold where the platform is now.
    if surface != Entity::NONE && actor.state.time > 0.0 {
        let anchor = DVec3::from(actor.state.anchor);
        let tip = anchor + DVec3::from(actor.state.direction);
        let [anchor, tip] = [anchor, tip].map(|point| point + DVec3::from(actor.carry(surface, point)));
        actor.state.anchor = anchor.into();
        actor.state.direction = (tip - anchor).normalize_or_zero().into();
    }
    ride.crush.map(Crushed::from)
}
