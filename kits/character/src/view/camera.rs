//! Where a third-person camera is. One at rest is not cast back again while nothing that its place follows from has changed.

use glam::DVec3;
use lockstride_engine::{Chunk, Simd};
use lockstride_physics_3d::Geometry;
use lockstride_spatial::layers::Ignores;

use super::boom::{self, Boom};
use super::eyes::Eyes;
use crate::character::*;
use crate::figures::Figures;
use crate::heading::look;
use crate::memo::{Memo, Revisions, pair};

/// A player's camera costs a cast, and a bot's next to nothing.
pub(super) const CHUNK_ROWS: usize = 1024;

/// The cameras that are known to stay where they are.
pub(super) type Tripods = Memo<9, CHUNK_ROWS>;

/// What a camera's step reads of its character.
#[derive(Clone, Copy)]
struct Subject {
    feet: [f64; 3],
    height: f32,
    yaw: f32,
    pitch: f32,
    slack: f32,
    is_bot: bool,
}

/// As a constant, [`Eyes::are_usual`] keeps figures and easing out of the loop over a plain crowd.
pub(super) fn place_all<const ARE_USUAL: bool>(
    eyes: &Eyes,
    camera_ignores: &Ignores,
    cameras: &mut [[f64; 3]],
    chunk: &mut Chunk,
) {
    let table = &chunk.world()[KIND];
    let first = chunk.rows().start;
    let len = cameras.len();
    let yaws = &table[LOOK_YAW][first..][..len];
    let pitches = &table[LOOK_PITCH][first..][..len];
    let heights = &table[HEIGHT][first..][..len];
    let slacks = &table[BOOM_SLACK][first..][..len];
    let positions = &table[POSITION][first..][..len];
    let bots = &table[BOT][first..][..len];
    let distance = eyes.figures.config.camera_distance;
    let is_plain_bot = |local: usize| (bots[local] != 0) & (yaws[local].to_bits() | pitches[local].to_bits() == 0);
    let takes_shortcuts = chunk.simd() != Simd::Off;
    if ARE_USUAL && takes_shortcuts && (0..len).fold(true, |all, local| all & is_plain_bot(local)) {
        for (local, camera) in cameras.iter_mut().enumerate() {
            *camera = (eyes.advance::<true>(local, positions[local], heights[local], chunk)
                + -look(0.0, 0.0) * distance)
                .into();
        }
        return;
    }

    let geometry = chunk.world().resource::<Geometry>();
    let has_platforms = geometry.has_platforms();
    let revisions = Revisions::of(table, geometry);
    let mut tripods = chunk.world().resource::<Tripods>().of(chunk);
    for (local, camera) in cameras.iter_mut().enumerate() {
        let subject = Subject {
            feet: positions[local],
            height: heights[local],
            yaw: yaws[local],
            pitch: pitches[local],
            slack: slacks[local],
            is_bot: bots[local] != 0,
        };
        let revision = revisions.word(&eyes.figures, first + local);
        let may_rest = takes_shortcuts
            && !subject.is_bot
            && (ARE_USUAL || eyes.are_still(first + local))
            && !(has_platforms && subject.is_near_platforms(&eyes.figures, geometry, first + local));
        if may_rest && tripods.has(local, &subject.key(*camera, revision)) {
            continue;
        }
        let before = camera.map(f64::to_bits);
        let slack;
        (*camera, slack) = subject.advance::<ARE_USUAL>(eyes, camera_ignores, local, chunk);
        if slack != subject.slack {
            chunk.set(chunk.entities()[local], BOOM_SLACK, slack);
        } else if may_rest && camera.map(f64::to_bits) == before {
            // Made anew: a key that lived until here would go through the stack, and stall each sleeper's comparison.
            tripods.keep(local, subject.key(*camera, revision));
        }
    }
}

impl Subject {
    /// All that the step reads but for platforms, if it is upright and its eyes are not being eased.
    #[inline(always)]
    fn key(self, [x, y, z]: [f64; 3], revision: u64) -> [u64; 9] {
        let [a, b, c] = self.feet;
        let [height, look] = [pair(self.height, self.slack), pair(self.yaw, self.pitch)];
        [a.to_bits(), b.to_bits(), c.to_bits(), x.to_bits(), y.to_bits(), z.to_bits(), height, look, revision]
    }

    /// Its camera and its boom's slack, after one step.
    #[inline(always)]
    fn advance<const ARE_USUAL: bool>(
        self,
        eyes: &Eyes,
        camera_ignores: &Ignores,
        local: usize,
        chunk: &mut Chunk,
    ) -> ([f64; 3], f32) {
        let figures = &eyes.figures;
        let row = chunk.rows().start + local;
        let eye = eyes.advance::<ARE_USUAL>(local, self.feet, self.height, chunk);
        let mut back = -look(self.yaw, self.pitch);
        let mut length = figures.config.camera_distance;
        let mut slack = self.slack;
        if !ARE_USUAL {
            back = figures.frame(row).to_world(back).into();
            length *= figures.size(row).scale;
        }
        if !self.is_bot {
            (length, slack) = Boom { figures, camera_ignores, eye, back, length }.advance(row, slack, chunk);
        }
        ((eye + back * length).into(), slack)
    }

    #[inline(always)]
    fn is_near_platforms(self, figures: &Figures, geometry: &Geometry, row: usize) -> bool {
        let reach = boom::reach(figures, row, self.slack);
        geometry.has_platforms_in([(DVec3::from(self.feet) - reach).into(), (DVec3::from(self.feet) + reach).into()])
    }
}
