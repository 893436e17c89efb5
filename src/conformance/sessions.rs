use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{line_ups, on_every_system, open, setup};
use crate::learning::Trainer;
use crate::record::Edit;
use crate::report;
use crate::session::{Player, Session};

/// Something that a person might do between decisions.
#[derive(Debug, Clone, Copy)]
enum Deed {
    Decide,
    TypeRule,
    ToggleRule,
    Reseed(u64),
    ForceDie,
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let deed = prop_oneof![
        24 => Just(Deed::Decide),
        1 => Just(Deed::TypeRule),
        1 => Just(Deed::ToggleRule),
        1 => any::<u64>().prop_map(Deed::Reseed),
        1 => Just(Deed::ForceDie),
    ];
    prop::collection::vec(deed, 1..40)
}

fn perform(session: &mut Session, deed: Deed) {
    let mut rulebook = session.rulebook().clone();
    match deed {
        _ if session.to_decide().is_none() => Ok(()),
        Deed::Decide => session.auto(None, &Trainer::default()),
        Deed::Reseed(seed) => session.edit(Edit::Reseed(seed)),
        Deed::ForceDie => session.edit(Edit::Force(vec![crate::dice::Face::Side(1)])),
        Deed::TypeRule | Deed::ToggleRule => {
            match (deed, rulebook.house.first_mut()) {
                (Deed::ToggleRule, Some(rule)) => rule.on ^= true,
                // It uses up chance, so getting its timing wrong changes everything after.
                _ => assert!(rulebook.add("on turn_start(me) { say(\"{} rolls {}\", me, roll(\"d100\")); }") > 0),
            }
            session.set_rules(rulebook).map(drop)
        }
    }
    .unwrap_or_else(|problems| panic!("{problems}"));
}

/// The position with nothing hidden, and the rules.
fn present(session: &Session) -> String {
    format!("{} {:?}", report::state_json(session.fight().unwrap(), None), session.rulebook().house)
}

fn future(session: &Session) -> (String, String) {
    let mut session = session.clone();
    (0..15).for_each(|_| perform(&mut session, Deed::Decide));
    (present(&session), report::transcript(&session, report::Markup::Text))
}

#[test]
fn undo_redo_save_and_load_give_the_same_state_and_the_same_future() {
    on_every_system(|system| {
        let rules = open(system);
        let line_ups = line_ups(&rules.game().rules);
        let config = Config { cases: 10, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let cases = (0..line_ups.len(), any::<u64>(), deeds(), deeds());
        let result = TestRunner::new(config).run(&cases, |(line_up, seed, before, after)| {
            let sides = line_ups[line_up].clone();
            let players = vec![Player::Bot("random".into()); sides.len()];
            let mut session = rules.start(setup(sides, seed), players).unwrap();
            before.iter().for_each(|&deed| perform(&mut session, deed));
            let here = (present(&session), future(&session));

            let loaded =
                Session::from_save("save", &session.to_save().unwrap()).unwrap_or_else(|problems| panic!("{problems}"));
            prop_assert_eq!(&(present(&loaded), future(&loaded)), &here);

            let decisions = session.fight().unwrap().decisions();
            [Deed::Decide].iter().chain(&after).for_each(|&deed| perform(&mut session, deed));
            let there = (present(&session), future(&session));
            let made = (session.fight().unwrap().decisions() - decisions) as usize;
            if made > 0 {
                session.undo(Some(made)).unwrap();
                prop_assert_eq!(&(present(&session), future(&session)), &here);
                session.redo(Some(made)).unwrap();
                prop_assert_eq!(&(present(&session), future(&session)), &there);
            }
            Ok(())
        });
        result.unwrap();
    });
}
