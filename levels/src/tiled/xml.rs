//! The XML syntax.

use std::borrow::Cow;
use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::placement::{MAX_NESTING, too_deep};
use super::properties::{self, Written};
use super::raw::{Chunk, Data, Flag, Frame, Layer, Map, Number, Object, Point, Scalar, Template, Tile, Tileset};
use super::xml_limits;
use crate::Error;
use crate::source::json::Format;
use crate::source::{error_at, excerpt};

/// What a whole file can be.
pub(super) trait Root: Sized {
    const TAG: &str;
    /// What every such file holds in XML, and few others do.
    const XML_MARKS: [&str; 2];
    const FORMAT: Format;

    fn read(element: Element<'_>) -> Result<Self, Error>;
}

pub(super) fn parse<T: Root>(path: &Path, text: &str) -> Result<T, Error> {
    xml_limits::check(path, text)?;
    let text = without_late_declaration(text);
    let refusal = |cause: String| Error::in_file(path, format!("{}: {cause}", T::FORMAT.refusal()));
    // The parser's own messages quote the file, so this comes first.
    if let Some(mark) = T::XML_MARKS.iter().find(|mark| !text.contains(*mark)) {
        return Err(refusal(format!("it has no `{mark}`")));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|error| syntax_error(path, &text, &error))?;
    let root = Element { path, node: document.root_element() };
    if root.tag() != T::TAG {
        return Err(refusal(format!("its root element is not `{}`", T::TAG)));
    }
    T::read(root)
}

/// XML allows nothing before its declaration, but pasted text often starts with a blank line. Blanking the declaration
/// keeps every line and column where it is.
fn without_late_declaration(text: &str) -> Cow<'_, str> {
    match text.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split_once("?>")) {
        Some((_, body)) if !text.starts_with('<') => {
            let head = text[..text.len() - body.len()].chars().map(|c| if c == '\n' { c } else { ' ' });
            head.chain(body.chars()).collect()
        }
        _ => text.into(),
    }
}

fn syntax_error(path: &Path, text: &str, error: &roxmltree::Error) -> Error {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        let column = text.lines().next_back().map_or(0, |line| line.chars().count()) + 1;
        return error_at(path, text.lines().count(), column, "the file ends before the XML does");
    }
    let place = error.pos();
    error_at(path, place.row as usize, place.col as usize, error.to_string().replace(&format!(" at {place}"), ""))
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    path: &'a Path,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.node.children().filter(Node::is_element).map(move |node| Element { node, ..self })
    }

    fn child(self, tag: &str) -> Option<Element<'a>> {
        self.elements().find(|child| child.tag() == tag)
    }

    fn first<T>(self, tag: &str, read: impl Fn(Self) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.child(tag).map(read).transpose()
    }

    fn all<T>(self, tag: &str, read: impl Fn(Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.elements().filter(|child| child.tag() == tag).map(read).collect()
    }

    fn string(self, name: &str) -> Option<String> {
        self.node.attribute(name).map(str::to_owned)
    }

    fn get<T: Scalar>(self, name: &str) -> Result<Option<T>, Error> {
        let text = self.node.attribute(name).filter(|text| !text.is_empty());
        text.map(T::parse).transpose().map_err(|cause| self.error(format!("{name} of <{}>: {cause}", self.tag())))
    }

    fn properties(self) -> Written {
        Written::Xml(properties::from_xml(self.node, 0))
    }

    fn error(self, cause: String) -> Error {
        let place = self.node.document().text_pos_at(self.node.range().start);
        error_at(self.path, place.row as usize, place.col as usize, cause)
    }
}

impl Root for Map {
    const TAG: &str = "map";
    const XML_MARKS: [&str; 2] = ["<map", "tilewidth"];
    const FORMAT: Format = Format { name: "a Tiled map", marks: &["layers", "tilewidth"] };

    fn read(map: Element<'_>) -> Result<Map, Error> {
        Ok(Map {
            kind: None,
            orientation: map.string("orientation"),
            width: map.get("width")?,
            height: map.get("height")?,
            tilewidth: map.get("tilewidth")?,
            tileheight: map.get("tileheight")?,
            infinite: map.get("infinite")?,
            tilesets: Some(map.all("tileset", Tileset::read)?),
            layers: Some(layers(map, 0)?),
        })
    }
}

impl Root for Tileset {
    const TAG: &str = "tileset";
    const XML_MARKS: [&str; 2] = ["<tileset", "tilewidth"];
    const FORMAT: Format = Format { name: "a Tiled tileset", marks: &["tilewidth"] };

    fn read(tileset: Element<'_>) -> Result<Tileset, Error> {
        Ok(Tileset {
            kind: None,
            firstgid: tileset.get("firstgid")?,
            source: tileset.string("source"),
            name: tileset.string("name"),
            tilewidth: tileset.get("tilewidth")?,
            tileheight: tileset.get("tileheight")?,
            tilecount: tileset.get("tilecount")?,
            tileoffset: tileset.first("tileoffset", |offset| Ok(Point { x: offset.get("x")?, y: offset.get("y")? }))?,
            tilerendersize: tileset.string("tilerendersize"),
            fillmode: tileset.string("fillmode"),
            objectalignment: tileset.string("objectalignment"),
            tiles: tileset.all("tile", tile)?,
            tileproperties: None,
        })
    }
}

