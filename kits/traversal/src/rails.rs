//! The registry `rails`: lines and curves to grind on.

use std::collections::BTreeMap;

use glam::DVec3;
use lockstride_engine::{Fault, Faults, Name, Setup, Value, World, math};
use lockstride_levels::MAX_METRES;
use lockstride_physics_3d::Frame;
use lockstride_schema::check;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::coverage::Coverage;

pub(crate) const REGISTRY: &str = "rails";
const MAX_PIECES: usize = 1 << 20;
/// The straight pieces of a curve between two of its points.
const PIECES_IN_A_SPAN: u32 = 16;
/// Points that are nearer to each other count as one. In metres.
const SHORTEST: f64 = 1e-4;
/// How far above a rail feet take hold of it, in metres. It lies on top of something solid as a rule.
const ABOVE: f64 = 0.15;

/// A line that characters land on and follow. It does not collide.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    id: String,
    /// Where the feet go: at least two, or three if it is closed.
    #[serde(deserialize_with = "check::within::<{ -MAX_METRES }, MAX_METRES, _, _>")]
    points: Vec<[f64; 3]>,
    /// Whether the last point leads on to the first.
    #[serde(default)]
    closed: bool,
    /// Whether it is a smooth curve through the points, and not straight between them.
    #[serde(default)]
    curved: bool,
    /// Nobody grinds on a rail that is not enabled.
    enabled: Option<bool>,
}

impl Keys {
    /// What it counts toward the limit, whether it is enabled or not.
    fn cost(&self) -> usize {
        self.points.len() * if self.curved { PIECES_IN_A_SPAN as usize } else { 1 }
    }
}

pub(crate) struct Rail {
    /// A closed rail has its first at the end too.
    points: Vec<DVec3>,
    /// How far along it each is.
    places: Vec<f64>,
    is_closed: bool,
}

/// The bounds of a straight piece, with its rail and its number in that.
type Piece = GeomWithData<Rectangle<[f64; 3]>, (Name, u32)>;

/// A game's rails, as a resource.
#[derive(Default)]
pub(crate) struct Rails {
    rails: BTreeMap<Name, Rail>,
    pieces: RTree<Piece>,
    /// It still has the rails that have moved or gone since the last rebuild.
    coverage: Coverage,
    /// What each entry counts toward the limit, and their sum.
    costs: Vec<usize>,
    total_cost: usize,
    /// The pieces that may come and go before a rebuild is the better way.
    spare_edits: usize,
}

impl Rails {
    pub(crate) fn is_empty(&self) -> bool {
        self.rails.is_empty()
    }

    /// False if feet are surely too far to the side of every rail to land on one.
    #[inline]
    pub(crate) fn may_be_near(&self, feet: [f64; 3]) -> bool {
        self.coverage.has(feet)
    }

    pub(crate) fn get(&self, id: Name) -> Option<&Rail> {
        self.rails.get(&id)
    }

    /// The rail and the place along it that are nearest to feet, among those at most `sideways` from them that their next
    /// `shift` comes down on. Both are in a frame.
    pub(crate) fn under(&self, frame: &Frame, feet: DVec3, shift: DVec3, sideways: f64) -> Option<(Name, f64)> {
        let slack = DVec3::splat(sideways);
        let deepest = ABOVE + 2.0 * shift.length();
        let slack = if frame.is_upright() { slack } else { 2.0 * slack };
        let [high, low] = [feet, feet - DVec3::Y * deepest].map(|end| DVec3::from(frame.to_world(end)));
        let region = AABB::from_corners((low.min(high) - slack).into(), (low.max(high) + slack).into());
        let found = self.pieces.locate_in_envelope_intersecting(region).filter_map(|piece| {
            let id = piece.data.0;
            let piece = piece.data.1 as usize;
            let rail = &self.rails[&id];
            let [start, end] = [piece, piece + 1].map(|point| DVec3::from(frame.to_local(rail.points[point])));
            let along = end - start;
            // Seen from above, so that a fast fall finds the point that it would come down on.
            let flat = along.with_y(0.0);
            let share = math::clamp((feet - start).dot(flat) / flat.length_squared(), 0.0, 1.0);
            let offset = feet - (start + along * share);
            // A rail that rises ahead comes to meet the feet, even if they rise too.
            let closing = math::max(shift.dot(flat) / flat.length_squared() * along.y, 0.0) - shift.y;
            let heights = -sideways / 2.0..=math::min(ABOVE + closing, deepest);
            let is_under = closing > 0.0 && offset.with_y(0.0).length() <= sideways && heights.contains(&offset.y);
            let place = rail.places[piece] + share * along.length();
            (is_under && !rail.is_left(frame, place, feet, shift, sideways)).then(|| (offset.length(), id, place))
        });
        let nearest = found.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)).then(a.2.total_cmp(&b.2)));
        nearest.map(|(_, id, place)| (id, place))
    }
}

