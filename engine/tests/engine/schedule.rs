use lockstride_engine::{Context, Phase};

use crate::{error, load_with, try_load};

#[test]
fn systems_run_by_phase_then_by_dependency_then_as_added() {
    let mut game = load_with("", |setup| {
        setup.resource(Vec::<&str>::new());
        let note = |name| move |cx: &mut Context| cx.resource_mut::<Vec<&str>>().push(name);
        setup.system("react", Phase::React, note("react")).after("input");
        setup.system("late", Phase::Move, note("late")).after("plain");
        setup.system("plain", Phase::Move, note("plain"));
        setup.system("decide", Phase::Decide, note("decide"));
        setup.system("second", Phase::Level, note("second"));
        setup.system("first", Phase::Level, note("first")).before("second");
        setup.system("input", Phase::Input, note("input"));
    });
    game.step();
    assert_eq!(game.systems().collect::<Vec<_>>().join(" "), "input first second decide toy.move plain late react");
    assert_eq!(game.resource::<Vec<&str>>().join(" "), "input first second decide plain late react");
}

#[test]
fn a_late_system_runs_after_the_rest_of_its_phase_but_for_those_that_wait_for_it() {
    let game = load_with("", |setup| {
        setup.system("waiting", Phase::Move, |_| {}).after("late");
        setup.system("late", Phase::Move, |_| {}).late();
        setup.system("plain", Phase::Move, |_| {});
        setup.system("react", Phase::React, |_| {});
    });
    assert_eq!(game.systems().collect::<Vec<_>>().join(" "), "toy.move plain late waiting react");
}

#[test]
fn a_cycle_names_only_its_own_systems() {
    let cycle = try_load("", &[], |setup| {
        setup.system("a", Phase::Input, |_| {}).after("b");
        setup.system("b", Phase::Input, |_| {}).after("a");
    });
    assert!(error(cycle).ends_with("the systems `a`, `b` wait for each other"));
}

#[test]
fn a_dependency_cannot_overrule_a_phase_or_name_nothing() {
    let after = |other| error(try_load("", &[], move |setup| _ = setup.system("a", Phase::Input, |_| {}).after(other)));
    assert!(after("toy.move").ends_with("the systems `toy.move`, `a` wait for each other"));
    assert!(after("toy.mov").ends_with("unknown system `toy.mov`; did you mean `toy.move`?"));
}

#[test]
fn a_system_sees_the_number_of_its_step() {
    let mut game = load_with(r#""tickRate": 50"#, |setup| {
        setup.resource(Vec::<(u64, f64)>::new());
        setup.system("clock", Phase::Input, |cx| {
            cx.with_resource(|world, seen: &mut Vec<(u64, f64)>| seen.push((world.tick(), world.dt())));
        });
    });
    game.step();
    game.step();
    assert_eq!((game.tick(), &game.resource::<Vec<(u64, f64)>>()[..]), (2, &[(0, 0.02), (1, 0.02)][..]));
}
