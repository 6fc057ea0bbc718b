//! Where the episodes' state lives. A cohort is some episodes that share a world, and one game plays each in turn.
//!
//! | The player's coupling | A cohort is | Its world has |
//! |---|---|---|
//! | `None` | All the episodes | A row for each, which a reset overwrites |
//! | `Clock` | Those that began together | A row for each, which leaves at a reset |
//! | `World` | One episode | All that the game file has |
//!
//! A cohort is put away in a snapshot only when another needs the game, so one that is alone costs no copy.

use lockstride_engine::{Coupling, Error, Game, Input, Snapshot, Table};

use super::spans::{Cast, Span};
use super::starts::Starts;
use crate::Player;

/// The snapshot of a cohort that had more members gives its memory back when the last has left.
const SMALL: usize = 64;
/// The most that the snapshots of all cohorts may take.
const MAX_BYTES: u64 = 8 << 30;

#[derive(Default)]
struct Cohort {
    /// Out of date while the cohort is in the game.
    snapshot: Snapshot,
    /// The episode in each row. Those that have left keep theirs until it is next loaded.
    members: Vec<usize>,
    /// How many have left since then.
    leavers: usize,
    is_large: bool,
}

pub(super) struct Cohorts {
    game: Game,
    player: Player,
    starts: Starts,
    /// The first state without bodies, for the coupling `Clock`.
    empty: Snapshot,
    list: Vec<Cohort>,
    /// Those in the list that have no members.
    vacant: Vec<usize>,
    /// The one that is in the game.
    loaded: Option<usize>,
    /// For each episode, its cohort.
    homes: Vec<Option<usize>>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    inputs: Vec<Input>,
    slots: Vec<usize>,
    rows: Vec<usize>,
}

impl Cohorts {
    /// Every episode must then [begin](Self::begin).
    pub(super) fn new(mut game: Game, player: Player, starts: Starts, count: usize) -> Result<Self, Error> {
        let mut empty = Snapshot::default();
        let mut list = Vec::new();
        let mut homes = vec![None; count];
        let mut loaded = None;
        match player.coupling {
            Coupling::None => {
                player.lift_out(&mut game, count)?;
                game.spawn_rows(&starts.rows, &vec![0; count])?;
                list.push(Cohort { members: (0..count).collect(), ..Cohort::default() });
                homes.fill(Some(0));
                loaded = Some(0);
            }
            Coupling::Clock => {
                player.lift_out(&mut game, count)?;
                empty = game.snapshot();
            }
            Coupling::World => {
                list.extend((0..count).map(|episode| Cohort { members: vec![episode], ..Cohort::default() }));
                homes = (0..count).map(Some).collect();
            }
        }
        let each = if player.coupling == Coupling::World { &starts.game } else { &empty };
        let bytes = each.copied_bytes() as u64 * count as u64;
        if bytes > MAX_BYTES {
            let [needed, most] = [bytes, MAX_BYTES].map(|bytes| bytes >> 20);
            let cause = format!("{count} episodes may each need a copy of this game, which is {needed} MiB in all");
            return Err(Error::Invalid(format!("{cause}, and the limit is {most}")));
        }
        Ok(Self { game, player, starts, empty, list, vacant: Vec::new(), loaded, homes, scratch: Scratch::default() })
    }

    pub(super) fn player(&self) -> &Player {
        &self.player
    }

    pub(super) fn starts(&self) -> &Starts {
        &self.starts
    }

    pub(super) fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.game.set_threads(threads)
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn members(&self, cohort: usize) -> impl Iterator<Item = usize> {
        self.list[cohort].members.iter().copied().filter(move |episode| self.homes[*episode] == Some(cohort))
    }

    /// Puts each of some episodes at a start, and shows `observe` their rows. `spans` is scratch.
    pub(super) fn begin(
        &mut self,
        beginners: &[(usize, usize)],
        spans: &mut Vec<Span>,
        observe: &mut dyn FnMut(&Table, &[Span]),
    ) -> Result<(), Error> {
        if beginners.is_empty() {
            return Ok(());
        }
        spans.clear();
        self.scratch.slots.clear();
        self.scratch.slots.extend(beginners.iter().map(|(_, start)| start));
        let episodes = beginners.iter().map(|(episode, _)| *episode);
        match self.player.coupling {
            Coupling::None => {
                self.load(0)?;
                self.scratch.rows.clear();
                self.scratch.rows.extend(episodes.clone());
                self.game.restore_rows(&self.starts.rows, &self.scratch.slots, &self.scratch.rows)?;
                spans.extend(episodes.map(|episode| Span::one(episode, episode)));
            }
            Coupling::Clock => {
                episodes.clone().for_each(|episode| self.leave(episode));
                self.found(episodes.clone())?;
                spans.extend(episodes.zip(0..).map(|(episode, row)| Span::one(episode, row)));
            }
            Coupling::World => {
                for &(episode, start) in beginners {
                    self.whole_game(start)?;
                    self.loaded = Some(episode);
                    let row = self.first_row()?;
                    observe(&self.game[self.player.kind], &[Span::one(episode, row)]);
                }
                return Ok(());
            }
        }
        observe(&self.game[self.player.kind], spans);
        Ok(())
    }

