//! Platformer bodies.

use std::ops::Range;

use lockstride_character::character;
use lockstride_engine::{Column, Coupling, Entity, Error, Game, Input, Table, Value, World, math};
use lockstride_levels::Tile;
use lockstride_modes::{Modes, WALK};
use lockstride_physics_2d::{TileGrid, mover};
use lockstride_platformer::{
    Abilities, CARRIER, CLIMBING, CROUCHED, FLAGS, GROUNDED, HANGING, KIND, POSITION, PROFILE, VELOCITY,
};

use super::kind::{Corners, Facet, Grain, Kind, Pose, Uses, corners, goal_zones, markers, other_buttons};
use crate::Player;

const GRAINS: [Grain; 3] = [
    Grain { seconds: 0.1, spacing: 0.5, levels: 2.0, sight: 6.0 },
    Grain { seconds: 0.05, spacing: 0.25, levels: 4.0, sight: 16.0 },
    Grain { seconds: 1.0 / 60.0, spacing: 0.125, levels: 6.0, sight: 32.0 },
];
const WAYS: [f32; 3] = [0.0, 1.0, -1.0];

const COYOTE: Column<f64> = Column::new("platformer.coyote@1");
// The bits of `Uses`.
const JUMP: Uses = 1;
const UP_AND_DOWN: Uses = 2;
/// From how many tiles away a body may get to a ladder or a plank while it holds one input.
const STRIDE: f64 = 1.0;

pub(super) struct Boxes {
    abilities: Abilities,
    /// What any state has a use for.
    uses: Uses,
    jump: u64,
    /// No button, `move_up` and `move_down`.
    verticals: [u64; 3],
    /// 0 in a game with no such button.
    sprint: u64,
    /// The buttons that modes and kits have brought.
    others: Vec<u64>,
}

impl Boxes {
    pub(super) fn new(game: &Game, player: &Player) -> Result<Self, Error> {
        let abilities = Abilities::of(game, game.get(player.entity, PROFILE)?, WALK);
        let table = &game[KIND];
        let [jump, up, down, sprint] = ["jump", "move_up", "move_down", "sprint"].map(|name| table.button_bit(name));
        let others = other_buttons(table, jump | up | down | sprint);
        let modes = game.try_resource::<Modes>().into_iter().flat_map(Modes::iter);
        let only_walks = modes.filter(|mode| mode.enabled).all(|mode| mode.id == "walk" && !mode.vertical);
        let is_open_ended = !only_walks || player.coupling == Coupling::World;
        let jumps_anywhere = is_open_ended || abilities.air_jumps > 0 || abilities.steers_by_jump;
        let uses = uses(jumps_anywhere, is_open_ended || abilities.crouches);
        Ok(Self { abilities, uses, jump, verticals: [0, up, down], sprint, others })
    }
}

impl Kind for Boxes {
    fn axes(&self) -> usize {
        2
    }

    fn cell(&self) -> f64 {
        let [width, height] = self.abilities.size;
        math::max(math::min(width, height).floor(), 1.0)
    }

