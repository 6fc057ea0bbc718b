//! What ties a body to the rest of its game.

use crate::bus::Hook;
use crate::{Coupling, Entity, Error, Game};

impl Game {
    /// What a body's future depends on besides its own row: the most that any kit, hook rule or tap says.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone, and [`Error::Invalid`] if it is no [body](crate::Setup::bodies).
    pub fn coupling(&self, body: Entity) -> Result<Coupling, Error> {
        self.body_table(self.locate(body)?.0.kind())?;
        if self.program.hooks.iter().any(Hook::may_tell_entities_apart) {
            return Ok(Coupling::World);
        }
        Ok(self.kits.iter().map(|kit| kit.coupling(self, body)).max().unwrap_or(Coupling::None))
    }
}
