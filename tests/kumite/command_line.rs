use serde_json::json;

use crate::workbench::{Workbench, in_project};

const SYSTEMS: [&str; 5] = ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"];

#[test]
fn every_built_in_system_checks_and_passes_its_scenarios() {
    for system in SYSTEMS {
        Workbench::new().run(&format!("check {system}")).succeeds();
        let ran = Workbench::new().run(&format!("test {system}")).succeeds();
        assert!(ran.out.lines().filter(|line| line.starts_with("ok")).count() > 20, "{}", ran.out);
    }
}

#[test]
fn every_built_in_pack_checks_and_has_scenarios_that_pass() {
    for file in std::fs::read_dir(in_project("rules/packs")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        Workbench::new().run(&format!("check {name}")).succeeds().says(&["no problems"]);
        assert!(Workbench::new().run(&format!("test {name}")).succeeds().out.starts_with("ok"), "{name}");
    }
}

#[test]
fn the_example_packs_load_as_they_stand_and_change_play() {
    let bench = Workbench::new();
    bench.copy("tests/examples/ermac.kata").copy("tests/examples/friday-night.kata").copy("tests/examples/play.kata");
    bench.run("check ermac.kata friday-night.kata").succeeds();
    bench.run("test play.kata --with ermac.kata --with friday-night.kata").succeeds().says(&["5 passed"]);
}

#[test]
fn a_seed_gives_the_same_bytes_in_separate_processes() {
    let play = |seed| {
        Workbench::new().run(&format!("play arena shang-tsung smoke --bots greedy,random --seed {seed}")).succeeds()
    };
    assert_eq!(play(7), play(7));
    assert_ne!(play(7), play(8));
}

#[test]
fn without_a_seed_the_one_drawn_is_shown_and_repeats_the_match() {
    let bench = Workbench::new();
    let first = bench.run("play arena goro jax --bots random,random").succeeds();
    let seed: String = first.err.chars().filter(char::is_ascii_digit).collect();
    assert_eq!(bench.run(&format!("play arena goro jax --bots random,random --seed {seed}")).out, first.out);
}

#[test]
fn play_gives_its_result_as_json() {
    let result = Workbench::new()
        .run("play arena baraka baraka --bots greedy,greedy --seed 1 --set turn_limit=1 --set finish_at=1 --json")
        .json();
    assert_eq!((&result["winner"], &result["ending"], &result["turns"]), (&json!(null), &json!("draw"), &json!(1)));
    assert!(result["decisions"].as_u64() > Some(0) && result["log"][0].as_str().unwrap().starts_with("Turn 1: Baraka"));

    let result = Workbench::new().run("play arena johnny cage raiden --bots greedy,random --seed 1 --json").json();
    assert!(["Johnny Cage", "Rayden"].contains(&result["winner"].as_str().unwrap()));
}

#[test]
fn a_person_can_play_to_the_end() {
    let ran = Workbench::new().feed("play arena baraka goro --seed 1 --json", "pass\n".repeat(300));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["winner"], "Goro");
}

#[test]
fn list_and_show_give_json() {
    let bench = Workbench::new();
    assert_eq!(bench.run("list arena fighter --json").json().as_array().unwrap().len(), 20);
    let baraka = bench.run("show arena fighter baraka --json").json();
    assert_eq!(baraka["technique"].as_array().unwrap().len(), 9);
    assert_eq!(
        (&baraka["technique"][2]["name"], &baraka["technique"][2]["cost"]),
        (&json!("Blade Fury"), &json!({"F": 2, "P": 3}))
    );
    bench.run("show arena technique stomp").fails(&["Basic/Stomp", "Goro/Stomp"]);
}

#[test]
fn show_gives_the_origin_of_each_value() {
    let bench = Workbench::new();
    bench.copy("tests/examples/friday-night.kata");
    let shown = bench.run("show arena technique baraka/blade fury --with friday-night.kata").succeeds();
    shown.says(&["2F + 2P friday-night.kata:10", "7 Dam (Weapon) baraka.kata:9"]);
}

