use lockstride_scenes::character::Controls;

/// Another engine's crowd. Its time is only steering and moving: it has no bots and no events.
pub(crate) trait Peer {
    fn step(&mut self, controls: &[Controls]);
    fn feet(&self, body: usize) -> [f64; 3];
}

/// An engine, its settings, and its crowd.
pub(crate) type Entrant = (&'static str, &'static str, Box<dyn Peer>);
