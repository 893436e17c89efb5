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
fn a_header_that_cannot_be_used_says_why() {
    let bench = Workbench::new();
    bench.write("new.kata", "pack \"New\" {\n  format: 99\n  system: arena\n}\n??? future syntax");
    assert!(!bench.run("check new.kata").fails(&["a newer Kumite is needed"]).err.contains("cannot be read"));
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
}
