//! What the comparison asks of a crowd.

/// Either engine's crowd of agents, by their rows.
pub(crate) trait Agents {
    fn step(&mut self);
    fn order(&mut self, row: usize, goal: [f64; 3]);
    /// Those that have come to their present goal.
    fn arrived(&self) -> Vec<usize>;
    fn positions(&self) -> Vec<[f64; 3]>;
    /// The state of them all, without the level and its graph.
    fn bytes(&self) -> usize;
}
