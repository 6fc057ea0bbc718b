//! Playing a script.

use std::collections::VecDeque;
use std::path::Path;

use lockstride::schema::{Instruction, ScriptLine, read_script};
use lockstride::{Entity, Error, Fault, Faults, Game, Input, Loader};

use super::line::{Answer, Line, Printer};
use crate::words::count;
use crate::{Ending, Failure, console};

#[derive(Default)]
pub(super) struct Script {
    /// Those still to apply, in order.
    lines: VecDeque<ScriptLine>,
    failed_calls: u64,
    first_failure: Option<Fault>,
}

impl Script {
    /// Reads a script, and checks its inputs against the game as it is before the run.
    pub(super) fn read(loader: &Loader, path: &Path, game: &Game) -> Result<Self, Faults> {
        let mut lines = read_script(&loader.source(path)?)?;
        lines.retain(|line| line.tick >= game.tick());
        let mut faults = Faults::default();
        let mut has_called = false;
        for line in &lines {
            match &line.instruction {
                // A call may yet spawn the entity or add the action, so this line is checked when it applies.
                Instruction::Input(_) if has_called => {}
                Instruction::Input(actions) => drop(faults.keep(new_input(game, line, actions))),
                _ => has_called = true,
            }
            if faults.is_full() {
                break;
            }
        }
        faults.or(Self { lines: lines.into(), ..Self::default() })
    }

    pub(super) fn has_calls(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.instruction, Instruction::Call(..)))
    }

    /// Applies the lines of the game's present tick.
    pub(super) fn apply(&mut self, game: &mut Game, printer: &mut Printer) -> Result<(), Failure> {
        while let Some(line) = self.lines.pop_front_if(|line| line.tick <= game.tick()) {
            match &line.instruction {
                Instruction::Input(actions) => {
                    let (entity, input) = new_input(game, &line, actions)?;
                    game.set_input(entity, input).map_err(|error| line.root.fault(error))?;
                }
                Instruction::Call(service, args) => {
                    let entity = line.entity.as_ref().map(|name| game.find(name)).transpose();
                    let answer = entity.and_then(|entity| game.call(service, entity, args));
                    if let Err(error) = &answer {
                        self.failed_calls += 1;
                        self.first_failure.get_or_insert_with(|| placed(error, &line));
                    }
                    let answer = answer.map_or_else(|error| Answer::Error(error.to_string()), Answer::Value);
                    printer.print(&Line::Reply { tick: game.tick(), line: line.line, answer })?;
                }
                _ => return Err(line.root.fault("this version cannot play such a line").into()),
            }
        }
        Ok(())
    }

    /// Tells of the calls that failed, since their replies may be lost among thousands of lines.
    pub(super) fn ending(&self) -> Ending {
        let Some(first) = &self.first_failure else { return Ending::Done };
        console::note(
            "error",
            format_args!("{} failed; the first: {first}", count(self.failed_calls, "call", "calls")),
        );
        Ending::Failed
    }

    /// The steps that are still to make before its last line applies.
    pub(super) fn ticks_left(&self, game: &Game) -> u64 {
        self.lines.back().map_or(0, |last| last.tick.saturating_sub(game.tick()))
    }

    pub(super) fn warn_of_leftovers(&self, game: &Game) {
        if let (Some(first), Some(last)) = (self.lines.front(), self.lines.back()) {
            let lines = count(self.lines.len() as u64, "line", "lines");
            let end = game.tick();
            let needed = last.tick;
            let cause =
                format!("the run ended at tick {end} with {lines} not applied; the script goes on to tick {needed}");
            console::warn(first.root.at("tick").fault(cause));
        }
    }
}

/// A fault in the arguments has its place already. Any other error gets that of the call.
fn placed(error: &Error, line: &ScriptLine) -> Fault {
    let call = line.root.at("call").fault(error);
    let Error::Faults(faults) = error else { return call };
    faults.as_slice().first().filter(|first| first.file() == call.file()).cloned().unwrap_or(call)
}

fn name(line: &ScriptLine) -> &str {
    line.entity.as_deref().unwrap_or("player")
}

/// The line's entity, and its input with the line's actions set.
fn new_input(game: &Game, line: &ScriptLine, actions: &[(String, f32)]) -> Result<(Entity, Input), Faults> {
    let of_entity = |error| -> Fault { line.root.at("entity").fault(error) };
    let entity = game.find(name(line)).map_err(of_entity)?;
    let (table, _) = game.locate(entity).map_err(of_entity)?;
    let mut input = game.input(entity).map_err(of_entity)?;
    let mut faults = Faults::default();
    for (name, value) in actions {
        if let Some(action) =
            faults.keep(table.action(name).map_err(|error| line.root.at("input").at(name).fault(error)))
        {
            input.set(action, *value);
        }
        if faults.is_full() {
            break;
        }
    }
    faults.or((entity, input))
}
