//! Replays: a save to start from, and all that the host did to the game after it.

mod entry;
mod first_state;
mod playback;
mod recorded_hash;
mod recorder;
mod recording;
mod translation;

use std::fmt;
use std::sync::Arc;

use crate::Error;
use crate::save::Contents;
use crate::save::blocks::REPLAY;
use entry::Entry;
pub use playback::{Divergence, Playback};
pub use recorder::Recording;
pub(crate) use recorder::{Mark, Recorder};

/// A recording of a game, from [`Game::start_recording`](crate::Game::start_recording). A [`Playback`] plays it.
/// Clones are cheap.
#[derive(Clone)]
pub struct Replay(Arc<Timeline>);

struct Timeline {
    /// What faults call it.
    name: String,
    /// What stood in the end, from an [`Entry::Start`] on. Each has the game's tick after it.
    entries: Vec<(Entry, u64)>,
    is_complete: bool,
}

impl Replay {
    /// Reads the bytes of a replay file. One that is cut off is read up to its last whole block. `name` is what errors
    /// call it.
    ///
    /// # Errors
    /// [`Error::Faults`] if they are damaged, of a later format or not a replay.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let blocks = REPLAY.read(name, bytes)?;
        let mut entries = Vec::new();
        for (at, mut rest) in blocks.payloads {
            while !rest.is_empty() {
                let damage = |error| REPLAY.damage(name, format!("in the block at byte {at}: {error}"));
                let entry;
                (entry, rest) = postcard::take_from_bytes(rest).map_err(damage)?;
                entries.push(entry);
            }
        }
        let is_complete = !blocks.is_cut && entries.pop_if(|last| matches!(last, Entry::End)).is_some();
        let entries = without_rewinds(entries).ok_or_else(|| REPLAY.damage(name, "it is rewound to its own future"))?;
        if !matches!(entries.first(), Some(Entry::Start(_))) {
            return Err(REPLAY.damage(name, "it is cut off before its first state").into());
        }
        let mut tick = 0u64;
        let entries = entries.into_iter().map(|entry| {
            tick = match &entry {
                Entry::Start(state) | Entry::Keyframe(state) => state.tick,
                Entry::Step(_) => tick.saturating_add(1),
                _ => tick,
            };
            (entry, tick)
        });
        Ok(Self(Arc::new(Timeline { name: name.into(), entries: entries.collect(), is_complete })))
    }

    /// The tick at which it starts.
    pub fn first_tick(&self) -> u64 {
        self.0.entries.first().map_or(0, |(_, tick)| *tick)
    }

    /// The tick at which it ends.
    pub fn last_tick(&self) -> u64 {
        self.0.entries.last().map_or(0, |(_, tick)| *tick)
    }

    /// How many steps it has. Those are the ticks between its first and its last, unless a save was loaded while it was recorded.
    pub fn steps(&self) -> u64 {
        self.0.entries.iter().filter(|(entry, _)| matches!(entry, Entry::Step(_))).count() as u64
    }

    /// Its steps a second.
    pub fn tick_rate(&self) -> f64 {
        self.0.start().identity.tick_rate
    }

    /// The ids of the mods that it was recorded with, in order.
    pub fn mods(&self) -> &[String] {
        &self.0.start().identity.mods
    }

    /// False if it was cut off, as by a crash.
    pub fn is_complete(&self) -> bool {
        self.0.is_complete
    }

    /// The [`SIMULATION_VERSION`](crate::SIMULATION_VERSION) of the release that recorded it.
    pub fn simulation_version(&self) -> u32 {
        self.0.start().identity.simulation_version
    }

    /// The [fingerprint](crate::Game::fingerprint) of the game that recorded it. In a game with another, the files or
    /// the simulation have changed, and the replay may diverge.
    pub fn fingerprint(&self) -> u64 {
        self.0.start().identity.fingerprint
    }
}

impl Timeline {
    fn start(&self) -> &Contents {
        self.state(0).expect("a replay begins with a start")
    }

    /// The state of the entry at an index, if it is a start or a keyframe.
    fn state(&self, index: usize) -> Option<&Contents> {
        match &self.entries.get(index)?.0 {
            Entry::Start(state) | Entry::Keyframe(state) => Some(state),
            _ => None,
        }
    }
}

/// The entries that led to the last one.
fn without_rewinds(mut entries: Vec<Entry>) -> Option<Vec<Entry>> {
    let mut kept = Vec::new();
    while let Some(entry) = entries.pop() {
        match entry {
            Entry::Rewind(count) => entries.truncate(usize::try_from(count).ok().filter(|it| *it <= entries.len())?),
            entry => kept.push(entry),
        }
    }
    kept.reverse();
    Some(kept)
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ticks = self.first_tick()..=self.last_tick();
        f.debug_struct("Replay").field("name", &self.0.name).field("ticks", &ticks).finish_non_exhaustive()
    }
}
