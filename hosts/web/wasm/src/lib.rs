//! The WebAssembly module inside Lockstride's npm package. ../src/instance.ts is its only caller.
//!
//! An instance holds one game. To make a request, JavaScript queues a method's name and its arguments, and calls an
//! export. That takes them in order, sends the answer or the error back, and says whether it succeeded.

mod change;
mod mail;
mod read;

use std::cell::RefCell;

use lockstride::{Error, Fault, Loader, Source, Value, World};

use change::Host;

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// Loads the game from its file and a counted list of mods, each a name and bytes, and then the folder that reads are
/// confined to, if any. Answers the warnings.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn load() -> bool {
    std::panic::set_hook(Box::new(|panic| mail::send(panic.to_string().as_bytes())));
    answer(load_game())
}

/// Runs a method of the game.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn request() -> bool {
    HOST.with(|host| match host.try_borrow_mut().as_deref_mut() {
        Ok(Some(host)) => answer(mail::text().and_then(|method| host.run(&method))),
        _ => answer(Err(Error::Invalid("the game is not ready for a request".into()))),
    })
}

/// Runs a method for a tap, which may only read. `world` is the one that its question came with.
#[expect(unsafe_code, reason = "an export")]
#[unsafe(no_mangle)]
pub extern "C" fn request_from_tap(world: &World) -> bool {
    answer(mail::text().and_then(|method| read::run(world, &method)))
}

fn load_game() -> Result<Value, Error> {
    let source = || Ok::<_, Error>(Source::new(mail::text()?, mail::bytes())?);
    let (file, count) = (source()?, mail::number() as usize);
    let mods = (0..count).map(|_| source()).collect::<Result<Vec<_>, _>>()?;
    let folder = Some(mail::text()?).filter(|folder| !folder.is_empty());
    let loader = folder.into_iter().fold(lockstride::loader().file_system(mail::Files), Loader::confine);
    let game = loader.load_sources(&file, &mods)?;
    let warnings = game.warnings().iter().map(describe).collect();
    HOST.set(Some(Host::new(game)));
    Ok(warnings)
}

fn answer(result: Result<Value, Error>) -> bool {
    let is_ok = result.is_ok();
    let value = result.unwrap_or_else(|error| describe_error(&error));
    if !value.is_null() {
        mail::send(value.to_string().as_bytes());
    }
    is_ok
}

fn describe_error(error: &Error) -> Value {
    let (code, faults) = match error {
        Error::Faults(faults) => ("faults", faults.as_slice()),
        Error::Unknown(_) => ("unknown", &[][..]),
        Error::Stale(_) => ("stale", &[][..]),
        Error::Full { .. } => ("full", &[][..]),
        _ => ("invalid", &[][..]),
    };
    let faults = faults.iter().map(describe).collect();
    Value::object([("code", code.into()), ("message", error.to_string().into()), ("faults", faults)])
}

fn describe(fault: &Fault) -> Value {
    let (line, column) = fault.position().map(|(line, column)| (line as u64, column as u64)).unzip();
    Value::object([
        ("file", fault.file().into()),
        ("line", line.into()),
        ("column", column.into()),
        ("path", fault.path().into()),
        ("message", fault.message().into()),
    ])
}
