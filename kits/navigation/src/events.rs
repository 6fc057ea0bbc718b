use lockstride_engine::record;

record! {
    /// An order has ended at its goal, or at the crowd that has gathered there.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Arrived = "navigation.arrived" {}
    /// An order has ended with no way to its goal, or with no progress for too long.
    #[derive(Default)]
    #[non_exhaustive]
    pub struct Unreachable = "navigation.unreachable" {}
}
