//! The REPL on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::workbench::Workbench;

/// Baraka, on his own turn, against a Goro who cannot defend.
const POSITION: &str = "start arena baraka goro --seed 1 --dice heads\ngive baraka hand = 2F + 3P, goro hand = none\n";

#[test]
fn a_player_picks_by_number_or_name_and_sees_only_their_own_hand() {
    let bench = Workbench::new();
    let after = |answer: &str| bench.type_in(format!("{POSITION}{answer}\nstate --json\n")).succeeds();
    let by_name = after("blade fury").says(&["2 Blade Fury 2F + 3P 7 Dam (Weapon)", "Goro: Hits 25 → 18"]);
    assert_eq!(by_name.states(), after("2").states());
    assert_eq!(by_name.states(), after("fury").states());
    assert!(
        !by_name.out.contains("Goro's hand") && by_name.states()[0]["fighters"][1]["zones"]["hand"]["cards"].is_null()
    );
    assert!(!by_name.out.contains(['\u{1b}', '>']), "a pipe gets neither colour nor prompts");
}

#[test]
fn a_move_that_starts_like_a_command_is_still_a_move() {
    let lines = "start arena goro jax --seed 1 --bots human,human --dice heads\ngive goro hand = 2K, jax hand = 2A\nfoot sweep\nroll to your feet\n";
    Workbench::new().type_in(lines).succeeds().says(&["Jax defends with Roll to your Feet"]);
}

#[test]
fn payment_is_automatic_unless_the_player_asks() {
    let lines = "give baraka hand = 1P + 1W + 1L\npay ask\nbasic punch\nno\n1W\n";
    Workbench::new()
        .type_in(format!("{POSITION}{lines}"))
        .succeeds()
        .says(&["Pay 1P with 1 1P 2 1W", "Basic Punch (1W)"]);
}

#[test]
fn auto_and_undo_count_decisions_and_the_dice_come_again() {
    let lines = "start arena jade smoke --seed 9\nauto 6\nstate --json\nauto 20\nstate --json\nundo 20\nstate --json\nauto 20\nstate --json\n\
                 undo 20\nredo 20\nstate --json\nundo 20\nbranch 5\nauto 20\nstate --json\n";
    let states = Workbench::new().type_in(lines).succeeds().states();
    assert_eq!(states[1]["decisions"].as_u64(), states[0]["decisions"].as_u64().map(|made| made + 20));
    assert_eq!([&states[2], &states[3], &states[4]], [&states[0], &states[1], &states[1]]);
    assert_ne!(states[5], states[1]);
}

#[test]
fn a_bare_undo_takes_back_your_own_last_move_or_rule() {
    let lines =
        "state --json\nblade fury\nundo\nstate --json\nset finish_at = 5\nundo\nstate --json\nredo\nstate --json\n";
    let states = Workbench::new().type_in(format!("{POSITION}{lines}")).succeeds().states();
    assert_eq!([&states[1], &states[2]], [&states[0]; 2]);
    assert_eq!(states[3]["options"]["finish_at"], 5);
}

#[test]
fn a_typed_rule_applies_from_the_first_sound_point_and_says_when() {
    let lines = "change technique \"Blade Fury\" {\n  effect: 9 Dam\n}\non turn_start(me) { me.hits -= 2; }\nstate --json\nblade fury\n";
    let ran = Workbench::new().type_in(format!("{POSITION}{lines}")).succeeds();
    assert_eq!(ran.states()[0]["fighters"][0]["values"]["hits"], 20);
    ran.says(&[
        "1 is added. It applies now.",
        "2 is added. It applies from the next turn",
        "Hits 25 → 16 Turn 2: Goro Goro: Hits 16 → 14",
    ]);
}

#[test]
fn a_rule_that_would_strand_something_in_play_is_refused() {
    let ran = Workbench::new().type_in(format!(
        "{POSITION}state --json\nremove fighter \"Goro\"\nuse burn\ngive goro burn = 1\ndrop burn\nrules\n"
    ));
    ran.fails(&["the match in progress needs it", "still needs status \"Burn\""])
        .says(&["Pack: burn There are no house rules"]);
}

