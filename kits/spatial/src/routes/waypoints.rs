//! The key `waypoints`: coordinates, markers, and the lines of a level.

use lockstride_engine::{Fault, Faults, Value, World};
use schemars::JsonSchema;

use super::timetable::Point;
use crate::markers::{self, Marker, Markers};

pub(super) const KEY: &str = "waypoints";

const MAX_WAYPOINTS: usize = 65_536;
/// The side of a box that neither the spawn nor a marker gives a size.
const DEFAULT_SIDE: f64 = 1.0;
/// A thinner marker has no size to give.
const LEAST_SIDE: f64 = 0.001;

/// The places of the least corner of a box.
pub(super) struct Waypoints<const N: usize> {
    pub(super) points: Vec<Point>,
    pub(super) size: [f64; N],
}

pub(super) struct Reader<'a, const N: usize> {
    pub(super) markers: &'a Markers<N>,
    /// The greatest coordinate.
    pub(super) reach: f64,
    pub(super) size: Option<[f64; N]>,
}

impl<const N: usize> Reader<'_, N> {
    /// One route for all the entities of a spawn, or one for each.
    pub(super) fn read(&self, waypoints: &Value) -> Result<Vec<Waypoints<N>>, Faults> {
        if let Some(items) = waypoints.as_list() {
            return Ok(vec![self.read_list(waypoints, items)?]);
        }
        let Some(markers) = self.markers_of(waypoints)? else {
            return Err(waypoints.fault(format!("expected a list of points or markers, found {waypoints}")).into());
        };
        if markers.iter().all(|marker| marker.points.is_empty()) {
            let cause = "that marker has no points; name a line, or list the markers to visit, as in [\"A\", \"B\"]";
            return Err(waypoints.fault(cause).into());
        }
        let mut routes = Vec::new();
        for marker in markers {
            let mut route = self.start(Some(marker));
            self.add_marker(&mut route, marker, waypoints)?;
            routes.push(route);
        }
        Ok(routes)
    }

    fn read_list(&self, list: &Value, items: &[Value]) -> Result<Waypoints<N>, Faults> {
        let first = items.first().ok_or_else(|| list.fault("a route needs at least one waypoint"))?;
        let mut route = self.start(self.markers_of(first)?.map(|markers| markers[0]));
        for item in items {
            match self.markers_of(item)? {
                Some(markers) => markers.iter().try_for_each(|marker| self.add_marker(&mut route, marker, item))?,
                None => self.add(&mut route, coordinates(item)?, item)?,
            }
        }
        Ok(route)
    }

    /// Those that a position would name, or the first with a bare name.
    fn markers_of(&self, value: &Value) -> Result<Option<Vec<&Marker<N>>>, Faults> {
        match (self.markers.named_by(value)?, value.as_str()) {
            (None, Some(label)) => {
                let marker = self.markers.first(label).ok_or_else(|| self.markers.missing(value, "marker", label))?;
                Ok(Some(vec![marker]))
            }
            (markers, _) => Ok(markers),
        }
    }

    fn start(&self, marker: Option<&Marker<N>>) -> Waypoints<N> {
        let is_box = |marker: &&Marker<N>| !is_line(marker) && marker.size.iter().all(|side| *side >= LEAST_SIDE);
        let size = self.size.or(marker.filter(is_box).map(|marker| marker.size));
        Waypoints { points: Vec::new(), size: size.unwrap_or([DEFAULT_SIDE; N]) }
    }

    /// The box is centred on the marker, unless that is a line, and then on each of its points.
    fn add_marker(&self, route: &mut Waypoints<N>, marker: &Marker<N>, place: &Value) -> Result<(), Fault> {
        let middle = std::array::from_fn(|axis| marker.position[axis] + marker.size[axis] / 2.0);
        for centre in (!is_line(marker)).then_some(&middle).into_iter().chain(&marker.points) {
            let corner = std::array::from_fn(|axis| centre[axis] - route.size[axis] / 2.0);
            self.add(route, corner, place)?;
        }
        Ok(())
    }

    fn add(&self, route: &mut Waypoints<N>, corner: [f64; N], place: &Value) -> Result<(), Fault> {
        if route.points.len() == MAX_WAYPOINTS {
            return Err(place.fault(format!("a route has at most {MAX_WAYPOINTS} waypoints")));
        }
        if !corner.iter().all(|number| number.abs() <= self.reach) {
            return Err(place.fault(format!("a waypoint must be within {} of zero", self.reach)));
        }
        route.points.push(std::array::from_fn(|axis| corner.get(axis).copied().unwrap_or(0.0)));
        Ok(())
    }
}

fn coordinates<const N: usize>(item: &Value) -> Result<[f64; N], Faults> {
    let wrong = || item.fault(format!("expected {N} coordinates or a marker, found {item}"));
    let numbers: Vec<f64> = item.as_list().map_or_else(|| Err(wrong().into()), |_| item.read())?;
    Ok(numbers.try_into().map_err(|_| wrong())?)
}

/// Whether a marker's box is only the bounds of its points, as that of a polyline or a polygon is. That of an LDtk
/// entity is the entity itself, from which its points lead away.
fn is_line<const N: usize>(marker: &Marker<N>) -> bool {
    const ROUNDING: f64 = 1e-6;
    (0..N).all(|axis| {
        let least = marker.position[axis];
        let most = least + marker.size[axis];
        let numbers = || marker.points.iter().map(|point| point[axis]);
        numbers().all(|number| (least - ROUNDING..=most + ROUNDING).contains(&number))
            && [least, most].iter().all(|side| numbers().any(|number| (number - side).abs() <= ROUNDING))
    })
}

/// As [`markers::spawn_count`], for a kind whose `waypoints` may be `{"each": NAME}` too.
///
/// # Errors
/// If a description with `each` has a `count` or a `name`.
pub fn spawn_count<const N: usize>(world: &World, description: &Value) -> Result<Option<usize>, Fault> {
    let by_position = markers::spawn_count::<N>(world, description)?;
    Ok(by_position.or(markers::count_each::<N>(world, description, KEY)?))
}

/// A point, or markers of the level.
#[derive(JsonSchema)]
#[schemars(untagged, inline, deny_unknown_fields)]
pub enum WaypointSchema<Point> {
    /// Coordinates.
    At(Point),
    /// The first marker with this name or class.
    Named(String),
    /// One marker of the level.
    First {
        /// The first marker with this name or class.
        spawn: String,
    },
    /// Several markers of the level.
    Each {
        /// Every marker with this name or class, in the order of the file.
        each: String,
    },
}

/// Waypoints, or a marker that has points.
#[derive(JsonSchema)]
#[schemars(untagged, inline, deny_unknown_fields)]
pub enum LineSchema<Point> {
    /// In order.
    List(Vec<WaypointSchema<Point>>),
    /// The first marker with this name or class.
    Named(String),
    /// One marker of the level.
    First {
        /// The first marker with this name or class.
        spawn: String,
    },
    /// Several markers of the level.
    Each {
        /// One entity on each marker with this name or class.
        each: String,
    },
}
