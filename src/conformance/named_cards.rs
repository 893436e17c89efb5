//! Nobody knows more of the named cards than they have seen, and bots use what they have.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::bots::{choices, start};
use super::{open, setup};
use crate::bots::learned::impression;
use crate::dice::Chance;
use crate::game::Match;
use crate::record::Edit;
use crate::session::Session;
use crate::state::{CardId, Depth, Pile, Seat, State};
use crate::text::Span;

const VIEWER: Seat = Seat(0);
const ZONES: [&str; 4] = ["Deck", "Hand", "Discard", "Face Down"];

fn cardroom(rules: &str) -> Session {
    let mut session = open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/examples/games/cardroom"));
    let mut rulebook = session.rulebook().clone();
    rulebook.add(rules);
    session.set_rules(rulebook).unwrap_or_else(|problems| panic!("{problems}"));
    session
}

/// Does one thing that all can see being done, as `plan` says. Which cards it falls on is up to `luck`.
/// Gives what the viewer is shown.
fn act(state: &mut State, plan: &mut Chance, luck: &mut Chance) -> Vec<CardId> {
    let zone = |at: u32| state.rules[state.rules.find("zone", ZONES[at as usize]).unwrap()].index;
    let seat = Seat(plan.below(4).min(1) as usize);
    let [from, to, deck, hand] = [plan.below(4), plan.below(4), 0, 1].map(|at| Pile { seat, zone: zone(at) });
    let (looker, depth) =
        (Seat(plan.below(2) as usize), [Depth::Top, Depth::Middle, Depth::Bottom][plan.below(3) as usize]);
    let held = &state.stack(hand).middle;
    let any = held.get(luck.below(held.len().max(1) as u32) as usize).copied();
    let shown = match plan.below(9) {
        0..=2 => state.draw_card(deck, hand, |bound| luck.below(bound)).then(Vec::new),
        3 => state.draw_card(from, to, |bound| luck.below(bound)).then(Vec::new),
        4 => any.map(|card| state.move_card(card, to, depth)).and(None),
        5 => Some(any.into_iter().collect()),
        6 => Some(state.stack(hand).iter().collect()),
        7 => Some(state.settle_top(deck, 2, |bound| luck.below(bound))),
        _ => {
            state.shuffle(deck);
            None
        }
    };
    let shown = shown.unwrap_or_default();
    state.show_cards(&shown, Some(looker));
    if looker == VIEWER { shown } else { Vec::new() }
}

/// What meets the viewer's eye, worked out with no help from the record of who knows what.
fn sight(state: &State, shown: &[CardId]) -> String {
    let names = |cards: &mut dyn Iterator<Item = CardId>| cards.map(|id| state.card_name(id)).join(",");
    let pile = |pile: Pile| match state.can_see(VIEWER, pile) {
        true => names(&mut state.stack(pile).iter()),
        false => state.size(pile).to_string(),
    };
    format!("{} {};", state.all_piles().map(pile).join("/"), names(&mut shown.iter().copied()))
}

#[test]
fn positions_that_look_alike_to_the_viewer_give_the_same_view_and_the_same_redeal() {
    let start = Match::new(cardroom("").game(), setup(vec![vec!["Blue".into()]; 2], 1)).unwrap().state().clone();
    let (mut compared, mut remembered) = (0, 0);
    for plan in 0..60 {
        let mut by_history = BTreeMap::<String, State>::new();
        for luck in 0..40 {
            let (mut state, mut plan, mut luck) = (start.clone(), Chance::new(plan), Chance::new(luck));
            let mut history = String::new();
            for _ in 0..14 {
                let shown = act(&mut state, &mut plan, &mut luck);
                history += &sight(&state, &shown);
                let other = by_history.entry(history.clone()).or_insert_with(|| state.clone());
                if other.view(None) == state.view(None) {
                    continue;
                }
                let view = state.view(Some(VIEWER));
                assert_eq!(other.view(Some(VIEWER)), view, "{history}");
                assert_eq!(impression(other, VIEWER), impression(&state, VIEWER), "{history}");
                let [one, another] = [&*other, &state].map(|state| {
                    let mut redealt = state.clone();
                    redealt.redeal(VIEWER, &mut Chance::new(7));
                    assert_eq!(redealt.view(Some(VIEWER)), view, "{history}");
                    redealt.view(None)
                });
                assert_eq!(one, another, "{history}");
                compared += 1;
                remembered += view.fighters[1].place.zones.values().filter(|zone| !zone.known.is_empty()).count();
            }
        }
    }
    assert!(compared > 5000 && remembered > 500, "{compared} pairs, and {remembered} with a memory");
}

