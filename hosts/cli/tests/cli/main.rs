//! The binary, from outside.

mod check;
mod inspect;
mod output;
mod png;
mod run;
mod schema;
mod script;
mod support;
