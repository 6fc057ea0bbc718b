//! The order of the systems: a topological sort, by phase and by what each runs after or before.

use lockstride_schema::unknown;

use crate::run::System;

impl System {
    fn precedes(&self, other: &Self) -> bool {
        self.phase < other.phase || self.order.before.contains(&other.name) || other.order.after.contains(&self.name)
    }
}

/// Puts the systems in the order in which they run.
pub(super) fn sort_systems(mut waiting: Vec<System>) -> Result<Vec<System>, String> {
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
    while let Some(next) = next_to_run(&waiting) {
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

/// The first that waits for no other. One that is late goes only if there is no other such.
fn next_to_run(waiting: &[System]) -> Option<usize> {
    let free = (0..waiting.len()).filter(|index| !waiting.iter().any(|other| other.precedes(&waiting[*index])));
    free.min_by_key(|index| waiting[*index].order.is_late)
}
