//! Cards as a fact lists them: `2 Jab + Block + 1F`.

use itertools::Itertools;

use crate::ruleset::{Cost, Decks, Suit, ThingId};
use crate::state::{CardId, Pile, Seat, State};
use crate::text::{Key, Problem, Span};

#[derive(Default)]
pub struct Listed {
    pub counted: Cost,
    pub named: Vec<ThingId>,
}

impl Listed {
    /// Where two cards have one name, it means the fighter's own.
    pub fn read(state: &State, seat: Option<Seat>, written: &Span) -> Result<Self, Problem> {
        let (rules, mut listed) = (&state.rules, Self::default());
        let is_none = matches!(Key::of(written.text()).as_str(), "none" | "0" | "");
        let Some(kind) = rules.card_kind().filter(|_| !rules.named_cards().is_empty() && !is_none) else {
            return Ok(Self { counted: Cost::read(written, &rules.suits)?, ..listed });
        };
        let cards = state.cards_for(seat.unwrap_or(state.table())).collect_vec();
        let find = |name: &str| {
            let matching = rules.matching(kind, name);
            cards.iter().copied().find(|card| matching.contains(card)).or(matching.first().copied())
        };
        // A name may have a `+` of its own.
        let terms = if find(written.text()).is_some() { vec![written.clone()] } else { written.split('+') };
        for term in terms {
            let (count, name) = Decks::count_and_name(&term, |name| find(name).is_some())?;
            let count = count.unwrap_or(1);
            match (find(name.text()), Suit::find(&rules.suits, &name)) {
                (Some(card), _) => listed.named.extend(std::iter::repeat_n(card, count.into())),
                (None, Ok(suit)) => listed.counted.add(suit, count),
                (None, Err(_)) => {
                    let names = cards.iter().map(|&card| rules.name(card)).chain(rules.names("suit"));
                    return Err(Problem::unknown_at("card", &name, names));
                }
            }
        }
        Ok(listed)
    }

    pub fn in_order(self, written: &Span) -> Result<Vec<ThingId>, Problem> {
        let problem =
            || Problem::new("only named cards can be given an order").at(written, "name them, the uppermost first");
        if self.counted.size() > 0 || self.named.is_empty() { Err(problem()) } else { Ok(self.named) }
    }

    /// What a pile holds, if it is not just these.
    pub fn contradiction(&self, state: &State, pile: Pile) -> Option<String> {
        let (rules, mut counted) = (&state.rules, *state.cards(pile));
        let things = state.stack(pile).iter().map(|id| state.card(id).face.thing);
        let (named, plain): (Vec<_>, Vec<_>) = things.sorted().partition(|&thing| rules.is_card(thing));
        plain.iter().for_each(|&suit| counted.add(rules[suit].index, 1));
        let is_so = counted == self.counted.as_cards() && named.iter().eq(self.named.iter().sorted());
        let term = |(count, &card): (usize, &ThingId)| match count {
            1 => rules.name(card).to_owned(),
            _ => format!("{count} {}", rules.name(card)),
        };
        let letters = (counted.size() > 0 || named.is_empty()).then(|| counted.as_cost().show(&rules.suits));
        (!is_so).then(|| named.iter().dedup_with_count().map(term).chain(letters).join(" + "))
    }
}

/// What is uppermost in a pile, if it is not these.
pub fn top_contradiction(state: &State, pile: Pile, cards: &[ThingId]) -> Option<String> {
    let top = &state.stack(pile).top;
    let is_so = top.iter().take(cards.len()).map(|&id| state.card(id).face.thing).eq(cards.iter().copied());
    let names = || top.iter().map(|&id: &CardId| state.card_name(id)).join(" + ");
    (!is_so).then(|| if top.is_empty() { "left to chance".into() } else { names() })
}
