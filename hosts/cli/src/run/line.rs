//! What a run prints, as JSON Lines or for a person.

use lockstride::Value;
use serde::Serialize;

use super::summary::Summary;
use crate::{Failure, Stdout};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Line<'a> {
    Row {
        tick: u64,
        entity: &'a str,
        values: Value,
    },
    Event {
        seq: u64,
        tick: u64,
        topic: &'a str,
        /// Its name, or its handle if it has no name, or null for none.
        entity: Value,
        payload: Value,
    },
    Reply {
        tick: u64,
        line: usize,
        #[serde(flatten)]
        answer: Answer,
    },
    Summary(Summary),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    Value(Value),
    Error(String),
}

pub(super) struct Printer<'a> {
    pub(super) out: &'a mut Stdout,
    pub(super) json: bool,
}

impl Printer<'_> {
    pub(super) fn print(&mut self, line: &Line) -> Result<(), Failure> {
        if self.json {
            return self.out.json(line);
        }
        match line {
            Line::Row { tick, entity, values } => {
                let values = values.as_object().unwrap_or_default().iter();
                let values: String = values.map(|(column, value)| format!("  {column} {value}")).collect();
                self.at(*tick, &format!("{entity}{values}"))
            }
            Line::Event { seq, tick, topic, entity, payload } => {
                let entity = entity.as_str().map_or_else(|| format!("entity {entity}"), str::to_owned);
                self.at(*tick, &format!("{entity}  {topic} {payload}  #{seq}"))
            }
            Line::Reply { tick, line, answer } => match answer {
                Answer::Value(value) => self.at(*tick, &format!("script line {line} answered {value}")),
                Answer::Error(error) => self.at(*tick, &format!("script line {line} failed: {error}")),
            },
            Line::Summary(summary) => summary.describe().iter().try_for_each(|text| self.out.line(text)),
        }
    }

    fn at(&mut self, tick: u64, text: &str) -> Result<(), Failure> {
        self.out.line(format_args!("tick {tick:<5} {text}"))
    }
}
