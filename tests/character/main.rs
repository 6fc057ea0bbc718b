//! The character kit, through the public API and under an independent checker.

mod action;
mod checker;
mod corners;
mod determinism;
mod far;
mod jumps;
mod platforms;
mod play;
mod scene;
mod seams;
mod shortcuts;
mod slopes;
mod soak;
mod stairs;
mod tunnelling;
