//! The binary, from outside.

mod check;
mod expect;
mod export;
#[cfg(unix)]
mod files;
mod inspect;
mod modding;
mod output;
mod png;
mod png_3d;
mod png_arena;
mod reach;
mod replays;
mod run;
mod schema;
mod script;
mod solve;
mod support;
