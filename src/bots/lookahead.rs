//! What might come of the pending choice, as far as the one who must make it can tell.
//!
//! The step is replayed up to the choice. There the cards that the chooser cannot see are dealt
//! again and chance is replaced, so nothing that follows depends on a secret.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::bot::Bot;
use super::inline::{self, Players};
use super::learned::{appraise, reward};
use crate::dice::{BotChance, Chance};
use crate::game::Match;
use crate::record::{Answer, Choice, Edit, Entries, Entry, Journal};
use crate::runtime::{Cx, Decider, Halt, Mode, Question, ScriptResult, World};
use crate::state::{Pile, Seat, State};
use crate::text::{Problems, printable};

/// One way that things might go.
#[derive(Clone)]
pub struct Lookahead {
    pub opening: Opening,
    /// Deals the unseen cards, and then stands in for the match's own chance.
    pub chance: Chance,
    pub horizon: Horizon,
}

/// What the chooser does first.
#[derive(Clone)]
pub enum Opening {
    Answer(Answer),
    /// Something done at the choice without answering it. Nothing is played after it.
    Edit(Edit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// Until the chooser is to pick another such move, or the step ends. On the way their bot picks from
    /// other menus, and their other questions take their defaults.
    Move,
    /// To the end of this step and so many more.
    Steps(u32),
    /// To the chooser's first question after so many steps have begun, where their policy appraises the position.
    Appraisal(u32),
}

/// Decides in a copy of the match, from the start of its step to the horizon.
struct Looking {
    opening: Opening,
    chance: RefCell<Chance>,
    horizon: Horizon,
    players: Players,
    choice: Rc<Choice>,
    /// The true position at the choice.
    truth: State,
    /// From which entry on the other sides' secret choices are made afresh.
    reopened_from: Option<usize>,
    stage: Cell<Stage>,
    appraisal: Cell<Option<f32>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    Replaying,
    Redealt,
    Arrived,
    /// With these cards the script would have asked something else, so the chooser can rule them out.
    Contradicted,
}

impl Match {
    /// Plays on from the pending choice in a world that the chooser cannot tell from this one. Gives
    /// none if they could. The match is left as it is.
    pub fn look_ahead(
        &self,
        lookahead: &Lookahead,
        bots: &[Option<Bot>],
        keeps_journal: bool,
    ) -> Result<Option<(Self, Journal)>, Problems> {
        let (looking, played) = self.suppose(lookahead, bots, keeps_journal)?;
        Ok((looking.stage.get() == Stage::Arrived).then_some(played))
    }

    /// The same, for the chooser's chance of winning as their policy sees it at the horizon.
    pub(super) fn appraise_ahead(&self, lookahead: &Lookahead, bots: &[Option<Bot>]) -> Result<Option<f64>, Problems> {
        let (looking, (ended, _)) = self.suppose(lookahead, bots, false)?;
        let (side, bot) = (self.state().side(looking.choice.seat), looking.chooser());
        let is_small = matches!(bot, Some(Bot::Learned(policy)) if policy.is_small);
        let worth = ended.outcome().map(|outcome| reward(outcome, side, is_small)).or(looking.appraisal.get());
        Ok(worth.filter(|_| looking.stage.get() == Stage::Arrived).map(f64::from))
    }

    fn suppose(
        &self,
        Lookahead { opening, chance, horizon }: &Lookahead,
        bots: &[Option<Bot>],
        keeps_journal: bool,
    ) -> Result<(Rc<Looking>, (Self, Journal)), Problems> {
        let (choice, reopened_from) = self.pending_since()?;
        let entries = reopened_from.map_or_else(|| self.entries().clone(), |at| self.without_secrets(at, choice.seat));
        let looking = Rc::new(Looking {
            opening: opening.clone(),
            chance: chance.clone().into(),
            horizon: *horizon,
            players: Players::new(bots, u64::MAX),
            choice: choice.clone(),
            truth: self.state().clone(),
            reopened_from,
            stage: Stage::Replaying.into(),
            appraisal: None.into(),
        });
        Ok((looking.clone(), self.branch(entries, looking, keeps_journal)?))
    }

    /// The step's entries, less the other sides' answers from `sealed_at` on.
    fn without_secrets(&self, sealed_at: usize, viewer: Seat) -> Entries {
        let (state, mut known) = (self.state(), Entries::default());
        known.extend(self.entries().to_vec().into_iter().enumerate().filter_map(|(at, entry)| match entry {
            _ if at < sealed_at => Some(entry),
            Entry::Answer { seat, .. } => {
                (seat == state.table() || state.side(seat) == state.side(viewer)).then_some(entry)
            }
            // The others may now be asked more or less often, so an edit comes as soon as it can.
            Entry::Edit { edit, .. } => Some(Entry::Edit { at_choice: 0, edit }),
        }));
        known
    }
}

impl Decider for Looking {
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        self.players.decide(cx, question)
    }

    fn asks_details(&self, cx: &Cx, seat: Seat) -> bool {
        self.players.asks_details(cx, seat)
    }

    fn takes_blame_for(&self, pile: Pile) -> bool {
        let is_supposed = !self.truth.can_see(self.choice.seat, pile);
        is_supposed.then(|| self.stage.set(Stage::Contradicted)).is_some()
    }

