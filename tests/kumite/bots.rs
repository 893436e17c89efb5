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
  shown  | match   | all     | deck
}
"#;

const THINKERS: [&str; 3] = ["search:40", "learned", "expert:40"];

fn rate_of_right_guesses(bot: &str, turn: &str) -> f64 {
    let suits: String = ('A'..='J').map(|suit| format!("suit \"{suit}\" {{\nletter: {suit}\ncount: 1\n}}\n")).collect();
    let opening = "fn set_up() {}\nfn guess(me) { me.choose(\"Which?\", things(\"suit\")) }\n\
        fn judge(me, is_right) { if is_right { win(me, \"right\") } else { win(me.foe, \"wrong\") } }";
    let bench = Workbench::new();
    bench.write("g/game.kata", format!("{TEN_CARDS}{suits}"));
    bench.write("g/turn.rhai", format!("{opening}\nfn next_turn() {{ let me = fighters()[0]; {turn} }}"));
    bench.rate(&format!("g seer seer --bots {bot} -n 1000"))
}

/// One in ten, give or take three standard errors.
#[test]
fn every_bot_guesses_a_hidden_card_one_time_in_ten() {
    for turn in [
        "me.foe.secret.draw(1); let guess = guess(me); judge(me, me.foe.secret.count(guess) == 1);",
        // The script has the card in a variable before it asks.
        "me.foe.secret.draw(1); let card = me.foe.secret.cards; judge(me, card.count(guess(me)) == 1);",
        // It is not drawn until after the guess.
        "let guess = guess(me); me.foe.secret.draw(1); judge(me, me.foe.secret.count(guess) == 1);",
    ] {
        for bot in THINKERS {
            let rate = rate_of_right_guesses(bot, turn);
            assert!((0.07..0.13).contains(&rate), "{rate} for {bot} in {turn}");
        }
    }
}

#[test]
fn every_bot_names_a_card_that_it_holds_or_saw_go_into_a_hand() {
    for turn in [
        "me.secret.draw(1); let guess = guess(me); judge(me, me.secret.count(guess) == 1);",
        "if turn_number() == 1 { me.shown.draw(1); me.shown.move_to(me.foe.secret, me.shown.cards); return; } \
            let guess = guess(me); judge(me, me.foe.secret.count(guess) == 1);",
    ] {
        THINKERS.iter().for_each(|bot| assert_eq!(rate_of_right_guesses(bot, turn), 1.0, "{bot} in {turn}"));
    }
}

#[test]
fn search_finds_a_certain_win() {
    assert_eq!(Workbench::with_game("coins").rate("coins ant bee --bots search,exact -n 4"), 1.0);
}

#[test]
fn search_survives_a_script_that_trusts_what_the_foe_could_pay() {
    let pack = "keyword \"Levy\" {\non land(hit) {\nlet foe = hit.target;\n\
        if foe.can_pay(\"1F\") && hit.actor.confirm(\"Collect?\", true) { foe.pay(\"1F\"); }\n}\n}\n\
        change fighter \"Jax\" { technique \"Dun\" {\ncost: 1P\neffect: 4 Dam + Levy\n} }";
    let result = Workbench::new()
        .pack("p.kata", pack)
        .run("sim arena jax goro --with p.kata --bots search:12 -n 4 --seed 1 --json")
        .json();
    assert_eq!(result["matches"], 4);
}

/// Within three standard errors of a half, whatever the foe does.
#[test]
fn a_scripted_bot_can_mix_its_choices() {
    let bench = Workbench::with_game("hands");
    for hand in ["Fist", "Claw", "Palm"] {
        let rate = bench.rate(&format!("hands left right --bots safe,stubborn --set hand={hand} -n 4000"));
        assert!((rate - 0.5).abs() < 0.024, "{rate} against {hand}");
    }
}

#[test]
fn greedy_does_not_go_by_the_order_of_rows() {
    let share_of_tap = |rows: [&str; 2]| {
        let rows = rows.map(|name| format!("{name} | none | 3 Dam\n")).concat();
        let pack = format!("fighter \"Twin\" {{\nknows: none\ntable technique {{\nname | cost | effect\n{rows}}}\n}}");
        let result = Workbench::new()
            .pack("p.kata", &pack)
            .run("sim arena twin goro --with p.kata -n 200 --seed 1 --json")
            .json();
        let uses = |name: &str| {
            result["moves"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["uses"].as_f64().unwrap()
        };
        uses("Tap") / (uses("Tap") + uses("Rap"))
    };
    for share in [["Tap", "Rap"], ["Rap", "Tap"]].map(share_of_tap) {
        assert!((share - 0.5).abs() < 0.05, "{share}");
    }
}

#[test]
fn greedy_takes_a_free_gain_at_a_question_and_sim_names_a_question_that_was_never_varied() {
    let asking = |then: &str| {
        let pack = format!(
            "keyword \"Offer\" {{\non declare(hit) {{ if hit.actor.confirm(\"Take it?\", false) {{ {then} }} }}\n}}\n\
            change fighter \"Jax\" {{ ability: Offer }}"
        );
        Workbench::new().pack("p.kata", &pack).run("sim arena jax jax --with p.kata -n 20 --seed 1 --json").json()
    };
    let (gain, loss) = (asking("hit.damage += 30;"), asking("let me = hit.actor; me.hits -= 5;"));
    assert!(gain["turns"]["mean"].as_f64().unwrap() < 4.0, "{}", gain["turns"]);
    let names_it = |result: &serde_json::Value| result["never_varied"].as_array().unwrap().contains(&"Take it?".into());
    assert!(names_it(&loss) && !names_it(&gain));
}

#[test]
fn sim_says_what_its_verdict_leaves_out() {
    let pack = "change fighter \"Jax\" { technique \"Dream\" {\ncost: 30F\neffect: 1 Dam\n} }";
    let bench = Workbench::new();
    bench.pack("p.kata", pack);
    bench.run("sim arena jax goro --with p.kata -n 400 --seed 1").succeeds().says(&[
        "leaves out what was never played",
        "Jax/Dream",
        "`judge`",
    ]);
    bench.run("sim arena jax jax -n 24 --seed 1").succeeds().says(&["too few matches"]);
}

/// With AGI 2 against 8 he cannot hit, and in his mail a blow of 6 does nothing.
#[test]
fn greedy_puts_on_its_armour_when_it_cannot_hit() {
    let pack = "table fighter {\nname | enemy | max hp | max mp | agi | atk | matk | def | wears | carries\n\
        Snail | yes | 60 | 0 | 2 | 20 | 0 | 2 | Robe | Chain Mail\nGnat | yes | 40 | 0 | 8 | 6 | 0 | 2 | |\n}";
    let bench = Workbench::new();
    assert_eq!(bench.pack_for("forum-rpg", "p.kata", pack).rate("forum-rpg gnat snail --with p.kata -n 10"), 0.0);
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
