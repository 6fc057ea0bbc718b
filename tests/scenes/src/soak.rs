//! Wanderers under the checker's eye.

use std::fmt;

use lockstride::math::max;
use lockstride::modes::character::{GROUNDED, KIND, POSITION, VELOCITY};
use lockstride::{Game, Value};

use crate::character::{Controls, controls, crowd};
use crate::checker::{Capsule, Checker, Fault, Watch};
use crate::json;
use crate::stage::Stage;
use crate::vector::Vector;

/// How far below the level a body has left it for good, in metres.
const ABYSS: f64 = 5.0;

/// What the checker saw of a crowd, whichever mover moved it. Counts are of one body in one tick.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// All that were checked.
    pub ticks: usize,
    /// Those that ended on walkable ground.
    pub on_ground: usize,
    /// Those in which a stall would have been noticed.
    pub walking: usize,
    /// The horizontal way covered, in metres.
    pub distance: f64,
    /// The deepest overlap, in metres.
    pub deepest: f64,
    /// Those that ended too deep in the level.
    pub penetrations: usize,
    /// Those that passed through a surface, or ended at no number.
    pub escapes: usize,
    /// Those with no progress on open ground.
    pub stalls: usize,
}

impl Tally {
    /// Counts what a watch has just observed of a body that moved by `moved`.
    pub fn add(&mut self, watch: &Watch, moved: Vector, fault: Option<Fault>) {
        self.ticks += 1;
        self.on_ground += usize::from(watch.is_on_ground());
        self.walking += usize::from(watch.is_walking());
        self.distance += moved.flat().length();
        self.deepest = max(watch.depth(), self.deepest);
        match fault {
            Some(Fault::Penetration(_)) => self.penetrations += 1,
            Some(Fault::Through | Fault::NotFinite) => self.escapes += 1,
            Some(Fault::Stall) => self.stalls += 1,
            None => {}
        }
    }

    /// A count as a percentage of all.
    pub fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.ticks as f64
    }

    /// The mean horizontal speed at 60 Hz, in m/s.
    pub fn speed(&self) -> f64 {
        60.0 * self.distance / self.ticks as f64
    }
}

/// A body's state between two ticks.
#[derive(Clone, Copy)]
struct State {
    position: [f64; 3],
    velocity: [f64; 3],
    is_grounded: bool,
}

impl State {
    fn of(game: &Game, row: usize) -> Self {
        let table = &game[KIND];
        Self { position: table[POSITION][row], velocity: table[VELOCITY][row], is_grounded: table[GROUNDED][row] != 0 }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "position {:?}, velocity {:?}, grounded {}", self.position, self.velocity, self.is_grounded)
    }
}

/// A fault, which prints with all that it takes to make it happen again.
pub struct Failure {
    fault: Fault,
    tick: u64,
    row: usize,
    controls: Controls,
    before: State,
    after: State,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fault, tick, row, controls: Controls { velocity, jump }, before, after } = self;
        let [move_x, move_y] = [velocity.x, -velocity.z].map(|part| (part / crate::character::SPEED) as f32);
        writeln!(f, "{fault:?} in tick {tick}, row {row}, with move_x {move_x}, move_y {move_y}, jump {jump}")?;
        write!(f, "  before: {before}\n  after:  {after}")
    }
}

/// The outcome of a soak.
#[derive(Default)]
pub struct Report {
    /// All that the checker saw.
    pub tally: Tally,
    /// How often a body walked off the level. Each is replaced, so that open levels keep their crowd.
    pub falls: usize,
    /// The first fault of each body that had any.
    pub failures: Vec<Failure>,
}

struct Wanderer {
    start: [f64; 3],
    watch: Watch,
    has_failed: bool,
}

/// Runs so many wanderers for so many ticks, and checks every one of them in every tick.
pub fn soak(stage: &Stage, bodies: usize, ticks: usize) -> Report {
    let mut game = crowd(stage, bodies);
    let checker = Checker::new(&stage.mesh);
    let mut report = Report::default();
    let abyss = stage.mesh.bounds().expect("there was room for a crowd")[0][1] - ABYSS;
    let wanderer = |start| Wanderer { start, watch: Watch::new(Capsule::at(start)), has_failed: false };
    let mut wanderers: Vec<_> = game[KIND][POSITION].iter().copied().map(wanderer).collect();
    for _ in 0..ticks {
        let tick = game.tick();
        let before: Vec<_> = (0..bodies).map(|row| State::of(&game, row)).collect();
        game.step();
        for (row, (body, controls)) in wanderers.iter_mut().zip(controls(&game)).enumerate() {
            let before = before[row];
            let after = State::of(&game, row);
            let fault = body.watch.observe(&checker, Capsule::at(after.position), controls.velocity * game.dt());
            report.tally.add(&body.watch, Vector::from(after.position) - before.position.into(), fault);
            if let Some(fault) = fault.filter(|_| !body.has_failed) {
                report.failures.push(Failure { fault, tick, row, controls, before, after });
                body.has_failed = true;
            }
        }
        while let Some(row) = game[KIND][POSITION].iter().position(|position| position[1] < abyss) {
            let start = wanderers.swap_remove(row).start;
            replace(&mut game, row, start);
            wanderers.push(wanderer(start));
            report.falls += 1;
        }
    }
    report
}

/// The last row takes the place of the old body, and the new one comes last.
fn replace(game: &mut Game, row: usize, start: [f64; 3]) {
    game.despawn(game[KIND].entities()[row]).expect("it lives");
    let description = json!({ "kind": "character", "position": start, "bot": "wander" });
    game.spawn(&Value::of(&description)).expect("one has just left");
}
