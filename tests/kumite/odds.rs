//! Exact odds. The fractions were worked out apart from this program.

use serde_json::json;

use crate::workbench::Workbench;

#[test]
fn questions_have_exact_answers() {
    let bench = Workbench::new();
    for (question, fraction) in [
        ("max(d10,d8,d8) >= 6", "103/128"),
        ("max(d10,d8,d8) >= 2", "639/640"),
        ("d10 - d4 >= 2", "13/20"),
        ("max(d10, d8, d8) >= d8", "271/320"),
        ("2d6+1 == 8", "1/6"),
        ("4d6kh3 = 18", "7/432"),
        ("(1d6+2)*2 > 12", "1/3"),
        ("-d4 < -2", "1/2"),
        ("d4 >= 5", "0/1"),
    ] {
        assert_eq!(
            bench.shell(&format!("kumite odds '{question}' --json")).json()["probability"],
            fraction,
            "{question}"
        );
    }
}

#[test]
fn a_sum_has_a_mean_and_a_histogram_that_fits_a_screen() {
    let bench = Workbench::new();
    bench.run("odds 4d6kh3").succeeds().says(&["Mean 12.24 (15869/1296), range 3 to 18", "13 13.27% 48.77%"]);
    assert_eq!(bench.run("odds 100d6 --json").json()["mean"], "350/1");
    assert_eq!(bench.run("odds 20d10kh5 --json").json()["ways"][0], json!([5, "1"]));
    assert!(bench.run("odds 100d6").succeeds().out.lines().count() <= 24);
    bench.run("odds 1000d1000000").fails(&["too much work"]);
    bench.run("odds 2d").fails(&["not a dice expression"]);
}

/// Of the 133,784,560 hands of seven, 559,016 pay 4F + 1P and 38,991,576 pay 2F, with Warriors wild.
#[test]
fn a_hand_is_counted_with_its_wild_cards_conversions_and_size() {
    let bench = Workbench::new();
    let fighter = |name: &str, ability: &str| {
        format!(
            "fighter \"{name}\" {{\n{ability}\ntable technique {{\nname | cost | effect\nEnd | 4F + 1P | 9 Dam\nGlare | 2F | 4 Dam\nBlink | 1F | 2 Dam\n}}\n}}\n"
        )
    };
    let pack = [
        fighter("Plain", ""),
        fighter("Shifty", "ability: Use Kick as Focus"),
        fighter("Roomy", "ability: Hand Size +1"),
    ];
    bench.pack("p.kata", &pack.concat());
    let chance = |words: &str| {
        bench.run(&format!("odds --hand arena {words} --with p.kata --json")).json()["decimal"].as_f64().unwrap()
    };
    let none_of = |cards: f64, hand: u32| {
        (0..hand).map(|drawn| (52.0 - cards - f64::from(drawn)) / f64::from(52 - drawn)).product::<f64>()
    };
    for (words, expected) in [
        ("plain end", 559_016.0 / 133_784_560.0),
        ("plain glare", 38_991_576.0 / 133_784_560.0),
        ("shifty blink", 1.0 - none_of(6.0 + 2.0 + 10.0, 7)),
        ("roomy blink", 1.0 - none_of(6.0 + 2.0, 8)),
    ] {
        assert!((chance(words) - expected).abs() < 1e-12, "{words}: {} is not {expected}", chance(words));
    }
    bench.run("odds --hand arena goro moonwalk").fails(&["knows nothing named `moonwalk`"]);
    bench.run("odds --hand mcs ox").fails(&["no hand of cards"]);
}

#[test]
fn the_prompt_gives_the_odds_of_a_move_and_rolls_nothing() {
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    let ran =
        bench.type_in("start dojo tiger crane --first 1 --seed 1\nstate --json\nodds claw\nstate --json\nodds d6 >= 2");
    assert_eq!(ran.states()[0], ran.states()[1]);
    ran.succeeds().says(&[
        "83.33% Tiger rolls 2–6, and Claw lands.",
        "Crane's Health: -1.67 on average",
        "Exact",
        "(5/6)",
    ]);
}

/// A D10 meets a Difficulty of 6 half the time.
#[test]
fn the_prompt_gives_the_odds_of_a_check() {
    let ran = Workbench::new().type_in("system kingdom-come\nodds try Calla Vane Draw against 6").succeeds();
    assert_eq!(ran.out.matches(" 50% ").count(), 2, "{}", ran.out);
}

#[test]
fn the_odds_of_a_move_give_away_no_hidden_card() {
    let odds = |hand: &str| {
        let lines = format!(
            "start arena jax goro --first 1 --seed 1\ngive goro hand = {hand}, jax hand = 4P + 3G\nodds strong punch"
        );
        let out = Workbench::new().type_in(lines).succeeds().says(&["From 2000 trials"]).out;
        out[out.rfind("100%").unwrap()..].to_owned()
    };
    assert_eq!(odds("3A + 2F + 2K"), odds("4L + 3G"));
}
