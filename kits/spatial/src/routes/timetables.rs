//! The timetables of all the routes of a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::timetable::Timetable;
use crate::pool::Pool;

/// The most stops of all together. A few words can name thousands of markers, so the size of a game file is no bound.
const MAX_STOPS: usize = 1 << 22;

/// A state, which is stored as its pool.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Pool<Timetable>")]
pub(super) struct Timetables {
    pool: Pool<Timetable>,
    stops: usize,
}

impl Timetables {
    pub(super) fn check_room(&self, stops: usize) -> Result<(), String> {
        if self.stops + stops > MAX_STOPS {
            return Err(format!(
                "all routes together have at most {MAX_STOPS} waypoints, with those of a `pingPong` counted each way"
            ));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, timetable: Arc<Timetable>, users: u32) -> u32 {
        self.stops += timetable.stop_count();
        self.pool.add(timetable, users)
    }

    pub(super) fn release(&mut self, number: u32) {
        self.stops -= self.pool.release(number).map_or(0, |timetable| timetable.stop_count());
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> Option<&Timetable> {
        self.pool.get(number)
    }
}

impl From<Pool<Timetable>> for Timetables {
    fn from(pool: Pool<Timetable>) -> Self {
        Self { stops: pool.values().map(Timetable::stop_count).sum(), pool }
    }
}

impl Serialize for Timetables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.pool.serialize(serializer)
    }
}