#[test]
fn rules_switch_off_and_on_and_export_as_a_pack_that_plays_the_same() {
    let bench = Workbench::new();
    let rules = "set finish_at=3\nchange fighter \"Jax\" {ability: Regenerate 2}\nrule \"Tax\" {\non turn_end(me) { me.hits -= 1; }\n}\n\
                 rule \"Never\" { on turn_start(me) { me.hits = 1; } }\noff never\noff 1\non 1\n";
    let typed = bench.type_in(format!(
        "{rules}export ours\nstart arena jax kano --seed 4 --bots greedy,greedy\nauto all\nsave typed.json\n"
    ));
    typed.succeeds();
    assert!(bench.read("ours.kata").contains("// rule \"Never\" {"));
    bench.run("fmt --check ours.kata").succeeds();
    let packed = bench.run("play arena jax kano --seed 4 --bots greedy,greedy --with ours.kata --json").json();
    assert_eq!(packed, bench.run("replay typed.json --json").json());
    assert_ne!(packed, bench.run("play arena jax kano --seed 4 --bots greedy,greedy --json").json());
    bench.type_in("set finish_at = 1\nexport ours\n").fails(&["ours.kata exists"]);
}

#[test]
fn a_rule_typed_before_start_finds_its_system() {
    let options = Workbench::new().run("list konquest option --json").json();
    let option =
        Workbench::new().run(&format!("show konquest option {} --json", options[0]["name"].as_str().unwrap())).json();
    let lines = format!(
        "set {} = {}\nstart konquest goro goro\nrules\n",
        option["name"].as_str().unwrap(),
        option["default"].as_str().unwrap()
    );
    Workbench::new().type_in(lines).succeeds().says(&["System: konquest 1 on set"]);
}

#[test]
fn why_names_the_rule_and_the_file_behind_each_step() {
    let lines = "start arena goro jax --seed 1 --bots human,human --dice heads\nrule \"Heavy\" { on aim(attack) { attack.damage += 3; } }\n\
                 give goro hand = 2P + 1L, jax hand = 2P\nstrong punch\nblock\nwhy\nwhy jax max hits\n";
    Workbench::new().type_in(lines).succeeds().says(&[
        "Strong Punch, Damage: 5 +2 = 2 2 Dam styles.kata:",
        "+1 = 3 Punch Damage +1 goro.kata:3",
        "+3 = 6 rule \"Heavy\" house rule 1:1",
        "-1 = 5 Reduce Attack by 1 styles.kata:",
        "Jax, Hits: 25 → 20",
        "+5 while there is Hits +5 on Jax jax.kata:4",
    ]);
}

#[test]
fn why_not_says_what_is_missing_and_a_hint_changes_nothing() {
    let lines = "why-not decapitation\nwhy-not block\nwhy-not toasty\nstate --json\nhint\nhint random\nstate --json\ngive distance = yes\nwhy not jab\n\
                 give baraka daze = yes\nwhy-not jab\n";
    let ran = Workbench::new().type_in(format!("{POSITION}{lines}")).succeeds();
    assert_eq!(ran.states()[0], ran.states()[1]);
    ran.says(&[
        "1 Focus short",
        "played against a hit",
        "Baraka does not know it",
        "answer: Blade Fury",
        "Not jab: out of range",
        "jab: you are dazed",
    ]);
}

#[test]
fn help_and_the_options_come_from_the_loaded_rules() {
    let ran = Workbench::new()
        .type_in("use burn\nhelp burn\nhelp 2 dam\nhelp undo\nhelp gain\nset dizzy = off\noptions\nrulings\n")
        .succeeds();
    ran.says(&[
        "next three turns",
        "Takes that many Hits",
        "undo [N]",
        "me.gain(status)",
        "dizzy = off (one of attacker, victim, off, normally attacker)",
    ]);
}

#[test]
fn the_examples_in_help_work_and_everything_fits_80_columns_in_every_system() {
    let bench = Workbench::new();
    for system in ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"] {
        let fighters = bench.run(&format!("list {system} fighter --json")).json();
        let [a, b] = [0, 1].map(|at| fighters[at]["name"].as_str().unwrap());
        let help = bench.type_in(format!("system {system}\nhelp rules\n")).succeeds().out;
        let examples = help
            .lines()
            .filter(|line| line.starts_with("  ") && !line.starts_with("  remove"))
            .collect::<Vec<_>>()
            .join("\n");
        let lines = format!(
            "start {system} {a} {b} --seed 1\n{examples}\nhelp\nrulings\nlist keyword\nshow {a}\nauto all\nwhy\nundo\nsave s.json\nload s.json\n"
        );
        let ran = bench.type_in(lines).succeeds().says(&["House rule 2 is added", "verified"]);
        ran.out.lines().for_each(|line| assert!(line.chars().count() <= 80, "{system}: {line}"));
    }
}

