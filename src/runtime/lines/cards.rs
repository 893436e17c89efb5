//! What lines do to cards.

use crate::ruleset::{CardSort, Cards, Carriage, Moment};
use crate::runtime::halt::ScriptResult;
use crate::runtime::host::Cx;
use crate::runtime::question::Offered;
use crate::state::{CardId, Carried, Depth, Handful, Pile, Seat};

/// What a pile held at some moment.
type Held = (Cards, Vec<CardId>);

impl Cx<'_> {
    /// Gives how many were drawn.
    pub(super) fn draw_cards(&self, pile: Pile, count: i64) -> ScriptResult<i64> {
        let before = self.state().count(pile, CardSort::Any);
        self.draw(pile, card_count(count))?;
        let drawn = self.state().count(pile, CardSort::Any) - before;
        self.tell(|| format!("{} draws {drawn}.", self.state().name(pile.seat)))?;
        Ok(drawn)
    }

    /// The first pile's fighter picks the cards, if they may see them. Gives how many went.
    pub(super) fn send_cards(
        &self,
        carried: &Carried,
        [from, to]: [Pile; 2],
        count: i64,
        Carriage { sort, at_random, depth, shuffles }: Carriage,
    ) -> ScriptResult<i64> {
        let (rules, before) = (self.rules(), self.held_in(to));
        let is_blind = at_random || !self.state().can_see(from.seat, from);
        let count = card_count(count.min(self.state().count(from, sort)));
        let prompt = || {
            self.name_question(carried, "cards");
            let zone = rules.name(rules.zones[to.zone].thing);
            let verb = if self.is_a_discard([from, to]) { "discard".into() } else { format!("move to the {zone}") };
            format!("{}: choose what to {verb}", rules.name(carried.source)).into()
        };
        let cards = match sort {
            CardSort::Suit(suit) => self.of_suit(from, suit, count),
            CardSort::Any if is_blind && depth == Depth::Middle => {
                self.deal(from, to, count).map(|()| Handful::default())?
            }
            CardSort::Any if is_blind => Handful { named: self.top_of(from, count)?, ..Handful::default() },
            CardSort::Any => self.choose_cards(from, prompt(), [count; 2], None)?,
            _ if is_blind => self.at_random(from, sort, count)?,
            _ => {
                let prompt = self.reach_choice().map(|()| prompt())?;
                let options = self.state().of_sort(from, sort).map(Offered::Named).collect();
                self.choose_several(from.seat, prompt, options, [count; 2])?
            }
        };
        self.move_handful(from, to, &cards, depth)?;
        self.tell_of_moving(carried.bearer, [from, to], count, &before)?;
        if shuffles {
            self.shuffle(to)?;
        }
        if self.is_a_discard([from, to]) {
            self.occur_to(Moment::Discards, from.seat, count.into())?;
        }
        Ok(count.into())
    }

    fn is_a_discard(&self, [from, to]: [Pile; 2]) -> bool {
        self.rules().zones[from.zone].discards_to == Some(to.zone)
    }

    pub(super) fn place_name(&self, pile: Pile) -> String {
        let (state, def) = (self.state(), &self.rules().zones[pile.zone]);
        let zone = state.rules.name(def.thing);
        if def.shared { format!("the {zone}") } else { format!("{}'s {zone}", state.name(pile.seat)) }
    }

    /// Cards are named only if everyone saw them go. `before` is what the second pile held.
    pub(super) fn tell_of_moving(
        &self,
        mover: Seat,
        [from, to]: [Pile; 2],
        count: u16,
        before: &Held,
    ) -> ScriptResult<()> {
        if count == 0 {
            return Ok(());
        }
        self.tell(|| {
            let state = self.state();
            let is_open = |pile: Pile| state.fighters().all(|seat| state.can_see(seat, pile));
            let cards = match (is_open(from) || is_open(to)) && from != to {
                true => self.show(&self.added_to(to, before).into()),
                false => format!("{count} card{}", if count == 1 { "" } else { "s" }),
            };
            match self.is_a_discard([from, to]) {
                true => format!("{} discards {cards}.", state.name(from.seat)),
                false => format!(
                    "{} moves {cards} from {} to {}.",
                    state.name(mover),
                    self.place_name(from),
                    self.place_name(to)
                ),
            }
        })
    }

    fn at_random(&self, pile: Pile, sort: CardSort, count: u16) -> ScriptResult<Handful> {
        let mut left: Vec<CardId> = self.state().of_sort(pile, sort).collect();
        let world = &mut **self.write()?;
        let pick =
            |_| left.remove(world.observers.note_outcome(world.position.chance.below(left.len() as u32)) as usize);
        Ok(Handful { named: (0..count).map(pick).collect(), ..Handful::default() })
    }

    /// Plain cards of the suit go before named ones.
    fn of_suit(&self, pile: Pile, suit: usize, count: u16) -> Handful {
        let (state, mut cards) = (self.state(), Handful::default());
        let plain = count.min(state.cards(pile).count(suit));
        cards.counted.add(suit, plain);
        cards.named.extend(state.of_sort(pile, CardSort::Suit(suit)).take((count - plain).into()));
        cards
    }

    pub(super) fn held_in(&self, pile: Pile) -> Held {
        (*self.state().cards(pile), self.state().stack(pile).iter().collect())
    }

    fn added_to(&self, pile: Pile, (counted, named): &Held) -> Handful {
        let (mut now, now_named) = self.held_in(pile);
        counted.suits().for_each(|(suit, count)| _ = now.take(suit, count));
        Handful { counted: now.as_cost(), named: now_named.into_iter().filter(|id| !named.contains(id)).collect() }
    }
}

pub fn card_count(number: i64) -> u16 {
    number.clamp(0, u16::MAX.into()) as u16
}
