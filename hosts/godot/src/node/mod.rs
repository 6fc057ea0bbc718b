//! The node: loading, stepping, events, taps and services.
//!
//! No method takes `&mut self`, because the bindings panic on a call into an object that is borrowed so. Those that run
//! scripts do not borrow the node at all, because the bindings end the process if a borrowed object is freed.

mod entities;
mod error_count;
mod level;
mod search;
mod state;

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};

use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use lockstride::schema::unknown;
use lockstride::{Error, Question, Value, Verdict};
use lockstride_host_support::Sources;

use crate::files;
use crate::session::{Autoplay, QueuedEvent, Session, verdict};
use crate::variant::{Optional, dictionary, handle, to_dictionary, to_value, to_variant};
use error_count::ErrorCount;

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
    autoplay: Cell<Autoplay>,
    /// The taps own it.
    errors: RefCell<Weak<ErrorCount>>,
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

    fn errors(&self) -> Result<Rc<ErrorCount>, Error> {
        let known = self.errors.borrow().upgrade();
        let errors = known.map_or_else(|| ErrorCount::listen().map(Rc::new), Ok)?;
        self.errors.replace(Rc::downgrade(&errors));
        Ok(errors)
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
        self.shared.succeeds(|session| {
            let mods = Vec::from_iter(mods.iter().map(String::as_str));
            session.load(Sources::load_paths(files::loader(&confine.to_string()), &path, &mods)?)?;
            session.warnings()?.iter().for_each(|warning| godot_warn!("{warning}"));
            Ok(())
        })
    }

    /// What was loaded but may not be what its author meant.
    #[func]
    fn warnings(&self) -> PackedStringArray {
        self.shared.attempt(|session| Ok(session.warnings()?.iter().map(GString::from).collect()))
    }

    /// Why the last call failed, or nothing if it did not.
    #[func]
    fn last_error(&self) -> String {
        self.shared.last_error.borrow().clone()
    }

    /// From now on, steps at the game's tick rate, at the end of each physics frame.
    #[func]
    fn start(&self) -> bool {
        self.shared.succeeds(|session| {
            session.world(|_| Ok(()))?;
            let mut tree = scene_tree().ok_or_else(|| Error::Invalid("there is no scene tree; call `step`".into()))?;
            // A script on this node would replace `_physics_process`, and a node outside the tree never gets it. The
            // call is deferred so that the input which scripts give in a frame goes to that frame's tick.
            let on_frame = self.to_gd().callable("_on_lockstride_frame");
            if !tree.is_connected("physics_frame", &on_frame) {
                tree.connect_flags("physics_frame", &on_frame, ConnectFlags::DEFERRED);
            }
            self.shared.autoplay.set(Autoplay::start(self.base().is_inside_tree()));
            Ok(())
        })
    }

    /// Undoes `start`.
    #[func]
    fn stop(&self) {
        self.shared.autoplay.set(Autoplay::Stopped);
    }

    #[func(gd_self)]
    fn _on_lockstride_frame(this: Gd<Self>) {
        let Some(root) = scene_tree().and_then(|tree| tree.get_root()) else { return };
        let shared = Rc::clone(&this.bind().shared);
        let is_in_tree = this.is_inside_tree();
        let is_paused = if is_in_tree { !this.can_process() } else { root.get_tree().is_paused() };
        let mut autoplay = shared.autoplay.get();
        let steps = autoplay.steps(is_in_tree);
        shared.autoplay.set(autoplay);
        if steps && !is_paused {
            shared.attempt(|session| {
                let ticks = session.pass(root.get_physics_process_delta_time())?;
                Self::run(&this, session, ticks.into(), || shared.autoplay.get() != Autoplay::Stopped)
            });
        }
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
            let errors = self.shared.errors()?;
            session.tap(&hook, &id, priority, move |question| ask(&tap, question, &errors))
        })
    }

    /// Removes a tap, and says whether there was one.
    #[func]
    fn untap_hook(&self, id: String) -> bool {
        self.shared.attempt(|session| session.untap(&id))
    }

    /// Calls a service. One that acts on an entity takes the one named `player`, unless it is given another.
    #[func(gd_self)]
    fn call_service(
        this: Gd<Self>,
        service: String,
        method: String,
        args: AnyArray,
        #[opt(default = Optional::default())] entity: Optional,
    ) -> Variant {
        let shared = Rc::clone(&this.bind().shared);
        let name = format!("{service}.{method}");
        shared.attempt(|session| {
            let args = to_value(&args.to_variant())?;
            let entity = to_value(&entity.0)?;
            Ok(to_variant(&session.call(&name, &entity, args)?))
        })
    }

    /// Adds an entry to a registry. One whose `id` exists merges over it.
    #[func]
    fn register_entry(&self, registry: String, entry: AnyDictionary) -> bool {
        self.shared.succeeds(|session| session.change(|game| game.register(&registry, &to_value(&entry.to_variant())?)))
    }

    /// A registry's entries, in the order of the indexes that columns hold.
    #[func]
    fn entries(&self, registry: String) -> VarArray {
        self.shared
            .attempt(|session| session.world(|world| Ok(world.entries(&registry)?.iter().map(to_variant).collect())))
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
        due.try_for_each(|_| session.step(&|event| Self::signal(this, &event)))
    }

    fn signal(this: &Gd<Self>, QueuedEvent { topic, payload, entity, tick, seq }: &QueuedEvent) {
        if this.is_instance_valid() {
            let event = [("entity", handle(*entity)), ("tick", *tick as i64), ("seq", *seq as i64)];
            let event = dictionary(event.map(|(key, number)| (key, number.to_variant())));
            this.signals().game_event().emit(*topic, &to_dictionary(payload), &event);
        }
    }
}

fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

fn ask(tap: &Callable, question: &Question, errors: &ErrorCount) -> Verdict {
    // Its object has been freed, which ends a tap as it does a signal's connection.
    if !tap.is_valid() {
        return Verdict::Pass;
    }
    let about = [("hook", question.hook().to_variant()), ("entity", handle(question.entity()).to_variant())];
    let args = [to_variant(&question.payload()), dictionary(about).to_variant()];
    let errors_before = errors.get();
    // `Callable::call` answers null if the arguments do not fit. Only `Variant::call` tells, and by a panic.
    let answer = catch_unwind(AssertUnwindSafe(|| tap.to_variant().call("call", &args))).ok();
    verdict(answer.and_then(|answer| to_value(&answer).ok()), errors.get() != errors_before)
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
