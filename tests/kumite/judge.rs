//! `judge`: on a game whose rates are known exactly, and on fighters who are broken by design.

use serde_json::Value;

use crate::workbench::Workbench;

/// Each move only hurts her, unless Doom follows Chant.
const TWO_STEPS: &str = r#"
status "Trance"
keyword "Chanting" {
  worth: -2
  on land(hit) { let me = hit.actor; me.hits -= 2; me.gain("Trance"); }
}
keyword "Dooming" {
  worth: -4
  on land(hit) { let me = hit.actor; if me.has("Trance") { win(me, "knockout"); } else { me.hits -= 4; } }
}
fighter "Mystic" {
  table technique {
    name  | cost | effect
    Doom  | none | Dooming + Unblockable (Ranged)
    Chant | none | Chanting (Free Action)
  }
}
"#;

fn judge_scales(pack: &str, flags: &str) -> Value {
    let bench = Workbench::with_game("scales");
    bench
        .pack_for("scales", "p.kata", pack)
        .run(&format!("judge scales --with p.kata --train 50 --seed 1 --json {flags}"))
        .json()
}

/// Against the three who weigh 5, each point of weight is worth 5 points.
#[test]
fn the_verdict_follows_the_true_rate() {
    for (weight, truth, verdict) in [(5, 0.5, "fair"), (9, 0.7, "too strong"), (1, 0.3, "too weak")] {
        let result = judge_scales(&format!("fighter \"Yew\" {{ weight: {weight} }}"), "yew");
        let yew = &result["fighters"][0];
        assert_eq!((&yew["name"], &yew["verdict"]), (&"Yew".into(), &verdict.into()));
        assert!((yew["win_rate"].as_f64().unwrap() - truth).abs() < 0.05, "{yew}");
        assert_eq!(result["findings"], serde_json::json!([]));
    }
}

#[test]
fn with_too_few_matches_it_is_unsure_and_with_many_fighters_its_intervals_are_wider() {
    assert_eq!(judge_scales("", "ash -n 10")["fighters"][0]["verdict"], "unsure");
    let width = |flags| {
        let ash = &judge_scales("", flags)["fighters"][0];
        ash["high"].as_f64().unwrap() - ash["low"].as_f64().unwrap()
    };
    assert!(width("") > 1.15 * width("ash"));
}

#[test]
fn it_finds_a_first_turn_edge_and_stalling() {
    let edge = judge_scales("set edge = 4", "")["findings"][0].to_string();
    assert!(edge.contains("The first turn is an edge"), "{edge}");
    let truce = "ending \"truce\"\nrule \"Truce\" {\nreplace next_turn() {\n\
        let me = toss();\nif roll(\"d2\") == 1 { tie(\"truce\"); }\nwin(pick(fighters()), \"tipped\");\n}\n}";
    assert!(judge_scales(truce, "")["findings"][0].to_string().contains("Stalling pays"));
}

/// Whoever says yes has 4 more Heft, and so wins 70%, but only in skilled play.
#[test]
fn where_the_bots_disagree_it_depends_on_play() {
    let bench = Workbench::with_game("scales");
    let pack = "fighter \"Yew\" { weight: 5 }\nrule \"Brace\" {\nreplace set_up() {\n\
        for me in fighters() { if me.name == \"Yew\" && me.confirm(\"Brace?\", false) { me.heft = 4; } }\n}\n}";
    let result = bench
        .pack_for("scales", "p.kata", pack)
        .run("judge scales yew --with p.kata --train 4000 --seed 1 --json")
        .json();
    let yew = &result["fighters"][0];
    assert_eq!(yew["verdict"], "depends on play", "{yew}");
    assert_eq!((&yew["by_bot"][0]["bot"], &yew["by_bot"][1]["bot"]), (&"greedy".into(), &"learned:4000".into()));
}

#[test]
fn it_names_a_trick_that_casual_play_misses_and_its_command_replays_a_match() {
    let bench = Workbench::new();
    bench.pack("mystic.kata", TWO_STEPS);
    let result =
        bench.run("judge arena mystic --with mystic.kata --train 2400 -n 10 --seed 1 --json --html j.html").json();
    let mystic = &result["fighters"][0];
    assert_eq!(mystic["verdict"], "broken", "{mystic}");
    assert!(mystic["by_bot"][0]["high"].as_f64().unwrap() < 0.5, "{mystic}");
    let plan = mystic["plan"][0].as_str().unwrap();
    assert!(plan.contains("plays Chant") && plan.contains("until they can finish with Doom"), "{plan}");

    let replayed = bench.shell(&format!("{} --json", mystic["replay"].as_str().unwrap())).json();
    assert_eq!(replayed["winner"], "Mystic");
    assert!(plan.contains(&format!("by turn {} ", replayed["turns"])), "{plan} {}", replayed["turns"]);
    assert_eq!(bench.read("j.html").matches("<svg").count(), 3);
}

#[test]
fn it_works_at_the_prompt_on_the_rules_typed_there() {
    let lines = "system scales\nfighter \"<b>Yew\" { weight: 9 }\njudge \"<b>Yew\" --train 50 --html j.html";
    let bench = Workbench::with_game("scales");
    bench.type_in(lines).succeeds().says(&["<b>Yew is too strong", "auto all"]);
    assert!(!bench.read("j.html").contains("<b>"));
}

#[test]
fn a_slip_is_refused_before_any_wait() {
    let bench = Workbench::new();
    bench.run("judge arena gorro").fails(&["Goro"]);
    bench.run("judge konquest kano+goro").fails(&["is a team"]);
    bench.run("judge arena goro --html nowhere/j.html").fails(&["no folder"]);
}