    fn runs_to_end(&self, state: &State) -> bool {
        self.players.runs_to_end(state)
    }

    fn overrule(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        let is_own = cx.state().side(question.seat) == self.truth.side(self.choice.seat);
        if self.stage.get() == Stage::Arrived {
            return match self.horizon {
                Horizon::Move if is_own && question.menu.is_none() => Ok(Some(question.default.clone())),
                Horizon::Move if is_own && self.is_next_move(cx, question) => Err(Halt::StepEnds),
                Horizon::Appraisal(steps) if is_own && cx.state().turn >= self.truth.turn + steps => {
                    self.appraise(cx, question)
                }
                _ => Ok(None),
            };
        }
        let (is_reopened, bot, fits_record) = {
            let world = cx.world();
            let is_reopened =
                world.activity.is_sealed() && self.reopened_from.is_some_and(|at| world.replay.replayed() >= at);
            let fits = |entry: &Entry| matches!(entry, Entry::Answer { answer, .. } if question.takes(answer));
            (is_reopened, self.players.bot_for(&self.truth, question.seat), world.replay.remaining().first().map(fits))
        };
        match (bot.filter(|_| is_reopened && !is_own), fits_record) {
            (Some(bot), _) => {
                let seed = self.chance.borrow_mut().fresh_seed();
                inline::answer(cx, bot, question, || Chance::new(seed), BotChance(seed)).map(Some)
            }
            (_, Some(true)) => Ok(None),
            (_, None) if self.is_the_choice(cx, question) => self.arrive(cx),
            _ => {
                self.stage.set(Stage::Contradicted);
                Err(Halt::StepEnds)
            }
        }
    }

    /// A reopened choice must be made from the cards as they are supposed to be.
    fn on_seal(&self, world: &mut World) {
        if self.reopened_from == Some(world.replay.replayed()) && self.truth.has_same_cards(&world.position.state) {
            self.redeal(world);
        }
    }

    /// A script that reads unseen cards may keep them in a variable, which a later redeal would not
    /// reach. So the redeal comes now, if no card moves and nobody else decides before the choice.
    fn before_reading(&self, world: &mut World, pile: Pile) {
        let (state, viewer) = (&world.position.state, self.choice.seat);
        let is_own = |entry: &Entry| matches!(entry, Entry::Answer { seat, .. } if *seat == viewer);
        if self.stage.get() == Stage::Replaying
            && !state.can_see(viewer, pile)
            && self.truth.has_same_cards(state)
            && world.replay.remaining().iter().all(is_own)
        {
            self.redeal(world);
        }
    }

    fn has_seen_enough(&self, steps: u32) -> bool {
        self.stage.get() != Stage::Arrived
            || match self.horizon {
                Horizon::Move => true,
                Horizon::Steps(more) => steps > more,
                Horizon::Appraisal(_) => self.appraisal.get().is_some(),
            }
    }
}

impl Looking {
    fn chooser(&self) -> Option<&Bot> {
        self.players.bot_for(&self.truth, self.choice.seat)
    }

    fn appraise(&self, cx: &Cx, question: &Question) -> ScriptResult<Option<Answer>> {
        match self.chooser() {
            Some(Bot::Learned(policy)) if question.seat != self.truth.table() => {
                self.appraisal.set(Some(appraise(cx, policy, question)));
                Err(Halt::StepEnds)
            }
            _ => Ok(None),
        }
    }

    fn redeal(&self, world: &mut World) {
        if self.stage.get() == Stage::Replaying {
            self.stage.set(Stage::Redealt);
            world.position.state.redeal(self.choice.seat, &mut self.chance.borrow_mut());
        }
    }

    fn arrive(&self, cx: &Cx) -> ScriptResult<Option<Answer>> {
        {
            let world = &mut **cx.world_mut();
            self.redeal(world);
            self.stage.set(Stage::Arrived);
            // How many decisions there have been can itself give a secret away.
            (world.position.decisions, world.position.asks_details) = (0, 0);
            world.position.chance = self.chance.borrow().clone();
            world.observers.unmute();
        }
        match &self.opening {
            Opening::Answer(answer) => Ok(Some(answer.clone())),
            Opening::Edit(edit) => {
                cx.world_mut().activity.enter(Mode::Play);
                cx.apply(edit).and(Err(Halt::StepEnds))
            }
        }
    }

    /// Whether a menu is the next of its sort: one with a window in common. After a detail of a move,
    /// any that answers nothing is.
    fn is_next_move(&self, cx: &Cx, question: &Question) -> bool {
        let Some(menu) = question.menu.map(|menu| cx.menu(menu)) else { return false };
        match self.choice.windows.as_slice() {
            [] => menu.against.is_none(),
            windows => menu.windows.iter().any(|window| windows.contains(window)),
        }
    }

    /// The chooser has read the prompt too, and it may have shown them a card.
    fn is_the_choice(&self, cx: &Cx, question: &Question) -> bool {
        let choice = &self.choice;
        (choice.seat, choice.shape, choice.options.len()) == (question.seat, question.shape, question.options.len())
            && choice.id == cx.question_id(question)
            && choice.prompt == printable(&cx.show(&question.prompt))
    }
}
