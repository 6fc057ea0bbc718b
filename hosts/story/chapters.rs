//! Plays the `.story` files of this folder, for the tests of each host that is written in Rust.

use lockstride::{Entity, Error, Value, World};

/// An event's topic, entity and payload.
pub(crate) type Heard = (&'static str, Entity, Value);

/// What a chapter asks of a host. README.md describes the lines.
pub(crate) trait Host: Sized {
    fn load(game: &str, mods: &[&str]) -> Result<Self, Error>;
    fn look<T>(&self, look: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error>;
    fn hold(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error>;
    fn step(&mut self) -> Vec<Heard>;
    fn call(&mut self, entity: Entity, service: &str, args: &[Value]) -> Result<Value, Error>;
    fn write(&mut self, entity: Entity, column: &str, numbers: &[f64]) -> Result<(), Error>;
    /// The ticks of the route that it finds.
    fn solve(&mut self) -> Result<Option<u64>, Error>;
    fn hash(&self) -> u64;
}

/// Plays every chapter. `folder` is the way to this one from the test's working directory.
pub(crate) fn play<H: Host>(folder: &str) {
    for chapter in ["hills.story", "harbour.story", "cave.story"] {
        let text = std::fs::read_to_string(format!("{folder}/{chapter}")).unwrap();
        let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let files = lines.next().and_then(|line| line.strip_prefix("load ")).expect("a chapter starts with `load`");
        let paths = Vec::from_iter(files.split(' ').map(|file| format!("{folder}/{file}")));
        let mut host = H::load(&paths[0], &Vec::from_iter(paths[1..].iter().map(String::as_str))).unwrap();
        for line in lines {
            let words = Vec::from_iter(line.split(' '));
            follow(&mut host, &words).unwrap_or_else(|error| panic!("{chapter}: {line}: {error}"));
        }
    }
}

fn follow(host: &mut impl Host, words: &[&str]) -> Result<(), Error> {
    match *words {
        ["step", ticks] => (0..ticks.parse().unwrap()).for_each(|_: u32| _ = host.step()),
        ["solve", ticks] => expect(host.solve()?, |found| *found == ticks.parse().ok())?,
        ["hash", hash] => expect(format!("{:016x}", host.hash()), |found| found == hash)?,
        [verb, name, subject, ref rest @ ..] => {
            let entity = host.look(|world| world.find(name))?;
            act_on(host, verb, entity, subject, rest)?;
        }
        _ => panic!("no line is like {words:?}"),
    }
    Ok(())
}

fn act_on(host: &mut impl Host, verb: &str, entity: Entity, subject: &str, rest: &[&str]) -> Result<(), Error> {
    let numbers = || Vec::from_iter(rest.iter().map(|word| word.parse::<f64>().unwrap()));
    match (verb, rest) {
        ("hold", [value]) => host.hold(entity, subject, value.parse().unwrap()),
        ("until", text) => {
            let is_it = |(topic, about, payload): Heard| {
                (topic, about) == (subject, entity) && payload.to_string().contains(&text.concat())
            };
            expect((0..600).any(|_| host.step().into_iter().any(is_it)), |has_come| *has_come)
        }
        ("call", [args, text @ ..]) => {
            let reply = host.call(entity, subject, args.parse::<Value>()?.as_list().unwrap())?;
            expect(reply.to_string(), |reply| reply.contains(&text.concat()))
        }
        ("write", _) => host.write(entity, subject, &numbers()),
        ("read", _) => {
            let row: Vec<f64> = host.look(|world| world.value(entity, subject))?.read()?;
            expect(row, |row| numbers().iter().enumerate().all(|(index, number)| (row[index] - number).abs() <= 0.05))
        }
        _ => panic!("no line is like {verb} {rest:?}"),
    }
}

fn expect<T: std::fmt::Debug>(found: T, is_right: impl FnOnce(&T) -> bool) -> Result<(), Error> {
    if is_right(&found) { Ok(()) } else { Err(Error::Invalid(format!("found {found:?}"))) }
}
