//! What a kit does: its systems, events, hooks and services.

use lockstride_schema::{Faults, Value, unknown};
use serde::Serialize;

use super::Setup;
use crate::bus::{Answerer, BUILT_IN_CONDITIONS, Condition, Hook, Link, Rank, Shape, from_words};
use crate::run::{Service, System, subject};
use crate::{Args, Context, Entity, Error, Name, Order, Phase, Record, Verdict, World};

/// Behaviour.
impl Setup<'_> {
    /// Adds a system, which runs once a tick. It may keep nothing between ticks but in the world.
    pub fn system(
        &mut self,
        name: &'static str,
        phase: Phase,
        run: impl Fn(&mut Context) + Send + Sync + 'static,
    ) -> &mut Order {
        self.add_system(System { name, phase, order: Order::default(), run: Box::new(run) })
    }

    /// Declares an event, so that hosts can watch it by topic and get it as JSON.
    pub fn event<E: Record>(&mut self) {
        self.add_event(const { Shape::of::<E>() });
    }

    /// Runs for each event of a type as it is delivered. Events that it sends are delivered by the next step.
    pub fn listen<E: Record>(&mut self, listen: impl Fn(&mut Context, Entity, E) + Send + Sync + 'static) {
        let listen = move |cx: &mut Context, entity, words: &[u64]| listen(cx, entity, from_words(words));
        self.plan.program.listeners.push((Shape::of::<E>().header, Box::new(listen)));
    }

    /// Declares a hook, which the kit [asks](Context::ask), and the fields that an answer may set.
    pub fn hook<H: Record>(&mut self, settable: &'static [&'static str]) {
        self.add_hook(const { Shape::of::<H>() }, settable);
    }

    /// Answers a hook. Higher priorities are asked first, and on a tie kits are asked before the game and its mods.
    pub fn tap<H: Record>(
        &mut self,
        id: &str,
        priority: f64,
        tap: impl Fn(&World, Entity, &mut H) -> Verdict + Send + Sync + 'static,
    ) {
        let link = Link { id: self.intern(id), priority, rank: Rank::Kit, answerer: Answerer::typed(tap) };
        let added = Hook::add_tap::<H>(&mut self.plan.program.hooks, id, link);
        self.check(added.map_err(|error| error.to_string()));
    }

    /// Adds a key for the `if` of hook rules. `read` checks what stands under the key, and returns the test.
    pub fn condition<Test: Fn(&World, Entity) -> bool + Send + Sync + 'static>(
        &mut self,
        key: &'static str,
        read: impl Fn(&World, &Value) -> Result<Test, Faults> + 'static,
    ) {
        if BUILT_IN_CONDITIONS.contains(&key) || self.plan.conditions.iter().any(|(known, _)| *known == key) {
            return self.check(Err(format!("the condition `{key}` is declared twice")));
        }
        let read = move |world: &World, value: &Value| Ok(Box::new(read(world, value)?) as Condition);
        self.plan.conditions.push((key, Box::new(read)));
    }

    /// Adds a service, which every host can then call. It must check its arguments before it changes anything.
    pub fn service<A: Args, R: Serialize>(
        &mut self,
        name: &str,
        serve: impl Fn(&mut Context, A) -> Result<R, Error> + Send + Sync + 'static,
    ) {
        self.open_service(name, move |cx, _, args| serve(cx, args));
    }

    /// Adds a service that acts on an entity of a kind: the one that the call gives, or else the one named `player`.
    pub fn entity_service<A: Args, R: Serialize>(
        &mut self,
        name: &str,
        kind: &'static str,
        serve: impl Fn(&mut Context, Entity, A) -> Result<R, Error> + Send + Sync + 'static,
    ) {
        let serve = move |cx: &mut Context, entity: Option<Entity>, args: &[Value]| {
            let entity = subject(cx, entity, kind)?;
            Ok(Value::of(&serve(cx, entity, A::read(args)?)?))
        };
        self.add_service(name, Box::new(serve));
    }

    /// Adds a service that needs an entity for some calls only. It gets the one that the call gives, if any.
    pub fn open_service<A: Args, R: Serialize>(
        &mut self,
        name: &str,
        serve: impl Fn(&mut Context, Option<Entity>, A) -> Result<R, Error> + Send + Sync + 'static,
    ) {
        self.add_service(name, Box::new(move |cx, entity, args| Ok(Value::of(&serve(cx, entity, A::read(args)?)?))));
    }

    /// The name of a text, which the game from now on knows.
    pub fn intern(&mut self, text: &str) -> Name {
        self.plan.world.intern(text)
    }
}

/// What does not depend on a kit's types, and so is compiled once.
impl Setup<'_> {
    fn add_system(&mut self, system: System) -> &mut Order {
        let systems = &mut self.plan.program.systems;
        let index = systems.len();
        systems.push(system);
        &mut systems[index].order
    }

    fn add_event(&mut self, shape: Shape) {
        let topics = &mut self.plan.world.bus.topics;
        if topics.iter().any(|topic| topic.name == shape.name) {
            return self.check(Err(format!("the event `{}` is declared twice", shape.name)));
        }
        topics.push(shape);
    }

    fn add_hook(&mut self, shape: Shape, settable: &'static [&'static str]) {
        let fields = || shape.fields.iter().map(|(name, ..)| name);
        if let Some(field) = settable.iter().find(|field| !fields().any(|known| known == *field)) {
            return self.check(Err(unknown("field", field, fields())));
        }
        if Hook::find(&mut self.plan.program.hooks, shape.name).is_ok() {
            return self.check(Err(format!("the hook `{}` is declared twice", shape.name)));
        }
        self.plan.program.hooks.push(Hook { shape, settable, chain: Vec::new() });
    }

    fn add_service(&mut self, name: &str, service: Service) {
        let old = self.plan.program.services.insert(name.into(), service);
        self.check(old.map_or(Ok(()), |_| Err(format!("the service `{name}` is declared twice"))));
    }
}
