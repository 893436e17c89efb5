//! What lines do to named cards, and to who knows them.

use itertools::Itertools;

use super::cards::card_count;
use super::occasion::Firing;
use crate::ruleset::{Amount, CardEffect, Depth, Who};
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::state::{CardId, Item, Pile, Seat};
use crate::text::capitalised;

impl Cx<'_> {
    /// Does it to one of this fighter's zones, and gives how many cards it came to.
    pub(super) fn affect_cards(&self, seat: Seat, effect: &CardEffect, firing: &Firing) -> ScriptResult<i64> {
        let count = |amount: &Amount| self.amount(firing, amount).map(card_count);
        let one = |who: Who| self.recipients(firing, who).map(|seats| seats.first().copied().unwrap_or(firing.cast.me));
        let pile = |zone: usize| Pile { seat, zone };
        let source = self.rules().name(firing.carried.source).to_owned();
        let moved = match *effect {
            CardEffect::Shuffle(zone) => {
                self.shuffle(pile(zone))?;
                self.tell(|| format!("{} is shuffled.", capitalised(&self.place_name(pile(zone)))))?;
                0
            }
            CardEffect::Show { zone, ref top, viewer, taker, ref take } => {
                let top = top.as_ref().map(|top| self.top_of(pile(zone), count(top)?)).transpose()?;
                self.show_pile(pile(zone), top.as_deref(), viewer.map(one).transpose()?)?;
                let Some((top, (most, hand))) = top.zip(take.as_ref()) else { return Ok(0) };
                let hand = Pile { seat: one(taker)?, zone: *hand };
                self.name_question(firing.carried, "take");
                let prompt = format!("{source}: choose what to take");
                let taken = self.choose_named(hand.seat, prompt.into(), &top, count(most)?)?;
                self.put(&taken, hand, Depth::Middle)?;
                self.tell(|| format!("{} takes {} of them.", self.state().name(hand.seat), taken.len()))?;
                taken.len()
            }
            CardEffect::Search { zone, sort, count: ref most, searcher, to } => {
                let (searcher, from) = (one(searcher)?, pile(zone));
                let to = Pile { seat: one(to.0)?, zone: to.1 };
                self.tell(|| format!("{} searches {}.", self.state().name(searcher), self.place_name(from)))?;
                let (before, mut found) = (self.held_in(to), 0);
                while found < count(most)? {
                    self.name_question(firing.carried, "search");
                    let prompt = format!("{source}: choose a card");
                    let is_wanted = |thing| self.rules().is_of_sort(thing, sort);
                    let Some(card) = self.search(searcher, prompt.into(), from, is_wanted)? else { break };
                    self.put(&[card], to, Depth::Middle)?;
                    found += 1;
                }
                self.tell_of_moving(searcher, [from, to], found, &before)?;
                found.into()
            }
            CardEffect::Create { card, count: ref copies, zone, depth } => {
                let made: Vec<CardId> =
                    (0..count(copies)?).map(|_| self.create(card, pile(zone), depth)).try_collect()?;
                let (rules, place) = (self.rules(), self.place_name(pile(zone)));
                self.tell(|| format!("{source} adds {} {} to {place}.", made.len(), rules.name(card)))?;
                made.len()
            }
            CardEffect::MoveThis { zone, depth } => {
                let Some(card) = self.card_of(firing).filter(|&card| self.pile_of(card).is_some()) else {
                    return Ok(0);
                };
                self.put(&[card], pile(zone), depth)?;
                self.tell(|| format!("{source} goes to {}.", self.place_name(pile(zone))))?;
                1
            }
        };
        Ok(moved as i64)
    }

    /// The copy that a line is written on: the one that is being played, or else the first in play.
    fn card_of(&self, firing: &Firing) -> Option<CardId> {
        let played = firing.occasion.action.filter(|_| firing.carried.line.is_of_the_move());
        let in_play = || self.state().copy_in_play(Item { seat: firing.carried.bearer, thing: firing.carried.source });
        played.map_or_else(in_play, |action| self.action(action).card)
    }

    /// Shows the `top` of a pile, or else all of it, to one fighter or to everyone.
    fn show_pile(&self, pile: Pile, top: Option<&[CardId]>, viewer: Option<Seat>) -> ScriptResult<()> {
        self.host.meter.burn(self.state().stack(pile).len())?;
        match top {
            Some(top) => self.write()?.position.state.show_cards(top, viewer),
            None => self.write()?.position.state.show_pile(pile, viewer),
        }
        self.tell(|| {
            let (state, place) = (self.state(), self.place_name(pile));
            let part = top.map_or_else(|| place.clone(), |top| format!("the top {} of {place}", top.len()));
            let all = || {
                let letters = state.cards(pile).each().map(|suit| state.rules.suits[suit].letter.as_str());
                state.stack(pile).iter().map(|id| state.card_name(id)).chain(letters).join(", ")
            };
            let cards = top.map_or_else(all, |top| top.iter().map(|&id| state.card_name(id)).join(", "));
            match viewer {
                Some(viewer) => format!("{} looks at {part}.", state.name(viewer)),
                None => format!("Everyone sees {part}: {}.", if cards.is_empty() { "nothing" } else { &cards }),
            }
        })
    }
}
