//! Whether a started node steps in a physics frame.

/// A node may be started outside the scene tree, and never enter it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Autoplay {
    #[default]
    Stopped,
    /// It has not been in the tree since it was started.
    Detached,
    /// It has, so it rests while it is taken out, with the rest of its scene.
    Attached,
}

impl Autoplay {
    pub(crate) fn start(is_in_tree: bool) -> Self {
        if is_in_tree { Self::Attached } else { Self::Detached }
    }

    /// Notes where a frame finds the node, and says whether it steps there.
    pub(crate) fn steps(&mut self, is_in_tree: bool) -> bool {
        if *self == Self::Detached {
            *self = Self::start(is_in_tree);
        }
        *self == Self::start(is_in_tree)
    }
}
