//! Carrying out a [`Command`].

use lockstride_schema::Value;

use crate::bus::Lent;
use crate::{Command, Entity, Error, Game, Question, Verdict};

/// Commands.
impl Game {
    /// Makes a call that is given as data. It answers what a service does, the list of the handles of a spawn, or null.
    ///
    /// # Errors
    /// Those of the command's method.
    pub fn apply(&mut self, command: &Command) -> Result<Value, Error> {
        self.apply_lending(command, None)
    }

    /// As [`apply`](Self::apply), with `taps` answering for the [lent taps](Self::tap_lent).
    ///
    /// # Errors
    /// Those of the command's method.
    pub fn apply_with(
        &mut self,
        command: &Command,
        mut taps: impl FnMut(&Question) -> Verdict,
    ) -> Result<Value, Error> {
        self.apply_lending(command, Some(&mut taps))
    }

    fn apply_lending(&mut self, command: &Command, lent: Lent) -> Result<Value, Error> {
        match command {
            Command::SetInput { entity, input } => self.set_input(*entity, *input)?,
            Command::SetInputs { kind, inputs } => self.set_inputs(kind, inputs)?,
            Command::SetNumbers { entity, column, numbers } => self.set_numbers(*entity, column, numbers)?,
            Command::WriteBytes { kind, column, first_row, bytes } => {
                self.write_bytes(kind, column, *first_row, bytes)?
            }
            Command::Spawn { description } => {
                return Ok(self.spawn(description)?.into_iter().map(Entity::to_bits).collect());
            }
            Command::Despawn { entity } => self.despawn(*entity)?,
            Command::Reserve { kind, capacity } => self.reserve(kind, *capacity)?,
            Command::Call { service, entity, args } => {
                let not_a_list = || Error::Invalid(format!("{service}: the arguments must be a list, not {args}"));
                return self.call_lending(service, *entity, args.as_list().ok_or_else(not_a_list)?, lent);
            }
            Command::Register { registry, entry } => self.register(registry, entry)?,
            Command::Respawn { kind, mask } => self.respawn(kind, mask)?,
        }
        Ok(Value::default())
    }
}
