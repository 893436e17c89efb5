//! `explain`, against worths that are known exactly.

use serde_json::Value;

use crate::workbench::Workbench;

fn explain(arguments: &str, bench: &Workbench) -> Value {
    bench.run(&format!("explain {arguments} --seed 1 --json")).json()
}

/// Each point is worth 5, and the others weigh 5.
#[test]
fn each_part_has_its_true_worth_and_the_largest_comes_first() {
    let bench = Workbench::with_game("scales");
    bench.pack_for(
        "scales",
        "p.kata",
        "fighter \"Yew\" {\nweight: 3\ngrace: 9\nability: Loud\nability: Heavy 1\nability: Giant\n}",
    );
    let result = explain("scales yew --with p.kata --bots greedy -n 1000", &bench);
    let truths = [("Giant", -0.4), ("weight: 3", 0.1), ("Heavy 1", -0.05), ("grace: 9", 0.0), ("Loud", 0.0)];
    assert_eq!(result["parts"].as_array().unwrap().len(), truths.len());
    for (part, (name, truth)) in result["parts"].as_array().unwrap().iter().zip(truths) {
        assert_eq!((&part["name"], &part["real"]), (&name.into(), &(truth != 0.0).into()));
        assert!((part["difference"].as_f64().unwrap() - truth).abs() < 0.03, "{part}");
    }
    assert!(result["conclusions"][0].as_str().unwrap().contains("The main cause is Giant"));
}

#[test]
fn an_ability_is_blamed_and_not_the_move_that_is_used_most() {
    let result = explain("arena mileena --bots greedy -n 6", &Workbench::new());
    assert_eq!(
        (&result["parts"][0]["name"], &result["parts"][0]["kind"]),
        (&"Use Grab as Focus or Punch".into(), &"ability".into())
    );
}

#[test]
fn moves_that_stand_in_for_each_other_are_weighed_together_and_a_weak_fighter_is_told_why() {
    let fighter = |rows: &str| {
        format!("fighter \"Twin\" {{\nknows: none\ntable technique {{\nname | cost | effect\n{rows}\n}}\n}}")
    };
    let bench = Workbench::new();
    bench.pack("twins.kata", &fighter("Tap | none | 9 Dam\nRap | none | 9 Dam"));
    assert_eq!(
        explain("arena twin --with twins.kata --bots greedy -n 6", &bench)["pairs"].as_array().unwrap().len(),
        1
    );
    bench.pack("weak.kata", &fighter("Tap | none | 1 Dam\nDream | 7L | 9 Dam"));
    let text = bench.run("explain arena twin --with weak.kata --bots greedy -n 20 --seed 1 --html e.html").succeeds();
    text.says(&["Rarely affordable", "Dream (0%)", "The worst match-ups are"]);
    assert_eq!(bench.read("e.html").matches("<svg").count(), 2);
}

#[test]
fn it_works_on_every_system_with_any_threads_and_with_bots_that_learn() {
    let bench = Workbench::new();
    for subject in
        ["konquest kano", "mcs ox", "kingdom-come calla vane", "forum-rpg aldric", "mcs heron --bots learned:160"]
    {
        let subject = if subject.contains("--bots") { subject.to_owned() } else { format!("{subject} --bots greedy") };
        let [one, three] = [1, 3].map(|threads| explain(&format!("{subject} -n 4 --threads {threads}"), &bench));
        assert!(one == three && one["parts"].as_array().unwrap().len() >= 4, "{subject}: {one}");
    }
    bench.run("explain arena goro jax").fails(&["one fighter at a time"]);
}
