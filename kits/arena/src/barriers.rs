//! Barrier rings.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use lockstride_engine::StandardFloats;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::OptionError;
use crate::circle::Point;
use crate::options::{MAX, MIN_LENGTH, count, within};

const MAX_RINGS: usize = 64;
const MAX_SECTIONS: usize = 1024;
/// A boundary that rounding put this little ahead, in sections or in seconds, counts as reached.
const SLACK: f64 = 1e-9;

/// One ring of [`Barriers`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ring {
    /// How many equal parts it has. The default is 12.
    pub sections: u32,
    /// The hits that destroy a section. The default is 1.
    pub health: u32,
    /// In radians a second.
    pub spin: f64,
    /// The seconds after which a destroyed section is whole again. With 0 it never is.
    pub regen: f64,
    /// For drawing. The default is 100.
    pub radius: f64,
}

impl Default for Ring {
    fn default() -> Self {
        Self { sections: 12, health: 1, spin: 0.0, regen: 0.0, radius: 100.0 }
    }
}

/// What a shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The ring, from 0, the outermost.
    pub ring: u32,
    /// The section of that ring.
    pub section: u32,
    /// The hits that it can still take: 0 if this one destroyed it.
    pub health: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wound {
    health: u32,
    time: f64,
}

/// By ring and section.
pub(crate) type Wounds = Arc<BTreeMap<(u32, u32), Wound>>;

/// A stack of turning rings whose sections take hits and grow back.
///
/// Angles and regrowth are worked out from one clock, so the passing of time changes nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct Barriers {
    center: Point,
    rings: Arc<[Ring]>,
    pub(crate) time: f64,
    pub(crate) wounds: Wounds,
}

impl Barriers {
    /// Whole rings, the outermost first. Section 0 of each starts at the angle 0.
    ///
    /// # Errors
    /// If there are not from 1 to 64 rings, or one has no health, not from 1 to 1,024 sections, a negative `regen`, a
    /// larger radius than the one before it, or a number beyond 1e9.
    pub fn new(center: [f64; 2], rings: &[Ring]) -> Result<Self, OptionError> {
        within("center", &center, -MAX, MAX)?;
        count("rings", rings.len(), MAX_RINGS)?;
        for (index, ring) in rings.iter().enumerate() {
            let option = |name: &str| format!("rings[{index}].{name}");
            count(&option("sections"), ring.sections as usize, MAX_SECTIONS)?;
            within(&option("health"), &[ring.health.into()], 1.0, MAX)?;
            within(&option("spin"), &[ring.spin], -MAX, MAX)?;
            within(&option("regen"), &[ring.regen], 0.0, MAX)?;
            within(&option("radius"), &[ring.radius], MIN_LENGTH, MAX)?;
            if index > 0 && ring.radius > rings[index - 1].radius {
                return Err(OptionError::new(
                    option("radius"),
                    "is larger than the one before; the outermost comes first",
                ));
            }
        }
        Ok(Self { center, rings: rings.into(), time: 0.0, wounds: Wounds::default() })
    }

    /// The centre of its rings.
    pub fn center(&self) -> [f64; 2] {
        self.center
    }

    /// Its rings, the outermost first.
    pub fn rings(&self) -> &[Ring] {
        &self.rings
    }

    /// Lets `dt` seconds pass.
    pub fn update(&mut self, dt: f64) {
        let _floats = StandardFloats::enter();
        self.time += dt;
    }

    /// Hits the outermost section that stands at an angle, if any does.
    pub fn hit_at(&mut self, angle: f64) -> Option<Hit> {
        let _floats = StandardFloats::enter();
        let Hit { ring, section, health } = self.standing(angle)?;
        Arc::make_mut(&mut self.wounds).insert((ring, section), Wound { health: health - 1, time: self.time });
        Some(Hit { ring, section, health: health - 1 })
    }

    /// Whether no ring has a section standing at an angle.
    pub fn open(&self, angle: f64) -> bool {
        let _floats = StandardFloats::enter();
        self.standing(angle).is_none()
    }

    /// The spans of angles that are open, in order. Each starts within one turn, and may end past it.
    pub fn gaps(&self) -> Vec<[f64; 2]> {
        let _floats = StandardFloats::enter();
        let starts = (0..self.rings.len()).flat_map(|ring| self.sections(ring)).map(|([from, _], _)| from);
        let mut cuts: Vec<_> = starts.chain([0.0, TAU]).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup_by(|later, earlier| *later - *earlier < SLACK);
        let mut gaps: Vec<[f64; 2]> = Vec::new();
        for span in cuts.windows(2).filter(|span| self.open(span[0].midpoint(span[1]))) {
            match gaps.last_mut().filter(|gap| gap[1] == span[0]) {
                Some(gap) => gap[1] = span[1],
                None => gaps.push([span[0], span[1]]),
            }
        }
        if let [[0.0, end], .., last] = &mut gaps[..]
            && last[1] > TAU - SLACK
        {
            last[1] = TAU + *end;
            gaps.remove(0);
        }
        gaps
    }

    /// The span of angles and the health of each section of a ring. Each starts within one turn, and may end past it.
    pub fn sections(&self, ring: usize) -> impl Iterator<Item = ([f64; 2], u32)> {
        self.rings.get(ring).into_iter().flat_map(move |it| {
            let width = TAU / f64::from(it.sections);
            (0..it.sections).map(move |section| {
                let from = in_one_turn(self.turned(it) + width * f64::from(section));
                ([from, from + width], self.health(ring as u32, section))
            })
        })
    }

    fn standing(&self, angle: f64) -> Option<Hit> {
        self.rings.iter().zip(0..).find_map(|(it, ring)| {
            let turns = in_one_turn(in_one_turn(angle) - self.turned(it)) / TAU;
            let section = (turns * f64::from(it.sections) + SLACK) as u32 % it.sections;
            Some(Hit { ring, section, health: self.health(ring, section) }).filter(|hit| hit.health > 0)
        })
    }

    fn turned(&self, ring: &Ring) -> f64 {
        in_one_turn(ring.spin * self.time)
    }

    fn health(&self, ring: u32, section: u32) -> u32 {
        let Ring { health, regen, .. } = self.rings[ring as usize];
        let is_back = |wound: &Wound| wound.health == 0 && regen > 0.0 && self.time - wound.time + SLACK >= regen;
        self.wounds.get(&(ring, section)).filter(|wound| !is_back(wound)).map_or(health, |wound| wound.health)
    }
}

fn in_one_turn(angle: f64) -> f64 {
    let rest = libm::fmod(angle, TAU);
    let turned = if rest < 0.0 { rest + TAU } else { rest + 0.0 };
    if turned < TAU { turned } else { 0.0 }
}
