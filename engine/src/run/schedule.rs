use lockstride_schema::unknown;

use crate::Context;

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
    after: Vec<&'static str>,
    before: Vec<&'static str>,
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
}

pub(crate) struct System {
    pub(crate) name: &'static str,
    pub(crate) phase: Phase,
    pub(crate) order: Order,
    pub(crate) run: Box<dyn Fn(&mut Context) + Send + Sync>,
}

impl System {
    fn precedes(&self, other: &Self) -> bool {
        self.phase < other.phase || self.order.before.contains(&other.name) || other.order.after.contains(&self.name)
    }
}

/// Puts the systems in the order in which they run.
pub(crate) fn sort_systems(mut waiting: Vec<System>) -> Result<Vec<System>, String> {
    let names: Vec<_> = waiting.iter().map(|system| system.name).collect();
    for (index, system) in waiting.iter().enumerate() {
        if names[..index].contains(&system.name) {
            return Err(format!("two systems are named `{}`", system.name));
        }
        if let Some(other) = system.order.after.iter().chain(&system.order.before).find(|name| !names.contains(name)) {
            return Err(format!("`{}` is ordered against an {}", system.name, unknown("system", other, &names)));
        }
    }
    let mut sorted = Vec::with_capacity(waiting.len());
    while let Some(next) = waiting.iter().position(|system| !waiting.iter().any(|other| other.precedes(system))) {
        sorted.push(waiting.remove(next));
    }
    if waiting.is_empty() {
        return Ok(sorted);
    }
    // What only waits behind the cycle is not to blame.
    while let Some(last) = waiting.iter().position(|system| !waiting.iter().any(|other| system.precedes(other))) {
        waiting.remove(last);
    }
    let cycle: Vec<_> = waiting.iter().map(|system| system.name).collect();
    Err(format!("the systems `{}` wait for each other", cycle.join("`, `")))
}
