//! The system that steps every craft, and the whole step of one.

use fearless_simd::dispatch;
use lockstride_engine::math::clamp;
use lockstride_engine::{Chunk, Context, Name};
use lockstride_spatial::lanes;

use super::columns::{Contacted, Crafts, KIND, LIST, MOVE, POSITION, RADIUS, THRUST, VELOCITY, steering};
use super::scene::{Lists, Scene, Stage};
use super::vector::{self, STRIP};
use super::wells;
use crate::circle::{Point, along};
use crate::gravity::{Field, Flight};
use crate::kit::moves::Moves;
use crate::options::MAX;
use crate::travel::{MARGIN, Step};
use crate::{Circle, Contact, Edge, Rule};

/// Some 30 microseconds of work.
const CHUNK_ROWS: usize = 4096;

pub(super) fn all(cx: &mut Context) {
    cx.parallel(KIND, CHUNK_ROWS, (POSITION, VELOCITY), step_chunk);
    Moves::finish(cx);
}

/// As a closure it would be compiled, with every width of the kernel, once for each place that calls it.
#[inline(never)]
fn step_chunk((position, velocity): (&mut [[f64; 2]], &mut [[f64; 2]]), chunk: &mut Chunk) {
    let level = lanes::level(chunk.simd());
    let world = chunk.world();
    let table = &chunk.world()[KIND];
    let radius = &table[RADIUS][chunk.rows()];
    let thrust = &table[THRUST][chunk.rows()];
    let axes = MOVE.map(|axis| &table[axis][chunk.rows()]);
    let mut crafts = Crafts { position, velocity, radius, thrust, axes, dt: world.dt() };
    let stage = Stage::of(world);
    let lists = world.state::<Lists>();
    let mut scene = Scene::empty();
    for (list, rows) in lanes::runs(&table[LIST][chunk.rows()]) {
        scene.set(stage, lists.get(list));
        for start in rows.clone().step_by(STRIP) {
            let strip = start..rows.end.min(start + STRIP);
            let mut left = u64::MAX >> (STRIP - strip.len());
            if let Some(level) = level.filter(|_| scene.boxes.is_empty() && strip.len() > 1) {
                left &= !dispatch!(level, simd => vector::step(simd, &scene, &mut crafts, strip));
            }
            while left != 0 {
                step_one(&mut crafts, start + left.trailing_zeros() as usize, &scene, chunk);
                left &= left - 1;
            }
        }
    }
}

fn capped(velocity: Point) -> Point {
    [clamp(velocity[0], -MAX, MAX), clamp(velocity[1], -MAX, MAX)]
}

#[inline(always)]
fn step_one(crafts: &mut Crafts, row: usize, scene: &Scene, chunk: &mut Chunk) {
    let craft = chunk.entities()[row];
    let seams = &scene.seams;
    let start = seams.wrap(crafts.position[row]);
    let field = Field { wells: &scene.wells, dt: crafts.dt };
    let thrust = crafts.thrust[row];
    let steered = [steering(crafts.axes[0][row], thrust), steering(crafts.axes[1][row], thrust)];
    let gain = field.pull(start, steered).map(|part| part * crafts.dt);
    let velocity = capped(along(crafts.velocity[row], gain, 1.0));
    let mut circle = Circle::new(crafts.position[row], velocity, crafts.radius[row]);

    // Only a jump or a moving box can take it further than this.
    let reach = (velocity[0].abs() + velocity[1].abs()) * crafts.dt + MARGIN;
    let mut may_meet_well = scene.has_moving_box || field.is_near(start, reach);
    if may_meet_well {
        wells::report_overtaken(scene, start, craft, chunk);
    }
    scene.course().travel(&mut circle, gain, crafts.dt, &mut |step| match step {
        Step::Contact(_, true) if scene.is_seamless => {}
        Step::Contact(Contact { edge, rule, speed }, _) => {
            let [edge, rule] = [Edge::NAMES[edge as usize], Rule::NAMES[rule as usize]].map(Name::new);
            chunk.emit(craft, Contacted { edge, rule, speed });
        }
        Step::Leg(from, to) if may_meet_well => wells::report_leg(scene, from, to, craft, chunk),
        Step::Leg(..) => {}
        Step::Jump(from, to) => {
            may_meet_well |= field.is_near(to, reach);
            wells::report_jump(scene, from, to, craft, chunk);
        }
    });
    if scene.is_seamless && scene.boxes.is_empty() {
        // Nothing turned it, so its end is exact however many laps it made.
        circle.position = seams.wrap(along(start, velocity, crafts.dt));
        circle.velocity = velocity;
    }
    if may_meet_well {
        let before = Flight { position: start, velocity: along(crafts.velocity[row], steered, crafts.dt) };
        circle.velocity = wells::corrected(&field, seams, before, velocity, &circle);
    }
    crafts.position[row] = circle.position;
    crafts.velocity[row] = capped(circle.velocity);
}
