//! Scenes with both kits, and a way into each move.

use std::f32::consts::FRAC_PI_2;

use lockstride::traversal::STAMINA;
use lockstride_scenes::athletes::kits;

use crate::play::{Json, Play, Scene, cuboid, json, scene};

/// A player so high over a floor at y = 0.
pub(crate) fn course(height: f64) -> Json {
    let mut scene = scene(&[], height);
    scene["kits"] = kits();
    scene["data"]["rails"] = json!([]);
    scene
}

pub(crate) trait Course {
    /// A block from x = 2 on, so high.
    fn wall(self, height: f64) -> Self;
    fn tune(self, id: &str, settings: Json) -> Self;
    fn entity(self, entity: Json) -> Self;
    fn rail(self, rail: Json) -> Self;
    fn thrown(self, velocity: [f64; 3]) -> Self;
    /// A ramp that rises from x = `foot` toward +x, and a floor at its top.
    fn ramp(self, foot: f64, degrees: f64, height: f64) -> Self;
}

impl Course for Json {
    fn wall(self, height: f64) -> Self {
        self.block([2.0, 0.0, -9.0], [50.0, height, 9.0])
    }

    fn tune(mut self, id: &str, settings: Json) -> Self {
        self["kits"][if id == "fly" { 2 } else { 1 }]["config"]["moves"][id] = settings;
        self
    }

    fn entity(mut self, entity: Json) -> Self {
        self["entities"].as_array_mut().unwrap().push(entity);
        self
    }

    fn rail(mut self, mut rail: Json) -> Self {
        rail["id"] = "rail".into();
        self["data"]["rails"] = json!([rail]);
        self
    }

    fn thrown(mut self, velocity: [f64; 3]) -> Self {
        self["entities"][0]["velocity"] = json!(velocity);
        self
    }

    fn ramp(mut self, foot: f64, degrees: f64, height: f64) -> Self {
        let top = foot + height / lockstride_scenes::libm::tan(degrees.to_radians());
        let corners = [[foot, 0.0, -60.0], [foot, 0.0, 60.0], [top, height, 60.0], [top, height, -60.0]];
        self["level"]["triangles"] = json!(lockstride_scenes::shapes::quad(corners));
        self.block([top, height - 1.0, -60.0], [top + 20.0, height, 60.0])
    }
}

impl Play {
    #[track_caller]
    pub(crate) fn until_mode(&mut self, id: &str) -> &mut Self {
        let found = (0..2000).any(|_| self.run(1).mode() == id);
        assert!(found, "never in {id}: {:?}, at {:?}", self.changes(), self.feet());
        self
    }

    /// The modes entered so far.
    pub(crate) fn entered(&self) -> Vec<String> {
        self.events("character.mode").iter().map(|change| change["to"].as_str().unwrap().into()).collect()
    }

    pub(crate) fn stamina(&self) -> f64 {
        self.game.get(self.player, STAMINA).unwrap()
    }

    pub(crate) fn set_stamina(&mut self, stamina: f64) -> &mut Self {
        self.game.set(self.player, STAMINA, stamina).unwrap();
        self
    }

    pub(crate) fn steer(&mut self, x: f32, z: f32) -> &mut Self {
        self.hold("move_x", x).hold("move_y", -z)
    }

    /// Looks toward +x, and so far up.
    pub(crate) fn aim(&mut self, pitch: f32) -> &mut Self {
        self.hold("look_yaw", -FRAC_PI_2).hold("look_pitch", pitch)
    }
}

/// A scene in which [`ask_for`] leads into a move.
pub(crate) fn scene_for(id: &str) -> Json {
    match id {
        "climb" => course(0.0).wall(30.0),
        "ledge" => course(3.5).wall(4.0).thrown([4.0, 0.0, 0.0]),
        "swim" => course(3.0).zone(cuboid("pool", [0.0, 2.0, 0.0], [90.0, 6.0, 90.0], "water")),
        "glide" | "fly" => course(30.0),
        "slide" => course(61.0).ramp(-50.0, 50.0, 70.0),
        "dash" => course(0.0),
        "grapple" => course(20.0).block([-50.0, 30.0, -9.0], [50.0, 31.0, 9.0]),
        "grind" => course(5.5).thrown([5.0, 0.0, 0.0]).rail(json!({ "points": [[-1, 5, 0], [90, 5, 0]] })),
        _ => unreachable!(),
    }
}

pub(crate) fn ask_for<'a>(id: &str, play: &'a mut Play) -> &'a mut Play {
    match id {
        "climb" => play.steer(1.0, 0.0),
        "glide" => play.press("jump"),
        "fly" | "dash" => play.hold(id, 1.0),
        "grapple" => play.aim(0.8).hold("grapple", 1.0),
        _ => play,
    }
}

/// A player who has just entered a move.
pub(crate) fn start(id: &str, scene: Json) -> Play {
    let mut play = scene.play();
    ask_for(id, &mut play).until_mode(id);
    play
}
