//! What kind of file this is, and of which version.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::Error;
use crate::source::json::{self, Format};
use crate::source::version_number;

pub(super) const PROJECT: Format = Format { name: "an LDtk project", marks: &["jsonVersion", "defs"] };

/// The first version that is read, and the first that is too new, as major and minor.
const OLDEST: [u32; 2] = [0, 6];
const TOO_NEW: [u32; 2] = [2, 0];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    json_version: Option<String>,
    /// Only a level's own file has this at the top.
    layer_instances: Option<IgnoredAny>,
}

pub(crate) fn is_ldtk(path: &Path, text: &str) -> bool {
    // The search spares a Tiled map from being parsed twice.
    ["\"jsonVersion\"", "\"layerInstances\""].iter().any(|key| text.contains(key))
        && json::parse::<Header>(path, text, &PROJECT)
            .is_ok_and(|top| top.json_version.is_some() || top.layer_instances.is_some())
}

/// Comes before the full parse, which for another version would fail on some detail instead.
pub(super) fn check(path: &Path, text: &str) -> Result<(), Error> {
    let refuse = |cause: &str| Err(Error::in_file(path, cause));
    match text.trim_start() {
        "" => return refuse("the file is empty"),
        start if !start.starts_with('{') => return refuse("this is not an LDtk project: it is not a JSON object"),
        _ => {}
    }
    let header: Header = json::parse(path, text, &PROJECT)?;
    let version = match (header.json_version, header.layer_instances) {
        (_, Some(_)) => {
            return refuse(
                "this is one level of an LDtk project; give the project's .ldtk file, which defines its values",
            );
        }
        (None, None) => return refuse("this is not an LDtk project: it has no \"jsonVersion\""),
        (Some(version), None) => version,
    };
    let advice = match major_and_minor(&version) {
        Some(number) if (OLDEST..TOO_NEW).contains(&number) => return Ok(()),
        Some(number) if number < OLDEST => "; save the project again in a newer LDtk",
        _ => "",
    };
    match version_number(&version) {
        Some(number) => refuse(&format!("the LDtk format version is {number}, and only 0.6 to 1.x are read{advice}")),
        None => refuse("this is not an LDtk project: its \"jsonVersion\" is no version number"),
    }
}

fn major_and_minor(version: &str) -> Option<[u32; 2]> {
    let mut numbers = version.trim().split(['.', '-']).map(str::parse);
    Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
}
