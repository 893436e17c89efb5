//! Packs that require one another: ranges, bundles, release notes and strangers' names.

use crate::packs::archive;
use crate::workbench::Workbench;

fn pack(name: &str, fields: &str, body: &str) -> String {
    format!("pack \"{name}\" {{\n  format: 1\n  system: arena\n  {fields}\n}}\n{body}\n")
}

fn base(version: &str) -> String {
    pack("Base", &format!("version: {version}"), &format!("rule \"Mark\" {{ about: from base {version}! }}"))
}

fn top(requires: &str) -> String {
    pack("Top", &format!("requires: {requires}"), "")
}

#[test]
fn a_range_takes_the_versions_that_it_says() {
    let bench = Workbench::new();
    let cases: [(&str, &[&str], &[&str]); 9] = [
        ("base >= 1.3", &["1.3", "1.10", "2", "v1.3.1", "1.4 beta", "2.0-rc1"], &["1.2.9", "1", "0.13"]),
        ("base>=1.3, <2", &["1.9"], &["2", "1.2"]),
        ("base ≥ 1.3 < 2, burn", &["1.9"], &["2"]),
        ("base 1.3", &["1.3", "1.4"], &["2", "1.2"]),
        ("\"Base\" v2", &["2.5"], &["3"]),
        ("base@2", &["2"], &["1"]),
        ("base (>= 2.0)", &["3"], &["1"]),
        ("base = 1.3", &["1.3.7"], &["1.4"]),
        ("base", &["spring draft"], &[]),
    ];
    for (requires, taken, refused) in cases {
        bench.write("top.kata", top(requires));
        for version in taken {
            bench.write("base.kata", base(version)).run("diff top.kata").succeeds();
        }
        for version in refused {
            bench.write("base.kata", base(version)).run("diff top.kata").fails(&[&format!("is version {version}")]);
        }
    }
}

#[test]
fn a_range_or_a_version_that_cannot_be_compared_is_named() {
    let bench = Workbench::new();
    bench.write("top.kata", top("base >= 1")).run("check top.kata").fails(&["\"base\", which was not found"]);
    bench.write("base.kata", base("spring")).run("check top.kata").fails(&["no number"]);
    bench.write("base.kata", pack("Base", "", "")).run("check top.kata").fails(&["gives no version", "`version: 1.3`"]);
    bench.write("top.kata", top("base >= one")).run("check top.kata").fails(&["`>= one` is not a range"]);
}

#[test]
fn a_pack_whose_name_ends_in_a_number_is_not_a_version_of_another() {
    let bench = Workbench::new();
    bench.write("base.kata", base("2")).write("Base 2.kata", pack("Sequel", "", "rule \"Mark\" { about: the sequel }"));
    bench.write("top.kata", top("Base 2")).run("show arena rule mark --with top.kata").succeeds().says(&["the sequel"]);
}

#[test]
fn a_pack_is_found_by_its_declared_name_and_the_newest_that_fits_is_taken() {
    let bench = Workbench::new();
    bench.write("base.kata", base("1.0")).write("download (1).kata", base("1.9")).write("newest.kata", base("2"));
    bench.write("a folder/rules.kata", base("1.10")).write("top.kata", top("base >= 1.3, < 2"));
    bench.run("show arena rule mark --with top.kata").succeeds().says(&["from base 1.10!"]);
    bench.run("show arena rule mark --with newest.kata --with top.kata").fails(&["newest.kata is version 2"]);

    bench.write("x.kata", pack("Friday Night", "", "rule \"Late\" { about: after dark }"));
    bench.run("show arena rule late --with friday-night").succeeds().says(&["after dark"]);
}

