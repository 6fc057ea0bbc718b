use std::collections::BTreeSet;

use lockstride_arena::{Door, Room, Rooms};
use proptest::prelude::*;

const IDS: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];

fn graphs() -> impl Strategy<Value = Rooms> {
    let door = (0..9usize, 1..9usize, 0..8).prop_map(|(from, step, kind)| {
        let mut door = Door::new(IDS[from], IDS[(from + step) % 9]);
        door.key = (kind == 0).then(|| "red".into());
        door.drillable = kind == 1;
        door.hidden = kind == 2;
        door.one_way = kind == 3;
        door
    });
    proptest::collection::vec(door, 0..24).prop_map(|doors| Rooms::new(IDS.map(Room::new).into(), doors).unwrap())
}

fn leads(rooms: &Rooms, from: &str, to: &str) -> bool {
    let mut open = rooms.doors().filter(|door| door.key.is_none() && !door.drillable && !door.hidden);
    open.any(|it| (it.from == from && it.to == to) || (!it.one_way && it.from == to && it.to == from))
}

#[test]
fn a_room_with_thousands_of_doors_is_laid_out() {
    let rooms: Vec<_> = (0..4096).map(|id| Room::new(&id.to_string())).collect();
    let doors = rooms[1..].iter().map(|room| Door::new("0", &room.id)).collect();
    assert_eq!(BTreeSet::from_iter(Rooms::new(rooms, doors).unwrap().layout()).len(), 4096);
}

proptest! {
    #[test]
    fn a_route_is_the_shortest_through_what_is_passable(mut rooms in graphs(), has_key: bool) {
        rooms.unlock(if has_key { "red" } else { "blue" });
        let mut reached = vec![BTreeSet::from(["a"])];
        for steps in 0..9 {
            let next = IDS.into_iter().filter(|to| reached[steps].iter().any(|from| leads(&rooms, from, to))).collect();
            reached.push(next);
        }
        for goal in IDS {
            let route = rooms.route("a", goal);
            prop_assert_eq!(route.as_ref().map(|it| it.len() - 1), reached.iter().position(|it| it.contains(goal)));
            prop_assert!(route.unwrap_or_default().array_windows().all(|[from, to]| leads(&rooms, from, to)));
        }
    }

    #[test]
    fn the_layout_shares_no_cell_and_holds_still(mut rooms in graphs()) {
        let before = rooms.layout();
        prop_assert_eq!(BTreeSet::from_iter(&before).len(), IDS.len());
        rooms.unlock("red");
        IDS.iter().for_each(|id| _ = (rooms.drill("a", id), rooms.use_door("a", id)));
        prop_assert_eq!(rooms.layout(), before);
    }
}
