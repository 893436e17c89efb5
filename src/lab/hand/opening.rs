//! What a full hand is. Dealing belongs to a system's scripts, so they are run to find out.

use std::rc::Rc;

use itertools::Itertools;

use crate::game::{Game, Match};
use crate::record::Setup;
use crate::ruleset::{Cards, ThingId};
use crate::state::{Pile, Seat, State};
use crate::text::{Problem, Problems};

/// Where the fighter sits.
pub const SEAT: Seat = Seat(0);
/// So many deals must agree on the size of the hand.
const DEALS: u64 = 8;
const MOST_EARLIER_DECISIONS: usize = 100;
const LARGEST_HAND: u32 = 100;

/// A fighter's own turn, with every card back where it starts.
pub struct Opening {
    pub state: State,
    pub hand: Pile,
    pub deck: Pile,
    /// How many cards they hold at their first decision.
    pub hand_size: u32,
}

impl Opening {
    pub fn of(game: &Rc<Game>, fighter: ThingId) -> Result<Self, Problems> {
        let name = game.rules.name(fighter);
        let refusal = |why: &str| Problem::new(format!("cannot tell what a full hand is for {name}")).help(why);
        let sides = [fighter, mildest_foe(game, fighter)].map(|it| vec![game.rules.name(it).to_owned()]);
        let setup = |seed| Setup { sides: sides.to_vec(), seed, first: Some(0), ..Setup::default() };
        let deals: Vec<_> = (0..DEALS).map(|seed| first_decision(game, setup(seed))).try_collect()?;
        // A hand that can do nothing may pass a turn by, and have grown by the next.
        let deals = deals.into_iter().flatten().min_set_by_key(|state| state.turn);
        let mut state = deals.first().ok_or_else(|| refusal("they make no decision on a turn of their own"))?.clone();
        let piles = state.paying_pile(SEAT).and_then(|hand| Some((hand, game.rules.zones[hand.zone].draws_from?)));
        let (hand, deck) = piles.ok_or_else(|| refusal("the zone that `pays` has no `draws from`"))?;
        let (deck, hand_size) = (hand.beside(deck), state.size(hand));
        state.reset(|_| false);
        state.begin_turn(SEAT);

        let (held, stock) = (state.suits_in(hand), state.suits_in(deck));
        let is_drawn = |dealt: &Cards| {
            (0..game.rules.suits.len())
                .all(|suit| (held.count(suit)..=held.count(suit) + stock.count(suit)).contains(&dealt.count(suit)))
        };
        let at_hand = [hand, deck].into_iter().flat_map(|pile| named(&state, pile)).sorted().dedup().collect_vec();
        let holds_only_drawn = |deal: &State| named(deal, hand).all(|card| at_hand.binary_search(&card).is_ok());
        if deals.iter().any(|deal| deal.size(hand) != hand_size) {
            Err(refusal("the size of their first hand depends on chance").into())
        } else if !deals.iter().all(|deal| is_drawn(&deal.suits_in(hand)) && holds_only_drawn(deal)) {
            Err(refusal("their first hand is not simply drawn from the cards that start in its `draws from`").into())
        } else if hand_size > LARGEST_HAND {
            let problem = Problem::new(format!("{name} holds {hand_size} cards"));
            Err(problem.help(format!("the limit for exact odds is a hand of {LARGEST_HAND}")).into())
        } else {
            Ok(Self { state, hand, deck, hand_size })
        }
    }

    pub fn deck_size(&self) -> u32 {
        self.state.size(self.deck)
    }

    /// The named cards of a pile, with one entry for each copy.
    pub fn named(&self, pile: Pile) -> impl Iterator<Item = ThingId> {
        named(&self.state, pile)
    }

    /// Cards that start in the hand are not drawn.
    pub fn draws(&self) -> u32 {
        self.hand_size - self.state.size(self.hand)
    }
}

fn named(state: &State, pile: Pile) -> impl Iterator<Item = ThingId> {
    state.stack(pile).iter().map(|id| state.card(id).face.thing)
}

/// Whoever changes the fewest of an opponent's values, and then whoever has the fewest handlers.
fn mildest_foe(game: &Game, fighter: ThingId) -> ThingId {
    let meddling = |&foe: &ThingId| {
        let kit = game.kit(foe);
        let modifiers = kit.modifiers.iter().filter(|(modifier, ..)| modifier.for_foes).count();
        (modifiers, kit.own_listeners.iter().flatten().count())
    };
    game.rules.all("fighter").iter().copied().min_by_key(meddling).unwrap_or(fighter)
}

/// The position when the fighter first decides on a turn of theirs. Earlier choices take their defaults.
fn first_decision(game: &Rc<Game>, setup: Setup) -> Result<Option<State>, Problems> {
    let mut fight = Match::new(game, setup)?;
    fight.play(&[], 0)?;
    for _ in 0..=MOST_EARLIER_DECISIONS {
        let (Some(choice), state) = (fight.pending(), fight.state()) else { break };
        // Where all play a card at once, it is everyone's turn.
        let is_for_all = choice.is_sealed && state.has_named_cards();
        if choice.seat == SEAT && state.turn > 0 && (is_for_all || state.active.is_none_or(|active| active == SEAT)) {
            return Ok(Some(state.clone()));
        }
        fight.answer(choice.default.clone(), false)?;
    }
    Ok(None)
}
