//! The chapters of the story, through all of the node that needs no engine.

#[path = "../../../story/chapters.rs"]
mod chapters;

use std::cell::RefCell;

use lockstride::{Entity, Error, Value, World};
use lockstride_host_support::{Search, Sources};

use super::Session;

#[test]
fn its_chapters_hold() {
    chapters::play::<Session>("../story");
}

impl chapters::Host for Session {
    fn load(path: &str, mods: &[&str]) -> Result<Self, Error> {
        let session = Self::default();
        session.load(Sources::load_paths(lockstride::loader(), path, mods)?)?;
        session.watch("*").map(|()| session)
    }

    fn look<T>(&self, look: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        self.world(look)
    }

    fn hold(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        self.latch(|driver, game| driver.set_action(game, entity, action, value))
    }

    fn step(&mut self) -> Vec<chapters::Heard> {
        let heard = RefCell::new(Vec::new());
        Self::step(self, &|event| heard.borrow_mut().push((event.topic, event.entity, event.payload))).unwrap();
        heard.into_inner()
    }

    fn call(&mut self, entity: Entity, service: &str, args: &[Value]) -> Result<Value, Error> {
        Self::call(self, service, &entity.to_bits().into(), args.iter().cloned().collect())
    }

    fn write(&mut self, entity: Entity, column: &str, numbers: &[f64]) -> Result<(), Error> {
        self.change(|game| game.set_numbers(entity, column, numbers))
    }

    fn solve(&mut self) -> Result<Option<u64>, Error> {
        Ok(self.search()?.run(Search::Solve, f64::INFINITY, 0, |_| true)?.at("ticks").read()?)
    }

    fn hash(&self) -> u64 {
        self.game(|game| Ok(game.hash())).unwrap()
    }
}
