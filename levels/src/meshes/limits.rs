//! The limits that every reader of meshes keeps to.

use std::path::Path;

use super::vector::Point;
use crate::{Error, MAX_METRES, MAX_TRIANGLES, Triangle};

pub(super) fn check_count(triangles: u64) -> Result<(), String> {
    if triangles > MAX_TRIANGLES as u64 {
        return Err(format!("this takes the level past the limit of {MAX_TRIANGLES} triangles"));
    }
    Ok(())
}

/// A count within the limit can still be more than a small machine has to give.
pub(super) fn room_for(path: &Path, count: u64) -> Result<Vec<Triangle>, Error> {
    let mut triangles = Vec::new();
    match triangles.try_reserve_exact(count as usize) {
        Ok(()) => Ok(triangles),
        Err(_) => Err(Error::in_file(path, format!("there is not enough memory for its {count} triangles"))),
    }
}

pub(super) fn checked_corner(corner: Point) -> Result<Point, String> {
    if corner.iter().all(|part| part.abs() <= MAX_METRES as f64) {
        Ok(corner)
    } else if corner.iter().all(|part| part.is_finite()) {
        Err(format!("the corner {corner:?} is beyond the limit of ±{MAX_METRES} metres"))
    } else {
        Err(format!("the corner {corner:?} is not finite"))
    }
}
