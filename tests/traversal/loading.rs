use crate::course::{Course, course};
use crate::play::{Json, Scene, json};

fn fault(scene: &Json) -> String {
    lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string()
}

#[test]
fn the_kits_come_in_any_order_and_with_either_view() {
    let modes = json!(["walk", "fly", "swim", "glide", "space", "climb", "ledge", "slide", "dash", "grapple", "grind"]);
    for kits in [&["movement.traversal"][..], &["movement.flight", "movement.traversal", "character.first_person"]] {
        let mut scene = course(0.0);
        scene["kits"] = kits.iter().map(|id| json!({ "id": id })).collect();
        let mut play = scene.play();
        assert_eq!(play.call("modes", json!([])), modes);
        assert_eq!(play.game.value(play.player, "character.eye@1").is_ok(), kits.len() > 1);
    }
}

#[test]
fn senseless_settings_and_rails_are_refused_at_their_place() {
    let cases = [
        (course(0.0).tune("climb", json!({ "sped": 2 })), "did you mean `speed`"),
        (course(0.0).tune("swin", json!({})), "did you mean `swim`"),
        (course(0.0).tune("dash", json!({ "time": -1 })), "must be from 0 to 10000"),
        (course(0.0).tune("climb", json!({ "action": "move_x" })), "`move_x`"),
        (course(0.0).rail(json!({ "points": [[0, 0, 0], [0, 0, 0]] })), "needs 2 different points"),
        (
            course(0.0).rail(json!({ "points": [[0, 0, 0], [1, 0, 0], [0, 0, 0]], "closed": true })),
            "needs 3 different points",
        ),
    ];
    cases.iter().for_each(|(scene, cause)| assert!(fault(scene).contains(cause), "{}", fault(scene)));
}

#[test]
fn the_button_of_flight_may_have_any_name_with_no_space_at_an_end() {
    let scene = |action: &str| json!({ "kits": [{ "id": "movement.flight", "config": { "moves": { "fly": { "action": action } } } }] });
    let game = lockstride::loader().load_str(&scene("take off").to_string()).unwrap();
    assert!(game["character"].action("take off").is_ok());
    let refusal = fault(&scene("fly "));
    assert!(refusal.contains("kits[0].id: \"fly \" is no action's name"), "{refusal}");
}

#[test]
fn settings_at_their_limits_keep_every_number_finite() {
    let schema: Json = serde_json::from_str(&lockstride::loader().json_schema().to_string()).unwrap();
    let mut tried = 0;
    for id in lockstride_scenes::athletes::MOVES {
        for key in number_settings(&schema, id) {
            let limits = match key.as_str() {
                "minSlope" | "maxSlope" | "overhang" => [0, 90],
                "minLength" => [0, 60],
                "maxLength" => [1, 10_000],
                _ => [0, 10_000],
            };
            for value in limits {
                let mut play = crate::course::scene_for(id).tune(id, json!({ key.clone(): value })).play();
                crate::course::ask_for(if id == "fly" { "glide" } else { id }, &mut play).run(50);
                play.steer(1.0, 0.3).hold("reel", 1.0).run(20).press("jump").run(20);
                assert!(
                    play.feet().iter().chain(&play.velocity()).all(|part| part.is_finite()),
                    "{id}.{key} = {value}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

/// The keys of the numbers among a move's defaults, wherever the JSON Schema has those.
fn number_settings(schema: &Json, id: &str) -> Vec<String> {
    match schema {
        _ if schema["default"][id].is_object() => schema["default"][id]
            .as_object()
            .unwrap()
            .iter()
            .filter(|it| it.1.is_number())
            .map(|it| it.0.clone())
            .collect(),
        Json::Object(members) => members.values().flat_map(|it| number_settings(it, id)).collect(),
        Json::Array(items) => items.iter().flat_map(|it| number_settings(it, id)).collect(),
        _ => Vec::new(),
    }
}
