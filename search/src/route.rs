//! A way to the goal, as a script.

use lockstride_engine::{Error, Game, Input, Source, Table, Value};
use lockstride_schema::{Instruction, read_script};

use crate::{End, Player, Referee, kinds};

/// A script of input alone, which has taken the player of a fresh game to a goal and past no hazard.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// JSON Lines, as `lockstride run --script` takes them. The last line lets go of everything.
    pub script: String,
    /// The steps that it takes.
    pub ticks: u64,
    /// The player's input in each of those.
    pub inputs: Vec<Input>,
    /// Its position at the start, and after each.
    pub path: Vec<Vec<f64>>,
}

impl Route {
    /// Plays inputs that are each held for so many ticks, from the text of their script.
    pub(crate) fn verify(game: &mut Game, player: &Player, held: &[Input], ticks: u32) -> Result<Self, Error> {
        let mut inputs = Vec::from_iter(held.iter().flat_map(|input| std::iter::repeat_n(*input, ticks as usize)));
        let first = (game.tick(), game.input(player.entity)?);
        let source = Source::new("the script", write(&game[player.kind], first, &inputs))?;
        let mut lines = read_script(&source)?.into_iter().peekable();
        let referee = Referee::new(game);
        let position = kinds::position_column(player);
        let mut path = vec![game.value(player.entity, position)?.read()?];
        for done in 1..=inputs.len() {
            while let Some(line) = lines.next_if(|line| line.tick <= game.tick()) {
                let Instruction::Input(actions) = line.instruction else { continue };
                actions.iter().try_for_each(|(action, value)| game.set_action(player.entity, action, *value))?;
            }
            game.step();
            path.extend(game.value(player.entity, position).ok().and_then(|value| value.read().ok()));
            match referee.end_of(game, player.entity) {
                None => continue,
                Some(End::Goal) => inputs.truncate(done),
                Some(_) => break,
            }
            return Ok(Self { script: write(&game[player.kind], first, &inputs), ticks: done as u64, inputs, path });
        }
        Err(Error::Invalid(
            "the route that was found fails in a fresh game: a kit has state outside the snapshot, or understates its \
             `coupling`"
                .into(),
        ))
    }
}

/// A line for each tick in which an action changes, from a tick and the input then.
fn write(table: &Table, (first_tick, mut last): (u64, Input), inputs: &[Input]) -> String {
    let names = table.layout().axes.iter().chain(&table.layout().buttons);
    let actions = Vec::from_iter(names.filter_map(|name| Some((name, table.action(name).ok()?))));
    let mut script = String::new();
    for (input, tick) in inputs.iter().chain([&Input::default()]).zip(first_tick..) {
        let changed = actions.iter().filter(|(_, action)| input.get(*action) != last.get(*action));
        let members = changed.map(|(name, action)| format!("{}: {}", Value::from(name.as_str()), input.get(*action)));
        let members = Vec::from_iter(members).join(", ");
        if !members.is_empty() || tick == first_tick + inputs.len() as u64 {
            script += &format!("{{\"tick\": {tick}, \"input\": {{{members}}}}}\n");
        }
        last = *input;
    }
    script
}
