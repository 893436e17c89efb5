//! `learned`, on small games whose values are worked out in their own files, and its cache.

use serde_json::Value;

use crate::workbench::Workbench;

#[test]
fn it_mixes_its_choices_so_that_no_pattern_beats_it() {
    let bench = Workbench::with_game("hands");
    for hand in ["Fist", "Claw", "Palm"] {
        let rate = bench.rate(&format!("hands left right --bots learned:40000,stubborn --set hand={hand} -n 6000"));
        assert!(rate >= 0.45, "{rate} against {hand}");
    }
}

#[test]
fn it_bluffs_and_calls_bluffs_within_three_points_of_the_game_s_value() {
    let bench = Workbench::with_game("bluff");
    let rate = |bots: &str| bench.rate(&format!("bluff hare fox --bots {bots} -n 20000"));
    // The foe's best answer to any mix is one of these pure ones. `greedy` always yields.
    let as_first = ["learned,bold", "learned,greedy"].map(rate);
    let as_second = ["bold,learned", "honest,learned"].map(rate);
    assert!(as_first.iter().all(|&rate| rate > 7.0 / 12.0 - 0.03), "{as_first:?}");
    assert!(as_second.iter().all(|&rate| rate < 7.0 / 12.0 + 0.03), "{as_second:?}");
}

#[test]
fn it_finds_a_plan_that_pays_nothing_for_six_turns() {
    let rate = Workbench::with_game("siege").rate("siege mason raider --bots learned:40000,pusher -n 5000");
    assert!(rate > 0.838 - 0.03, "{rate}");
}

#[test]
fn it_learns_a_certain_win() {
    let rate = Workbench::with_game("coins").rate("coins ant bee --bots learned:40000,exact -n 100");
    assert!(rate >= 0.95, "{rate}");
}

fn policies(bench: &Workbench) -> Vec<std::path::PathBuf> {
    std::fs::read_dir(bench.path(".home/learned")).unwrap().map(|file| file.unwrap().path()).collect()
}

#[test]
fn threads_and_the_cache_make_no_difference_and_a_damaged_cache_is_rebuilt() {
    let result = |bench: &Workbench, threads: u32| -> Value {
        bench
            .run(&format!("sim arena baraka goro --bots learned:200,greedy -n 40 --seed 1 --json --threads {threads}"))
            .json()
    };
    let bench = Workbench::new();
    let trained = result(&bench, 1);
    assert_eq!(result(&Workbench::new(), 3), trained);
    assert_eq!(result(&bench, 2), trained);

    let [file] = &policies(&bench)[..] else { panic!("one policy should be cached") };
    let whole = std::fs::read(file).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..whole.len() / 2], b""] {
        std::fs::write(file, damaged).unwrap();
        assert_eq!(result(&bench, 2), trained);
        assert!(std::fs::read(file).unwrap() == whole);
    }
}

#[test]
fn the_cache_goes_by_what_the_rules_say() {
    let bench = Workbench::with_game("bluff");
    let trainings = |system: &str| {
        bench.rate(&format!("{system} hare fox --bots learned:50 -n 2"));
        policies(&bench).len()
    };
    assert_eq!(trainings("bluff"), 1);
    bench
        .write("moved/game.kata", bench.read("bluff/game.kata"))
        .write("moved/turn.rhai", bench.read("bluff/turn.rhai"));
    assert_eq!(trainings("moved"), 1);
    bench.write("moved/turn.rhai", bench.read("bluff/turn.rhai").replace("d4", "d6"));
    assert_eq!(trainings("moved"), 2);
}

#[test]
fn it_plays_teams_in_every_system_that_has_them_and_gives_hints() {
    let bench = Workbench::new();
    for sides in [
        "konquest kano+goro baraka+kitana",
        "kingdom-come calla-vane+dust-rat chitnos",
        "forum-rpg aldric+corin goblin+wolf",
    ] {
        let result = bench.run(&format!("sim {sides} --bots learned:48,expert:4:48 -n 1 --seed 1 --json")).json();
        assert_eq!(result["matches"], 1, "{sides}");
    }
    bench.type_in("start mcs dragon ox --seed 1\nhint expert:20:48").succeeds().says(&["would answer"]);
    bench.run("sim arena jax goro --bots learned:0").fails(&["from 1 to"]);
    bench.run("sim arena jax goro --bots exploit:Nobody").fails(&["Nobody"]);
}
