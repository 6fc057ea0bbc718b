use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use lockstride::Value;
use lockstride_bevy::{GameEvent, LockstridePlugin, Mirror, Simulation};

pub(crate) const CHARACTER: &str = include_str!("../../../story/game.json");

pub(crate) fn simulation(game: &str, mirrors: &[Mirror]) -> Simulation {
    let mut simulation = Simulation::new(lockstride::loader().load_str(game).unwrap());
    mirrors.iter().for_each(|mirror| simulation.mirror(*mirror).unwrap());
    simulation
}

pub(crate) fn json(text: &str) -> Value {
    text.parse().unwrap()
}

/// What a system in `Update` has read.
#[derive(Resource)]
struct Heard<P: Send + Sync + 'static>(Vec<GameEvent<P>>);

pub(crate) struct Rig {
    pub(crate) app: App,
}

impl Rig {
    pub(crate) fn new(game: &str, mirrors: &[Mirror]) -> Self {
        Self::with(simulation(game, mirrors))
    }

    pub(crate) fn with(simulation: Simulation) -> Self {
        let mut rig = Self { app: App::new() };
        rig.app.add_plugins((TimePlugin, LockstridePlugin)).insert_resource(simulation);
        rig.listen::<Value>();
        // Bevy's first frame takes no time.
        rig.app.update();
        rig
    }

    pub(crate) fn listen<P: Clone + Send + Sync + 'static>(&mut self) {
        let hear = |mut events: MessageReader<GameEvent<P>>, mut heard: ResMut<Heard<P>>| {
            heard.0.extend(events.read().cloned());
        };
        self.app.insert_resource(Heard::<P>(Vec::new())).add_systems(Update, hear);
    }

    pub(crate) fn heard<P: Send + Sync + 'static>(&self) -> &[GameEvent<P>] {
        &self.app.world().resource::<Heard<P>>().0
    }

    pub(crate) fn frame(&mut self, seconds: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }

    /// A frame that lasts so many ticks.
    pub(crate) fn ticks(&mut self, ticks: f64) {
        let seconds = Duration::from_secs_f64(self.game().dt()).as_secs_f64() * ticks;
        self.frame(seconds);
    }

    pub(crate) fn game(&self) -> &Simulation {
        self.app.world().resource()
    }

    pub(crate) fn game_mut(&mut self) -> &mut Simulation {
        self.app.world_mut().resource_mut::<Simulation>().into_inner()
    }

    pub(crate) fn find(&self, name: &str) -> lockstride::Entity {
        self.game().find(name).unwrap()
    }

    pub(crate) fn call(&mut self, name: &str, service: &str, args: &str) -> Value {
        let entity = self.find(name);
        self.game_mut().call(service, Some(entity), json(args).as_list().unwrap()).unwrap()
    }

    pub(crate) fn twin(&self, name: &str) -> Entity {
        self.game().twin(self.find(name)).unwrap()
    }

    pub(crate) fn transform(&self, name: &str) -> Transform {
        *self.app.world().get(self.twin(name)).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_drawn_at(&self, name: &str, place: [f32; 3]) {
        let drawn = self.transform(name).translation;
        assert!(drawn.distance(Vec3::from(place)) < 1e-3, "`{name}` is drawn at {drawn} and not at {place:?}");
    }
}
