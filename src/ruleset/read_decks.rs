//! Reading `card` and `deck` declarations, and what can be asked of them.

use super::decks::CardDef;
use super::{CardSort, Decks, Ruleset, Stock, ThingId, Visibility};
use crate::text::{Problem, Problems, Span};

impl Ruleset {
    #[inline]
    pub fn is_card(&self, id: ThingId) -> bool {
        self.decks.kind == Some(self[id].kind)
    }

    pub fn is_deck(&self, id: ThingId) -> bool {
        self.is_core_kind(self[id].kind) && self.is_a(id, "deck")
    }

    /// Every named card, whether or not it is in a deck.
    pub fn named_cards(&self) -> &[ThingId] {
        self.decks.kind.map_or(&[], |kind| self.of_kind(kind))
    }

    pub fn card_kind(&self) -> Option<usize> {
        self.decks.kind
    }

    /// What the engine reads of a named card. A suit stands for one of its plain cards.
    pub fn card_def(&self, id: ThingId) -> CardDef {
        let index = self[id].index;
        if self.is_card(id) { self.decks.defs[index] } else { CardDef { suit: Some(index), played_to: None } }
    }

    /// For a named card, or a suit that stands for one of its plain cards.
    pub fn is_of_sort(&self, card: ThingId, sort: CardSort) -> bool {
        match sort {
            CardSort::Any => true,
            CardSort::Suit(suit) => self.card_def(card).suit == Some(suit),
            CardSort::Keyword(keyword) => self[card].uses.iter().any(|used| used.keyword == keyword),
            CardSort::Card(named) => self[card].keys[0] == self[named].keys[0],
        }
    }

    /// What a card is worth to a bot, by its keywords and its rules.
    pub fn worth_played(&self, card: ThingId) -> i64 {
        self[card].worth_with(&self[card].uses)
    }

    /// The cards that a fighter brings to a match.
    pub fn stock_of(&self, fighter: ThingId) -> &[Stock] {
        self.decks.own.get(self[fighter].index).map_or(&[], Vec::as_slice)
    }

    /// What each fighter brings, and then the shared cards.
    pub fn all_stock(&self) -> impl Iterator<Item = &Stock> {
        self.decks.own.iter().flatten().chain(&self.decks.shared)
    }

    /// The decks that a fighter names.
    pub fn decks_of(&self, fighter: ThingId) -> impl Iterator<Item = ThingId> {
        self.references(fighter, "deck", "deck").filter(|&deck| self.is_deck(deck))
    }

    /// Whether a deck is in any match: a fighter names it, or all share it.
    pub fn is_dealt(&self, deck: ThingId) -> bool {
        self.zones.get(self.start_of(deck)).is_some_and(|zone| zone.shared)
            || self.all("fighter").iter().any(|&fighter| self.decks_of(fighter).any(|it| it == deck))
    }

    pub(super) fn read_decks(&mut self, problems: &mut Problems) {
        self.decks.kind = self.kind("card").filter(|&kind| self.is_core_kind(kind));
        self.decks.usual_home = self.zones.iter().find(|zone| zone.pays).and_then(|it| it.draws_from).unwrap_or(0);
        if let (true, Some(&card)) = (self.zones.is_empty(), self.named_cards().first()) {
            problems.push(Problem::new("these cards have nowhere to be").at(&self[card].name, "declare a `zone` too"));
            return;
        }
        let def = |&card: &ThingId| CardDef {
            suit: self.references(card, "suit", "suit").next().map(|suit| self[suit].index),
            played_to: self.zone_in(card, "played to"),
        };
        self.decks.defs = self.named_cards().iter().map(def).collect();

        let decks: Vec<ThingId> = self.all("deck").iter().copied().filter(|&deck| self.is_deck(deck)).collect();
        let contents: Vec<Vec<Stock>> = decks.iter().map(|&deck| self.contents(deck, problems)).collect();
        let (mut own, mut is_named) = (Vec::new(), vec![false; decks.len()]);
        for &fighter in self.all("fighter").iter().filter(|_| !self.named_cards().is_empty()) {
            let mut stock = self.contents(fighter, problems);
            for deck in self.decks_of(fighter) {
                is_named[self[deck].index] = true;
                stock.extend(&contents[self[deck].index]);
                if problems.keep(self.check_size(&stock, fighter)).is_none() {
                    return;
                }
            }
            problems.keep(self.check_size(&stock, fighter));
            own.push(stock);
        }
        let mut shared = Vec::new();
        for &deck in decks.iter().filter(|&&deck| !is_named[self[deck].index]) {
            if self.zones.get(self.start_of(deck)).is_some_and(|zone| zone.shared) {
                shared.extend(&contents[self[deck].index]);
                if problems.keep(self.check_size(&shared, deck)).is_none() {
                    return;
                }
            }
        }
        (self.decks.own, self.decks.shared) = (own, shared);
    }

    fn zone_in(&self, id: ThingId, field: &str) -> Option<usize> {
        self.references(id, field, "zone").next().map(|zone| self[zone].index)
    }

    fn start_of(&self, holder: ThingId) -> usize {
        self.zone_in(holder, "starts in").filter(|_| self.is_deck(holder)).unwrap_or(self.decks.usual_home)
    }

    /// The cards that are declared inside a deck or a fighter, and those that a deck lists.
    fn contents(&self, holder: ThingId, problems: &mut Problems) -> Vec<Stock> {
        let inside = self[holder].children.iter().filter(|&&it| self.is_card(it)).map(|&card| (None, card));
        let lines = if self.is_deck(holder) { self.entries(holder, "cards") } else { &[] };
        let listed = lines.iter().filter_map(|line| problems.keep(self.listed_card(&line.origin)));
        let stock = |(count, card): (Option<u16>, ThingId)| {
            let starts_in = self.zone_in(card, "starts in").unwrap_or_else(|| self.start_of(holder));
            let mut homes = [starts_in, self.start_of(holder)].into_iter();
            Stock {
                card,
                count: count.or_else(|| self.number(card, "count")?.try_into().ok()).unwrap_or(1),
                starts_in,
                home: homes.find(|&it| self.zones[it].seen_by == Visibility::Nobody).unwrap_or(self.decks.usual_home),
            }
        };
        inside.chain(listed).map(stock).filter(|stock| stock.count > 0).collect()
    }

    fn listed_card(&self, written: &Span) -> Result<(Option<u16>, ThingId), Problem> {
        let kind = self.decks.kind.ok_or_else(|| {
            Problem::new("a deck cannot hold this game's own kind of `card`").at(written, "rename that kind")
        })?;
        let (count, name) = Decks::count_and_name(written, |name| !self.matching(kind, name).is_empty())?;
        Ok((count, self.require_at(kind, &name)?))
    }

    fn check_size(&self, stock: &[Stock], holder: ThingId) -> Result<(), Problem> {
        let (size, most) = (stock.iter().map(|it| usize::from(it.count)).sum::<usize>(), Decks::MOST_CARDS);
        let whose = if self.is_deck(holder) { "the shared decks have" } else { "a fighter has" };
        let problem = || Problem::new(format!("{whose} at most {most} named cards"));
        if size > most { Err(problem().at(&self[holder].name, format!("this makes {size}"))) } else { Ok(()) }
    }
}
