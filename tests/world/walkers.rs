//! A batch of walkers, against the solver one body at a time.

use lockstride::levels::{Mesh, Triangle};
use lockstride::physics::Geometry;
use lockstride::physics::capsule::{Body, Mover, Outcome, Settings, Walkers};
use lockstride_scenes::shapes::Block;
use lockstride_scenes::stage::hills;
use lockstride_scenes::vector::Vector;
use proptest::array::uniform32;
use proptest::prelude::*;
use proptest::sample::select;

use crate::queries::clutter;
use crate::support::seeded;

const TICKS: usize = 40;

/// Where it starts, its shift across, its speed up, and its radius and height.
type Walker = ([f64; 2], [f64; 2], f64, (f64, f64));

/// Many start and stride on the lines of a grid, where triangles tie for the highest landing.
fn walker() -> impl Strategy<Value = Walker> {
    let start = || prop_oneof![-6.0..6.0, (-12..12).prop_map(|halves| f64::from(halves) / 2.0)];
    let stride = || prop_oneof![4 => -0.1..0.1, 1 => -0.5..0.5, 3 => select(&[0.0, 0.0625, -0.125][..])];
    let size = select(&[USUAL, USUAL, USUAL, USUAL, (0.05, 0.1), (0.1, 2.5), (0.9, 1.9), (2.0, 6.0)][..]);
    ([start(), start()], [stride(), stride()], select(&[0.0, 0.0, 3.0, -40.0][..]), size)
}

const USUAL: (f64, f64) = (0.3, 1.8);

fn mover((radius, height): (f64, f64), max_slope: f64) -> Mover {
    let mut settings = Settings::default();
    settings.radius = radius;
    settings.height = height;
    settings.max_slope = max_slope;
    settings.step_height = height / 5.0;
    settings.snap = height / 4.0;
    Mover::new(&settings).unwrap()
}

/// Walks them from above `middle`, and gives the part of their moves that the batch took.
fn compare(level: Vec<Triangle>, middle: Vector, walkers: [Walker; 32], max_slope: f64) -> f64 {
    let geometry = Geometry::new(&Mesh::from(level)).unwrap();
    let usual = mover(USUAL, max_slope);
    let movers = walkers.map(|(.., size)| mover(size, max_slope));
    let mut bodies = walkers.map(|([x, z], _, rise, _)| {
        let above = (middle + [x, 9.0, z].into()).into();
        let mut body = Body::new(geometry.raycast(above, [0.0, -1.0, 0.0], 30.0).map_or(above, |hit| hit.point));
        body.velocity[1] = rise;
        body
    });
    let mut batch = Walkers::new(&usual);
    let mut taken = 0;
    for _ in 0..TICKS {
        let shifts: [_; 32] = std::array::from_fn(|index| {
            let (_, [x, z], _, size) = walkers[index];
            bodies[index].velocity[1] -= 9.81 / 60.0;
            let shift = [x, bodies[index].velocity[1] / 60.0, z];
            batch.set(index, &bodies[index], shift);
            if size != USUAL {
                batch.set_mover(index, &movers[index]);
            }
            shift
        });
        let arrived = batch.walk(&geometry, u32::MAX, &[]);
        for (index, body) in bodies.iter_mut().enumerate() {
            let before = *body;
            let outcome = movers[index].walk(&geometry, body, shifts[index]);
            if arrived >> index & 1 == 1 {
                let mut batched = before;
                batch.apply(index, &mut batched);
                // The text tells a negative zero from a positive one.
                let [got, want] = [(batched, Outcome::default()), (*body, outcome)].map(|it| format!("{it:?}"));
                assert_eq!(got, want, "from {before:?} by {:?}", shifts[index]);
            }
        }
        taken += arrived.count_ones();
    }
    f64::from(taken) / (32 * TICKS) as f64
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_batch_gives_the_solvers_bits_among_loose_triangles(
        (mesh, place) in clutter(),
        walkers in uniform32(walker()),
        max_slope in select(&[0.0, 30.0, 45.0, 85.0][..]),
    ) {
        let floor = Block::around(place - [0.0, 3.0, 0.0].into(), [60.0, 1.0, 60.0], [0.0; 3]);
        compare(floor.triangles().chain(mesh.triangles().to_vec()).collect(), place, walkers, max_slope);
    }

    #[test]
    fn a_batch_takes_most_moves_on_open_ground_with_the_solvers_bits(
        walkers in uniform32(walker()),
        flatness in select(&[0.0, 1.0][..]),
        is_double_sided: bool,
        far in select(&[0.0, 586_507.0][..]),
    ) {
        let placed = |[x, y, z]: [f64; 3]| [x + far, y * flatness, z - far];
        let mut level: Vec<_> = hills(48).triangles().iter().map(|triangle| triangle.map(placed)).collect();
        if is_double_sided {
            level.extend(level.clone().into_iter().map(|[a, b, c]| [c, b, a]));
        }
        let taken = compare(level, placed([0.0; 3]).into(), walkers, 45.0);
        prop_assert!(taken > 0.25, "the batch took only {taken} of the moves");
    }
}
