//! The library, as another program uses it.

use kumite::Rules;
use serde_json::{Value, json};

use crate::workbench::Workbench;

#[test]
fn an_embedded_match_is_the_one_that_the_program_plays() {
    let mut duel =
        Rules::load("arena", &["errata"], &["finish_at=5"]).unwrap().start(&["Jax", "Shao Kahn"], 3).unwrap();
    while duel.question().is_some() {
        duel.answer_with_bot("greedy").unwrap();
    }
    let play = "play arena jax shao-kahn --with errata --set finish_at=5 --bots greedy,greedy --seed 3 --json";
    let (played, outcome) = (Workbench::new().run(play).json(), duel.outcome().unwrap());
    assert_eq!(
        json!([duel.log(), outcome.winner, outcome.ending]),
        json!([played["log"], played["winner"], played["ending"]])
    );
}

#[test]
fn a_wrong_answer_changes_nothing_and_a_view_keeps_secrets() {
    let rules = Rules::load("arena", &[], &[]).unwrap();
    assert_eq!(rules.fighters().len(), 20);
    let mut duel = rules.start(&["Jax", "Goro"], 1).unwrap();
    let question = duel.question();
    assert!(duel.answer("Moonwalk").unwrap_err().to_string().contains("Moonwalk"));
    assert_eq!((duel.question(), duel.outcome()), (question, None));

    let seen: Value = serde_json::from_str(&duel.state_json("Jax").unwrap()).unwrap();
    let hand = |seat: usize| &seen["fighters"][seat]["zones"]["hand"]["cards"];
    assert!(hand(0).is_array() && hand(1).is_null());
    assert!(
        Rules::load("arenna", &[], &[]).is_err()
            && rules.start(&["Jax"], 1).is_err()
            && duel.state_json("Zed").is_err()
    );
}
