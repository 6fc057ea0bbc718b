//! Each episode is what a fresh game gives for its inputs.

use lockstride::search::{End, Episodes, Referee, Status};
use lockstride::{Coupling, Game};

use crate::games::*;

const COUNT: usize = 12;
const STEPS: usize = 260;
const MAX_STEPS: usize = 90;

/// One episode, played the plain way.
struct Fresh {
    game: Game,
    steps: usize,
    status: Status,
}

impl Fresh {
    fn new(text: &str) -> Self {
        Self { game: load(text), steps: 0, status: Status::Running }
    }

    fn step(&mut self, input: lockstride::Input, ticks: u32) {
        let player = self.game.find("player").unwrap();
        self.game.set_input(player, input).unwrap();
        self.steps += 1;
        for _ in 0..ticks {
            self.game.step();
            let referee = Referee::new(&self.game);
            if let Some(end) = referee.ends(&self.game).filter(|(body, _)| *body == player).map(|(_, end)| end).max() {
                let index = [End::Goal, End::Hazard, End::Fall].iter().position(|it| *it == end).unwrap();
                self.status = Status::Ended(index as u32);
                return;
            }
        }
        if self.steps == MAX_STEPS {
            self.status = Status::OutOfTime;
        }
    }

    fn assert_is(&self, episodes: &mut Episodes, episode: usize) {
        let place = format!("episode {episode}, after its step {}", self.steps);
        let player = self.game.find("player").unwrap();
        let observed = episodes.observed();
        let columns = observed.fields().iter().map(|field| self.game.value(player, &field.name).unwrap());
        let numbers: Vec<f32> = columns.flat_map(|it| it.read::<Vec<f64>>().unwrap()).map(|it| it as f32).collect();
        assert_eq!(observed.to_vec()[episode * observed.width()..][..observed.width()], numbers, "{place}");
        assert_eq!(episodes.statuses()[episode], self.status, "{place}");
        if self.status == Status::Running {
            assert_eq!(episodes.hash(episode).unwrap(), player_hash(&self.game), "{place}");
        }
    }
}

/// Episodes are reset at random: some before they end, some long after, and some twice with no step between.
fn play_against_fresh_games(text: &str, coupling: Coupling) {
    for frame_skip in [1, 4] {
        let task = task(|task| {
            task.frame_skip = frame_skip;
            task.max_steps = Some(MAX_STEPS as u32);
        });
        let mut episodes = Episodes::new(load(text), COUNT, &task).unwrap();
        assert_eq!(episodes.coupling(), coupling);
        let mut fresh: Vec<_> = (0..COUNT).map(|_| Fresh::new(text)).collect();
        let mut ends = Vec::new();
        for step in 0..STEPS {
            let inputs: Vec<_> = (0..COUNT).map(|episode| random_input(episode, step)).collect();
            episodes.step(&inputs).unwrap();
            for (episode, one) in fresh.iter_mut().enumerate() {
                if one.status == Status::Running {
                    one.step(inputs[episode], frame_skip);
                }
                one.assert_is(&mut episodes, episode);
                ends.extend(Some(one.status).filter(|status| !ends.contains(status)));
            }
            for round in 0..2 {
                let odds = |episode: usize| if fresh[episode].status == Status::Running { 300 } else { 6 };
                let mask: Vec<_> = (0..COUNT).map(|it| draw([it, step, 10 + round], odds(it)) == 0).collect();
                episodes.reset(&mask).unwrap();
                (0..COUNT).filter(|episode| mask[*episode]).for_each(|episode| fresh[episode] = Fresh::new(text));
            }
            fresh.iter().enumerate().for_each(|(episode, one)| one.assert_is(&mut episodes, episode));
        }
        assert!(ends.len() >= 3, "the episodes had only {ends:?}");
    }
}

#[test]
fn among_tiles_and_bodies_that_pass_through() {
    play_against_fresh_games(&side(r#""airJumps": 1"#, &[BOTS_2D, PLAYER_2D]), Coupling::None);
}

#[test]
fn among_movers() {
    play_against_fresh_games(&side(r#""liftMomentum": 1"#, &[BOTS_2D, MOVERS, PLAYER_2D]), Coupling::Clock);
}

#[test]
fn in_a_2d_crowd_with_movers() {
    play_against_fresh_games(&side(r#""crowd": true"#, &[BOTS_2D, PLAYER_2D, MOVERS]), Coupling::World);
}

#[test]
fn in_3d_with_traversal_moves() {
    play_against_fresh_games(&yard("", &[BOTS_3D, PLAYER_3D]), Coupling::None);
}

#[test]
fn on_a_platform() {
    play_against_fresh_games(&yard("", &[PLAYER_3D, PLATFORM]), Coupling::Clock);
}

#[test]
fn in_a_3d_crowd() {
    play_against_fresh_games(&yard(r#""crowd": true"#, &[BOTS_3D, PLAYER_3D]), Coupling::World);
}

#[test]
fn with_rays_that_see_other_bodies() {
    let text = side("", &[BOTS_2D, PLAYER_2D]).replace(r#""count": 4"#, r#""count": 4, "bodies": true"#);
    play_against_fresh_games(&text, Coupling::World);
}

#[test]
fn thousands_on_several_threads_are_as_a_few_on_one() {
    let text = side("", &[SCATTERED_2D, MOVERS]);
    let play = |count: usize, threads: usize| {
        let mut episodes = Episodes::new(load(&text), count, &task(|_| ())).unwrap();
        episodes.set_threads(threads).unwrap();
        let mut seen = Vec::new();
        for step in 0..80 {
            episodes.step(&Vec::from_iter((0..count).map(|episode| random_input(episode, step)))).unwrap();
            seen.push((episodes.observed().to_vec()[..200].to_vec(), episodes.rewards()[..8].to_vec()));
            episodes.reset(&Vec::from_iter(episodes.statuses().iter().map(|it| *it != Status::Running))).unwrap();
        }
        seen
    };
    assert_eq!(play(9000, 3), play(8, 1));
}
