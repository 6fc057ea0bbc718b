//! Bodies that are solid to each other.

mod heaps;
mod invariants;
mod queues;
mod stacks;
mod top_down;

use lockstride::physics::platformer::*;
use lockstride::{Entity, Game, Value};
use lockstride_scenes::platformer::{bots, drawn, hilly, mover, traffic};
use lockstride_scenes::{Json, json, load, run};
use proptest::prelude::*;

use crate::support::*;

const RATES: [usize; 4] = [10, 30, 60, 240];

fn body(position: [f64; 2]) -> Json {
    json!({ "kind": "platformer", "position": position })
}

fn with_config(mut scene: Json, config: Json) -> Json {
    for (key, value) in config.as_object().unwrap() {
        scene["kits"][0]["config"][key] = value.clone();
    }
    scene
}

/// A crowd in a [`hall`].
fn side_view(glyph: impl Fn(usize, usize) -> char, entities: &[Json]) -> Json {
    with_config(with(hall([0.0; 2], glyph), "entities", entities), json!({ "crowd": true }))
}

/// A crowd in a closed room of 80 x 80 tiles.
fn top_down(is_solid: impl Fn(usize, usize) -> bool, entities: &[Json]) -> Json {
    let scene = drawn([80, 80], |x, y| if y % 79 == 0 || is_solid(x, y) { '#' } else { '.' }, entities);
    let walk = json!({ "gravity": 0, "vertical": true, "jump": false, "speed": 5, "verticalSpeed": 5 });
    with_config(scene, json!({ "crowd": true, "modes": { "walk": walk } }))
}

/// A wall in column 40, with a door in row 40.
fn wall_with_door(x: usize, y: usize) -> bool {
    x == 40 && y != 40
}

fn stack(x: f64, floor: f64, count: u32) -> Vec<Json> {
    (0..count).map(|n| body([x, floor - BODY[1] * f64::from(n + 1)])).collect()
}

/// Each solver at each rate, and that rate.
fn variants(scene: Json) -> impl Iterator<Item = (Json, usize)> {
    each_solver(scene).into_iter().flat_map(|scene| RATES.map(|rate| (with(scene.clone(), "tickRate", rate), rate)))
}

/// How far the two that overlap most do so.
fn overlap_of(game: &Game) -> f64 {
    let sizes = game[KIND].entities().iter().map(|body| size_of(game, *body).unwrap());
    let mut boxes: Vec<_> = game[KIND][POSITION].iter().zip(sizes).collect();
    boxes.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let mut depths = vec![0.0];
    for (n, (a, a_size)) in boxes.iter().enumerate() {
        for (b, b_size) in boxes[n + 1..].iter().take_while(|(b, _)| b[0] < a[0] + a_size[0]) {
            let sides = [0, 1].map(|axis| [a[axis] + a_size[axis] - b[axis], b[axis] + b_size[axis] - a[axis]]);
            depths.extend(sides.into_iter().flatten().min_by(f64::total_cmp));
        }
    }
    depths.into_iter().max_by(f64::total_cmp).unwrap()
}

/// A game whose every step must leave its bodies apart, and out of the tiles.
struct Throng {
    game: Game,
    bodies: Vec<Entity>,
    events: Vec<(Entity, &'static str)>,
}

impl Throng {
    fn new(scene: &Json) -> Self {
        let game = load(scene);
        Self { bodies: game[KIND].entities().to_vec(), game, events: Vec::new() }
    }

    fn hold(&mut self, body: usize, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.bodies[body], action, value).unwrap();
        self
    }

    /// Each steers its middle at a point, until it is past the wall in column 40, and then on to the right.
    fn steer_at(&mut self, [x, y]: [f64; 2]) -> &mut Self {
        for n in 0..self.bodies.len() {
            let at = self.state(n);
            let way = if at.x > 40.0 { [1.0, 0.0] } else { [x - at.x - 0.35, at.y + 0.45 - y].map(|it| it / 100.0) };
            self.hold(n, "move_x", way[0] as f32).hold(n, "move_y", way[1] as f32);
        }
        self
    }

    #[track_caller]
    fn run(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            self.game.step();
            assert_sound(&self.game);
            let overlap = overlap_of(&self.game);
            assert!(overlap < 1e-4, "two overlap by {overlap} after tick {}", self.game.tick());
            self.events.extend(self.game.events().map(|event| (event.entity(), event.topic())));
        }
        self
    }

    fn state(&self, body: usize) -> State {
        State::of(&self.game, self.bodies[body])
    }

    fn count(&self, body: usize, topic: &str) -> usize {
        self.events.iter().filter(|event| **event == (self.bodies[body], topic)).count()
    }

    #[track_caller]
    fn assert_still(&mut self) {
        let before = self.game[KIND][POSITION].to_vec();
        for _ in 0..20 {
            self.run(1);
            before.iter().enumerate().for_each(|(n, position)| self.state(n).assert_at(*position));
        }
    }
}
