use std::path::Path;

use lockstride::{Error, FileSystem};
use lockstride_host_support::files::MemoryFiles;
use lockstride_host_support::{ColumnView, Subscriptions, matching_events};

use crate::story;

#[test]
fn a_column_needs_its_kind_only_if_several_have_it() {
    let game = story();
    let find = |kind, name| ColumnView::find(&game, kind, name).map(|column| (column.table.kind(), column.bytes.len()));
    assert_eq!(find(None, "character.position@1"), Ok(("character", 24)));
    assert_eq!(find(Some("character"), "entity.handle@1"), Ok(("character", 8)));
    assert!(matches!(find(None, "entity.handle@1"), Err(Error::Invalid(message)) if message.contains("`character`")));
    let mistyped = find(None, "character.positoin@1");
    assert!(matches!(mistyped, Err(Error::Unknown(message)) if message.contains("`character.position@1`")));
}

#[test]
fn an_event_comes_once_however_many_patterns_it_fits() {
    let mut game = story();
    game.call("character.control.setMode", None, &["fly".into()]).unwrap();
    game.step();
    let mut subscriptions = Subscriptions::default();
    assert_eq!(subscriptions.events(&game).count(), 0);
    for pattern in ["character.mode", "character.*"] {
        subscriptions.add(&game, pattern).unwrap();
    }
    assert_eq!(subscriptions.events(&game).filter(|event| event.topic() == "character.mode").count(), 1);
    assert_eq!(matching_events(&game, "character.mode").unwrap().count(), 1);
    assert!(matches!(matching_events(&game, "character.mdoe").err(), Some(Error::Unknown(_))));
}

#[test]
fn a_file_in_memory_is_found_however_its_path_is_spelt() {
    let mut files = MemoryFiles::default();
    files.insert("./maps/cave.tmx", vec![7]);
    assert_eq!(files.read(Path::new("games/../maps/cave.tmx")).unwrap(), [7]);
    assert!(files.read(Path::new("cave.tmx")).is_err());
}
