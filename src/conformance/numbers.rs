//! Every number has an address of its own, which leads to it and to no other.

use std::rc::Rc;

use itertools::Itertools;

use super::{on_every_system, open};
use crate::files::Disk;
use crate::game::Game;
use crate::prompt::{Prompt, Vocabulary};
use crate::ruleset::{Number, Numbers, Ruleset};
use crate::text::Problems;

#[test]
fn every_address_is_unique_and_leads_to_its_number_s_text() {
    on_every_system(|system| {
        let session = open(system);
        let numbers = Numbers::of(&session.game().rules);
        assert!(numbers.all.len() > 10 && numbers.all.iter().map(|it| &it.address).all_unique());
        for Number { address, literal, .. } in &numbers.all {
            assert_eq!(numbers.require(address).unwrap().literal.span, literal.span, "{address}");
            assert!(
                address.chars().all(|letter| letter.is_ascii_alphanumeric() || "._#".contains(letter)),
                "{address}"
            );
            let written = literal.span.text().replace([' ', '_'], "").parse();
            assert!(literal.implied.is_some() || written == Ok(literal.value), "{address}: {:?}", literal.span);
        }
    });
}

#[test]
fn replacing_a_number_changes_it_and_no_other() {
    on_every_system(|system| {
        let session = open(system);
        let rules = &session.game().rules;
        let before = Numbers::of(rules).all;
        for (at, number) in before.iter().enumerate() {
            let (address, present) = (&number.address, number.literal.value);
            let sound = [present + 1, present - 1].into_iter().find_map(|value| {
                let mut problems = Problems::default();
                let loaded = Ruleset::load(&number.replaced(rules, value).ok()?, &mut problems)?;
                problems.or((value, loaded)).ok()
            });
            let (value, loaded) = sound.unwrap_or_else(|| panic!("{address} can be neither more nor less"));
            // A field's default is also the number of each thing that gives none.
            let follows =
                |it: &Number| it.is_default() && !number.is_default() && it.literal.span == number.literal.span;
            let expected = before.iter().map(|it| {
                (it.address.clone(), if it.address == *address || follows(it) { value } else { it.literal.value })
            });
            let after = Numbers::of(&loaded).all.into_iter().map(|it| (it.address, it.literal.value));
            let differences = expected.zip_longest(after).filter(|it| it.clone().both().is_none_or(|(a, b)| a != b));
            assert_eq!(differences.collect_vec(), [], "{address}");
            if at % 50 == 0 {
                Game::load(&loaded.recipe).unwrap_or_else(|problems| panic!("{address}: {problems}"));
            }
        }
    });
}

#[test]
fn tab_completes_an_address_part_by_part() {
    let vocabulary = Vocabulary::of(&Prompt::new(open("arena"), Rc::new(Disk)));
    for command in ["numbers ", "sweep goro jax --over "] {
        for (begun, completed) in [
            ("techn", &["technique."][..]),
            ("technique.jax.ta", &["technique.jax.take_down."]),
            ("technique.jax.take_down.cost.", &["technique.jax.take_down.cost.a", "technique.jax.take_down.cost.g"]),
        ] {
            let (start, words) = vocabulary.complete(&format!("{command}{begun}"));
            assert_eq!((start, words.iter().map(String::as_str).collect_vec()), (command.len(), completed.to_vec()));
        }
    }
}
