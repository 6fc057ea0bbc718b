use std::path::Path;

use crate::source::Read;

/// How a mesh file and its buffers are fetched.
#[derive(Clone, Copy)]
pub(crate) struct Files<'a> {
    pub(crate) read: Read<'a>,
    pub(crate) may_be_buffer: &'a dyn Fn(&Path) -> bool,
}
