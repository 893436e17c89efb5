//! A script means the same whoever watches and however it is run, and is checked before it runs.

use itertools::Itertools;

use crate::workbench::{Ran, Workbench};

/// The pack under `sim` and `play`, each compiled and in plain rhai.
fn every_way(turn_start: &str) -> [Ran; 4] {
    let bench = Workbench::new();
    bench.pack("p.kata", &format!("rule \"Try\" {{\n  on turn_start(me) {{\n{turn_start}\n  }}\n}}"));
    let [sim, play] = ["sim arena Baraka Goro -n 2 --json", "play arena Baraka Goro --bots greedy,greedy --json"];
    [(sim, ""), (sim, "--plain-rhai"), (play, ""), (play, "--plain-rhai")]
        .map(|(command, flag)| bench.run(&format!("{command} --with p.kata --seed 1 {flag}")))
}

#[test]
fn the_arguments_of_a_chain_are_worked_out_from_left_to_right() {
    let script = "let count = 1; let size = cards(\"none\").plus(\"1P\", count).plus(\"1K\", { count += 1; count }).size;\n\
        win(fighters()[if size == 3 { 1 } else { 0 }], \"knockout\");";
    let [sim, plain_sim, play, plain_play] = every_way(script).map(|ran| ran.succeeds().json());
    for report in [sim, plain_sim] {
        let goro = report["fighters"].as_array().unwrap().iter().find(|it| it["name"] == "Goro").unwrap();
        assert_eq!(goro["win_rate"], 1.0);
    }
    assert_eq!([&play["winner"], &plain_play["winner"]], ["Goro"; 2]);
}

#[test]
fn a_slip_in_a_log_line_is_an_error_even_if_nobody_reads_the_log() {
    let script =
        "let finisher = me.knowing(\"Fatality and not Fatality\");\nsay(\"{} threatens {}.\", me, finisher.name);";
    for ran in every_way(script) {
        ran.fails(&["Unknown property 'name'", "p.kata:8:"]);
    }
}

#[test]
fn the_limit_on_work_is_the_same_in_a_simulation() {
    let script = "let count = 0;\n\
        for beat in 0..BEATS { if me.hits > 0 && me.hits < 99 && me.hand_size > 0 { count = count + 1; } }\n\
        win(fighters()[0], \"knockout\");";
    for ran in every_way(&script.replace("BEATS", "150000")) {
        ran.fails(&["a script ran too long"]);
    }
    for ran in every_way(&script.replace("BEATS", "50000")) {
        ran.succeeds();
    }
}

#[test]
fn every_scenario_passes_in_plain_rhai_too() {
    let packs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/packs")).unwrap();
    let packs = packs.map(|pack| pack.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned()).join(" ");
    Workbench::new().run(&format!("test arena konquest mcs kingdom-come forum-rpg {packs} --plain-rhai")).succeeds();
}

fn check(turn_start: &str) -> Ran {
    Workbench::new()
        .pack("p.kata", &format!("rule \"Try\" {{ on turn_start(me) {{ {turn_start} }} }}"))
        .run("check p.kata")
}

#[test]
fn check_finds_an_unknown_function_wherever_it_is_named() {
    for script in ["let n = loop { break nonesuch(me); };", "[1].map(\"nonesuch\");", "sort([2, 1], \"nonesuch\");"] {
        check(script).fails(&["unknown function `nonesuch`"]);
    }
    check("[-1].map(\"abs\"); [\"a\"].index_of(\"nonesuch\");").succeeds().says(&["no problems"]);
}

#[test]
fn check_knows_the_keys_of_a_map_inside_a_map_or_an_array() {
    let script = "let gifts = #{ first: #{ bonus: 2 }, all: [#{ extra: 1 }] }; me.hits += gifts.first.bonus + gifts.all[0].extra;";
    assert!(!check(script).succeeds().err.contains("unknown property"));
}

#[test]
fn text_with_blanks_is_worded_for_whoever_reads_it() {
    let pack = "rule \"Try\" {\n\
        on allow(action) { if action.has(\"Kick\") { cancel(\"{} fears {}\", action.actor, action); } }\n\
        on turn_start(me) { say(\"Best: {}\", text(\"{} of {}\", [3, 9, 4, 9].best_by(|n, aim| -abs(n - aim), 5), [1, 2])); \
            me.confirm(text(\"Ready, {}?\", me), true); }\n}";
    let lines = "start arena jax goro --with p.kata --first 1 --seed 1\nyes\ngive jax hand = 3K + 1P\nwhy-not low kick";
    Workbench::new().pack("p.kata", pack).type_in(lines).succeeds().says(&[
        "Best: 4 of 1, 2",
        "Ready, Jax?",
        "Jax fears Low Kick",
    ]);
}

fn pending(pack: &str, lines: &str) -> serde_json::Value {
    let ran = Workbench::new()
        .pack("p.kata", pack)
        .type_in(format!("start arena jax goro --with p.kata --first 1 --seed 1\n{lines}\nstate --json"));
    serde_json::from_str::<serde_json::Value>(ran.succeeds().out.lines().last().unwrap()).unwrap()["pending"].take()
}

