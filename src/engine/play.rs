//! A match, driven from outside by `pending` and `answer`.
//!
//! A match keeps its position at the start of the current step and the entries since. To go on,
//! it runs the step again from that position. So no script is ever left waiting, and a match is
//! plain data that is cheap to clone.

use std::rc::Rc;

use super::host::{Cause, Cx, Halt};
use super::setup::seats;
use super::step::step;
use super::world::{Entry, Position, World};
use super::{Answer, Bot, Choice, Edit, Game, Journal, Setup};
use crate::ruleset::CoreEvent;
use crate::state::{Outcome, Seat, State};
use crate::text::{Problem, Problems, Span};

const MOST_TURNS: u32 = 10_000;

/// When a change of rules takes hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    Now,
    NextTurn,
}

#[derive(Clone)]
pub struct Match {
    pub game: Rc<Game>,
    pub setup: Rc<Setup>,
    /// Whether to keep a journal. A match that nobody watches runs faster without.
    pub narrated: bool,
    /// Whether to check the system's invariants throughout.
    pub audited: bool,
    next_game: Option<Rc<Game>>,
    start: Position,
    entries: Vec<Entry>,
    /// Where the step had got to when it last stopped to wait.
    waiting: Option<Rc<Waiting>>,
}

struct Waiting {
    choice: Choice,
    position: Position,
    choices_reached: u32,
    journal: Journal,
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
        self.waiting.as_ref().map(|waiting| &waiting.choice)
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
        self.require_pending()?;
        self.attempt(Some(Entry::Answer { answer, careful }), &[], 0)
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

    /// Moves the match to other rules: at once if the turn so far comes out the same under them,
    /// or else when the next turn begins.
    pub fn change_rules(&mut self, game: &Rc<Game>) -> Result<When, Problems> {
        let seats = seats(game, &self.setup)
            .map_err(|problems| problems.map(|it| it.note("the match in progress needs it")))?;
        self.state().migrate(game.rules.clone(), seats)?;
        match self.retold(game) {
            Some(retold) => *self = retold,
            None => self.next_game = Some(game.clone()),
        }
        Ok(if self.next_game.is_none() { When::Now } else { When::NextTurn })
    }

    /// The step so far, played again under other rules, if nobody could tell the difference.
    fn retold(&self, game: &Rc<Game>) -> Option<Self> {
        let mut retold = Self { next_game: Some(game.clone()), entries: Vec::new(), waiting: None, ..self.clone() };
        retold.take_up_next_game().ok()?;
        let Some(before) = self.waiting.as_deref() else { return Some(retold) };
        let mut answers = before.journal.answers.iter();
        retold.play(&[], 0).ok()?;
        for entry in &self.entries {
            match entry {
                Entry::Answer { careful, .. } => retold.say(&answers.next()?.said, *careful).ok()?,
                Entry::Edit { edit, .. } => retold.edit(edit.clone()).ok()?,
            };
        }
        let after = retold.waiting.as_deref()?;
        let story = |it: &Waiting| {
            let piles: Vec<_> =
                it.position.state.all_piles().map(|pile| it.position.state.cards(pile).size()).collect();
            (
                it.position.state.turn,
                it.choice.seat,
                it.choice.prompt.clone(),
                it.journal.log.clone(),
                it.journal.outcomes.clone(),
                piles,
            )
        };
        (story(before) == story(after) && before.journal.answers == after.journal.answers).then_some(retold)
    }

    fn take_up_next_game(&mut self) -> Result<(), Problems> {
        if let Some(game) = self.next_game.take() {
            self.start.state = self.start.state.migrate(game.rules.clone(), seats(&game, &self.setup)?)?;
            self.game = game;
        }
        Ok(())
    }

    fn attempt(&mut self, entry: Option<Entry>, bots: &[Option<Bot>], budget: u64) -> Result<Journal, Problems> {
        let mut next = self.clone();
        next.entries.extend(entry);
        let journal = next.run(bots.into(), budget)?;
        *self = next;
        Ok(journal)
    }

    fn run(&mut self, bots: Rc<[Option<Bot>]>, budget: u64) -> Result<Journal, Problems> {
        let mut news = Journal::default();
        let mut world =
            World { bots, budget, first: self.setup.first, audited: self.audited, ..World::at(self.start.clone()) };
        world.entries = std::mem::take(&mut self.entries);
        while self.start.state.outcome.is_none() {
            world.journal = self.narrated.then(Journal::default);
            let halt = self.game.run(&mut world, |cx| step(cx, &self.setup)).err();
            let journal = world.journal.take().unwrap_or_default();
            news.add_news(
                self.waiting.take().as_deref().map_or(&Journal::default(), |waiting| &waiting.journal),
                &journal,
            );
            match halt {
                Some(Halt::Fault(fault)) if fault.cause == Cause::Refusal || self.setup.errand.is_some() => {
                    return Err(fault.problem.into());
                }
                Some(Halt::Fault(fault)) => {
                    return Err(fault
                        .problem
                        .note(format!("`--seed {}` and the same choices repeat it", self.setup.seed))
                        .into());
                }
                Some(Halt::Wait(choice)) => {
                    let World { position, choices_reached, entries, .. } = world;
                    self.waiting = Some(Rc::new(Waiting { choice: *choice, position, choices_reached, journal }));
                    self.entries = entries;
                    break;
                }
                Some(Halt::StepEnds) | None => self.begin_next_step(&mut world)?,
            }
        }
        Ok(news)
    }

    fn begin_next_step(&mut self, world: &mut World) -> Result<(), Problems> {
        let state = &mut world.position.state;
        state.turn += u32::from(state.outcome.is_none());
        if state.turn > MOST_TURNS {
            let problem = Problem::new(format!("the match has not ended after {MOST_TURNS} turns"));
            return Err(problem.help("give the system a turn limit that ends in a draw").into());
        }
        self.start.clone_from(&world.position);
        // Rules that would strand something gained since they were accepted wait for it to go.
        if let Some(game) = self.next_game.clone() {
            match self.take_up_next_game() {
                Ok(()) => world.position = self.start.clone(),
                Err(_) => self.next_game = Some(game),
            }
        }
        world.clear_step();
        Ok(())
    }
}
