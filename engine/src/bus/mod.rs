//! Events and hooks.

mod events;
mod hooks;
mod log;
mod record;
mod rules;

pub(crate) use events::Bus;
pub use events::Event;
pub(crate) use hooks::{Answerer, Hook, Link, Rank};
pub use hooks::{HookFault, Refusal, Verdict};
pub(crate) use log::Log;
pub use record::{Field, FieldType, Record};
pub(crate) use record::{Shape, from_words};
pub(crate) use rules::{BUILT_IN_CONDITIONS, Condition, ConditionReader, Rule};
