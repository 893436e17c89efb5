//! Named cards, from outside.

use serde_json::json;

use crate::workbench::{Workbench, in_project};

fn cardroom() -> Workbench {
    Workbench::with_game("cardroom")
}

#[test]
fn the_scenarios_of_named_cards_pass() {
    let (bench, tests) = (cardroom(), "tests/examples/games/cardroom/tests/cards.kata");
    bench.write("cardroom/tests/cards.kata", std::fs::read(in_project(tests)).unwrap());
    assert_eq!(bench.run("check cardroom").succeeds().err, "");
    bench.run("test cardroom").succeeds();
}

#[test]
fn a_system_keeps_its_own_cards_decks_and_fields() {
    let bench = Workbench::new();
    bench.run("new system old").succeeds();
    bench.write(
        "old/own.kata",
        r#"kind "card" { inside: fighter
          field "count" { type: text }
          field "effect" { type: keywords } }
        kind "deck" { field "size" { type: number } }
        change kind "zone" { field "in play" { type: text } }
        zone "Table" { in play: always }
        deck "Tall" { size: 3 }
        change kind "fighter" { field "deck" { type: deck } }
        change fighter "Tiger" { deck: Tall
          card "Ace" { count: many
            effect: Move + 5 Damage } }
        scenario "Its own" { start: Tiger, Crane
          offered: Ace
          check: tiger.deck.size == 3 && tiger.holds(tiger.deck) && cards_in_play() == 0 }"#,
    );
    assert_eq!(bench.run("check old").succeeds().err, "");
    bench.run("test old").succeeds().says(&["Its own"]);
}

#[test]
fn a_fighter_has_no_deck_field_in_a_game_without_decks() {
    let bench = Workbench::new();
    bench.write("list.csv", "name,deck\nErmac,red\n");
    bench.run("import arena list.csv").succeeds().warns(&["the column `deck` is left out"]);
}

#[test]
fn check_says_what_does_nothing_on_a_card() {
    let bench = cardroom();
    let body = "card \"Loose\"\ndeck \"Spare\" { card \"Dud\" }\nchange card \"Kick\" { effect: 2 Damage + 1 Armour }\n\
                change keyword \"Armour\" { means: none }";
    bench.write("cardroom/more.kata", body);
    bench.run("check cardroom").succeeds().warns(&[
        "it is in no deck",
        "nobody has it",
        "only while the card is in play",
    ]);
}

#[test]
fn mistakes_in_decks_are_shown_at_their_place() {
    for (body, words) in [
        ("change deck \"Basics\" { cards: 3 Jabb }", "did you mean `Jab`?"),
        ("change deck \"Basics\" { cards: 99999 Jab }", "at most 1000 copies"),
        ("change deck \"Basics\" { cards: 1000 Jab, 1000x Jab }", "a fighter has at most 2000 named cards"),
        ("change fighter \"Red\" { deck: Basic }", "did you mean `Basics`?"),
    ] {
        let bench = cardroom();
        bench.write("cardroom/more.kata", body);
        bench.run("check cardroom").fails(&[words, "more.kata"]);
    }
}

#[test]
fn the_board_shows_what_its_viewer_knows_and_no_more() {
    let lines = "system ./cardroom\nstart red blue --bots human,greedy --first 1 --seed 1\n\
        give red hand = 2 jab + shield, blue hand = slam + kick, blue deck top = jab + kick\n\
        eval red.look_at(blue.hand.named[1]); red.look_at(blue.deck.top(2)[1]);\nstate --json\ngive red hand = 4 jab + 3 jab\n";
    let ran =
        cardroom().type_in(lines).says(&["Red's Hand: 2 Jab, Shield", "Blue's Hand: holds Slam", "on top ?, Kick"]);
    let blue = &ran.states()[0]["fighters"][1]["zones"];
    assert_eq!(blue["Hand"], json!({"size": 2, "cards": null, "known": ["Slam"]}));
    assert_eq!(blue["Deck"], json!({"size": 4, "cards": null, "top": [null, "Kick"]}));
    ran.warns(&["there are not that many Jab cards"]);
}

#[test]
fn named_cards_join_arena_s_deck_with_no_script() {
    let bench = Workbench::new();
    bench.pack(
        "tricks.kata",
        r#"change kind "card" { field "cost" { type: cost }
          field "effect" { type: keywords } }
        deck "Tricks" { card "Chair" { count: 8
          cost: 1G
          effect: Attack + 4 Dam } }
        scenario "A chair" { start: Goro, Jax
          given: Goro hand = Chair + 1G + 1K, Jax hand = none
          play: Chair
          expect: Jax Hits = 15 }"#,
    );
    bench.run("test tricks.kata").succeeds();
    bench.run("sim arena goro jax --with tricks.kata --bots greedy,random -n 20 --seed 1").succeeds();
}
