//! What lines do to cards.

use crate::ruleset::{Cards, Moment};
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::state::{CardId, Carried, Depth, Handful, Pile};

impl Cx<'_> {
    /// Gives how many were drawn.
    pub(super) fn draw_cards(&self, pile: Pile, count: i64) -> ScriptResult<i64> {
        let before = self.state().count(pile, None);
        self.draw(pile, card_count(count))?;
        let drawn = self.state().count(pile, None) - before;
        self.tell(|| format!("{} draws {drawn}.", self.state().name(pile.seat)))?;
        Ok(drawn)
    }

    /// The first pile's fighter picks the cards, if they may see them. Gives how many went.
    pub(super) fn send_cards(
        &self,
        carried: &Carried,
        [from, to]: [Pile; 2],
        count: i64,
        suit: Option<usize>,
        at_random: bool,
    ) -> ScriptResult<i64> {
        let (rules, before) = (self.rules(), self.held_in(to));
        let count = card_count(count.min(self.state().count(from, suit)));
        let is_a_discard = rules.zones[from.zone].discards_to == Some(to.zone);
        let zone = |pile: Pile| rules.name(rules.zones[pile.zone].thing);
        if let Some(suit) = suit {
            self.move_handful(from, to, &self.of_suit(from, suit, count), Depth::Middle)?;
        } else if at_random || !self.state().can_see(from.seat, from) {
            self.deal(from, to, count)?;
        } else {
            let verb = if is_a_discard { "discard".into() } else { format!("move to the {}", zone(to)) };
            let prompt = format!("{}: choose what to {verb}", rules.name(carried.source));
            self.name_question(carried, "cards");
            self.move_handful(from, to, &self.choose_cards(from, prompt.into(), [count; 2], None)?, Depth::Middle)?;
        }
        if count > 0 {
            self.tell(|| {
                let state = self.state();
                let is_open = |pile: Pile| state.fighters().all(|seat| state.can_see(seat, pile));
                let cards = match is_open(from) || is_open(to) {
                    true => self.show(&self.added_to(to, &before).into()),
                    false => format!("{count} card{}", if count == 1 { "" } else { "s" }),
                };
                let place = |pile: Pile| match rules.zones[pile.zone].shared {
                    true => format!("the {}", zone(pile)),
                    false => format!("{}'s {}", state.name(pile.seat), zone(pile)),
                };
                match is_a_discard {
                    true => format!("{} discards {cards}.", state.name(from.seat)),
                    false => {
                        format!("{} moves {cards} from {} to {}.", state.name(carried.bearer), place(from), place(to))
                    }
                }
            })?;
        }
        if is_a_discard {
            self.occur_to(Moment::Discards, from.seat, count.into())?;
        }
        Ok(count.into())
    }

    /// Plain cards of the suit go before named ones.
    fn of_suit(&self, pile: Pile, suit: usize, count: u16) -> Handful {
        let (state, mut cards) = (self.state(), Handful::default());
        let plain = count.min(state.cards(pile).count(suit));
        cards.counted.add(suit, plain);
        let named = state.stack(pile).iter().filter(|&id| state.suit_of(id) == Some(suit));
        cards.named.extend(named.take((count - plain).into()));
        cards
    }

    fn held_in(&self, pile: Pile) -> (Cards, Vec<CardId>) {
        (*self.state().cards(pile), self.state().stack(pile).iter().collect())
    }

    fn added_to(&self, pile: Pile, (counted, named): &(Cards, Vec<CardId>)) -> Handful {
        let (mut now, now_named) = self.held_in(pile);
        counted.suits().for_each(|(suit, count)| _ = now.take(suit, count));
        Handful { counted: now.as_cost(), named: now_named.into_iter().filter(|id| !named.contains(id)).collect() }
    }
}

fn card_count(number: i64) -> u16 {
    number.clamp(0, u16::MAX.into()) as u16
}
