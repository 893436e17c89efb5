//! Making, sharing and installing packs.

use std::io::Write;

use crate::workbench::Workbench;

const PLAY: &str = "play arena zed goro --bots greedy,greedy --seed 1 --with";

fn header(name: &str, requires: &str) -> String {
    format!("pack \"{name}\" {{\n  format: 1\n  system: arena\n  version: 1.2\n  requires: {requires}\n}}\n")
}

fn folder_pack(bench: &Workbench) -> &Workbench {
    bench
        .write("zed/zed.kata", header("Zed Pack", "burn") + "rule \"R\" { on turn_start(me) { say(tools::word()); } }");
    bench
        .write("zed/more/fighter.kata", "fighter \"Zed\" { technique \"Flame\" {\ncost: 1P\neffect: 2 Dam + Burn\n} }");
    bench.write("zed/tools.rhai", "fn word() { \"kiai\" }");
    bench.write("zed/tests/zed.kata", "scenario \"S\" {\nstart: Zed, Goro\nlog: kiai\n}")
}

pub fn archive(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_archive_is_reproducible_and_plays_as_its_folder_does() {
    let (bench, other) = (Workbench::new(), Workbench::new());
    folder_pack(&bench).run("pack zed").succeeds().says(&["Wrote zed-pack.zip"]);
    folder_pack(&other)
        .write("zed/tools.rhai", "\u{feff}fn word() { \"kiai\" }")
        .run("pack ./zed/ -o z.zip")
        .succeeds();
    assert_eq!(std::fs::read(bench.path("zed-pack.zip")).unwrap(), std::fs::read(other.path("z.zip")).unwrap());
    assert_eq!(
        bench.run(&format!("{PLAY} zed-pack.zip")).succeeds().says(&["kiai"]),
        bench.run(&format!("{PLAY} zed"))
    );
    bench.run("test zed-pack.zip").succeeds().says(&["1 passed"]);
}

#[test]
fn a_pack_whose_test_fails_is_not_packed() {
    let bench = Workbench::new();
    folder_pack(&bench)
        .write("zed/tools.rhai", "fn word() { \"hush\" }")
        .run("pack zed")
        .fails(&["nothing was written"]);
    assert!(!bench.path("zed-pack.zip").exists());
}

#[test]
fn an_installed_pack_is_listed_found_by_name_and_removed() {
    let bench = Workbench::new();
    folder_pack(&bench).run("packs install zed").succeeds();
    std::fs::remove_dir_all(bench.path("zed")).unwrap();
    bench.run("packs list").succeeds().says(&["burn arena built in", "zed-pack arena installed, 1.2"]);
    bench.run(&format!("{PLAY} zed-pack")).succeeds().says(&["kiai"]);
    bench.run("packs remove zed-pack").succeeds();
    bench.run(&format!("{PLAY} zed-pack")).fails(&["unknown pack"]);
}

#[test]
fn an_archive_from_windows_or_a_mac_reads_the_same() {
    let (bench, header) = (Workbench::new(), header("Zed", "burn"));
    let entries: [(&str, &[u8]); 6] = [
        ("Zed\\fighters\\zed.kata", b"fighter \"Zed\""),
        ("Zed\\pack.kata", header.as_bytes()),
        ("Zed\\tests\\t.kata", b"scenario \"S\" {\r\nstart: Zed, Goro\r\nexpect: Zed hits = 20\r\n}"),
        ("Zed/notes 10:30.txt", b""),
        ("Zed/art.zip", b""),
        ("__MACOSX/Zed/._pack.kata", b"\0\xff"),
    ];
    bench.write("z.zip", archive(&entries)).run("test z.zip").succeeds().says(&["1 passed"]);
}

#[test]
fn an_unsound_archive_is_refused() {
    let (bench, huge) = (Workbench::new(), vec![b' '; 33 << 20]);
    for (bytes, words) in [
        (archive(&[("../outside.kata", b"")]), "leaves the pack"),
        (archive(&[("a\\..\\..\\outside.kata", b"")]), "leaves the pack"),
        (archive(&[("/outside.kata", b"")]), "leaves the pack"),
        (archive(&[("big.kata", &huge)]), "too large"),
        (archive(&["a.kata", "b.kata", "c.kata"].map(|name| (name, &huge[..11 << 20]))), "too large"),
        (archive(&[("a.kata", b"caf\xe9")]), "not UTF-8"),
        (archive(&[("C:outside.kata", b"")]), "leaves the pack"),
        (archive(&[("download/zed.zip", b"")]), "z.zip/download/zed.zip would not be read"),
        (archive(&[("a.kata", b""), ("more.kata.TXT", b"")]), "an editor has added `.txt`"),
        (b"not an archive".to_vec(), "not a sound .zip"),
    ] {
        bench.write("z.zip", bytes).run("check z.zip").fails(&[words]);
    }
}

#[test]
fn required_packs_are_found_and_loaded_first_or_named_in_an_error() {
    let bench = Workbench::new();
    bench
        .pack("shared/base.kata", "fighter \"Zed\"")
        .write("shared/top.kata", header("Top", "Base") + "change fighter \"Zed\" { title: Changed }");
    for packs in ["shared/top.kata", "shared/top.kata --with ./shared/base.kata"] {
        assert_eq!(bench.run(&format!("show arena fighter zed --json --with {packs}")).json()["title"], "Changed");
    }
    bench.type_in("use shared/top.kata\ndrop shared/base.kata\n").fails(&["needs the pack \"Base\" before it"]);
    bench
        .write("lone.kata", header("Lone", "shared/base"))
        .run("check lone.kata")
        .fails(&["lone.kata requires the pack \"shared/base\""]);
    bench
        .write("a.kata", header("A", "b"))
        .write("b.kata", header("B", "a"))
        .run("check a.kata")
        .fails(&["a.kata → b.kata → a.kata"]);
    bench.write("b.kata", header("B", "c")).write("c.kata", header("C", "b"));
    bench.run("check a.kata").fails(&["b.kata → c.kata → b.kata"]);
    bench.write("c.kata", header("C", "c")).run("check c.kata").fails(&["c.kata → c.kata"]);
}

fn friday(version: &str) -> String {
    format!("pack \"Friday Rules\" {{\nformat: 1\nsystem: arena\nversion: {version}\n}}\nfighter \"Zed\"\n")
}

#[test]
fn what_a_pack_requires_is_still_found_once_both_are_packed_or_installed() {
    for (file, base) in [("base.kata", "base.kata"), ("base/rules.kata", "base")] {
        let bench = Workbench::new();
        bench.write(file, friday("2.0")).write("extra.kata", header("Extra", "base")).write("sent/notes.txt", "");
        bench.run(&format!("pack {base} -o sent/friday-rules.zip")).succeeds();
        bench.run("pack extra.kata -o sent/extra.zip").succeeds();
        bench.run(&format!("{PLAY} sent/extra.zip")).succeeds();
        bench.run("packs install sent/friday-rules.zip").succeeds();
        bench.run("packs install friday-rules").succeeds();
        bench.write("far/extra.kata", header("Extra", "base")).run(&format!("{PLAY} far/extra.kata")).succeeds();
    }
}

#[test]
fn a_pack_is_required_by_its_header_unless_two_beside_it_share_that() {
    let bench = Workbench::new();
    bench.write("base.kata", friday("2.0")).write("extra.kata", header("Extra", "Friday Rules"));
    bench.run("pack base.kata -o copy.zip").succeeds();
    bench.run(&format!("{PLAY} extra.kata")).succeeds();
    bench.write("old.kata", friday("1.0")).run("check extra.kata").fails(&["more than one pack is named", "old.kata"]);
    bench.run("check extra.kata --with old.kata").succeeds();
}

#[test]
fn replacing_another_version_gives_both() {
    let bench = Workbench::new();
    bench.write("new.kata", friday("2.0")).write("old.kata", friday("1.0"));
    for command in ["packs install", "pack"] {
        assert!(!bench.run(&format!("{command} new.kata")).succeeds().out.contains("version"));
        bench.run(&format!("{command} old.kata")).succeeds().says(&["it had version 2.0, and now has version 1.0"]);
    }
}

#[test]
fn installing_a_pack_leaves_one_whose_name_differs_by_an_accent() {
    let bench = Workbench::new();
    bench.write("a.kata", header("René", "burn")).run("packs install a.kata").succeeds();
    bench.write("a.kata", header("Rene", "burn")).run("packs install a.kata").succeeds().says(&["Installed"]);
    bench.run("packs list").succeeds().says(&["rene arena", "rené arena"]);
}

#[test]
fn two_packs_of_one_name_are_both_named() {
    let (bench, words) = (Workbench::new(), ["two packs share the name", "new.kata", "old.kata", "leave one out"]);
    bench.write("new.kata", friday("2.0")).write("old.kata", friday("1.0"));
    bench.run("check new.kata --with old.kata").fails(&words);
    bench.run("list arena fighter --with new.kata --with old.kata").fails(&words);
    bench.type_in("use new.kata\nuse old.kata").fails(&words);
}

#[cfg(unix)]
#[test]
fn restored_house_rules_bring_what_their_packs_have_since_come_to_require() {
    let bench = Workbench::new();
    let unsaved = serde_json::json!({
        "format": 1,
        "system": "arena",
        "packs": [bench.path("top.kata")],
        "rules": [{ "text": "change fighter \"Zed\" { title: Back }", "on": true }],
    });
    bench.pack("base.kata", "fighter \"Zed\"").write("top.kata", header("Top", "base"));
    crate::terminal::restores(bench.write(".home/unsaved/1.json", unsaved.to_string()), "house rules is back.");
}

#[test]
fn an_exported_pack_requires_the_packs_that_it_was_written_over() {
    let bench = Workbench::new();
    bench
        .copy("tests/examples/ermac.kata")
        .type_in("use ermac\nchange technique \"Mind Spike\" { cost: 3P }\nexport mine\n")
        .succeeds();
    assert_eq!(bench.run("show arena technique mind spike --with mine.kata --json").json()["cost"]["P"], 3);
}

#[test]
fn diff_says_what_a_pack_changes() {
    let ran = Workbench::new().copy("tests/examples/friday-night.kata").run("diff friday-night.kata").succeeds();
    assert_eq!(
        ran.out,
        r#"Changes option "finish_at": its value from 0 to 5
Changes technique "Baraka/Blade Fury": cost from 2F + 3P to 2F + 2P
Adds    technique "Reptile/Acid Puddle": 1F + 1A; 2 Dam + Injure (Low)
Adds    rule "Second Wind": A fighter down to 3 Hits or fewer heals 1 as their
        turn starts.
Removes technique "Shao Kahn/Taunt"
"#
    );
}

#[test]
fn a_new_fighter_and_a_new_pack_work_at_once_in_every_system() {
    for system in ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"] {
        let bench = Workbench::new();
        bench.run(&format!("new fighter {system} Zed")).succeeds();
        bench.run(&format!("new pack {system} Mine")).succeeds();
        bench.run("check zed.kata").succeeds().says(&["no problems"]);
        bench.run("check mine.kata").succeeds();
        bench.run("fmt --check zed.kata mine.kata").succeeds();
        bench.run("test mine.kata").succeeds().says(&["1 passed"]);
        bench.run(&format!("play {system} zed zed --with zed.kata --bots greedy,random --seed 1")).succeeds();
        bench.run(&format!("new fighter {system} Zed")).fails(&["exists"]);
    }
    Workbench::new().run("new fighter arena Goro").fails(&["already a fighter named Goro"]);
}

#[test]
fn a_new_fighter_is_a_copy_of_the_starter_who_may_be_changed_or_removed() {
    let bench = Workbench::new();
    bench.run("new fighter arena Zed").succeeds();
    assert!(bench.read("zed.kata").contains("Gotcha Grab"));
    bench.pack("gone.kata", "remove fighter \"Jax\"").run("check gone.kata").succeeds().says(&["no problems"]);
    bench.pack("typo.kata", "change system \"arena\" { starter: Jacks }");
    bench.run("check typo.kata").warns(&["starter", "the fighters are Baraka"]);
}

#[test]
fn a_user_s_own_pack_keeps_a_name_that_a_newer_built_in_one_has() {
    let bench = Workbench::new();
    bench.write("rebalanced.kata", "pack \"Rebalanced\" {\nformat: 1\nsystem: arena\n}\nfighter \"Mine\"");
    bench.run("list arena fighter --with rebalanced").succeeds().says(&["Mine"]);
    bench.run("packs install rebalanced.kata").succeeds();
    std::fs::remove_file(bench.path("rebalanced.kata")).unwrap();
    bench.run("list arena fighter --with rebalanced").succeeds().says(&["Mine"]);
}
