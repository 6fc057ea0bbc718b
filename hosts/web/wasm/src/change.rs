//! The methods that need the whole game. Each takes its arguments from the queue, in the order written.

use lockstride::{Command, Error, Event, Game, Input, Recording, Save, Snapshot, Value};

use crate::{mail, read};

/// A game, and the snapshots that JavaScript has handles of.
pub(crate) struct Host {
    game: Game,
    snapshots: Vec<(u64, Snapshot)>,
}

impl Host {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, snapshots: Vec::new() }
    }

    pub(crate) fn run(&mut self, method: &str) -> Result<Value, Error> {
        let game = &mut self.game;
        match method {
            "step" => game.step_with(mail::ask),
            "setAction" => game.set_action(mail::entity(), &mail::text()?, mail::number() as f32)?,
            "setInput" => game.set_input(mail::entity(), mail::list::<Input>().pop().unwrap_or_default())?,
            "setInputs" => game.set_inputs(&mail::text()?, &mail::list())?,
            "setNumbers" => game.set_numbers(mail::entity(), &mail::text()?, &mail::list())?,
            "write" => write(game)?,
            "tap" => game.tap_lent(&mail::text()?, &mail::text()?, mail::number())?,
            "pin" => game.set_pinned(true),
            "snapshot" => return Ok(self.snapshot(mail::number() as u64)),
            "moveOut" => {
                find(&mut self.snapshots)?.swap_bulk(Default::default()).iter().for_each(|bytes| mail::send(bytes));
            }
            "restore" => game.restore(find(&mut self.snapshots)?)?,
            "restoreMoved" => restore_moved(game, find(&mut self.snapshots)?)?,
            "free" => drop(next_snapshot(&self.snapshots).map(|place| self.snapshots.remove(place))),
            "save" => mail::send(&game.save().to_bytes()),
            "loadSave" => {
                game.load_save(&Save::read("save", &mail::bytes())?)?;
                return Ok(game.save_warnings().iter().map(crate::describe).collect());
            }
            "startRecording" => game.start_recording(recording())?,
            "takeRecording" => mail::send(&game.take_recording()),
            "stopRecording" => mail::send(&game.stop_recording()),
            _ => return answer(game, method),
        }
        Ok(Value::default())
    }

    /// Answers its size.
    fn snapshot(&mut self, id: u64) -> Value {
        let snapshot = self.game.snapshot();
        let size = snapshot.copied_bytes() as u64;
        self.snapshots.push((id, snapshot));
        size.into()
    }
}

/// Takes an id from the queue. JavaScript gives them out in rising order.
fn next_snapshot(snapshots: &[(u64, Snapshot)]) -> Option<usize> {
    snapshots.binary_search_by_key(&(mail::number() as u64), |(id, _)| *id).ok()
}

fn find(snapshots: &mut [(u64, Snapshot)]) -> Result<&mut Snapshot, Error> {
    let place = next_snapshot(snapshots).ok_or_else(|| Error::Invalid("the snapshot has been freed".into()))?;
    Ok(&mut snapshots[place].1)
}

/// Restores a snapshot whose bulk JavaScript keeps, and has queued.
fn restore_moved(game: &mut Game, snapshot: &mut Snapshot) -> Result<(), Error> {
    snapshot.swap_bulk([mail::bytes(), mail::bytes()]);
    let restored = game.restore(snapshot);
    snapshot.swap_bulk(Default::default());
    restored
}

fn answer(game: &mut Game, method: &str) -> Result<Value, Error> {
    let command = match method {
        "spawn" => Command::Spawn { description: mail::json()? },
        "despawn" => Command::Despawn { entity: mail::entity() },
        "call" => Command::Call { service: mail::text()?, entity: mail::optional_entity(), args: mail::json()? },
        "register" => Command::Register { registry: mail::text()?, entry: mail::json()? },
        "untap" => return Ok(game.untap(&mail::text()?).into()),
        "events" => return events(game),
        "hash" => return Ok(hex(game.hash())),
        "fingerprint" => return Ok(hex(game.fingerprint())),
        "threads" => return Ok((game.threads() as u64).into()),
        _ => return read::run(game, method),
    };
    game.apply_with(&command, mail::ask)
}

fn write(game: &mut Game) -> Result<(), Error> {
    let (table, column) = read::table_and_column(game)?;
    let kind = table.kind().to_owned();
    game.write_bytes(&kind, &column, mail::number() as usize, &mail::bytes())
}

fn recording() -> Recording {
    let mut settings = Recording::default();
    // NaN stands for the default.
    for setting in [&mut settings.hash_every, &mut settings.keyframe_every] {
        *setting = Some(mail::number()).filter(|ticks| !ticks.is_nan()).map_or(*setting, |ticks| ticks as u32);
    }
    settings
}

fn events(game: &Game) -> Result<Value, Error> {
    let (pattern, entity) = (mail::text()?, mail::optional_entity());
    game.topics(&pattern)?;
    let is_wanted = |event: &Event| entity.is_none_or(|entity| entity == event.entity()) && event.matches(&pattern);
    let describe = |event: Event| {
        Value::object([
            ("seq", event.seq().into()),
            ("topic", event.topic().into()),
            ("entity", event.entity().to_bits().into()),
            ("payload", event.payload()),
        ])
    };
    Ok(game.events().filter(is_wanted).map(describe).collect())
}

fn hex(hash: u64) -> Value {
    format!("{hash:016x}").into()
}
