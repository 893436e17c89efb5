//! How well the bots play, and that they do not peek.

use crate::workbench::Workbench;

const TEN_CARDS: &str = r#"
system "guess" { format: 1 }
fighter "Seer"
ending "right"
ending "wrong"
table zone {
  name   | of      | seen by | draws from
  deck   | match   | nobody  |
  secret | fighter | owner   | deck
}
"#;

fn rate_of_right_guesses(turn: &str) -> f64 {
    let suits: String = ('A'..='J').map(|suit| format!("suit \"{suit}\" {{\nletter: {suit}\ncount: 1\n}}\n")).collect();
    let opening = "fn set_up() {}\nfn guess(me) { me.choose(\"Which?\", things(\"suit\")) }\n\
        fn judge(me, is_right) { if is_right { win(me, \"right\") } else { win(me.foe, \"wrong\") } }";
    let bench = Workbench::new();
    bench.write("g/game.kata", format!("{TEN_CARDS}{suits}"));
    bench.write("g/turn.rhai", format!("{opening}\nfn next_turn() {{ let me = fighters()[0]; {turn} }}"));
    bench.run("sim g seer seer --bots search:40 -n 1000 --seed 1 --json").json()["fighters"][0]["win_rate"]
        .as_f64()
        .unwrap()
}

/// One in ten, give or take three standard errors.
#[test]
fn search_guesses_a_hidden_card_one_time_in_ten() {
    for turn in [
        "me.foe.secret.draw(1); let guess = guess(me); judge(me, me.foe.secret.count(guess) == 1);",
        // The script has the card in a variable before it asks.
        "me.foe.secret.draw(1); let card = me.foe.secret.cards; judge(me, card.count(guess(me)) == 1);",
        // It is not drawn until after the guess.
        "let guess = guess(me); me.foe.secret.draw(1); judge(me, me.foe.secret.count(guess) == 1);",
    ] {
        let rate = rate_of_right_guesses(turn);
        assert!((0.07..0.13).contains(&rate), "{rate} for {turn}");
    }
}

#[test]
fn search_names_a_card_that_it_can_see() {
    assert_eq!(
        rate_of_right_guesses("me.secret.draw(1); let guess = guess(me); judge(me, me.secret.count(guess) == 1);"),
        1.0
    );
}

fn hint_with_a_homebrew_keyword(worth: i64, bot: &str) -> String {
    let pack = format!(
        "keyword \"Unmake\" {{\nfor: effect\nworth: {worth}\non land(hit) {{ hit.target.hits -= 15; }}\n}}\n\
         change fighter \"Jax\" {{ technique \"Erase\" {{\ncost: 1P\neffect: Unmake (Unblockable)\n}} }}"
    );
    let lines =
        format!("start arena jax goro --with p.kata --first 1 --seed 1\ngive jax hand = 3P + 3K + 1A\nhint {bot}");
    Workbench::new().pack("p.kata", &pack).type_in(lines).succeeds().out.lines().last().unwrap().to_owned()
}

#[test]
fn greedy_goes_by_a_new_keyword_s_worth_and_search_finds_it_out_untaught() {
    assert!(hint_with_a_homebrew_keyword(15, "greedy").ends_with("Erase"));
    assert!(!hint_with_a_homebrew_keyword(0, "greedy").ends_with("Erase"));
    assert!(hint_with_a_homebrew_keyword(0, "search").ends_with("Erase"));
}

#[test]
fn greedy_beats_random_nine_times_in_ten() {
    let result = Workbench::new().run("sim arena --mirrors --bots greedy,random -n 20 --seed 1 --json").json();
    assert!(result["bots"][0]["low"].as_f64().unwrap() >= 0.9, "{}", result["bots"]);
}

#[test]
fn greedy_takes_a_new_free_action_that_is_worth_it() {
    let bench = Workbench::new();
    let keyword = "keyword \"Mend\" {\nworth: 40\n}";
    bench.pack(
        "a.kata",
        &format!(
            "{keyword}\nchange fighter \"Jax\" {{ technique \"Patch\" {{\ncost: 1G\neffect: Mend (Free Action)\n}} }}"
        ),
    );
    let lines =
        "start arena jax goro --with a.kata --first 1\ngive jax hand = 1P + 1G, goro hand = none\nbasic punch\nhint";
    bench.type_in(lines).succeeds().says(&["would answer: Patch"]);
}

#[test]
fn search_and_odds_look_ahead_while_a_change_of_rules_is_waiting() {
    let lines = "start arena jax goro --first 1 --seed 1\n\
        value \"Extra\" { on turn_start(me) { say(\"extra\"); } }\nhint search:20\nodds pass";
    Workbench::new().type_in(lines).succeeds().says(&["from the next turn", "would answer", "trials"]);
}
