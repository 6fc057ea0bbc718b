use std::collections::BTreeMap;

use lockstride_floats::StandardFloats;
use serde::Deserialize;

use crate::parse::{Document, opening, resembles};
use crate::{Fault, Faults, Source, Value};

/// One line of a script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptLine {
    /// Its number in the file, from 1.
    pub line: usize,
    /// How many ticks have been completed when it applies.
    pub tick: u64,
    /// The name of the entity, if the line gives one.
    pub entity: Option<String>,
    /// What it does.
    pub instruction: Instruction,
    /// The whole line, for placing faults.
    pub root: Value,
}

/// What a line of a script does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Instruction {
    /// Sets actions, each of which keeps its value until a later line sets it.
    Input(Vec<(String, f32)>),
    /// Calls a service, with arguments.
    Call(String, Vec<Value>),
}

#[derive(Deserialize)]
struct LineShape {
    tick: u64,
    entity: Option<String>,
    input: Option<BTreeMap<String, Value>>,
    call: Option<String>,
    args: Option<Vec<Value>>,
}

/// Reads a script, in JSON Lines or as one list, and orders it by tick. Lines of one tick keep the order of the file.
///
/// # Errors
/// Every faulty line.
pub fn read_script(source: &Source) -> Result<Vec<ScriptLine>, Faults> {
    let _floats = StandardFloats::enter();
    let read = if opening(source.text()) == Some('[') { read_list(source) } else { read_lines(source) };
    if read.is_err() && !resembles(source.text(), &['{', '['], &["tick", "input", "call"]) {
        return Err(
            Fault::in_file(source.name(), "this is not a script, whose lines are JSON objects with a `tick`").into()
        );
    }
    let mut lines = read?;
    lines.sort_by_key(|line| line.tick);
    Ok(lines)
}

fn read_list(source: &Source) -> Result<Vec<ScriptLine>, Faults> {
    let list = Value::from_source(source)?;
    let mut faults = Faults::default();
    let lines = faults.keep_each(list.as_list().unwrap_or_default(), |item| {
        let line = item.origin.as_ref().map_or(1, |origin| source.line(origin.offset as usize));
        read_line(line, item.clone())
    });
    faults.or(lines)
}

fn read_lines(source: &Source) -> Result<Vec<ScriptLine>, Faults> {
    let mut lines = Vec::new();
    let mut faults = Faults::default();
    let mut start = 0;
    let line_end = if source.text().contains('\n') { '\n' } else { '\r' };
    for (index, text) in source.text().split_inclusive(line_end).enumerate() {
        // Each line of an indented object would be a fault of its own, and none would name the cause.
        if text.trim() == "{" {
            faults.push(Fault::in_text(source, start, "write each object on one line, or all of them in one list"));
            break;
        }
        let document = Document { source, span: start..start + text.trim_end().len() };
        start += text.len();
        if let Some(root) = faults.keep(document.parse()).flatten() {
            lines.extend(faults.keep(read_line(index + 1, root)));
        }
        if faults.is_full() {
            break;
        }
    }
    faults.or(lines)
}

fn read_line(line: usize, root: Value) -> Result<ScriptLine, Faults> {
    let shape: LineShape = root.read()?;
    let instruction = match (shape.input, shape.call, shape.args) {
        (Some(input), None, None) => {
            let actions = input.into_iter().map(|(action, value)| Ok((action, level(&value)?)));
            Instruction::Input(actions.collect::<Result<_, Fault>>()?)
        }
        (None, Some(service), args) => Instruction::Call(service, args.unwrap_or_default()),
        _ => return Err(root.fault("a line has either `input`, or `call` with optional `args`").into()),
    };
    Ok(ScriptLine { line, tick: shape.tick, entity: shape.entity, instruction, root })
}

fn level(value: &Value) -> Result<f32, Fault> {
    let level = value.as_bool().map(f32::from).or(value.as_f64().map(|number| number as f32));
    level
        .filter(|level| level.is_finite())
        .ok_or_else(|| value.fault("expected true, false or a number that fits an f32"))
}
