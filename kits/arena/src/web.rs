//! The web grid.

use std::f64::consts::TAU;

use lockstride_engine::StandardFloats;
use pathfinding::directed::dijkstra::dijkstra;

use crate::OptionError;
use crate::circle::{Point, along, between, length};
use crate::options::{MAX, MIN_LENGTH, count, within};

const MAX_RINGS: usize = 256;
const MAX_SPOKES: usize = 256;
/// Paths are summed in whole numbers, so many to the radius, which makes ties exact.
const COST_OF_RADIUS: f64 = (1u64 << 44) as f64;

/// Where a ring meets a spoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    /// From 1, the innermost, outward. The hub has 0.
    pub ring: u32,
    /// From 0, in the direction of growing angles.
    pub spoke: u32,
}

impl Node {
    /// The centre of a web that has a hub.
    pub const HUB: Self = Self { ring: 0, spoke: 0 };
}

/// A flat lattice of rings and spokes, joined by straight strands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Web {
    center: Point,
    rings: u32,
    spokes: u32,
    radius: f64,
    inner_radius: f64,
    rotation: f64,
}

impl Web {
    /// Evenly spaced rings round a hub, the outermost at `radius`.
    ///
    /// # Errors
    /// If there are not from 1 to 256 rings and spokes, the radius is under 0.001, or a number is beyond 1e9.
    pub fn new(center: [f64; 2], rings: u32, spokes: u32, radius: f64) -> Result<Self, OptionError> {
        within("center", &center, -MAX, MAX)?;
        count("rings", rings as usize, MAX_RINGS)?;
        count("spokes", spokes as usize, MAX_SPOKES)?;
        within("radius", &[radius], MIN_LENGTH, MAX)?;
        Ok(Self { center, rings, spokes, radius, inner_radius: 0.0, rotation: 0.0 })
    }

    /// With a hole in place of the hub, and the innermost of several rings on its rim. Zero keeps the hub.
    ///
    /// # Errors
    /// If it is negative, or not less than the radius.
    pub fn with_inner_radius(self, inner_radius: f64) -> Result<Self, OptionError> {
        if !(0.0..self.radius).contains(&inner_radius) {
            let cause = format!("must be at least 0 and less than the radius of {}, not {inner_radius:?}", self.radius);
            return Err(OptionError::new("innerRadius", cause));
        }
        Ok(Self { inner_radius, ..self })
    }

    /// With spoke 0 at this angle.
    ///
    /// # Errors
    /// If it is beyond 1e9.
    pub fn with_rotation(self, rotation: f64) -> Result<Self, OptionError> {
        within("rotation", &[rotation], -MAX, MAX).map(|()| Self { rotation: libm::fmod(rotation, TAU), ..self })
    }

    /// Where a node is, if the web has it.
    pub fn position(&self, node: Node) -> Option<[f64; 2]> {
        self.has(node).then(|| along(self.center, self.offset(node), 1.0))
    }

    /// The nodes one strand away: inward, outward and then along the ring.
    pub fn neighbours(&self, node: Node) -> Vec<Node> {
        let Node { ring, spoke } = node;
        if !self.has(node) {
            return Vec::new();
        } else if node == Node::HUB {
            return (0..self.spokes).map(|spoke| Node { ring: 1, spoke }).collect();
        }
        let inward = if ring == 1 { Node::HUB } else { Node { ring: ring - 1, spoke } };
        let [next, previous] = [1, self.spokes - 1].map(|step| Node { ring, spoke: (spoke + step) % self.spokes });
        let mut found = vec![inward, Node { ring: ring + 1, spoke }, next, previous];
        found.retain(|other| *other != node && self.has(*other));
        found.dedup();
        found
    }

    /// The node nearest to a point.
    pub fn nearest(&self, point: [f64; 2]) -> Node {
        let _floats = StandardFloats::enter();
        let way = between(self.center, point);
        let turns = (libm::atan2(way[1], way[0]) - self.rotation) / TAU;
        let spoke = ((turns * f64::from(self.spokes)).round() as i64).rem_euclid(self.spokes.into()) as u32;
        // The outermost comes first, to win for a point so far away that all distances round alike.
        let nodes = (1..=self.rings).rev().map(|ring| Node { ring, spoke }).chain([Node::HUB]);
        let distances =
            nodes.filter(|node| self.has(*node)).map(|node| (length(between(self.offset(node), way)), node));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Node::HUB, |(_, node)| node)
    }

    /// The shortest way along the strands, with both its ends. `None` if the web lacks either.
    pub fn path(&self, from: Node, to: Node) -> Option<Vec<Node>> {
        let _floats = StandardFloats::enter();
        let chord = 2.0 * libm::sin(TAU / 2.0 / f64::from(self.spokes));
        let cost = move |a: Node, b: Node| {
            let [here, there] = [a, b].map(|node| self.ring_radius(node.ring));
            let length = if a.ring == b.ring { here * chord } else { (here - there).abs() };
            (length / self.radius * COST_OF_RADIUS) as u64 + 1
        };
        let onward = |&node: &Node| self.neighbours(node).into_iter().map(move |next| (next, cost(node, next)));
        (self.has(from) && self.has(to)).then(|| dijkstra(&from, onward, |node| *node == to))?.map(|(path, _)| path)
    }

    /// The ends of every strand, each once, for drawing.
    pub fn strands(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        let nodes = (1..=self.rings).flat_map(|ring| (0..self.spokes).map(move |spoke| Node { ring, spoke }));
        nodes.flat_map(move |node| {
            let earlier = self.neighbours(node).into_iter().filter(move |other| *other < node);
            earlier.map(move |other| [other, node].map(|end| along(self.center, self.offset(end), 1.0)))
        })
    }

    fn has(&self, node: Node) -> bool {
        let is_hub = node == Node::HUB && self.inner_radius == 0.0;
        is_hub || ((1..=self.rings).contains(&node.ring) && node.spoke < self.spokes)
    }

    fn ring_radius(&self, ring: u32) -> f64 {
        let first = u32::from(self.inner_radius > 0.0);
        if ring == self.rings {
            return self.radius;
        }
        self.inner_radius + (self.radius - self.inner_radius) * f64::from(ring - first) / f64::from(self.rings - first)
    }

    fn offset(&self, node: Node) -> Point {
        let (sin, cos) = libm::sincos(self.rotation + TAU * f64::from(node.spoke) / f64::from(self.spokes));
        [cos, sin].map(|part| part * self.ring_radius(node.ring))
    }
}
