//! Random 2D games, against a look at every cell, mover and body.

use std::f64::consts::TAU;

use lockstride::physics::{mover, platformer};
use lockstride::sensors::{HITS, RAYS, WINDOW, windows};
use lockstride::{Game, math};
use lockstride_scenes::{Json, json, libm, load, run};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const WIDTH: usize = 12;
const HEIGHT: usize = 9;
const SIZES: [[f64; 2]; 2] = [[0.7, 0.9], [1.3, 2.1]];

#[derive(Clone, Debug)]
struct Case {
    /// `F` is a solid in the layer `fence`.
    cells: Vec<char>,
    /// Each one's corner. Every other one is large, and every third ignores `fence`.
    bodies: Vec<[f64; 2]>,
    /// Each one's corner and size. Every other one is in `fence`.
    movers: Vec<[[f64; 2]; 2]>,
    count: usize,
    range: f64,
    meets_bodies: bool,
    window: [usize; 2],
}

fn cases() -> impl Strategy<Value = Case> {
    let glyph = prop::sample::select(Vec::from_iter("................##/\\--HH^XF".chars()));
    let corner = || [-2.0..WIDTH as f64 + 1.0, -3.0..HEIGHT as f64 + 2.0];
    let mover = move || (corner(), [0.1..2.0, 0.1..1.0]).prop_map(|(corner, size)| [corner, size]);
    // Many movers are found in another way than a few.
    let movers = prop_oneof![vec(mover(), 0..4), vec(mover(), 63..68)];
    let rays = (1_usize..20, 0.5..20.0, any::<bool>());
    (vec(glyph, WIDTH * HEIGHT), vec(corner(), 1..8), movers, rays, [1_usize..20, 1..9]).prop_map(
        |(cells, bodies, movers, (count, range, meets_bodies), window)| Case {
            cells,
            bodies,
            movers,
            count,
            range,
            meets_bodies,
            window,
        },
    )
}

impl Case {
    fn scene(&self) -> Json {
        let bodies = self.bodies.iter().enumerate().map(|(row, corner)| {
            let profile = ["default", "large"][row % 2];
            let ignores = Vec::from_iter((row % 3 == 2).then_some("fence"));
            json!({ "kind": "platformer", "position": corner, "bot": "wander", "profile": profile, "ignores": ignores })
        });
        let movers = self.movers.iter().enumerate().map(|(row, [corner, size])| {
            json!({ "kind": "mover", "position": corner, "size": size, "layer": (row % 2 == 1).then_some("fence") })
        });
        let scene = json!({
            "kits": [{ "id": "physics.platformer" }],
            "level": {
                "rows": Vec::from_iter(self.cells.chunks(WIDTH).map(String::from_iter)),
                "legend": { "F": { "tile": "solid", "layer": "fence" } },
            },
            "data": { "platformerProfiles": [{ "id": "large", "size": SIZES[1] }] },
            "entities": Vec::from_iter(bodies.chain(movers)),
        });
        let rays = json!({ "count": self.count, "range": self.range, "hits": true, "bodies": self.meets_bodies });
        sensing(scene, json!({ "rays": rays, "window": self.window }))
    }

    fn check(&self, game: &Game) {
        let table = &game[platformer::KIND];
        let [rays, hits, cells] = [RAYS, HITS, WINDOW].map(|column| table.bytes(column).unwrap().1);
        let rays: &[f32] = bytemuck::cast_slice(rays);
        for (row, found) in cells.chunks(self.window[0] * self.window[1]).enumerate() {
            let view = View::of(self, game, row);
            assert_eq!(String::from_iter(found.iter().map(|code| GLYPHS[*code as usize])), view.window(), "body {row}");
            if !view.ignores_fence {
                let mut asked = vec![0; found.len()];
                windows(game, &[view.centre], self.window, &mut asked).unwrap();
                assert_eq!(asked, found);
            }
            for ray in 0..self.count {
                let met = view.met(TAU * ray as f64 / self.count as f64);
                let distance = f64::from(rays[row * self.count + ray]);
                let glyph = GLYPHS[hits[row * self.count + ray] as usize];
                let nearest = met.iter().fold(f64::INFINITY, |least, (it, _)| math::min(least, *it));
                let is_right =
                    |(at, it): &(f64, char)| *it == glyph && at - nearest < 1e-5 && (at - distance).abs() < 1e-5;
                assert!(met.iter().any(is_right), "body {row}, ray {ray}: {glyph} at {distance}, among {met:?}");
            }
        }
    }
}

/// The game as one body has it.
struct View<'a> {
    case: &'a Case,
    centre: [f64; 2],
    ignores_fence: bool,
    /// The glyph, the corner and the size of each mover and body that counts.
    boxes: Vec<(char, [f64; 2], [f64; 2])>,
}

