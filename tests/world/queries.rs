//! Casts and overlaps, against brute force.

use lockstride::levels::{Mesh, Triangle};
use lockstride::physics::{Capsule, Geometry};
use lockstride_scenes::checker::{self, Checker};
use lockstride_scenes::stage::hills;
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{json, load};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{assert_near, call, seeded, yard};

const BODY: Capsule = Capsule { radius: 0.3, height: 1.8 };

fn point(most: f64) -> impl Strategy<Value = Vector> {
    // Often on a half metre, so that edges are upright, level or of no length.
    let part = move || {
        (-most..most, any::<bool>()).prop_map(|(n, is_round)| if is_round { (n * 2.0).round() / 2.0 } else { n })
    };
    [part(), part(), part()].prop_map(Vector::from)
}

prop_compose! {
    /// Loose triangles, and a place among them.
    pub(crate) fn clutter()(
        triangles in vec((point(5.0), [point(2.0), point(2.0), point(2.0)]), 1..120),
        far in select(&[0.0, 586_507.0][..]),
        place in point(6.0),
    ) -> (Mesh, Vector) {
        let offset = Vector::from([far, 0.0, -far]);
        let triangles = triangles.into_iter().map(|(middle, corners)| corners.map(|at| (offset + middle + at).into()));
        (triangles.collect::<Vec<Triangle>>().into(), offset + place)
    }
}

/// The distance along a ray to a triangle, and how far inside its edges that is.
fn pierce(triangle: &Triangle, origin: Vector, way: Vector) -> Option<(f64, f64)> {
    let [a, b, c] = triangle.map(|corner| Vector::from(corner) - origin);
    let normal = (b - a).cross(c - a).unit();
    let distance = Some(normal.dot(a) / normal.dot(way)).filter(|distance| (0.0..40.0).contains(distance))?;
    let insets = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).unit().cross(way * distance - from).dot(normal));
    Some((distance, insets.into_iter().min_by(f64::total_cmp)?))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_ray_meets_the_first_triangle((mesh, origin) in clutter(), way in point(1.0)) {
        prop_assume!(way.length() > 0.0);
        let hit = Geometry::new(&mesh).unwrap().raycast(origin.into(), way.into(), 40.0);
        let pierced = mesh.triangles().iter().filter_map(|triangle| pierce(triangle, origin, way.unit()));
        for (distance, _) in pierced.filter(|(distance, inset)| *inset > 0.0 && *distance > 1e-3) {
            prop_assert!(hit.is_some_and(|hit| hit.distance < distance + 1e-3), "{hit:?} is past {distance}");
        }
        if let Some(hit) = hit {
            let speck = checker::Capsule { radius: 1e-3, height: 2e-3, ..checker::Capsule::at(Vector::from(hit.point) - Vector::from([0.0, 1e-3, 0.0])) };
            prop_assert!(Checker::new(&mesh).depth(speck) > 0.0, "{hit:?} is on no triangle");
        }
    }

    #[test]
    fn a_capsule_is_cast_until_it_touches_and_no_further((mesh, feet) in clutter(), way in point(1.0)) {
        let checker = Checker::new(&mesh);
        let depth_at = |distance: f64, radius| {
            let feet = feet + way.unit() * distance - Vector::from([0.0, radius - 0.3, 0.0]);
            checker.depth(checker::Capsule { radius, height: 1.2 + 2.0 * radius, ..checker::Capsule::at(feet) })
        };
        prop_assume!(way.length() > 0.0 && depth_at(0.0, 0.3) == 0.0);
        let hit = Geometry::new(&mesh).unwrap().cast_capsule(BODY, feet.into(), way.into(), 12.0);
        let end = hit.map_or(12.0, |hit| hit.distance);
        prop_assert!((0..=100).all(|step| depth_at(end * f64::from(step) / 100.0, 0.3) < 5e-4), "{hit:?} is too far");
        prop_assert!(hit.is_none() || depth_at(end, 0.301) > 0.0, "{hit:?} touches nothing");
    }

    #[test]
    fn the_first_overlap_is_the_deepest((mesh, feet) in clutter()) {
        let mut contacts = Vec::new();
        Geometry::new(&mesh).unwrap().overlap(BODY, feet.into(), &mut contacts);
        let deepest = contacts.first().map_or(0.0, |contact| contact.depth);
        assert_near([deepest], [Checker::new(&mesh).depth(checker::Capsule::at(feet))], 2e-4);
    }
}

