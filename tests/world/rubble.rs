//! Bodies that press into heaps of boxes, where every kind of wedge, lip and overhang comes up.

use lockstride::math::{max, min};
use lockstride::physics::Geometry;
use lockstride::physics::capsule::{Body, Mover, Settings};
use lockstride_scenes::shapes::Block;
use lockstride_scenes::vector::Vector;

const DT: f64 = 1.0 / 60.0;

/// Counts of legs: two seconds each, with one input held.
#[derive(Debug, Default)]
struct Legs {
    blocked: usize,
    restless: usize,
}

fn press_into_rubble(tilt: f64) -> Legs {
    let mut seed = 7_u64;
    let mut roll = |most: f64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 11) as f64 / (1_u64 << 53) as f64 * most
    };
    let mut triangles: Vec<_> = Block::new([-50.0, -1.0, -50.0], [100.0, 0.0, 100.0]).triangles().collect();
    for lean in [0.0, tilt].repeat(450) {
        let centre = [roll(50.0), roll(1.0) * roll(2.0), roll(50.0)];
        let size = [roll(3.0), roll(1.0) * roll(3.0), roll(3.0)];
        triangles.extend(Block::around(centre.into(), size, [roll(lean), roll(6.0), roll(lean)]).triangles());
    }
    let level = Geometry::new(&triangles.into()).unwrap();
    let mover = Mover::new(&Settings::default()).unwrap();
    let mut legs = Legs::default();
    for _ in 0..1500 {
        let mut body = Body::new([roll(50.0), roll(3.0), roll(50.0)]);
        for _ in 0..if mover.fits(&level, body.position) { 4 } else { 0 } {
            let asked = Vector::from([4.0, 0.0, 0.0]).turned([0.0, roll(std::f64::consts::TAU), 0.0]);
            let path: Vec<_> = (0..120).map(|_| tick(&mover, &level, &mut body, asked)).collect();
            let end = &path[90..];
            let way = |a: &Body, b: &Body| (Vector::from(a.position) - b.position.into()).length();
            let length: f64 = end.windows(2).map(|pair| way(&pair[0], &pair[1])).sum();
            let span = end.iter().map(|body| way(body, &end[0])).fold(0.0, max);
            let flips = end.windows(2).filter(|pair| pair[0].ground.is_some() != pair[1].ground.is_some()).count();
            legs.blocked += usize::from(span < 1e-3);
            legs.restless += usize::from(flips > 5 || length > max(4.0 * span, 1e-3));
        }
    }
    legs
}

fn tick(mover: &Mover, level: &Geometry, body: &mut Body, asked: Vector) -> Body {
    let velocity = Vector::from(body.velocity);
    let accel = if body.ground.is_some() { 40.0 } else { 10.0 };
    let change = asked - velocity.flat();
    let velocity = velocity + change * min(accel * DT / (change.length() + 1e-12), 1.0) + [0.0, -9.81 * DT, 0.0].into();
    body.velocity = velocity.into();
    assert!(!mover.walk(level, body, (velocity * DT).into()).is_embedded, "a free body is embedded: {body:?}");
    *body
}

#[test]
fn a_body_that_upright_boxes_stop_is_still() {
    let legs = press_into_rubble(0.0);
    assert!(legs.blocked > 1000 && legs.restless == 0, "{legs:?}");
}

#[test]
fn a_body_among_tilted_boxes_is_never_embedded_and_seldom_restless() {
    let legs = press_into_rubble(1.0);
    assert!(legs.blocked > 1000 && legs.restless * 100 < legs.blocked, "{legs:?}");
}
