//! Each thing done to a match makes a new moment. Undo and redo only move between moments, so
//! they restore everything: the position, chance and the rules.

use std::rc::Rc;

use super::{Campaign, Player, Rulebook};
use crate::bots::Bot;
use crate::game::{Game, Match, When};
use crate::learning::Trainer;
use crate::record::{Edit, Journal, Line, Setup, Severity};
use crate::state::Seat;
use crate::text::{Problem, Problems};

/// What led to a moment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Act {
    Begin,
    Answer {
        seat: Seat,
        said: String,
        asks_details: bool,
    },
    Edit(Edit),
    /// The rules became those of the moment.
    Rules,
}

#[derive(Clone)]
pub struct Moment {
    pub act: Act,
    pub rulebook: Rc<Rulebook>,
    /// The rulebook, loaded. The match may finish its turn under older rules.
    pub game: Rc<Game>,
    pub fight: Option<Match>,
    pub players: Rc<[Player]>,
    pub campaign: Option<Rc<Campaign>>,
    pub news: Rc<Journal>,
}

impl Moment {
    fn waits_for_die(&self) -> bool {
        self.fight.as_ref().is_some_and(Match::waits_for_die)
    }

    fn player(&self, seat: Seat) -> &Player {
        let side = self.fight.as_ref().map(|fight| fight.state().side(seat));
        side.and_then(|side| self.players.get(side)).unwrap_or(&Player::Human)
    }
}

/// Stands for one moment, and is equal to no other's.
pub struct Bookmark(Rc<Journal>);

impl PartialEq for Bookmark {
    fn eq(&self, other: &Self) -> bool {
        // Each moment is made with a journal of its own.
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone)]
pub struct Session {
    moments: Vec<Moment>,
    /// The present moment. Those after it can be redone.
    now: usize,
}

impl Session {
    /// Rules, with no match yet.
    pub fn open(rulebook: Rulebook) -> Result<Self, Problems> {
        let game = Game::load(&rulebook.recipe())?;
        let moment = Moment {
            act: Act::Begin,
            rulebook: rulebook.into(),
            game,
            fight: None,
            players: Rc::new([]),
            campaign: None,
            news: Rc::default(),
        };
        Ok(Self { moments: vec![moment], now: 0 })
    }

    /// A new match under the present rules, run up to its first decision.
    pub fn start(&self, setup: Setup, players: Vec<Player>) -> Result<Self, Problems> {
        self.start_with(Match::new(self.game(), setup)?, players)
    }

    pub fn start_with(&self, mut fight: Match, players: Vec<Player>) -> Result<Self, Problems> {
        let news = fight.play(&[], 0)?;
        let moment =
            self.settled(Moment { act: Act::Begin, players: players.into(), ..self.now().clone() }, fight, news)?;
        // In a campaign one match leads to the next, and undo can go back through them.
        if self.campaign().is_none() {
            return Ok(Self { moments: vec![moment], now: 0 });
        }
        let mut continued = self.clone();
        continued.push(moment);
        Ok(continued)
    }

    /// Makes everything so far part of a campaign.
    pub fn adopt(&mut self, campaign: &Rc<Campaign>) {
        self.moments.iter_mut().for_each(|moment| moment.campaign = Some(campaign.clone()));
    }

    pub fn players(&self) -> &[Player] {
        &self.now().players
    }

    pub fn now(&self) -> &Moment {
        &self.moments[self.now]
    }

    /// The moments of the present match, up to the present one.
    pub fn history(&self) -> &[Moment] {
        let begun = self.moments[..=self.now].iter().rposition(|moment| moment.act == Act::Begin);
        &self.moments[begun.unwrap_or(0)..=self.now]
    }

    /// The rules that the present match began under. A task may end, and change them, at once.
    pub(super) fn opening_rulebook(&self) -> Rc<Rulebook> {
        let begun = self.now + 1 - self.history().len();
        let declared_at_once = !self.moments[begun].news.declared.is_empty() && begun > 0;
        self.moments[begun - usize::from(declared_at_once)].rulebook.clone()
    }

