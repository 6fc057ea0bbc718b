/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Input is made or changed: bots, and other controllers.
    Input,
    /// The level moves: platforms and movers.
    Level,
    /// Bodies decide what to do: modes change, and hooks are asked.
    Decide,
    /// Bodies move.
    Move,
    /// Game rules react to where the bodies now are.
    React,
}

/// A system's place within its phase. Systems that nothing orders run as they were added.
#[derive(Debug, Default)]
pub struct Order {
    pub(crate) after: Vec<&'static str>,
    pub(crate) before: Vec<&'static str>,
    pub(crate) is_late: bool,
    pub(crate) is_rehearsed: bool,
}

impl Order {
    /// Runs this system after another.
    pub fn after(&mut self, system: &'static str) -> &mut Self {
        self.after.push(system);
        self
    }

    /// Runs this system before another.
    pub fn before(&mut self, system: &'static str) -> &mut Self {
        self.before.push(system);
        self
    }

    /// Runs this system after the others of its phase, but for those that must come after it. That is for one that only
    /// observes, and cannot know which kits a game has.
    pub fn late(&mut self) -> &mut Self {
        self.is_late = true;
        self
    }

    /// Runs this system in [rehearsals](crate::Context::rehearse) too. That is for one that decides how a body moves.
    pub fn in_rehearsals(&mut self) -> &mut Self {
        self.is_rehearsed = true;
        self
    }
}
