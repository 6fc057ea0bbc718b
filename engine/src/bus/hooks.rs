use std::borrow::Cow;

use lockstride_schema::Value;

use super::record::{Record, Shape, from_words};
use super::rules::Rule;
use crate::{Entity, Error, Name, Question, World};

/// The most rules and taps of one hook. Every question goes through them all.
const MAX_CHAIN: usize = 4096;

/// A tap's answer to a hook.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// Hands the question on, with any changes made to it.
    Pass,
    /// Refuses, for this reason, and ends the chain.
    Cancel(Cow<'static, str>),
    /// Sets the fields that this JSON object has, and hands the question on.
    Set(Value),
}

impl Verdict {
    /// Refuses, and ends the chain.
    pub fn cancel(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Cancel(reason.into())
    }

    /// Reads what a tap in another language has returned: null, `{"cancel": true, "reason": ..}` or `{"set": {..}}`, as in
    /// a hook rule. Anything else counts as a wrong answer, which refuses and sends a [`HookFault`].
    pub fn from_json(answer: &Value) -> Self {
        let members = answer.as_object().unwrap_or_default();
        let is_known = |(key, value): &(String, Value)| match key.as_str() {
            "cancel" => value.as_bool().is_some(),
            "reason" => value.as_str().is_some(),
            _ => key == "set",
        };
        if !answer.is_null() && answer.as_object().is_none() || !members.iter().all(is_known) {
            Self::Set(Value::default())
        } else if answer.get("cancel").and_then(Value::as_bool) == Some(true) {
            Self::cancel(answer.get("reason").and_then(Value::as_str).unwrap_or_default().to_owned())
        } else {
            answer.get("set").cloned().map_or(Self::Pass, Self::Set)
        }
    }
}

/// Who refused a question, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The id of the rule or tap.
    pub by: Name,
    /// Its reason.
    pub reason: Name,
}

crate::record! {
    /// An answer changed a field that may not be set, or gave one a value that will not do. That counts as a refusal.
    #[non_exhaustive]
    pub struct HookFault = "hook.fault" {
        /// The hook.
        pub hook: Name,
        /// The id of the rule or tap.
        pub by: Name,
        /// The field.
        pub field: Name,
    }
}

/// Who added a rule or tap. At equal priority, this is the order in which they are asked.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Rank {
    Kit,
    File,
    Host,
}

type TypedTap = Box<dyn Fn(&World, Entity, &mut [u64]) -> Verdict + Send + Sync>;
/// What answers for the lent taps during one step or call.
pub(crate) type Lent<'a> = Option<&'a mut dyn FnMut(&Question) -> Verdict>;

pub(crate) enum Answerer {
    Rule(Rule),
    Typed(TypedTap),
    Json(Box<dyn Fn(&Question) -> Verdict + Send + Sync>),
    Lent,
}

impl Answerer {
    pub(crate) fn typed<H: Record>(tap: impl Fn(&World, Entity, &mut H) -> Verdict + Send + Sync + 'static) -> Self {
        Self::Typed(Box::new(move |world, entity, words| {
            let mut question = from_words(words);
            let verdict = tap(world, entity, &mut question);
            let mut words = words.iter_mut();
            question.put(&mut |word| words.next().into_iter().for_each(|slot| *slot = word));
            verdict
        }))
    }
}

pub(crate) struct Link {
    pub(crate) id: Name,
    pub(crate) priority: f64,
    pub(crate) rank: Rank,
    pub(crate) answerer: Answerer,
}

/// A question that a kit asks, and the chain that answers it.
pub(crate) struct Hook {
    pub(crate) shape: Shape,
    pub(crate) settable: &'static [&'static str],
    pub(crate) chain: Vec<Link>,
}

impl Hook {
    pub(crate) fn find<'a>(hooks: &'a mut [Hook], name: &str) -> Result<&'a mut Hook, Error> {
        match hooks.iter().position(|hook| hook.shape.name == name) {
            Some(index) => Ok(&mut hooks[index]),
            None => Err(Error::unknown("hook", name, hooks.iter().map(|hook| hook.shape.name))),
        }
    }

    pub(crate) fn add_tap<H: Record>(hooks: &mut [Hook], id: &str, link: Link) -> Result<(), Error> {
        let hook = Self::find(hooks, H::NAME)?;
        if hook.shape.fields != H::FIELDS {
            return Err(Error::Invalid(format!("the hook `{}` has other fields than this tap's type", H::NAME)));
        }
        hook.add(id, link)
    }

    /// Whether two entities in the same state may get different answers. A kit answers for its own taps.
    pub(crate) fn may_tell_entities_apart(&self) -> bool {
        self.chain.iter().any(|link| match &link.answerer {
            Answerer::Rule(rule) => rule.names_an_entity,
            _ => link.rank == Rank::Host,
        })
    }

    /// `id` is the text of the link's own.
    pub(crate) fn add(&mut self, id: &str, link: Link) -> Result<(), Error> {
        if !link.priority.is_finite() {
            return Err(Error::Invalid(format!("a priority must be a finite number, not {}", link.priority)));
        }
        if self.chain.len() == MAX_CHAIN {
            return Err(Error::Invalid(format!("a hook has at most {MAX_CHAIN} rules and taps")));
        }
        if self.chain.iter().any(|other| other.id == link.id) {
            let hook = self.shape.name;
            return Err(Error::Invalid(format!("the hook `{hook}` has a rule or tap with the id `{id}` already")));
        }
        let place = self.chain.partition_point(|other| (-other.priority, other.rank) <= (-link.priority, link.rank));
        self.chain.insert(place, link);
        Ok(())
    }
}
