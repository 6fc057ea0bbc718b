//! Which states count as one. Those that are near in every facet have the same key.

use std::ops::Range;

use lockstride_engine::{ColumnDecl, Coupling, Game, Table, math};
use lockstride_modes::Modes;
use lockstride_modes::columns::{AIR_JUMPS, COOLDOWNS, MODE, MODE_LEFT};
use lockstride_spatial::routes;
use rstar::Envelope;

use crate::Player;
use crate::course::{Aabb, Course};
use crate::kinds::{Facet, Grain, Pose};

/// From how many cells away the place of another body counts, in a game in which that matters.
const BODY_REACH: f64 = 1.0;
/// The first parts of the ids of the standard kits.
const STANDARD: [&str; 7] = ["arena", "character", "engine", "movement", "navigation", "physics", "sensors"];

pub(crate) struct Keys {
    facets: Vec<Facet>,
    /// Between two positions.
    spacing: f64,
    /// Between two times in a mover's lap.
    ticks: f64,
    /// From how far a mover counts.
    sight: f64,
    /// Only lends its memory.
    numbers: Vec<f64>,
}

impl Keys {
    pub(crate) fn new(game: &Game, player: &Player, course: &Course, grain: &Grain) -> Self {
        let table = &game[player.kind];
        let ticks = f64::from(3 * grain.ticks(game));
        let mut facets = course.kind.facets(game, grain);
        facets.push(Facet::Bits(AIR_JUMPS.name().into(), u8::MAX.into()));
        let modes = game.try_resource::<Modes>().into_iter().flat_map(Modes::iter);
        let modes = Vec::from_iter(modes.filter(|mode| mode.enabled || player.coupling == Coupling::World));
        facets.extend((modes.len() > 1).then(|| Facet::Bits(MODE.name().into(), u32::MAX.into())));
        facets.extend(modes.iter().any(|it| it.cooldown > 0.0).then(|| Facet::Running(COOLDOWNS.name().into())));
        facets.extend(modes.iter().any(|it| it.duration > 0.0).then(|| Facet::Amount(MODE_LEFT.name().into(), ticks)));
        let is_spent = |column: &ColumnDecl| modes.iter().flat_map(|it| &it.cost).any(|it| it.column == column.name);
        let may_change = |column: &ColumnDecl| player.coupling == Coupling::World && is_own(column);
        let amounts = table.layout().columns.iter().filter(|column| is_spent(column) || may_change(column));
        facets.extend(amounts.map(|column| amount(column, grain)));
        Self {
            facets,
            spacing: grain.spacing * course.cell,
            ticks,
            sight: grain.sight * course.cell,
            numbers: Vec::new(),
        }
    }

    /// Those of some rows, by their own columns.
    pub(crate) fn of_rows(&mut self, table: &Table, rows: Range<usize>, keys: &mut Vec<u64>) {
        keys.clear();
        keys.resize(rows.len(), 0);
        for facet in &self.facets {
            let width = table.bytes(facet.column()).map_or(1, |(column, _)| column.width);
            self.numbers.resize(rows.len() * width, 0.0);
            table.read_numbers(facet.column(), rows.clone(), &mut self.numbers);
            for part in 0..width {
                let cells = keys.iter_mut().zip(self.numbers.chunks_exact(width).map(|cell| cell[part]));
                match facet {
                    Facet::Nearest(_, steps) => {
                        let scale = steps[part].recip();
                        fold_in(cells, |number| nearest(number * scale));
                    }
                    Facet::Amount(_, step) => {
                        let scale = step.recip();
                        fold_in(cells, |number| nearest(number * scale - 0.499_999));
                    }
                    Facet::Running(_) => fold_in(cells, |number| (number > 0.0).into()),
                    Facet::Bits(_, bits) => fold_in(cells, |number| nearest(number) & bits),
                }
            }
        }
    }

    /// Adds what moves near each of some poses.
    pub(crate) fn add_movers(&self, game: &Game, course: &Course, poses: &[Pose], keys: &mut [u64]) {
        let (table, boxes) = course.kind.movers(game);
        for (row, corners) in boxes.into_iter().enumerate() {
            let phase = match routes::time_in_lap(game, table, row) {
                Some(time) => nearest(time / self.ticks),
                None => self.of_place(corners.as_flattened()),
            };
            let near = course.touching(corners, self.sight);
            add_near(&near, mix(mix(0, row as u64), phase), poses, keys);
        }
    }

    /// Adds the rest of a game that has one player, whose pose is `own` among those of its kind.
    pub(crate) fn add_world(&self, game: &Game, course: &Course, all: &[Pose], own: usize, key: &mut u64) {
        for (row, other) in all.iter().enumerate().filter(|(row, _)| *row != own) {
            let near = course.touching([other.position; 2], BODY_REACH * course.cell);
            let place = mix(mix(1, row as u64), self.of_place(&other.position));
            add_near(&near, place, &all[own..=own], std::slice::from_mut(key));
        }
        for table in game.tables() {
            let counts = table.layout().columns.iter().filter(|column| is_own(column) && !column.scalar.is_float());
            let bytes = counts.filter_map(|column| table.bytes(&column.name).ok()).flat_map(|(_, bytes)| bytes);
            *key = bytes.fold(*key, |key, byte| mix(key, (*byte).into()));
        }
    }

    fn of_place(&self, numbers: &[f64]) -> u64 {
        numbers.iter().fold(0, |key, number| mix(key, nearest(number / (2.0 * self.spacing))))
    }
}

/// What a player may have changed for good, as by opening a door. It makes every place new again.
pub(crate) fn of_level(game: &Game) -> u64 {
    game.tables().iter().fold(game.hash_shared(), |key, table| mix(key, table.len() as u64))
}

/// It is one to one in `word`, and its low bits depend on all of the others.
#[inline(always)]
pub(crate) fn mix(key: u64, word: u64) -> u64 {
    let product = (key ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

/// Bits that end in the nearest whole number. The sum does the rounding, so a loop of it is vector code on any CPU.
#[inline(always)]
fn nearest(number: f64) -> u64 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (number + SHIFT).to_bits()
}

#[inline(always)]
fn fold_in<'a>(cells: impl Iterator<Item = (&'a mut u64, f64)>, bin: impl Fn(f64) -> u64) {
    cells.for_each(|(key, number)| *key = mix(*key, bin(number)));
}

fn add_near(near: &Aabb, word: u64, poses: &[Pose], keys: &mut [u64]) {
    for (key, _) in keys.iter_mut().zip(poses).filter(|(_, pose)| near.contains_point(&pose.position)) {
        *key = mix(*key, word);
    }
}

/// Whether the game, a mod or a kit of its own has declared a column.
fn is_own(column: &ColumnDecl) -> bool {
    !column.owner.split('.').next().is_some_and(|first_part| STANDARD.contains(&first_part))
}

fn amount(column: &ColumnDecl, grain: &Grain) -> Facet {
    let full = if column.default[0] > 0.0 { column.default[0] } else { column.range.map_or(0.0, |[_, most]| most) };
    let step = if full > 0.0 { full / (2.0 * grain.levels) } else { 1.0 };
    Facet::Amount(column.name.clone(), if column.scalar.is_float() { step } else { math::max(step.floor(), 1.0) })
}