#[test]
fn a_position_can_be_set_up_and_written_as_a_test() {
    let bench = Workbench::new();
    let lines = "eval goro.hits * 2\neval goro.hits -= 5\nuse burn\nset stun_refill = 2\ndice tails\nbackhand punch\noff 1\nauto 9\nroll 3d1+2\nrecord bug\n";
    bench.type_in(format!("{POSITION}{lines}")).succeeds().says(&[
        "50",
        "Goro: Hits 25 → 20",
        "Goro is stunned",
        "3d1+2: 5",
    ]);
    bench.run("test bug.kata").succeeds().says(&["1 passed"]);
    bench
        .write("bug.kata", bench.read("bug.kata").replace("-= 5", "-= 6"))
        .run("test bug.kata")
        .fails(&["expected Goro Hits"]);
}

#[test]
fn an_edited_pack_is_noticed_and_a_broken_edit_changes_nothing() {
    let bench = Workbench::new();
    bench.pack("p.kata", "set finish_at = 1");
    let mut repl =
        bench.command("").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (repl.stdin.take().unwrap(), BufReader::new(repl.stdout.take().unwrap()).lines());
    let mut finish_at = |lines: &str| {
        writeln!(input, "{lines}state --json").unwrap();
        let state = output.by_ref().map(Result::unwrap).find(|line| line.starts_with('{')).unwrap();
        serde_json::from_str::<serde_json::Value>(&state).unwrap()["options"]["finish_at"].as_i64().unwrap()
    };
    assert_eq!(finish_at(&format!("{POSITION}use p.kata\n")), 1);
    bench.pack("p.kata", "set finish_at = 2");
    assert_eq!(finish_at(""), 2);
    bench.pack("p.kata", "set finish_at = three");
    assert_eq!(finish_at(""), 2);
    assert_eq!(finish_at("undo\n"), 1);
    bench.pack("p.kata", "set finish_at = 4");
    assert_eq!(finish_at("reload\n"), 4);
    bench.pack("p.kata", "change technique \"Blade Fury\" { effect: 9 Dam }");
    writeln!(input, "blade fury").unwrap();
    drop(input);
    assert!(output.any(|line| line.unwrap() == "Goro: Hits 25 → 16"), "the very next move uses the edit");
    assert!(String::from_utf8(repl.wait_with_output().unwrap().stderr).unwrap().contains("p.kata:5"));
}

#[test]
fn a_failing_script_keeps_the_match_and_can_be_switched_off() {
    let lines = "rule \"Bad\" { on aim(attack) { attack.damage /= 0; } }\nstate --json\nblade fury\nstate --json\noff bad\nblade fury\n";
    let ran =
        Workbench::new().type_in(format!("{POSITION}{lines}")).fails(&["house rule 1:1", "rule \"Bad\"", "--seed 1"]);
    assert_eq!(ran.states()[0], ran.states()[1]);
    ran.says(&["Goro: Hits 25 → 18"]);
}

#[test]
fn no_line_ends_the_repl() {
    let commands = "start moves state auto pay undo redo branch log why why-not hint help options list show rules off on drop use reload system \
                    export restore give dice eval roll record save load campaign abandon set change remove table rule fighter";
    let tails = [
        "",
        "0",
        "-1",
        "99999999999999999999",
        "\"",
        "}",
        "{}",
        "é 侍",
        "a = b",
        "goro = 1",
        "me",
        "--seed",
        "/",
        "\u{1b}[2J",
        "x \"y\" { z }",
    ];
    let mut junk = Vec::new();
    for command in commands.split_whitespace() {
        tails.iter().for_each(|tail| writeln!(junk, "{command} {tail}").unwrap());
    }
    junk.extend(b"\xff\xfe\n\0\neval loop {}\neval win(me, \"nope\")\ngive goro hand = 99F\n");
    junk.extend(format!("roll {}\neval {}\n", "(".repeat(9000), "[".repeat(9000)).bytes());
    for opening in ["", POSITION] {
        let ran =
            Workbench::new().type_in([opening.as_bytes(), &junk, b"roll 7d1\n"].concat()).fails(&[]).says(&["7d1: 7"]);
        assert!(!ran.out.contains('\u{1b}') && !ran.err.contains('\u{1b}'));
    }
}

#[test]
fn a_match_with_its_toss_settled_is_recorded_so() {
    let bench = Workbench::new();
    bench.type_in("start arena jax goro --first 2 --seed 1\nauto 9\nrecord second").succeeds().says(&["Turn 1: Goro"]);
    bench.run("test second.kata").succeeds().says(&["1 passed"]);
    bench.run("play arena jax goro --first 3").fails(&["no side 3"]);
}
