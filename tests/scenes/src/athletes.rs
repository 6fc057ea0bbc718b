//! Bots that use every move of the traversal and flight kits, and a soak of them under the checker.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use lockstride::math::{max, min};
use lockstride::modes::character::{HEIGHT, KIND, MODE, MODE_SEQ, POSITION};
use lockstride::modes::moves::state::{DONE, STAGE};
use lockstride::modes::{Modes, Zones};
use lockstride::traversal::STAMINA;
use lockstride::{Entity, Game, Name, Value};

use crate::character::staged;
use crate::checker::{Capsule, Checker, MAX_DEPTH};
use crate::stage::Stage;
use crate::vector::Vector;
use crate::{Json, json};

/// The modes of all the moves.
pub const MOVES: [&str; 9] = ["climb", "ledge", "swim", "glide", "slide", "dash", "grapple", "grind", "fly"];

/// After so many ticks in one mode a bot tries to leave it, and after twice as many it is stuck.
const PATIENCE: u32 = 240;

/// A game's `kits`, with every move on.
pub fn kits() -> Json {
    json!([
        { "id": "character.third_person" },
        { "id": "movement.traversal" },
        { "id": "movement.flight", "config": { "moves": { "fly": { "action": "fly" } } } },
    ])
}

/// Gives a game pools, updraughts and rails, at the places where some of its characters are.
///
/// # Panics
/// If it lacks the traversal kit.
pub fn furnish(game: &mut Game) {
    let places: Vec<_> = game[KIND][POSITION].iter().step_by(4).take(60).map(|feet| Vector::from(*feet)).collect();
    for (index, feet) in places.into_iter().enumerate() {
        let id = format!("n{index}");
        let at = |x: f64, y: f64, z: f64| <[f64; 3]>::from(feet + [x, y, z].into());
        let (registry, entry) = match index % 6 {
            0 => (
                "zones",
                json!({ "id": id, "shape": "box", "center": at(0., -1., 0.), "size": [4, 5.2, 4], "tags": ["water"] }),
            ),
            1 => (
                "zones",
                json!({ "id": id, "shape": "sphere", "center": at(0., 6., 0.), "radius": 5, "wind": [2, 5, 0] }),
            ),
            2 | 3 => ("rails", json!({ "id": id, "points": [at(-5., 1.1, 1.), at(0., 0.6, 1.), at(5., 0.2, 2.)] })),
            _ => {
                let points = [at(2., 0.4, 0.), at(0., 0.9, 2.), at(-2., 0.4, 0.), at(0., 0.7, -2.)];
                ("rails", json!({ "id": id, "points": points, "closed": true, "curved": true }))
            }
        };
        game.register(registry, &Value::of(&entry)).expect("the entry is sound");
    }
}

/// A crowd whose input is made here.
pub struct Athletes {
    /// Their game.
    pub game: Game,
    starts: Vec<[f64; 3]>,
    /// The least and the greatest corner of where they may go before they are put back.
    range: [Vector; 2],
    /// Each one's `MODE_SEQ`, and for how many ticks it has had that.
    stays: Vec<(u32, u32)>,
}

impl Athletes {
    /// So many, scattered over a stage.
    ///
    /// # Panics
    /// If it has no place to stand.
    pub fn new(stage: &Stage, count: usize) -> Self {
        let crowd = json!({ "kind": "character", "count": count, "position": "scatter" });
        let game = staged(stage, &json!({ "seed": 7, "kits": kits(), "entities": [crowd] }));
        Self::of(game, stage.mesh.bounds().expect("there was room for a crowd"))
    }

    /// The characters of a game that has [`kits`], and a level with these bounds.
    pub fn of(mut game: Game, bounds: [[f64; 3]; 2]) -> Self {
        furnish(&mut game);
        let count = game[KIND].len();
        let [least, most] = bounds.map(Vector::from);
        let range = [least - [5.0; 3].into(), most + [5.0, 50.0, 5.0].into()];
        Self { starts: game[KIND][POSITION].to_vec(), game, range, stays: vec![(0, 0); count] }
    }

    /// The id of a row's mode.
    pub fn mode(&self, row: usize) -> &str {
        self.game.resource::<Modes>().get(self.game[KIND][MODE][row]).map_or("", |mode| &mode.id)
    }

    /// Sets every input and makes a step. Returns where each began it.
    pub fn step(&mut self) -> Vec<[f64; 3]> {
        self.prepare();
        let starts = self.game[KIND][POSITION].to_vec();
        self.advance();
        starts
    }

    /// The first half of that: the inputs, and the way home for those that have strayed.
    pub fn prepare(&mut self) {
        for (row, entity) in self.game[KIND].entities().to_vec().into_iter().enumerate() {
            let feet = Vector::from(self.game[KIND][POSITION][row]);
            if [feet - self.range[0], self.range[1] - feet].iter().any(|room| min(min(room.x, room.y), room.z) < 0.0) {
                let home = [Value::of(&self.starts[row])];
                self.game.call("character.control.teleport", Some(entity), &home).expect("it lives");
            }
            self.drive(row, entity);
        }
    }

