use lockstride_arena::{Node, Web};
use proptest::prelude::*;

use crate::support::distance;

fn webs() -> impl Strategy<Value = (Web, Vec<Node>)> {
    (1..5u32, 1..10u32, prop_oneof![Just(0.0), 1.0..90.0], -9.0..9.0).prop_map(|(rings, spokes, inner, rotation)| {
        let web = Web::new([7.0, -3.0], rings, spokes, 100.0).unwrap();
        let web = web.with_inner_radius(inner).unwrap().with_rotation(rotation).unwrap();
        let nodes = (1..=rings).flat_map(|ring| (0..spokes).map(move |spoke| Node { ring, spoke }));
        (web, nodes.chain((inner == 0.0).then_some(Node::HUB)).collect())
    })
}

#[test]
fn the_way_across_goes_through_a_hub_and_round_a_hole() {
    let web = Web::new([0.0; 2], 2, 8, 100.0).unwrap();
    let from = Node { ring: 2, spoke: 0 };
    let to = Node { ring: 2, spoke: 4 };
    assert_eq!(web.path(from, to).unwrap()[2], Node::HUB);
    let holed = web.with_inner_radius(10.0).unwrap();
    assert_eq!((holed.path(from, to).unwrap().len(), holed.path(from, Node::HUB)), (7, None));
    assert_eq!([web, holed].map(|it| it.strands().count()), [32, 24]);
}

proptest! {
    #[test]
    fn a_path_is_as_short_as_brute_force_finds((web, nodes) in webs(), start in 0..99usize) {
        let places: Vec<_> = nodes.iter().map(|node| web.position(*node).unwrap()).collect();
        let index = |place| places.iter().position(|it| *it == place).unwrap();
        let strands: Vec<_> = web.strands().map(|ends| ends.map(index)).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        let start = start % nodes.len();
        let mut best = vec![f64::INFINITY; nodes.len()];
        best[start] = 0.0;
        for &[a, b] in strands.iter().cycle().take(strands.len() * nodes.len()) {
            best[b] = libm::fmin(best[b], best[a] + distance(places[a], places[b]));
        }
        for (goal, best) in nodes.iter().zip(best) {
            let path = web.path(nodes[start], *goal).unwrap();
            prop_assert_eq!((path[0], path[path.len() - 1]), (nodes[start], *goal));
            let path: Vec<_> = path.iter().map(|node| index(web.position(*node).unwrap())).collect();
            prop_assert!(path.array_windows().all(|step| strands.contains(step)));
            let length: f64 = path.array_windows().map(|&[a, b]| distance(places[a], places[b])).sum();
            prop_assert!((length - best).abs() < 1e-6);
        }
    }

    #[test]
    fn no_node_is_nearer_than_the_nearest((web, nodes) in webs(), point in [-150.0..150.0, -150.0..150.0]) {
        let away = |node| distance(web.position(node).unwrap(), point);
        prop_assert!(nodes.iter().all(|node| away(*node) > away(web.nearest(point)) - 1e-9));
    }
}
