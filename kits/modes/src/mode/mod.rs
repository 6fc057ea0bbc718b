//! Movement modes: the values that a controller runs on.

mod cost;
mod entries;
mod presets;
mod rates;
pub(crate) mod registry;
mod settings;
mod table;
mod tally;
mod trigger;

pub use cost::{Cost, Reserve};
pub(crate) use cost::{Drain, Meter};
pub use rates::Rates;
pub(crate) use settings::MAX_MODES;
pub use settings::{Driver, MAX_SPEED, Mode, STANDARD_GRAVITY};
pub(crate) use table::{Entry, Triggers};
pub use table::{Modes, WALK};
pub use trigger::Trigger;
