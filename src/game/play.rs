//! A match, driven from outside by `pending` and `answer`.
//!
//! A match keeps its position at the start of the current step and the entries since. To go on,
//! it runs the step again from that position. So no script is ever left waiting, and a match is
//! plain data that is cheap to clone.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::loaded::Game;
use super::seats::seats;
use super::step::step;
use crate::dice::{Chance, mix};
use crate::record::{Answer, Arrival, Choice, Edit, Entries, Entry, Journal, MatchStats, Position, Setup};
use crate::ruleset::CoreEvent;
use crate::runtime::{Cause, Cx, Decider, Halt, Nobody, Observers, Replay, World};
use crate::state::{Outcome, Seat, State};
use crate::text::{Problem, Problems, Span, unquoted};

const MOST_TURNS: u32 = 10_000;

#[derive(Clone)]
pub struct Match {
    pub game: Rc<Game>,
    pub setup: Rc<Setup>,
    /// Whether to keep a journal. It makes no difference to what happens.
    pub keeps_journal: bool,
    /// Whether to check the system's invariants throughout.
    pub audited: bool,
    /// What the finished steps add up to, if the match is being measured.
    pub stats: Option<MatchStats>,
    pub(super) next_game: Option<Rc<Game>>,
    pub(super) start: Position,
    pub(super) entries: Entries,
    pub(super) waiting: Option<Rc<Waiting>>,
}

/// Where the step had got to when it last stopped to wait.
pub(super) struct Waiting {
    pub choice: Rc<Choice>,
    pub position: Position,
    /// How many entries it had then.
    entries: usize,
    choices_reached: u32,
    sealed_at: usize,
}

impl Match {
    /// A match in which nothing has happened yet.
    pub fn new(game: &Rc<Game>, setup: Setup) -> Result<Self, Problems> {
        let state = State::new(game.rules.clone(), seats(game, &setup, &State::default())?);
        let mut start =
            Position { first: setup.first, first_wins_ties: setup.first_wins_ties, ..Position::new(state, setup.seed) };
        start.state.restore(&setup.carry);
        start.chance.force(&setup.dice);
        start.chance.is_by_hand = setup.rolls_by_hand;
        Ok(Self {
            game: game.clone(),
            setup: Rc::new(setup),
            keeps_journal: true,
            audited: false,
            stats: None,
            next_game: None,
            start,
            entries: Entries::default(),
            waiting: None,
        })
    }

    pub fn position(&self) -> &Position {
        self.waiting.as_ref().map_or(&self.start, |waiting| &waiting.position)
    }

    pub fn state(&self) -> &State {
        &self.position().state
    }

    pub fn chance(&self) -> &Chance {
        &self.position().chance
    }

    pub fn decisions(&self) -> u64 {
        self.position().decisions
    }

    pub fn pending(&self) -> Option<&Choice> {
        self.waiting.as_ref().map(|waiting| &*waiting.choice)
    }

    pub fn waits_for_die(&self) -> bool {
        self.pending().is_some_and(|choice| choice.die.is_some())
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.state().outcome.as_ref()
    }

    /// The same for two moments of one match that would go on alike, chance aside.
    pub fn fingerprint(&self) -> u64 {
        let answers = self.entries.iter_back().map(|entry| match entry {
            Entry::Answer { answer, .. } => FxBuildHasher.hash_one(answer),
            Entry::Edit { at_choice, .. } => (*at_choice).into(),
        });
        answers.fold(self.start.state.fingerprint(), mix)
    }

    /// Those of the present step.
    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    /// The pending choice and, if it is secret, how many entries came before the secret choices began.
    pub fn pending_since(&self) -> Result<(&Rc<Choice>, Option<usize>), Problem> {
        let waiting = self.require_pending()?;
        Ok((&waiting.choice, waiting.choice.is_sealed.then_some(waiting.sealed_at)))
    }

    fn require_pending(&self) -> Result<&Waiting, Problem> {
        self.waiting.as_deref().ok_or_else(|| Problem::new("the match is over"))
    }

    /// Answers the pending choice. A player who `asks_details` is then asked about payment and the like.
    /// This and the other ways forward return what happened, and change nothing on failure.
    pub fn answer(&mut self, answer: Answer, asks_details: bool) -> Result<Journal, Problems> {
        let seat = self.require_pending()?.choice.seat;
        self.advance(Some(Entry::Answer { seat, answer, asks_details }), Rc::new(Nobody))
    }