#[test]
fn a_redeal_gives_each_unknown_card_its_true_chance() {
    let mut session = start(&cardroom(""), ["Red", "Blue"], 1);
    session.edit(Edit::Give(Span::loose("", "Blue Hand = Kick + Jab + Slam"))).unwrap();
    session.edit(Edit::Run(Span::loose("", "red.look_at(blue.hand.named[1])"), VIEWER)).unwrap();
    let (mut chance, mut slams) = (Chance::new(1), 0);
    for _ in 0..2000 {
        let mut state = session.fight().unwrap().state().clone();
        state.redeal(VIEWER, &mut chance);
        let hand = state.view(None).fighters[1].place.zones["Hand"].cards.clone().unwrap();
        assert!(hand.len() == 3 && hand.contains(&"Kick".into()), "{hand:?}");
        slams += usize::from(hand.contains(&"Slam".into()));
    }
    // Two of the five unknown cards are in the hand: 800, give or take 22.
    assert!((730..870).contains(&slams), "{slams}");
}

#[test]
fn unknown_named_cards_make_no_difference_to_any_bot() {
    let game = cardroom("");
    for seed in 0..3 {
        let [armed, helpless] = ["Slam + Kick, Red Deck top = Smash", "2 Jab, Red Deck top = Salve"].map(|cards| {
            let mut session = start(&game, ["Red", "Blue"], seed);
            let facts = format!("Red Health = 5, Red Hand = Shield + Jab + Smash + Spark, Blue Hand = {cards}");
            session.edit(Edit::Give(Span::loose("", &facts))).unwrap();
            choices(&session)
        });
        assert_eq!(armed, helpless, "seed {seed}");
    }
}

/// One card is seen and then hidden, and a turn later it must be named.
const GUESSING: &str = r#"rule "Guess" {
  replace set_up() {
    let foe = fighters()[1];
    fighters()[0].look_at(foe.deck.top(1));
    foe.hand.draw(1);
  }
  replace next_turn() {
    let me = fighters()[0];
    let guess = me.choose("Which?", ["Jab", "Kick", "Slam"]);
    win(if me.foe.hand.named[0] == guess { me } else { me.foe }, "knockout");
  }
}
bot "mindful" { on choose(me, choice) { me.foe.hand.named[0].name } }
bot "nosy" { on choose(me, choice) { if me.foe.deck.named.is_empty() { "Jab" } else { "Slam" } } }"#;

#[test]
fn bots_remember_a_card_that_they_saw() {
    let (game, trainer) = (cardroom(GUESSING), crate::learning::Trainer::default());
    let mut seen = Vec::new();
    for seed in 0..12 {
        let session = start(&game, ["Red", "Blue"], seed);
        let card = session.fight().unwrap().state().view(None).fighters[1].place.zones["Hand"].cards.clone().unwrap();
        for bot in ["mindful", "search:30"] {
            assert_eq!(session.hint(Some(bot), &trainer).unwrap(), card[0], "{bot}, seed {seed}");
        }
        assert_eq!(session.hint(Some("nosy"), &trainer).unwrap(), "Jab");
        seen.push((card, impression(session.fight().unwrap().state(), VIEWER)));
    }
    // Training takes too long to do here, but a policy is told which card it was, and nothing else.
    let (cards, impressions): (Vec<_>, Vec<_>) = seen.into_iter().unique().unzip();
    assert!(cards.len() == 3 && cards.iter().all_unique() && impressions.iter().all_unique());
}
