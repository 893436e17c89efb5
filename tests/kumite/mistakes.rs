//! Files as people really write and save them.

use crate::workbench::{Ran, Workbench, in_project};

fn check(body: &str) -> Ran {
    Workbench::new().pack("p.kata", body).run("check p.kata")
}

fn technique(fields: &str) -> String {
    format!("fighter \"Ermac\" {{\n  technique \"Spike\" {{\n{fields}\n  }}\n}}")
}

#[test]
fn a_misspelt_word_is_shown_in_place_with_the_nearest_valid_one() {
    let ran = check(
        "fighter \"Ermac\" {\n  table technique {\n    name | cost | effect\n    Mind Spike | 1F + 1P | 2 Dam + Stunn\n  }\n}",
    );
    assert_eq!(
        ran.fails(&[]).err,
        "  × unknown keyword `Stunn`
   ╭─[p.kata:8:36]
 7 │     name | cost | effect
 8 │     Mind Spike | 1F + 1P | 2 Dam + Stunn
   ·                                    ──┬──
   ·                                      ╰── did you mean `Stun`?
 9 │   }
   ╰────
  help: `kumite list arena keyword` shows every keyword
"
    );
}

#[test]
fn each_kind_of_slip_is_an_error_that_says_what_to_do() {
    for (body, words) in [
        (technique("cost: 1P\nefect: 1 Dam"), &["p.kata:8:1", "did you mean `effect`?"][..]),
        (technique("cost: 2X\neffect: 1 Dam"), &["p.kata:7:8", "unknown suit `X`", "P (Punch)"]),
        (technique("cost: 2F +\neffect: 1 Dam"), &["is not a cost"]),
        (technique("cost:\neffect: 1 Dam"), &["`cost` has no value"]),
        (technique("effect: 1 Dam"), &["has no `cost`"]),
        (technique("cost: 1P\ncost: 2P\neffect: 1 Dam"), &["`cost` is given twice"]),
        (technique("cost: 1P\neffect: 4 Dma"), &["did you mean `4 Dam`?"]),
        (technique("cost: 1P\neffect: Negate Hihg Attack"), &["did you mean `High`?"]),
        (technique("cost: 1P\neffect: Hits +5"), &["this is for `ability`"]),
        ("fighter \"E\" { ability: Use Kik as Focus }".into(), &["did you mean `Kick`?"]),
        ("figter \"E\"".into(), &["did you mean `fighter`?"]),
        ("fighter Ermac {\n}".into(), &["a name goes in double quotes"]),
        ("fighter \"E\" {".into(), &["never closed"]),
        ("technique \"T\" { cost: 1P }".into(), &["belongs inside a fighter"]),
        (
            "change technique \"Baraka/Blade Furry\" { cost: 1P }".into(),
            &["no technique is named", "`Baraka/Blade Fury`?"],
        ),
        ("remove fighter \"Nobody\"".into(), &["no fighter is named"]),
        ("fighter \"baraka\"".into(), &["p.kata:5", "baraka.kata:1", "change fighter"]),
        ("change technique \"Barak/Blade Fury\" { cost: 1P }".into(), &["no technique is named"]),
        ("change fighter \"Goro\" { remove technique \"Blade Fury\" }".into(), &["no technique is named"]),
        ("style \"S\"\nstyle \"s\"".into(), &["first declared here", "declared again here", "change style"]),
        (
            "change fighter \"Goro\" { table technique {\nname | cost | effect\nPush | 1P | 1 Dam\n} }".into(),
            &["p.kata:7", "goro.kata:", "change technique"],
        ),
        ("fighter \"E\" { knows: Basik }".into(), &["did you mean `Basic`?"]),
        ("fighter ‘Ermac’ {\n}".into(), &["a name goes in double quotes"]),
        ("set finish_att = 5".into(), &["did you mean `finish_at`?"]),
        ("set dizzy = victm".into(), &["did you mean `victim`?"]),
        ("keyword \"Echo\" { means: Echo }\nfighter \"E\" { ability: Echo }".into(), &["meaning itself"]),
        ("rule \"R\" { on turn_strat(me) { } }".into(), &["did you mean `turn_start`?"]),
        ("rule \"R\" { replace refil(me) { } }".into(), &["did you mean `refill`?"]),
        ("rule \"R\" { on turn_start(me) {\n  let a = ;\n} }".into(), &["p.kata:6:11", "script syntax"]),
        ("rule \"R\" { on turn_start(me) { you.hits = 1; } }".into(), &["unknown variable `you`"]),
        ("rule \"R\" { on turn_start(me) { me.gian(\"Stun\"); } }".into(), &["did you mean `gain`?"]),
        ("rule \"R\" { on turn_start(me) { me.gain(\"Stunn\"); } }".into(), &["p.kata:5:41", "did you mean `Stun`?"]),
        ("rule \"R\" { on turn_start(me) { me.gain(); } }".into(), &["`me.gain(status)`"]),
        ("rule \"R\" { on turn_start(me) { say(“hi”); } }".into(), &["straight quotes"]),
        ("fighter \"\u{1b}[31m\"".into(), &["control character"]),
        ("fighter \"E\" {\n".repeat(5000), &["nested more than 16 deep"]),
    ] {
        let ran = check(&body).fails(words);
        assert!(!ran.err.contains('\u{1b}'));
    }
}

