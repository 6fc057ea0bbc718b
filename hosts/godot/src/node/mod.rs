//! The node: loading, stepping, events, taps and services.
//!
//! No method takes `&mut self`, because the bindings panic on a call into an object that is borrowed so. Those that run
//! scripts do not borrow the node at all, because the bindings end the process if a borrowed object is freed.

mod entities;
mod state;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use lockstride::schema::unknown;
use lockstride::{Entity, Error, Question, Value, Verdict};

use crate::files;
use crate::session::{Notice, Session};
use crate::variant::{dictionary, handle, to_dictionary, to_value, to_variant};

/// Runs one Lockstride game.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct LockstrideHost {
    shared: Rc<Shared>,
    base: Base<Node>,
}

/// What a call holds on to, in case a script frees the node meanwhile.
#[derive(Default)]
struct Shared {
    session: Session,
    is_running: Cell<bool>,
    last_error: RefCell<String>,
}

impl Shared {
    /// GDScript has no exceptions, so a failure is logged, kept for `last_error` and answered with an empty value.
    fn attempt<T: Default>(&self, call: impl FnOnce(&Session) -> Result<T, Error>) -> T {
        let outcome = call(&self.session);
        self.last_error.replace(outcome.as_ref().err().map(Error::to_string).unwrap_or_default());
        outcome.inspect_err(|error| godot_error!("{error}")).unwrap_or_default()
    }

    fn succeeds(&self, call: impl FnOnce(&Session) -> Result<(), Error>) -> bool {
        self.attempt(|session| call(session).map(|()| true))
    }
}

#[godot_api]
impl INode for LockstrideHost {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        let shared = Rc::clone(&this.bind().shared);
        if shared.is_running.get() {
            shared
                .attempt(|session| Self::run(&this, session, session.pass(delta)?.into(), || shared.is_running.get()));
        }
    }
}

#[godot_api]
impl LockstrideHost {
    /// A watched event, after the step that delivered it. `event` has its `entity`, `tick` and `seq`.
    #[signal]
    fn game_event(topic: GString, payload: VarDictionary, event: VarDictionary);

    /// Loads a game file and applies mods to it, in order. Watches, taps and input start afresh. With `confine`, no
    /// file outside that folder is read.
    #[func]
    fn load_game(
        &self,
        path: String,
        #[opt(default = &PackedStringArray::new())] mods: PackedStringArray,
        #[opt(default = "")] confine: GString,
    ) -> bool {
        let mods: Vec<_> = mods.as_slice().iter().map(GString::to_string).collect();
        self.shared.succeeds(|session| session.load(files::loader(&confine.to_string()).load_with_mods(path, &mods)?))
    }

    /// Why the last call failed, or nothing if it did not.
    #[func]
    fn last_error(&self) -> String {
        self.shared.last_error.borrow().clone()
    }

    /// From now on, steps at the game's tick rate in physics frames, while the node is in the tree.
    #[func]
    fn start(&self) -> bool {
        self.shared.succeeds(|session| session.world(|_| Ok(())).map(|()| self.shared.is_running.set(true)))
    }

    /// Undoes `start`.
    #[func]
    fn stop(&self) {
        self.shared.is_running.set(false);
    }

    /// Runs so many ticks now, and signals the events of each before the next.
    #[func(gd_self)]
    fn step(this: Gd<Self>, #[opt(default = 1)] ticks: i64) -> bool {
        let shared = Rc::clone(&this.bind().shared);
        shared.succeeds(|session| Self::run(&this, session, count("ticks", ticks)? as i64, || true))
    }

    /// Emits `game_event` for each event that fits a pattern: a topic, `prefix.*` or `*`.
    #[func]
    fn watch(&self, pattern: String) -> bool {
        self.shared.succeeds(|session| session.watch(&pattern))
    }

    /// Answers a hook with `tap(payload, question)`. `options` has an `id`, and may have a `priority`.
    #[func]
    fn tap_hook(&self, hook: String, tap: Callable, options: AnyDictionary) -> bool {
        self.shared.succeeds(|session| {
            let (id, priority) = tap_options(&to_value(&options.to_variant())?)?;
            if !tap.is_valid() || tap.get_argument_count() != 2 {
                return Err(Error::Invalid(
                    "a tap must be a function of two arguments: a payload and a question".into(),
                ));
            }
            session.tap(&hook, &id, priority, move |question| ask(&tap, question))
        })
    }

