//! Crowds of mixed sizes among tilting decks and on a planet, under the checker's eye.

use std::fmt;

use lockstride::levels::Mesh;
use lockstride::math::max;
use lockstride::modes::character::{CARRIER, CRUSHED_BY, GROUNDED, HEIGHT, KIND, POSITION, SIZE, UP, WANTED_SIZE};
use lockstride::physics::platform;
use lockstride::{Entity, Game, Name, Random};

use crate::character::{bots, staged};
use crate::checker::{Capsule, Checker, MAX_DEPTH};
use crate::shapes::Block;
use crate::stage::{Stage, planet_zone};
use crate::vector::Vector;
use crate::{Json, json};

/// The radius and the height of a child, of the usual character and of a giant.
const SIZES: [[f64; 2]; 3] = [[0.2, 0.9], [0.3, 1.8], [0.8, 3.0]];
/// Every character is asked for another size about this often, in ticks.
const RESIZE_EVERY: u64 = 200;

/// A deck with a rail, a mast and a step.
const DECK: [Block; 4] = [
    Block::new([-4.0, -0.4, -4.0], [4.0, 0.0, 4.0]),
    Block::new([3.8, 0.0, -4.0], [4.0, 1.0, 4.0]),
    Block::new([-0.2, 0.0, -0.2], [0.2, 4.0, 0.2]),
    Block::new([-4.0, 0.0, -4.0], [-2.0, 0.2, 0.0]),
];

/// A level, and a game on it.
pub struct Trial {
    /// What tables call it.
    pub name: &'static str,
    /// Its characters change their sizes as it is [stepped](Self::step).
    pub game: Game,
    level: Mesh,
}

impl Trial {
    /// Children, adults and giants among the boxes.
    pub fn sizes(bodies: usize) -> Self {
        Self::new("sizes", Stage::boxes(), json!({ "entities": mixed(bodies) }))
    }

    /// The same on a small planet that is strewn with boxes.
    pub fn planet(bodies: usize) -> Self {
        let game = json!({ "data": { "zones": [planet_zone()] }, "entities": mixed(bodies) });
        Self::new("planet", Stage::rocky_planet(), game)
    }

    /// The same in a walled yard of 25 decks. Most roll and pitch, and every fifth tumbles, through the floor too.
    pub fn decks(bodies: usize) -> Self {
        let mut blocks = vec![Block::new([-33.0, -1.0, -33.0], [33.0, 0.0, 33.0])];
        for side in [-36.0, 36.0] {
            blocks.push(Block::around([side, 20.0, 0.0].into(), [8.0, 42.0, 80.0], [0.0; 3]));
            blocks.push(Block::around([0.0, 20.0, side].into(), [80.0, 42.0, 8.0], [0.0; 3]));
        }
        let mesh = Vec::from_iter(blocks.iter().flat_map(Block::triangles)).into();
        let place = |deck: usize, y: f64| [12.0 * (deck % 5) as f64 - 24.0, y, 12.0 * (deck / 5 % 5) as f64 - 24.0];
        let deck = |deck: usize| {
            let boxes = DECK.map(|block| json!({ "min": block.min, "max": block.max }));
            let tumble = if deck % 5 == 4 { [0.3 * (deck / 5) as f64, 0.4, 0.9] } else { [0.0; 3] };
            json!({ "kind": "platform", "mesh": { "boxes": boxes }, "position": place(deck, 0.6), "angularVelocity": tumble })
        };
        let rider = |body: usize| {
            let [radius, height] = SIZES[body % 3];
            let position: [f64; 3] = (Vector::from(place(body, 0.7)) + [1.5, 0.0, 1.5].into()).into();
            json!({ "kind": "character", "position": position, "radius": radius, "height": height, "bot": "wander" })
        };
        let entities = Vec::from_iter((0..25).map(deck).chain((0..bodies).map(rider)));
        Self::new("decks", Stage { name: "decks".into(), mesh, blocks }, json!({ "entities": entities }))
    }

    fn new(name: &'static str, stage: Stage, mut game: Json) -> Self {
        game["kits"] = json!([{ "id": "character.third_person" }]);
        Self { name, game: staged(&stage, &game), level: stage.mesh }
    }

    /// Rocks the decks as a host's physics would, asks some characters for another size, and steps.
    pub fn step(&mut self) {
        let game = &mut self.game;
        let seconds = game.tick() as f64 * game.dt();
        for row in (0..game[platform::KIND].len()).filter(|row| row % 5 != 4) {
            let [roll, pitch] = [1.0, 0.7].map(|rate| 0.1 * libm::sin(rate * (1 + row % 5) as f64 * seconds));
            game.write(platform::KIND, platform::ROTATION, row, &[[roll, 0.0, pitch, 1.0]]).expect("it is a rotation");
        }
        let dice = Random::new(7, game.tick(), Name::new("resize"));
        for row in (0..game[KIND].len())
            .filter(|row| (*row as u64 + game.tick()).is_multiple_of(RESIZE_EVERY))
            .collect::<Vec<_>>()
        {
            let size = SIZES[(3.0 * dice.unit(game[KIND].entities()[row])) as usize];
            game.write(KIND, WANTED_SIZE, row, &[size]).expect("it is a size");
        }
        game.step();
    }

