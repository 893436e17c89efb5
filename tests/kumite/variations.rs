//! `like`, and `add` and `remove` on lists.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::workbench::{Ran, Workbench};

const CYBER: &str = "fighter \"Cyber\" {\nremove technique \"Ice Ball\"\nlike: Sub-Zero\n\
    technique \"Ice Bomb\" {\nlike: Ice Ball\ncost: 3F\n}\n}\n";

/// Runs a command with each of these as a pack, in order.
fn with(packs: &[&str], command: &str) -> Ran {
    let bench = Workbench::new();
    let flag = |(at, body): (usize, &&str)| {
        bench.pack(&format!("p{at}.kata"), body);
        format!("--with p{at}.kata")
    };
    bench.run(&format!("{command} {}", packs.iter().enumerate().map(flag).join(" ")))
}

fn shown(packs: &[&str], thing: &str) -> Value {
    with(packs, &format!("show arena {thing} --json")).json()
}

fn techniques(fighter: &Value) -> Vec<&str> {
    fighter["technique"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_variation_follows_what_earlier_and_later_packs_do_to_its_model() {
    let before = "change fighter \"Sub-Zero\" {\nalso: Subby\nadd ability: Hits +2\n}";
    let after = "change technique \"Ice Shards\" { cost: 1F }\nchange technique \"Cyber/Ice Shards\" { add effect: KD }\n\
        remove technique \"Sub-Zero/Frost Bite\"\nchange fighter \"Sub-Zero\" { technique \"Sleet\" { like: Ice Shards } }";
    let cyber = shown(&[before, CYBER, after], "fighter cyber");
    assert_eq!(
        (&cyber["like"], &cyber["title"], &cyber["also"]),
        (&json!("Sub-Zero"), &json!("Outworld Assassin"), &json!([]))
    );
    assert_eq!(cyber["ability"], json!(["Use Grab as Punch or Focus", "Hits +2"]));
    let expected = "Deep Freeze, Backhand Punch, Ground Freeze, Ice Shards, Shoulder Dash, Slide Kick, Sub-Zero Doll, Sleet, Ice Bomb";
    assert_eq!(techniques(&cyber).join(", "), expected);
    let [shards, sleet, bomb] =
        [3, 7, 8].map(|at| (&cyber["technique"][at]["cost"], &cyber["technique"][at]["effect"]));
    assert_eq!(shards, (&json!({ "F": 1 }), &json!("4 Dam (Projectile Ranged) + KD")));
    assert_eq!(sleet, (&json!({ "F": 1 }), &json!("4 Dam (Projectile Ranged)")));
    assert_eq!(bomb, (&json!({ "F": 3 }), &json!("4 Dam + Stun (Projectile Ranged)")));
    assert_eq!(shown(&[CYBER], "technique ice shards")["like"], Value::Null);
}

#[test]
fn chains_tables_handlers_and_namesakes_work_in_any_order() {
    let pack = "table fighter {\nname | like | add ability\nC | B | Hits +3\nB | A | Hits +2\n}\n\
        fighter \"A\" {\nlike: Kano\non turn_start(me) { say(\"{} bows.\", me); }\ntechnique \"Knife Toss\" { like: Goro/Push }\n}\n\
        remove technique \"A/Knife Toss\"";
    with(&[pack], "play arena c kano --first 1 --bots human,human").says(&["C bows.", "25/25"]);
    assert!(techniques(&shown(&[pack], "fighter kano")).contains(&"Knife Toss"));
    assert!(!techniques(&shown(&[pack], "fighter c")).contains(&"Knife Toss"));
}

#[test]
fn two_packs_that_each_add_both_count_and_a_default_is_kept() {
    let packs = ["Regenerate 1", "Hand Size +1"].map(|it| format!("change fighter \"Goro\" {{ add ability: {it} }}"));
    let ran = with(&[&packs[0], &packs[1]], "show arena fighter goro --json");
    assert_eq!(ran.err, "");
    assert_eq!(ran.json()["ability"], json!(["Punch Damage +1", "Hits +5", "Regenerate 1", "Hand Size +1"]));
    let knows = |lines: &str| {
        shown(&[&format!("style \"Own\"\nchange fighter \"Goro\" {{\n{lines}\n}}")], "fighter goro")["knows"].clone()
    };
    assert_eq!(knows("add knows: Own, Basic"), json!(["Basic", "Common", "Own"]));
    assert_eq!(knows("remove knows: common"), json!(["Basic"]));
    assert_eq!(knows("knows: none\nadd knows: Own"), json!(["Own"]));
    with(&["change fighter \"Goro\" { add also: Prince }"], "show arena fighter prince").succeeds();
}

#[test]
fn a_keyword_leaves_its_line_with_its_punctuation() {
    for (gone, left) in [
        ("4 Dam", "Stun (Projectile Ranged)"),
        ("stun x1", "4 Dam (Projectile Ranged)"),
        ("Projectile", "4 Dam + Stun (Ranged)"),
        ("Ranged", "4 Dam + Stun (Projectile)"),
        ("Ranged Projectile", "4 Dam + Stun"),
    ] {
        let pack = format!("change technique \"Sub-Zero/Ice Ball\" {{ remove effect: {gone} }}");
        assert_eq!(shown(&[&pack], "technique sub-zero/ice ball")["effect"], left);
    }
}

#[test]
fn one_sentence_of_a_rule_can_go_and_stays_gone_under_another_number() {
    let pack = "fighter \"A\" { rule: when you are hit, draw 2 cards. You cannot be Stunned }\n\
        fighter \"B\" {\nlike: A\nremove rule: When you are hit, draw 2 cards.\n}";
    let tuned = "change fighter \"A\" { rule: when you are hit, draw 3 cards. You cannot be Stunned }";
    for packs in [&[pack][..], &[pack, tuned]] {
        assert_eq!(shown(packs, "fighter b")["rule"], json!(["You cannot be Stunned"]));
    }
}

#[test]
fn a_keyword_like_another_is_written_with_its_own_name() {
    let pack = "keyword \"Zap\" { like: Stun }\nchange technique \"Goro/Push\" { effect: 1 Dam + Zap x2 }\n\
        scenario \"Zap stuns\" {\nstart: Goro, Jax\ngiven: Goro hand = 3P, Jax hand = none\nplay: Push\nexpect: Jax Stun = 2\n}";
    Workbench::new().pack("p.kata", pack).run("test p.kata").succeeds().says(&["1 passed"]);
    with(&["keyword \"Tough\" { like: More Hits }"], "list arena keyword")
        .fails(&["needs a `phrase` of its own", "Hits +{n}"]);
}

#[test]
fn mistakes_are_told_at_their_place() {
    let chain = (0..40).map(|at| format!("fighter \"F{}\" {{ like: F{at} }}\n", at + 1)).join("") + "fighter \"F0\"";
    let wide = |level: usize| (0..50).map(|at| format!("style \"In{at}\" {{ like: S{level} }}\n")).join("");
    let growing = (0..6).map(|it| format!("style \"S{}\" {{\n{}}}\n", it + 1, wide(it))).join("") + "style \"S0\"";
    for (body, words) in [
        (
            "fighter \"A\" { like: Sub-Zeor }",
            &["no fighter is named \"Sub-Zeor\"", "did you mean `Sub-Zero`?", "p0.kata:5"][..],
        ),
        ("fighter \"A\" { like: Basic }", &["no fighter is named \"Basic\""]),
        ("fighter \"A\" { like: A }", &["circle: A is like A"]),
        (
            "fighter \"A\" { like: B }\nfighter \"B\" { like: C }\nfighter \"C\" { like: B }",
            &["circle: B is like C is like B"],
        ),
        ("fighter \"A\" {\nlike: Jax\nlike: Kano\n}", &["`like` is given twice"]),
        ("fighter \"A\" {\nlike:\n}", &["`like` has no value"]),
        ("fighter \"A\" { like: Jax }\nremove fighter \"Jax\"", &["removed it"]),
        (
            "fighter \"A\" {\nlike: Goro\nremove technique \"Stmop\"\n}",
            &["no technique is named", "`Stomp`", "p0.kata:7"],
        ),
        ("fighter \"A\" { like: Goro }\nchange technique \"A/Ice Ball\" { cost: 1P }", &["no technique is named"]),
        (
            "change fighter \"Goro\" { remove ability: Hits +4 }",
            &["no `Hits +4` to remove", "`Punch Damage +1` and `Hits +5`"],
        ),
        ("style \"Own\"\nchange fighter \"Goro\" { remove knows: Own }", &["`knows` has no `Own`"]),
        ("change technique \"Goro/Push\" { add cost: 1P }", &["`cost` is not a list"]),
        ("change technique \"Goro/Push\" { add effect: Stunn }", &["did you mean `Stun`?", "p0.kata:5"]),
        ("change fighter \"Goro\" { add abilty: Hits +1 }", &["did you mean `ability`?"]),
        (&chain, &["at most 32 links"]),
        (&growing, &["at most 500000 things"]),
    ] {
        with(&[body], "list arena fighter").fails(words);
    }
}

/// These are the lines that `tune` and `explain` write.
#[test]
fn a_later_pack_may_alter_in_a_model_what_its_variation_removes() {
    let lean = "fighter \"Lean\" {\nlike: Goro\nremove ability: Hits +5\nremove technique \"Push\"\nchange technique \"Stomp\" { cost: 1K }\n}";
    for later in [
        "ability: Punch Damage +1\nability: Hits +6",
        "ability: Punch Damage +1",
        "remove technique \"Push\"\nremove technique \"Stomp\"",
    ] {
        let later = format!("change fighter \"Goro\" {{\n{later}\n}}");
        assert_eq!(shown(&[lean, &later], "fighter lean")["ability"], json!(["Punch Damage +1"]));
    }
}

#[test]
fn a_number_of_a_variation_is_its_own_and_a_number_of_its_model_is_shared() {
    let pack = "fighter \"Twin\" { like: Jax }\nchange technique \"Basic/Basic Punch\" { add effect: Stun }";
    let flags = "arena twin jax -n 6 --seed 1 --set turn_limit=30 --json";
    for (address, same) in [
        ("fighter.twin.ability.damage_bonus", "change fighter \"Twin\" { ability: Grab Damage +9\nability: Hits +5 }"),
        ("fighter.jax.ability.damage_bonus", "change fighter \"Jax\" { ability: Grab Damage +9\nability: Hits +5 }"),
        (
            "technique.basic.basic_punch.effect.damage",
            "change technique \"Basic/Basic Punch\" { effect: 9 Dam + Stun }",
        ),
    ] {
        let swept = with(&[pack], &format!("sweep {flags} --over {address}=1,9")).json();
        assert_eq!(swept["values"][1]["decisions"], with(&[pack, same], &format!("sim {flags}")).json()["decisions"]);
        assert_ne!(swept["values"][1]["decisions"], swept["values"][0]["decisions"], "{address}");
    }
}

/// In `scales` each point of weight is worth 5 points of win rate, and the others weigh 5.
#[test]
fn explain_and_tune_alter_a_variation_and_not_its_model() {
    let bench = Workbench::with_game("scales");
    let pack =
        "fighter \"Yew\" {\nweight: 3\nability: Heavy 2\n}\nfighter \"Big Yew\" {\nlike: Yew\nadd ability: Heavy 4\n}";
    bench.pack_for("scales", "p.kata", pack);
    let result = bench.run("explain scales big-yew --with p.kata --bots greedy -n 1000 --seed 1 --json").json();
    for (name, truth) in [("Heavy 4", -0.2), ("Heavy 2", -0.1)] {
        let part = result["parts"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        assert!((part["difference"].as_f64().unwrap() - truth).abs() < 0.03, "{part}");
    }
    for who in ["big-yew", ""] {
        bench
            .run(&format!("tune scales {who} --with p.kata --bots greedy --train 20 --seed 1 -o fix{who}.kata"))
            .succeeds();
        for fighter in ["yew", "big-yew"] {
            let rate = bench.rate(&format!("scales {fighter} --with fix{who}.kata -n 1000"));
            assert!((rate - 0.5).abs() < 0.07, "{fighter} wins {rate} after tuning `{who}`");
        }
    }
}

#[test]
fn fmt_keeps_the_lines() {
    let bench = Workbench::new();
    bench
        .pack("p.kata", "fighter \"A\"{like:Goro\nadd ability:Hits +1\nremove   ability : Hits +5}")
        .run("fmt p.kata")
        .succeeds();
    assert!(bench.read("p.kata").contains("{\n  like: Goro\n  add ability: Hits +1\n"));
    bench.run("show arena fighter a --with p.kata").succeeds().says(&["like Goro", "ability Hits +1"]);
}

#[test]
fn the_words_give_way_to_a_kind_s_own_fields() {
    let own = "change fighter \"Goro\" {\nlike: Kittens\nadd ability: 1\n}\n\
        change kind \"fighter\" { table field {\nname | type\nlike | text\nadd ability | number\n} }";
    let goro = shown(&[own, "change fighter \"Goro\" { add ability: 2 }"], "fighter goro");
    assert_eq!((&goro["like"], &goro["add_ability"]), (&json!("Kittens"), &json!(2)));
    assert_eq!(goro["ability"], json!(["Punch Damage +1", "Hits +5"]));
}
