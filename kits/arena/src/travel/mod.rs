//! A circle's move among edges. [`solver`] has the method.

mod apply;
mod course;
mod depenetration;
mod motion;
mod response;
mod solver;
mod wall;

pub(crate) use course::Course;
pub(crate) use motion::{Body, Motion};
pub(crate) use wall::{MARGIN, Step};
