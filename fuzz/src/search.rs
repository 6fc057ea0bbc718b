//! Solving, mapping and training on a game. An input is its file.

use std::ops::ControlFlow;

use lockstride::search::{Episodes, Progress, Settings, Task, reach, solve};
use lockstride::{Error, Game, Input};
use serde_json::json;

use crate::{games, stock};

/// The successors after which a search is stopped.
const MOST_PLAYED: u64 = 300;

pub(crate) fn run(bytes: &[u8]) {
    let Some(sources) = games::sources(&[bytes]) else { return };
    let load = || stock::loader().load_sources(&sources[0], &[]);
    let mut settings = Settings::default();
    settings.memory = [1 << 12, 1 << 24, 1 << 24][bytes.len() % 3];
    let mut calls = 0;
    let observe = |progress: &Progress| {
        calls += 1;
        if progress.played < MOST_PLAYED && calls < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = match bytes.len() % 5 {
        0 | 1 => solve(load, &settings, observe).map(drop),
        2 | 3 => reach(load, &settings, observe).map(drop),
        _ => load().and_then(train),
    };
    if let Err(error) = outcome {
        assert!(!error.to_string().contains("in a fresh game"), "{error}");
    }
}

/// Two episodes with one seed and the same input go alike, whatever a third does.
fn train(game: Game) -> Result<(), Error> {
    let mut task = Task::default();
    task.observe = Some(vec!["input.buttons@1".into()]);
    task.max_steps = Some(4);
    let mut episodes = Episodes::new(game, 3, &task)?;
    [1, 2, 1].into_iter().enumerate().try_for_each(|(episode, seed)| episodes.seed(episode, seed))?;
    episodes.reset(&[true; 3])?;
    for buttons in 0..6 {
        episodes.step(&[1.0, -1.0, 1.0].map(|axis| Input { buttons: buttons % 2, axes: [axis; _] }))?;
        assert_eq!(episodes.hash(0)?, episodes.hash(2)?);
        assert!(episodes.rewards().iter().all(|reward| reward.is_finite()), "{:?}", episodes.rewards());
    }
    Ok(())
}

/// Each game of the stock, with a goal a short way from a player that nothing drives.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let seed = |which| {
        let game = stock::load(which);
        let player = game.find("player").ok()?;
        let position = ["platformer.position@1", "character.position@1"].map(|name| game.value(player, name));
        let mut center: Vec<f64> = position.into_iter().flatten().next()?.read().ok()?;
        center[0] += 2.0;
        let mut file = stock::pick(which).file.clone();
        let mut zones = file["data"]["zones"].as_array().cloned().unwrap_or_default();
        zones.push(json!({ "id": "end", "shape": "sphere", "center": center, "radius": 1, "tags": ["goal"] }));
        file["data"]["zones"] = zones.into();
        let player = file["entities"].as_array_mut()?.iter_mut().find(|entity| entity["name"] == "player")?;
        player.as_object_mut()?.retain(|key, _| key != "bot" && key != "goal");
        Some(file.to_string())
    };
    // The length picks what is run.
    let padded = |text: String| (0..5).map(move |spaces| (text.clone() + &" ".repeat(spaces)).into());
    (0..stock::SCENES.len()).filter_map(seed).flat_map(padded).collect()
}