#[test]
fn separate_mistakes_come_in_one_run() {
    let body = format!(
        "{}\nwhat is this\nrule \"R\" {{ on turn_start(me) {{ 1 + }} }}",
        technique("cost: 2X\neffect: Stunn\ncolour: red")
    );
    check(&body).fails(&["`X`", "`Stunn`", "`colour`", "cannot be read", "script syntax"]);
}

#[test]
fn a_misspelt_property_is_a_warning() {
    check("rule \"R\" { on turn_start(me) { me.hitz += 1; } }").succeeds().warns(&["did you mean `hits`?"]);
}

#[test]
fn of_two_packs_that_change_one_field_the_later_wins_with_a_warning() {
    let bench = Workbench::new();
    bench
        .pack("a.kata", "change technique \"Jab\" { cost: 1P }")
        .pack("b.kata", "change technique \"Jab\" { cost: 3P }");
    let shown = bench
        .run("show arena technique jab --with a.kata --with b.kata --json")
        .warns(&["a.kata and b.kata both change"]);
    assert_eq!(shown.json()["cost"]["P"], 3);
}

#[test]
fn of_two_packs_that_set_one_option_the_later_wins_with_a_warning() {
    let bench = Workbench::new();
    bench.pack("a.kata", "set finish_at = 3").pack("b.kata", "set finish_at = 4");
    let shown = bench.run("show arena option finish_at --with b.kata --with a.kata --json");
    assert_eq!(shown.warns(&["b.kata and a.kata both change"]).json()["value"], 3);
}

#[test]
fn a_change_leaves_alone_all_that_it_does_not_name() {
    let bench = Workbench::new();
    bench.pack("p.kata", "change fighter \"Goro\" { technique \"Spike\" {\ncost: 1P\neffect: 1 Dam\n} }");
    let before = bench.run("show arena fighter goro --json").json();
    let mut after = bench.run("show arena fighter goro --json --with p.kata").json();
    assert_eq!(after["technique"].as_array_mut().unwrap().pop().unwrap()["name"], "Spike");
    assert_eq!(after, before);
}

