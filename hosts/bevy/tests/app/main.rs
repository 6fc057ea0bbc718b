//! The plugin in a headless app, whose clock the tests turn.

#[path = "../../../story/chapters.rs"]
mod chapters;
mod events;
mod input;
mod rig;
mod story;
mod transforms;
mod twins;