impl Rail {
    pub(crate) fn length(&self) -> f64 {
        self.places[self.places.len() - 1]
    }

    /// The point and the direction at a place, in a frame. Past either end, it goes straight on.
    pub(crate) fn at(&self, frame: &Frame, place: f64) -> [DVec3; 2] {
        let piece = self.places.partition_point(|start| *start <= place).clamp(1, self.places.len() - 1) - 1;
        let direction = (self.points[piece + 1] - self.points[piece]).normalize();
        [self.points[piece] + direction * (place - self.places[piece]), direction].map(|it| frame.to_local(it).into())
    }

    /// A place on a closed rail, in its first lap.
    pub(crate) fn wrap(&self, place: f64) -> f64 {
        if self.is_closed { place.rem_euclid(self.length()) } else { place }
    }

    fn lines(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.points.array_windows().copied()
    }

    fn pieces(&self, id: Name) -> impl Iterator<Item = Piece> {
        let boxes = self.lines().map(|[from, to]| Rectangle::from_corners(from.into(), to.into()));
        boxes.zip(0..).map(move |(bounds, piece)| GeomWithData::new(bounds, (id, piece)))
    }

    /// Whether feet near a place have gone off an end that is in `reach` of it, and go on away.
    fn is_left(&self, frame: &Frame, place: f64, feet: DVec3, shift: DVec3, reach: f64) -> bool {
        let is_past = |(end, outward): (f64, f64)| {
            let [point, direction] = self.at(frame, end);
            [feet - point, shift].iter().all(|way| way.dot(direction) * outward > 0.0)
        };
        let ends = [(0.0, -1.0), (self.length(), 1.0)].into_iter();
        !self.is_closed && ends.filter(|(end, _)| (place - end).abs() <= 2.0 * reach).any(is_past)
    }

    fn new(keys: &Keys, place: &Value) -> Result<Self, Fault> {
        let mut points = distinct(keys.points.iter().map(|point| DVec3::from(*point)).collect());
        if keys.closed && points.len() > 1 && points[0].distance(points[points.len() - 1]) < SHORTEST {
            points.pop();
        }
        let (least, sort) = if keys.closed { (3, "a closed rail") } else { (2, "a rail") };
        if points.len() < least {
            return Err(place.fault(format!("{sort} needs {least} different points, and has {}", points.len())));
        }
        let mut points = if keys.curved { curve(&points, keys.closed) } else { points };
        points.extend(keys.closed.then_some(points[0]));
        let points = distinct(points);
        let lengths = points.windows(2).map(|ends| ends[0].distance(ends[1]));
        let places = [0.0].into_iter().chain(lengths).scan(0.0, |sum, length| {
            *sum += length;
            Some(*sum)
        });
        Ok(Self { places: places.collect(), points, is_closed: keys.closed })
    }
}

fn distinct(mut points: Vec<DVec3>) -> Vec<DVec3> {
    points.dedup_by(|next, last| next.distance(*last) < SHORTEST);
    points
}

