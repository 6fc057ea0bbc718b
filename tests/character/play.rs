//! Plays a scene, and makes on every tick the checks that hold for all scenes.

use lockstride::modes::character::{
    CARRIER, CONTACT_NORMAL, Crushed, GROUND_NORMAL, GROUNDED, HEIGHT, Jumped, Landed, POSITION, VELOCITY, YAW,
};
use lockstride::{Entity, Game};
use lockstride_scenes::checker::{Capsule, Checker};
use lockstride_scenes::load;
use lockstride_scenes::vector::Vector;

use crate::scene::{Scene, heading};

/// The widest gap that the mover may leave, and a little for rounding.
pub(crate) const SKIN: f64 = 0.0101;
/// The overlap that is put down to rounding.
const SLACK: f64 = 1e-3;

/// The player after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) at: Vector,
    pub(crate) moved: Vector,
    pub(crate) velocity: Vector,
    pub(crate) height: f64,
    pub(crate) is_grounded: bool,
    pub(crate) ground_normal: Vector,
    pub(crate) contact_normal: Vector,
    pub(crate) carrier: Entity,
    pub(crate) jumped: bool,
    pub(crate) landed: bool,
    /// The platform and what it pressed against.
    pub(crate) crushed: Option<[Entity; 2]>,
}

pub(crate) struct Play {
    pub(crate) game: Game,
    twin: Game,
    player: Entity,
    checker: Checker,
    offset: Vector,
    capsule: Capsule,
    /// The ticks that a player who starts in a solid has left to get out.
    grace: usize,
}

impl Scene {
    pub(crate) fn play(&self) -> Play {
        let [game, twin] = [(); 2].map(|()| load(&self.json()));
        let player = game.find("player").unwrap();
        let feet = Vector::from(game.get(player, POSITION).unwrap()) - self.offset;
        let capsule = Capsule { radius: self.radius(), ..Capsule::at(feet) };
        Play { game, twin, player, checker: Checker::new(&self.mesh()), offset: self.offset, capsule, grace: 0 }
    }
}

impl Play {
    /// Lets the player overlap the level for so many ticks.
    pub(crate) fn forgiving(self, grace: usize) -> Self {
        Self { grace, ..self }
    }

    /// Lets the player come to rest on the ground.
    #[track_caller]
    pub(crate) fn settled(mut self) -> Self {
        let state = self.after(5);
        assert!(state.is_grounded, "{state:?}");
        self
    }

    pub(crate) fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.player, action, value).unwrap();
        self
    }

    /// Holds full input along [`heading`].
    pub(crate) fn toward(&mut self, degrees: f64) -> &mut Self {
        self.hold("move_x", heading(degrees).x as f32).hold("move_y", -heading(degrees).z as f32)
    }

    #[track_caller]
    pub(crate) fn ticks(&mut self, ticks: usize) -> Vec<State> {
        let mut states = Vec::new();
        for _ in 0..ticks {
            states.push(self.tick());
        }
        states
    }

    #[track_caller]
    pub(crate) fn after(&mut self, ticks: usize) -> State {
        self.ticks(ticks)[ticks - 1]
    }

    /// The states up to the first that `is_last`, which must come within 10,000 ticks.
    #[track_caller]
    pub(crate) fn until(&mut self, is_last: impl Fn(&State) -> bool) -> Vec<State> {
        let mut states = vec![self.tick()];
        while let Some(last) = states.last().filter(|last| !is_last(last)) {
            assert!(states.len() < 10_000, "it never got there: {last:?}");
            states.push(self.tick());
        }
        states
    }

    /// One tick, which must leave the player finite and clear of the level, and must come out the same in a second game
    /// restored to the tick before.
    #[track_caller]
    pub(crate) fn tick(&mut self) -> State {
        self.twin.restore(&self.game.snapshot()).unwrap();
        self.game.step();
        self.twin.step();
        let state = self.state();
        let [ours, theirs] = [&self.game, &self.twin].map(|game| (game.hash(), game.hash_events(0)));
        assert_eq!(ours, theirs, "a restore changed {state:?}");
        // The twin's past must differ, or a cache that outlives a restore would go unseen.
        self.twin.step();

        let vectors = [state.at, state.velocity, state.ground_normal, state.contact_normal];
        let yaw = self.game.get(self.player, YAW).unwrap();
        assert!(vectors.into_iter().all(Vector::is_finite) && state.height.is_finite() && yaw.is_finite(), "{state:?}");
        let before = Capsule { height: state.height, ..self.capsule };
        self.capsule = Capsule { feet: state.at, ..before };
        let depth = self.checker.depth(self.capsule);
        assert!(self.grace > 1 || depth < SLACK, "{depth} deep in the level: {state:?}");
        assert!(self.grace > 0 || !self.checker.passes_through(before, state.at), "through a surface: {state:?}");
        self.grace = self.grace.saturating_sub(1);
        state
    }

    fn state(&self) -> State {
        let game = &self.game;
        let player = self.player;
        let normal = |column| Vector::from(game.get::<[f32; 3]>(player, column).unwrap().map(f64::from));
        let events = || game.events().filter(|event| event.entity() == player);
        let at = Vector::from(game.get(player, POSITION).unwrap()) - self.offset;
        State {
            tick: game.tick(),
            at,
            moved: at - self.capsule.feet,
            velocity: game.get(player, VELOCITY).unwrap().into(),
            height: game.get(player, HEIGHT).unwrap().into(),
            is_grounded: game.get(player, GROUNDED).unwrap() != 0,
            ground_normal: normal(GROUND_NORMAL),
            contact_normal: normal(CONTACT_NORMAL),
            carrier: game.get(player, CARRIER).unwrap(),
            jumped: events().any(|event| event.get::<Jumped>().is_some()),
            landed: events().any(|event| event.get::<Landed>().is_some()),
            crushed: events().find_map(|event| event.get::<Crushed>()).map(|crush| [crush.platform, crush.against]),
        }
    }
}

/// Fails with the first state for which `holds` does not.
#[track_caller]
pub(crate) fn assert_all(states: &[State], what: &str, holds: impl Fn(&State) -> bool) {
    assert!(!states.is_empty(), "{what}: there are no ticks");
    if let Some(state) = states.iter().find(|state| !holds(state)) {
        panic!("{what}: not so in {state:?}");
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f64, wanted: f64, tolerance: f64, what: &str) {
    assert!((found - wanted).abs() <= tolerance, "{what} is {found}, not within {tolerance} of {wanted}");
}

/// The least and the greatest height of the feet.
pub(crate) fn heights(states: &[State]) -> [f64; 2] {
    let heights = || states.iter().map(|state| state.at.y);
    [heights().min_by(f64::total_cmp).unwrap(), heights().max_by(f64::total_cmp).unwrap()]
}