    pub fn game(&self) -> &Rc<Game> {
        &self.now().game
    }

    pub fn rulebook(&self) -> &Rulebook {
        &self.now().rulebook
    }

    pub fn fight(&self) -> Result<&Match, Problem> {
        let none = || Problem::new("no match has been started").help("begin one with `start SYSTEM FIGHTER FIGHTER`");
        self.now().fight.as_ref().ok_or_else(none)
    }

    /// The session as it stood after its last fight, or at present if there has been only a task.
    pub fn last_fight(&self) -> Result<Self, Problem> {
        let is_fight = |moment: &Moment| moment.fight.as_ref().is_some_and(|fight| fight.setup.task.is_none());
        let earlier =
            Self { now: self.moments[..=self.now].iter().rposition(is_fight).unwrap_or(self.now), ..self.clone() };
        earlier.fight()?;
        Ok(earlier)
    }

    pub fn log(&self) -> impl Iterator<Item = &Line> {
        self.history().iter().flat_map(|moment| &moment.news.log)
    }

    pub fn player(&self, seat: Seat) -> &Player {
        self.now().player(seat)
    }

    /// Who is to decide, if anyone is.
    pub fn to_decide(&self) -> Option<&Player> {
        let choice = self.now().fight.as_ref()?.pending()?;
        Some(if choice.die.is_some() { &Player::Human } else { self.player(choice.seat) })
    }

    pub fn waits_for_die(&self) -> bool {
        self.now().waits_for_die()
    }

    pub(super) fn push(&mut self, moment: Moment) {
        self.moments.truncate(self.now + 1);
        self.moments.push(moment);
        self.now += 1;
        self.follow_renames();
    }

    /// Gives the campaign's entries their present names, unless a match may yet end under the old ones.
    pub(super) fn follow_renames(&mut self) {
        if self.to_decide().is_none() {
            let Moment { campaign, game, .. } = &mut self.moments[self.now];
            campaign.iter_mut().for_each(|campaign| Rc::make_mut(campaign).carry.follow_renames(&game.rules));
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.now().news.clone())
    }

    fn advance(
        &mut self,
        edit: Option<Edit>,
        step: impl FnOnce(&mut Match) -> Result<Journal, Problems>,
    ) -> Result<(), Problems> {
        let mut fight = self.fight()?.clone();
        let news = step(&mut fight)?;
        let answer = news.answers.first().map(|it| Act::Answer {
            seat: it.seat,
            said: it.said.clone(),
            asks_details: it.asks_details,
        });
        let act = edit.map(Act::Edit).or(answer).ok_or_else(|| Problem::new("the match is over"))?;
        self.push(self.settled(Moment { act, ..self.now().clone() }, fight, news)?);
        Ok(())
    }