#[test]
fn questions_and_options_have_ids_that_do_not_depend_on_their_wording() {
    let menu = pending("", "give jax hand = 1P");
    assert_eq!(menu["id"], "menu: attack, free action");
    assert_eq!(menu["option_ids"], serde_json::json!(["technique \"Basic/Basic Punch\" as Attack", "pass"]));

    let rule = "rule \"Ask\" { on turn_start(me) { me.confirm(`Turn ${turn_number()}?`, true); \
        me.choose(\"Whom?\", [me.foe, me, thing(\"suit\", \"Kick\"), 7]); name_question(\"dare\"); me.confirm(\"Sure?\", true); } }";
    assert_eq!(pending(rule, "")["id"], "rule \"Ask\" turn_start#1");
    let second = pending(rule, "yes");
    assert_eq!(second["id"], "rule \"Ask\" turn_start#2");
    assert_eq!(second["option_ids"], serde_json::json!(["seat +1", "seat +0", "suit \"Kick\"", "7"]));
    assert_eq!(pending(rule, "yes\n1")["id"], "dare");
}

#[test]
fn a_status_ends_in_time_though_its_timer_falls_and_a_short_dose_cuts_nothing_short() {
    let scenario = |name: &str, start: &str, doses: &str, turns: usize, expect: &str| {
        format!(
            "scenario \"{name}\" {{\nstart: {start}\nrun: for it in fighters() {{ it.max_hp = 5000; it.hp = 5000; }}\n\
             run: {doses}\nauto: {turns}\nexpect: {expect}\n}}\n"
        )
    };
    let scenarios = [
        scenario("Fallen", "Dragon+Heron, Ox", "ox.gain(\"Hexed\", 1, 1, heron); heron.hp = 0;", 60, "Ox Hexed = no"),
        scenario("Of all", "Dragon+Heron, Ox", "ox.gain(\"Fog\", 1, 1, heron); heron.hp = 0;", 60, "Fog = no"),
        scenario(
            "Short",
            "Dragon, Ox",
            "ox.gain(\"Hexed\", 1, 500, ox); ox.gain(\"Hexed\", 1, 1, ox);",
            60,
            "Ox Hexed = yes",
        ),
        scenario("For ever", "Dragon, Ox", "ox.gain(\"Hexed\"); ox.gain(\"Hexed\", 1, 1, ox);", 60, "Ox Hexed = yes"),
        scenario(
            "Long",
            "Dragon, Ox",
            "ox.gain(\"Hexed\", 1, 1, ox); ox.gain(\"Hexed\", 1, 500, ox);",
            60,
            "Ox Hexed = yes",
        ),
    ];
    let header = "pack \"P\" {\nformat: 1\nsystem: mcs\n}\nstatus \"Hexed\"\nstatus \"Fog\" { of: match }\n";
    let bench = Workbench::new();
    bench.write("p.kata", format!("{header}{}", scenarios.concat()));
    bench.run("test p.kata").succeeds().says(&["5 passed"]);
}

#[test]
fn show_prints_a_keyword_s_script_with_what_it_calls_and_who_asks_for_it() {
    let keyword = "keyword \"Chill\" {\n  phrase: Chill {n}\n\n  on land(hit) {\n    if n > 0 {\n      ice::chill(hit.target, n);\n    }\n  }\n}\n";
    let (called, other) = ("fn chill(me, n) {\n    me.hits -= n;\n}", "fn is_cold(hit) { hit.has(\"High or Chill\") }");
    let bench = Workbench::new();
    bench.pack("p/p.kata", keyword).write("p/ice.rhai", format!("{called}\n{other}\n"));
    let shown = bench.run("show arena keyword chill --with p --script --json").json();
    assert_eq!((&shown["declaration"], &shown["functions"][0]["text"]), (&keyword.into(), &called.into()));
    assert_eq!(shown["mentions"][0]["text"], other);
    bench.type_in("system arena\nuse p\nshow chill --script").succeeds().says(&[keyword, called, "ice.rhai:4"]);
    bench.run("show arena keyword low --script").succeeds().says(&["no script of its own"]);
}

#[test]
fn a_pack_may_name_its_script_as_a_newer_common_one_is_named() {
    let bench = Workbench::new();
    bench.write("p/guided_build.rhai", "fn motto() { \"mine\" }\nfn block_of(a) { \"and mine\" }");
    let rule = "rule \"R\" { on turn_start(me) { say(`${guided_build::motto()} ${guided_build::block_of(1)}`); } }";
    bench.pack_for("mcs", "p/p.kata", rule).run("check p").succeeds();
    let fighters = bench.run("list mcs fighter --json").json();
    let [one, other] = [0, 1].map(|at| fighters[at]["name"].as_str().unwrap());
    for flag in ["", "--plain-rhai"] {
        let play = format!("play mcs {one} {other} --with p --bots greedy,greedy --seed 1 {flag}");
        bench.run(&play).succeeds().says(&["mine and mine"]);
        let typed = "system mcs\nuse p\nbuild\nZed\n";
        bench.feed(flag, typed).succeeds();
    }
}
