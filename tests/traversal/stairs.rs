//! An edge that could be stepped on is neither a wall nor a hold.

use crate::course::course;
use crate::play::Scene;

#[test]
fn jumps_up_stairs_keep_their_pace_and_take_hold_of_nothing() {
    for (rise, tread) in [(0.18, 0.28), (0.12, 0.5), (0.25, 0.25), (0.34, 0.4), (0.2, 0.15)] {
        let flight = (0..240)
            .map(f64::from)
            .fold(course(0.0), |scene, n| scene.block([2.0 + tread * n, 0.0, -40.0], [190.0, rise * (n + 1.0), 40.0]));
        for (rate, sprint, aside) in [(60, 1.0, 0.0), (60, 0.0, 0.0), (20, 1.0, 0.0), (240, 1.0, 0.0), (60, 1.0, 0.6)] {
            let [walked, hopped] = [0.0, 1.0].map(|jump| {
                let mut scene = flight.clone();
                scene["tickRate"] = rate.into();
                let mut play = scene.play();
                play.steer(1.0, aside).hold("sprint", sprint);
                for gap in (0..12).map(|n| rate / 5 + n * rate / 60) {
                    play.run(gap).hold("jump", jump).run(1).hold("jump", 0.0);
                }
                assert_eq!(play.entered(), [""; 0], "on {rise} x {tread} at {rate} Hz, {sprint} {aside}");
                assert!(jump == 0.0 || play.events("character.jumped").len() > 3);
                play.feet()[0]
            });
            assert!(
                hopped > 0.97 * walked,
                "{hopped} m against {walked} on {rise} x {tread} at {rate} Hz, {sprint} {aside}"
            );
        }
    }
}
