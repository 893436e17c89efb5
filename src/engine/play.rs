//! A match, driven from outside by `pending` and `answer`.
//!
//! A match keeps its position at the start of the current step and the entries since. To go on,
//! it runs the step again from that position. So no script is ever left waiting, and a match is
//! plain data that is cheap to clone.

use std::rc::Rc;

use super::host::{Cause, Cx, Halt};
use super::setup::seats;
use super::step::{MOST_TURNS, steps};
use super::suppose::{Stage, Supposing};
use super::world::{Entry, Position, World};
use super::{Answer, Bot, Choice, Edit, Game, Journal, Setup, Supposition, Tally};
use crate::ruleset::CoreEvent;
use crate::state::{Outcome, Seat, State};
use crate::text::{Problem, Problems, Span};

#[derive(Clone)]
pub struct Match {
    pub game: Rc<Game>,
    pub setup: Rc<Setup>,
    /// Whether to keep a journal. A match that nobody watches runs faster without.
    pub narrated: bool,
    /// Whether to check the system's invariants throughout.
    pub audited: bool,
    /// What the finished steps add up to, if the match is being measured.
    pub tally: Option<Tally>,
    pub(super) next_game: Option<Rc<Game>>,
    pub(super) start: Position,
    pub(super) entries: Vec<Entry>,
    /// Where the step had got to when it last stopped to wait.
    pub(super) waiting: Option<Rc<Waiting>>,
}

pub(super) struct Waiting {
    pub choice: Rc<Choice>,
    pub position: Position,
    pub journal: Journal,
    choices_reached: u32,
    sealed_at: usize,
}

impl Match {
    /// A match in which nothing has happened yet; [`Match::play`] sets it going.
    pub fn new(game: &Rc<Game>, setup: Setup) -> Result<Self, Problems> {
        let mut start = Position::new(State::new(game.rules.clone(), seats(game, &setup)?), setup.seed);
        start.state.restore(&setup.carry);
        start.chance.force(&setup.dice);
        let (game, setup) = (game.clone(), Rc::new(setup));
        Ok(Self {
            game,
            setup,
            narrated: true,
            audited: false,
            tally: None,
            next_game: None,
            start,
            entries: Vec::new(),
            waiting: None,
        })
    }

    fn position(&self) -> &Position {
        self.waiting.as_ref().map_or(&self.start, |waiting| &waiting.position)
    }

    pub fn state(&self) -> &State {
        &self.position().state
    }

    pub fn chance(&self) -> &crate::dice::Chance {
        &self.position().chance
    }

    pub fn decisions(&self) -> u64 {
        self.position().decisions
    }

    pub fn pending(&self) -> Option<&Choice> {
        self.waiting.as_ref().map(|waiting| &*waiting.choice)
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.state().outcome.as_ref()
    }

    fn require_pending(&self) -> Result<&Waiting, Problem> {
        self.waiting.as_deref().ok_or_else(|| Problem::new("the match is over"))
    }

    /// Lets each side's bot decide, up to `budget` times, until the match ends or needs someone
    /// else. This and the other ways forward return what happened, and change nothing on failure.
    pub fn play(&mut self, bots: &[Option<Bot>], budget: u64) -> Result<Journal, Problems> {
        self.attempt(None, bots, budget)
    }

    /// Answers the pending choice. A `careful` player is then asked about payment and the like.
    pub fn answer(&mut self, answer: Answer, careful: bool) -> Result<Journal, Problems> {
        let seat = self.require_pending()?.choice.seat;
        self.attempt(Some(Entry::Answer { seat, answer, careful }), &[], 0)
    }

