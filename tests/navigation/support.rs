use glam::DVec3;
use lockstride::modes::character;
use lockstride::navigation::{Arrived, STATUS, Unreachable, WALKING};
use lockstride::physics::platformer;
use lockstride::{Entity, Error, Game, Name, Random, Value};
use lockstride_scenes::{Json, json, load};

pub(crate) fn block(min: [f64; 3], max: [f64; 3]) -> Json {
    json!({ "min": min, "max": max })
}

pub(crate) fn floor(half: f64) -> Json {
    block([-half, -1.0, -half], [half, 0.0, half])
}

/// A 3D game with a solid crowd and nobody in it.
pub(crate) fn yard(boxes: Vec<Json>) -> Json {
    let kits =
        json!([{ "id": "character.third_person", "config": { "crowd": true } }, { "id": "navigation", "config": {} }]);
    json!({ "kits": kits, "level": { "boxes": boxes }, "entities": [] })
}

pub(crate) fn with(mut scene: Json, entity: Json) -> Json {
    scene["entities"].as_array_mut().unwrap().push(entity);
    scene
}

pub(crate) fn walker(position: [f64; 3], goal: [f64; 3]) -> Json {
    json!({ "kind": "character", "position": position, "goal": goal })
}

/// The same with a `player` on its way.
pub(crate) fn errand(boxes: Vec<Json>, position: [f64; 3], goal: [f64; 3]) -> Json {
    with(yard(boxes), json!({ "name": "player", "kind": "character", "position": position, "goal": goal }))
}

pub(crate) fn call(game: &mut Game, service: &str, entity: Option<&str>, args: Json) -> Result<Json, Error> {
    let entity = entity.map(|name| game.find(name).unwrap());
    game.call(service, entity, Value::of(&args).as_list().unwrap()).map(|answer| json!(answer))
}

/// In 2D its z is 0.
pub(crate) fn place(game: &Game, body: Entity) -> DVec3 {
    let flat = |[x, y]: [f64; 2]| [x, y, 0.0];
    game.get(body, character::POSITION).or_else(|_| game.get(body, platformer::POSITION).map(flat)).unwrap().into()
}

pub(crate) fn bodies(game: &Game) -> Vec<Entity> {
    game.table(character::KIND).or_else(|_| game.table(platformer::KIND)).unwrap().entities().to_vec()
}

/// What came of the orders in a game.
#[derive(Debug, Default)]
pub(crate) struct Journey {
    pub(crate) arrived: Vec<Entity>,
    pub(crate) unreachable: Vec<Entity>,
    /// Of the first body, tick by tick.
    pub(crate) trail: Vec<DVec3>,
}

impl Journey {
    /// Until nobody is on the way, and for half a second more.
    #[track_caller]
    pub(crate) fn of(game: &mut Game, most_seconds: f64) -> Self {
        let mut journey = Self::default();
        journey.step(game);
        let walking = |game: &Game| {
            bodies(game).into_iter().filter(|body| game.get(*body, STATUS).unwrap() == WALKING).collect::<Vec<_>>()
        };
        while let [first, rest @ ..] = &walking(game)[..] {
            let seconds = journey.trail.len() as f64 * game.dt();
            assert!(
                seconds < most_seconds,
                "one at {} and {} more are still on their way",
                place(game, *first),
                rest.len()
            );
            journey.step(game);
        }
        (0..game.tick_rate() as usize / 2).for_each(|_| journey.step(game));
        journey
    }

    #[track_caller]
    pub(crate) fn in_scene(scene: &Json) -> Self {
        Self::of(&mut load(scene), 90.0)
    }

    pub(crate) fn step(&mut self, game: &mut Game) {
        game.step();
        for event in game.events() {
            self.arrived.extend(event.get::<Arrived>().map(|_| event.entity()));
            self.unreachable.extend(event.get::<Unreachable>().map(|_| event.entity()));
        }
        self.trail.push(place(game, bodies(game)[0]));
    }

    pub(crate) fn end(&self) -> DVec3 {
        *self.trail.last().unwrap()
    }

    pub(crate) fn length(&self) -> f64 {
        self.trail.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }

    pub(crate) fn counts(&self) -> [usize; 2] {
        [self.arrived.len(), self.unreachable.len()]
    }

    #[track_caller]
    pub(crate) fn assert_arrives_at(&self, goal: [f64; 3]) {
        assert!(
            self.counts() == [1, 0] && self.end().distance(goal.into()) < 0.3,
            "{:?}, and it ends at {}",
            self.counts(),
            self.end()
        );
    }

    /// It has not even set out.
    #[track_caller]
    pub(crate) fn assert_never_tried(&self) {
        assert!(self.counts() == [0, 1] && self.length() < 0.2, "{:?}, and it ends at {}", self.counts(), self.end());
    }
}

/// Seeded numbers.
pub(crate) struct Dice(Random, u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Random::new(seed, 0, Name::new("navigation")), 0)
    }

    pub(crate) fn between(&mut self, least: f64, most: f64) -> f64 {
        self.1 += 1;
        least + (most - least) * self.0.fork(self.1).unit(Entity::NONE)
    }
}

/// Turned boxes of all heights on a floor with a side of 40 m: walls, steps, and things to jump on.
pub(crate) fn rubble(dice: &mut Dice, count: usize) -> Vec<Json> {
    let mut boxes = vec![floor(20.0)];
    for _ in 0..count {
        let [x, z] = [(); 2].map(|()| dice.between(-18.0, 14.0));
        let [width, depth] = [(); 2].map(|()| dice.between(0.3, 5.0));
        let top = dice.between(0.1, 2.6);
        boxes.push(
            json!({ "min": [x, 0, z], "max": [x + width, top, z + depth], "rotation": [0, dice.between(0.0, 3.0), 0] }),
        );
    }
    boxes
}
