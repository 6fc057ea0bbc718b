//! Triangles, prepared for queries: eight to a leaf of a BVH, in `f32` about an anchor of the leaf's own.
//!
//! Nothing is welded and no edge is marked. The mover's rules make seams unfelt without that, even where triangles only
//! overlap or meet in a T.

mod closed;
mod leaf;
mod tag;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::DVec3;
use lockstride_levels::{MAX_METRES, MAX_TRIANGLES, Triangle};
use lockstride_spatial::layers::Layer;

use crate::bvh::{Aabb, Bvh, Item, LeafLimits};
pub(crate) use leaf::Leaf;
pub(crate) use tag::Tag;

/// Longer edges are halved, which keeps the rounding of an `f32` within a leaf to 0.03 mm. In metres.
const MAX_EDGE: f64 = 384.0;
/// The triangles that subdivision may add, beyond one for each that there is.
const SUBDIVISIONS_IN_LEVEL: usize = 1 << 16;
/// A game may have many other shapes, so each must stay cheap.
const SUBDIVISIONS_IN_OTHERS: usize = 1 << 10;

#[derive(Debug, Default)]
pub(crate) struct Shape {
    /// The least and greatest corners, in the shape's own frame.
    pub(crate) bounds: [DVec3; 2],
    /// The BVH's boxes are relative to this.
    pub(crate) center: DVec3,
    pub(crate) bvh: Bvh,
    pub(crate) leaves: Vec<Leaf>,
    /// For each leaf, the material in each lane. It is empty if they are all the default.
    pub(crate) materials: Vec<[u8; 8]>,
    /// The same for layers.
    pub(crate) layers: Vec<[Layer; 8]>,
    /// Whether any triangles bound a solid. The others are sheets, with nothing behind them.
    pub(crate) has_solids: bool,
    /// The triangles that subdivision has added.
    pub(crate) subdivisions: usize,
    /// The running sum of each leaf's floor area, once something has been scattered. It is negative if they face down.
    pub(crate) floor_areas: OnceLock<Vec<f64>>,
    /// The same for its whole area.
    pub(crate) areas: OnceLock<Vec<f64>>,
}

impl Shape {
    /// Whether triangles keep to the limits.
    pub(crate) fn check(triangles: &[Triangle]) -> Result<(), String> {
        if triangles.len() > MAX_TRIANGLES {
            return Err(format!("there are {} triangles, and the limit is {MAX_TRIANGLES}", triangles.len()));
        }
        let is_sound = |triangle: &Triangle| triangle.as_flattened().iter().all(|part| part.abs() <= MAX_METRES as f64);
        match triangles.iter().find(|triangle| !is_sound(triangle)) {
            Some(triangle) => Err(format!("the triangle {triangle:?} is not within {MAX_METRES} m of zero")),
            None => Ok(()),
        }
    }

    /// The shape of a piece or a platform. Its boxes come first and are solid, as is a mesh that is closed.
    pub(crate) fn new(triangles: &[Triangle], tags: &[Tag]) -> Self {
        Self::prepare(triangles, tags, closed::prefix(triangles), 0..0, SUBDIVISIONS_IN_OTHERS)
    }

    /// Only the first `solid` triangles bound solids, since a closed mesh may as well be the room that a game is played
    /// in. The `loose` ones were written one by one, so their winding says nothing.
    pub(crate) fn of_level(triangles: &[Triangle], tags: &[Tag], solid: usize, loose: Range<usize>) -> Self {
        Self::prepare(triangles, tags, solid, loose, SUBDIVISIONS_IN_LEVEL)
    }

    /// Gives each material the index at its number. It is for a load, when nothing shares the shape yet.
    pub(crate) fn renumber_materials(self: &mut Arc<Self>, indexes: &[u8]) {
        let materials = &mut Arc::get_mut(self).expect("nothing has been spawned").materials;
        materials.as_flattened_mut().iter_mut().for_each(|material| *material = indexes[usize::from(*material)]);
    }

