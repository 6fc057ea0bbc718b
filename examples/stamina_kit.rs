//! A third-party kit: jumps cost stamina, standing brings it back, and a tired body only hops.
//!
//! Run it with `cargo run --example stamina_kit`. docs/writing-a-kit.md explains each part.

use lockstride::physics::platformer::{FLAGS, GROUNDED, JUMPED, KIND, VELOCITY};
use lockstride::{Context, Entity, Error, Faults, Game, Kit, Phase, Setup, columns, math, record};

const FULL: f64 = 100.0;
const JUMP_COST: f64 = 40.0;
/// Stamina a second, on the ground.
const RECOVERY: f64 = 10.0;

columns! {
    fn columns();

    /// What is left for jumping.
    const STAMINA: f64 = "stamina.left@1", default = FULL, range = [0.0, FULL];
}

record! {
    /// The hook: what does this jump cost? A cancel makes it free.
    struct Spend = "stamina.spend" { cost: f64 }

    /// The event: a body jumped with too little stamina.
    struct Exhausted = "stamina.exhausted" { short_by: f64 }
}

struct StaminaKit;

impl Kit for StaminaKit {
    fn id(&self) -> &str {
        "stamina"
    }

    fn needs(&self) -> &[&str] {
        &["physics.platformer"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.columns(KIND, columns());
        setup.system("stamina.update", Phase::React, update);
        setup.event::<Exhausted>();
        setup.hook::<Spend>(&["cost"]);
        setup.entity_service("stamina.refill", KIND, refill);
        Ok(())
    }
}

fn update(cx: &mut Context) {
    cx.parallel(KIND, 8192, STAMINA, |stamina, chunk| {
        let flags = &chunk.world()[KIND][FLAGS][chunk.rows()];
        let gain = RECOVERY * chunk.dt();
        for (row, &body) in chunk.entities().iter().enumerate() {
            if flags[row] & JUMPED != 0 {
                chunk.defer(body, Spend { cost: JUMP_COST });
            } else if flags[row] & GROUNDED != 0 {
                stamina[row] = math::min(stamina[row] + gain, FULL);
            }
        }
    });
    // Hooks are asked on one thread and in row order, so the answers do not depend on the threads.
    cx.each_deferred(|cx, body, question: Spend| {
        if let Ok(Spend { cost }) = cx.ask(body, question) {
            pay(cx, body, cost).expect("nothing has despawned the body since it jumped");
        }
    });
}

fn pay(cx: &mut Context, body: Entity, cost: f64) -> Result<(), Error> {
    let left = cx.get(body, STAMINA)? - cost;
    *cx.get_mut(body, STAMINA)? = math::clamp(left, 0.0, FULL);
    if left < 0.0 {
        cx.get_mut(body, VELOCITY)?[1] *= 0.5;
        cx.emit(body, Exhausted { short_by: -left });
    }
    Ok(())
}

/// Adds so much stamina, or fills it up, and returns what the body then has.
fn refill(cx: &mut Context, body: Entity, (amount,): (Option<f64>,)) -> Result<f64, Error> {
    let amount = amount.unwrap_or(FULL);
    if amount < 0.0 {
        return Err(Error::Invalid(format!("the amount must not be negative, and is {amount}")));
    }
    let stamina = cx.get_mut(body, STAMINA)?;
    *stamina = math::min(*stamina + amount, FULL);
    Ok(*stamina)
}

const GAME: &str = r#"{
    "kits": [{ "id": "stamina" }],
    "level": { "rows": ["..@..", ".###."] },
    "entities": [
        { "name": "player", "kind": "platformer", "position": "spawn" },
        { "name": "athlete", "kind": "platformer", "position": "spawn" }
    ],
    "hooks": [{ "id": "fit", "hook": "stamina.spend", "match": { "entity": "athlete" }, "set": { "cost": 10 } }]
}"#;

fn load() -> Result<Game, Error> {
    lockstride::loader().kit(StaminaKit).load_str(GAME)
}

/// Steps with both bodies jumping once a second.
fn step(game: &mut Game) -> Result<(), Error> {
    for name in ["player", "athlete"] {
        game.set_action(game.find(name)?, "jump", f32::from(game.tick() % 60 >= 10))?;
    }
    game.step();
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut game = load()?;
    for _ in 0..240 {
        step(&mut game)?;
        for event in game.events().filter(|event| event.matches("stamina.*")) {
            println!(
                "tick {}: {} {} {}",
                game.tick(),
                game.entity_value(event.entity()),
                event.topic(),
                event.payload()
            );
        }
    }
    println!("stamina left: {:.1?}", game.column(KIND, STAMINA)?);
    println!("the player's, after a refill: {}", game.call("stamina.refill", None, &[])?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use lockstride::physics::platformer::POSITION;

    use super::*;

    /// Plays for a second, and gives how high each body got and who was exhausted.
    fn jump(game: &mut Game) -> Result<([f64; 2], Vec<Entity>), Error> {
        let mut heights = [0.0; 2];
        let mut exhausted = Vec::new();
        for _ in 0..60 {
            step(game)?;
            heights = [0, 1].map(|row| math::max(heights[row], -game[KIND][POSITION][row][1]));
            exhausted.extend(game.events().filter(|it| it.get::<Exhausted>().is_some()).map(|it| it.entity()));
        }
        Ok((heights, exhausted))
    }

    #[test]
    fn the_third_jump_is_a_hop_unless_a_rule_makes_jumps_cheap() -> Result<(), Error> {
        let mut game = load()?;
        for _ in 0..2 {
            let ([player, athlete], exhausted) = jump(&mut game)?;
            assert!(player > 2.0 && athlete > 2.0 && exhausted.is_empty());
        }
        let ([player, athlete], exhausted) = jump(&mut game)?;
        assert!(player < 1.0 && athlete > 2.0);
        assert_eq!(exhausted, [game.find("player")?]);
        Ok(())
    }

    #[test]
    fn standing_and_the_service_bring_stamina_back() -> Result<(), Error> {
        let mut game = load()?;
        game.write(KIND, STAMINA, 0, &[0.0])?;
        (0..60).for_each(|_| game.step());
        let rested = game[KIND][STAMINA][0];
        assert!((rested - RECOVERY).abs() < 0.5);
        assert!(game.call("stamina.refill", None, &[(-1.0).into()]).is_err());
        assert_eq!(game.call("stamina.refill", None, &[5.0.into()])?, (rested + 5.0).into());
        assert_eq!(game.call("stamina.refill", None, &[])?, FULL.into());
        Ok(())
    }
}
