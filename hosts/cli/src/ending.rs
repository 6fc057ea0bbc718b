/// How a command that did its job ended.
pub(crate) enum Ending {
    Done,
    Different,
    Failed,
}
