//! A game that scripts may call back into, from their taps and their signal handlers.

mod autoplay;
#[cfg(test)]
mod story;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::VecDeque;

use lockstride::{Command, Entity, Error, FrameDriver, Game, Question, Value, Verdict, World};
use lockstride_host_support::{SearchJob, Sources, Subscriptions, Taps, read_answer, reentry};

pub(crate) use autoplay::Autoplay;

/// Every method takes `&self`, and only `loaded` is borrowed while a script runs.
#[derive(Default)]
pub(crate) struct Session {
    loaded: RefCell<Option<Loaded>>,
    event_queue: RefCell<VecDeque<QueuedEvent>>,
}

struct Loaded {
    game: Game,
    sources: Sources,
    driver: FrameDriver,
    watched: Subscriptions,
    taps: Taps<Box<Tap>>,
}

type Tap = dyn Fn(&Question) -> Verdict;

/// An event that is waiting to be signalled.
#[derive(Debug)]
pub(crate) struct QueuedEvent {
    pub(crate) topic: &'static str,
    pub(crate) payload: Value,
    pub(crate) entity: Entity,
    pub(crate) tick: u64,
    pub(crate) seq: u64,
}

/// Reaching the game.
impl Session {
    /// Takes a game in place of any other, whose taps, watches, input and unsent events go with it.
    pub(crate) fn load(&self, (game, sources): (Game, Sources)) -> Result<(), Error> {
        let loaded = Loaded {
            game,
            sources,
            driver: FrameDriver::default(),
            watched: Subscriptions::default(),
            taps: Taps::default(),
        };
        // Dropping the old taps can run a script, so that waits until nothing is borrowed.
        let _old = self.loaded.try_borrow_mut().map_err(|_| in_tap())?.replace(loaded);
        self.event_queue.take();
        Ok(())
    }

    /// Reads the world, which a tap may do too.
    pub(crate) fn world<T>(&self, read: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        reentry::with_world(self.id(), |world| match world {
            Some(world) => read(world),
            None => self.game(|game| read(game)),
        })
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
        self.with_loaded(|loaded| give(&mut loaded.driver, &loaded.game))
    }

    fn with_loaded<T>(&self, work: impl FnOnce(&mut Loaded) -> Result<T, Error>) -> Result<T, Error> {
        let mut loaded = self.loaded.try_borrow_mut().map_err(|_| in_tap())?;
        work(loaded.as_mut().ok_or_else(no_game)?)
    }

    /// A session with taps is in an `Rc`, and so stays at one address.
    fn id(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }
}

/// Steps and events.
impl Session {
    pub(crate) fn watch(&self, pattern: &str) -> Result<(), Error> {
        self.with_loaded(|loaded| loaded.watched.add(&loaded.game, pattern))
    }

    /// Makes one step, and then signals its events with nothing borrowed. They wait in a queue, so that they stay in
    /// order even if a handler steps.
    pub(crate) fn step(&self, signal: &dyn Fn(QueuedEvent)) -> Result<(), Error> {
        self.with_loaded(|Loaded { game, driver, watched, taps, .. }| {
            driver.feed(game);
            let Ok(()) = taps.step(game);
            self.event_queue.borrow_mut().extend(watched.events(game).map(|event| QueuedEvent {
                topic: event.topic(),
                payload: event.payload(),
                entity: event.entity(),
                tick: game.tick(),
                seq: event.seq(),
            }));
            Ok(())
        })?;
        std::iter::from_fn(|| self.event_queue.borrow_mut().pop_front()).for_each(signal);
        Ok(())
    }

    /// Lets a frame's seconds pass, and returns the number of steps that are due.
    pub(crate) fn pass(&self, seconds: f64) -> Result<u32, Error> {
        self.with_loaded(|Loaded { game, driver, .. }| Ok(driver.pass(game, seconds)))
    }
}

/// Taps, and the calls that may ask them.
impl Session {
    pub(crate) fn tap(
        &self,
        hook: &str,
        id: &str,
        priority: f64,
        tap: impl Fn(&Question) -> Verdict + 'static,
    ) -> Result<(), Error> {
        let session = self.id();
        let tap = move |question: &Question| reentry::lend_world(session, question.world(), || tap(question));
        self.with_loaded(|Loaded { game, taps, .. }| taps.add(game, hook, id, priority, Box::new(tap)))
    }

    pub(crate) fn untap(&self, id: &str) -> Result<bool, Error> {
        // Dropping them can run a script, so that waits until nothing is borrowed.
        let removed = self.with_loaded(|Loaded { game, taps, .. }| Ok(taps.remove(game, id)))?;
        Ok(!removed.is_empty())
    }

    /// Calls a service. `entity` is a name or a handle, or null or 0 for none.
    pub(crate) fn call(&self, service: &str, entity: &Value, args: Value) -> Result<Value, Error> {
        self.with_loaded(|Loaded { game, taps, .. }| {
            let command = Command::Call { service: service.into(), entity: subject(game, entity)?, args };
            let Ok(reply) = taps.apply(game, &command);
            reply
        })
    }
}

/// Work that is done in copies of the game, with nothing borrowed.
impl Session {
    pub(crate) fn search(&self) -> Result<SearchJob, Error> {
        self.with_loaded(|Loaded { game, sources, taps, .. }| SearchJob::new(game, sources, taps))
    }

    /// The game as it was loaded.
    pub(crate) fn fresh_copy(&self) -> Result<Game, Error> {
        self.with_loaded(|Loaded { game, sources, .. }| sources.reload(game.threads()))
    }
}

/// What a script's tap comes to. `answer` is `None` if it could not be called, or returned what is not JSON.
pub(crate) fn verdict(answer: Option<Value>, has_failed: bool) -> Verdict {
    match answer.as_ref().map(Verdict::from_json) {
        Some(verdict) if !has_failed || matches!(verdict, Verdict::Cancel(_)) => verdict,
        _ => read_answer(None),
    }
}

fn subject(world: &World, entity: &Value) -> Result<Option<Entity>, Error> {
    if entity.is_null() || entity.as_f64() == Some(0.0) { Ok(None) } else { Ok(Some(world.read_entity(entity)?)) }
}

fn in_tap() -> Error {
    Error::Invalid("a tap may only read its game's entities and columns; make this call with `call_deferred`".into())
}

fn no_game() -> Error {
    Error::Invalid("no game is loaded; call `load_game` first".into())
}
