//! The cost of a body against the size of its crowd, as a table and as docs/crowd-size.svg.

use std::error::Error;

use lockstride::Game;
use lockstride::modes::character::{KIND, POSITION};
use lockstride_scenes::stage::Stage;
use lockstride_scenes::{character, load, platformer, run};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::rapier_2d::{self, SETTINGS};
use crate::timing::{medians, time};

const SIZES: [usize; 6] = [1, 10, 100, 1_000, 10_000, 100_000];
const PLOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/crowd-size.svg");

/// Lockstride's and the peer's nanoseconds for a body and a tick, at each size.
type Costs = [[f64; 2]; SIZES.len()];

pub(crate) fn compare() {
    let stage = Stage::terrain();
    let flat = SIZES.map(platformers);
    let spatial = SIZES.map(|bodies| characters(&stage, bodies));
    println!("| Bodies | Platformer | rapier2d | Character | Jolt |\n|--:|--:|--:|--:|--:|");
    for ((bodies, [a, b]), [c, d]) in SIZES.iter().zip(flat).zip(spatial) {
        println!("| {bodies} | {a:.1} | {b:.0} | {c:.0} | {d:.0} |");
    }
    let canvas = SVGBackend::new(PLOT, (880, 360)).into_drawing_area();
    canvas.fill(&WHITE).expect("it is only memory yet");
    let (left, right) = canvas.split_horizontally(440);
    draw(&left, "Platformer bodies", "rapier2d", &flat).expect("it is only memory yet");
    draw(&right, "Characters on terrain", "Jolt", &spatial).expect("it is only memory yet");
    canvas.present().expect("docs/ is writable");
}

fn platformers(bodies: usize) -> [f64; 2] {
    let games = [(); 2].map(|()| load(&platformer::crowd(bodies)));
    let mut peer = rapier_2d::Crowd::new(&games[0], SETTINGS[SETTINGS.len() - 1]);
    race(games, bodies, crate::platformer::controls, |controls| peer.step(controls))
}

fn characters(stage: &Stage, bodies: usize) -> [f64; 2] {
    let games = [(); 2].map(|()| character::crowd(stage, bodies));
    let (.., mut peer) = crate::jolt::entrants(stage, &games[0][KIND][POSITION], false).remove(0);
    race(games, bodies, character::controls, |controls| peer.step(controls))
}

/// A twin runs ahead to record the inputs, so that the timed game is not read.
fn race<C>(
    [mut game, mut scout]: [Game; 2],
    bodies: usize,
    read: fn(&Game) -> Vec<C>,
    mut peer: impl FnMut(&[C]),
) -> [f64; 2] {
    let ticks = (200_000 / bodies).clamp(5, 50);
    let mut round = || {
        let step = |_| {
            scout.step();
            read(&scout)
        };
        let inputs: Vec<_> = (0..ticks).map(step).collect();
        [time(|| run(&mut game, ticks)), time(|| inputs.iter().for_each(|controls| peer(controls)))]
    };
    medians(90_usize.div_ceil(ticks), &mut round);
    medians(7, round).map(|cost| cost / (bodies * ticks) as f64)
}

fn draw(area: &DrawingArea<SVGBackend, Shift>, title: &str, peer: &str, costs: &Costs) -> Result<(), Box<dyn Error>> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 20))
        .margin(22)
        .x_label_area_size(38)
        .y_label_area_size(56)
        .build_cartesian_2d((1.0..100_000.0).log_scale(), (5.0..50_000.0).log_scale())?;
    let whole = |number: &f64| format!("{number:.0}");
    (chart.configure_mesh().max_light_lines(0).label_style(("sans-serif", 14)))
        .x_desc("bodies in the crowd")
        .y_desc("ns for a body and a tick")
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .draw()?;
    for (side, name, colour) in [(1, peer, RGBColor(213, 94, 0)), (0, "Lockstride", RGBColor(0, 114, 178))] {
        let points = SIZES.iter().zip(costs).map(|(bodies, costs)| (*bodies as f64, costs[side]));
        let line = LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2));
        chart.draw_series(line)?.label(name).legend(key);
    }
    chart.configure_series_labels().position(SeriesLabelPosition::LowerLeft).label_font(("sans-serif", 15)).draw()?;
    Ok(())
}
