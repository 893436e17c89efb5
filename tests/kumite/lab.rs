//! `sim`, `compare` and `sweep`, on small games whose odds can be worked out by hand.

use serde_json::{Value, json};

use crate::workbench::{Workbench, in_project};

/// Each fighter has one go, in which they win if a d10 shows their `aim` or less.
const SHOOTOUT: &str = r#"
system "shootout" { format: 1 }
change kind "fighter" { field "aim" { type: number } }
table fighter {
  name  | aim
  Sure  | 10
  Even  | 5
  Blind | 0
}
option "bonus" {
  type: number
  default: 0
}
ending "hit"
ending "draw"
"#;

const SHOOTOUT_TURN: &str = r#"
fn set_up() {}
fn next_turn() {
    let me = next_fighter();
    begin_turn(me);
    if roll("d10") <= me.aim + option("bonus") { win(me, "hit"); }
    if turn_number() == 2 { tie("draw"); }
}
"#;

fn shootout() -> Workbench {
    let bench = Workbench::new();
    bench.write("g/game.kata", SHOOTOUT).write("g/turn.rhai", SHOOTOUT_TURN);
    bench
}

#[track_caller]
fn assert_covers(estimate: &Value, truth: f64) {
    let [low, high] = ["low", "high"].map(|end| estimate[end].as_f64().unwrap());
    assert!(low <= truth && truth <= high && high - low < 0.2, "{truth} is not within {estimate}");
}

#[test]
fn the_first_turn_alternates_and_the_counts_add_up() {
    let result = shootout().run("sim g sure sure -n 100 --json --seed 1").json();
    assert_eq!(
        result["pairs"],
        json!([{ "sides": ["Sure", "Sure (2)"], "matches": 100, "wins": [50, 50], "draws": 0 }])
    );
    assert_eq!((&result["matches"], &result["decisions"]), (&json!(100), &json!(0)));
    assert_eq!(result["endings"], json!({ "hit": 100, "draw": 0 }));
    assert_eq!(result["first_turn"]["win_rate"], 1.0);
    assert_eq!(result["turns"]["counts"], json!([[1, 100]]));
}

/// Even beats Blind half the time, and Sure only on going first and hitting: a quarter.
#[test]
fn one_fighter_meets_all_the_others_and_all_pairs_meet_once() {
    let bench = shootout();
    let alone = bench.run("sim g even -n 2000 --json --seed 1").json();
    assert_eq!(alone["matches"], 4000);
    assert_covers(&alone["fighters"][0], (0.5 + 0.25) / 2.0);

    let all = bench.run("sim g --all-pairs -n 2000 --json --seed 1").json();
    assert_eq!(all["pairs"].as_array().unwrap().len(), 3);
    assert_covers(&all["fighters"][0], (0.75 + 1.0) / 2.0);
    assert_eq!(all["fighters"][2]["win_rate"], 0.0);
}

#[test]
fn verdicts_are_in_plain_words_and_name_the_bot() {
    let bench = shootout();
    let says =
        |arguments: &str, words: &[&str]| bench.run(&format!("sim g {arguments} --seed 1")).succeeds().says(words);
    says("--all-pairs -n 400", &["With greedy bots:", "Too strong: Sure.", "Within noise: Even.", "Too weak: Blind."]);
    says("sure even --bots random", &["With random bots, Sure is too strong for Even", "an advantage"]);
    says("sure sure", &["any gap between Sure and Sure (2) is only noise"]);
    says("even", &["Beats Blind.", "Loses to Sure."]);
    says("sure blind -n 6", &["only noise", "too few matches: nobody is judged on fewer than 20 matches"]);
    says("blind blind", &["nobody won a match"]);
}

/// With +2, Even hits Blind 7 times in 10 when first, and 8/10 × 7/10 when second: 63% against 50%.
#[test]
fn compare_plays_the_same_seeds_and_finds_only_real_differences() {
    let bench = shootout();
    let changed = bench.run("compare g even blind --set bonus=2 -n 4000 --json --seed 1").json();
    assert_eq!(changed["differences"][0]["measure"], "Even wins");
    assert_covers(&changed["differences"][0], 0.13);
    assert_eq!(changed["without"]["pairs"], bench.run("sim g even blind -n 4000 --json --seed 1").json()["pairs"]);

    let same = bench.run("compare g even blind --set bonus=0 --json --seed 1").json();
    assert!(same["differences"].as_array().unwrap().iter().all(|it| it["difference"] == 0.0 && it["real"] == false));
    bench.run("compare g even blind --set bonus=0").says(&["every difference is only noise"]);
    bench.run("compare g even blind").fails(&["no change to compare"]);
}

/// Blind against Blind is a draw when both miss.
#[test]
fn sweep_covers_a_range_and_measures_from_the_present_value() {
    let bench = shootout();
    let swept = bench.run("sweep g blind blind --set bonus=5 --over bonus=0..10 --step 5 --json --seed 1").json();
    assert_eq!((&swept["option"], &swept["baseline"]), (&json!("bonus"), &json!("5")));
    let draws = |at: usize| swept["values"][at]["endings"]["draw"].as_u64().unwrap();
    assert!(draws(0) == 1000 && (210..290).contains(&draws(1)) && draws(2) == 0);
    bench.run("sweep arena goro jax --over dizzy -n 4").succeeds().says(&["attacker", "victim", "off"]);
    bench.run("sweep g sure even --over bonus").fails(&["needs a range"]);
    bench.run("sweep g sure even --over bonus=0..1000000000").fails(&["from 2 to 41 values"]);
    bench.run("sweep arena goro jax --over finish_at=-1..2").fails(&["0 or more"]);
}

