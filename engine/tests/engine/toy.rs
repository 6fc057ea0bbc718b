//! A kit of bouncing balls that uses every part of the engine.

use lockstride_engine::{
    BUTTONS, Column, Context, Entity, Error, Faults, Game, Input, Kit, Name, Phase, Random, Setup, World, columns,
    query, record,
};
use serde::{Deserialize, Serialize};

pub(crate) const BALL: &str = "ball";
const MOVE_X: Column<f32> = Column::new("input.move_x@1");

columns! {
    fn ball_columns();

    /// Where it is,
    /// with y up.
    pub(crate) const POSITION: [f64; 2] = "ball.position@1", unit = "m", range = [-1e6, 1e6];
    pub(crate) const RISE: f64 = "ball.rise@1";
    pub(crate) const GRIP: f32 = "ball.grip@1", default = 0.7, range = [0.7, 1.1];
    pub(crate) const HELD: u8 = "ball.held@1", read_only = true;
}

query! {
    struct Ball in Balls { position: [f64; 2] = POSITION, rise: f64 = RISE, held: u8 = HELD }
}

record! {
    pub(crate) struct Landed = "toy.landed" { pub(crate) speed: f64 }
    pub(crate) struct Jump = "toy.jump" { pub(crate) speed: f64 }
}

/// State outside the columns.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Landings(pub(crate) u64);

/// A cache of the registry `winds`: the sum of their forces.
pub(crate) struct Wind(pub(crate) f64);

#[derive(Deserialize)]
struct WindEntry {
    #[serde(rename = "id")]
    _id: String,
    force: f64,
}

#[derive(Deserialize)]
struct Keys {
    #[serde(default)]
    position: [f64; 2],
}

pub(crate) struct Toy;

impl Kit for Toy {
    fn id(&self) -> &str {
        "toy"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.kind(BALL);
        setup.columns(BALL, ball_columns());
        setup.actions(BALL, &["jump", "duck"], &["move_x", "look"]);
        setup.spawner(BALL, |_, keys| {
            let Keys { position } = keys.read()?;
            Ok(move |world: &mut World, rows: std::ops::Range<usize>| world[BALL][POSITION][rows].fill(position))
        });
        setup.state("toy.landings", Landings::default());
        setup.resource(Wind(0.0));
        setup.registry("winds", |world, entries| {
            let forces = entries.iter().map(|entry| entry.read().map(|wind: WindEntry| wind.force));
            world.resource_mut::<Wind>().0 = forces.sum::<Result<f64, _>>()?;
            Ok(())
        });
        setup.event::<Landed>();
        setup.event::<Jump>();
        setup.hook::<Jump>(&["speed"]);
        setup.listen(|cx, _, _: Landed| cx.state_mut::<Landings>().0 += 1);
        setup.system("toy.move", Phase::Move, fly);
        setup.entity_service("toy.kick", BALL, |cx, ball, (speed,): (f64,)| {
            cx.emit(ball, Jump { speed });
            if speed < 0.0 {
                return Err(Error::Invalid("a kick goes up".into()));
            }
            Ok(std::mem::replace(cx.get_mut(ball, RISE)?, speed))
        });
        Ok(())
    }
}

fn fly(cx: &mut Context) {
    cx.parallel(BALL, 16, Balls::query(), |mut balls, chunk| {
        let world = chunk.world();
        let rows = chunk.rows();
        let buttons = &world[BALL][BUTTONS][rows.clone()];
        let move_x = &world[BALL][MOVE_X][rows];
        for (row, &entity) in chunk.entities().iter().enumerate() {
            let mut ball = balls.get(row);
            let held = (buttons[row] & 1) as u8;
            if held > ball.held {
                chunk.defer(entity, Jump { speed: 1.0 + world.random(Name::new("toy.jump")).unit(entity) });
            }
            ball.held = held;
            ball.position[0] += (f64::from(move_x[row]) + world.resource::<Wind>().0) * world.dt();
            if ball.position[1] > 0.0 || ball.rise > 0.0 {
                ball.rise -= 20.0 * world.dt();
                ball.position[1] += ball.rise * world.dt();
                if ball.position[1] <= 0.0 {
                    chunk.emit(entity, Landed { speed: -ball.rise });
                    ball.position[1] = 0.0;
                    ball.rise = 0.0;
                }
            }
            balls.set(row, ball);
        }
    });
    cx.each_deferred(|cx, ball, jump: Jump| {
        if let Ok(jump) = cx.ask(ball, jump) {
            *cx.get_mut(ball, RISE).unwrap() = jump.speed;
            cx.emit(ball, jump);
        }
    });
}

/// Gives every ball an input that follows from the tick and `seed`.
pub(crate) fn play(game: &mut Game, seed: u64) {
    let random = Random::new(seed, game.tick(), Name::new("play"));
    let input = |ball: &Entity| {
        let mut input = Input { buttons: random.bits(*ball).is_multiple_of(8).into(), ..Input::default() };
        input.axes[0] = random.unit(*ball) as f32 - 0.5;
        input
    };
    let inputs: Vec<_> = game[BALL].entities().iter().map(input).collect();
    game.set_inputs(BALL, &inputs).unwrap();
}
