//! A game that scripts may call back into, from their taps and their signal handlers.

mod autoplay;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use lockstride::{Entity, Error, FrameDriver, Game, Question, Value, Verdict, World};
use scoped_tls::scoped_thread_local;

pub(crate) use autoplay::Autoplay;

// A script's callback is not `Send`, so the game cannot own it. It owns a stand-in for every call that may
// ask, which finds the callback here: taps are always asked on the calling thread.
scoped_thread_local!(static CHANGING: Session);
// The world of that session, for as long as one of its taps runs.
scoped_thread_local!(static ASKING: World);

type Tap = Rc<dyn Fn(&Question) -> Verdict>;
type ByHook = BTreeMap<String, Tap>;

/// Every method takes `&self`, and only `loaded` is borrowed while a script runs.
#[derive(Default)]
pub(crate) struct Session {
    loaded: RefCell<Option<Loaded>>,
    /// By id, and then by hook.
    taps: RefCell<BTreeMap<String, ByHook>>,
    outbox: RefCell<VecDeque<Notice>>,
}

struct Loaded {
    game: Game,
    latch: FrameDriver,
    watched: BTreeSet<&'static str>,
}

/// An event that is waiting to be signalled.
#[derive(Debug)]
pub(crate) struct Notice {
    pub(crate) topic: &'static str,
    pub(crate) payload: Value,
    pub(crate) entity: Entity,
    pub(crate) tick: u64,
    pub(crate) seq: u64,
}

/// Reaching the game.
impl Session {
    /// Takes a game in place of any other, whose taps, watches, input and unsent events go with it.
    pub(crate) fn load(&self, game: Game) -> Result<(), Error> {
        let loaded = Loaded { game, latch: FrameDriver::default(), watched: BTreeSet::new() };
        *self.loaded.try_borrow_mut().map_err(|_| in_tap())? = Some(loaded);
        self.outbox.take();
        self.taps.take();
        Ok(())
    }

    /// Reads the world, which a tap may do too.
    pub(crate) fn world<T>(&self, read: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        if ASKING.is_set() && CHANGING.with(|changing| std::ptr::eq(changing, self)) {
            ASKING.with(read)
        } else {
            self.game(|game| read(game))
        }
    }

    pub(crate) fn game<T>(&self, read: impl FnOnce(&Game) -> Result<T, Error>) -> Result<T, Error> {
        read(&self.loaded.try_borrow().map_err(|_| in_tap())?.as_ref().ok_or_else(no_game)?.game)
    }

    pub(crate) fn warnings(&self) -> Result<Vec<String>, Error> {
        self.game(|game| Ok(game.warnings().iter().map(ToString::to_string).collect()))
    }

    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Game) -> Result<T, Error>) -> Result<T, Error> {
        self.with_loaded(|loaded| change(&mut loaded.game))
    }

    /// Gives input that the next steps will see, one press or release each.
    pub(crate) fn latch(&self, give: impl FnOnce(&mut FrameDriver, &Game) -> Result<(), Error>) -> Result<(), Error> {
        self.with_loaded(|loaded| give(&mut loaded.latch, &loaded.game))
    }

    fn with_loaded<T>(&self, work: impl FnOnce(&mut Loaded) -> Result<T, Error>) -> Result<T, Error> {
        let mut loaded = self.loaded.try_borrow_mut().map_err(|_| in_tap())?;
        let loaded = loaded.as_mut().ok_or_else(no_game)?;
        CHANGING.set(self, || work(loaded))
    }
}

/// Steps and events.
impl Session {
    pub(crate) fn watch(&self, pattern: &str) -> Result<(), Error> {
        self.with_loaded(|Loaded { game, watched, .. }| {
            watched.extend(game.topics(pattern)?);
            Ok(())
        })
    }

    /// Makes one step, and then signals its events with nothing borrowed. They wait in a queue, so that they stay in
    /// order even if a handler steps.
    pub(crate) fn step(&self, signal: &dyn Fn(Notice)) -> Result<(), Error> {
        self.with_loaded(|Loaded { game, latch, watched }| {
            latch.feed(game);
            game.step();
            let events = game.events().filter(|event| watched.contains(event.topic()));
            self.outbox.borrow_mut().extend(events.map(|event| Notice {
                topic: event.topic(),
                payload: event.payload(),
                entity: event.entity(),
                tick: game.tick(),
                seq: event.seq(),
            }));
            Ok(())
        })?;
        std::iter::from_fn(|| self.outbox.borrow_mut().pop_front()).for_each(signal);
        Ok(())
    }

    /// Lets a frame's seconds pass, and returns the number of steps that are due.
    pub(crate) fn pass(&self, seconds: f64) -> Result<u32, Error> {
        self.with_loaded(|Loaded { game, latch, .. }| Ok(latch.pass(game, seconds)))
    }
}

/// Taps.
impl Session {
    pub(crate) fn tap(
        &self,
        hook: &str,
        id: &str,
        priority: f64,
        tap: impl Fn(&Question) -> Verdict + 'static,
    ) -> Result<(), Error> {
        self.change(|game| {
            game.tap_json(hook, id, priority, |question| CHANGING.with(|session| session.ask(question)))
        })?;
        self.taps.borrow_mut().entry(id.into()).or_default().insert(hook.into(), Rc::new(tap));
        Ok(())
    }

    pub(crate) fn untap(&self, id: &str) -> Result<bool, Error> {
        self.change(|game| Ok(game.untap(id)))?;
        // Dropping them can run a script, so that waits until the map is no longer borrowed.
        let taps = self.taps.borrow_mut().remove(id);
        Ok(taps.is_some())
    }

    fn ask(&self, question: &Question) -> Verdict {
        let tap = self.taps.borrow().get(question.tap()).and_then(|by_hook| by_hook.get(question.hook())).cloned();
        tap.map_or(Verdict::Pass, |tap| ASKING.set(question.world(), || tap(question)))
    }
}

/// What a script's tap comes to. `answer` is `None` if it could not be called, or returned what is not JSON.
pub(crate) fn verdict(answer: Option<Value>, has_failed: bool) -> Verdict {
    match answer.as_ref().map(Verdict::from_json) {
        Some(verdict) if !has_failed || matches!(verdict, Verdict::Cancel(_)) => verdict,
        // A wrong answer refuses, and the game sends `hook.fault`.
        _ => Verdict::from_json(&false.into()),
    }
}

/// The entity that a service is called on: a name or a handle, or null or 0 for none.
pub(crate) fn subject(world: &World, entity: &Value) -> Result<Option<Entity>, Error> {
    if entity.is_null() || entity.as_f64() == Some(0.0) { Ok(None) } else { Ok(Some(world.read_entity(entity)?)) }
}

fn in_tap() -> Error {
    Error::Invalid("a tap may only read its game's entities and columns; make this call with `call_deferred`".into())
}

fn no_game() -> Error {
    Error::Invalid("no game is loaded; call `load_game` first".into())
}
