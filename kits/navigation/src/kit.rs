use lockstride_engine::{Context, Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, Value, World};

use crate::columns::{self, FAR};
use crate::config::Config;
use crate::events::{Arrived, Unreachable};
use crate::kinds::{self, Kind};
use crate::navigator::Home;
use crate::orders::GoalSchema;
use crate::{services, spawn};

/// The most graphs that a load makes. Each costs a survey of the whole level.
const MAX_GRAPHS: usize = 256;

/// The kit `navigation`. It steers the game's characters, or if it has none its platformer bodies.
#[derive(Clone, Copy, Debug, Default)]
pub struct NavigationKit;

impl Kit for NavigationKit {
    fn id(&self) -> &str {
        "navigation"
    }

    fn needs(&self) -> &[&str] {
        if cfg!(feature = "character") {
            &["character.third_person|character.first_person|physics.platformer"]
        } else {
            &["physics.platformer"]
        }
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let place = setup.place();
        let new = kinds::choose(setup).ok_or_else(|| place.fault("this build can steer none of the game's bodies"))?;
        let kind = new().name();
        let axes = new().view(setup.world()).axes();
        let config: Config = setup.config();
        if config.bounds.iter().flatten().any(|corner| corner.len() != axes || corner.iter().any(|it| it.abs() > FAR)) {
            setup.report(
                place.fault(format!("`bounds` are two positions, each of {axes} numbers within {FAR:e} of zero")),
            );
        }
        setup.resource(config);
        setup.resource(Home::new(new()));
        setup.columns(
            kind,
            if axes == 3 { columns::goal_columns().to_vec() } else { columns::goal_columns_2d().to_vec() },
        );
        setup.columns(kind, columns::columns());
        setup.event::<Arrived>();
        setup.event::<Unreachable>();
        spawn::setup(setup, new);
        services::setup(setup, new);
        setup.system("navigation.steer", Phase::Input, |cx| Home::lend(cx, |cx, navigator| navigator.step(cx)));
        let place = place.clone();
        setup.prepare(move |cx| prepare(cx, &*new(), &place));
        Ok(())
    }

    fn coupling(&self, world: &World, body: Entity) -> Coupling {
        let is_far = |part: &f64| part.abs() > FAR;
        let goal = world.value(body, columns::GOAL.name()).ok().and_then(|goal| goal.read::<Vec<f64>>().ok());
        let is_following = world.get(body, columns::LEADER).is_ok_and(|leader| leader != Entity::NONE);
        if is_following || goal.is_some_and(|goal| !goal.iter().any(is_far)) { Coupling::World } else { Coupling::None }
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Config>());
        schema.spawn_keys.extend(
            ["character", "platformer"].map(|kind| (kind.into(), "goal".into(), KitSchema::of::<GoalSchema>())),
        );
        schema
    }
}

/// Maps the level for those that have goals, or else for the first body.
fn prepare(cx: &mut Context, kind: &dyn Kind, place: &Value) -> Result<(), Faults> {
    spawn::find_leaders(cx, kind)?;
    if cx.is_rehearsal() {
        return Ok(());
    }
    Home::lend(cx, |cx, navigator| {
        if navigator.needs_more_than(cx, MAX_GRAPHS) {
            let cause = format!(
                "the bodies with a `goal` need more than {MAX_GRAPHS} graphs, one for each size, list of `ignores`, profile \
                 and mode; let more of them be alike"
            );
            return Err(place.fault(cause).into());
        }
        if !navigator.fetch_maps(cx) {
            navigator.atlas.map_for(cx, (!cx[kind.name()].is_empty()).then_some(0));
        }
        Ok(navigator.atlas.maps.iter().try_for_each(|map| map.check()).map_err(|error| place.fault(error))?)
    })
}