/// A Catmull-Rom curve whose tangents are scaled to each span, so that uneven spans make no loops.
fn curve(points: &[DVec3], is_closed: bool) -> Vec<DVec3> {
    let len = points.len() as isize;
    let point = |at: isize| points[if is_closed { at.rem_euclid(len) } else { at.clamp(0, len - 1) } as usize];
    let direction = |at: isize| {
        ((point(at) - point(at - 1)).normalize_or_zero() + (point(at + 1) - point(at)).normalize_or_zero())
            .normalize_or_zero()
    };
    let spans = (0..len - isize::from(!is_closed)).flat_map(|span| {
        let from = point(span);
        let to = point(span + 1);
        let [leave, arrive] = [span, span + 1].map(|at| direction(at) * from.distance(to));
        (0..PIECES_IN_A_SPAN).map(move |piece| {
            let t = f64::from(piece) / f64::from(PIECES_IN_A_SPAN);
            from + (to - from) * (t * t * (3.0 - 2.0 * t)) + (leave * (1.0 - t) - arrive * t) * (t * (1.0 - t))
        })
    });
    spans.chain((!is_closed).then(|| point(len - 1))).collect()
}

/// `snap` is how far beside a rail feet land on it.
pub(crate) fn setup(setup: &mut Setup, snap: f64) {
    setup.resource(Rails::default());
    setup.registry(REGISTRY, move |world, entries| apply(world, entries, snap));
    setup.on_register(REGISTRY, move |world, index, entry| update(world, index, entry, snap));
}

fn apply(world: &mut World, entries: &[Value], snap: f64) -> Result<(), Faults> {
    let mut faults = Faults::default();
    let mut all = Rails::default();
    let written = faults.keep_each(entries, |entry| {
        let (keys, rail) = read(entry, all.total_cost)?;
        all.costs.push(keys.cost());
        all.total_cost += keys.cost();
        Ok::<_, Faults>((keys, rail))
    });
    let enabled = faults.or(written)?.into_iter().filter(|(keys, _)| keys.enabled != Some(false));
    all.rails.extend(enabled.map(|(keys, rail)| (world.intern(&keys.id), rail)));
    all.rails.values().flat_map(Rail::lines).for_each(|line| all.coverage.add(line, snap));
    all.pieces = RTree::bulk_load(all.rails.iter().flat_map(|(id, rail)| rail.pieces(*id)).collect());
    all.spare_edits = all.total_cost;
    *world.resource_mut() = all;
    Ok(())
}

fn update(world: &mut World, index: usize, entry: &Value, snap: f64) -> Result<bool, Faults> {
    let all = world.resource::<Rails>();
    let old_cost = all.costs.get(index).copied().unwrap_or(0);
    let (keys, rail) = read(entry, all.total_cost - old_cost)?;
    let Some(spare_edits) = all.spare_edits.checked_sub(old_cost + keys.cost()) else { return Ok(false) };

    let id = if keys.enabled == Some(false) { Name::new(&keys.id) } else { world.intern(&keys.id) };
    let all = world.resource_mut::<Rails>();
    all.spare_edits = spare_edits;
    all.costs.resize(all.costs.len().max(index + 1), 0);
    all.costs[index] = keys.cost();
    all.total_cost = all.total_cost - old_cost + keys.cost();
    if let Some(old) = all.rails.remove(&id) {
        old.pieces(id).for_each(|piece| _ = all.pieces.remove(&piece));
    }
    if keys.enabled != Some(false) {
        rail.lines().for_each(|line| all.coverage.add(line, snap));
        rail.pieces(id).for_each(|piece| all.pieces.insert(piece));
        all.rails.insert(id, rail);
    }
    Ok(true)
}

/// `others` is what the other rails count toward the limit.
fn read(entry: &Value, others: usize) -> Result<(Keys, Rail), Faults> {
    let keys: Keys = entry.read()?;
    if others + keys.cost() > MAX_PIECES {
        return Err(entry.at("points").fault(format!("the rails have more than {MAX_PIECES} pieces in all")).into());
    }
    let rail = Rail::new(&keys, entry.at("points"))?;
    Ok((keys, rail))
}