#[test]
fn a_bundle_works_where_nothing_else_is_and_stays_whole_when_installed() {
    let (author, friend) = (Workbench::new(), Workbench::new());
    author.write("odd name.kata", base("1.4")).write("middle.kata", pack("Middle", "requires: base >= 1.3, burn", ""));
    author.write("top.kata", top("middle")).run("pack top.kata -o bare.zip").warns(&["--bundle"]);
    author.run("pack top.kata --bundle").succeeds().says(&["It holds odd name and middle too."]);

    let sent = |name: &str| std::fs::read(author.path(name)).unwrap();
    let show = |pack: &str| friend.run(&format!("show arena rule mark --with {pack}"));
    friend.write("bare.zip", sent("bare.zip")).write("sent.zip", sent("top.zip"));
    show("bare.zip").fails(&["was not found"]);
    show("sent.zip").succeeds().says(&["from base 1.4!"]);
    friend.run("packs install sent.zip").succeeds();
    friend.write("sent.zip", "gone");
    show("top").succeeds().says(&["from base 1.4!"]);

    let typed = "start arena goro jax --with top --seed 1\nreload\nchange fighter \"Goro\" { about: Large }\nexport mine.kata\n";
    friend.type_in(typed).succeeds();
    show("mine.kata").succeeds().says(&["from base 1.4!"]);
}

#[test]
fn a_damaged_or_crowded_bundle_is_refused() {
    let (bench, text) = (Workbench::new(), top("base"));
    bench.write("top.zip", archive(&[("pack.kata", text.as_bytes()), ("required/base.zip", b"not one")]));
    bench.run("check top.zip").fails(&["required/base.zip is not a sound .zip"]);

    let (inner, names) = (archive(&[]), (0..65).map(|at| format!("required/{at}.zip")).collect::<Vec<_>>());
    let entries = names.iter().map(|name| (name.as_str(), &inner[..])).chain([("pack.kata", text.as_bytes())]);
    bench.write("top.zip", archive(&entries.collect::<Vec<_>>())).run("check top.zip").fails(&["64 other packs"]);
}

#[test]
fn installing_names_the_packs_that_the_new_version_does_not_suit() {
    let bench = Workbench::new();
    bench.write("a/base.kata", base("1.4")).write("b/top.kata", top("base 1.3")).write("c/base.kata", base("2"));
    bench.run("packs install a/base.kata").succeeds();
    bench.run("packs install b/top.kata").succeeds();
    bench
        .run("packs install c/base.kata")
        .succeeds()
        .says(&["had version 1.4", "top requires `base 1.3`, so it no longer"]);
}

#[test]
fn two_versions_are_compared_as_release_notes() {
    let bench = Workbench::new();
    let rules = |damage: u32, rest: &str| {
        format!("fighter \"Zed\" {{ technique \"Chop\" {{\ncost: 2P\neffect: {damage} Dam\n}} }}\n{rest}")
    };
    let old = rules(2, "rule \"Gone\"\nrule \"Calm\" { on turn_start(me) { say(tools::word()); } }");
    bench.write("old/p.kata", pack("Zed", "version: 1", &old)).write("old/tools.rhai", "fn word() { 1 }");
    let new = pack("Zed", "version: 1.1\nrequires: burn", &rules(3, "rule \"Calm\"\nrule \"Fresh\""));
    bench.write("new/p.kata", new).write("new/tools.rhai", "fn word() { 2 }");
    bench.run("diff old new").succeeds().says(&[
        "# Zed 1.1, since Zed 1",
        "- Rule \"Fresh\"",
        "effect from 2 Dam to 3 Dam",
        "no longer acts on turn_start",
        "- What it requires, from nothing to burn",
        "- The script tools.rhai",
        "## Removed - Rule \"Gone\"",
    ]);
    bench.run("diff new new").succeeds().says(&["No rule has changed."]);
}

#[test]
fn two_strangers_meters_are_shared_if_alike_and_otherwise_the_advice_works() {
    let bench = Workbench::new();
    let meter = |name: &str, fields: &str| pack(name, "", &format!("value \"Meter\" {{\n{fields}\n}}"));
    bench.write("a.kata", meter("A", "about: Mine\nmin: 0\nmax: 3")).write("b.kata", meter("B", "max: 3\nmin:  0"));
    bench.run("show arena value meter --with a.kata --with b.kata").succeeds();

    bench.write("b.kata", meter("B", "max: 57"));
    let advice = "`remove value \"Meter\"`";
    bench.run("show arena value meter --with a.kata --with b.kata").fails(&["\"A\"", "\"B\"", "rename", advice]);
    bench.write("between.kata", pack("Between", "", advice.trim_matches('`')));
    bench.run("show arena value meter --with a.kata --with between.kata --with b.kata").succeeds().says(&["57"]);
}