    pub fn say(&mut self, said: &str, asks_details: bool) -> Result<(), Problems> {
        self.advance(None, |fight| fight.say(said, asks_details))
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Problems> {
        self.advance(Some(edit.clone()), |fight| fight.edit(edit))
    }

    /// Has a bot make the pending decision: the one named, or the side's own, or the usual one.
    pub fn auto(&mut self, named: Option<&str>, trainer: &Trainer) -> Result<(), Problems> {
        if self.waits_for_die() {
            return self.say("", false);
        }
        let own = if let Some(Player::Bot(name)) = self.to_decide() { Some(name.as_str()) } else { None };
        let game = &self.fight()?.game;
        let bot = trainer.bot(game, named.or(own).unwrap_or(Bot::usual_name(&game.rules)))?;
        self.advance(None, |fight| fight.play(&vec![Some(bot); fight.state().sides().max(1)], 1))
    }

    /// Lets bots play until a person must decide or the match ends.
    pub fn let_bots_play(&mut self, trainer: &Trainer) -> Result<(), Problems> {
        while matches!(self.to_decide(), Some(Player::Bot(_))) {
            self.auto(None, trainer)?;
        }
        Ok(())
    }

    /// Warnings for a match that has just begun: broken rules on the fighters' sheets, and a `--first` that did nothing.
    pub fn opening_warnings(&self) -> Result<Problems, Problem> {
        let (game, mut faults) = (self.game(), Problems::default());
        let position = self.fight()?.position();
        if position.first_wins_ties && !position.has_used_first && position.state.turn > 0 {
            let problem = Problem::new("`--first` had no effect");
            faults.push(problem.help("it settles a toss, or a tie that is left to you, and there was none").warning());
        }
        let findings = game.inspect(self.fight()?.state().seats.iter().map(|seated| seated.thing))?;
        findings
            .iter()
            .filter(|it| it.severity == Severity::Fault)
            .for_each(|it| faults.push(it.problem(&game.rules).warning()));
        Ok(faults)
    }

    /// What a bot would answer. The match is left as it is, and so is its next roll.
    pub fn hint(&self, bot: Option<&str>, trainer: &Trainer) -> Result<String, Problems> {
        let mut trial = Self { moments: vec![self.now().clone()], now: 0 };
        trial.auto(bot, trainer)?;
        Ok(if let Act::Answer { said, .. } = &trial.now().act { said.clone() } else { String::new() })
    }

    /// Moves to other rules, and says when the match in progress takes them up.
    pub fn set_rules(&mut self, rulebook: Rulebook) -> Result<Option<When>, Problems> {
        let game = Game::load(&rulebook.recipe())?;
        let mut fight = self.now().fight.clone();
        let when = fight
            .as_mut()
            .filter(|fight| fight.pending().is_some())
            .map(|fight| fight.change_rules(&game))
            .transpose()?;
        self.push(Moment {
            act: Act::Rules,
            rulebook: rulebook.into(),
            game,
            fight,
            news: Rc::default(),
            ..self.now().clone()
        });
        Ok(when)
    }

    fn is_decision(&self, at: usize) -> bool {
        matches!(self.moments[at].act, Act::Answer { .. })
    }

    /// Whether a person did it. Where only bots play, every decision counts.
    fn is_own(&self, at: usize) -> bool {
        match self.moments[at].act {
            Act::Answer { seat, .. } if !self.moments[at - 1].waits_for_die() => {
                *self.moments[at].player(seat) == Player::Human || !self.moments[at].players.contains(&Player::Human)
            }
            _ => true,
        }
    }

    /// Goes back before so many decisions or, with no count, before the last thing that a person
    /// did. Returns the moments undone.
    pub fn undo(&mut self, decisions: Option<usize>) -> Result<&[Moment], Problem> {
        let earlier = (1..=self.now).rev();
        let first_undone = match decisions {
            None => earlier.into_iter().find(|&at| self.is_own(at)),
            Some(count) => earlier.filter(|&at| self.is_decision(at)).nth(count.wrapping_sub(1)),
        };
        let made = (1..=self.now).filter(|&at| self.is_decision(at)).count();
        let first_undone = first_undone.ok_or_else(|| match decisions {
            Some(count) if made > 0 => Problem::new(format!("cannot undo {count} decisions: there have been {made}")),
            _ => Problem::new("there is nothing to undo"),
        })?;
        let last_undone = std::mem::replace(&mut self.now, first_undone - 1);
        Ok(&self.moments[first_undone..=last_undone])
    }

    /// The reverse of [`Session::undo`]. Returns the moments redone.
    pub fn redo(&mut self, decisions: Option<usize>) -> Result<&[Moment], Problem> {
        let (first, end) = (self.now + 1, self.moments.len());
        let stop = match decisions {
            _ if first == end => return Err(Problem::new("there is nothing to redo")),
            None => (first + 1..end).find(|&at| self.is_own(at)),
            Some(count) => (first..end).filter(|&at| self.is_decision(at)).nth(count),
        };
        self.now = stop.unwrap_or(end) - 1;
        Ok(&self.moments[first..=self.now])
    }
}