    /// The second half.
    pub fn advance(&mut self) {
        self.game.step();
        for (stay, seq) in self.stays.iter_mut().zip(&self.game[KIND][MODE_SEQ]) {
            *stay = (*seq, if stay.0 == *seq { stay.1 + 1 } else { 0 });
        }
    }

    fn drive(&mut self, row: usize, entity: Entity) {
        let random = self.game.random(Name::new("athletes"));
        let die = |number: u64| random.fork(number).unit(entity);
        let exit = match self.mode(row) {
            _ if self.stays[row].1 < PATIENCE => "",
            "climb" | "ledge" | "grind" => "crouch",
            "glide" | "grapple" => "jump",
            "fly" => "fly",
            _ => "",
        };
        let mut input = self.game.input(entity).expect("it lives");
        let table = &self.game[KIND];
        let action = |name: &str| table.action(name).expect("the kits have it");
        if die(0) < 1.0 / 90.0 || self.game.tick() == 0 {
            input.set(action("move_y"), f32::from(die(1) < 0.9));
            input.set(action("look_yaw"), (TAU * die(2)) as f32);
            input.set(action("look_pitch"), (1.5 * die(3) - 0.3) as f32);
        }
        // How often each is pressed and let go, in a second.
        let buttons = [
            ("jump", 0.7, 9.),
            ("dash", 0.15, 30.),
            ("grapple", 0.2, 1.),
            ("reel", 0.5, 1.),
            ("fly", 0.04, 30.),
            ("sprint", 0.2, 1.),
            ("crouch", 0.05, 3.),
        ];
        for ((name, presses, releases), number) in buttons.into_iter().zip(4..) {
            let is_down = input.get(action(name)) != 0.0;
            let flips = name == exit || die(number) < if is_down { releases } else { presses } / 60.0;
            input.set(action(name), f32::from(is_down != flips));
        }
        self.game.set_input(entity, input).expect("it is finite");
        if die(20) < 1.0 / 900.0 {
            self.game.set(entity, STAMINA, 100.0 * die(21)).expect("it is in range");
        }
    }
}

/// The outcome of a soak.
#[derive(Default)]
pub struct Report {
    /// The ticks that bodies spent in each mode.
    pub ticks: BTreeMap<String, usize>,
    /// The deepest overlap, in metres.
    pub deepest: f64,
    /// The first fault of each body that had any: too deep, through a surface, or stuck in a mode.
    pub failures: BTreeMap<usize, String>,
    /// Whether other numbers of threads came to the same hash.
    pub is_repeatable: bool,
}

/// Runs so many athletes for so many ticks, and checks every one of them in every tick.
///
/// # Panics
/// If the stage has no place to stand, or threads will not start.
pub fn soak(stage: &Stage, bodies: usize, ticks: usize, other_threads: &[usize]) -> Report {
    let mut crowd = Athletes::new(stage, bodies);
    let checker = Checker::new(&stage.mesh);
    let mut report = Report::default();
    for tick in 0..ticks {
        for (row, start) in crowd.step().into_iter().enumerate() {
            let mode = crowd.mode(row);
            let table = &crowd.game[KIND];
            let feet = table[POSITION][row];
            let height = table[HEIGHT][row].into();
            let depth = checker.depth(Capsule { height, ..Capsule::at(feet) });
            let moved = Vector::from(feet) - start.into();
            // A longer move may have bent round a corner.
            let is_through =
                moved.length() < 0.55 && checker.passes_through(Capsule { height, ..Capsule::at(start) }, feet.into());
            // A swimmer finds that it has left the water in the step after it did.
            let is_dry = || crowd.game.resource::<Zones>().depth(start, &[Name::new("water")]).is_none();
            let is_stuck = crowd.stays[row].1 > 2 * PATIENCE
                && mode != "walk"
                && (mode != "swim" || is_dry() && table[STAGE][row] != DONE);
            if depth > MAX_DEPTH || is_through || is_stuck || !moved.is_finite() {
                let fault = format!("depth {depth}, through {is_through}, stuck {is_stuck}");
                report
                    .failures
                    .entry(row)
                    .or_insert(format!("{fault}, in {mode} in tick {tick}, from {start:?} to {feet:?}"));
            }
            report.deepest = max(report.deepest, depth);
            *report.ticks.entry(mode.into()).or_default() += 1;
        }
    }
    report.is_repeatable = other_threads.iter().all(|threads| {
        let mut twins = Athletes::new(stage, bodies);
        twins.game.set_threads(*threads).expect("the threads start");
        (0..ticks).for_each(|_| drop(twins.step()));
        twins.game.hash() == crowd.game.hash()
    });
    report
}
