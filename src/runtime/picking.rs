//! Having a fighter pick some of a pile's cards.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;

use super::halt::{ScriptResult, fail};
use super::host::Cx;
use super::question::Offered;
use crate::record::{Answer, Shape};
use crate::ruleset::{Cost, ThingId, Visibility};
use crate::script::Value;
use crate::state::{CardId, Handful, Pile, Seat};

impl Cx<'_> {
    /// Each card of a pile, as an option. Named cards come first.
    fn reach_cards(&self, pile: Pile, barred: Option<usize>) -> ScriptResult<Vec<Offered>> {
        self.reach_choice()?;
        let state = self.state();
        if !state.can_see(pile.seat, pile) {
            return fail("nobody can pick from cards that they may not see");
        }
        let mut options = Vec::with_capacity(state.size(pile) as usize);
        let named = state.stack(pile).iter().filter(|&id| barred.is_none() || state.suit_of(id) != barred);
        options.extend(named.map(Offered::Named));
        options.extend(state.cards(pile).each().filter(|&suit| Some(suit) != barred).map(Offered::Card));
        Ok(options)
    }

    /// The pile's fighter picks from `min` to `max` cards that are not of the `barred` suit.
    pub fn choose_cards(
        &self,
        pile: Pile,
        prompt: Value,
        [min, max]: [u16; 2],
        barred: Option<usize>,
    ) -> ScriptResult<Handful> {
        self.choose_several(pile.seat, prompt, self.reach_cards(pile, barred)?, [min, max])
    }

    /// A fighter picks so many of some cards that they know, to keep. The default is the most useful.
    pub fn choose_named(&self, seat: Seat, prompt: Value, cards: &[CardId], count: u16) -> ScriptResult<Vec<CardId>> {
        self.reach_choice()?;
        let (options, count) = (cards.iter().copied().map(Offered::Named).collect_vec(), cards.len().min(count.into()));
        let spare = self.least_useful(seat, &options, cards.len() - count)?;
        let default = Answer::Several((0..cards.len()).filter(|at| !spare.contains(at)).collect());
        let question = self.question(seat, prompt, Shape::Several { min: count, max: count }, options, default);
        Ok(self.ask(&Rc::new(question))?.indices().iter().map(|&at| cards[at]).collect())
    }

    /// A fighter picks cards to give up. The default is the `min` least useful.
    pub(super) fn choose_several(
        &self,
        seat: Seat,
        prompt: Value,
        options: Vec<Offered>,
        [min, max]: [u16; 2],
    ) -> ScriptResult<Handful> {
        self.host.meter.burn(options.len())?;
        let [min, max] = [min, max.max(min)].map(|count| usize::from(count).min(options.len()));
        let default = Answer::Several(self.least_useful(seat, &options, min)?);
        let question = Rc::new(self.question(seat, prompt, Shape::Several { min, max }, options, default));
        Ok(handful(self.ask(&question)?.indices().iter().map(|&at| &question.options[at])))
    }

    /// The pile's fighter picks one card, or the option named `pass`.
    pub fn choose_one_card(&self, pile: Pile, prompt: Value, pass: Option<Value>) -> ScriptResult<Handful> {
        let options = self.reach_cards(pile, None)?;
        self.choose_one_of(pile.seat, prompt, options, pass)
    }

    /// A fighter looks through a pile for a named card. A deck is then shuffled, with that card left on top.
    /// The most useful comes first, as the default.
    pub fn search(
        &self,
        seat: Seat,
        prompt: Value,
        pile: Pile,
        is_wanted: impl Fn(ThingId) -> bool,
    ) -> ScriptResult<Option<CardId>> {
        self.reach_choice()?;
        let cards = self.read_named(pile)?;
        self.write()?.position.state.show_pile(pile, Some(seat));
        let wanted =
            cards.into_iter().filter(|&id| self.rules().is_card(self.face_of(id)) && is_wanted(self.face_of(id)));
        let options = wanted
            .sorted_by_cached_key(|&id| {
                (Reverse(self.demand(seat, self.face_of(id))), self.state().card(id).face.clone())
            })
            .map(Offered::Named);
        let found = self.choose_one_of(seat, prompt, options.collect(), None)?.named.pop();
        if self.rules().zones[pile.zone].seen_by == Visibility::Nobody {
            self.charge_for_moving([pile; 2], 2)?;
            self.write()?.position.state.shuffle_but_for(pile, found, seat);
        }
        Ok(found)
    }

    /// Cards that are alike are listed once.
    fn choose_one_of(
        &self,
        seat: Seat,
        prompt: Value,
        mut options: Vec<Offered>,
        pass: Option<Value>,
    ) -> ScriptResult<Handful> {
        options.dedup_by(|one, other| self.are_alike(one, other));
        let default = Answer::One(if pass.is_some() { options.len() } else { 0 });
        options.extend(pass.map(Offered::Pass));
        let question = Rc::new(self.question(seat, prompt, Shape::One, options, default));
        Ok(handful(self.ask(&question)?.index().and_then(|at| question.options.get(at))))
    }

    fn are_alike(&self, one: &Offered, other: &Offered) -> bool {
        match (one, other) {
            (Offered::Card(one), Offered::Card(other)) => one == other,
            (&Offered::Named(one), &Offered::Named(other)) => {
                self.state().card(one).face == self.state().card(other).face
            }
            _ => false,
        }
    }

    fn least_useful(&self, seat: Seat, options: &[Offered], count: usize) -> ScriptResult<Vec<usize>> {
        let mut ranked = Vec::new();
        for same in options.chunk_by(|one, next| self.are_alike(one, next)).filter(|_| count > 0) {
            let regret = self.regret(seat, &same[0])?;
            ranked.extend((ranked.len()..).take(same.len()).map(|at| (regret, at)));
        }
        Ok(ranked.into_iter().k_smallest(count).map(|(_, at)| at).sorted().collect())
    }

    /// How sorry a fighter would be to lose a card.
    fn regret(&self, seat: Seat, option: &Offered) -> ScriptResult<i64> {
        let rules = self.rules();
        let thing = match (option, &rules.guide.keep) {
            (&Offered::Card(suit), None) => return Ok(self.demand_for_suit(seat, suit)),
            (&Offered::Card(suit), _) => rules.all("suit")[suit],
            (&Offered::Named(id), _) => self.face_of(id),
            _ => return Ok(0),
        };
        match &rules.guide.keep {
            Some(keep) => self.rate(keep, seat, &[&seat.into(), &thing.into()]),
            None => Ok(self.demand(seat, thing)),
        }
    }

    /// What a suit or a named card is worth to a fighter, in hundredths, whether to play or to pay with.
    pub fn demand(&self, seat: Seat, card: ThingId) -> i64 {
        let rules = self.rules();
        let as_payment = rules.card_def(card).suit.map_or(0, |suit| self.demand_for_suit(seat, suit));
        let as_a_move = rules.worth_played(card).saturating_mul(100) / i64::from(1 + rules.cost(card).size());
        as_payment.max(as_a_move)
    }

    /// What their best move that needs a suit is worth for each card of its cost, whether they know it or hold it.
    #[inline]
    pub fn demand_for_suit(&self, seat: Seat, suit: usize) -> i64 {
        let state = self.state();
        let of_kit = state.seats[seat.0].kit.demand[suit];
        let Some(hand) = state.has_named_cards().then(|| state.paying_pile(seat)).flatten() else { return of_kit };
        let held = state.stack(hand).iter().filter(|&id| !self.is_hidden(id)).map(|id| self.face_of(id));
        let needy = held.map(|card| (card, state.rules.cost(card))).filter(|(_, cost)| cost.as_cards().count(suit) > 0);
        let each =
            |(card, cost): (ThingId, Cost)| state.rules.worth_played(card).saturating_mul(100) / i64::from(cost.size());
        needy.map(each).fold(of_kit, i64::max)
    }

    /// What a card is, for the engine's own use. A script must go through [`Cx::read_card`].
    pub fn face_of(&self, id: CardId) -> ThingId {
        self.state().card(id).face.thing
    }
}

fn handful<'a>(picked: impl IntoIterator<Item = &'a Offered>) -> Handful {
    let mut handful = Handful::default();
    for option in picked {
        match *option {
            Offered::Card(suit) => handful.counted.add(suit, 1),
            Offered::Named(id) => handful.named.push(id),
            _ => {}
        }
    }
    handful
}
