//! Scripts that fail, run away or pry.

use crate::workbench::{Ran, Workbench};

fn play_with(body: &str) -> Ran {
    Workbench::new().pack("p.kata", body).run("play arena goro jax --with p.kata --bots greedy,greedy --seed 5")
}

fn at_turn_start(script: &str) -> Ran {
    play_with(&format!("rule \"Trouble\" {{\n  on turn_start(me) {{\n{script}\n  }}\n}}"))
}

#[test]
fn every_runaway_script_ends_in_a_diagnostic() {
    let more = [
        "let a = []; loop { a = [a]; }",
        "let m = #{}; loop { let n = #{}; n.inner = m; m = n; }",
        "let f = |f| f.call(f); f.call(f);",
        "let a = []; a.pad(9000, 1); loop { let b = a; }",
        "loop { me.gain(\"Injury\"); }",
        "loop { me.confirm(\"Again?\", true); }",
        "loop { roll(\"1000d6\"); }",
        "try { loop {} } catch { }",
    ];
    for script in include_str!("../fixtures/runaway-scripts.txt").lines().chain(more) {
        at_turn_start(script).fails(&["×", "p.kata"]);
    }
}

#[test]
fn a_simulation_is_held_to_the_same_limits() {
    let bench = Workbench::new();
    bench.write("p/twice.rhai", "fn twice(n) { if n > 0 { twice(n - 1); twice(n - 1); } }");
    let more = ["twice::twice(90);", "let text = \"x\"; loop { text = text + 1; }", "loop { let all = fighters(); }"];
    for script in include_str!("../fixtures/runaway-scripts.txt").lines().chain(more) {
        bench.pack("p/p.kata", &format!("rule \"Trouble\" {{\n  on turn_start(me) {{\n{script}\n  }}\n}}"));
        bench.run("sim arena goro jax --with p -n 1").fails(&["×"]);
    }
}

/// Which limit comes first depends on the machine. The meter's own test has the clock.
#[test]
fn slow_work_is_stopped() {
    at_turn_start("let text = \"é\"; for i in 0..12 { text += text; } loop { text.to_upper(); }")
        .fails(&["a script ran too long", "a turn may take"]);
}

#[test]
fn memory_and_output_have_limits_of_their_own() {
    let long_text = "let text = \"x\"; for i in 0..13 { text += text; }";
    at_turn_start(&format!("{long_text} let m = #{{}}; for i in 0..900000 {{ m[text + i] = 1; }}"))
        .fails(&["too much memory"]);
    at_turn_start(&format!("{long_text} loop {{ print(text); }}")).fails(&["wrote too much"]);
}

#[test]
fn a_long_loop_is_told_that_it_may_only_be_too_long() {
    at_turn_start("let sum = 0; for i in 0..1000000 { sum += i; }").fails(&["ran too long", "only too long"]);
}

/// Each thing is far within the limit for one run. Only all of them together are too much.
#[test]
fn loading_and_checking_each_have_one_budget() {
    let fighters: String = (0..300).map(|at| format!("fighter \"F{at}\"\n")).collect();
    for (event, doing) in [("prepare", "preparing"), ("inspect", "inspecting")] {
        let rule =
            format!("rule \"Slow\" {{ on {event}(thing) {{ let sum = 0; for i in 0..300000 {{ sum += i; }} }} }}");
        let ran = Workbench::new().pack("p.kata", &format!("{rule}\n{fighters}")).run("check p.kata");
        ran.fails(&["too long in all", "rule \"Slow\"", doing]);
    }
}

#[test]
fn statuses_that_pile_up_meet_a_stated_limit() {
    let pack = "status \"Scar\" {\nstacks: yes\nlasts: 9000\n}\nset turn_limit = LIMIT\n\
        rule \"Scars\" {\non turn_start(me) { me.gain(\"Scar\"); }\nreplace attack_phase(me) { 0 }\n}";
    let sim = |turns| {
        Workbench::new().pack("p.kata", &pack.replace("LIMIT", turns)).run("sim arena goro jax --with p.kata -n 1")
    };
    sim("500").succeeds();
    sim("501").fails(&["at most 500 doses", "rule \"Scars\""]);
}

#[test]
fn a_failing_script_gives_its_line_its_rule_and_the_seed() {
    at_turn_start("let zero = 0;\nme.hits / zero;").fails(&["p.kata:8:", "rule \"Trouble\"", "--seed 5"]);
    play_with("rule \"Swap\" {\n  replace refill(me) {\n    me.pay(\"9F\");\n  }\n}").fails(&[
        "cannot pay 9F",
        "p.kata:7:",
        "rule \"Swap\"",
    ]);
}

#[test]
fn rules_that_trigger_each_other_for_ever_are_both_named() {
    let rules = "value \"Ping\"\nvalue \"Pong\"\n\
        rule \"Serve\" { on turn_start(me) { me.ping = 1; me.ping = 0; } }\n\
        rule \"Left\" { on ping_changed(me) { if me.pong < LIMIT { me.pong += 1; } } }\n\
        rule \"Right\" { on pong_changed(me) { me.ping += 1; } }";
    play_with(&rules.replace("LIMIT", "1000000")).fails(&["rule \"Left\" and rule \"Right\" trigger each other"]);
    play_with(&rules.replace("LIMIT", "50")).succeeds();
}

#[test]
fn a_free_action_that_could_go_on_for_ever_still_lets_the_match_end() {
    let pack = "set turn_limit = 4\nchange fighter \"Goro\" { technique \"Spin\" {\ncost: none\neffect: Heal 99 (Free Action)\n} }\n\
        change bot \"greedy\" { on choose(me, choice) { choice.best } }";
    play_with(pack).succeeds().says(&["Goro plays Spin", "Turn 4"]);
}

#[test]
fn a_bot_can_neither_see_hidden_cards_nor_change_anything() {
    let bot = |script| play_with(&format!("change bot \"greedy\" {{ on choose(me, choice) {{ {script}; return; }} }}"));
    bot("me.hand.cards; me.discard.cards; me.foe.hand.size").succeeds();
    for prying in ["me.foe.hand.cards", "me.deck.count(\"F\")", "me.foe.can_pay(\"1F\")"] {
        bot(prying).fails(&["cannot see"]);
    }
    for meddling in ["me.hits = 1", "me.hand.draw(1)", "me.confirm(\"?\", true)"] {
        bot(meddling).fails(&["may only look"]);
    }
}

#[test]
fn a_script_cannot_steer_the_terminal() {
    let ran = at_turn_start("say(\"\\x1b[2J{}\", \"\\x07\"); print(\"\\x1b\");").succeeds();
    assert!(!ran.out.contains(['\u{1b}', '\u{7}']));
}
