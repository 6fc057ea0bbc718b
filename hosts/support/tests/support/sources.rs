//! Loading a game again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lockstride_host_support::Sources;

#[test]
fn a_game_loads_again_when_its_files_are_gone() {
    let are_gone = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&are_gone);
    let loader = lockstride::loader().files(move |path| {
        assert!(!seen.load(Ordering::Relaxed), "{} was read again", path.display());
        std::fs::read(path)
    });
    let (game, sources) =
        Sources::load_paths(loader, "../story/cave.game.json", &["../story/paddle.mod.json"]).unwrap();
    are_gone.store(true, Ordering::Relaxed);
    let copy = sources.reload(1).unwrap();
    assert_eq!((copy.fingerprint(), copy.hash(), copy.threads()), (game.fingerprint(), game.hash(), 1));
}

#[test]
fn a_confined_game_loads_again_and_one_outside_not_at_all() {
    let load = |folder| Sources::load_paths(lockstride::loader().confine(folder), "../story/cave.game.json", &[]);
    let (game, sources) = load("../story").unwrap();
    assert_eq!(sources.reload(1).unwrap().fingerprint(), game.fingerprint());
    assert!(load("src").is_err());
}