#[test]
fn any_number_of_threads_gives_the_same_results() {
    let bench = Workbench::new();
    for study in [
        "sim arena shang-tsung -n 3",
        "sim mcs ox heron -n 4 --bots search:8,random",
        "sweep konquest kano goro -n 9 --over held",
    ] {
        let [one, three] =
            [1, 3].map(|threads| bench.run(&format!("{study} --seed 4 --json --threads {threads}")).json());
        assert_eq!(one, three, "{study}");
    }
}

#[test]
fn a_failing_match_comes_with_the_command_that_repeats_it() {
    let bench = Workbench::new();
    bench.pack(
        "p.kata",
        "rule \"Jinx\" { on turn_start(me) { if roll(\"d300\") == 1 { throw `jinxed on turn ${turn_number()}`; } } }",
    );
    let [one, two] =
        [1, 2].map(|threads| bench.run(&format!("sim arena shao-kahn --with p.kata --seed 2 --threads {threads}")));
    assert_eq!(one, two);
    let failed = one.fails(&["This repeats it", "p.kata:5"]);
    let line = |start: &str| failed.err.lines().map(str::trim).find(|line| line.starts_with(start)).unwrap();
    bench.shell(line("kumite play")).fails(&[line("× jinxed")]);
}

#[test]
fn moves_are_credited_with_their_use_and_damage() {
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    let fighters = "fighter \"Ox\" {\nmax health: 9\ntable move {\nname | needs | effect\nRam | 1 | 3 Damage\nNudge | 1 | 1 Damage\n}\n}";
    let result = bench.write("dojo/fighters.kata", fighters).run("sim dojo ox ox -n 10 --json").json();
    // Whoever starts rams three times, and is rammed twice.
    assert_eq!(result["moves"][0], json!({ "name": "Ram", "owner": "Ox", "kind": "move", "uses": 50, "damage": 150 }));
    assert_eq!(result["never_used"], json!(["Ox/Nudge"]));
}

#[test]
fn names_stay_text_in_the_table_and_on_the_page_which_says_how_to_repeat_it() {
    let bench = shootout();
    bench.write("g/more.kata", "fighter \"=1+1\" { aim: 3 }\nfighter \"<script>&\" { aim: 4 }");
    let first = bench.run("sim g --all-pairs -n 10 --csv t.csv --html t.html --json").json();
    let (table, page) = (bench.read("t.csv"), bench.read("t.html"));
    assert!(
        table.starts_with("fighter,opponent,")
            && table.contains("\n'=1+1,")
            && !table.contains("\n=")
            && !table.contains(",=")
    );
    assert_eq!(table.lines().count(), 1 + 5 * 4);
    assert!(
        page.contains("&lt;script&gt;&amp;")
            && !page.contains("<script")
            && !page.contains("src=")
            && !page.contains("href=")
    );
    assert_eq!((page.matches("<svg").count(), page.matches("class=\"matrix\"").count()), (2, 1));

    let command = first["command"].as_str().unwrap();
    assert!(page.contains(command));
    assert_eq!(bench.shell(&format!("{command} --json")).json(), first);
    bench.run("compare g sure -n 5 --set bonus=1 --html c.html --csv c.csv").succeeds();
    bench.run("sweep g sure -n 5 --over bonus=0..2 --html s.html --csv s.csv").succeeds();
    assert!(bench.read("c.html").contains("What the change does") && bench.read("s.csv").contains("bonus=2,Sure wins"));
}

#[test]
fn slips_are_reported_before_any_match_is_played() {
    let bench = shootout();
    for usage in ["sim g", "sim g sure -n 0", "sim g sure --threads 0", "sim g sure --all-pairs"] {
        assert_eq!(bench.run(usage).code, Some(2), "{usage}");
    }
    bench.run("sim g shure even").fails(&["did you mean `Sure`"]);
    bench.run("sim g sure even blind").fails(&["played by 2 sides"]);
    bench.run("sim g sure even --bots human,greedy").fails(&["unknown bot `human`"]);
    bench.run("sim g sure even --bots search:0").fails(&["iterations"]);
    bench.run("sim g sure -n 99999999 --html nowhere/r.html").fails(&["no folder nowhere"]);
    bench.run("sim g sure -n 99999999 --csv g/game.kata").fails(&["does not belong in a .kata file"]);
    bench.pack("p.kata", "fighter \"Zed\"").run("compare arena zed goro --with p.kata").fails(&["without the change"]);
}

#[test]
fn the_prompt_measures_the_rules_typed_there() {
    let lines = "system g\nset bonus = 10\nsim blind blind -n 10 --json\ncompare blind blind -n 20\nsweep blind blind --over bonus=0,10 -n 20";
    let ran = shootout().type_in(lines).succeeds();
    assert_eq!(ran.states()[0]["endings"], json!({ "hit": 10, "draw": 0 }));
    ran.says(&["Ends in draw: down from 100.0% to 0.0%.", "Ends in draw: up from 0.0% to 100.0% at bonus = 0."]);
}

#[test]
fn a_system_s_own_command_keeps_its_name() {
    let bench = shootout();
    bench.write("g/own.kata", "command \"sweep\" { on run() { say(\"The floor is clean.\"); } }");
    bench.type_in("system g\nsweep").succeeds().says(&["The floor is clean."]);
}

/// The figures are those that the baseline prints.
#[test]
fn sparring_is_the_game_of_the_baseline() {
    let system = in_project("benches/sparring").display().to_string();
    let result = Workbench::new()
        .shell(&format!("kumite sim '{system}' Striker Wall -n 4000 --bots random --seed 1 --json"))
        .json();
    assert_covers(&result["fighters"][0], 0.63);
    assert!((104..=107).contains(&(result["decisions"].as_u64().unwrap() / 4000)), "{}", result["decisions"]);
}
