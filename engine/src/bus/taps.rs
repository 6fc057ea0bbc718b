//! How a host answers hooks.

use lockstride_schema::Value;

use super::hooks::{Answerer, Hook, Link, Rank};
use crate::{Entity, Error, Game, Name, Question, Record, Verdict, World};

/// Taps. Higher priorities are asked first, and on a tie the host is asked last.
///
/// A tap is not state. To be safe under rollback, it must read only its question and the world. A replay holds its
/// answers, whatever it read.
impl Game {
    /// The names of the hooks.
    pub fn hooks(&self) -> impl Iterator<Item = &'static str> {
        self.program.hooks.iter().map(|hook| hook.shape.name)
    }

    /// The hook rules of the game and its mods, as written and merged.
    pub fn rules(&self) -> &[Value] {
        &self.program.rules
    }

    /// Answers the hook `H` with a closure.
    ///
    /// # Errors
    /// [`Error::Unknown`] if no kit has the hook, and [`Error::Invalid`] if the id is taken or the priority not finite.
    pub fn tap<H: Record>(
        &mut self,
        id: &str,
        priority: f64,
        tap: impl Fn(&World, Entity, &mut H) -> Verdict + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let link = self.link(id, priority, Answerer::typed(tap));
        Hook::add_tap::<H>(&mut self.program.hooks, id, link)
    }

    /// Answers a hook by name. [`Verdict::Set`] changes the question.
    ///
    /// # Errors
    /// As for [`tap`](Self::tap).
    pub fn tap_json(
        &mut self,
        hook: &str,
        id: &str,
        priority: f64,
        tap: impl Fn(&Question) -> Verdict + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let link = self.link(id, priority, Answerer::Json(Box::new(tap)));
        Hook::find(&mut self.program.hooks, hook)?.add(id, link)
    }

    /// Takes a place in a hook's chain for a callback that the game cannot own, because it borrows or is not `Send`.
    /// [`step_with`](Self::step_with) and [`apply_with`](Self::apply_with) lend it. In any other call, the tap passes.
    ///
    /// # Errors
    /// As for [`tap`](Self::tap).
    pub fn tap_lent(&mut self, hook: &str, id: &str, priority: f64) -> Result<(), Error> {
        let link = self.link(id, priority, Answerer::Lent);
        Hook::find(&mut self.program.hooks, hook)?.add(id, link)
    }

    /// Removes the host's taps with an id, and says whether there were any.
    pub fn untap(&mut self, id: &str) -> bool {
        let is_it = |link: &mut Link| link.rank == Rank::Host && link.id == Name::new(id);
        self.program.hooks.iter_mut().map(|hook| hook.chain.extract_if(.., is_it).count()).sum::<usize>() > 0
    }

    /// The name of a text, which the game from now on knows. A tap needs this for a text of its own to show in events.
    pub fn intern(&mut self, text: &str) -> Name {
        self.world.intern(text)
    }

    fn link(&mut self, id: &str, priority: f64, answerer: Answerer) -> Link {
        Link { id: self.intern(id), priority, rank: Rank::Host, answerer }
    }
}