    /// As [`Match::answer`], in words.
    pub fn say(&mut self, said: &str, careful: bool) -> Result<Journal, Problems> {
        self.answer(self.require_pending()?.choice.read(said)?, careful)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Journal, Problems> {
        let at_choice = self.require_pending()?.choices_reached;
        self.attempt(Some(Entry::Edit { at_choice, edit }), &[], 0)
    }

    /// The value of a line of rhai, or none if it would change the match.
    pub fn peek(&self, script: &Span, me: Seat) -> Result<Option<String>, Problems> {
        let mut world = World::at(self.position().clone());
        let evaluate = |cx: Cx| cx.looking(None, || cx.evaluate(script, me).map(|value| cx.show(&value)));
        match self.game.run(&mut world, evaluate) {
            Ok(shown) => Ok(Some(shown)),
            Err(Halt::Fault(fault)) if fault.cause != Cause::WantedToWrite => Err(fault.problem.into()),
            Err(_) => Ok(None),
        }
    }

    /// The lines that the system draws under the board, such as a map.
    pub fn picture(&self, viewer: Option<Seat>) -> Result<Vec<String>, Problem> {
        let mut world = World::at(self.position().clone());
        match self.game.run(&mut world, |cx| cx.looking(viewer, || cx.announce(CoreEvent::Depict, || []))) {
            Err(Halt::Fault(fault)) => Err(fault.problem),
            _ => Ok(world.captions),
        }
    }

    /// Plays on from the pending choice in a world that the chooser cannot tell from this one. Gives
    /// none if they could. The match is left as it is.
    pub fn suppose(
        &self,
        supposition: &Supposition,
        bots: &[Option<Bot>],
        narrated: bool,
    ) -> Result<Option<(Self, Journal)>, Problems> {
        let waiting = self.require_pending()?;
        // Rules that wait for the next turn are left out, because the bots belong to the present ones.
        let mut supposed =
            Self { narrated, audited: false, tally: None, next_game: None, waiting: None, ..self.clone() };
        let reopened_from = waiting.choice.is_sealed.then_some(waiting.sealed_at);
        let side = |seat: Seat| self.state().side(seat);
        for entry in supposed.entries.split_off(reopened_from.unwrap_or(self.entries.len())) {
            supposed.entries.extend(match entry {
                Entry::Answer { seat, .. } => (side(seat) == side(waiting.choice.seat)).then_some(entry),
                // The others may now be asked more or less often, so an edit comes as soon as it can.
                Entry::Edit { edit, .. } => Some(Entry::Edit { at_choice: 0, edit }),
            });
        }
        let supposing = || Supposing {
            supposition: supposition.clone(),
            choice: waiting.choice.clone(),
            truth: waiting.position.state.clone(),
            reopened_from,
            stage: Stage::Replaying,
        };
        let (supposed, world, news) = supposed.run_soundly(bots, u64::MAX, || Some(supposing().into()))?;
        Ok(world.supposing.is_some_and(|it| it.stage == Stage::Arrived).then_some((supposed, news)))
    }

    fn attempt(&mut self, entry: Option<Entry>, bots: &[Option<Bot>], budget: u64) -> Result<Journal, Problems> {
        let mut next = self.clone();
        next.entries.extend(entry);
        let (mut next, mut world, mut news) = next.run_soundly(bots, budget, || None)?;
        while let Some((seat, iterations)) = next.search_due(bots).filter(|_| world.budget > 0) {
            next.entries.push(Entry::Answer { seat, answer: next.search(iterations)?, careful: false });
            let later;
            (next, world, later) = next.run_soundly(bots, world.budget - 1, || None)?;
            news.add_news(&Journal::default(), &later);
        }
        *self = next;
        Ok(news)
    }

    fn search_due(&self, bots: &[Option<Bot>]) -> Option<(Seat, u32)> {
        let seat = self.pending()?.seat;
        if let Some(Bot::Search(iterations)) = bots.get(self.state().side(seat))? {
            Some((seat, *iterations))
        } else {
            None
        }
    }

    /// Runs a copy of the match: in a hurry if nobody is watching, and at the usual pace if that fails.
    fn run_soundly(
        &self,
        bots: &[Option<Bot>],
        budget: u64,
        supposing: impl Fn() -> Option<Box<Supposing>>,
    ) -> Result<(Self, World, Journal), Problems> {
        let run = |is_hurried: bool| {
            let mut next = self.clone();
            let mut world = World {
                bots: bots.into(),
                budget,
                is_hurried,
                supposing: supposing(),
                first: self.setup.first,
                audited: self.audited,
                tally: self.tally.as_ref().map(Tally::for_a_step),
                entries: std::mem::take(&mut next.entries),
                ..World::at(self.start.clone())
            };
            let news = next.run(&mut world)?;
            Ok((next, world, news))
        };
        if self.narrated { run(false) } else { run(true).or_else(|_: Problems| run(false)) }
    }

    /// Plays to the end with linked scripts and no second try, to show that they need none.
    #[cfg(test)]
    pub fn play_linked(&mut self, bots: &[Option<Bot>]) -> Result<(), Problems> {
        self.narrated = false;
        let world = World::at(self.start.clone());
        self.run(&mut World { bots: bots.into(), budget: u64::MAX, is_hurried: true, ..world }).map(drop)
    }

    fn run(&mut self, world: &mut World) -> Result<Journal, Problems> {
        let (mut news, first_step) = (Journal::default(), self.start.state.turn);
        // Where bots answer everything no step is played twice, so its start need not be kept.
        let answers_inline = |side: usize| world.bots.get(side).copied().flatten().is_some_and(Bot::answers_inline);
        let is_unbroken = world.budget == u64::MAX
            && self.next_game.is_none()
            && (0..self.state().sides().max(1)).all(answers_inline);
        while world.position.state.outcome.is_none() {
            world.journal = self.narrated.then(Journal::default);
            let halt = self.game.run(world, |cx| steps(cx, &self.setup, is_unbroken)).err();
            let (told, journal) = (self.waiting.take(), world.journal.take());
            if let Some(journal) = &journal {
                news.add_news(told.as_deref().map_or(&Journal::default(), |waiting| &waiting.journal), journal);
            }
            match halt {
                Some(Halt::Fault(fault)) if fault.cause == Cause::Refusal || self.setup.errand.is_some() => {
                    return Err(fault.problem.into());
                }
                Some(Halt::Fault(fault)) => {
                    let seed = self.setup.seed;
                    return Err(fault.problem.note(format!("`--seed {seed}` and the same choices repeat it")).into());
                }
                Some(Halt::Wait(choice)) => {
                    self.entries = std::mem::take(&mut world.entries);
                    self.waiting = Some(Rc::new(Waiting {
                        choice: choice.into(),
                        position: world.position.clone(),
                        choices_reached: world.choices_reached,
                        sealed_at: world.sealed_at,
                        journal: journal.unwrap_or_default(),
                    }));
                    return Ok(news);
                }
                Some(Halt::StepEnds) | None => self.end_step(world)?,
            }
            if !is_unbroken {
                self.begin_next_step(world);
            }
            if world.supposing.as_ref().is_some_and(|it| it.is_over(world.position.state.turn - first_step)) {
                break;
            }
        }
        self.start.clone_from(&world.position);
        Ok(news)
    }

    fn end_step(&mut self, world: &mut World) -> Result<(), Problems> {
        let state = &mut world.position.state;
        state.turn += u32::from(state.outcome.is_none());
        if state.turn > MOST_TURNS {
            let problem = Problem::new(format!("the match has not ended after {MOST_TURNS} turns"));
            return Err(problem.help("give the system a turn limit that ends in a draw").into());
        }
        if let Some((whole, step)) = self.tally.as_mut().zip(world.tally.as_mut()) {
            whole.absorb(step);
        }
        world.clear_step();
        Ok(())
    }

    fn begin_next_step(&mut self, world: &mut World) {
        self.start.clone_from(&world.position);
        // Rules that would strand something gained since they were accepted wait for it to go.
        if let Some(game) = self.next_game.clone() {
            match self.take_up_next_game() {
                Ok(()) => world.position = self.start.clone(),
                Err(_) => self.next_game = Some(game),
            }
        }
    }
}
