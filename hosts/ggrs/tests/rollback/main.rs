//! Sessions with no network: sync tests, and two peers on a line that is a queue.

mod line;
mod peers;
mod sync;
