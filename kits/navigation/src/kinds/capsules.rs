//! The kind `character`, in a level of triangles.

use std::ops::Range;

use glam::{DVec2, DVec3};
use lockstride_character::character::{
    AIR_JUMPS, GROUNDED, HEIGHT, IGNORES, KIND, LOOK_YAW, MATERIAL, MODE, MOVE_X, MOVE_Y, POSITION, SIZE, VELOCITY,
};
use lockstride_character::control;
use lockstride_engine::{Entity, Error, Faults, Name, Rehearsal, Value, World, math};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::{Fixture, Geometry, piece, platform};
use lockstride_spatial::layers::Ignores;
use lockstride_spatial::markers::Markers;

use super::kind::{Kind, lasting_mode, runs, stand_ins};
use super::triangle;
use super::watch::Watch;
use crate::area::{Area, Volume, raised};
use crate::body::{Agent, Body, Class, View};
use crate::graph::Span;

/// The mode, and the tag of its zones.
const LADDER: Name = Name::new("ladder");
/// Further up and down than any level goes.
const SKY: f64 = 1e8;

#[derive(Default)]
pub(crate) struct Capsules {
    /// That of the geometry when the `pieces` were seen.
    revision: Option<u64>,
    pieces: Watch<Fixture>,
    platforms: Watch<Fixture>,
}

