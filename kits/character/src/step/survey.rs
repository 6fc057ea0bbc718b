//! A first look at a batch, in vector lanes, for those that may take a shortcut.

use fearless_simd::{Level, dispatch};
use lockstride_engine::Entity;
use lockstride_modes::WALK;
use lockstride_spatial::marks::mask;

use super::rows::{ROWS, Rows};
use super::steady::Norm;
use crate::scene::Scene;

/// Each set has a bit for a row.
pub(super) struct Survey {
    /// The mode that most are in, as far as that is quick to tell.
    pub(super) mode: u32,
    /// Those that are in it, if the batch is full.
    pub(super) surveyed: u64,
    /// Of those.
    pub(super) steady: u64,
    /// Of those, the ones that stand on a piece or a platform.
    pub(super) carried: u64,
    /// Of all.
    pub(super) idle: u64,
}

impl Survey {
    #[inline(never)]
    pub(super) fn of(simd: Level, scene: &Scene, rows: &mut Rows) -> Self {
        let len = rows.inputs.mode.len();
        if len < ROWS {
            let idle = (0..len).fold(0, |idle, local| idle | u64::from(rows.is_idle(local)) << local);
            return Self { mode: WALK, surveyed: 0, steady: 0, carried: 0, idle };
        }
        dispatch!(simd, _ => Self::of_full(scene, &rows.first(ROWS)))
    }

    #[inline(always)]
    fn of_full(scene: &Scene, rows: &Rows) -> Self {
        let modes = rows.inputs.mode;
        let walking: u32 = modes.iter().map(|mode| u32::from(*mode == WALK)).sum();
        let mode = if walking >= ROWS as u32 / 4 { WALK } else { modes[0] };
        let norm = Norm::new(scene.config, scene.modes.rates(mode));
        let [mut surveyed, mut steady, mut carried, mut idle] = [[false; ROWS]; 4];
        if scene.is_plain {
            for (local, steady) in steady.iter_mut().enumerate() {
                *steady = rows.is_steady::<true>(scene, &norm, local);
            }
        } else {
            for (local, steady) in steady.iter_mut().enumerate() {
                *steady = rows.is_steady::<false>(scene, &norm, local);
            }
        }
        for (local, idle) in idle.iter_mut().enumerate() {
            *idle = rows.is_idle(local);
            surveyed[local] = modes[local] == mode;
            carried[local] = rows.capsules.carrier[local] != Entity::NONE;
        }
        Self {
            mode,
            surveyed: mask(&surveyed),
            steady: mask(&surveyed) & mask(&steady),
            carried: mask(&carried),
            idle: mask(&idle),
        }
    }
}
