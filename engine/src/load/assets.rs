use std::any::Any;
use std::sync::Arc;

use super::files::Files;

/// What kits can draw on beside the game file.
#[derive(Clone, Default)]
pub(super) struct Assets {
    pub(super) files: Files,
    /// The values that the host has [provided](crate::Loader::provide).
    pub(super) provided: Vec<Arc<dyn Any + Send + Sync>>,
}
