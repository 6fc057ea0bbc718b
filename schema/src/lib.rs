//! What a Lockstride game is, as data: game files, mods, scripts and column declarations, the faults found in them,
//! and the code generated from them.
//!
//! Every [`Value`] remembers where it was written, so a fault found much later, by a kit say, still names its file and
//! line.

pub mod check;
mod codegen;
mod column;
mod content;
mod decode;
mod fault;
mod game_file;
mod json_schema;
mod merge;
mod origin;
mod parse;
mod print;
mod printable;
mod read;
mod script;
mod source;
mod suggest;
mod value;

pub use column::{ColumnDecl, KindLayout, Layout, Scalar, excess_length};
pub use fault::{Fault, Faults};
pub use game_file::FORMAT;
pub use json_schema::KitSchema;
pub use script::{Instruction, ScriptLine, read_script};
pub use source::Source;
pub use suggest::unknown;
pub use value::Value;
// For our own crates alone.
#[doc(hidden)]
pub use {
    content::{Content, HookRule},
    game_file::{GameFile, KitEntry},
    json_schema::json_schema,
    printable::{is_unprintable, printable},
    suggest::has_suggestion,
};
