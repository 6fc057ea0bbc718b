//! Platformer bodies.

use lockstride_engine::{Coupling, Entity, Error, Game, Input, Table, Value, World, math};
use lockstride_levels::Tile;
use lockstride_modes::{Modes, WALK};
use lockstride_physics_2d::{TileGrid, mover};
use lockstride_platformer::{
    Abilities, CLIMBING, CROUCHED, FLAGS, GROUNDED, HANGING, KIND, POSITION, PROFILE, VELOCITY,
};

use super::kind::{Corners, Facet, Grain, Kind, Pose, corners, markers, other_buttons};

const GRAINS: [Grain; 3] = [
    Grain { seconds: 0.1, spacing: 0.5, levels: 2.0 },
    Grain { seconds: 0.05, spacing: 0.25, levels: 4.0 },
    Grain { seconds: 1.0 / 60.0, spacing: 0.125, levels: 6.0 },
];
const WAYS: [f32; 3] = [0.0, 1.0, -1.0];

pub(super) struct Boxes {
    abilities: Abilities,
    jump: u64,
    /// No button, and then `move_up` and `move_down` unless they can do nothing in this game.
    verticals: Vec<u64>,
    /// 0 in a game with no such button.
    sprint: u64,
    /// The buttons that modes and kits have brought.
    others: Vec<u64>,
}

impl Boxes {
    pub(super) fn new(game: &Game, player: Entity) -> Result<Self, Error> {
        let abilities = Abilities::of(game, game.get(player, PROFILE)?, WALK);
        let table = &game[KIND];
        let [jump, up, down, sprint] = ["jump", "move_up", "move_down", "sprint"].map(|name| table.button_bit(name));
        let others = other_buttons(table, jump | up | down | sprint);
        let has_modes = game.try_resource::<Modes>().is_some_and(|modes| modes.iter().skip(1).any(|it| it.enabled));
        let only_runs = game.coupling(player)? == Coupling::None
            && !(has_modes || abilities.is_top_down || abilities.crouches || abilities.grabs_ledges)
            && cells_with(game.resource(), &[Tile::Ladder, Tile::OneWay]).next().is_none();
        let verticals = if only_runs { vec![0] } else { vec![0, up, down] };
        Ok(Self { abilities, jump, verticals, sprint, others })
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
        let bodies = table[POSITION].iter().zip(&table[FLAGS]);
        poses.extend(bodies.map(|(&[x, y], flags)| Pose { position: [x, y, 0.0], is_standing: flags & GROUNDED != 0 }));
    }

    fn facets(&self, _: &World, grain: &Grain) -> Vec<Facet> {
        let Abilities { speeds: [walk, run], jump_speed, .. } = self.abilities;
        let across = math::max(math::max(walk, run), 1.0);
        let upward = math::max(jump_speed / 2.0, across);
        vec![
            Facet::Nearest(POSITION.name().into(), vec![grain.spacing * self.cell(); 2]),
            Facet::Nearest(VELOCITY.name().into(), vec![across / grain.levels, upward / grain.levels]),
            Facet::Bits(FLAGS.name().into(), (GROUNDED | CLIMBING | CROUCHED | HANGING).into()),
            Facet::Running("platformer.coyote@1".into()),
        ]
    }

    fn successors(&self, last: &Input, _: &Grain) -> Vec<Input> {
        let steered = |buttons: u64| WAYS.map(|way| Input { buttons, axes: [way, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] });
        let mut inputs = Vec::from(steered(0));
        for vertical in &self.verticals {
            inputs.extend([0, self.jump].into_iter().flat_map(|jump| steered(vertical | jump | self.sprint)));
        }
        // To let go of `jump` would cut a rise short.
        let kept = last.buttons & self.jump | self.sprint;
        for other in &self.others {
            inputs.extend(self.verticals.iter().flat_map(|vertical| steered(kept | vertical | other)));
        }
        inputs
    }

    fn extent(&self, world: &World) -> Option<Corners> {
        let grid = world.resource::<TileGrid>();
        (!grid.is_open()).then(|| corners(grid.origin().map(f64::from), grid.size().map(f64::from)))
    }

    fn goal_tiles(&self, world: &World) -> Vec<Corners> {
        cells_with(world.resource(), &[Tile::Goal]).map(|cell| corners(cell.map(f64::from), [1.0; 2])).collect()
    }

    fn point_of_zone(&self, [x, up, _]: [f64; 3]) -> [f64; 3] {
        [x, -up, 0.0]
    }

    fn movers<'a>(&self, world: &'a World) -> (&'a Table, Vec<Corners>) {
        let table = &world[mover::KIND];
        (table, table[mover::POSITION].iter().zip(&table[mover::SIZE]).map(|(at, size)| corners(*at, *size)).collect())
    }

    fn markers(&self, world: &World) -> Vec<(Corners, Value)> {
        markers::<2>(world)
    }
}

/// Those that one of some tiles fills, or that have a shape of one.
fn cells_with(grid: &TileGrid, tiles: &[Tile]) -> impl Iterator<Item = [i32; 2]> {
    let [columns, rows] = [0, 1].map(|axis| (grid.origin()[axis]..).take(grid.size()[axis] as usize));
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y])).filter(|&[x, y]| {
        let (tile, shapes) = grid.parts(x, y);
        tiles.contains(&tile) || shapes.iter().any(|shape| tiles.contains(&shape.tile))
    })
}
