//! Bots go only by what they can see.

use itertools::Itertools;

use super::{copy_of, line_ups, on_every_system, open, setup};
use crate::bots::Bot;
use crate::dice::Chance;
use crate::game::Match;
use crate::learning::Trainer;
use crate::packs;
use crate::record::{Edit, Setup};
use crate::session::Session;
use crate::state::{Pile, Seat};
use crate::text::Span;

const BOTS: [&str; 5] = ["random", "greedy", "search:80", "learned:300", "expert:40:300"];

thread_local!(static TRAINER: Trainer = Trainer::default());

pub fn start(system: &Session, sides: [&str; 2], seed: u64) -> Session {
    let setup = Setup { first: Some(0), ..setup(sides.map(|name| vec![name.to_owned()]).into(), seed) };
    system.start(setup, Vec::new()).unwrap()
}

pub fn choices(session: &Session) -> [String; 5] {
    BOTS.map(|bot| {
        TRAINER.with(|trainer| session.hint(Some(bot), trainer)).unwrap_or_else(|problems| panic!("{problems}"))
    })
}

#[test]
fn a_hidden_hand_makes_no_difference_to_any_bot() {
    let arena = open("arena");
    for seed in 0..6 {
        let given = |facts: &str| {
            let mut session = start(&arena, ["Baraka", "Goro"], seed);
            session.edit(Edit::Give(Span::loose("", facts))).unwrap();
            session
        };
        // One of these stops any attack and strikes back, and the other stops none.
        let [armed, helpless] =
            ["3A + 2F + 2P", "4L + 3G"].map(|hand| given(&format!("Goro hand = {hand}, Baraka hand = 2F + 3P + 2K")));
        assert!(armed.fight().unwrap().pending().unwrap().options.len() > 5);
        assert_eq!(choices(&armed), choices(&helpless), "seed {seed}");
    }
}

#[test]
fn a_sealed_declaration_makes_no_difference_to_any_bot() {
    let konquest = open("konquest");
    for seed in 0..4 {
        let session = start(&konquest, ["Kano", "Baraka"], seed);
        let first = session.fight().unwrap().pending().unwrap().clone();
        assert!(first.is_sealed);
        let after = |option: usize| {
            let mut session = session.clone();
            session.say(&first.options[option].label, false).unwrap();
            while session.fight().unwrap().pending().unwrap().seat == first.seat {
                session.say("pass", false).unwrap();
            }
            assert!(session.fight().unwrap().pending().unwrap().is_sealed);
            choices(&session)
        };
        assert_eq!(after(0), after(first.options.len() - 1), "seed {seed}");
        assert_eq!(after(0), after(first.options.len() / 2), "seed {seed}");
    }
}

/// Matches that differ only in the named cards that the fighter who is asked cannot see in a foe's hand.
fn with_other_hands(session: &Session) -> Vec<Session> {
    let fight = session.fight().unwrap();
    let (state, viewer) = (fight.state(), fight.pending().unwrap().seat);
    let hand = state.paying_pile(state.foe(viewer)).filter(|&hand| state.stack(hand).len() > 0);
    let redealt = |(hand, seed): (Pile, u64)| {
        let (mut state, mut session) = (state.clone(), session.clone());
        state.redeal(viewer, &mut Chance::new(seed));
        let cards = state.stack(hand).iter().map(|card| state.card_name(card)).join(" + ");
        let zone = state.rules.name(state.rules.zones[hand.zone].thing);
        session.edit(Edit::Give(Span::loose("", &format!("{} {zone} = {cards}", state.name(hand.seat))))).unwrap();
        session
    };
    hand.into_iter().cartesian_product(0..2).map(redealt).collect()
}

/// Matches that differ only in the secret choice that is pending, once it has been made.
fn with_other_secrets(session: &Session) -> Vec<Session> {
    let (first, turn) = session.fight().map(|fight| (fight.pending().unwrap(), fight.state().turn)).unwrap();
    let after = |label: &String| {
        let mut session = session.clone();
        session.say(label, false).ok()?;
        let fight = session.fight().unwrap();
        let is_next = fight.pending().is_some_and(|next| next.is_sealed && next.seat > first.seat);
        (first.is_sealed && is_next && turn == fight.state().turn).then_some(session)
    };
    first.options.iter().map(|option| &option.label).take(3).filter_map(after).collect()
}

#[test]
fn secrets_make_no_difference_to_any_bot_in_a_starting_point() {
    let (folder, mut compared) = (tempfile::tempdir().unwrap(), [0, 0]);
    for name in packs::starting_points() {
        let system = open(&copy_of(name, folder.path()));
        let fighters = system.game().rules.names("fighter").collect_vec();
        let mut session = start(&system, [fighters[0], fighters[1]], 1);
        for _ in 0..8 {
            if session.fight().unwrap().pending().is_some_and(|choice| choice.seat == Seat(0)) {
                for (at, alike) in [with_other_hands(&session), with_other_secrets(&session)].iter().enumerate() {
                    assert!(alike.iter().map(choices).all_equal(), "{name}");
                    compared[at] += alike.len().saturating_sub(1);
                }
            }
            session.auto(Some("greedy"), &Trainer::default()).unwrap();
        }
    }
    assert!(compared.iter().all(|&count| count >= 4), "{compared:?}");
}

#[test]
fn search_finishes_a_match_of_every_system() {
    on_every_system(|system| {
        let session = open(system);
        let all = line_ups(&session.game().rules);
        for sides in [&all[1], &all[all.len() - 1]] {
            let mut fight = Match::new(session.game(), setup(sides.clone(), 3)).unwrap();
            fight.audited = true;
            fight
                .play(&vec![Some(Bot::Search(6)); sides.len()], u64::MAX)
                .unwrap_or_else(|problems| panic!("{problems}"));
            assert!(fight.outcome().is_some());
        }
    });
}