#[test]
fn no_ray_slips_through_a_seam() {
    let geometry = Geometry::new(&hills(24)).unwrap();
    let [[x, _, z], _] = geometry.bounds().unwrap();
    for (across, along) in (0..48).flat_map(|across| (0..48).map(move |along| (across, along))) {
        let above = [x + f64::from(across) / 2.0, 900.0, z + f64::from(along) / 2.0];
        assert!(geometry.raycast(above, [0.0, -1.0, 0.0], f64::INFINITY).is_some(), "from {above:?}");
    }
}

#[test]
fn a_capsule_is_cast_along_the_floor_it_stands_on() {
    let wall = json!({ "name": "wall", "kind": "piece", "size": [2, 4, 9], "position": [21, 2, 0] });
    let hit = call(
        &mut load(&yard(json!({}), &[wall])),
        "physics.world.castCapsule",
        json!([[-9, 0, 1], 0.3, 1.8, [5, 0, 0]]),
    );
    let hit = hit.unwrap();
    assert_near([hit["distance"].as_f64().unwrap(), hit["point"][0].as_f64().unwrap()], [28.7, 20.0], 1e-4);
    assert_eq!((&hit["entity"], hit["normal"][0].as_f64()), (&json!("wall"), Some(-1.0)));
}

#[test]
fn a_batch_answers_as_single_calls_do_on_any_threads() {
    let mut game = load(&yard(json!({}), &[]));
    let rays: Vec<_> = (0..500).map(|n| json!([[0, 9, 0], [n, -30, 0], 200])).collect();
    let singly: Vec<_> =
        rays.iter().map(|ray| call(&mut game, "physics.world.raycast", ray.clone()).unwrap()).collect();
    assert!(singly[0]["distance"] == 9.0 && singly[499].is_null());
    for threads in [1, 3] {
        game.set_threads(threads).unwrap();
        assert_eq!(call(&mut game, "physics.world.raycastBatch", json!([rays])).unwrap(), json!(singly));
    }
    let overlaps =
        call(&mut game, "physics.world.overlapBatch", json!([[[[0, 1, 0], 0.3, 1.8], [[0, -0.1, 0], 0.3, 1.8]]]));
    assert_eq!(
        overlaps.unwrap().as_array().unwrap().iter().map(|all| all.as_array().unwrap().len()).collect::<Vec<_>>(),
        [0, 1]
    );
}

#[test]
fn a_query_that_makes_no_sense_is_refused_or_finds_nothing() {
    let mut game = load(&yard(json!({}), &[]));
    for (service, args, cause) in [
        ("raycast", json!([[0, 1, 0], [0, 0, 0]]), "direction"),
        ("raycast", json!([[0, 1, 0], [0, 1, 0], -1]), "negative"),
        ("overlap", json!([[0, 1, 0], 0, 1]), "radius"),
        ("raycastBatch", json!([[[[0, 1, 0], [0, 1, 0]], [[0, 1, 0]]]]), "query 2: argument 2 is missing"),
    ] {
        let error = call(&mut game, &format!("physics.world.{service}"), args).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let geometry = game.resource::<Geometry>();
    let mut contacts = Vec::new();
    for odd in [f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(geometry.raycast([odd, 1.0, 0.0], [0.0, -1.0, 0.0], 9.0), None);
        assert_eq!(geometry.cast_capsule(BODY, [0.0, odd, 0.0], [0.0, -1.0, 0.0], 9.0), None);
        geometry.overlap(BODY, [0.0, -0.1, odd], &mut contacts);
        assert_eq!(contacts, []);
    }
}