#[test]
fn wrong_usage_exits_2_and_a_wrong_value_exits_1() {
    let bench = Workbench::new();
    for usage in ["play arena", "play arena a b --seed x", "play arena goro jax --set finish_at", "frobnicate"] {
        assert_eq!(bench.run(usage).code, Some(2), "{usage}");
    }
    bench.run("play arena barraka goro").fails(&["did you mean `Baraka`?"]);
    bench.run("play arna baraka goro").fails(&["did you mean `arena`?"]);
    bench.run("play arena baraka goro --bots gredy,random").fails(&["did you mean `greedy`?"]);
    bench.run("play arena baraka+jax goro").fails(&["one fighter"]);
    bench.run("list arena fighter --set finish_at=soon").fails(&["a whole number"]);
    bench.run("play arena baraka goro --dice 9").fails(&["a coin has no 9"]);
}

#[test]
fn a_failing_scenario_points_at_its_line() {
    let bench = Workbench::new();
    bench.pack("wrong.kata", "scenario \"Wrong\" {\n  start: Goro, Jax\n  expect: Goro hits = 20\n}");
    bench.run("test wrong.kata").fails(&["wrong.kata:7", "but it is 25"]).says(&["0 passed, 1 failed"]);
    bench
        .pack("empty.kata", "scenario \"Empty\" { start: Goro, Jax }")
        .run("test empty.kata")
        .fails(&["tests nothing"]);
}

#[test]
fn a_new_system_plays_and_passes_its_tests_at_once() {
    let bench = Workbench::new();
    let made = bench.run("new system dojo").succeeds();
    let play = made.out.lines().find_map(|line| line.trim().strip_prefix("kumite ")).unwrap();
    bench.run(&format!("{play} --bots greedy,random")).succeeds().says(&["inner"]);
    assert!(bench.run("test dojo").succeeds().out.starts_with("ok"));
    bench.run("new system dojo").fails(&["exists"]);
}

#[test]
fn every_starting_point_is_sound_under_its_new_name() {
    let folders = std::fs::read_dir(in_project("templates")).unwrap().flatten().filter(|it| it.path().is_dir());
    for name in folders.map(|folder| folder.file_name().into_string().unwrap()) {
        let bench = Workbench::new();
        bench.run(&format!("new system mine --from {name}")).succeeds();
        assert_eq!(bench.run("check mine").succeeds().err, "", "{name}");
        assert!(bench.run("test mine").succeeds().out.starts_with("ok"), "{name}");
        bench.run("list mine system").succeeds().says(&["mine"]);
        bench.run("new system other --from chess").fails(&["a new system can start from", &name]);
    }
}

#[test]
fn a_copy_of_a_built_in_system_plays_the_same_and_takes_its_packs() {
    let bench = Workbench::new();
    bench.run("new system mine --from arena").succeeds();
    let play = |system| {
        bench.run(&format!("play {system} scorpion jax --bots greedy,greedy --seed 3 --with burn")).succeeds().out
    };
    assert_eq!(play("mine"), play("arena"));
}

#[test]
fn a_log_can_be_written_for_a_forum_and_names_stay_text() {
    let bench = Workbench::new();
    bench.pack("odd.kata", "fighter \"<b>[i]*x*\"");
    let log = |format| {
        bench
            .run(&format!("play arena <b>[i]*x* jax --with odd.kata --bots random,random --seed 1 --log {format}"))
            .succeeds()
            .out
    };
    assert!(log("markdown").contains(r"\<b\>\[i\]\*x\*") && !log("markdown").contains("<b>"));
    assert!(log("bbcode").contains("[b]Turn 1") && !log("bbcode").contains("[i]"));
}

#[test]
fn fmt_tidies_once_and_leaves_a_broken_file_alone() {
    let bench = Workbench::new();
    bench.write("a.kata", "set   a=1 // why\n").write("broken.kata", "set   a=1\nfighter \"A\" {\n");
    assert_eq!(bench.run("fmt --check a.kata").code, Some(1));
    bench.run("fmt a.kata broken.kata").fails(&["never closed"]);
    assert_eq!(
        (bench.read("a.kata").as_str(), bench.read("broken.kata").as_str()),
        ("set a = 1 // why\n", "set   a=1\nfighter \"A\" {\n")
    );
    bench.run("fmt --check a.kata").succeeds();
}
