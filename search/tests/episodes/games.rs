//! Games of each coupling, and inputs to play them with.

use lockstride::search::Task;
use lockstride::{Entity, Game, Input, Name, Random};

pub(crate) const SENSORS_2D: &str = r#"{"id": "sensors", "config": {"window": [5, 5], "rays": {"count": 4}}}"#;
pub(crate) const PLAYER_2D: &str = r#"{"name": "player", "kind": "platformer", "position": "spawn"}"#;
pub(crate) const SCATTERED_2D: &str =
    r#"{"name": "player", "kind": "platformer", "position": "scatter", "bot": "wander"}"#;
pub(crate) const BOTS_2D: &str = r#"{"kind": "platformer", "count": 6, "position": "scatter", "bot": "wander"}"#;
/// One ferries across the pit, and one sweeps the start.
pub(crate) const MOVERS: &str = r#"
    {"kind": "mover", "size": [2, 0.5], "waypoints": [[4, 4], [7, 4]], "speed": 3, "loop": "pingPong"},
    {"kind": "mover", "pushes": true, "waypoints": [[1, 3], [4, 3]], "speed": 2, "loop": "pingPong"}"#;

pub(crate) const PLAYER_3D: &str = r#"{"name": "player", "kind": "character", "position": [0, 0, 0]}"#;
pub(crate) const BOTS_3D: &str = r#"{"kind": "character", "count": 5, "position": "scatter", "bot": "wander"}"#;
pub(crate) const PLATFORM: &str = r#"{"kind": "platform", "size": [3, 0.4, 3], "spin": 0.7,
    "waypoints": [[0, -0.1, 0], [2, 0.6, 0]], "speed": 1, "loop": "pingPong"}"#;

pub(crate) fn load(text: &str) -> Game {
    lockstride::loader().load_str(text).unwrap_or_else(|error| panic!("{error}"))
}

/// A spike on the left, and a pit before the goal.
pub(crate) fn side(config: &str, entities: &[&str]) -> String {
    format!(
        r#######"{{"kits": [{{"id": "physics.platformer", "config": {{{config}}}}}, {SENSORS_2D}],
        "level": {{"rows": ["..........", "..H--.....", "..H.......", "^.H.@....X", "######..##"]}},
        "entities": [{}]}}"#######,
        entities.join(",")
    )
}

/// A floor with a wall to climb, a goal and a hazard.
pub(crate) fn yard(config: &str, entities: &[&str]) -> String {
    format!(
        r#"{{"kits": [{{"id": "character.third_person", "config": {{{config}}}}}, {{"id": "movement.traversal"}},
            {{"id": "sensors", "config": {{"rays": {{"count": 4}}}}}}],
        "level": {{"boxes": [{{"min": [-3, -1, -3], "max": [4, 0, 3]}}, {{"min": [-3, 0, -3], "max": [4, 2, -2]}}]}},
        "data": {{"zones": [{{"id": "goal", "shape": "box", "center": [3.5, 0, 0], "size": [1, 4, 6]}},
            {{"id": "lava", "tags": ["hazard"], "shape": "box", "center": [-2.5, 0, 0], "size": [1, 4, 6]}}]}},
        "entities": [{}]}}"#,
        entities.join(",")
    )
}

pub(crate) fn task(change: impl FnOnce(&mut Task)) -> Task {
    let mut task = Task::default();
    change(&mut task);
    task
}

pub(crate) fn texts(texts: &[&str]) -> Vec<String> {
    texts.iter().map(ToString::to_string).collect()
}

/// A number below `bound`, which follows from the keys.
pub(crate) fn draw(keys: [usize; 3], bound: u32) -> u32 {
    let random = keys.iter().fold(Random::new(1, 0, Name::new("test")), |random, key| random.fork(*key as u64));
    random.bits(Entity::NONE) % bound
}

/// It steers one way for a while, and often changes its buttons.
pub(crate) fn random_input(episode: usize, step: usize) -> Input {
    let mut input = Input { buttons: draw([episode, step / 3, 0], 16).into(), ..Input::default() };
    for axis in 0..2 {
        input.axes[axis] = draw([episode, step / 20, axis + 1], 3) as f32 - 1.0;
    }
    input
}

pub(crate) fn steer(move_x: f32) -> Input {
    let mut input = Input::default();
    input.axes[0] = move_x;
    input
}

pub(crate) fn player_hash(game: &Game) -> u64 {
    let (table, row) = game.locate(game.find("player").unwrap()).unwrap();
    let mut hash = [0];
    game.hash_rows(table.kind(), row, &mut hash).unwrap();
    hash[0]
}
