use std::borrow::Cow;

use smallvec::SmallVec;

use super::record::{FieldType, Record, Shape, from_words};
use super::rules::Rule;
use crate::{Context, Entity, Error, Name, World};

/// The most rules and taps of one hook. Every question goes through them all.
const MAX_CHAIN: usize = 4096;

/// A tap's answer to a hook.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Hands the question on, with any changes made to it.
    Pass,
    /// Refuses, for this reason, and ends the chain.
    Cancel(Cow<'static, str>),
}

impl Verdict {
    /// Refuses, and ends the chain.
    pub fn cancel(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Cancel(reason.into())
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

type Tap = Box<dyn Fn(&World, Entity, &mut [u64]) -> Verdict + Send + Sync>;
type Words = SmallVec<[u64; 16]>;

pub(crate) enum Answerer {
    Rule(Rule),
    Tap(Tap),
}

impl Answerer {
    pub(crate) fn tap<H: Record>(tap: impl Fn(&World, Entity, &mut H) -> Verdict + Send + Sync + 'static) -> Self {
        Self::Tap(Box::new(move |world, entity, words| {
            let mut question = from_words(words);
            let (verdict, mut words) = (tap(world, entity, &mut question), words.iter_mut());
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

    pub(crate) fn add_tap<H: Record>(hooks: &mut [Hook], link: Link) -> Result<(), Error> {
        let hook = Self::find(hooks, H::NAME)?;
        if hook.shape.fields != H::FIELDS {
            return Err(Error::Invalid(format!("the hook `{}` has other fields than this tap's type", H::NAME)));
        }
        hook.add(link)
    }

    pub(crate) fn add(&mut self, link: Link) -> Result<(), Error> {
        if !link.priority.is_finite() {
            return Err(Error::Invalid(format!("a priority must be a finite number, not {}", link.priority)));
        }
        if self.chain.len() == MAX_CHAIN {
            return Err(Error::Invalid(format!("a hook has at most {MAX_CHAIN} rules and taps")));
        }
        if self.chain.iter().any(|other| other.id == link.id) {
            return Err(Error::Invalid(format!(
                "the hook `{}` has a rule or tap with this id already",
                self.shape.name
            )));
        }
        let place = self.chain.partition_point(|other| (-other.priority, other.rank) <= (-link.priority, link.rank));
        self.chain.insert(place, link);
        Ok(())
    }

    /// Returns the id of the last that changed the question, if any did.
    fn ask(&self, world: &mut World, entity: Entity, words: &mut [u64]) -> Result<Option<Name>, Refusal> {
        let (mut before, mut editor) = (Words::from_slice(words), None);
        for link in &self.chain {
            let reason = match &link.answerer {
                Answerer::Rule(rule) => rule.answer(world, entity, words),
                Answerer::Tap(tap) => self.ask_tap(tap, link.id, world, entity, words),
            };
            if let Some(reason) = reason {
                return Err(Refusal { by: link.id, reason });
            }
            if *before != *words {
                before.copy_from_slice(words);
                editor = Some(link.id);
            }
        }
        Ok(editor)
    }

    /// Reports a wrong answer, and returns the reason for the refusal that it counts as.
    fn blame(&self, world: &mut World, entity: Entity, by: Name, field: &str) -> Name {
        let fault = HookFault { hook: world.intern(self.shape.name), by, field: world.intern(field) };
        world.emit(entity, fault);
        world.intern(HookFault::NAME)
    }

    /// The reason, if it refuses.
    fn ask_tap(&self, tap: &Tap, by: Name, world: &mut World, entity: Entity, words: &mut [u64]) -> Option<Name> {
        let before = Words::from_slice(words);
        if let Verdict::Cancel(reason) = tap(world, entity, words) {
            return Some(world.intern(&reason));
        }
        let wrong = self.shape.spans().find(|span| {
            let new = &words[span.words.clone()];
            let is_finite = || span.kind != FieldType::F64 || new.iter().all(|word| f64::from_bits(*word).is_finite());
            *new != before[span.words.clone()] && !(self.settable.contains(&span.name) && is_finite())
        })?;
        Some(self.blame(world, entity, by, wrong.name))
    }
}

impl Context<'_> {
    /// Puts a question about an entity to the rules and taps of its hook, and returns it with their changes.
    ///
    /// # Errors
    /// The refusal, if one of them cancels.
    ///
    /// # Panics
    /// If no kit [declared](crate::Setup::hook) the hook.
    pub fn ask<H: Record>(&mut self, entity: Entity, question: H) -> Result<H, Refusal> {
        self.ask_checked(entity, question, |_, _| None)
    }

    /// As [`ask`](Self::ask). If the question was changed, `wrong_field` names a field whose new value will not do. That
    /// counts as a refusal by the last who changed it, and sends a [`HookFault`].
    ///
    /// # Errors
    /// The refusal.
    ///
    /// # Panics
    /// If no kit declared the hook.
    pub fn ask_checked<H: Record>(
        &mut self,
        entity: Entity,
        question: H,
        wrong_field: impl FnOnce(&World, &H) -> Option<&'static str>,
    ) -> Result<H, Refusal> {
        let hook = self.program.hooks.iter().find(|hook| hook.shape.header == const { Shape::of::<H>().header });
        let hook = hook.unwrap_or_else(|| panic!("no kit declared the hook `{}`", H::NAME));
        let mut words = Words::new();
        question.put(&mut |word| words.push(word));
        let Some(by) = hook.ask(self.world, entity, &mut words)? else { return Ok(question) };
        let answer = from_words(&words);
        match wrong_field(self.world, &answer) {
            Some(field) => Err(Refusal { by, reason: hook.blame(self.world, entity, by, field) }),
            None => Ok(answer),
        }
    }
}
