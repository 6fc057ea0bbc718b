//! Keeps the states that wait, and puts copies of them in the game to be played.

use std::ops::Range;

use lockstride_engine::{Coupling, Error, Game, Input, Rows, Snapshot};

use crate::{End, Player, Referee};

/// What a snapshot takes beside the bytes that it copies.
const SNAPSHOT_BYTES: usize = 1024;

/// Its states are in numbered slots, and the player's first is in slot 0.
pub(crate) struct Stage<'a> {
    pub(crate) game: &'a mut Game,
    player: Player,
    referee: Referee,
    /// For how long each input is held.
    pub(crate) ticks: u32,
    /// With [`Coupling::World`]: the game in each slot. Otherwise the game with no bodies, after each number of inputs.
    snapshots: Vec<Snapshot>,
    snapshot_bytes: usize,
    /// The player in each slot, unless that is in its snapshot.
    rows: Rows,
    /// When each copy that has ended did so. It plays on, but what it meets after that does not count.
    end_ticks: Vec<u32>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(game: &'a mut Game, player: Player, ticks: u32) -> Result<Self, Error> {
        let rows = if player.coupling == Coupling::World { Rows::default() } else { player.lift_out(game, 0)? };
        let snapshots = vec![game.snapshot()];
        Ok(Self {
            referee: Referee::new(game),
            game,
            player,
            ticks,
            snapshots,
            snapshot_bytes: 0,
            rows,
            end_ticks: Vec::new(),
        })
    }

    /// States with the same era can be played together. `depth` is the number of inputs that led to one.
    pub(crate) fn era(&self, depth: u32) -> u32 {
        // In the first step, the level's pieces arrive.
        if self.player.coupling == Coupling::None { depth.min(1) } else { depth }
    }

    /// The most copies that can be played together.
    pub(crate) fn width(&self) -> usize {
        if self.player.coupling == Coupling::World { 1 } else { 1 << 14 }
    }

    /// What it holds with so many more states.
    pub(crate) fn bytes_with(&self, more: usize) -> usize {
        let each = match self.player.coupling {
            Coupling::World => self.snapshots[0].copied_bytes() + SNAPSHOT_BYTES,
            _ => self.rows.bytes() / self.rows.len(),
        };
        self.rows.bytes() + self.snapshot_bytes + more * each
    }

    /// Plays a copy of each of some slots of one era with an input. Returns their rows, and gives how each one ended.
    pub(crate) fn play(
        &mut self,
        era: u32,
        slots: &[usize],
        inputs: &[Input],
        ends: &mut Vec<Option<End>>,
    ) -> Result<Range<usize>, Error> {
        ends.clear();
        ends.resize(slots.len(), None);
        if self.player.coupling == Coupling::World {
            return self.play_alone(slots[0], inputs[0], &mut ends[0]);
        }
        self.go_to(era)?;
        self.game.reserve(self.player.kind, slots.len().next_power_of_two())?;
        self.game.spawn_rows(&self.rows, slots)?;
        self.game.set_inputs(self.player.kind, inputs)?;
        self.end_ticks.resize(slots.len(), 0);
        for tick in 0..self.ticks {
            self.game.step();
            for (entity, end) in self.referee.ends(self.game) {
                if let Ok((table, row)) = self.game.locate(entity)
                    && table.kind() == self.player.kind
                    && (ends[row].is_none() || self.end_ticks[row] == tick)
                {
                    ends[row] = ends[row].max(Some(end));
                    self.end_ticks[row] = tick;
                }
            }
        }
        Ok(0..slots.len())
    }

    /// Keeps some of the rows that were just played. A slot that is new is just past the last.
    pub(crate) fn keep(&mut self, rows: &[usize], slots: &[usize]) -> Result<(), Error> {
        if self.player.coupling != Coupling::World {
            return self.game.copy_rows_into(self.player.kind, rows, &mut self.rows, slots);
        }
        match slots.first().map(|slot| self.snapshots.get_mut(*slot)) {
            Some(Some(snapshot)) => self.game.snapshot_into(snapshot),
            Some(None) => self.push_snapshot(),
            None => {}
        }
        Ok(())
    }

    /// It has no row if a kit has despawned the player.
    fn play_alone(&mut self, slot: usize, input: Input, end: &mut Option<End>) -> Result<Range<usize>, Error> {
        let player = self.player.entity;
        self.game.restore(&self.snapshots[slot])?;
        self.game.set_input(player, input)?;
        for _ in 0..self.ticks {
            self.game.step();
            *end = self.referee.end_of(self.game, player);
            if end.is_some() {
                break;
            }
        }
        Ok(self.game.locate(player).map_or(0..0, |(_, row)| row..row + 1))
    }

    fn go_to(&mut self, era: u32) -> Result<(), Error> {
        self.game.restore(&self.snapshots[(era as usize).min(self.snapshots.len() - 1)])?;
        while self.snapshots.len() <= era as usize {
            (0..self.ticks).for_each(|_| self.game.step());
            self.push_snapshot();
        }
        Ok(())
    }

    fn push_snapshot(&mut self) {
        let snapshot = self.game.snapshot();
        self.snapshot_bytes += snapshot.copied_bytes() + SNAPSHOT_BYTES;
        self.snapshots.push(snapshot);
    }
}
