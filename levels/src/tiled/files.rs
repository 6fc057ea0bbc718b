//! The files that a map refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::tileset::{Tileset, Tilesets};
use super::{raw, xml};
use crate::Error;
use crate::source::{self, Read, beside, excerpt, folded, text};

/// A file's content, or why there is none. Neither stops the map from loading.
pub(super) type Loaded<T> = Result<Rc<T>, Rc<str>>;

pub(super) struct Template {
    pub(super) object: raw::Object,
    /// What the object's gid counts in, which is not the map's tilesets.
    pub(super) tilesets: Tilesets,
}

/// Reads each file once, however often it is referred to.
pub(super) struct Files<'a> {
    read: Read<'a>,
    tilesets: BTreeMap<PathBuf, Loaded<Tileset>>,
    templates: BTreeMap<PathBuf, Loaded<Template>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(read: Read<'a>) -> Files<'a> {
        Files { read, tilesets: BTreeMap::new(), templates: BTreeMap::new() }
    }

    /// The tilesets that the file `from` embeds or refers to.
    pub(super) fn tilesets(&mut self, from: &Path, entries: &[raw::Tileset]) -> Tilesets {
        let first_id = |entry: &raw::Tileset| entry.firstgid.map_or(1, raw::Gid::id);
        Tilesets::new(entries.iter().map(|entry| (first_id(entry), self.tileset(from, entry))).collect())
    }

    pub(super) fn template(&mut self, from: &Path, source: &str) -> Loaded<Template> {
        let path = beside(from, source);
        let key = folded(&path);
        if let Some(template) = self.templates.get(&key) {
            return template.clone();
        }
        let template = shared(self.read_template(&path));
        self.templates.insert(key, template.clone());
        template
    }

    fn tileset(&mut self, from: &Path, entry: &raw::Tileset) -> Loaded<Tileset> {
        let Some(source) = raw::given(&entry.source) else {
            let name = excerpt(entry.name.as_deref().unwrap_or_default());
            return shared(Tileset::new(entry).map_err(|cause| format!("tileset {name}: {cause}")));
        };
        let path = beside(from, source);
        let read = || {
            let (path, tileset) = fetch(self.read, &path)?;
            Tileset::new(&tileset).map_err(|cause| Error::in_file(&path, cause))
        };
        self.tilesets.entry(folded(&path)).or_insert_with(|| shared(read())).clone()
    }

    fn read_template(&mut self, path: &Path) -> Result<Template, Error> {
        let (path, template): (_, raw::Template) = fetch(self.read, path)?;
        let object = template.object.ok_or_else(|| Error::in_file(&path, "the template holds no object"))?;
        // Tiled has no templates of templates, so there is no chain to follow and no cycle to fall into.
        if raw::given(&object.template).is_some() {
            return Err(Error::in_file(&path, "a template cannot itself use a template"));
        }
        Ok(Template { object, tilesets: self.tilesets(&path, template.tileset.as_slice()) })
    }
}

/// Reads either syntax. The extension is no guide, as `.json` and `.xml` are both used for anything.
pub(super) fn parse<T: xml::Root + DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(path, text),
        Some('{') => source::parse_json(path, text),
        Some(_) => {
            let start = excerpt(text.trim_start());
            Err(Error::in_file(path, format!("this is not a Tiled {} in XML or JSON: it starts {start}", T::TAG)))
        }
        None => Err(Error::in_file(path, "the file is empty")),
    }
}

/// Returns the path that the file was found at, too.
fn fetch<T: xml::Root + DeserializeOwned>(read: Read<'_>, path: &Path) -> Result<(PathBuf, T), Error> {
    let (path, bytes) = source::fetch(read, path)?;
    let content = parse(&path, text::decode(&bytes).trimmed())?;
    Ok((path, content))
}

fn shared<T>(result: Result<T, impl ToString>) -> Loaded<T> {
    // The cause is repeated for each layer it matters to, so a file must not be able to make it long.
    const LONGEST_CAUSE: usize = 500;
    result.map(Rc::new).map_err(|cause| cause.to_string().chars().take(LONGEST_CAUSE).collect::<String>().into())
}
