//! How a script gets an answer: from the record, from a decider, or by unwinding to wait for one.

use std::rc::Rc;

use super::activity::Mode;
use super::halt::{Halt, ScriptResult, fail};
use super::handles::{ActionId, MenuId};
use super::host::Cx;
use super::menu::{Menu, Progress};
use super::question::{Offered, Question};
use crate::dice::{BotChance, mix};
use crate::record::{Answer, Choice, Entry, RecordedAnswer, Shape};
use crate::ruleset::CoreEvent;
use crate::script::Value;
use crate::state::Seat;
use crate::text::Problem;

const MOST_DECISIONS_A_STEP: usize = 2000;

impl Cx<'_> {
    /// Comes before a question is built, so that the question sees any edits made at it.
    #[inline]
    pub fn reach_choice(&self) -> ScriptResult<()> {
        let mut world = self.world_mut();
        if world.activity.is_looking() {
            return Err(Halt::only_looking());
        }
        if world.activity.is_editing() {
            return Ok(());
        }
        world.replay.reach_choice();
        let has_edits = world.replay.edit_due().is_some();
        drop(world);
        if has_edits { self.replay_edits() } else { Ok(()) }
    }

    pub(super) fn replay_edits(&self) -> ScriptResult<()> {
        loop {
            let (edit, mode) = {
                let world = &mut **self.world_mut();
                let Some(edit) = world.replay.edit_due().cloned() else { return Ok(()) };
                world.observers.catch_up(world.replay.replayed());
                world.replay.advance();
                (edit, world.activity.enter(Mode::Play))
            };
            self.apply(&edit)?;
            self.world_mut().activity.enter(mode);
        }
    }

    /// A question put by the native that is running.
    #[inline]
    pub fn question(
        &self,
        seat: Seat,
        prompt: Value,
        shape: Shape,
        options: Vec<Offered>,
        default: Answer,
    ) -> Question {
        let (name, asked_at) = (self.world_mut().scratch.take_question_name(), self.site.position);
        Question { seat, prompt, shape, options, default, is_detail: false, menu: None, pool: None, name, asked_at }
    }

    pub fn ask(&self, question: &Rc<Question>) -> ScriptResult<Answer> {
        let answer = self.find_answer(question)?;
        self.remember_pick(question, &answer);
        self.count_answer(question, &answer);
        Ok(answer)
    }

    /// How many answers a fighter has given in this step.
    pub fn answers_given(&self, seat: Seat) -> usize {
        self.world().replay.answers_of(seat)
    }

    /// A bot's chance for one decision. It follows from the seed and from what its fighter knows,
    /// since how often the others have been asked can give a secret away.
    pub fn bot_chance(&self, seat: Seat) -> BotChance {
        let position = &self.world().position;
        let moment = u64::from(position.state.turn) << 32 | (seat.0 as u64) << 24 | self.answers_given(seat) as u64;
        BotChance(mix(position.chance.seed(), moment))
    }

    #[inline]
    fn find_answer(&self, question: &Rc<Question>) -> ScriptResult<Answer> {
        let seat_bit = 1 << question.seat.0;
        {
            let world = &mut **self.world_mut();
            let is_skipped = question.is_detail && world.position.asks_details & seat_bit == 0;
            if is_skipped || world.activity.is_editing() || !question.is_decision() {
                return Ok(question.default.clone());
            }
            world.observers.catch_up(world.replay.replayed());
        }
        if let Some(answer) = self.decider().overrule(self, question)? {
            return Ok(answer);
        }
        let recorded = self.world().replay.remaining().first().cloned();
        let (answer, asks_details) = match recorded {
            Some(Entry::Answer { answer, asks_details, .. }) if question.takes(&answer) => (answer, asks_details),
            Some(_) => return fail("the record no longer fits the match"),
            None => self.decide(question)?,
        };
        if self.world_mut().observers.journal().is_some() {
            self.host.meter.unmetered(|| self.note_answer(question, &answer, asks_details));
        }
        let mut world = self.world_mut();
        if !question.is_detail {
            let others = world.position.asks_details & !seat_bit;
            world.position.asks_details = if asks_details { others | seat_bit } else { others };
        }
        world.replay.advance();
        world.position.decisions += 1;
        Ok(answer)
    }

    fn note_answer(&self, question: &Question, answer: &Answer, asks_details: bool) {
        let (said, sealed) = (self.describe(question).say(answer), self.world().activity.is_sealed());
        if let Some(journal) = self.world_mut().observers.journal() {
            journal.answers.push(RecordedAnswer { seat: question.seat, said, asks_details, sealed });
        }
    }

    fn decide(&self, question: &Rc<Question>) -> ScriptResult<(Answer, bool)> {
        self.audit()?;
        if self.world().replay.entries().len() >= MOST_DECISIONS_A_STEP {
            return Err(Problem::new(format!("a turn went on for {MOST_DECISIONS_A_STEP} decisions"))
                .help("something can be repeated for ever; give it a limit for each turn")
                .into());
        }
        let Some(answer) = self.decider().decide(self, question)? else {
            return Err(Halt::Wait(self.host.meter.aside(|| self.pending_choice(question))?.into()));
        };
        let asks_details = self.host.names.questions().has_details && self.decider().asks_details(self, question.seat);
        self.world_mut().replay.add(Entry::Answer { seat: question.seat, answer: answer.clone(), asks_details });
        Ok((answer, asks_details))
    }

    fn pending_choice(&self, question: &Question) -> ScriptResult<Choice> {
        let mut choice = Choice { id: self.question_id(question), ..self.describe(question) };
        for (alternative, option) in choice.options.iter_mut().zip(&question.options) {
            alternative.id = self.option_id(question.seat, option);
        }
        if let Some(menu) = question.menu {
            choice.obstacles = self.obstacles(menu)?;
        }
        Ok(choice)
    }

    /// Checks the system's invariants, in a match that asks for that.
    #[inline]
    pub fn audit(&self) -> ScriptResult<()> {
        if self.world().observers.is_audited() { self.check_invariants() } else { Ok(()) }
    }

    fn check_invariants(&self) -> ScriptResult<()> {
        let rules = self.rules();
        self.host.meter.aside(|| {
            for &invariant in rules.all("invariant") {
                if self.looking(None, || self.consult(invariant, CoreEvent::Check, &[]))?.as_bool() != Some(true) {
                    let broken = Problem::new(format!("{} does not hold", rules.title(invariant)));
                    return Err(broken.at(&rules[invariant].name, "its `on check()` did not return true").into());
                }
            }
            Ok(())
        })
    }

    #[inline]
    fn progress(&self) -> Progress {
        let world = self.world();
        (world.replay.choices_reached(), world.position.chance.position(), self.host.meter.output())
    }

    /// Edits are taken in now, so that the script's own bars see them.
    pub fn begin_menu(&self, seat: Seat, prompt: Value, against: Option<ActionId>) -> ScriptResult<MenuId> {
        if !self.world().activity.is_looking() {
            self.reach_choice()?;
        }
        let menu = Menu {
            seat,
            prompt,
            windows: Default::default(),
            against,
            bars: Vec::new(),
            surcharges: Vec::new(),
            loans: Vec::new(),
            piles: Vec::new(),
            begun_at: Some(self.progress()),
        };
        self.world_mut().scratch.add_menu(menu)
    }

    /// Asks the menu's fighter for a move. `pass` names the option of making none.
    pub fn choose_move(&self, id: MenuId, pass: Option<Value>) -> ScriptResult<Option<ActionId>> {
        let begun_at = self.menu_mut(id).begun_at.take();
        if begun_at != Some(self.progress()) {
            self.reach_choice()?;
        }
        let seat = self.menu(id).seat;
        if self.is_heard(CoreEvent::Offer) {
            self.looking(None, || self.announce(CoreEvent::Offer, &[&seat.into(), &id.into()]).map(drop))?;
        }
        let mut options = self.moves_on(id)?;
        let default = Answer::One(if pass.is_some() { options.len() } else { 0 });
        options.extend(pass.map(Offered::Pass));
        let prompt = self.menu(id).prompt.clone();
        let question =
            Rc::new(Question { menu: Some(id), ..self.question(seat, prompt, Shape::One, options, default) });
        match self.ask(&question)?.index().and_then(|chosen| question.options.get(chosen)) {
            Some(Offered::Move(candidate)) => self.play(self.action_for(id, candidate)).map(Some),
            _ => Ok(None),
        }
    }
}
