//! The WebAssembly module inside Lockstride's npm package. ../src/instance.ts is its only caller.
//!
//! An instance holds one game. To make a request, JavaScript queues a method's name and its arguments, and calls an
//! export. That takes them in order, sends the answer or the error back, and says whether it succeeded.

mod bridge;
mod change;
mod errors;
mod level;
mod read;
mod sources;
#[cfg(feature = "loaders")]
mod tools;

use std::cell::RefCell;

use lockstride::{Error, Value};
use lockstride_host_support::reentry;

use change::Host;
use errors::{describe_error, describe_fault};
use sources::Sources;

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Runs a task that reads files.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    std::panic::set_hook(Box::new(|panic| {
        // The build clears the column.
        let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
        let message = panic.payload_as_str().unwrap_or_default();
        bridge::send(format!("panicked at {file}:{line}:\n{message}").as_bytes());
    }));
    answer(bridge::text().and_then(|task| run_task(&task)))
}

/// Runs a method of the game. From inside a tap, that may only read.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn request() -> bool {
    answer(bridge::text().and_then(|method| run(&method)))
}

fn run(method: &str) -> Result<Value, Error> {
    reentry::with_world(bridge::THE_GAME, |world| match world {
        Some(world) => read::run(world, method),
        None => HOST.with(|host| match host.try_borrow_mut().as_deref_mut() {
            Ok(Some(host)) => host.run(method),
            _ => Err(Error::Invalid("the game is not ready for a request".into())),
        }),
    })
}

fn run_task(task: &str) -> Result<Value, Error> {
    HOST.take();
    match task {
        "load" => load_game(),
        #[cfg(feature = "loaders")]
        "inspect" => tools::inspect(),
        #[cfg(feature = "loaders")]
        "solve" | "reach" => tools::search(task, &Sources::take()?),
        _ => Err(Error::Invalid(format!("`{task}` needs the module of `lockstride/loaders`"))),
    }
}

/// Answers the warnings.
fn load_game() -> Result<Value, Error> {
    let game = Sources::take()?.load()?;
    let warnings = game.warnings().iter().map(describe_fault).collect();
    HOST.set(Some(Host::new(game)));
    Ok(warnings)
}

fn answer(result: Result<Value, Error>) -> bool {
    let is_ok = result.is_ok();
    let value = result.unwrap_or_else(|error| describe_error(&error));
    if !value.is_null() {
        bridge::send(value.to_string().as_bytes());
    }
    is_ok
}
