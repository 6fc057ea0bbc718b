//! Playing a script.

use std::collections::VecDeque;
use std::path::Path;

use lockstride::schema::{Instruction, ScriptLine, read_script};
use lockstride::{Entity, Fault, Faults, Game, Input, Loader};

use super::line::{Answer, Line, Printer};
use crate::words::count;
use crate::{Failure, console};

/// The lines still to apply, in order.
#[derive(Default)]
pub(super) struct Script(VecDeque<ScriptLine>);

impl Script {
    /// Reads a script, and checks its inputs against the game as it is before the run.
    pub(super) fn read(loader: &Loader, path: &Path, game: &Game) -> Result<Self, Faults> {
        let mut lines = read_script(&loader.source(path)?)?;
        lines.retain(|line| line.tick >= game.tick());
        let (mut faults, mut has_called) = (Faults::default(), false);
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
        faults.or(Self(lines.into()))
    }

    pub(super) fn has_calls(&self) -> bool {
        self.0.iter().any(|line| matches!(line.instruction, Instruction::Call(..)))
    }

    /// Applies the lines of the game's present tick.
    pub(super) fn apply(&mut self, game: &mut Game, printer: &mut Printer) -> Result<(), Failure> {
        while let Some(line) = self.0.pop_front_if(|line| line.tick <= game.tick()) {
            match &line.instruction {
                Instruction::Input(actions) => {
                    let (entity, input) = new_input(game, &line, actions)?;
                    game.set_input(entity, input).map_err(|error| line.root.fault(error))?;
                }
                Instruction::Call(service, args) => {
                    let entity = line.entity.as_ref().map(|name| game.find(name)).transpose();
                    let answer = entity.and_then(|entity| game.call(service, entity, args));
                    let answer = answer.map_or_else(|error| Answer::Error(error.to_string()), Answer::Value);
                    printer.print(&Line::Reply { tick: game.tick(), line: line.line, answer })?;
                }
                _ => return Err(line.root.fault("this version cannot play such a line").into()),
            }
        }
        Ok(())
    }

    pub(super) fn warn_of_leftovers(&self, game: &Game) {
        if let (Some(first), Some(last)) = (self.0.front(), self.0.back()) {
            let (lines, end, needed) = (count(self.0.len() as u64, "line", "lines"), game.tick(), last.tick);
            let cause =
                format!("the run ended at tick {end} with {lines} not applied; the script goes on to tick {needed}");
            console::warn(first.root.at("tick").fault(cause));
        }
    }
}

fn name(line: &ScriptLine) -> &str {
    line.entity.as_deref().unwrap_or("player")
}

/// The line's entity, and its input with the line's actions set.
fn new_input(game: &Game, line: &ScriptLine, actions: &[(String, f32)]) -> Result<(Entity, Input), Faults> {
    let of_entity = |error| -> Fault { line.root.at("entity").fault(error) };
    let entity = game.find(name(line)).map_err(of_entity)?;
    let (table, _) = game.locate(entity).map_err(of_entity)?;
    let (mut input, mut faults) = (game.input(entity).map_err(of_entity)?, Faults::default());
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
