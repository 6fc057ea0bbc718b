//! The routes that a spawn's keys describe.

use std::sync::Arc;

use lockstride_engine::{Faults, Value, World};
use schemars::JsonSchema;

use super::timetable::{Loop, Timetable, Waits, legs};
use super::timetables::Timetables;
use super::waypoints::{self, Reader, Waypoints};

const DEFAULT_SPEED: f64 = 1.0;
/// Any lap then takes a finite time.
const MIN_SPEED: f64 = 1e-9;
const MAX_SPEED: f64 = 1e6;
/// In seconds.
const MAX_WAIT: f64 = 1e6;

/// A route that has been checked, for [`Followers::start`](super::Followers::start).
#[non_exhaustive]
pub struct Route<const N: usize> {
    /// That of the box that runs on it.
    pub size: [f64; N],
    pub(super) timetable: Arc<Timetable>,
}

impl<const N: usize> Route<N> {
    /// Reads `waypoints`, `speed`, `wait` and `loop` among a spawn's keys. There is one route for all its entities or one
    /// for each, and none without `waypoints`.
    ///
    /// A route gives the least corner of a box, within `reach` of zero, and centres the box on markers. With no `size`
    /// the box has that of its first marker, or else sides of 1.
    ///
    /// # Errors
    /// If one of those keys is at fault, there is a `position` as well, or the game has no room for more waypoints.
    pub fn read(world: &World, keys: &Value, reach: f64, size: Option<[f64; N]>) -> Result<Vec<Self>, Faults> {
        let Some(waypoints) = given(keys, waypoints::KEY) else {
            let stray = ["speed", "wait", "loop"].into_iter().find_map(|key| given(keys, key));
            return stray.map_or(Ok(Vec::new()), |stray| Err(stray.fault("this needs `waypoints`").into()));
        };
        let mut faults = Faults::default();
        let pace = faults.keep(Pace::read(keys));
        let lines = faults.keep(Reader { markers: world.resource(), reach, size }.read(waypoints));
        let (Some(pace), Some(lines)) = (pace, lines) else { return Err(faults) };
        let stops = lines.iter().map(|line| legs(&line.points, pace.looping) + 1).sum();
        world.state::<Timetables>().check_room(stops).map_err(|cause| waypoints.fault(cause))?;

        let mut routes = Vec::new();
        for Waypoints { points, size } in lines {
            if let Waits::ByWaypoint(waits) = &pace.waits
                && waits.len() != points.len()
            {
                let cause = format!("expected one number or {}, found {}", points.len(), waits.len());
                return Err(keys.at("wait").fault(cause).into());
            }
            let timetable = Timetable::new(&points, pace.speed, &pace.waits, pace.looping, world.tick_rate());
            routes.push(Self { size, timetable: timetable.into() });
        }
        Ok(routes)
    }
}

/// All of a route but its waypoints.
struct Pace {
    speed: f64,
    waits: Waits,
    looping: Option<Loop>,
}

impl Pace {
    fn read(keys: &Value) -> Result<Self, Faults> {
        if let Some(position) = given(keys, "position") {
            return Err(position.fault("a route starts at its first waypoint, so there can be no `position`").into());
        }
        let speed = given(keys, "speed").map_or(Ok(DEFAULT_SPEED), |speed| number(speed, MIN_SPEED, MAX_SPEED))?;
        let seconds = |wait: &Value| number(wait, 0.0, MAX_WAIT);
        let waits = match given(keys, "wait").map(|wait| (wait, wait.as_list())) {
            None => Waits::Everywhere(0.0),
            Some((wait, None)) => Waits::Everywhere(seconds(wait)?),
            Some((_, Some(waits))) => Waits::ByWaypoint(waits.iter().map(seconds).collect::<Result<_, _>>()?),
        };
        Ok(Self { speed, waits, looping: given(keys, "loop").map(Value::read).transpose()? })
    }
}

fn given<'a>(keys: &'a Value, key: &str) -> Option<&'a Value> {
    keys.get(key).filter(|value| !value.is_null())
}

fn number(value: &Value, least: f64, most: f64) -> Result<f64, Faults> {
    let number = Some(value.read()?).filter(|number| (least..=most).contains(number));
    Ok(number.ok_or_else(|| value.fault(format!("must be from {least} to {most}, not {value}")))?)
}

/// Seconds.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub enum WaitSchema {
    /// At every waypoint.
    Everywhere(f64),
    /// One number for each waypoint.
    ByWaypoint(Vec<f64>),
}
