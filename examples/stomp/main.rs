//! The game of docs/first-game.md. Run it from this folder, with `cargo run --example stomp`.

use lockstride::physics::platformer::{KIND, Landed};
use lockstride::{Column, Error, Faults, Kit, Setup, columns, record};

columns! {
    fn columns();

    /// Points for hard landings.
    const SCORE: u32 = "stomp.score@1";
}

/// The game file declares this one.
const LIVES: Column<u8> = Column::new("game.lives@1");

record! {
    /// The hook: what is this landing worth?
    struct Award = "stomp.award" { points: u32 }
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    /// The slowest fall that scores, in tiles a second.
    least: f64,
}

struct Stomp;

impl Kit for Stomp {
    fn id(&self) -> &str {
        "stomp"
    }

    fn needs(&self) -> &[&str] {
        &["physics.platformer"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let Config { least } = setup.config();
        setup.columns(KIND, columns());
        setup.hook::<Award>(&["points"]);
        setup.listen(move |cx, body, landed: Landed| {
            if landed.speed >= least
                && let Ok(Award { points }) = cx.ask(body, Award { points: 1 })
                && let Ok(score) = cx.get_mut(body, SCORE)
            {
                *score = score.saturating_add(points);
            }
        });
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let loader = lockstride::loader().kit(Stomp);
    let mut game = loader.load_with_mods("stomp.game.json", &["generous.mod.json"])?;
    let player = game.find("player")?;

    game.set_action(player, "move_x", 1.0)?;
    (0..60).for_each(|_| game.step());
    game.set(player, LIVES, 2)?;
    lockstride::write_file("slot1.save", &game.save().to_bytes())?;

    let mut later = loader.load_with_mods("stomp.game.json", &["generous.mod.json"])?;
    later.load_save(&lockstride::read_save("slot1.save")?)?;
    assert_eq!((later.get(player, SCORE)?, later.get(player, LIVES)?), (10, 2));
    Ok(())
}

#[test]
fn a_modded_score_survives_a_save() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["stomp.game.json", "generous.mod.json"] {
        std::fs::copy(format!("examples/stomp/{name}"), folder.path().join(name)).unwrap();
    }
    std::env::set_current_dir(&folder).unwrap();
    main()
}
