//! How a script gets an answer: from the record, from a bot, or by unwinding to wait for one.

use std::rc::Rc;

use itertools::Itertools;
use rhai::{Dynamic, ImmutableString};

use super::choice::Alternative;
use super::host::{Cx, Halt, Res, fail};
use super::menu::{Candidate, Menu};
use super::world::{Entry, Mode};
use super::{Answer, Choice, Given, Shape};
use crate::ruleset::{CoreEvent, Ruleset, Value};
use crate::state::Seat;
use crate::text::{Key, Problem, printable};

const MOST_DECISIONS_A_STEP: usize = 2000;

/// A choice as the script put it. It only becomes text, a [`Choice`], if someone will read it.
#[derive(Debug, Clone)]
pub struct Question {
    pub seat: Seat,
    pub prompt: ImmutableString,
    pub shape: Shape,
    pub items: Vec<Item>,
    pub default: Answer,
    /// Whether the default stands unless the player has asked to be asked.
    pub is_detail: bool,
    pub menu: Option<Rc<Menu>>,
}

#[derive(Debug, Clone)]
pub enum Item {
    Move(Candidate),
    Pass(ImmutableString),
    Card(usize),
    Other(Dynamic),
}

impl Question {
    pub fn new(seat: Seat, prompt: ImmutableString, shape: Shape, items: Vec<Item>, default: Answer) -> Self {
        Self { seat, prompt, shape, items, default, is_detail: false, menu: None }
    }

    /// Whether there are at least two different things that could be done.
    fn is_decision(&self) -> bool {
        match self.shape {
            Shape::One => self.items.len() > 1,
            Shape::Number { min, max } => min < max,
            Shape::Text => true,
            Shape::Several { min, max } => {
                let alike = self
                    .items
                    .iter()
                    .tuple_windows()
                    .all(|pair| matches!(pair, (Item::Card(a), Item::Card(b)) if a == b));
                min < max || (min > 0 && min < self.items.len() && !alike)
            }
        }
    }
}