impl<'a> View<'a> {
    fn of(case: &'a Case, game: &Game, row: usize) -> Self {
        let corners = &game[platformer::KIND][platformer::POSITION];
        let ignores_fence = row % 3 == 2;
        let movers =
            game[mover::KIND][mover::POSITION].iter().zip(&case.movers).step_by(1 + usize::from(ignores_fence));
        let mut boxes = Vec::from_iter(movers.map(|(corner, [_, size])| ('M', *corner, *size)));
        let others = (0..corners.len()).filter(|other| case.meets_bodies && *other != row);
        boxes.extend(others.map(|other| ('B', corners[other], SIZES[other % 2])));
        Self { case, centre: [0, 1].map(|axis| corners[row][axis] + SIZES[row % 2][axis] / 2.0), ignores_fence, boxes }
    }

    fn glyph(&self, [x, y]: [f64; 2]) -> char {
        if !(0.0..WIDTH as f64).contains(&x) {
            return '#';
        }
        match self.case.cells.get(y as usize * WIDTH + x as usize).filter(|_| y >= 0.0) {
            Some('F') if !self.ignores_fence => '#',
            Some('F') | None => '.',
            Some(glyph) => *glyph,
        }
    }

    /// The cells of so many columns and rows round the centre.
    fn cells(&self, [width, height]: [usize; 2]) -> impl Iterator<Item = [f64; 2]> {
        let left = self.centre[0].floor() - (width / 2) as f64;
        let top = self.centre[1].floor() - (height / 2) as f64;
        (0..width * height).map(move |index| [left + (index % width) as f64, top + (index / width) as f64])
    }

    fn window(&self) -> String {
        let shown = |cell: [f64; 2]| {
            let is_covered = self.boxes.iter().any(|(glyph, corner, size)| {
                *glyph == 'M' && (0..2).all(|at| corner[at] < cell[at] + 1.0 && corner[at] + size[at] > cell[at])
            });
            match self.glyph(cell) {
                glyph @ ('#' | '^' | 'X') => glyph,
                _ if is_covered => 'M',
                '\\' => '/',
                glyph => glyph,
            }
        };
        self.cells(self.case.window).map(shown).collect()
    }

    /// All that can end a ray, with its distance.
    fn met(&self, angle: f64) -> Vec<(f64, char)> {
        let (sin, cos) = libm::sincos(angle);
        let span = |corner, size, glyph| span(self.centre, [cos, sin], corner, size, glyph);
        let cells = self.cells([43; 2]).map(|cell| (cell, self.glyph(cell))).filter(|(_, glyph)| *glyph != '.');
        let mut spans = Vec::from_iter(cells.filter_map(|(cell, glyph)| Some((span(cell, [1.0; 2], glyph)?, glyph))));
        spans.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));

        let mut met = vec![(self.case.range, '.')];
        let own = self.glyph(self.centre.map(f64::floor));
        let mut in_own_until = 0.0;
        for ([enter, leave], glyph) in spans {
            if glyph == own && "-H^X".contains(own) && enter < in_own_until + 1e-9 {
                in_own_until = leave;
            } else {
                met.push((math::max(enter, 0.0), if glyph == '\\' { '/' } else { glyph }));
            }
        }
        let boxes =
            self.boxes.iter().filter_map(|(glyph, corner, size)| Some((span(*corner, *size, *glyph)?[0], *glyph)));
        met.extend(boxes.filter(|(enter, _)| *enter >= 0.0));
        met
    }
}

/// Where a ray enters and leaves a box, or the half of it that a slope fills.
fn span(origin: [f64; 2], way: [f64; 2], corner: [f64; 2], [width, height]: [f64; 2], glyph: char) -> Option<[f64; 2]> {
    // Inside, `a x + b y <= c`.
    let slope = match glyph {
        '/' => [-1.0, -1.0, -1.0],
        '\\' => [1.0, -1.0, 0.0],
        _ => [1.0, 0.0, width],
    };
    let mut enter = f64::NEG_INFINITY;
    let mut leave = f64::INFINITY;
    for [a, b, c] in [[-1.0, 0.0, 0.0], [1.0, 0.0, width], [0.0, -1.0, 0.0], [0.0, 1.0, height], slope] {
        let speed = a * way[0] + b * way[1];
        let crossing = (c - a * (origin[0] - corner[0]) - b * (origin[1] - corner[1])) / speed;
        if speed.is_sign_negative() {
            enter = math::max(enter, crossing);
        } else {
            leave = math::min(leave, crossing);
        }
    }
    (enter < leave && leave > 0.0).then_some([enter, leave])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn rays_and_windows_are_right_at_load_and_after_edits_and_steps(mut case in cases(), edited in 0..WIDTH * HEIGHT) {
        let mut game = load(&case.scene());
        case.check(&game);
        call(&mut game, "physics.tiles.set", json!([[edited % WIDTH, edited / WIDTH], "hazard"]));
        case.cells[edited] = '^';
        refresh(&mut game);
        case.check(&game);
        run(&mut game, 3);
        case.check(&game);
    }
}
