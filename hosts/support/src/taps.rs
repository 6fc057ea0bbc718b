//! Functions of another language as taps.
//!
//! The game cannot own them: they may not be `Send`, a garbage collector has to see them, and dropping one can run code
//! that calls the game. So the game keeps only their places in its hooks, and they are lent to each step and call.

use std::collections::BTreeMap;
use std::convert::Infallible;

use lockstride_engine::{Command, Error, Game, Question, Value, Verdict};

/// The reason of a refusal that stands in for an answer, once a callback has failed.
const FAILED: &str = "exception";

/// What answers a hook for a host.
pub trait Callback {
    /// An exception of the host's language.
    type Error;

    /// Calls the function. [`read_answer`] reads what it returns.
    ///
    /// # Errors
    /// What it threw.
    fn ask(&self, question: &Question) -> Result<Verdict, Self::Error>;
}

impl<F: Fn(&Question) -> Verdict> Callback for F {
    type Error = Infallible;

    fn ask(&self, question: &Question) -> Result<Verdict, Infallible> {
        Ok(self(question))
    }
}

/// What a callback's JSON comes to. `None`, for an answer that could not be read, refuses and sends `hook.fault`.
pub fn read_answer(answer: Option<&Value>) -> Verdict {
    Verdict::from_json(answer.unwrap_or(&false.into()))
}

/// A callback and its place.
#[derive(Debug)]
#[expect(missing_docs, reason = "they are the arguments of `Taps::add`")]
pub struct Tap<C> {
    pub hook: String,
    pub id: String,
    pub priority: f64,
    pub callback: C,
    /// Rises with each tap that is added.
    serial: u64,
}

/// The callbacks of one game. Step and call it through them, or they are not asked.
#[derive(Debug)]
pub struct Taps<C> {
    /// An id has at most one tap for each hook.
    by_id: BTreeMap<String, Vec<Tap<C>>>,
    next_serial: u64,
}

impl<C> Default for Taps<C> {
    fn default() -> Self {
        Self { by_id: BTreeMap::new(), next_serial: 0 }
    }
}

impl<C: Callback> Taps<C> {
    /// Answers a hook with a callback.
    ///
    /// # Errors
    /// Those of [`Game::tap_lent`]. The callback is dropped then.
    pub fn add(&mut self, game: &mut Game, hook: &str, id: &str, priority: f64, callback: C) -> Result<(), Error> {
        game.tap_lent(hook, id, priority)?;
        let tap = Tap { hook: hook.into(), id: id.into(), priority, callback, serial: self.next_serial };
        self.next_serial += 1;
        self.by_id.entry(id.into()).or_default().push(tap);
        Ok(())
    }

    /// Removes the taps with an id. They are handed back, so that the host can free its game before it drops them.
    pub fn remove(&mut self, game: &mut Game, id: &str) -> Vec<Tap<C>> {
        game.untap(id);
        self.by_id.remove(id).unwrap_or_default()
    }

    /// All of them, in the order of their adding, which is what decides between equal priorities.
    pub fn in_order(&self) -> Vec<&Tap<C>> {
        let mut taps: Vec<_> = self.by_id.values().flatten().collect();
        taps.sort_unstable_by_key(|tap| tap.serial);
        taps
    }

    /// For a `worker` that plays copies of the game, which have no taps.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are any.
    pub fn refuse(&self, worker: &str) -> Result<(), Error> {
        let Some(Tap { id, .. }) = self.in_order().into_iter().next() else { return Ok(()) };
        Err(Error::Invalid(format!("{worker} cannot ask the tap `{id}`; use a hook rule in a mod")))
    }

    /// Runs one tick.
    ///
    /// # Errors
    /// That of the first callback to fail. A tick cannot stop halfway, so it is finished first, with that question and
    /// all later ones refused.
    pub fn step(&self, game: &mut Game) -> Result<(), C::Error> {
        self.lend(|answer| game.step_with(answer))
    }

    /// Applies a command, and gives the game's reply or its refusal.
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn apply(&self, game: &mut Game, command: &Command) -> Result<Result<Value, Error>, C::Error> {
        self.lend(|answer| game.apply_with(command, answer))
    }

    fn lend<T>(&self, work: impl FnOnce(&mut dyn FnMut(&Question) -> Verdict) -> T) -> Result<T, C::Error> {
        let mut failure = None;
        let done = work(&mut |question| {
            if failure.is_none() {
                match self.ask(question) {
                    Ok(verdict) => return verdict,
                    Err(error) => failure = Some(error),
                }
            }
            Verdict::cancel(FAILED)
        });
        failure.map_or(Ok(done), Err)
    }

    fn ask(&self, question: &Question) -> Result<Verdict, C::Error> {
        let tap = self.by_id.get(question.tap()).into_iter().flatten().find(|tap| tap.hook == question.hook());
        tap.map_or(Ok(Verdict::Pass), |tap| tap.callback.ask(question))
    }
}
