use lockstride_schema::{excess_length, unknown};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What starts or ends a mode. Each is an edge: it fires once, when it becomes true.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", extend("examples" = ["air", "ground", "action:NAME", "volume:TAG"]))]
#[non_exhaustive]
pub enum Trigger {
    /// `air`: a jump pressed off the ground, and past coyote time.
    Air,
    /// `ground`: a landing.
    Ground,
    /// `action:NAME`: a press of that button, which the game gets with the mode.
    Action(String),
    /// `volume:TAG`: entering the zones with that tag, or as an exit leaving them.
    Volume(String),
}

impl TryFrom<String> for Trigger {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_name = |name: &str| !name.is_empty() && name == name.trim();
        match text.split_once(':') {
            None if text == "air" => Ok(Self::Air),
            None if text == "ground" => Ok(Self::Ground),
            Some(("action", name)) if is_name(name) => excess_length(name).map_or(Ok(Self::Action(name.into())), Err),
            Some(("action", name)) => {
                Err(format!("{name:?} is no action's name: it is empty, or has a space at an end"))
            }
            Some(("volume", tag)) if is_name(tag) => Ok(Self::Volume(tag.into())),
            Some(("volume", tag)) => Err(format!("{tag:?} is no tag: it is empty, or has a space at an end")),
            Some((_, rest)) => Err(unknown("trigger", &text, [format!("action:{rest}"), format!("volume:{rest}")])),
            None => Err(unknown("trigger", &text, ["air", "ground", "action:NAME", "volume:TAG"])),
        }
    }
}

impl From<Trigger> for String {
    fn from(trigger: Trigger) -> Self {
        match trigger {
            Trigger::Air => "air".into(),
            Trigger::Ground => "ground".into(),
            Trigger::Action(name) => format!("action:{name}"),
            Trigger::Volume(tag) => format!("volume:{tag}"),
        }
    }
}
