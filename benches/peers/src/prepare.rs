//! Preparing a large mesh, beside Jolt's mesh shape.

use std::hint::black_box;

use lockstride::physics::Geometry;
use lockstride_scenes::stage::hills;

use crate::jolt::shape::{Shape, triangles};
use crate::timing::{medians, time};

pub(crate) fn compare() {
    let mesh = hills(708);
    let soup = triangles(&mesh);
    let [ours, theirs, hasty] = medians(3, || {
        [
            built(|| Geometry::new(&mesh).expect("hills are a sound mesh")),
            built(|| Shape::mesh(&soup, 8, false)),
            built(|| Shape::mesh(&soup, 8, true)),
        ]
    });
    println!("| Preparing {} loose triangles | ms | Lockstride takes |\n|---|--:|--:|", soup.len());
    for (name, cost) in [("Jolt, as it comes", theirs), ("Jolt, favouring build speed", hasty), ("Lockstride", ours)] {
        println!("| {name} | {:.0} | {:.2} x as long |", cost / 1e6, ours / cost);
    }
}

/// The time to make something, and not to free it.
fn built<T>(make: impl FnOnce() -> T) -> f64 {
    let mut made = None;
    time(|| made = Some(black_box(make())))
}
