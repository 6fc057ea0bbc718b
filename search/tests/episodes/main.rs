//! `Episodes`.

mod games;
mod independence;
mod replays;
mod tasks;