    /// Runs so many ticks, and checks every character in each against the level and every deck near it.
    pub fn soak(mut self, ticks: usize) -> Report {
        let level = Checker::new(&self.level);
        let deck = Checker::new(&Vec::from_iter(DECK.iter().flat_map(Block::triangles)).into());
        let mut report = Report::default();
        let mut last = Moment::of(&self.game);
        for tick in 0..ticks {
            self.step();
            let now = Moment::of(&self.game);
            let table = &self.game[KIND];
            for (row, (before, after)) in last.capsules.iter().zip(&now.capsules).enumerate() {
                let mut judge = |what: &str, checker: &Checker, [before, after]: [Capsule; 2]| {
                    let depth = checker.depth(after);
                    // One that changes size goes the way at the smaller, and may have grown up beside an edge.
                    let Capsule { radius, height, .. } = if after.radius < before.radius { after } else { before };
                    let [from, to] = [before, after]
                        .map(|it| if it.radius > radius { Capsule { radius, height, ..it } } else { it });
                    let is_through = checker.passes_between(from, to);
                    report.deepest = max(report.deepest, depth);
                    if depth > MAX_DEPTH || is_through || !after.feet.is_finite() {
                        let fault = format!("{depth:.3} m deep, through: {is_through}, from {before:?} to {after:?}");
                        report.failures.push(format!("tick {tick}, row {row}, in {what}: {fault}"));
                    }
                };
                judge("the level", &level, [*before, *after]);
                for (old, new) in last.decks.iter().zip(&now.decks) {
                    // A deck passes through whom it has crushed.
                    let has_crushed = last.crushers[row] == new.entity || now.crushers[row] == new.entity;
                    if !has_crushed && (after.feet - new.position).length() < 10.0 {
                        judge("a deck", &deck, [old.localise(*before), new.localise(*after)]);
                    }
                }
                report.ticks += 1;
                report.on_ground += usize::from(table[GROUNDED][row] != 0);
                report.on_deck += usize::from(table[CARRIER][row] != Entity::NONE);
                report.resizes += usize::from(before.radius != after.radius);
                report.crushes += usize::from(last.crushers[row] == Entity::NONE && now.crushers[row] != Entity::NONE);
                report.distance += (after.feet - before.feet).length();
            }
            last = now;
        }
        report
    }
}

fn mixed(bodies: usize) -> [Json; 3] {
    SIZES.map(|[radius, height]| {
        let mut some = bots(bodies / 3);
        some["radius"] = radius.into();
        some["height"] = height.into();
        some
    })
}

/// What the checker saw. Counts are of one body in one tick.
#[derive(Debug, Default)]
pub struct Report {
    /// All that were checked.
    pub ticks: usize,
    /// Those that ended on the ground.
    pub on_ground: usize,
    /// Those that ended on a deck.
    pub on_deck: usize,
    /// Those in which the size changed.
    pub resizes: usize,
    /// Those in which a crush began.
    pub crushes: usize,
    /// The way covered, in metres.
    pub distance: f64,
    /// The deepest overlap, in metres.
    pub deepest: f64,
    /// Each overlap of more than a centimetre, and each pass through a surface.
    pub failures: Vec<String>,
}

impl Report {
    /// The heading of a table of them.
    pub const HEADING: &str =
        "| On ground | On a deck | m/s | Resizes | Crushes | Deepest, mm | Over 1 cm, or through |";
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { resizes, crushes, .. } = self;
        let [on_ground, on_deck] = [self.on_ground, self.on_deck].map(|count| 100 * count / self.ticks);
        let speed = 60.0 * self.distance / self.ticks as f64;
        let deepest = self.deepest * 1e3;
        write!(
            f,
            "| {on_ground}% | {on_deck}% | {speed:.2} | {resizes} | {crushes} | {deepest:.2} | {} |",
            self.failures.len()
        )
    }
}

/// Where everything is between two ticks.
struct Moment {
    capsules: Vec<Capsule>,
    crushers: Vec<Entity>,
    decks: Vec<Deck>,
}

impl Moment {
    fn of(game: &Game) -> Self {
        let table = &game[KIND];
        let capsule = |row: usize| Capsule {
            feet: table[POSITION][row].into(),
            up: Vector::from(table[UP][row].map(f64::from)).unit(),
            radius: table[SIZE][row][0],
            height: table[HEIGHT][row].into(),
        };
        let decks = &game[platform::KIND];
        let deck = |row: usize| Deck {
            entity: decks.entities()[row],
            position: decks[platform::POSITION][row].into(),
            rotation: decks[platform::ROTATION][row],
        };
        Self {
            capsules: (0..table.len()).map(capsule).collect(),
            crushers: table[CRUSHED_BY].to_vec(),
            decks: (0..decks.len()).map(deck).collect(),
        }
    }
}

struct Deck {
    entity: Entity,
    position: Vector,
    rotation: [f64; 4],
}

impl Deck {
    fn localise(&self, capsule: Capsule) -> Capsule {
        let [x, y, z, w] = self.rotation;
        let [feet, up] = [capsule.feet - self.position, capsule.up].map(|it| it.rotated([x, y, z, -w]));
        Capsule { feet, up, ..capsule }
    }
}
