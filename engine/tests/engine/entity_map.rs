use std::collections::BTreeMap;

use lockstride_engine::EntityMap;
use proptest::prelude::*;

use crate::toy::BALL;
use crate::{balls, json, load, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_entity_keeps_one_handle_through_spawns_despawns_and_restores(
        changes in prop::collection::vec((0..7, any::<prop::sample::Index>()), 0..60),
    ) {
        // More rows than are compared at once.
        let mut game = load(&balls(300));
        let start = game.snapshot();
        let mut map = EntityMap::default();
        // What the host has, by entity.
        let mut sprites = BTreeMap::new();
        let mut next_sprite = 0;
        for (change, index) in changes {
            let chosen = *index.get(game[BALL].entities());
            match change {
                0 => _ = game.spawn(&json(r#"{"kind": "ball"}"#)).unwrap(),
                1 => game.despawn(chosen).unwrap(),
                2 => game.restore(&start).unwrap(),
                _ => {
                    map.remove_gone(&game, &game[BALL], |entity, sprite| {
                        assert!(game.locate(entity).is_err());
                        assert_eq!(sprites.remove(&entity), Some(sprite));
                    });
                    if change == 3 {
                        continue;
                    }
                    map.place_changed(|_, entity, known| {
                        assert_eq!(known, sprites.get(&entity).copied());
                        next_sprite += 1;
                        *sprites.entry(entity).or_insert(next_sprite)
                    });
                    prop_assert_eq!(map.entities(), game[BALL].entities());
                    prop_assert_eq!(sprites.len(), game[BALL].len());
                    let by_row = Vec::from_iter(map.entities().iter().map(|entity| Some(sprites[entity])));
                    prop_assert_eq!(map.handles(), by_row);
                    if change == 4 {
                        sprites.remove(&chosen);
                        map.retain(|entity, _| entity != chosen);
                    }
                }
            }
        }
    }
}
