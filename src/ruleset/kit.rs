//! What one fighter brings to a match, compiled once so that menus and events need no searching.

use std::rc::Rc;

use itertools::Itertools;

use super::{Condition, Conversion, Cost, Line, Listener, Modifier, Outline, Ruleset, Suit, ThingId, Use, Value};

/// One way to play a thing: in one window, in answer to one sort of action.
#[derive(Debug)]
pub struct Playable {
    pub thing: ThingId,
    pub cost: Cost,
    /// The same, for a first quick test of a hand.
    pub outline: Outline,
    pub against: Option<Rc<Condition>>,
    /// The thing's keywords, less those that offer it differently in the same window.
    pub uses: Rc<[Rc<Use>]>,
    /// The keyword that offers it, unless only its lines do.
    pub offered_by: Option<Rc<Use>>,
    pub worth: i64,
    /// Whether the thing is declared inside the fighter, and not in something shared.
    pub is_own: bool,
}

#[derive(Debug)]
pub struct Kit {
    /// The things declared inside the fighter, then those that its fields name, and theirs.
    pub known: Vec<ThingId>,
    /// The ways open in each window.
    pub playables: Vec<Vec<Rc<Playable>>>,
    /// For each event, the handlers of the fighter and its keywords.
    pub own_listeners: Vec<Vec<Listener>>,
    /// For each event, the handlers of the things that it knows.
    pub known_listeners: Vec<Vec<Listener>>,
    /// Each with the keyword that declares it and the thing that carries that.
    pub modifiers: Vec<(Modifier, Rc<Use>, ThingId)>,
    /// The lines that hold while the fighter has this kit, each with the thing that carries it.
    pub lines: Vec<(ThingId, Rc<Line>)>,
    /// In the order in which payment tries them: wild cards last.
    pub conversions: Vec<Conversion>,
    /// How sorry the fighter would be to lose a card of each suit.
    pub demand: [i64; Suit::MOST],
}

impl Kit {
    pub fn of(rules: &Ruleset, fighter: ThingId) -> Self {
        Self::after_trades(rules, fighter, &[])
    }

    /// The kit of a fighter who has gained (true) and lost things in play.
    pub fn after_trades(rules: &Ruleset, fighter: ThingId, trades: &[(ThingId, bool)]) -> Self {
        let mut known = known(rules, fighter);
        known.retain(|thing| trades.iter().all(|(traded, _)| traded != thing));
        known.extend(trades.iter().filter(|(_, gained)| *gained).map(|(thing, _)| thing));
        // A card is played from a hand, and not for being in play.
        Self::knowing(rules, fighter, known, |thing| !rules.is_card(thing))
    }

    /// A kit that lists among its moves every named card that the fighter may draw. It is for
    /// measuring and printing, and not for play.
    pub fn with_cards(rules: &Ruleset, fighter: ThingId) -> Self {
        let cards = rules.stock_of(fighter).iter().chain(&rules.decks.shared).map(|stock| stock.card).unique();
        Self::knowing(rules, fighter, known(rules, fighter).into_iter().chain(cards).collect(), |_| true)
    }

    fn knowing(rules: &Ruleset, fighter: ThingId, known: Vec<ThingId>, is_offered: impl Fn(ThingId) -> bool) -> Self {
        let mut playables = vec![Vec::new(); rules.all("window").len()];
        for &thing in known.iter().filter(|&&thing| is_offered(thing)) {
            for (window, playable) in Playable::all(rules, thing, rules[thing].owner == Some(fighter)) {
                playables[window].push(Rc::new(playable));
            }
        }
        let house_rules = rules.all("rule").iter().filter(|&&rule| rules.in_play(rule).unwrap_or(false));
        let carried = [&fighter].into_iter().chain(&known).chain(house_rules);
        let for_everyone = rules.all("value").iter().chain(rules.all("system"));
        let lines = carried
            .clone()
            .chain(for_everyone)
            .flat_map(|&it| rules[it].all_lines().map(move |line| (it, line.clone())));
        let lines = lines.filter(|(_, line)| !line.is_of_the_move()).collect();
        let uses = carried.flat_map(|&thing| rules[thing].uses.iter().map(move |used| (used, thing))).collect_vec();
        let modifiers = uses
            .iter()
            .flat_map(|&(used, thing)| used.modifiers.iter().map(move |&modifier| (modifier, used.clone(), thing)));
        let mut conversions: Vec<Conversion> = uses.iter().filter_map(|(used, _)| used.conversion).collect();
        conversions.sort_by_key(|conversion| (conversion.to == u32::MAX, conversion.limit.is_some()));
        Self {
            own_listeners: by_event(rules, &[fighter]),
            known_listeners: by_event(rules, &known),
            modifiers: modifiers.filter(|(modifier, ..)| rules.values[modifier.value].holder.is_seated()).collect(),
            demand: demand(&playables, &conversions),
            known,
            lines,
            playables,
            conversions,
        }
    }
}

