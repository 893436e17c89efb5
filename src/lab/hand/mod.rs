//! The chance that a fresh hand pays for a move.

mod opening;

use std::rc::Rc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use self::opening::{Opening, SEAT};
use crate::dice::{Probability, binomials};
use crate::game::Game;
use crate::ruleset::{Cost, Ruleset, ThingId, Value};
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
    if rules.suits.is_empty() || !rules.zones.iter().any(|zone| zone.pays) {
        let problem = Problem::new(format!("{} has no hand of cards to pay from", rules.system_name()));
        return Err(problem.help("for the odds of its dice, give an expression such as 2d6+1").into());
    }
    let (fighter, name) = fighter_and_rest(game, words)?;
    let opening = Opening::of(game, fighter)?;
    let known = priced(rules, opening.state.known(SEAT));
    let asked = if name.is_empty() { known } else { vec![require_move(rules, fighter, &known, &name)?] };
    let (hand_size, deck_size) = (opening.hand_size, opening.deck().size());
    let costs = asked.iter().map(|&thing| rules.cost(thing)).collect_vec();
    let moves = asked.into_iter().zip(chances(opening, &costs)?).collect();
    Ok(HandOdds { fighter, hand_size, deck_size, is_question: !name.is_empty(), moves })
}

/// Splits after the longest name of a fighter, preferring one who knows a move named by the rest.
fn fighter_and_rest(game: &Game, words: &[String]) -> Result<(ThingId, String), Problem> {
    const MOST_WORDS_IN_A_NAME: usize = 12;
    let rules = &game.rules;
    let splits = (1..=words.len().min(MOST_WORDS_IN_A_NAME)).map(|at| (words[..at].join(" "), words[at..].join(" ")));
    let readings = splits.clone().filter_map(|(name, rest)| Some((rules.find("fighter", &name)?, rest)));
    let knows = |(fighter, rest): &(ThingId, String)| find_move(rules, &game.kit(*fighter).known, rest).is_some();
    readings.max_by_key(knows).ok_or_else(|| {
        let slip = splits.map(|(name, _)| name).rfind(|name| nearest(name, rules.names("fighter")).is_some());
        let name = slip.or_else(|| words.first().cloned()).unwrap_or_default();
        Problem::unknown("fighter", &name, rules.names("fighter"))
    })
}

fn priced(rules: &Ruleset, things: &[ThingId]) -> Vec<ThingId> {
    things.iter().copied().filter(|&thing| matches!(rules.field(thing, "cost"), Some(Value::Cost(_)))).collect()
}

/// A fighter's own things come first among those that they know, so theirs wins a shared name.
fn find_move(rules: &Ruleset, known: &[ThingId], name: &str) -> Option<ThingId> {
    known.iter().copied().find(|&thing| rules.matching(rules[thing].kind, name).contains(&thing))
}

fn require_move(rules: &Ruleset, fighter: ThingId, known: &[ThingId], name: &str) -> Result<ThingId, Problem> {
    find_move(rules, known, name).ok_or_else(|| Problem {
        message: format!("{} knows nothing named `{name}` that costs cards", rules.name(fighter)),
        ..Problem::unknown("move", name, known.iter().map(|&thing| rules.name(thing)))
    })
}

fn chances(opening: Opening, costs: &[Cost]) -> Result<Vec<Probability>, Problem> {
    let draws = opening.draws() as usize;
    let heaps = costs.iter().map(|cost| heaps(&opening, cost)).collect_vec();
    if heaps.iter().map(|heaps| different_hands(heaps, draws)).fold(0, u64::saturating_add) > MOST_HANDS {
        return Err(too_much(&format!("{MOST_HANDS} different hands")));
    }
    let all = binomials(opening.deck().size()).nth(draws).unwrap_or_default();
    let mut dealer = Dealer { opening, payment_steps: 0 };
    let chance =
        |(cost, heaps): (&Cost, &Vec<Heap>)| Ok(Probability::new(dealer.paying(cost, heaps, draws)?, all.clone()));
    costs.iter().zip(&heaps).map(chance).collect()
}

fn too_much(limit: &str) -> Problem {
    Problem::new("these odds are too much work to find exactly")
        .help(format!("the limit is {limit}"))
        .note("ask about one move, or try a smaller hand")
}

/// Cards of the deck that are all alike when it comes to paying one cost.
struct Heap {
    /// The suit of each card that might be drawn.
    cards: Vec<usize>,
    /// The ways to draw none of the heap, one, and so on.
    ways: Vec<BigUint>,
}

/// Suits that the cost does not name differ only in which conversions take them.
fn heaps(opening: &Opening, cost: &Cost) -> Vec<Heap> {
    let (conversions, draws) = (&opening.state.seats[SEAT.0].kit.conversions, opening.draws() as usize);
    let role = |&(suit, _): &(usize, u16)| {
        let taken_by = conversions.iter().map(|conversion| conversion.from >> suit & 1).collect_vec();
        (cost.iter().position(|(named, _)| named == suit), taken_by)
    };
    let suits = opening.deck().suits().sorted_by_key(role).collect_vec();
    let heap = |suits: &[(usize, u16)]| Heap {
        cards: suits.iter().flat_map(|&(suit, count)| std::iter::repeat_n(suit, count.into())).take(draws).collect(),
        ways: binomials(suits.iter().map(|&(_, count)| u32::from(count)).sum()).take(draws + 1).collect(),
    };
    suits.chunk_by(|a, b| role(a) == role(b)).map(heap).collect()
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
struct Dealer {
    opening: Opening,
    payment_steps: usize,
}

impl Dealer {
    /// The ways to finish the hand with `draws` cards of these heaps so that it pays.
    fn paying(&mut self, cost: &Cost, heaps: &[Heap], draws: usize) -> Result<BigUint, Problem> {
        let Some((heap, later)) = heaps.split_first() else {
            return Ok(if self.affords(cost)? { BigUint::one() } else { BigUint::zero() });
        };
        let (hand, deck) = (self.opening.hand, self.opening.deck);
        let fewest = draws.saturating_sub(later.iter().map(|heap| heap.cards.len()).sum());
        let (mut ways, mut held) = (BigUint::zero(), 0);
        for taken in fewest..=draws.min(heap.cards.len()) {
            for &suit in &heap.cards[std::mem::replace(&mut held, taken)..taken] {
                self.opening.state.move_cards(deck, hand, suit, 1);
            }
            ways += self.paying(cost, later, draws - taken)? * &heap.ways[taken];
        }
        for &suit in &heap.cards[..held] {
            self.opening.state.move_cards(hand, deck, suit, 1);
        }
        Ok(ways)
    }

    fn affords(&mut self, cost: &Cost) -> Result<bool, Problem> {
        let purse = self.opening.state.purse(SEAT);
        let affords = purse.affords(cost);
        self.payment_steps += purse.work.get();
        if self.payment_steps > MOST_PAYMENT_STEPS {
            return Err(too_much(&format!("{MOST_PAYMENT_STEPS} steps of search for ways to pay")));
        }
        Ok(affords)
    }
}