    /// As [`Match::answer`], in words.
    pub fn say(&mut self, said: &str, asks_details: bool) -> Result<Journal, Problems> {
        self.answer(self.require_pending()?.choice.read(said)?, asks_details)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<Journal, Problems> {
        let at_choice = self.require_pending()?.choices_reached;
        self.advance(Some(Entry::Edit { at_choice, edit }), Rc::new(Nobody))
    }

    /// Reads `Wolf with Goblin`.
    pub fn read_arrival(&self, text: &str) -> Result<Edit, Problem> {
        let unfit = || Problem::new("write `join FIGHTER with ALLY`").help("the ally is someone already in the fight");
        self.setup.task.is_none().then_some(()).ok_or_else(|| Problem::new("there is no fight to join"))?;
        if self.state().turn == 0 {
            return Err(Problem::new("the fight is still being set up").help("they can join from its first turn on"));
        }
        let at = text.to_ascii_lowercase().rfind(" with ").ok_or_else(unfit)?;
        let rules = &self.game.rules;
        let fighter = rules.name(rules.require_fighter(unquoted(text[..at].trim()))?).to_owned();
        let ally = unquoted(text[at + " with ".len()..].trim()).to_owned();
        Ok(Edit::Join(Arrival { record: self.setup.carry.member(&fighter).cloned(), fighter, ally }))
    }

    /// The value of a line of rhai, or none if it would change the match.
    pub fn peek(&self, script: &Span, me: Seat) -> Result<Option<String>, Problems> {
        let evaluate = |cx: &Cx| cx.looking(None, || cx.evaluate(script, me).map(|value| cx.show(&value)));
        match self.game.query(self.position(), evaluate).0 {
            Ok(shown) => Ok(Some(shown)),
            Err(Halt::Fault(fault)) if fault.cause != Cause::WantedToWrite => Err(fault.problem.into()),
            Err(_) => Ok(None),
        }
    }

    /// The lines that the system draws under the board, such as a map.
    pub fn picture(&self, viewer: Option<Seat>) -> Result<Vec<String>, Problem> {
        match self.game.query(self.position(), |cx| cx.looking(viewer, || cx.announce(CoreEvent::Depict, &[]))) {
            (Err(Halt::Fault(fault)), _) => Err(fault.problem),
            (_, notes) => Ok(notes.captions),
        }
    }

    /// Takes an entry, and plays on until the match ends or the decider leaves a question open.
    pub fn advance(&mut self, entry: Option<Entry>, decider: Rc<dyn Decider>) -> Result<Journal, Problems> {
        let mut next = self.clone();
        next.entries.extend(entry);
        let news = next.run(self.waiting.as_ref().map(|waiting| waiting.entries), &decider)?;
        *self = next;
        Ok(news)
    }

    /// Plays a copy from the start of this step, with other entries. Its journal begins when the decider
    /// unmutes it. Rules that wait for the next turn are left out.
    pub fn branch(
        &self,
        entries: Entries,
        decider: Rc<dyn Decider>,
        keeps_journal: bool,
    ) -> Result<(Self, Journal), Problems> {
        let (game, setup, start) = (self.game.clone(), self.setup.clone(), self.start.clone());
        let mut branch = Self {
            game,
            setup,
            keeps_journal,
            audited: false,
            stats: None,
            next_game: None,
            start,
            entries,
            waiting: None,
        };
        let news = branch.run(Some(usize::MAX), &decider)?;
        Ok((branch, news))
    }

    /// The journal leaves out what comes before `told` entries have been used.
    pub(super) fn run(&mut self, told: Option<usize>, decider: &Rc<dyn Decider>) -> Result<Journal, Problems> {
        let mut world = World::at(self.start.clone());
        world.replay = Replay::of(self.entries.to_vec());
        world.observers = Observers::default()
            .with_journal(self.keeps_journal)
            .muted_until(told)
            .with_stats(self.stats.as_ref().map(MatchStats::for_a_step), self.game.rules.guide.health)
            .with_audit(self.audited);
        self.waiting = None;
        // Where no step is played twice, its start need not be kept.
        let runs_to_end = self.next_game.is_none() && decider.runs_to_end(&self.start.state);
        let first_step = self.start.state.turn;
        while world.position.state.outcome.is_none() {
            match self.game.host.run(&mut world, decider, |cx| step(cx, &self.game, &self.setup)) {
                Err(Halt::Fault(fault)) if fault.cause == Cause::Refusal || self.setup.task.is_some() => {
                    return Err(fault.problem.into());
                }
                Err(Halt::Fault(fault)) => {
                    let seed = self.setup.seed;
                    return Err(fault.problem.note(format!("`--seed {seed}` and the same choices repeat it")).into());
                }
                Err(Halt::Wait(choice)) => return Ok(self.wait(*choice, *world)),
                Ok(()) | Err(Halt::StepEnds) => self.end_step(&mut world)?,
            }
            if decider.has_seen_enough(world.position.state.turn - first_step) {
                break;
            }
            if !runs_to_end {
                self.begin_next_step(&mut world);
            }
        }
        self.start = world.position;
        Ok(world.observers.take_journal())
    }

    fn wait(&mut self, choice: Choice, World { position, replay, mut observers, .. }: World) -> Journal {
        self.entries.extend(replay.entries()[self.entries.len()..].iter().cloned());
        let (choices_reached, sealed_at) = (replay.choices_reached(), replay.sealed_at());
        let entries = self.entries.len();
        self.waiting = Some(Rc::new(Waiting { choice: choice.into(), position, entries, choices_reached, sealed_at }));
        observers.take_journal()
    }

    fn end_step(&mut self, world: &mut World) -> Result<(), Problems> {
        let state = &mut world.position.state;
        state.turn += u32::from(state.outcome.is_none());
        if state.turn > MOST_TURNS {
            let problem = Problem::new(format!("the match has not ended after {MOST_TURNS} turns"));
            return Err(problem.help("give the system a turn limit that ends in a draw").into());
        }
        if let Some((whole, step)) = self.stats.as_mut().zip(world.observers.stats()) {
            whole.absorb(step);
        }
        self.entries = Entries::default();
        world.clear_step();
        Ok(())
    }

    fn begin_next_step(&mut self, world: &mut World) {
        self.start.clone_from(&world.position);
        // Rules that would strand something gained since they were accepted wait for it to go.
        if let Some(game) = self.next_game.clone()
            && self.take_up(game).is_ok()
        {
            world.position = self.start.clone();
        }
    }

    /// Moves the start of the step to other rules.
    pub(super) fn take_up(&mut self, game: Rc<Game>) -> Result<(), Problems> {
        self.start.state =
            self.start.state.migrate(game.rules.clone(), seats(&game, &self.setup, &self.start.state)?)?;
        (self.game, self.next_game) = (game, None);
        Ok(())
    }
}
