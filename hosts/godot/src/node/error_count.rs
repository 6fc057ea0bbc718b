//! A script that fails returns null, just as one that consents does. Only Godot's log tells them apart.

use godot::classes::{ClassDb, GDScript};
use godot::prelude::*;
use lockstride::Error;

/// A `Logger`, written in GDScript since Godot calls it on any thread, which the bindings do not allow.
pub(super) struct ErrorCount(Gd<Object>);

impl ErrorCount {
    pub(super) fn listen() -> Result<Self, Error> {
        if !ClassDb::singleton().class_exists("Logger") {
            return Err(Error::Invalid("taps need Godot 4.5 or later, which tells when a script has failed".into()));
        }
        let mut script = GDScript::new_gd();
        script.set_source_code(include_str!("error_count.gd"));
        script.reload().into_result().map_err(|error| Error::Invalid(format!("cannot watch taps: {error:?}")))?;
        let mut logger: Gd<Object> = script.call("new", &[]).to();
        logger.call("listen", &[]);
        Ok(Self(logger))
    }

    pub(super) fn get(&self) -> i64 {
        self.0.get("count").try_to().unwrap_or_default()
    }
}

impl Drop for ErrorCount {
    fn drop(&mut self) {
        // At exit the script may have gone first, and Godot has then removed its logger.
        _ = self.0.try_call("stop_listening", &[]);
    }
}
