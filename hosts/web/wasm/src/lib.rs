//! The WebAssembly module inside Lockstride's npm package. ../src/instance.ts is its only caller.
//!
//! An instance holds one game. To make a request, JavaScript queues a method's name and its arguments, and calls an
//! export. That takes them in order, sends the answer or the error back, and says whether it succeeded.

mod bridge;
mod change;
mod errors;
mod read;

use std::cell::RefCell;

use lockstride::{Error, Source, Value};
use lockstride_host_support::files::confined;
use lockstride_host_support::reentry;

use change::Host;
use errors::{describe_error, describe_fault};

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Loads the game from its file and a counted list of mods, each a name and bytes, and then the folder that reads are
/// confined to, if any. Answers the warnings.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    std::panic::set_hook(Box::new(|panic| {
        // The build clears the column.
        let (file, line) = panic.location().map_or(("", 0), |place| (place.file(), place.line()));
        let message = panic.payload_as_str().unwrap_or_default();
        bridge::send(format!("panicked at {file}:{line}:\n{message}").as_bytes());
    }));
    answer(load_game())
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

fn load_game() -> Result<Value, Error> {
    let source = || Ok::<_, Error>(Source::new(bridge::text()?, bridge::bytes())?);
    let file = source()?;
    let count = bridge::number() as usize;
    let mods = (0..count).map(|_| source()).collect::<Result<Vec<_>, _>>()?;
    let loader = confined(lockstride::loader().file_system(bridge::Files), bridge::optional_text()?);
    let game = loader.load_sources(&file, &mods)?;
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
