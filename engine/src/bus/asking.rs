//! One question's way along the chain of its hook.

use lockstride_schema::Value;
use smallvec::SmallVec;

use super::hooks::{Answerer, Hook, Lent, Link, Rank};
use super::record::{FieldType, Record, Shape, from_words};
use super::tape::{Answer, Outcome, Tape, Turn};
use crate::{Context, Entity, HookFault, Name, Question, Refusal, Verdict, World};

type Words = SmallVec<[u64; 16]>;

struct Asking<'a> {
    hook: &'a Hook,
    world: &'a mut World,
    tape: &'a mut Tape,
    turn: Turn,
    words: Words,
    /// The words as the last who answered left them.
    before: Words,
    /// The last who changed them.
    editor: Option<Name>,
}

impl Asking<'_> {
    fn run(&mut self, lent: &mut Lent) -> Result<(), Refusal> {
        for link in &self.hook.chain {
            if link.rank != Rank::Host {
                self.play_answers()?;
                let outcome = self.ask(link, lent);
                self.settle(link.id, outcome)?;
                self.turn.place += 1;
            } else if self.tape.played.is_none() {
                let outcome = self.ask(link, lent);
                self.record(link.id, outcome);
                self.settle(link.id, outcome)?;
            }
        }
        self.play_answers()
    }

    fn ask(&mut self, link: &Link, lent: &mut Lent) -> Outcome {
        let entity = self.turn.entity;
        let shape = &self.hook.shape;
        let question = Question { shape, tap: link.id, entity, words: &self.before, world: self.world };
        let verdict = match &link.answerer {
            Answerer::Rule(rule) => {
                return rule.answer(self.world, entity, &mut self.words).map_or(Outcome::Pass, Outcome::Cancel);
            }
            Answerer::Typed(tap) => tap(self.world, entity, &mut self.words),
            Answerer::Json(tap) => tap(&question),
            Answerer::Lent => lent.as_mut().map_or(Verdict::Pass, |taps| taps(&question)),
        };
        match verdict {
            Verdict::Pass => self.vet(),
            Verdict::Cancel(reason) => Outcome::Cancel(self.world.intern(&reason)),
            Verdict::Set(fields) => self.set(&fields),
        }
    }

    fn set(&mut self, fields: &Value) -> Outcome {
        let Some(fields) = fields.as_object() else { return Outcome::Wrong(Name::default()) };
        for (field, value) in fields {
            match self.hook.shape.span(field, value).and_then(|span| span.read(value, self.world)) {
                Ok(words) => words.into_iter().for_each(|(at, word)| self.words[at] = word),
                Err(_) => return Outcome::Wrong(self.world.intern(field)),
            }
        }
        self.vet()
    }

    /// Whether a tap has changed only what it may, and to finite numbers.
    fn vet(&mut self) -> Outcome {
        let wrong = self.hook.shape.spans().find(|span| {
            let new = &self.words[span.words.clone()];
            let is_finite = || span.kind != FieldType::F64 || new.iter().all(|word| f64::from_bits(*word).is_finite());
            *new != self.before[span.words.clone()] && !(self.hook.settable.contains(&span.name) && is_finite())
        });
        wrong.map_or(Outcome::Pass, |span| Outcome::Wrong(self.world.intern(span.name)))
    }

    fn settle(&mut self, by: Name, outcome: Outcome) -> Result<(), Refusal> {
        match outcome {
            Outcome::Cancel(reason) => return Err(Refusal { by, reason }),
            Outcome::Wrong(field) => {
                let fault = HookFault { hook: self.world.intern(self.hook.shape.name), by, field };
                self.world.emit(self.turn.entity, fault);
                return Err(Refusal { by, reason: self.world.intern(HookFault::NAME) });
            }
            Outcome::Pass if self.before == self.words => {}
            Outcome::Pass => {
                self.before.copy_from_slice(&self.words);
                self.editor = Some(by);
            }
        }
        Ok(())
    }

    fn record(&mut self, by: Name, outcome: Outcome) {
        let Some(recorded) = &mut self.tape.recorded else { return };
        let mut names = match outcome {
            Outcome::Pass if self.before == self.words => return,
            Outcome::Pass => vec![by],
            Outcome::Cancel(name) | Outcome::Wrong(name) => vec![by, name],
        };
        let spans = self.hook.shape.spans().filter(|span| span.kind == FieldType::Name).flat_map(|span| span.words);
        names.extend(spans.filter(|at| self.words[*at] != self.before[*at]).map(|at| Name(self.words[at])));
        let texts = names.into_iter().filter_map(|name| self.world.text(name)).map(str::to_owned).collect();
        recorded.push(Answer { turn: self.turn, by, outcome, words: self.words.to_vec(), texts });
    }

    fn play_answers(&mut self) -> Result<(), Refusal> {
        while let Some(Answer { by, outcome, words, texts, .. }) = self.tape.next_played(self.turn) {
            texts.iter().for_each(|text| _ = self.world.intern(text));
            self.words.iter_mut().zip(words).for_each(|(word, recorded)| *word = recorded);
            let outcome = if outcome == Outcome::Pass { self.vet() } else { outcome };
            self.record(by, outcome);
            self.settle(by, outcome)?;
        }
        Ok(())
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
        if self.world.is_rehearsal {
            return Ok(question);
        }
        let tape = &mut self.scratch.tape;
        let mut words = Words::new();
        question.put(&mut |word| words.push(word));
        let turn = Turn { question: tape.questions, hook: const { Name::new(H::NAME) }, entity, place: 0 };
        tape.questions = tape.questions.saturating_add(1);
        let mut asking = Asking { hook, world: self.world, tape, turn, before: words.clone(), words, editor: None };
        asking.run(&mut self.lent)?;
        let Some(by) = asking.editor else { return Ok(question) };
        let answer = from_words(&asking.words);
        if let Some(field) = wrong_field(asking.world, &answer) {
            let field = asking.world.intern(field);
            asking.settle(by, Outcome::Wrong(field))?;
        }
        Ok(answer)
    }
}