    /// Removes a tap, and says whether there was one.
    #[func]
    fn untap_hook(&self, id: String) -> bool {
        self.shared.attempt(|session| session.untap(&id))
    }

    /// Calls a service. One that acts on an entity takes the one named `player`, unless it is given a handle.
    #[func(gd_self)]
    fn call_service(
        this: Gd<Self>,
        service: String,
        method: String,
        args: AnyArray,
        #[opt(default = 0)] entity: i64,
    ) -> Variant {
        let shared = Rc::clone(&this.bind().shared);
        let (name, entity) = (format!("{service}.{method}"), (entity != 0).then_some(Entity::from_bits(entity as u64)));
        shared.attempt(|session| {
            let args = to_value(&args.to_variant())?;
            session
                .change(|game| game.call(&name, entity, args.as_list().unwrap_or_default()))
                .map(|it| to_variant(&it))
        })
    }

    /// Adds an entry to a registry. One whose `id` exists merges over it.
    #[func]
    fn register_entry(&self, registry: String, entry: AnyDictionary) -> bool {
        self.shared.succeeds(|session| session.change(|game| game.register(&registry, &to_value(&entry.to_variant())?)))
    }

    /// Runs large tables on so many threads. With 0 there is one for each core.
    #[func]
    fn set_threads(&self, threads: i64) -> bool {
        self.shared.succeeds(|session| session.change(|game| game.set_threads(count("threads", threads)?)))
    }
}

impl LockstrideHost {
    fn run(this: &Gd<Self>, session: &Session, ticks: i64, goes_on: impl Fn() -> bool) -> Result<(), Error> {
        let mut due = (0..ticks).take_while(|_| this.is_instance_valid() && goes_on());
        due.try_for_each(|_| session.step(&|notice| Self::signal(this, &notice)))
    }

    fn signal(this: &Gd<Self>, Notice { topic, payload, entity, tick, seq }: &Notice) {
        if this.is_instance_valid() {
            let event = [("entity", handle(*entity)), ("tick", *tick as i64), ("seq", *seq as i64)];
            let event = dictionary(event.map(|(key, number)| (key, number.to_variant())));
            this.signals().game_event().emit(*topic, &to_dictionary(payload), &event);
        }
    }
}

fn ask(tap: &Callable, question: &Question) -> Verdict {
    let about = [("hook", question.hook().to_variant()), ("entity", handle(question.entity()).to_variant())];
    let answer = tap.call(&[to_variant(&question.payload()), dictionary(about).to_variant()]);
    // What is not JSON is a wrong answer, as `false` is: it refuses, and the game sends `hook.fault`.
    Verdict::from_json(&to_value(&answer).unwrap_or(false.into()))
}

fn tap_options(options: &Value) -> Result<(String, f64), Error> {
    const KEYS: [&str; 2] = ["id", "priority"];
    if let Some([(key, _), ..]) = options.without(&KEYS).as_object() {
        return Err(Error::Unknown(unknown("option", key, KEYS)));
    }
    let id = options.get("id").and_then(Value::as_str).map(String::from);
    let read = id.zip(options.get("priority").map_or(Some(0.0), Value::as_f64));
    read.ok_or_else(|| {
        Error::Invalid("a tap's options are an `id`, which is text, and any number for `priority`".into())
    })
}

fn count(what: &str, number: i64) -> Result<usize, Error> {
    usize::try_from(number).map_err(|_| Error::Invalid(format!("`{what}` must be 0 or more, not {number}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_needs_an_id_and_may_have_a_priority() {
        let read = |json: &str| tap_options(&json.parse().unwrap());
        assert_eq!(read(r#"{"id": "a"}"#), Ok(("a".into(), 0.0)));
        assert_eq!(read(r#"{"id": "a", "priority": -2}"#), Ok(("a".into(), -2.0)));
        assert!(matches!(read(r#"{"id": "a", "priorty": 1}"#), Err(Error::Unknown(_))));
        for wrong in ["{}", r#"{"id": 1}"#, r#"{"id": "a", "priority": "high"}"#] {
            assert!(matches!(read(wrong), Err(Error::Invalid(_))));
        }
    }
}
