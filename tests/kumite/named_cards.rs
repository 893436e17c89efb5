//! Named cards, from outside.

use serde_json::json;

use crate::workbench::{Workbench, in_project};

fn cardroom() -> Workbench {
    Workbench::with_game("cardroom")
}

#[test]
fn the_scenarios_of_named_cards_pass() {
    let bench = cardroom();
    for tests in ["cardroom/tests/cards.kata", "cardroom/tests/rules.kata"] {
        bench.write(tests, std::fs::read(in_project(&format!("tests/examples/games/{tests}"))).unwrap());
    }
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
        bench.run("check cardroom").fails(&[words, ".kata:"]);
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
          given: Jax Hits = 20
          play: Chair
          expect: Jax Hits = 16, Goro hand = 1K }"#,
    );
    bench.run("test tricks.kata").succeeds();
    bench.run("sim arena goro jax --with tricks.kata --bots greedy,random -n 20 --seed 1").succeeds();
}

#[test]
fn the_odds_of_a_hand_of_named_cards_are_hypergeometric() {
    let chance =
        |words: &str| cardroom().run(&format!("odds --hand cardroom {words} --json")).json()["probability"].clone();
    // Red draws 3 of 9, in 84 ways. With no Jab there are C(6,3) = 20, and with no Damage C(4,3) = 4.
    assert_eq!(chance("red jab"), "16/21");
    assert_eq!(chance("red damage"), "20/21");
    // Smash needs a second of the three Energy cards: 3 pairs with any of the other 6 cards, or all three.
    assert_eq!(chance("red smash"), "19/84");
    cardroom().run("odds --hand cardroom blue").says(&["hand of 3, from a deck of 6, holds:", "Slam 50.00% 1/2"]);
    cardroom().run("odds --hand cardroom blue smash").fails(&["Blue draws no card named `smash`"]);
}

#[test]
fn a_card_list_is_imported_with_its_quantities() {
    let bench = cardroom();
    let hand =
        |packs: &str| bench.run(&format!("odds --hand cardroom green --json {packs}")).json()["deck_size"].clone();
    bench.write("green.csv", "Fighter,Card,Qty,Effect\nGreen,Poke,4,1 Damage\nGreen,\"Up, Up\",2,2 Damage\n");
    bench.run("import cardroom green.csv -o green.kata").succeeds();
    assert_eq!(hand("--with green.kata"), 6);

    bench.write("loose-ends.csv", "Quantity;Name;Effect\n3;Kick;9 Damage\n");
    bench.run("import cardroom loose-ends.csv -o loose.kata").succeeds().warns(&["`deck: Loose ends`"]);
    bench.write("rush.txt", "# For Friday\r\n4x Jab\r\n\r\n2 Up, Up\r\nSlam\r\n");
    bench.run("import cardroom rush.txt --with green.kata -o rush.kata").succeeds();
    bench.pack_for("cardroom", "both.kata", "change fighter \"Green\" { deck: Loose Ends, Rush }");
    assert_eq!(hand("--with green.kata --with loose.kata --with rush.kata --with both.kata"), 6 + 3 + 7);

    bench.write("slip.txt", "4 Jab\n2 Smsh\n");
    bench.run("import cardroom slip.txt").fails(&["slip.txt:2", "did you mean `Smash`?"]);
}

#[test]
fn named_cards_are_printed_with_a_face_for_each_copy() {
    let bench = cardroom();
    bench.write("cardroom/more.kata", "change fighter \"Blue\" { card \"<b>Bold\" { about: a & b } }");
    let faces = |words: &str| bench.run(&format!("sheet cardroom --deck {words}")).succeeds().out;
    assert_eq!(faces("").matches("aria-label=").count(), 9 + 7 + 1);
    assert_eq!(faces("red").matches("aria-label=\"Jab\"").count(), 3);
    assert!(faces("blue").contains("&lt;b&gt;Bold") && !faces("blue").contains("Smash<"));
    bench.run("sheet cardroom red --markdown").says(&["| Jab | 3 |", "| Shield | 2 |"]);
    bench.run("sheet cardroom --rules --markdown").says(&["| Club | 1 |"]);
    bench.run("sheet cardroom --deck --markdown").says(&["## Red: 9 cards", "## Shared: 1 cards"]);
    bench.run("sheet arena goro --deck").fails(&["Goro has no cards of their own"]);
}

#[test]
fn five_hundred_different_cards_are_ordinary() {
    let bench = cardroom();
    let rows: String = (0..500).map(|at| format!("Hoarder,Trick {at},4,{} Damage\n", at % 3)).collect();
    bench.write("hoard.csv", format!("fighter,name,copies,effect\n{rows}"));
    bench.run("import cardroom hoard.csv -o hoard.kata").succeeds();
    bench.run("play cardroom hoarder hoarder --with hoard.kata --bots greedy,search:4 --seed 1").says(&["plays Trick"]);
    let odds = bench.run("odds --hand cardroom hoarder --with hoard.kata --json").json();
    assert_eq!((odds["moves"].as_array().unwrap().len(), &odds["deck_size"]), (500, &json!(2000)));
    let deck = bench.run("sheet cardroom hoarder --deck --with hoard.kata").succeeds().out;
    assert_eq!(deck.matches("aria-label=\"Trick ").count(), 2000);
}

#[test]
fn a_look_at_a_hand_of_counted_cards_is_shown_only_to_the_looker() {
    let bench = Workbench::new();
    let spy =
        "change fighter \"Goro\" { technique \"Spy\" { cost: 1L\neffect: Free Action\nrule: look at the foe's hand } }";
    bench.pack("spy.kata", spy);
    let lines = "start arena goro jax --with spy.kata --bots human,greedy --first 1 --seed 1\n\
                 give goro hand = 1L + 2P, jax hand = 2K + 1F\nspy\n";
    bench.type_in(lines).succeeds().says(&["Goro looks at Jax's hand.", "Jax's hand: holds 2 K, F"]);
}