impl Kind for Capsules {
    fn name(&self) -> &'static str {
        KIND
    }

    fn view(&self, _: &World) -> View {
        View::Space
    }

    fn read(&self, world: &World, bodies: &mut Vec<Body>) {
        let table = &world[KIND];
        let usual_radius = control::capsule(world).radius;
        let ladder = world.resource::<Modes>().index_of(LADDER);
        let [positions, velocities] = [POSITION, VELOCITY].map(|column| &table[column]);
        let [move_x, move_y, yaws, heights] = [MOVE_X, MOVE_Y, LOOK_YAW, HEIGHT].map(|column| &table[column]);
        let [materials, air_jumps] = [MATERIAL, AIR_JUMPS].map(|column| table.if_awake(column));
        let grounded = &table[GROUNDED];
        let modes = &table[MODE];
        let sizes = table.if_awake(SIZE);
        bodies.clear();
        bodies.extend((0..table.len()).map(|row| Body {
            feet: positions[row].into(),
            velocity: velocities[row].into(),
            heading: match yaws[row] {
                0.0 => [move_x[row], -move_y[row]].into(),
                yaw => DVec2::from(control::heading(move_x[row], move_y[row], yaw)).as_vec2(),
            },
            radius: sizes.get(row).map(|size| size[0]).filter(|radius| *radius > 0.0).unwrap_or(usual_radius) as f32,
            height: heights[row],
            yaw: yaws[row],
            material: materials.get(row).copied().unwrap_or(0),
            used_air_jumps: air_jumps.get(row).copied().unwrap_or(0),
            is_grounded: grounded[row] != 0,
            is_climbing: Some(modes[row]) == ladder,
            is_in_hazard: false,
        }));
    }

    fn classify(&self, world: &World, rows: Range<usize>, visit: &mut dyn FnMut(Range<usize>, Class)) {
        let table = &world[KIND];
        let modes = &table[MODE];
        let sizes = table.if_awake(SIZE);
        let ignores = table.if_awake(IGNORES);
        let usual = control::capsule(world);
        let are_alike = |a, b| modes[a] == modes[b] && sizes.get(a) == sizes.get(b) && ignores.get(a) == ignores.get(b);
        runs(rows, are_alike, |rows| {
            let [radius, height] = sizes.get(rows.start).copied().unwrap_or_default();
            let size = [rounded_up(radius, usual.radius), rounded_up(height, usual.height)];
            let ignores = Ignores::set_of(ignores.get(rows.start).copied().unwrap_or_default());
            let mode = lasting_mode(world.resource(), modes[rows.start]);
            visit(rows, Class { size, profile: 0, mode, ignores });
        });
    }

    fn agent(&self, world: &World, class: &Class) -> Agent {
        let settings = control::settings(world, class.size);
        let modes = world.resource::<Modes>();
        let rates = modes.rates(class.mode);
        // As in the mover, the limit is inclusive.
        let (sin, cos) = libm::sincos((settings.max_slope + 0.01).to_radians());
        Agent {
            view: View::Space,
            size: [2.0 * settings.radius, settings.height],
            radius: settings.radius,
            height: settings.height,
            cell: settings.radius / 2.0,
            // The round foot rolls over a lip, whatever the setting.
            step_height: math::max(settings.step_height, settings.radius * (1.0 - cos)),
            max_slope: sin / cos,
            speed: rates.speed,
            run_speed: math::max(rates.run_speed, rates.speed),
            aspect: 1.0,
            climb_speed: modes.index_of(LADDER).map_or(0.0, |ladder| modes.rates(ladder).speed),
            accel: modes.get(class.mode).map_or(0.0, |mode| mode.accel),
            drag: modes.get(class.mode).map_or(0.0, |mode| mode.drag),
            gravity: -rates.lift,
            jump_speed: if rates.can_jump { rates.jump_speed } else { 0.0 },
            air_jumps: rates.air_jumps,
            is_analog: true,
        }
    }

    fn place_of(&self, world: &World, entity: Entity) -> Option<DVec3> {
        let (table, row) = world.locate(entity).ok()?;
        let columns = [(KIND, POSITION), (platform::KIND, platform::POSITION), (piece::KIND, piece::POSITION)];
        columns.into_iter().find(|(kind, _)| *kind == table.kind()).map(|(_, column)| table[column][row].into())
    }

    fn marker(&self, world: &World, position: &Value) -> Result<[f64; 3], Faults> {
        Ok(world.resource::<Markers<3>>().one_named_by(position)?.map_or([0.0; 3], |marker| marker.position))
    }

    fn extents(&self, world: &World) -> Vec<Area> {
        let fixtures = Fixture::pieces(world).chain(Fixture::platforms(world)).map(|fixture| fixture.bounds());
        world
            .resource::<Geometry>()
            .bounds()
            .into_iter()
            .chain(fixtures)
            .map(|corners| volume_of(corners).area)
            .collect()
    }

    fn watch(&mut self, world: &World, changes: &mut Vec<Volume>) {
        let key: fn(&Fixture) -> u64 = |fixture| fixture.entity().to_bits();
        let note = &mut |fixture: &Fixture| changes.push(volume_of(fixture.bounds()));
        let revision = world.resource::<Geometry>().revision();
        if self.revision.replace(revision) != Some(revision) {
            self.pieces.update(|| Fixture::pieces(world), key, note);
        }
        self.platforms.update(|| Fixture::platforms(world), key, note);
    }

    fn movers(&self, world: &World) -> Vec<Entity> {
        let mut parked = Fixture::platforms(world).map(|fixture| fixture.entity()).peekable();
        world[platform::KIND].entities().iter().copied().filter(|entity| parked.next_if_eq(entity).is_none()).collect()
    }

    fn survey(&self, world: &World, class: &Class, agent: &Agent, area: Area) -> Vec<Span> {
        let geometry = world.resource::<Geometry>();
        let mut spans = Vec::new();
        let Some([[_, bottom, _], [_, top, _]]) = geometry.extent() else { return spans };
        let around = area.grown(agent.radius + agent.cell);
        let corners = [raised(around.min, bottom - 1.0), raised(around.max, top + 1.0)].map(DVec3::into);
        geometry.view().ignoring(&Ignores::from_bits(class.ignores)).each_triangle(
            corners,
            &mut |corners, material| {
                triangle::add_spans(&mut spans, corners.map(DVec3::from), material, agent, area);
            },
        );
        spans
    }

    fn is_buried(&self, world: &World, class: &Class, point: DVec3) -> bool {
        world.resource::<Geometry>().view().ignoring(&Ignores::from_bits(class.ignores)).is_solid_at(point.into())
    }

    fn is_open(&self, world: &World, class: &Class, from: DVec3, to: DVec3) -> bool {
        let ignores = Ignores::from_bits(class.ignores);
        let view = world.resource::<Geometry>().view().ignoring(&ignores);
        view.raycast(from.into(), (to - from).into(), from.distance(to)).is_none()
    }

    fn ladders(&self, world: &World, _: &Class, area: Area) -> Vec<[DVec3; 2]> {
        let corners = [raised(area.min, -SKY), raised(area.max, SKY)].map(DVec3::into);
        world.resource::<Zones>().each_touching(corners, LADDER).map(|corners| corners.map(DVec3::from)).collect()
    }

    fn recast(&self, rehearsal: &mut Rehearsal, class: &Class, positions: &[[f64; 3]]) -> Result<(), Error> {
        let settings = control::settings(rehearsal, class.size);
        let size = Value::object([("radius", settings.radius.into()), ("height", settings.height.into())]);
        let description = stand_ins(rehearsal, KIND, class, positions.len());
        let description = if class.size == [0.0; 2] { description } else { description.merged(&size) };
        rehearsal.recast(&description, |world| {
            let table = &mut world[KIND];
            table[POSITION].copy_from_slice(positions);
            (0..positions.len()).for_each(|row| table.put(IGNORES, row, class.ignores));
        })
    }
}

fn volume_of([min, max]: [[f64; 3]; 2]) -> Volume {
    Volume::spanning(min.into(), max.into())
}

/// To the next of 16 steps in an octave, so that a crowd of all sizes shares a few graphs. A 0 stands for the `usual`.
fn rounded_up(length: f64, usual: f64) -> f64 {
    const STEP: u64 = 1 << 48;
    if length <= 0.0 || length == usual { 0.0 } else { f64::from_bits(length.to_bits().next_multiple_of(STEP)) }
}