impl Cx<'_> {
    /// Comes before a question is built, so that the question sees any edits made at it.
    pub fn reach_choice(&self) -> Res<()> {
        let reached = {
            let mut world = self.world();
            if matches!(world.mode, Mode::Look { .. }) {
                return Err(Self::only_looking());
            }
            if world.is_editing {
                return Ok(());
            }
            world.choices_reached += 1;
            world.choices_reached
        };
        loop {
            let mut world = self.world();
            let edit = match world.entries.get(world.replayed) {
                Some(Entry::Edit { at_choice, edit }) if *at_choice <= reached => edit.clone(),
                _ => return Ok(()),
            };
            world.replayed += 1;
            let mode = std::mem::replace(&mut world.mode, Mode::Play);
            drop(world);
            self.apply(&edit)?;
            self.world().mode = mode;
        }
    }

    pub fn ask(&self, question: &Rc<Question>) -> Res<Answer> {
        let seat_bit = 1 << question.seat.0;
        let is_skipped = {
            let world = self.world();
            world.is_editing || (question.is_detail && world.position.careful & seat_bit == 0)
        };
        if is_skipped || !question.is_decision() {
            return Ok(question.default.clone());
        }
        if let Some(answer) = self.supposed_answer(question)? {
            return Ok(answer);
        }
        let recorded = {
            let world = self.world();
            world.entries.get(world.replayed).cloned()
        };
        let (answer, careful) = match recorded {
            Some(Entry::Answer { answer, careful, .. }) if answer.suits(question.shape, question.items.len()) => {
                (answer, careful)
            }
            Some(_) => return fail("the record no longer fits the match"),
            None => (self.decide(question)?, false),
        };
        let is_told = self.world().journal.is_some();
        let said = is_told.then(|| self.describe(question).say(&answer));
        let mut world = self.world();
        let sealed = world.mode == Mode::Sealed;
        if let Some((journal, said)) = world.journal.as_mut().zip(said) {
            journal.answers.push(Given { seat: question.seat, said, careful, sealed });
        }
        if !question.is_detail {
            let others = world.position.careful & !seat_bit;
            world.position.careful = if careful { others | seat_bit } else { others };
        }
        world.replayed += 1;
        world.position.decisions += 1;
        Ok(answer)
    }

    fn decide(&self, question: &Rc<Question>) -> Res<Answer> {
        self.audit()?;
        let mut world = self.world();
        if world.entries.len() >= MOST_DECISIONS_A_STEP {
            return Err(Problem::new(format!("a turn went on for {MOST_DECISIONS_A_STEP} decisions"))
                .help("something can be repeated for ever; give it a limit for each turn")
                .into());
        }
        let side = world.position.state.side(question.seat);
        let bot = world.bots.get(side).copied().flatten().filter(|bot| world.budget > 0 && bot.answers_inline());
        world.budget = world.budget.saturating_sub(bot.is_some().into());
        drop(world);
        let Some(bot) = bot else {
            let mut choice = self.describe(question);
            if let Some(menu) = &question.menu {
                choice.obstacles = self.host.meter.aside(|| self.obstacles(menu))?;
            }
            return Err(Halt::Wait(choice.into()));
        };
        let answer = self.consult_bot(bot, question, || {
            let position = &self.host.world.borrow().position;
            position.chance.aside(position.decisions)
        })?;
        self.world().entries.push(Entry::Answer { seat: question.seat, answer: answer.clone(), careful: false });
        Ok(answer)
    }

    /// Checks the system's invariants, in a match that asks for that.
    pub fn audit(&self) -> Res<()> {
        if !self.world().audited {
            return Ok(());
        }
        let rules = self.rules();
        for &invariant in rules.all("invariant") {
            let holds =
                self.host.meter.aside(|| self.looking(None, || self.consult(invariant, CoreEvent::Check, &[])))?;
            if holds.as_bool() != Ok(true) {
                let broken = Problem::new(format!("{} does not hold", rules.title(invariant)));
                return Err(broken.at(&rules[invariant].name, "its `on check()` did not return true").into());
            }
        }
        Ok(())
    }

    pub fn describe(&self, question: &Question) -> Choice {
        let rules = self.rules();
        let alternative = |item: &Item| match item {
            Item::Move(candidate) => describe_move(&rules, candidate, &question.items),
            Item::Pass(label) => Alternative::named(printable(label)),
            Item::Card(suit) => Alternative {
                about: rules.suits[*suit].name.clone(),
                ..Alternative::named(rules.suits[*suit].letter.clone())
            },
            Item::Other(value) => Alternative::named(printable(&self.show(value))),
        };
        let mut options: Vec<Alternative> = question.items.iter().map(alternative).collect();
        let is_cards = matches!(question.items.first(), Some(Item::Card(_)));
        let keys: Vec<Key> = options.iter().map(|option| Key::of(&option.label)).collect();
        for (at, option) in options.iter_mut().enumerate().filter(|_| !is_cards) {
            match keys[..at].iter().filter(|&key| *key == keys[at]).count() {
                0 => {}
                earlier => option.label += &format!(" ({})", earlier + 1),
            }
        }
        Choice {
            seat: question.seat,
            prompt: printable(&question.prompt),
            against: question.menu.as_ref().and_then(|menu| menu.against).map(|id| self.action(id).describe(&rules)),
            shape: question.shape,
            options,
            is_cards,
            default: question.default.clone(),
            is_sealed: self.world().mode == Mode::Sealed,
            obstacles: Vec::new(),
        }
    }
}

/// A move's name, with whatever tells it from the others on the menu.
fn describe_move(rules: &Ruleset, candidate: &Candidate, all: &[Item]) -> Alternative {
    let (way, name) = (&candidate.way, rules.name(candidate.way.thing));
    let namesakes = all.iter().filter_map(|item| match item {
        Item::Move(other) if other.via == candidate.via && rules.name(other.way.thing) == name => Some(other.way.thing),
        _ => None,
    });
    let (same, others): (Vec<_>, Vec<_>) = namesakes.partition(|&thing| thing == way.thing);
    let owner = rules[way.thing].owner.filter(|_| !others.is_empty()).map(|owner| rules.name(owner));
    let how = (same.len() > 1).then(|| way.offered_by.span.text());
    let notes = [candidate.via.map(|via| rules.name(via)), owner, how].into_iter().flatten().join(", ");
    let keywords =
        rules[way.thing].fields.iter().flatten().filter(|entry| matches!(entry.value, Value::Keywords { .. }));
    let about = keywords.map(|entry| rules.show(&entry.value)).join("; ");
    Alternative {
        label: if notes.is_empty() { name.to_owned() } else { format!("{name} ({notes})") },
        cost: if candidate.cost.size() > 0 { candidate.cost.show(&rules.suits) } else { String::new() },
        about: rules[way.thing]
            .summary
            .clone()
            .unwrap_or_else(|| if about.is_empty() { rules.about(way.thing) } else { about }),
        thing: Some(way.thing),
        via: candidate.via,
    }
}
