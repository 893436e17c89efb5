//! The chance that a fresh hand pays for a move, or holds a named card.

mod opening;

use std::rc::Rc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use self::opening::{Opening, SEAT};
use crate::dice::{Probability, binomials};
use crate::game::Game;
use crate::ruleset::{Cards, Cost, Ruleset, ThingId, Value};
use crate::text::{Problem, Problems, nearest};

const MOST_HANDS: u64 = 1_000_000;
/// Under the length at which a purse gives up its search, so none that counts was cut short.
const MOST_PAYMENT_STEPS: usize = 3_000_000;

/// How often a fighter's full hand pays for each of some moves.
pub struct HandOdds {
    pub fighter: ThingId,
    pub hand_size: u32,
    pub deck_size: u32,
    /// Whether one move was asked about, and not all that the fighter knows.
    pub is_question: bool,
    pub moves: Vec<(ThingId, Probability)>,
}

/// Answers `words`: a fighter's name, and then perhaps a move's. Neither needs quotes.
pub fn hand_odds(game: &Rc<Game>, words: &[String]) -> Result<HandOdds, Problems> {
    let rules = &game.rules;
    if (rules.suits.is_empty() && rules.named_cards().is_empty()) || !rules.zones.iter().any(|zone| zone.pays) {
        let problem = Problem::new(format!("{} has no hand of cards to pay from", rules.system_name()));
        return Err(problem.help("for the odds of its dice, give an expression such as 2d6+1").into());
    }
    let (fighter, name) = fighter_and_rest(game, words)?;
    let opening = Opening::of(game, fighter)?;
    let cards = opening.named(opening.hand).chain(opening.named(opening.deck)).sorted().dedup().collect_vec();
    let known = [cards.clone(), priced(rules, opening.state.known(SEAT))].concat();
    let keyword =
        rules.find("keyword", &name).filter(|_| !cards.is_empty() && find_move(rules, &known, &name).is_none());
    let asked = match keyword {
        Some(keyword) => vec![keyword],
        None if name.is_empty() => known,
        None => vec![require_move(rules, fighter, &known, &name)?],
    };
    let (hand_size, deck_size) = (opening.hand_size, opening.deck_size());
    let moves = asked.iter().copied().zip(chances(&opening, &asked)?).collect();
    Ok(HandOdds { fighter, hand_size, deck_size, is_question: !name.is_empty(), moves })
}

/// Splits after the longest name of a fighter, preferring one who knows a move named by the rest.
fn fighter_and_rest(game: &Game, words: &[String]) -> Result<(ThingId, String), Problem> {
    const MOST_WORDS_IN_A_NAME: usize = 12;
    let rules = &game.rules;
    let splits = (1..=words.len().min(MOST_WORDS_IN_A_NAME)).map(|at| (words[..at].join(" "), words[at..].join(" ")));
    let readings = splits.clone().filter_map(|(name, rest)| Some((rules.find("fighter", &name)?, rest)));
    let knows =
        |(fighter, rest): &(ThingId, String)| find_move(rules, &game.repertoire(*fighter).known, rest).is_some();
    readings.max_by_key(knows).ok_or_else(|| {
        let slip = splits.map(|(name, _)| name).rfind(|name| nearest(name, rules.names("fighter")).is_some());
        let name = slip.or_else(|| words.first().cloned()).unwrap_or_default();
        Problem::unknown("fighter", &name, rules.names("fighter"))
    })
}

fn priced(rules: &Ruleset, things: &[ThingId]) -> Vec<ThingId> {
    let has_a_cost = |thing: ThingId| matches!(rules.field(thing, "cost"), Some(Value::Cost(_) | Value::Price { .. }));
    things.iter().copied().filter(|&thing| has_a_cost(thing) && !rules.is_card(thing)).collect()
}

/// A fighter's own things come first among those that they know, so theirs wins a shared name.
fn find_move(rules: &Ruleset, known: &[ThingId], name: &str) -> Option<ThingId> {
    known.iter().copied().find(|&thing| rules.matching(rules[thing].kind, name).contains(&thing))
}

fn require_move(rules: &Ruleset, fighter: ThingId, known: &[ThingId], name: &str) -> Result<ThingId, Problem> {
    find_move(rules, known, name).ok_or_else(|| Problem {
        message: match known.iter().any(|&thing| rules.is_card(thing)) {
            true => format!("{} draws no card named `{name}`", rules.name(fighter)),
            false => format!("{} knows nothing named `{name}` that costs cards", rules.name(fighter)),
        },
        ..Problem::unknown("move", name, known.iter().map(|&thing| rules.name(thing)))
    })
}

/// Each of the `asked` is a move to pay for, a named card to hold and pay for, or a keyword to hold.
fn chances(opening: &Opening, asked: &[ThingId]) -> Result<Vec<Probability>, Problem> {
    let draws = opening.draws() as usize;
    let deals = asked.iter().map(|&thing| deal_for(opening, thing)).collect_vec();
    if deals.iter().map(|(_, heaps)| different_hands(heaps, draws)).fold(0, u64::saturating_add) > MOST_HANDS {
        return Err(too_much(&format!("{MOST_HANDS} different hands")));
    }
    let all = binomials(opening.deck_size()).nth(draws).unwrap_or_default();
    let mut dealer = Dealer { opening, payment_steps: 0 };
    let chance = |(&thing, (held, heaps)): (&ThingId, &(Cards, Vec<Heap>))| {
        Ok(Probability::new(dealer.paying(&opening.state.rules.cost(thing), *held, heaps, draws)?, all.clone()))
    };
    asked.iter().zip(&deals).map(chance).collect()
}

