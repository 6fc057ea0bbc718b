//! The methods that need the whole game. Each takes its arguments from the queue, in the order written.

use lockstride::{Command, Error, Event, Game, Input, Playback, Replay, Snapshot, Value};
use lockstride_host_support::matching_events;
use lockstride_host_support::state::{hex, load_save, recording, restore_with_bulk, take_bulk};

use crate::errors::describe_fault;
use crate::{bridge, read};

/// A game, and the snapshots that JavaScript has handles of.
pub(crate) struct Host {
    game: Game,
    playback: Option<Playback>,
    snapshots: Vec<Kept>,
}

struct Kept {
    id: u64,
    snapshot: Snapshot,
    /// Where a replay had come to, so that it plays on from there after a restore.
    playback: Option<Playback>,
}

impl Host {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, playback: None, snapshots: Vec::new() }
    }

    pub(crate) fn run(&mut self, method: &str) -> Result<Value, Error> {
        let game = &mut self.game;
        match method {
            "step" => game.step_with(bridge::ask),
            "setAction" => game.set_action(bridge::entity(), &bridge::text()?, bridge::number() as f32)?,
            "setInput" => game.set_input(bridge::entity(), bridge::list::<Input>().pop().unwrap_or_default())?,
            "setInputs" => game.set_inputs(&bridge::text()?, &bridge::list())?,
            "setNumbers" => game.set_numbers(bridge::entity(), &bridge::text()?, &bridge::list())?,
            "write" => write(game)?,
            "tap" => game.tap_lent(&bridge::text()?, &bridge::text()?, bridge::number())?,
            "pin" => game.set_pinned(true),
            "snapshot" => return Ok(self.snapshot(bridge::number() as u64)),
            "moveOut" => {
                take_bulk(&mut find(&mut self.snapshots)?.snapshot).iter().for_each(|bytes| bridge::send(bytes))
            }
            "restore" | "restoreMoved" => self.restore(method == "restoreMoved")?,
            "free" => drop(next_snapshot(&self.snapshots).map(|place| self.snapshots.remove(place))),
            "save" => bridge::send(&game.save().to_bytes()),
            "loadSave" => return Ok(load_save(game, &bridge::bytes())?.iter().map(describe_fault).collect()),
            "startRecording" => game.start_recording(recording(bridge::optional_count(), bridge::optional_count()))?,
            "takeRecording" => bridge::send(&game.take_recording()),
            "stopRecording" => bridge::send(&game.stop_recording()),
            "startPlayback" => return self.start_playback(),
            "stepPlayback" => return Ok(playing(&mut self.playback)?.step(game)?.into()),
            "divergence" => return Ok(divergence(playing(&mut self.playback)?)),
            _ => return answer(game, method),
        }
        Ok(Value::default())
    }

    /// Answers its size.
    fn snapshot(&mut self, id: u64) -> Value {
        let snapshot = self.game.snapshot();
        let size = snapshot.copied_bytes() as u64;
        self.snapshots.push(Kept { id, snapshot, playback: self.playback.clone() });
        size.into()
    }

    fn restore(&mut self, takes_bulk: bool) -> Result<(), Error> {
        let kept = find(&mut self.snapshots)?;
        if takes_bulk {
            restore_with_bulk(&mut self.game, &mut kept.snapshot, [bridge::bytes(), bridge::bytes()])?;
        } else {
            self.game.restore(&kept.snapshot)?;
        }
        self.playback.clone_from(&kept.playback);
        Ok(())
    }

    /// Takes a replay's name and bytes, and whether to play it against changes.
    fn start_playback(&mut self) -> Result<Value, Error> {
        let replay = Replay::read(&bridge::text()?, &bridge::bytes())?;
        let begin = if bridge::number() == 0.0 { Playback::new } else { Playback::against_changes };
        self.playback = Some(begin(&replay, &mut self.game)?);
        Ok(Value::object([("steps", replay.steps().into()), ("isComplete", replay.is_complete().into())]))
    }
}

fn playing(playback: &mut Option<Playback>) -> Result<&mut Playback, Error> {
    playback.as_mut().ok_or_else(|| Error::Invalid("no replay is being played; call `startPlayback` first".into()))
}

fn divergence(playback: &Playback) -> Value {
    playback.divergence().map(|it| Value::object([("after", it.after.into()), ("tick", it.tick.into())])).into()
}

/// Takes an id from the queue. JavaScript gives them out in rising order.
fn next_snapshot(snapshots: &[Kept]) -> Option<usize> {
    snapshots.binary_search_by_key(&(bridge::number() as u64), |kept| kept.id).ok()
}

fn find(snapshots: &mut [Kept]) -> Result<&mut Kept, Error> {
    let place = next_snapshot(snapshots).ok_or_else(|| Error::Invalid("the snapshot has been freed".into()))?;
    Ok(&mut snapshots[place])
}

fn answer(game: &mut Game, method: &str) -> Result<Value, Error> {
    let command = match method {
        "spawn" => Command::Spawn { description: bridge::json()? },
        "despawn" => Command::Despawn { entity: bridge::entity() },
        "call" => Command::Call { service: bridge::text()?, entity: bridge::optional_entity(), args: bridge::json()? },
        "register" => Command::Register { registry: bridge::text()?, entry: bridge::json()? },
        "untap" => return Ok(game.untap(&bridge::text()?).into()),
        "events" => return events(game),
        "hash" => return Ok(hex(game.hash()).into()),
        "fingerprint" => return Ok(hex(game.fingerprint()).into()),
        "threads" => return Ok((game.threads() as u64).into()),
        _ => return read::run(game, method),
    };
    game.apply_with(&command, bridge::ask)
}

fn write(game: &mut Game) -> Result<(), Error> {
    let view = read::find_column(game)?;
    let kind = view.table.kind().to_owned();
    let column = view.declared.name.clone();
    game.write_bytes(&kind, &column, bridge::number() as usize, &bridge::bytes())
}

fn events(game: &Game) -> Result<Value, Error> {
    let pattern = bridge::text()?;
    let entity = bridge::optional_entity();
    let is_wanted = |event: &Event| entity.is_none_or(|entity| entity == event.entity());
    let describe = |event: Event| {
        Value::object([
            ("seq", event.seq().into()),
            ("topic", event.topic().into()),
            ("entity", event.entity().to_bits().into()),
            ("payload", event.payload()),
        ])
    };
    Ok(matching_events(game, &pattern)?.filter(is_wanted).map(describe).collect())
}