impl Root for Template {
    const TAG: &str = "template";
    const XML_MARKS: [&str; 2] = ["<template", "<object"];
    const FORMAT: Format = Format { name: "a Tiled template", marks: &["object", "template"] };

    fn read(template: Element<'_>) -> Result<Template, Error> {
        Ok(Template {
            kind: Some(Self::TAG.into()),
            tileset: template.first("tileset", Tileset::read)?,
            object: template.first("object", object)?,
        })
    }
}

/// `depth` counts the groups around these layers.
fn layers(parent: Element<'_>, depth: usize) -> Result<Vec<Layer>, Error> {
    if depth > MAX_NESTING {
        return Err(parent.error(too_deep()));
    }
    let read = |child: Element<'_>| match child.tag() {
        "layer" => Some(layer(child, "tilelayer")),
        "objectgroup" | "imagelayer" => Some(layer(child, child.tag())),
        "group" => Some(group(child, depth + 1)),
        _ => None,
    };
    parent.elements().filter_map(read).collect()
}

fn group(group: Element<'_>, depth: usize) -> Result<Layer, Error> {
    Ok(Layer { layers: Some(layers(group, depth)?), ..layer(group, "group")? })
}

fn layer(layer: Element<'_>, kind: &str) -> Result<Layer, Error> {
    let data = layer.child("data");
    Ok(Layer {
        kind: Some(kind.into()),
        name: layer.string("name"),
        class: layer.string("class"),
        properties: layer.properties(),
        x: layer.get("x")?,
        y: layer.get("y")?,
        width: layer.get("width")?,
        height: layer.get("height")?,
        startx: None,
        starty: None,
        offsetx: layer.get("offsetx")?,
        offsety: layer.get("offsety")?,
        parallaxx: layer.get("parallaxx")?,
        parallaxy: layer.get("parallaxy")?,
        encoding: data.and_then(|data| data.string("encoding")),
        compression: data.and_then(|data| data.string("compression")),
        data: layer.first("data", cells)?.flatten(),
        chunks: layer.first("data", |data| data.all("chunk", chunk))?,
        objects: Some(layer.all("object", object)?),
        layers: None,
    })
}

fn chunk(chunk: Element<'_>) -> Result<Chunk, Error> {
    let x = chunk.get("x")?;
    let y = chunk.get("y")?;
    Ok(Chunk { x, y, width: chunk.get("width")?, height: chunk.get("height")?, data: cells(chunk)? })
}

fn cells(holder: Element<'_>) -> Result<Option<Data>, Error> {
    let gids = holder.all("tile", |tile| Ok(tile.get("gid")?.unwrap_or_default()))?;
    if !gids.is_empty() {
        return Ok(Some(Data::Gids(gids)));
    }
    // A comment splits the text into several nodes.
    let text: String = holder.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
    Ok((!text.trim().is_empty()).then_some(Data::Text(text)))
}

fn tile(tile: Element<'_>) -> Result<Tile, Error> {
    Ok(Tile {
        id: tile.get("id")?,
        kind: tile.string("type"),
        class: tile.string("class"),
        properties: tile.properties(),
        width: tile.get("width")?,
        height: tile.get("height")?,
        imagewidth: tile.first("image", |image| image.get("width"))?.flatten(),
        imageheight: tile.first("image", |image| image.get("height"))?.flatten(),
        objectgroup: tile.first("objectgroup", |shapes| layer(shapes, "objectgroup"))?.map(Box::new),
        animation: tile.first("animation", |animation| animation.all("frame", frame))?,
    })
}

fn frame(frame: Element<'_>) -> Result<Frame, Error> {
    Ok(Frame { tileid: frame.get("tileid")? })
}

fn object(object: Element<'_>) -> Result<Object, Error> {
    let has = |tag| object.child(tag).map(|_| Flag(true));
    Ok(Object {
        id: object.get("id").unwrap_or_default(),
        name: object.string("name"),
        kind: object.string("type"),
        class: object.string("class"),
        properties: object.properties(),
        template: object.string("template"),
        gid: object.get("gid")?,
        x: object.get("x")?,
        y: object.get("y")?,
        width: object.get("width")?,
        height: object.get("height")?,
        rotation: object.get("rotation")?,
        point: has("point"),
        ellipse: has("ellipse"),
        capsule: has("capsule"),
        text: object.child("text").map(|_| IgnoredAny),
        polygon: object.first("polygon", points)?,
        polyline: object.first("polyline", points)?,
    })
}

fn points(outline: Element<'_>) -> Result<Vec<Point>, Error> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',').ok_or_else(|| format!("{} is not an x,y pair", excerpt(text)))?;
        Ok(Point { x: Some(Number::parse(x)?), y: Some(Number::parse(y)?) })
    };
    let text = outline.node.attribute("points").unwrap_or_default();
    let points: Result<_, String> = text.split_whitespace().map(point).collect();
    points.map_err(|cause| outline.error(format!("points of <{}>: {cause}", outline.tag())))
}
