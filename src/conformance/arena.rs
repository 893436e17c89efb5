//! Checks of Arena that are too many to write as scenarios.

use super::{open, setup};
use crate::record::{Edit, Setup};
use crate::ruleset::{Cost, Ruleset, ThingId};
use crate::session::Session;
use crate::text::Span;

fn start(arena: &Session, first: &str, second: &str) -> Session {
    arena
        .start(Setup { first: Some(0), ..setup(vec![vec![first.into()], vec![second.into()]], 1) }, Vec::new())
        .map(|mut session| {
            while session.fight().unwrap().pending().is_some_and(|choice| choice.is_cards) {
                session.say("pass", false).unwrap();
            }
            session
        })
        .unwrap()
}

fn give(session: &mut Session, facts: &str) -> Option<()> {
    session.edit(Edit::Give(Span::loose("", facts))).ok()
}

/// Plays the technique if it is on offer, takes the defaults to the end of the turn, and returns the log.
fn play(mut session: Session, technique: ThingId) -> Option<String> {
    let fight = session.fight().ok()?;
    let options = &fight.pending()?.options;
    let label = options.iter().find(|it| it.thing == Some(technique) || it.via == Some(technique))?.label.clone();
    let turn = fight.state().turn;
    session.say(&label, false).unwrap();
    while session.to_decide().is_some() && session.fight().unwrap().state().turn == turn {
        session.say("pass", false).unwrap();
    }
    Some(session.log().map(|line| line.text.as_str()).collect())
}

/// Looks for a position in which the fighter can play the technique, and plays it.
fn play_somehow(arena: &Session, rules: &Ruleset, fighter: &str, technique: ThingId) -> Option<String> {
    let foe = if fighter == "Reptile" { "Sub-Zero" } else { "Reptile" };
    let cost = rules.cost(technique).show(&rules.suits);
    let on_own_turn = |facts: String, opener: Option<&str>| {
        let mut session = start(arena, fighter, foe);
        give(&mut session, &format!("{foe} hand = none, {facts}"))?;
        opener.into_iter().try_for_each(|opener| session.say(opener, false).ok())?;
        play(session, technique)
    };
    let against = |(attack, price): (&str, &str)| {
        let mut session = start(arena, foe, fighter);
        give(&mut session, &format!("{foe} hand = {price}, {fighter} hand = {cost}"))?;
        session.say(attack, false).ok()?;
        play(session, technique)
    };
    let attacks = [
        ("Strong Punch", "2P"),
        ("Foot Sweep", "2K"),
        ("Grapple", "1G"),
        ("Hop Kick", "3K"),
        ("Tongue Strike", "3G"),
        ("Babality", "4F + 2P"),
    ];
    on_own_turn(format!("{fighter} hand = {cost}"), None)
        .or_else(|| attacks.into_iter().find_map(against))
        .or_else(|| on_own_turn(format!("{fighter} hand = {cost}, {fighter} Stun = 1"), None))
        .or_else(|| on_own_turn(format!("{fighter} hand = {cost} + 1P"), Some("Basic Punch")))
        .or_else(|| on_own_turn(format!("{fighter} hand = {cost} + 2P"), None))
}

#[test]
fn each_of_the_223_rows_is_played() {
    let arena = open("arena");
    let rules = &arena.game().rules;
    assert_eq!(rules.all("technique").len(), 223);
    for &technique in rules.all("technique") {
        let (name, owner) = (rules.name(technique), rules[technique].owner.unwrap());
        let fighter = if rules.is_a(owner, "fighter") { rules.name(owner) } else { "Goro" };
        let script = |facts: &str, answers: &[&str]| {
            let mut session = start(&arena, "Goro", "Jax");
            give(&mut session, facts).unwrap();
            answers.iter().for_each(|said| session.say(said, false).unwrap());
            session.log().map(|line| line.text.as_str()).collect::<String>()
        };
        // These two are never on a menu themselves.
        let (log, sign) = match name {
            "Way of the Warrior" => (script("Goro hand = 1W, Jax hand = none", &["Grapple"]), "Grapple (1W)"),
            "Counter Attack" => (script("Goro hand = 1G, Jax hand = 1L + 1K", &["Grapple", "Low Kick"]), name),
            _ => (play_somehow(&arena, rules, fighter, technique).unwrap_or_default(), name),
        };
        assert!(log.contains(sign), "{} was not played: {log}", rules.path(technique));
    }
}

fn ways_to_draw(stock: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, drawn| ways * (stock - drawn) / (drawn + 1))
}

/// The figures were worked out from the rulebook's deck, apart from this program.
#[test]
fn payment_agrees_with_the_count_of_hands_that_can_pay() {
    let session = start(&open("arena"), "Goro", "Jax");
    let mut state = session.fight().unwrap().state().clone();
    let (rules, goro) = (state.rules.clone(), crate::state::Seat(0));
    let stocks = [10, 10, 10, 10, 6, 4, 2];
    let costs =
        ["4F + 1P", "4K + 1G", "2F", "2A + 2P"].map(|cost| Cost::read(&Span::loose("", cost), &rules.suits).unwrap());

    let counts = itertools::Itertools::multi_cartesian_product(stocks.iter().map(|&stock| 0..=u16::min(stock, 7)));
    let (mut hands, mut deals, mut paying) = (0, 0, [0; 4]);
    for counts in counts.filter(|counts| counts.iter().sum::<u16>() == 7) {
        let mut hand = Cost::default();
        counts.iter().enumerate().for_each(|(suit, &count)| hand.add(suit, count));
        state.arrange(state.paying_pile(goro).unwrap(), &hand).unwrap();
        let ways: u64 =
            stocks.iter().zip(&counts).map(|(&stock, &count)| ways_to_draw(stock.into(), count.into())).product();
        (hands, deals) = (hands + 1, deals + ways);
        for (cost, paying) in costs.iter().zip(&mut paying) {
            let purse = state.purse(goro);
            assert_eq!(purse.affords(cost), purse.usual(cost).is_some());
            *paying += ways * u64::from(purse.affords(cost));
        }
    }
    assert_eq!((hands, deals), (1477, 133_784_560));
    assert_eq!(paying, [559_016, 3_420_372, 38_991_576, 27_554_164]);
}