    /// The triangles have been [checked](Self::check). Those with no area are left out, and those past the end of
    /// `tags` have the default.
    fn prepare(triangles: &[Triangle], tags: &[Tag], solid: usize, loose: Range<usize>, allowance: usize) -> Self {
        let has_materials = tags.iter().any(|tag| tag.material != 0);
        let has_layers = tags.iter().any(|tag| tag.layer != Layer::NONE);
        let mut sources = Vec::from_iter(0..triangles.len() as u32);
        let written = triangles.len();
        let triangles = subdivided(triangles, &mut sources, allowance);
        let subdivisions = triangles.len() - written;
        let Some(first) = triangles.first() else { return Self::default() };
        let corners = triangles.as_flattened().iter().map(|corner| DVec3::from(*corner));
        let bounds = corners.fold([DVec3::from(first[0]); 2], |[min, max], corner| [min.min(corner), max.max(corner)]);
        let center = ((bounds[0] + bounds[1]) / 2.0).round();

        let item = |(id, triangle): (usize, &Triangle)| {
            let [a, b, c] = triangle.map(|corner| DVec3::from(corner) - center);
            let bounds = Aabb { min: a.min(b).min(c).as_vec3(), max: a.max(b).max(c).as_vec3() };
            ((b - a).cross(c - a).length_squared() > 1e-20).then_some(Item { bounds, id: id as u32 })
        };
        let mut items: Vec<_> = triangles.iter().enumerate().filter_map(item).collect();
        let mut bvh = Bvh::default();
        let mut leaves = Vec::with_capacity(items.len() / 5);
        let mut materials = Vec::new();
        let mut layers = Vec::new();
        bvh.rebuild(&mut items, LeafLimits { items: 8, side: MAX_EDGE as f32 }, |items| {
            let sources = || items.iter().map(|item| sources[item.id as usize] as usize);
            let bits = |among: &Range<usize>| sources().rfold(0, |bits, it| bits << 1 | u8::from(among.contains(&it)));
            let mut lanes = [Tag::default(); 8];
            lanes.iter_mut().zip(sources()).for_each(|(lane, it)| *lane = tags.get(it).copied().unwrap_or_default());
            materials.extend(has_materials.then(|| lanes.map(|tag| tag.material)));
            layers.extend(has_layers.then(|| lanes.map(|tag| tag.layer)));
            let corners = items.iter().map(|item| triangles[item.id as usize].map(DVec3::from));
            leaves.push(Leaf::new(corners, bits(&(0..solid)), bits(&loose)));
            leaves.len() as u32 - 1
        });
        leaves.shrink_to_fit();
        bvh.add_entry_grids();
        Self {
            bounds,
            center,
            bvh,
            leaves,
            materials,
            layers,
            has_solids: solid > 0,
            subdivisions,
            floor_areas: OnceLock::new(),
            areas: OnceLock::new(),
        }
    }
}

/// Halves long edges, a round at a time while that adds no more than `allowance` triangles beyond one for each.
/// `sources` says for each triangle which of the given ones it is part of.
fn subdivided<'a>(triangles: &'a [Triangle], sources: &mut Vec<u32>, allowance: usize) -> Cow<'a, [Triangle]> {
    let most = 2 * triangles.len() + allowance;
    let mut triangles = Cow::Borrowed(triangles);
    loop {
        let long: Vec<_> = (0..triangles.len()).filter_map(|index| Some((index, halves(triangles[index])?))).collect();
        if long.is_empty() || triangles.len() + long.len() > most {
            return triangles;
        }
        for (index, [first, second]) in long {
            triangles.to_mut()[index] = first;
            triangles.to_mut().push(second);
            sources.push(sources[index]);
        }
    }
}

fn halves(triangle: Triangle) -> Option<[Triangle; 2]> {
    let length = |edge: usize| DVec3::from(triangle[edge]).distance_squared(triangle[(edge + 1) % 3].into());
    let edge =
        (0..3).filter(|edge| length(*edge) > MAX_EDGE * MAX_EDGE).max_by(|a, b| length(*a).total_cmp(&length(*b)))?;
    let [a, b, c] = [0, 1, 2].map(|corner| triangle[(edge + corner) % 3]);
    let middle = DVec3::from(a).midpoint(b.into()).into();
    Some([[a, middle, c], [middle, b, c]])
}
