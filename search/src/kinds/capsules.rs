//! Characters.

use std::f32::consts::TAU;

use lockstride_character::character::{COYOTE, GROUNDED, HEIGHT, JUMP, KIND, POSITION, SPRINT, VELOCITY};
use lockstride_character::control::{self, Size};
use lockstride_engine::{Entity, Error, Game, Input, Table, Value, World, math};
use lockstride_modes::{Modes, WALK};
use lockstride_physics_3d::{Geometry, platform};

use super::kind::{Corners, Facet, Grain, Kind, Pose, Uses, markers, other_buttons};

const GRAINS: [Grain; 3] = [
    Grain { seconds: 0.2, spacing: 0.5, levels: 2.0, sight: 6.0 },
    Grain { seconds: 0.1, spacing: 0.25, levels: 4.0, sight: 16.0 },
    Grain { seconds: 0.05, spacing: 0.125, levels: 8.0, sight: 32.0 },
];
/// The looks at which a rope is shot, in radians above the level.
const PITCHES: [f32; 6] = [-0.3, -0.1, 0.15, 0.45, 0.8, 1.2];

pub(super) struct Capsules {
    size: Size,
    /// The bit of the one button that acts along the look, or 0.
    grapple: u64,
    /// Those but `jump` and `sprint`.
    others: Vec<u64>,
}

impl Capsules {
    pub(super) fn new(game: &Game, player: Entity) -> Result<Self, Error> {
        let table = &game[KIND];
        let others = other_buttons(table, JUMP | SPRINT);
        Ok(Self { size: control::size(game, player)?, grapple: table.button_bit("grapple"), others })
    }
}

impl Kind for Capsules {
    fn axes(&self) -> usize {
        3
    }

    fn cell(&self) -> f64 {
        // 2 m for the usual height, and always a round number.
        let side = (self.size.height * 8.0).ceil() as u32;
        f64::from(side.next_power_of_two()) / 8.0
    }

    fn grains(&self) -> &'static [Grain] {
        &GRAINS
    }

    fn batch(&self) -> usize {
        48
    }

    fn body(&self) -> Corners {
        let Size { radius, height, .. } = self.size;
        [[-radius, 0.0, -radius], [radius, height, radius]]
    }

    fn poses(&self, table: &Table, poses: &mut Vec<Pose>) {
        let bodies = table[POSITION].iter().zip(&table[GROUNDED]).zip(&table[COYOTE]);
        poses.extend(bodies.map(|((&position, grounded), coyote)| {
            let is_standing = *grounded != 0;
            Pose { position, is_standing, has_footing: is_standing | (*coyote > 0.0), uses: 0 }
        }));
    }

    fn facets(&self, world: &World, grain: &Grain) -> Vec<Facet> {
        let speed = world.resource::<Modes>().get(WALK).map_or(1.0, |walk| math::max(walk.speed, walk.run_speed));
        let mut facets = vec![
            Facet::Nearest(POSITION.name().into(), vec![grain.spacing * self.cell(); 3]),
            Facet::Nearest(VELOCITY.name().into(), vec![math::max(speed, 1.0) / grain.levels; 3]),
            Facet::Bits(GROUNDED.name().into(), 1),
            Facet::Amount(HEIGHT.name().into(), 0.99 * self.size.height),
            Facet::Running(COYOTE.name().into()),
            Facet::Bits("movement.stage@1".into(), u8::MAX.into()),
            Facet::Amount("traversal.dash_charges@1".into(), 1.0),
        ];
        facets.retain(|facet| world[KIND].bytes(facet.column()).is_ok());
        facets
    }

    /// It steers by its look alone. Turns are relative, so a few inputs give every heading of the pass.
    fn successors(&self, last: &Input, _: Uses, grain: &Grain) -> Vec<Input> {
        let headings = 4 * grain.levels as i32;
        let step = TAU / headings as f32;
        let ahead = (last.axes[2] / step).round() as i32;
        let input = |forward: f32, turn: i32, pitch: f32, buttons: u64| {
            let yaw = (ahead + turn).rem_euclid(headings) as f32 * step;
            Input { buttons, axes: [0.0, forward, yaw, pitch, 0.0, 0.0, 0.0, 0.0] }
        };
        let turns = [0, 1, -1].into_iter().chain((1..8).map(|eighth| eighth * headings / 8));
        let steered = |buttons: u64| {
            [input(0.0, 0, 0.0, buttons & !SPRINT)]
                .into_iter()
                .chain(turns.clone().map(move |turn| input(1.0, turn, 0.0, buttons)))
        };
        let mut inputs = Vec::new();
        for jump in [0, JUMP] {
            inputs.extend(steered(SPRINT | jump));
            inputs.push(input(1.0, 0, 0.0, jump));
        }
        let held = last.buttons & !(JUMP | SPRINT);
        if held != 0 {
            inputs.extend(steered(SPRINT | held));
            inputs.push(input(1.0, 0, 0.0, SPRINT | JUMP | held));
        }
        for other in &self.others {
            let is_shot = other & self.grapple & !held != 0;
            let pitches = if is_shot { &PITCHES[..] } else { &[0.0] };
            inputs.extend(pitches.iter().map(|pitch| input(1.0, 0, *pitch, SPRINT | held ^ other)));
        }
        inputs
    }

    fn extent(&self, world: &World) -> Option<Corners> {
        world.resource::<Geometry>().extent()
    }

    fn movers<'a>(&self, world: &'a World) -> (&'a Table, Vec<Corners>) {
        (&world[platform::KIND], platform::bounds(world).collect())
    }

    fn markers(&self, world: &World) -> Vec<(Corners, Value)> {
        markers::<3>(world)
    }
}
