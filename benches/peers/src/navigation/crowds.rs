//! 10,000 agents among pillars. Beside each time is how well they get on, so that nobody wins by standing still.

use lockstride::{Simd, math};
use lockstride_scenes::character::staged;
use lockstride_scenes::pillars::Pillars;
use lockstride_scenes::vector::Vector;

use super::Agents;
use crate::capsule::DT;
use crate::detour::{Avoidance, Crowd, NavMesh, Soup};
use crate::timing::time;

const AGENTS: usize = 10_000;
/// The engines take turns of so many ticks, which exposes all to the same noise.
const TURN: usize = 30;
/// Turns in which the first orders are planned and the crowd gets up to speed.
const WARM_UP: usize = 6;
const TIMED: usize = 20;
/// One that covers less ground than this in a turn is not moving, in m/s.
const CRAWL: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goals {
    /// Each has its own, and gets another when it arrives.
    Own,
    Shared,
}

pub(super) fn compare(pillars: &Pillars, goals: Goals) {
    let goal = |row, errands| if goals == Goals::Own { pillars.goal(row, errands) } else { pillars.meeting_place() };
    let mesh = NavMesh::new(&Soup::new(&pillars.stage.mesh));
    let detour = |name, avoidance| {
        let mut entrant = Entrant::new(name, Crowd::new(&mesh, pillars.starts(AGENTS), avoidance));
        entrant.orders.extend(0..AGENTS);
        entrant
    };
    let mut game = staged(&pillars.stage, &pillars.scene(AGENTS, |row| goal(row, 0)));
    // As in the other comparisons.
    game.set_simd(Simd::UpTo256);
    let mut entrants = [
        detour("DetourCrowd, as in its demo", Avoidance::High),
        detour("DetourCrowd, with its least avoidance", Avoidance::Low),
        Entrant::new("Lockstride", game),
    ];

    for _ in 0..WARM_UP + TIMED {
        entrants.iter_mut().for_each(|entrant| entrant.take_turn(goals, goal));
    }

    print!("| 10,000 agents with {} ", if goals == Goals::Own { "their own goals" } else { "one goal" });
    print!("| ns an agent | Times Lockstride's | Worst tick, ms | Worst in the warm-up | The whole warm-up ");
    println!("| Moving | m/s | Arrivals | Bytes an agent |\n|---|{}", "--:|".repeat(9));
    let [.., ours] = &entrants;
    entrants.iter().for_each(|entrant| entrant.print(ours.cost()));
}

/// One row of the table.
struct Entrant<'a> {
    name: &'static str,
    agents: Box<dyn Agents + 'a>,
    /// The rows that get a goal in the next tick.
    orders: Vec<usize>,
    /// How many goals each has reached.
    errands: Vec<usize>,
    /// The nanoseconds of each tick, with its orders.
    ticks: Vec<f64>,
    /// Each agent's speed in each turn, as the crow flies.
    speeds: Vec<f64>,
}

impl<'a> Entrant<'a> {
    fn new(name: &'static str, agents: impl Agents + 'a) -> Self {
        let agents = Box::new(agents);
        Self { name, agents, orders: Vec::new(), errands: vec![0; AGENTS], ticks: Vec::new(), speeds: Vec::new() }
    }

    fn take_turn(&mut self, goals: Goals, goal: impl Fn(usize, usize) -> [f64; 3]) {
        let starts = self.agents.positions();
        for _ in 0..TURN {
            self.ticks.push(time(|| {
                self.orders.drain(..).for_each(|row| self.agents.order(row, goal(row, self.errands[row])));
                self.agents.step();
            }));
            for row in self.agents.arrived() {
                if goals == Goals::Own {
                    self.errands[row] += 1;
                    self.orders.push(row);
                } else {
                    self.errands[row] = 1;
                }
            }
        }
        let seconds = TURN as f64 * f64::from(DT);
        let speed = |(start, end): ([f64; 3], [f64; 3])| (Vector::from(end) - start.into()).length() / seconds;
        self.speeds.extend(starts.into_iter().zip(self.agents.positions()).map(speed));
    }

    /// The mean nanoseconds for an agent and a tick, after the warm-up.
    fn cost(&self) -> f64 {
        mean(&self.ticks[WARM_UP * TURN..]) / AGENTS as f64
    }

    fn print(&self, ours: f64) {
        let (warm_up, timed) = self.ticks.split_at(WARM_UP * TURN);
        let [worst, worst_early] = [timed, warm_up].map(|ticks| ticks.iter().copied().fold(0.0, math::max) / 1e6);
        let speeds = &self.speeds[WARM_UP * AGENTS..];
        let moving = 100.0 * speeds.iter().filter(|speed| **speed > CRAWL).count() as f64 / speeds.len() as f64;
        print!("| {} | {:.0} | {:.1} ", self.name, self.cost(), self.cost() / ours);
        print!("| {worst:.1} | {worst_early:.1} | {:.0} ", warm_up.iter().sum::<f64>() / 1e6);
        print!("| {moving:.1}% | {:.2} | {} ", mean(speeds), self.errands.iter().sum::<usize>());
        println!("| {} |", self.agents.bytes() / AGENTS);
    }
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}
