//! Finding what a name means: accents, other names, suits' letters, and things that were removed.

use crate::workbench::Workbench;

const ACCENTED: &str = "fighter \"Raúl\" {
  technique \"Golpe Rápido\" {\ncost: 1P\neffect: 1 Dam\n}
}
fighter \"Rene\"\nfighter \"René\"\nfighter \"Zoé\"\nfighter \"Zoë\"
command \"célébrer\" {
  phrase: célébrer à {who: fighter}
  on run() { say(\"Bravo, {}!\", who); }
}";

fn accented() -> Workbench {
    let bench = Workbench::new();
    bench.pack("p.kata", ACCENTED);
    bench
}

#[test]
fn accents_may_be_left_out_where_only_one_name_fits() {
    let bench = accented();
    let show = |words: &str| bench.run(&format!("show arena {words} --with p.kata --json"));
    for (words, name) in [
        ("fighter raul", "Raúl"),
        ("technique raul/golpe-rapido", "Golpe Rápido"),
        ("fighter rene", "Rene"),
        ("fighter rené", "René"),
    ] {
        assert_eq!(show(words).json()["name"], name);
    }
    show("fighter zoe").fails(&["\"Zoé\" or \"Zoë\""]);
    bench.run("play arena zoe goro --with p.kata").fails(&["\"Zoé\" or \"Zoë\""]);
    bench.run("sheet arena raul --markdown --with p.kata").succeeds().says(&["# Raúl"]);
    bench.run("odds --hand arena raul golpe-rapido --with p.kata").succeeds().says(&["Golpe Rápido"]);
}

#[test]
fn accents_may_be_left_out_at_the_prompt() {
    let typed = |lines: &str| accented().type_in(format!("system arena\nuse p.kata\n{lines}"));
    let start = "start raul raul --bots human,human --first 1 --seed 1\ngive raul hand = 7P\ngive raul (2) hits = 9";
    typed(&format!("{start}\nwhy-not golpe rapido\ngolpe rap")).succeeds().says(&["Golpe Rápido can be played"]);
    typed("celebrer a raul").succeeds().says(&["Bravo, Raúl!"]);
    typed("change technique \"Raul/Golpe Rapido\" { cost: 3K }\nshow golpe rapido").succeeds().says(&["cost 3K"]);
    typed("change fighter \"Zoe\" { title: X }").fails(&["\"Zoé\" or \"Zoë\""]);
    typed("rule \"Olé\" { about: x }\noff ole").succeeds().says(&["is off"]);
    typed("campaign c.json\ncampaign add raul\ncampaign remove raul").succeeds();
}

#[test]
fn a_change_waits_for_its_own_thing_though_another_differs_only_in_accents() {
    let bench = accented();
    bench.pack("q.kata", "change fighter \"Raul\" { title: Plain }\nfighter \"Raul\"");
    let title = |name: &str| {
        bench.run(&format!("show arena fighter {name} --with p.kata --with q.kata --json")).json()["title"].clone()
    };
    assert_eq!((title("raul"), title("raúl").is_null()), ("Plain".into(), true));
}

#[test]
fn a_table_of_results_has_a_byte_order_mark_if_excel_needs_one() {
    let bench = accented();
    for command in ["sim", "compare --set finish_at=5", "sweep --over finish_at=0,5"] {
        bench
            .run(
                &format!("{command} arena raul goro -n 2 --with p.kata --csv a.csv")
                    .replace("compare", "compare --base p.kata"),
            )
            .succeeds();
        assert!(bench.read("a.csv").starts_with('\u{feff}') && bench.read("a.csv").contains("Raúl"), "{command}");
    }
    bench.run("sim arena jax goro -n 2 --csv a.csv").succeeds();
    assert!(bench.read("a.csv").starts_with("fighter,"));
}

#[test]
fn marks_that_reorder_text_are_control_characters() {
    let bench = Workbench::new();
    for mark in ['\u{202a}', '\u{202e}', '\u{2066}', '\u{2069}'] {
        let ran = bench.pack("p.kata", &format!("fighter \"Ab{mark}cd\"")).run("list arena fighter --with p.kata");
        let typed = bench.run(&format!("show arena fighter a{mark}b"));
        assert!(!(ran.fails(&["control character", "p.kata:5"]).err + typed.fails(&[]).err.as_str()).contains(mark));
    }
    let scripted = bench.type_in("start arena goro jax\neval \"a\\u202eb\"").succeeds();
    assert!(scripted.out.contains("a\u{fffd}b"));
}

#[test]
fn commas_part_other_names_but_not_help() {
    let bench = Workbench::new();
    bench.pack(
        "p.kata",
        "change fighter \"Goro\" {\nalso: Prince, \"Big, Bad\"\nabout: Four arms, no mercy\n}
        change keyword \"Stun\" { also: Daze, Rattle }\nchange technique \"Goro/Push\" { effect: Rattle }",
    );
    for name in ["prince", "big,bad"] {
        let goro = bench.run(&format!("show arena fighter {name} --with p.kata --json")).json();
        assert_eq!(goro["also"], serde_json::json!(["Prince", "Big, Bad"]));
        assert_eq!(goro["about"], "Four arms, no mercy");
    }
}

#[test]
fn a_suit_s_letter_works_in_a_cost_or_is_warned_of() {
    let bench = Workbench::new();
    let suit = |letter: &str| format!("suit \"Rage\" {{\nletter: {letter}\ncount: 6\n}}\n");
    bench.pack("p.kata", &(suit("R1") + "change technique \"Goro/Push\" { cost: 2R1 + R1 + 1P }"));
    let push = bench.run("show arena technique goro/push --with p.kata --json").json();
    assert_eq!(push["cost"], serde_json::json!({ "R1": 3, "P": 1 }));
    for letter in ["1R", "7", "R+"] {
        bench.pack("p.kata", &suit(letter)).run("check p.kata").warns(&["will not mean two Rage cards", "p.kata:6:9"]);
    }
}

#[test]
fn a_name_that_was_removed_is_blamed_on_the_pack_that_did_it() {
    let bench = Workbench::new();
    let buff = "change technique \"Jax/Take Down\" { cost: 3G }";
    for (removal, later, words) in [
        ("remove technique \"Jax/Take Down\"", buff, "removed it"),
        ("change fighter \"Jax\" { remove technique \"Take Down\" }", buff, "removed it"),
        ("remove fighter \"Jax\"", buff, "removed its owner, fighter \"Jax\""),
        ("remove fighter \"Jax\"", "remove fighter \"Jax\"", "removed it"),
        ("remove keyword \"Regenerate\"", "fighter \"Zed\" { ability: Regenerate 2 }", "removed it"),
        ("remove suit \"Grab\"", buff, "removed it"),
        ("option \"x\" {\ntype: number\ndefault: 1\n}\nremove option \"x\"", "set x = 2", "removed it"),
        ("status \"X\"\nremove status \"X\"", "rule \"R\" { on turn_start(me) { me.gain(\"X\"); } }", "removed it"),
    ] {
        bench.pack("trim.kata", removal).pack("buff.kata", later);
        bench.run("check buff.kata --with trim.kata").fails(&[&format!("(trim.kata) {words}"), "removed here"]);
    }
    bench.pack("trim.kata", "remove fighter \"Jax\"");
    bench.run("play arena jax goro --with trim.kata").fails(&["(trim.kata) removed it"]);
}