    fn grains(&self) -> &'static [Grain] {
        &GRAINS
    }

    fn batch(&self) -> usize {
        384
    }

    fn body(&self) -> Corners {
        corners([0.0; 2], self.abilities.size)
    }

    fn poses(&self, table: &Table, poses: &mut Vec<Pose>) {
        let bodies = table[POSITION].iter().zip(&table[FLAGS]).zip(&table[COYOTE]).zip(&table[CARRIER]);
        poses.extend(bodies.map(|(((&[x, y], flags), coyote), carrier)| {
            // The same column tells of a rise that `jump` keeps up.
            let may_jump = (flags & (GROUNDED | CLIMBING | HANGING) != 0) | (*coyote != 0.0);
            let may_drop = (flags & HANGING != 0) | (*carrier != Entity::NONE);
            let uses = self.uses | uses(may_jump, may_drop);
            let is_standing = flags & GROUNDED != 0;
            Pose { position: [x, y, 0.0], is_standing, has_footing: is_standing | (*coyote > 0.0), uses }
        }));
    }

    fn uses_near(&self, world: &World, position: [f64; 3]) -> Uses {
        let margin = self.cell() + STRIDE;
        let span = |axis: usize| {
            let far_side = position[axis] + self.abilities.size[axis];
            (position[axis] - margin).floor() as i32..(far_side + margin).ceil() as i32
        };
        let mut found = cells_with(world.resource(), [span(0), span(1)], &[Tile::Ladder, Tile::OneWay]);
        found.next().map_or(0, |_| UP_AND_DOWN)
    }

    fn facets(&self, _: &World, grain: &Grain) -> Vec<Facet> {
        let Abilities { speeds: [walk, run], jump_speed, .. } = self.abilities;
        let across = math::max(math::max(walk, run), 1.0);
        let upward = math::max(jump_speed / 2.0, across);
        vec![
            Facet::Nearest(POSITION.name().into(), vec![grain.spacing * self.cell(); 2]),
            Facet::Nearest(VELOCITY.name().into(), vec![across / grain.levels, upward / grain.levels]),
            Facet::Bits(FLAGS.name().into(), (GROUNDED | CLIMBING | CROUCHED | HANGING).into()),
            Facet::Running(COYOTE.name().into()),
        ]
    }

    fn successors(&self, last: &Input, uses: Uses, _: &Grain) -> Vec<Input> {
        let steered = |buttons: u64| WAYS.map(|way| Input { buttons, axes: [way, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] });
        let mut inputs = Vec::from(steered(0));
        let verticals = &self.verticals[..if uses & UP_AND_DOWN != 0 { 3 } else { 1 }];
        let jumps = [0, u64::from(uses & JUMP != 0) * self.jump];
        for vertical in verticals {
            inputs.extend(jumps.into_iter().flat_map(|jump| steered(vertical | jump | self.sprint)));
        }
        // To let go of `jump` would cut a rise short.
        let kept = last.buttons & self.jump | self.sprint;
        for other in &self.others {
            inputs.extend(verticals.iter().flat_map(|vertical| steered(kept | vertical | other)));
        }
        inputs
    }

    fn extent(&self, world: &World) -> Option<Corners> {
        let grid = world.resource::<TileGrid>();
        (!grid.is_open()).then(|| corners(grid.origin().map(f64::from), grid.size().map(f64::from)))
    }

    fn goal_tiles(&self, world: &World) -> Vec<Corners> {
        let grid = world.resource::<TileGrid>();
        cells_with(grid, [i32::MIN..i32::MAX, i32::MIN..i32::MAX], &[Tile::Goal])
            .map(|cell| corners(cell.map(f64::from), [1.0; 2]))
            .collect()
    }

    /// Zones have y up. In a game with characters too, they hold only those.
    fn goal_zones(&self, world: &World) -> Vec<Corners> {
        let zones = goal_zones(world).filter(|_| world.table(character::KIND).is_err());
        zones.map(|corners| corners.map(|[x, up, _]| [x, -up, 0.0])).collect()
    }

    fn movers<'a>(&self, world: &'a World) -> (&'a Table, Vec<Corners>) {
        let table = &world[mover::KIND];
        (table, table[mover::POSITION].iter().zip(&table[mover::SIZE]).map(|(at, size)| corners(*at, *size)).collect())
    }

    fn markers(&self, world: &World) -> Vec<(Corners, Value)> {
        markers::<2>(world)
    }
}

fn uses(jump: bool, up_and_down: bool) -> Uses {
    (Uses::from(jump) * JUMP) | (Uses::from(up_and_down) * UP_AND_DOWN)
}

/// Those of the level in some columns and rows that one of some tiles fills, or that have a shape of one.
fn cells_with(grid: &TileGrid, spans: [Range<i32>; 2], tiles: &[Tile]) -> impl Iterator<Item = [i32; 2]> {
    let [columns, rows] = [0, 1].map(|axis| {
        let first = grid.origin()[axis];
        spans[axis].start.max(first)..spans[axis].end.min(first.saturating_add_unsigned(grid.size()[axis]))
    });
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y])).filter(|&[x, y]| {
        let (tile, shapes) = grid.parts(x, y);
        tiles.contains(&tile) || shapes.iter().any(|shape| tiles.contains(&shape.tile))
    })
}