impl Playable {
    pub fn has(&self, condition: &Condition) -> bool {
        condition.holds_for(&self.uses)
    }

    /// Each way to play a thing, with the place of its window.
    pub fn all(rules: &Ruleset, thing: ThingId, is_own: bool) -> Vec<(usize, Self)> {
        let uses = &rules[thing].uses;
        let offers = uses.iter().flat_map(|used| used.windows.iter().map(move |&window| (window, used))).collect_vec();
        let terms = |used: &Use| used.against.as_ref().map(|condition| condition.text.clone());
        let playable = |&(window, offered_by): &(ThingId, &Rc<Use>)| {
            let is_rival =
                |(other, rival): &&(ThingId, &Rc<Use>)| *other == window && terms(rival) != terms(offered_by);
            let rivals =
                offers.iter().filter(is_rival).filter(|(_, rival)| rival.span != offered_by.span).collect_vec();
            let uses =
                uses.iter().filter(|used| !rivals.iter().any(|(_, rival)| rival.span == used.span)).cloned().collect();
            (rules[window].index, Self::new(rules, thing, uses, Some(offered_by), is_own))
        };
        let by_lines = |window: ThingId| (rules[window].index, Self::new(rules, thing, uses.clone(), None, is_own));
        let by_keywords = offers.iter().unique_by(|(window, used)| (*window, terms(used))).map(playable);
        by_keywords.chain(rules.window_for_lines(thing).map(by_lines)).collect()
    }

    fn new(rules: &Ruleset, thing: ThingId, uses: Rc<[Rc<Use>]>, offered_by: Option<&Rc<Use>>, is_own: bool) -> Self {
        let cost = rules.cost(thing);
        Self {
            thing,
            outline: cost.as_cards().outline(),
            cost,
            against: offered_by.and_then(|used| used.against.clone()),
            worth: rules[thing].worth_with(&uses),
            uses,
            offered_by: offered_by.cloned(),
            is_own,
        }
    }
}

impl Ruleset {
    /// The cards in a thing's `cost` field.
    pub fn cost(&self, thing: ThingId) -> Cost {
        match self.field(thing, "cost") {
            Some(Value::Cost(cost) | Value::Price { cards: cost, .. }) => cost.clone(),
            _ => Cost::default(),
        }
    }
}

fn known(rules: &Ruleset, fighter: ThingId) -> Vec<ThingId> {
    let mut reached = vec![fighter];
    let mut seen = rustc_hash::FxHashSet::from_iter([fighter]);
    let mut next = 0;
    while let Some(&thing) = reached.get(next) {
        let named = rules[thing].fields.iter().flatten().filter_map(|entry| match entry.value {
            // What the engine itself reads, such as a status or a rival fighter, is only mentioned.
            Value::Thing(other) if !rules.is_core_kind(rules[other].kind) => Some(other),
            _ => None,
        });
        let inside = rules[thing].children.iter().copied().filter(|&child| !rules.is_card(child));
        reached.extend(inside.chain(named).filter(|&other| seen.insert(other)));
        next += 1;
    }
    reached.split_off(1)
}

fn by_event(rules: &Ruleset, things: &[ThingId]) -> Vec<Vec<Listener>> {
    let mut listeners = vec![Vec::new(); rules.events.len()];
    for listener in things.iter().flat_map(|&thing| &rules[thing].listeners) {
        listeners[listener.event].push(listener.clone());
    }
    listeners
}

fn demand(playables: &[Vec<Rc<Playable>>], conversions: &[Conversion]) -> [i64; Suit::MOST] {
    let mut demand = [0_i64; Suit::MOST];
    for playable in playables.iter().flatten() {
        let worth = playable.worth;
        for (suit, _) in playable.cost.iter() {
            demand[suit] = demand[suit].max(worth.saturating_mul(100) / i64::from(playable.cost.size()));
        }
    }
    let plain = demand;
    for conversion in conversions.iter().filter(|conversion| conversion.limit.is_none()) {
        let best =
            (0..Suit::MOST).filter(|suit| conversion.to >> suit & 1 == 1).map(|suit| plain[suit]).max().unwrap_or(0);
        for suit in (0..Suit::MOST).filter(|suit| conversion.from >> suit & 1 == 1) {
            demand[suit] = demand[suit].max(best.saturating_add(conversion.to.count_ones().into()));
        }
    }
    demand
}
