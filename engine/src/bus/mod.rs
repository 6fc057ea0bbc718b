//! Events and hooks.

mod asking;
mod events;
mod hooks;
mod ledger;
mod log;
mod record;
mod rules;
mod tape;
mod taps;

pub use events::Event;
pub(crate) use events::{Bus, SavedEvent};
pub(crate) use hooks::{Answerer, Hook, Lent, Link, Rank};
pub use hooks::{HookFault, Refusal, Verdict};
pub use ledger::{EventKey, Fate, Ledger};
pub(crate) use log::Log;
pub use record::{Field, FieldType, Record};
pub(crate) use record::{Shape, from_words};
pub(crate) use rules::{BUILT_IN_CONDITIONS, Condition, ConditionReader, Rule};
pub(crate) use tape::{Answer, Tape};
pub use taps::Question;