    /// Puts a cohort in the game, and takes out the rows of those that have left it.
    pub(super) fn load(&mut self, cohort: usize) -> Result<(), Error> {
        if self.loaded != Some(cohort) {
            self.put_away();
            self.game.restore(&self.list[cohort].snapshot)?;
            self.loaded = Some(cohort);
        }
        let Cohort { members, leavers, .. } = &mut self.list[cohort];
        if std::mem::take(leavers) > 0 {
            // From the back, since the last row takes the place of each that goes.
            for row in (0..members.len()).rev() {
                if self.homes[members[row]] != Some(cohort) {
                    self.game.despawn(self.game[self.player.kind].entities()[row])?;
                    members.swap_remove(row);
                }
            }
        }
        Ok(())
    }

    /// Gives the players of the loaded cohort theirs, from the inputs of all the episodes.
    pub(super) fn set_inputs(&mut self, inputs: &[Input]) -> Result<(), Error> {
        let members = self.loaded.map_or(&[][..], |cohort| &self.list[cohort].members);
        match self.player.coupling {
            Coupling::None => self.game.set_inputs(self.player.kind, inputs),
            Coupling::Clock => {
                self.scratch.inputs.clear();
                self.scratch.inputs.extend(members.iter().map(|episode| inputs[*episode]));
                self.game.set_inputs(self.player.kind, &self.scratch.inputs)
            }
            Coupling::World => self.game.set_input(self.player.entity, inputs[members[0]]),
        }
    }

    /// Runs a tick of the loaded cohort.
    pub(super) fn step(&mut self) {
        self.game.step();
    }

    pub(super) fn loaded_members(&self) -> &[usize] {
        self.loaded.map_or(&[], |cohort| &self.list[cohort].members)
    }

    /// `None` if a kit has despawned the player.
    pub(super) fn cast(&self) -> Option<Cast<'_>> {
        let table = &self.game[self.player.kind];
        Some(Cast { game: &self.game, table, first_row: self.first_row().ok()?, members: self.loaded_members() })
    }

    pub(super) fn hash(&mut self, episode: usize) -> Result<u64, Error> {
        self.load(self.homes[episode].expect("every episode has begun"))?;
        let place = self.loaded_members().iter().position(|member| *member == episode).expect("that is its cohort");
        let mut hash = [0];
        self.game.hash_rows(self.player.kind, self.first_row()? + place, &mut hash)?;
        Ok(hash[0])
    }

    /// The game with all its entities, and the player at a start. It belongs to no cohort.
    pub(super) fn whole_game(&mut self, start: usize) -> Result<&mut Game, Error> {
        self.put_away();
        self.starts.restore(&mut self.game, self.player.entity, start)?;
        Ok(&mut self.game)
    }

    fn first_row(&self) -> Result<usize, Error> {
        if self.player.coupling == Coupling::World { Ok(self.game.locate(self.player.entity)?.1) } else { Ok(0) }
    }

    fn put_away(&mut self) {
        if let Some(cohort) = self.loaded.take() {
            self.game.snapshot_into(&mut self.list[cohort].snapshot);
        }
    }

    fn leave(&mut self, episode: usize) {
        let Some(home) = self.homes[episode].take() else { return };
        let cohort = &mut self.list[home];
        cohort.leavers += 1;
        if cohort.leavers == cohort.members.len() {
            if cohort.is_large {
                *cohort = Cohort::default();
            }
            cohort.members.clear();
            cohort.leavers = 0;
            self.vacant.push(home);
            self.loaded = self.loaded.filter(|loaded| *loaded != home);
        }
    }

    /// Makes a cohort at the first tick, of episodes whose starts are in the scratch, and leaves it in the game.
    fn found(&mut self, episodes: impl Iterator<Item = usize>) -> Result<(), Error> {
        self.put_away();
        self.game.restore(&self.empty)?;
        self.game.spawn_rows(&self.starts.rows, &self.scratch.slots)?;
        let home = self.vacant.pop().unwrap_or_else(|| {
            self.list.push(Cohort::default());
            self.list.len() - 1
        });
        let cohort = &mut self.list[home];
        cohort.members.extend(episodes);
        cohort.members.iter().for_each(|episode| self.homes[*episode] = Some(home));
        cohort.is_large = cohort.members.len() > SMALL;
        self.loaded = Some(home);
        Ok(())
    }
}
