//! The kind `platformer`, in a level of tiles.

use std::ops::Range;

use glam::{DVec2, DVec3};
use lockstride_engine::{Entity, Error, Faults, Rehearsal, Value, World, math};
use lockstride_levels::Tile;
use lockstride_modes::WALK;
use lockstride_physics_2d::{TileGrid, mover};
use lockstride_platformer::{
    AIR_JUMPS, Abilities, CLIMBING, FLAGS, GROUNDED, IGNORES, IN_HAZARD, KIND, MATERIAL, MODE, POSITION, PROFILE,
    VELOCITY, size_of, sizes,
};
use lockstride_spatial::layers::Ignores;
use lockstride_spatial::markers::Markers;

use super::cells::{self, Block};
use super::kind::{Kind, lasting_mode, runs, stand_ins};
use super::watch::Watch;
use crate::area::{Area, Volume};
use crate::body::{Agent, Body, Class, View, digest};
use crate::graph::Span;
use crate::input::{MOVE_X, MOVE_Y};

/// The middle of every cell and of every side is a point, so a box gets through any gap of whole tiles that is wider than it.
const CELL: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Boxes {
    /// That of the grid when it was last seen.
    revision: u64,
    blocks: Watch<Block>,
}

impl Kind for Boxes {
    fn name(&self) -> &'static str {
        KIND
    }

    fn view(&self, world: &World) -> View {
        if Abilities::of(world, 0, WALK).is_top_down { View::Above } else { View::Side }
    }

    fn read(&self, world: &World, bodies: &mut Vec<Body>) {
        let table = &world[KIND];
        let view = self.view(world);
        let [positions, velocities] = [POSITION, VELOCITY].map(|column| &table[column]);
        let [materials, air_jumps] = [MATERIAL, AIR_JUMPS].map(|column| table.if_awake(column));
        let move_x = &table[MOVE_X];
        let move_y = if view == View::Above { table.if_awake(MOVE_Y) } else { &[] };
        let flags = &table[FLAGS];
        let take = |[x, y]: [f64; 2]| view.take([x, y, 0.0]);
        bodies.clear();
        bodies.extend(sizes(world).enumerate().map(|(row, size)| Body {
            feet: take(positions[row]) + view.to_feet(size),
            velocity: take(velocities[row]),
            heading: [move_x[row], -move_y.get(row).unwrap_or(&0.0)].into(),
            radius: radius(view, size) as f32,
            height: size[1] as f32,
            yaw: 0.0,
            material: materials.get(row).copied().unwrap_or(0),
            used_air_jumps: air_jumps.get(row).copied().unwrap_or(0),
            is_grounded: view == View::Above || flags[row] & GROUNDED != 0,
            is_climbing: flags[row] & CLIMBING != 0,
            is_in_hazard: flags[row] & IN_HAZARD != 0,
        }));
    }

    fn classify(&self, world: &World, rows: Range<usize>, visit: &mut dyn FnMut(Range<usize>, Class)) {
        let table = &world[KIND];
        let modes = &table[MODE];
        let profiles = &table[PROFILE];
        let ignores = table.if_awake(IGNORES);
        let are_alike = |a, b| modes[a] == modes[b] && profiles[a] == profiles[b] && ignores.get(a) == ignores.get(b);
        runs(rows, are_alike, |rows| {
            let ignores = Ignores::set_of(ignores.get(rows.start).copied().unwrap_or_default());
            let mode = lasting_mode(world.resource(), modes[rows.start]);
            visit(rows.clone(), Class { size: [0.0; 2], profile: profiles[rows.start], mode, ignores });
        });
    }

    fn agent(&self, world: &World, class: &Class) -> Agent {
        let view = self.view(world);
        let able = Abilities::of(world, class.profile, class.mode);
        let [speed, run_speed] = able.speeds;
        let radius = radius(view, able.size);
        Agent {
            view,
            size: able.size,
            radius,
            height: able.size[1],
            cell: if radius < CELL / 2.0 { CELL / 4.0 } else { CELL },
            step_height: able.step_height,
            max_slope: libm::tan(math::min(able.max_slope + 0.01, 85.0).to_radians()),
            speed,
            run_speed: math::max(run_speed, speed),
            aspect: if view == View::Above { math::clamp(able.vertical_speed / speed, 0.01, 100.0) } else { 1.0 },
            climb_speed: able.climb_speed,
            accel: able.accel,
            drag: f64::MAX,
            gravity: able.gravity,
            jump_speed: able.jump_speed,
            air_jumps: able.air_jumps,
            is_analog: able.is_analog,
        }
    }

    fn place_of(&self, world: &World, entity: Entity) -> Option<DVec3> {
        let view = self.view(world);
        let ([x, y], size) = match world.locate(entity).ok()? {
            (table, row) if table.kind() == KIND => (table[POSITION][row], size_of(world, entity).ok()?),
            (table, row) if table.kind() == mover::KIND => (table[mover::POSITION][row], table[mover::SIZE][row]),
            _ => return None,
        };
        Some(view.take([x, y, 0.0]) + view.to_feet(size))
    }

    fn marker(&self, world: &World, position: &Value) -> Result<[f64; 3], Faults> {
        let marker = world.resource::<Markers<2>>().one_named_by(position)?;
        let view = self.view(world);
        Ok(marker
            .map_or([0.0; 3], |it| view.give(view.take([it.position[0], it.position[1], 0.0]) + view.to_feet(it.size))))
    }

    fn extents(&self, world: &World) -> Vec<Area> {
        let view = self.view(world);
        let grid = world.resource::<TileGrid>();
        let level = (!grid.is_open()).then(|| area_of(view, grid.origin().map(f64::from), grid.size().map(f64::from)));
        // From above a mover is no floor.
        let blocks =
            parked(world).filter(|_| view == View::Side).map(|block| area_of(view, block.position, block.size));
        level.into_iter().chain(blocks).collect()
    }

    fn watch(&mut self, world: &World, changes: &mut Vec<Volume>) {
        let view = self.view(world);
        let grid = world.resource::<TileGrid>();
        if grid.revision() != self.revision {
            let edits = grid.changes_since(std::mem::replace(&mut self.revision, grid.revision()));
            changes.extend(edits.map(|[min, max]| volume_of(view, min, (DVec2::from(max) - DVec2::from(min)).into())));
        }
        let key: fn(&Block) -> u64 = |block| digest(block.position.map(f64::to_bits));
        self.blocks
            .update(|| parked(world), key, &mut |block| changes.push(volume_of(view, block.position, block.size)));
    }

    fn movers(&self, world: &World) -> Vec<Entity> {
        let rows = world[mover::KIND].entities().iter().enumerate();
        rows.filter(|(row, _)| !mover::is_parked(world, *row)).map(|(_, entity)| *entity).collect()
    }

    fn survey(&self, world: &World, class: &Class, agent: &Agent, area: Area) -> Vec<Span> {
        let grid = world.resource::<TileGrid>().ignoring(&Ignores::from_bits(class.ignores));
        let around = area.grown(agent.radius);
        let counts = |block: &Block| {
            let is_near = area_of(agent.view, block.position, block.size).intersection(around).is_some();
            is_near && (block.layer == 0 || !class.ignores.contains(&block.layer))
        };
        let tile = |block: &Block| if block.sort == mover::ONE_WAY { Tile::OneWay } else { Tile::Solid };
        let blocks: Vec<_> = parked(world).filter(counts).map(|block| (block, tile(&block))).collect();
        match agent.view {
            View::Above if grid.is_open() => Vec::new(),
            View::Above => cells::from_above(grid, &blocks, agent, area),
            _ => cells::from_the_side(grid, &blocks, agent, area),
        }
    }

    fn ladders(&self, world: &World, class: &Class, area: Area) -> Vec<[DVec3; 2]> {
        let grid = world.resource::<TileGrid>().ignoring(&Ignores::from_bits(class.ignores));
        let first_row = grid.origin()[1];
        let mut ladders = Vec::new();
        for column in area.min.x.floor() as i32..=area.max.x.floor() as i32 {
            let is_rung = |row: usize| grid.tile(column, first_row + row as i32) == Tile::Ladder;
            runs(
                0..grid.size()[1] as usize,
                |a, b| is_rung(a) == is_rung(b),
                |rows| {
                    let corner = |dx: f64, row: usize| {
                        DVec3::new(f64::from(column) + dx, -(f64::from(first_row) + row as f64), 0.0)
                    };
                    ladders.extend(is_rung(rows.start).then(|| [corner(0.0, rows.end), corner(1.0, rows.start)]));
                },
            );
        }
        ladders
    }

    fn recast(&self, rehearsal: &mut Rehearsal, class: &Class, positions: &[[f64; 3]]) -> Result<(), Error> {
        rehearsal.recast(&stand_ins(rehearsal, KIND, class, positions.len()), |world| {
            let table = &mut world[KIND];
            table[PROFILE].fill(class.profile);
            for (row, [x, y, _]) in positions.iter().enumerate() {
                table[POSITION][row] = [*x, *y];
                table.put(IGNORES, row, class.ignores);
            }
        })
    }
}

fn radius(view: View, [width, height]: [f64; 2]) -> f64 {
    (if view == View::Above { math::max(width, height) } else { width }) / 2.0
}

fn area_of(view: View, position: [f64; 2], size: [f64; 2]) -> Area {
    volume_of(view, position, size).area
}

fn volume_of(view: View, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Volume {
    Volume::spanning(view.take([x, y, 0.0]), view.take([x + width, y + height, 0.0]))
}

fn parked(world: &World) -> impl Iterator<Item = Block> {
    let table = &world[mover::KIND];
    (0..table.len()).filter(|row| mover::is_parked(world, *row)).map(|row| Block {
        position: table[mover::POSITION][row],
        size: table[mover::SIZE][row],
        sort: table[mover::SORT][row],
        material: table[mover::MATERIAL][row],
        layer: table[mover::LAYER][row],
    })
}