#[test]
fn a_file_in_another_encoding_is_named_as_such_wherever_it_is_read() {
    let (bench, latin_1) = (Workbench::new(), b"fighter \"\xc9rmac\"");
    bench.write("e.kata", latin_1).pack("p/a.kata", "").write("p/e.rhai", latin_1);
    for arguments in ["check e.kata", "fmt e.kata", "check p", "import arena e.kata", "replay e.kata"] {
        bench.run(arguments).fails(&["is not UTF-8"]);
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (bench, clear) = (Workbench::new(), "\u{1b}[2J\u{9b}");
    bench.write("f.txt", format!("ZED{clear}\n(Monk)")).write("f.csv", format!("name,title\nZed,{clear}"));
    for ran in [
        bench.run("import arena f.txt"),
        bench.run("import arena f.csv"),
        bench.run(&format!("show arena fighter {clear}")),
        bench.run(&format!("check {clear}.kata")),
        bench.type_in(format!("fighter \"{clear}\"\nshow {clear}\n")),
    ] {
        let shown = ran.out + ran.err.as_str();
        assert!(shown.contains("\u{fffd}[2J") && !shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn a_fault_in_a_script_file_gives_that_file_s_line_the_rule_and_the_seed() {
    let bench = Workbench::new();
    bench.pack("p/a.kata", "rule \"Share\" { on turn_start(me) { tools::share(me.hits, 0); } }");
    bench.write("p/tools.rhai", "fn share(hits, ways) {\n  hits / ways\n}");
    bench.run("play arena goro jax --with p --bots random,random --seed 7").fails(&[
        "tools.rhai:2:",
        "rule \"Share\"",
        "--seed 7",
    ]);
}

#[test]
fn a_header_that_cannot_be_used_says_why() {
    let bench = Workbench::new();
    bench.write("new.kata", "pack \"New\" {\n  format: 99\n  system: arena\n}\n??? future syntax");
    assert!(!bench.run("check new.kata").fails(&["a newer Kumite is needed"]).err.contains("cannot be read"));
    bench.write("new/a.kata", "??? future syntax").write("new/z.kata", "system \"New\" { format: 99 }");
    bench.run("list ./new fighter").fails(&["a newer Kumite is needed"]);
    bench.write("bare.kata", "fighter \"E\"").run("check bare.kata").fails(&["has no `pack` header"]);
    bench.run("list mcs fighter --with burn").fails(&["is for `arena`, not `mcs`"]);
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let clean = std::fs::read_to_string(in_project("tests/examples/ermac.kata")).unwrap().replace("Ermac", "Érmac 侍");
    let play = |text: &[u8]| {
        Workbench::new()
            .write("e.kata", text)
            .run("play arena érmac侍 goro --with e.kata --bots random,random --seed 1")
    };
    let expected = play(clean.as_bytes()).succeeds().says(&["Érmac 侍"]);
    for variant in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace("  ", "\t"),
        clean.replace("  ", "\u{a0}\u{a0}"),
        clean.trim_end().to_owned(),
        clean.replace('É', "E\u{301}"),
        clean.replace("\"Érmac 侍\"", "“Érmac 侍”"),
        clean
            .replace("fighter \"", "FIGHTER \"")
            .replace("effect", "Effect")
            .replace("Dam + KD", "dam+kd")
            .replace("1F + 1P", "1 focus+1p"),
    ] {
        assert_eq!(play(variant.as_bytes()), expected, "{variant}");
    }
    play(&clean.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).fails(&["UTF-8"]);
}

#[test]
fn a_folder_is_a_pack_with_script_modules_and_files_in_any_order() {
    let bench = Workbench::new();
    bench.pack("p/a.kata", "change fighter \"Zed\" { ability: Hits +9 }\nrule \"R\" { on turn_start(me) { say(\"{}\", tools::twice(me.max_hits)); } }");
    bench
        .write("p/more/z.kata", "fighter \"Zed\"")
        .write("p/tools.rhai", "fn twice(n) { add(n, n) }\nfn add(a, b) { a + b }");
    bench.write("p/._a.kata", [0, 5, 22, 7, 255]);
    bench.run("play arena zed zed --with p --bots random,random --seed 1").succeeds().says(&["58"]);
    bench.write("p/bear.kata.txt", "").run("check p").fails(&["has added `.txt`"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_a_pack_is_refused() {
    let bench = Workbench::new();
    bench.pack("p/a.kata", "").write("outside.kata", "fighter \"Out\"");
    std::os::unix::fs::symlink(bench.path("outside.kata"), bench.path("p/b.kata")).unwrap();
    bench.run("check p").fails(&["leaves the pack"]);
    std::os::unix::fs::symlink(bench.pack("q/a.kata", "").path("p"), bench.path("q/folder")).unwrap();
    bench.run("check q").fails(&["leaves the pack"]);
}

#[test]
fn a_suggestion_keeps_the_rest_of_what_was_written() {
    for (written, meant) in [("Negate Low Atack", "Negate Low Attack"), ("– Negate High Attack", "Negate High Attack")]
    {
        let bench = Workbench::new();
        bench.pack("p.kata", &format!("change technique \"Duck\" {{ effect: {written} }}"));
        bench.run("check p.kata").fails(&[&format!("did you mean `{meant}`?")]);
    }
}

#[test]
fn a_doubt_points_at_the_change_that_caused_it_and_says_how_to_silence_it() {
    let bench = Workbench::new();
    bench.pack("p.kata", "change technique \"Blade Fury\" { effect: 9 Dam }");
    bench.run("check p.kata").succeeds().warns(&["too strong", "p.kata:5:", "`quiet: yes` inside fighter \"Baraka\""]);
}
