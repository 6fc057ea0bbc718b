//! The fast path of a [steady](super::steady) character in a [simple](Rates::if_simple) mode. A whole batch is steered in
//! vector lanes and [walks together](Walkers). Nothing is written for one that does not arrive, so it can start its step again.

use std::hint::select_unpredictable;

use glam::{DVec2, DVec3};
use lockstride_engine::Chunk;
use lockstride_modes::Rates;
use lockstride_physics_3d::capsule::Walkers;
use lockstride_spatial::marks::{mask, ones};

use super::collision::shift;
use super::jolt;
use super::rows::{ROWS, Rows};
use crate::character::Capsules;
use crate::heading::{is_direct, stick};
use crate::scene::Scene;
use crate::surface;

/// The velocities of a full batch, axis by axis.
pub(super) struct Strides {
    velocity: [[f64; ROWS]; 3],
    /// A bit for each that stands.
    grounded: u64,
}

impl Strides {
    /// The stages `intent` and `velocity` for all of a full batch, as if each were one of the `steady`.
    #[inline(always)]
    pub(super) fn steer(scene: &Scene, rows: &Rows, rates: &Rates, steady: u64, walkers: &mut Walkers) -> Self {
        let [across, along] = ways(rows, steady);
        let [mut x, mut y, mut z, mut lags] = [[0.0; ROWS]; 4];
        let mut is_grounded = [false; ROWS];
        for local in 0..ROWS {
            let before = rows.capsules.velocity[local];
            let way = DVec2::new(across[local], along[local]);
            let asked = way * rows.controllers.speed_cap[local];
            let steered = select_unpredictable((way.x != 0.0) | (way.y != 0.0), Some(asked.into()), None);
            is_grounded[local] = rows.capsules.grounded[local] != 0;
            [x[local], _, z[local]] = rates.steer(before, steered, 0.0, is_grounded[local]);
            y[local] = rates.fall(before[1], None);
            lags[local] = rates.lag(before[1], y[local]);
        }
        let dt = scene.dt;
        let mut shifts = [[0.0; 3]; ROWS];
        for local in 0..ROWS {
            shifts[local] = shift([x[local], y[local], z[local]], lags[local], dt, DVec3::ZERO).into();
        }
        let Capsules { position, ground_normal, foothold, .. } = &rows.capsules;
        walkers.set_all(full(position), &shifts, &is_grounded, full(ground_normal), full(foothold));
        Self { velocity: [x, y, z], grounded: mask(&is_grounded) }
    }

    /// The stage `report` for those that have `arrived`. It returns them, less any that their new ground throws.
    #[inline(never)]
    pub(super) fn keep(
        &self,
        scene: &Scene,
        rows: &mut Rows,
        walkers: &Walkers,
        mut arrived: u64,
        chunk: &mut Chunk,
    ) -> u64 {
        let rows = &mut rows.first(ROWS);
        let [x, y, z] = &self.velocity;
        for local in ones(arrived & !self.grounded).map(|local| local % ROWS) {
            rows.capsules.position[local] = walkers.position(local);
            rows.capsules.velocity[local] = [x[local], y[local], z[local]];
        }
        let all_have_news = !scene.is_plain || scene.config.slope_momentum > 0.0;
        for local in ones(arrived & self.grounded).map(|local| local % ROWS) {
            let ground = walkers.ground(local);
            if all_have_news | (ground.material != 0) | (rows.inputs.bots[local] == 0)
                && !keep_lazy_columns(scene, rows, walkers, local, chunk)
            {
                arrived ^= 1 << local;
                continue;
            }
            rows.capsules.position[local] = walkers.position(local);
            rows.capsules.velocity[local] = [x[local], 0.0, z[local]];
            rows.capsules.ground_normal[local] = ground.normal;
            rows.capsules.foothold[local] = ground.foothold;
        }
        arrived
    }
}

#[inline(always)]
fn full<T>(column: &[T]) -> &[T; ROWS] {
    column.first_chunk().expect("the batch is full")
}

/// The x and z of each move input in the world. Only those of the `wanted` are right.
#[inline(always)]
fn ways(rows: &Rows, wanted: u64) -> [[f64; ROWS]; 2] {
    let [mut across, mut along] = [[0.0; ROWS]; 2];
    let mut are_direct = [false; ROWS];
    for local in 0..ROWS {
        let [move_x, move_y, look_yaw] = rows.inputs.axes(local);
        [across[local], along[local]] = stick(move_x, move_y).into();
        are_direct[local] = is_direct(move_x, move_y, look_yaw);
    }
    for local in ones(wanted & !mask(&are_direct)) {
        [across[local], along[local]] = rows.inputs.heading(local).into();
    }
    [across, along]
}

/// The material and the jolt of one that has arrived on the ground. It says no if that ground throws it.
#[inline(never)]
fn keep_lazy_columns(scene: &Scene, rows: &Rows, walkers: &Walkers, local: usize, chunk: &mut Chunk) -> bool {
    let material = walkers.ground(local).material;
    if scene.materials.throws(material) {
        return false;
    }
    if scene.minds_jolts(rows.in_table + local) {
        let before = rows.capsules.body(local);
        let mut after = before;
        walkers.apply(local, &mut after);
        jolt::keep(scene, jolt::measure(&before, &after, 0.0), 0.0, rows.in_chunk + local, chunk);
    }
    surface::keep_material(scene, material, rows.in_chunk + local, chunk);
    true
}
