//! Services: functions that any host can call by name, with JSON arguments.

use lockstride_schema::{Faults, Value};
use serde::de::DeserializeOwned;

use crate::{Context, Entity, Error, World};

/// The arguments of a service: a tuple of up to eight types that serde can read. Trailing `Option`s may be left out.
pub trait Args: Sized {
    /// Reads the arguments of a call.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are too many, or one is missing or wrong.
    fn read(args: &[Value]) -> Result<Self, Error>;
}

macro_rules! tuples {
    ($(($($arg:ident $index:literal),*))*) => {$(
        impl<$($arg: DeserializeOwned),*> Args for ($($arg,)*) {
            fn read(args: &[Value]) -> Result<Self, Error> {
                check_count(args, <[usize]>::len(&[$($index),*]))?;
                Ok(($(argument::<$arg>(args, $index)?,)*))
            }
        }
    )*};
}
tuples! {
    () (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6) (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

fn check_count(args: &[Value], most: usize) -> Result<(), Error> {
    if args.len() > most {
        return Err(Error::Invalid(format!("too many arguments: it takes {most}, and was given {}", args.len())));
    }
    Ok(())
}

fn argument<T: DeserializeOwned>(args: &[Value], index: usize) -> Result<T, Error> {
    args.get(index).unwrap_or(&Value::default()).read().map_err(|faults| wrong_argument(args, index, faults))
}

#[cold]
fn wrong_argument(args: &[Value], index: usize, faults: Faults) -> Error {
    match args.get(index) {
        Some(_) => Error::Invalid(format!("argument {}: {faults}", index + 1)),
        None => Error::Invalid(format!("argument {} is missing", index + 1)),
    }
}

/// The entity that a service of a kind acts on.
pub(crate) fn subject(world: &World, entity: Option<Entity>, kind: &str) -> Result<Entity, Error> {
    let entity = entity.map_or_else(|| world.find("player"), Ok)?;
    match world.locate(entity)?.0.kind() {
        found if found != kind => Err(Error::Invalid(format!("it acts on a `{kind}`, not a `{found}`"))),
        _ => Ok(entity),
    }
}

impl Context<'_> {
    /// Calls a service. One that acts on an entity takes the one named `player` if none is given.
    ///
    /// # Errors
    /// [`Error::Unknown`] if there is no such service, and whatever the service refuses.
    pub fn call(&mut self, service: &str, entity: Option<Entity>, args: &[Value]) -> Result<Value, Error> {
        let services = &self.program.services;
        let serve = services.get(service).ok_or_else(|| Error::unknown("service", service, services.keys()))?;
        let events = self.world.bus.pending.end();
        serve(self, entity, args).map_err(|error| {
            self.world.bus.pending.truncate(events);
            match error {
                Error::Invalid(cause) => Error::Invalid(format!("{service}: {cause}")),
                Error::Unknown(cause) => Error::Unknown(format!("{service}: {cause}")),
                other => other,
            }
        })
    }
}
