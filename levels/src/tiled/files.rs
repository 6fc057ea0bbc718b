//! The files that a map refers to.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::tileset::{Loaded, Tileset, Tilesets};
use super::{raw, xml, xml_limits};
use crate::budget::Budget;
use crate::source::parts::{self, MAX_FILE_PARTS};
use crate::source::{self, Read, beside, excerpt, folded, text};
use crate::{Error, MAX_FILE_BYTES, Properties};

/// The most in all the tilesets and templates. A path has many spellings, so even one file can be read many times.
const MAX_TOTAL_BYTES: u64 = 2 * MAX_FILE_BYTES;
const MAX_TOTAL_PARTS: u64 = 2 * MAX_FILE_PARTS;

pub(super) struct Template {
    pub(super) object: raw::Object,
    pub(super) properties: Properties,
    /// What the object's gid counts in, which is not the map's tilesets.
    pub(super) tilesets: Tilesets,
}

/// Reads each file once, however often it is referred to.
pub(super) struct Files<'a> {
    reader: Reader<'a>,
    /// For the properties of all the tilesets and templates.
    budget: Budget,
    tilesets: BTreeMap<PathBuf, Loaded<Tileset>>,
    templates: BTreeMap<PathBuf, Loaded<Template>>,
}

impl<'a> Files<'a> {
    pub(super) fn new(read: Read<'a>) -> Files<'a> {
        Files {
            reader: Reader { read, bytes: Cell::new(0), parts: 0, warning: None },
            budget: Budget::default(),
            tilesets: BTreeMap::new(),
            templates: BTreeMap::new(),
        }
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

    /// For the first file whose text was malformed.
    pub(super) fn warning(&self) -> Option<String> {
        self.reader.warning.clone()
    }

    /// Why one of them cannot be read, if any cannot.
    pub(super) fn unread(&self) -> Option<String> {
        let tilesets = self.tilesets.values().filter_map(|tileset| tileset.as_ref().err());
        let templates = self.templates.values().filter_map(|template| template.as_ref().err());
        tilesets.chain(templates).next().map(ToString::to_string)
    }

    fn tileset(&mut self, from: &Path, entry: &raw::Tileset) -> Loaded<Tileset> {
        let Some(source) = raw::given(&entry.source) else {
            let name = excerpt(entry.name.as_deref().unwrap_or_default());
            return shared(Tileset::new(entry, &mut self.budget).map_err(|cause| format!("tileset {name}: {cause}")));
        };
        let path = beside(from, source);
        let mut read = || {
            let (path, tileset) = self.reader.fetch(&path)?;
            Tileset::new(&tileset, &mut self.budget).map_err(|cause| Error::in_file(&path, cause))
        };
        self.tilesets.entry(folded(&path)).or_insert_with(|| shared(read())).clone()
    }

    fn read_template(&mut self, path: &Path) -> Result<Template, Error> {
        let (path, template): (_, raw::Template) = self.reader.fetch(path)?;
        // Any JSON with an "object" would do otherwise, and give its text to a marker. Tiled makes the same test.
        let is_named_so = path.extension().is_some_and(|given| given.eq_ignore_ascii_case("tj"));
        if !is_named_so && template.kind.as_deref() != Some("template") {
            return Err(Error::in_file(&path, r#"this is not a Tiled template: its "type" is not "template""#));
        }
        let object = template.object.ok_or_else(|| Error::in_file(&path, "the template holds no object"))?;
        // Tiled has no templates of templates, so there is no chain to follow and no cycle to fall into.
        if raw::given(&object.template).is_some() {
            return Err(Error::in_file(&path, "a template cannot itself use a template"));
        }
        let properties = object.properties.read(&mut self.budget).map_err(|cause| Error::in_file(&path, cause))?;
        Ok(Template { object, properties, tilesets: self.tilesets(&path, template.tileset.as_slice()) })
    }
}

/// Fetches and parses files, until they are too much together.
struct Reader<'a> {
    read: Read<'a>,
    bytes: Cell<u64>,
    parts: u64,
    warning: Option<String>,
}

impl Reader<'_> {
    /// Returns the path that the file was found at, too.
    fn fetch<T: xml::Root + DeserializeOwned>(&mut self, path: &Path) -> Result<(PathBuf, T), Error> {
        self.check(path)?;
        // Counted here, because a file that is refused for its size has been read all the same.
        let counted = |path: &Path| (self.read)(path).inspect(|file| self.bytes.update(|sum| sum + file.len() as u64));
        let (path, bytes) = source::fetch(&counted, path)?;
        let text = text::decode(&bytes);
        let warning = text.warning(&path);
        let text = text.trimmed();
        let count =
            if text.trim_start().starts_with('<') { xml_limits::count_parts(text) } else { parts::in_json(text) };
        // A file past its own limit is never parsed, and should not cost the others their room.
        self.parts += if count > MAX_FILE_PARTS { 0 } else { count };
        self.check(&path)?;
        let content = parse(&path, text)?;
        self.warning = self.warning.take().or(warning);
        Ok((path, content))
    }

    fn check(&self, path: &Path) -> Result<(), Error> {
        let totals = [(self.bytes.get(), MAX_TOTAL_BYTES, "bytes"), (self.parts, MAX_TOTAL_PARTS, "parts")];
        let Some((_, limit, unit)) = totals.into_iter().find(|(total, limit, _)| total > limit) else { return Ok(()) };
        Err(Error::in_file(path, format!("the tilesets and templates together are past the limit of {limit} {unit}")))
    }
}

/// Reads either syntax. The extension is no guide, as `.json` and `.xml` are both used for anything.
pub(super) fn parse<T: xml::Root + DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(path, text),
        Some('{') => source::json::parse(path, text, &T::FORMAT),
        Some(_) => Err(Error::in_file(path, format!("{} in XML or JSON", T::FORMAT.refusal()))),
        None => Err(Error::in_file(path, "the file is empty")),
    }
}

fn shared<T>(result: Result<T, impl ToString>) -> Loaded<T> {
    // The cause is repeated for each layer it matters to, so a file must not be able to make it long.
    const LONGEST_CAUSE: usize = 500;
    result.map(Rc::new).map_err(|cause| cause.to_string().chars().take(LONGEST_CAUSE).collect::<String>().into())
}