fn too_much(limit: &str) -> Problem {
    Problem::new("these odds are too much work to find exactly")
        .help(format!("the limit is {limit}"))
        .note("ask about one move, or try a smaller hand")
}

/// Cards of the deck that are all alike when it comes to paying one cost.
struct Heap {
    /// The suit of each card that might be drawn, if it can pay.
    cards: Vec<Option<usize>>,
    /// The ways to draw none of the heap, one, and so on.
    ways: Vec<BigUint>,
}

impl Heap {
    fn of(suits: &[(Option<usize>, u32)], draws: usize) -> Self {
        Self {
            cards: suits
                .iter()
                .flat_map(|&(suit, count)| std::iter::repeat_n(suit, count as usize))
                .take(draws)
                .collect(),
            ways: binomials(suits.iter().map(|&(_, count)| count).sum()).take(draws + 1).collect(),
        }
    }
}

/// What the hand starts with to pay for a thing, and the deck in heaps.
fn deal_for(opening: &Opening, thing: ThingId) -> (Cards, Vec<Heap>) {
    let (state, rules, draws) = (&opening.state, &opening.state.rules, opening.draws() as usize);
    let (mut held, mut deck) = (state.suits_in(opening.hand), state.suits_in(opening.deck));
    let (mut heaps, mut rest) = (Vec::new(), opening.deck_size());
    if rules.is_card(thing) || rules.is_a(thing, "keyword") {
        let is_wanted = |&card: &ThingId| card == thing || rules[card].uses.iter().any(|used| used.keyword == thing);
        let suit = rules.is_card(thing).then(|| rules.card_def(thing).suit).flatten();
        if opening.named(opening.hand).any(|card| is_wanted(&card)) {
            suit.map(|suit| held.take(suit, 1));
        } else {
            // One must be drawn, and that one does not pay for itself.
            let copies = opening.named(opening.deck).filter(is_wanted).collect_vec();
            copies.iter().filter_map(|&card| rules.card_def(card).suit).for_each(|suit| _ = deck.take(suit, 1));
            let mut heap = Heap::of(&[(suit, copies.len() as u32)], draws);
            heap.cards.first_mut().into_iter().for_each(|first| *first = None);
            heap.ways[0] = BigUint::zero();
            rest -= copies.len() as u32;
            heaps.push(heap);
        }
    }
    // Suits that the cost does not name differ only in which conversions take them.
    let (conversions, cost) = (&state.seats[SEAT.0].kit.conversions, rules.cost(thing));
    let role = |&(suit, _): &(Option<usize>, u32)| {
        let suit = suit.filter(|_| cost.size() > 0)?;
        let taken_by = conversions.iter().map(|conversion| conversion.from >> suit & 1).collect_vec();
        Some((cost.iter().position(|(named, _)| named == suit), taken_by))
    };
    let suitless = Some((None, rest - deck.size())).filter(|(_, count)| *count > 0);
    let suits = deck.suits().map(|(suit, count)| (Some(suit), count.into())).chain(suitless);
    let suits = suits.sorted_by_key(role).collect_vec();
    heaps.extend(suits.chunk_by(|a, b| role(a) == role(b)).map(|suits| Heap::of(suits, draws)));
    (held, heaps)
}

/// In how many ways the draws can be shared among the heaps.
fn different_hands(heaps: &[Heap], draws: usize) -> u64 {
    let mut by_size = vec![0_u64; draws + 1];
    by_size[0] = 1;
    for heap in heaps {
        for size in (0..=draws).rev() {
            let without = &by_size[size.saturating_sub(heap.cards.len())..=size];
            by_size[size] = without.iter().copied().fold(0, u64::saturating_add);
        }
    }
    by_size[draws]
}

/// Puts each different hand in front of the fighter, and asks the game whether it pays.
struct Dealer<'a> {
    opening: &'a Opening,
    payment_steps: usize,
}

impl Dealer<'_> {
    /// The ways to finish the hand with `draws` cards of these heaps so that it pays.
    fn paying(&mut self, cost: &Cost, mut held: Cards, heaps: &[Heap], draws: usize) -> Result<BigUint, Problem> {
        let Some((heap, later)) = heaps.split_first() else {
            return Ok(if self.affords(cost, held)? { BigUint::one() } else { BigUint::zero() });
        };
        let fewest = draws.saturating_sub(later.iter().map(|heap| heap.cards.len()).sum());
        let (mut ways, mut added) = (BigUint::zero(), 0);
        for taken in fewest..=draws.min(heap.cards.len()) {
            heap.cards[std::mem::replace(&mut added, taken)..taken]
                .iter()
                .flatten()
                .for_each(|&suit| held.add(suit, 1));
            ways += self.paying(cost, held, later, draws - taken)? * &heap.ways[taken];
        }
        Ok(ways)
    }

    fn affords(&mut self, cost: &Cost, held: Cards) -> Result<bool, Problem> {
        let purse = self.opening.state.purse_of(SEAT, held);
        let affords = purse.affords(cost);
        self.payment_steps += purse.work.get();
        if self.payment_steps > MOST_PAYMENT_STEPS {
            return Err(too_much(&format!("{MOST_PAYMENT_STEPS} steps of search for ways to pay")));
        }
        Ok(affords)
    }
}
