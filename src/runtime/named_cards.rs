//! Reading, moving and playing named cards.

use super::activity::Mode;
use super::halt::{ScriptResult, fail};
use super::handles::ActionId;
use super::host::Cx;
use crate::record::Position;
use crate::ruleset::ThingId;
use crate::state::{CardId, Depth, Handful, Pile, Seat, State};

impl Cx<'_> {
    /// The pile that a card is in, if it is still a card by itself.
    pub fn pile_of(&self, id: CardId) -> Option<Pile> {
        self.state().card(id).pile
    }

    /// Whether a bot is looking that does not know the card.
    pub fn is_hidden(&self, id: CardId) -> bool {
        let world = self.world();
        let is_unknown = |viewer: Seat| !world.position.state.knows_card(viewer, id);
        matches!(world.activity.mode(), Mode::Look { viewer: Some(viewer), .. } if is_unknown(viewer))
    }

    /// What a card is, unless a bot is looking that does not know it.
    pub fn read_card(&self, id: CardId) -> ScriptResult<ThingId> {
        if let Some(pile) = self.pile_of(id) {
            self.decider().before_reading(&mut self.world_mut(), pile);
        }
        if self.is_hidden(id) { fail("a bot cannot see this card") } else { Ok(self.face_of(id)) }
    }

    /// A pile's named cards. A bot gets only those that its fighter knows.
    pub fn read_named(&self, pile: Pile) -> ScriptResult<Vec<CardId>> {
        self.decider().before_reading(&mut self.world_mut(), pile);
        self.host.meter.burn(self.state().stack(pile).len())?;
        Ok(self.state().stack(pile).iter().filter(|&id| !self.is_hidden(id)).collect())
    }

    /// Moves those of the cards that are in `from`. At the top or the bottom, the first ends uppermost.
    pub fn move_handful(&self, from: Pile, to: Pile, cards: &Handful, depth: Depth) -> ScriptResult<()> {
        if !cards.named.is_empty() {
            let is_there = |id: &CardId| self.state().is_in(*id, from);
            self.put(&cards.named.iter().copied().filter(is_there).collect::<Vec<_>>(), to, depth)?;
        }
        let state = &mut self.write()?.position.state;
        for (suit, count) in cards.counted.iter() {
            match depth {
                Depth::Middle => _ = state.move_cards(from, to, suit, count),
                _ => (0..count).for_each(|_| state.place_counted(from, to, suit, depth)),
            }
        }
        Ok(())
    }

    /// Moves named cards from wherever they are.
    pub fn put(&self, cards: &[CardId], to: Pile, depth: Depth) -> ScriptResult<()> {
        let in_turn = |at: usize| cards[if depth == Depth::Top { cards.len() - 1 - at } else { at }];
        for id in (0..cards.len()).map(in_turn) {
            let Some(from) = self.pile_of(id) else {
                return fail("this card has left the match, or is now only one of its suit");
            };
            self.charge_for_moving([from, to], 1)?;
            self.write()?.position.state.move_card(id, to, depth);
        }
        Ok(())
    }

    pub fn shuffle(&self, pile: Pile) -> ScriptResult<()> {
        self.host.meter.burn(self.state().stack(pile).len())?;
        self.charge_for_moving([pile; 2], 1)?;
        self.write()?.position.state.shuffle(pile);
        Ok(())
    }

    /// Makes a new copy of a named card.
    pub fn create(&self, thing: ThingId, pile: Pile, depth: Depth) -> ScriptResult<CardId> {
        self.charge_for_moving([pile; 2], 1)?;
        let card = self.write()?.position.state.add_card(thing, pile, depth);
        card.map_or_else(|| fail(format!("a match has at most {} named cards", State::MOST_NAMED_CARDS)), Ok)
    }

    /// A card that enters or leaves play has a kit built again.
    pub(super) fn charge_for_moving(&self, piles: [Pile; 2], count: usize) -> ScriptResult<()> {
        const REFIT: usize = 500;
        const CARDS_AN_OPERATION: usize = 16;
        let state = self.state();
        let cost = |pile: Pile| match state.stack(pile).len() {
            held if state.rules.zones[pile.zone].in_play => REFIT + 20 * held,
            held => 1 + held / CARDS_AN_OPERATION,
        };
        Ok(self.host.meter.burn(count * piles.map(cost).iter().sum::<usize>())?)
    }

    /// The uppermost cards of a pile. Which they are is settled now, if it was not before.
    pub fn top_of(&self, pile: Pile, count: u16) -> ScriptResult<Vec<CardId>> {
        self.charge_for_moving([pile; 2], self.state().size(pile).min(count.into()) as usize)?;
        let world = &mut **self.write()?;
        let Position { state, chance, .. } = &mut world.position;
        state.refill_if_empty(pile);
        Ok(state.settle_top(pile, count.into(), |bound| world.observers.note_outcome(chance.below(bound))))
    }

    /// Everyone learns the card that an action is made of.
    pub(super) fn show_played(&self, action: ActionId) {
        let card = self.action(action).card;
        card.into_iter().for_each(|card| self.world_mut().position.state.show_cards(&[card], None));
    }

    /// The same for all that were chosen in secret.
    pub fn show_all_played(&self) {
        let sealed = if self.state().has_named_cards() { self.world().scratch.sealed_actions() } else { 0..0 };
        sealed.for_each(|action| self.show_played(ActionId(action)));
    }

    /// The suit of an action's card, while that is still among those that would pay for it.
    pub fn own_suit(&self, action: ActionId) -> Option<usize> {
        let (action, state) = (self.action(action), self.state());
        let card =
            action.card.filter(|&card| state.paying_pile(action.actor).is_some_and(|it| state.is_in(card, it)))?;
        state.suit_of(card)
    }

    /// Sends an action's card to where it is `played to`, or else discards it. One that is in play stays.
    pub fn spend_card(&self, action: ActionId) -> ScriptResult<()> {
        let (card, seat, rules) = (self.action(action).card, self.action(action).actor, self.rules());
        let Some((card, from)) = card.and_then(|card| Some((card, self.pile_of(card)?))) else { return Ok(()) };
        let (zone, def) = (&rules.zones[from.zone], rules.card_def(self.face_of(card)));
        match def.played_to.or(zone.discards_to).filter(|_| !zone.in_play) {
            Some(zone) => self.put(&[card], Pile { seat, zone }, Depth::Middle),
            None => Ok(()),
        }
    }
}
