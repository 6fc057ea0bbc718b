/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The session refused.
    #[error(transparent)]
    Session(#[from] ggrs::GgrsError),
    /// The game refused.
    #[error(transparent)]
    Game(#[from] lockstride_engine::Error),
    /// An argument will not do.
    #[error("{0}")]
    Invalid(String),
    /// The session cannot go on in agreement. The game is whole: start a new session from one peer's save.
    #[error("the session cannot go on, as {0}; start a new one from one peer's save")]
    Broken(String),
}
