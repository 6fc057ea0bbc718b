//! Events and hooks.

mod asking;
mod events;
mod hooks;
mod json;
mod ledger;
mod log;
mod question;
mod queue;
mod record;
mod rules;
mod tape;
mod taps;

pub use events::Event;
pub(crate) use hooks::{Answerer, Hook, Lent, Link, Rank};
pub use hooks::{HookFault, Refusal, Verdict};
pub use ledger::{EventKey, Fate, Ledger};
pub(crate) use log::Log;
pub use question::Question;
pub(crate) use queue::{Bus, SavedEvent};
pub use record::{Field, FieldType, Record};
pub(crate) use record::{Shape, from_words};
pub(crate) use rules::{BUILT_IN_CONDITIONS, Condition, ConditionReader, Rule};
pub(crate) use tape::{Answer, Tape};
