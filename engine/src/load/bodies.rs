//! What a kit declares so that single rows can be copied and respawned.

use super::Setup;
use crate::rows::Spawns;
use crate::store::{SPAWN, SPAWN_PLACE};
use crate::{Column, World};

/// Bodies.
impl Setup<'_> {
    /// Says that a kind has all its state in its columns, so that its rows can be [copied](crate::Game::copy_rows) and
    /// [respawned](crate::Context::respawn). Its spawner must take the numbers of `position` under the key `position`.
    pub fn bodies<const N: usize>(&mut self, kind: &str, position: Column<[f64; N]>) {
        const { assert!(N <= 3, "a position has at most three numbers") };
        self.add_bodies(kind, position.name());
    }

    /// Runs when some rows of a kind have been restored or respawned, to bring caches in line with them.
    pub fn on_rows(&mut self, kind: &str, mend: impl Fn(&mut World, &[usize]) + Send + Sync + 'static) {
        self.plan.program.on_rows.push((kind.into(), Box::new(mend)));
    }

    fn add_bodies(&mut self, kind: &str, position: &'static str) {
        if self.plan.program.positions.is_empty() {
            self.state(Spawns::NAME, Spawns::default());
        }
        self.plan.program.positions.insert(kind.into(), position);
        let columns = [
            (SPAWN.declare(), "What it was spawned from. It is 0 for a body of the game file."),
            (SPAWN_PLACE.declare(), "Where it was spawned, if that was at run time."),
        ];
        for (mut column, description) in columns {
            column.description = description.into();
            column.read_only = true;
            column.lazy = true;
            self.columns(kind, [column]);
        }
        self.on_despawn(kind, Spawns::remove);
    }
}
