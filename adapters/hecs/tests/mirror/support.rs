use lockstride_engine::{Column, Entity, Faults, Game, Kit, Loader, Phase, Setup, Value, columns};
use lockstride_hecs::{Link, Mirror, Refusals, hecs};

pub(crate) const MOTE: &str = "mote";
pub(crate) const MOVE_X: Column<f32> = Column::new("input.move_x@1");

columns! {
    fn columns();

    pub(crate) const POSITION: [f64; 2] = "mote.position@1";
    pub(crate) const HEALTH: f32 = "mote.health@1", default = 100.0, range = [0.0, 100.0];
    pub(crate) const AGE: u32 = "mote.age@1", read_only = true;
}

/// Motes drift by steps that no `f32` holds, and a step removes those with no health. Rocks stay.
struct Motes;

impl Kit for Motes {
    fn id(&self) -> &str {
        "motes"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        for kind in [MOTE, "rock"] {
            setup.kind(kind);
            setup.columns(kind, columns());
        }
        setup.actions(MOTE, &[], &["move_x"]);
        setup.system("motes.drift", Phase::Move, |cx| {
            let (positions, moves, ages) = cx[MOTE].query((POSITION, MOVE_X, AGE));
            for ((position, move_x), age) in positions.iter_mut().zip(moves).zip(ages) {
                *position = [position[0] + f64::from(*move_x), position[1] + 0.1];
                *age += 1;
            }
            while let Some(row) = cx[MOTE][HEALTH].iter().position(|health| *health == 0.0) {
                cx.despawn(cx[MOTE].entities()[row]).unwrap();
            }
        });
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position(pub(crate) [f32; 2]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Health(pub(crate) f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Age(pub(crate) u32);

/// A component that no mirror knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite(pub(crate) u32);

pub(crate) fn narrowed(position: [f64; 2]) -> Position {
    Position(position.map(|part| part as f32))
}

/// A description of an entity at `x`.
pub(crate) fn at(x: f64) -> Value {
    Value::object([("columns", Value::object([(POSITION.name(), [x, 0.0].into_iter().collect())]))])
}

pub(crate) fn spawn(game: &mut Game, kind: &str, x: f64) -> Entity {
    game.spawn(&at(x).merged(&Value::object([("kind", kind.into())]))).unwrap()[0]
}

/// Mote `n` is at x = `n`.
pub(crate) fn game(motes: u32) -> Game {
    let mut game = Loader::new().kit(Motes).load_str(r#"{"kits": [{"id": "motes"}]}"#).unwrap();
    for x in 0..motes {
        spawn(&mut game, MOTE, x.into());
    }
    game
}

pub(crate) fn mirror(kind: &str) -> Mirror {
    Mirror::new(kind)
        .read_write(POSITION, narrowed, |position| position.0.map(f64::from))
        .read_write(HEALTH, Health, |health| health.0)
        .read(AGE, Age)
}

pub(crate) struct Host {
    pub(crate) game: Game,
    pub(crate) ecs: hecs::World,
    pub(crate) mirror: Mirror,
}

impl Host {
    /// It has pulled once.
    pub(crate) fn new(motes: u32) -> Self {
        Self::with(motes, mirror(MOTE))
    }

    pub(crate) fn with(motes: u32, mirror: Mirror) -> Self {
        let mut host = Self { game: game(motes), ecs: hecs::World::new(), mirror };
        host.pull();
        host
    }

    pub(crate) fn pull(&mut self) {
        self.mirror.pull(&self.game, &mut self.ecs).unwrap();
    }

    pub(crate) fn push(&mut self) -> Result<(), Refusals> {
        self.mirror.push(&mut self.game, &mut self.ecs)
    }

    /// A row's entity and its twin.
    pub(crate) fn pair(&self, row: usize) -> (Entity, hecs::Entity) {
        let entity = self.game[MOTE].entities()[row];
        (entity, self.mirror.twin(entity).unwrap())
    }

    pub(crate) fn get<C: hecs::Component + Copy>(&self, twin: hecs::Entity) -> C {
        *self.ecs.get::<&C>(twin).unwrap()
    }

    pub(crate) fn set(&mut self, twin: hecs::Entity, component: impl hecs::Component) {
        self.ecs.insert_one(twin, component).unwrap();
    }

    /// Each mote has one twin with its values, and there are no other links.
    #[track_caller]
    pub(crate) fn assert_in_step(&self) {
        let table = &self.game[MOTE];
        assert_eq!(self.ecs.query::<&Link>().iter().count(), table.len());
        for row in 0..table.len() {
            let (entity, twin) = self.pair(row);
            assert_eq!(self.ecs.get::<&Link>(twin).unwrap().entity(), entity);
            assert_eq!(self.get::<Position>(twin), narrowed(table[POSITION][row]));
            assert_eq!((self.get(twin), self.get(twin)), (Health(table[HEALTH][row]), Age(table[AGE][row])));
        }
    }
}
