//! The node's searches. They hold up the frame, so they are for tools and tests.

use godot::prelude::*;
use lockstride_host_support::Search;

use super::{LockstrideHost, count};
use crate::variant::to_dictionary;

#[godot_api(secondary)]
impl LockstrideHost {
    /// Searches for input that takes the `player` from the present state to a goal, for at most so many `seconds`, and
    /// with so many bytes of `memory` or with 0 1 GiB.
    #[func]
    fn solve(&self, #[opt(default = 60.0)] seconds: f64, #[opt(default = 0)] memory: i64) -> VarDictionary {
        self.search(Search::Solve, seconds, memory)
    }

    /// Maps where the `player` can get from the present state. The arguments are those of `solve`.
    #[func]
    fn reach(&self, #[opt(default = 60.0)] seconds: f64, #[opt(default = 0)] memory: i64) -> VarDictionary {
        self.search(Search::Reach, seconds, memory)
    }
}

impl LockstrideHost {
    fn search(&self, search: Search, seconds: f64, memory: i64) -> VarDictionary {
        self.shared.attempt(|session| {
            Ok(to_dictionary(&session.search()?.run(search, seconds, count("memory", memory)?, |_| true)?))
        })
    }
}
