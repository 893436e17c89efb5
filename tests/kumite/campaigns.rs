//! Campaigns, declared commands and sheet checks, as Mortal Konquest uses them.

use crate::workbench::Workbench;

const BEGIN: &str = "system konquest\ncampaign c.json\n";
/// The rulebook's example, as far as Liu Kang's step back.
const EXAMPLE: &str = "start konquest liu-kang goro --bots human,human --dice 9,2,3,5\ndragon kick\nfireball\nblock\ndodge\nstay\nleft 1\n";

fn value(state: &serde_json::Value, fighter: usize, name: &str) -> i64 {
    state["fighters"][fighter]["values"][name].as_i64().unwrap()
}

#[test]
fn the_rulebook_s_example_comes_out_at_the_prompt() {
    let ran = Workbench::new().type_in(format!("{EXAMPLE}state --json\ndragon kick\nfireball\n")).succeeds();
    let state = &ran.states()[0];
    assert_eq!([value(state, 0, "body"), value(state, 0, "chi"), value(state, 1, "chi")], [28, 9, 7]);
    ran.says(&[
        "on Goro: initiative 15",
        "initiative 9",
        "needs 8 or less and rolls 9",
        "needs 3 or less and rolls 2",
        "initiative 13",
    ]);
}

#[test]
fn a_bot_s_declaration_does_not_depend_on_the_one_sealed_before_it() {
    for bot in ["greedy", "random"] {
        let reply = |declared: &str| {
            let lines = format!(
                "start konquest liu-kang goro --seed 4 --bots human,human\n{declared}\nstate --json --all\nhint {bot}\n"
            );
            let ran = Workbench::new().type_in(lines).succeeds();
            (ran.states(), ran.out.lines().last().unwrap().to_owned())
        };
        assert_eq!(reply("dragon kick"), reply("all-out dodge"));
    }
}

#[test]
fn wounds_points_and_the_clock_last_and_open_again() {
    let bench = Workbench::new();
    bench.type_in(format!("{BEGIN}award liu kang 7\ngive liu kang body = 10\n")).succeeds();
    // Body 34 heals 4 every two minutes.
    let ran = bench.type_in("campaign c.json\nrest 4 minutes\nstart konquest liu-kang goro\nstate --json\n").succeeds();
    assert_eq!([value(&ran.states()[0], 0, "body"), value(&ran.states()[0], 0, "fate")], [18, 7]);
    assert_eq!(
        bench.type_in("campaign c.json\nstate --json\n").succeeds().states(),
        ran.states(),
        "the unfinished kombat is kept"
    );
    bench.type_in("campaign c.json\nabandon\nclock\n").succeeds().says(&["00:04:00"]);
}

#[test]
fn a_command_can_be_undone_and_an_impossible_one_changes_nothing() {
    let bench = Workbench::new();
    bench.type_in(format!("{BEGIN}award kano 2\n")).succeeds();
    let before = bench.read("c.json");
    bench.type_in("campaign c.json\nadvance kano strength\n").fails(&["Fate"]);
    bench.type_in("campaign c.json\naward kano 50\nadvance kano strength\nundo\nundo\n").succeeds();
    assert_eq!(bench.read("c.json"), before);
}

#[test]
fn a_damaged_campaign_is_refused_and_left_as_it_is() {
    let bench = Workbench::new();
    bench.type_in(format!("{BEGIN}award kano 2\n")).succeeds();
    let cut = bench.read("c.json")[..500].to_owned();
    bench.write("c.json", &cut).type_in(BEGIN).fails(&["cut short"]);
    assert_eq!(bench.read("c.json"), cut);
}

#[test]
fn the_guided_dialogue_writes_a_legal_sheet() {
    let bench = Workbench::new();
    let built =
        bench.type_in("system konquest\nbuild --dice 7\nLi Mei\nauto all\n").succeeds().says(&["Wrote li-mei.kata"]);
    assert!(built.out.contains("32"), "25 points and the roll: {}", built.out);
    bench
        .type_in(format!("{BEGIN}build\nAshrah\nauto all\nrules\nparty\n"))
        .succeeds()
        .says(&["Pack: ashrah.kata There are no house rules", "Ashrah Strength"]);
    bench.run("check li-mei.kata").succeeds();
    bench.run("play konquest li-mei goro --with li-mei.kata --bots greedy,greedy").succeeds();
}

#[test]
fn an_unapproved_dragon_kick_is_one_point_over_at_its_line() {
    let bench = Workbench::new();
    bench.write(
        "p.kata",
        "pack \"P\" {\n  format: 1\n  system: konquest\n}\nchange fighter \"Liu Kang\" { approved: no }\n",
    );
    bench.run("check p.kata").fails(&["Dragon Kick", "12 points of 11: base 10, Short +2, moves to target -1", "40"]);
    bench.run("play konquest liu-kang goro --with p.kata --bots greedy,greedy").succeeds().warns(&["12 points of 11"]);
}

/// Writes an invented pack with a weapon, a fighter, and a lasting value for each holder. Each is
/// named `Old ...` or `New ...`.
fn marsh(bench: &Workbench, age: &str, keeps_old_names: bool) {
    let block = |kind: &str, name: &str, body: &str| {
        let also = if keeps_old_names { format!("also: Old {name}") } else { String::new() };
        format!("{kind} \"{age} {name}\" {{\n{body}\n{also}\n}}\n")
    };
    let blocks = [
        block("gear", "Pike", "slot: weapon\natk: 16"),
        block("fighter", "Sable", "class: Fighter\nrace: Dark Elf"),
        block("value", "Renown", "lasting: yes"),
        block("value", "Tide", "of: match\nlasting: yes"),
        block("value", "Rust", "of: item\nlasting: yes"),
    ];
    let others = "gear \"Net\" {\nslot: weapon\natk: 1\n}";
    bench.write(
        "marsh.kata",
        format!("pack \"Marsh\" {{\nformat: 1\nsystem: forum-rpg\n}}\n{}{others}", blocks.concat()),
    );
}

fn marsh_campaign() -> Workbench {
    let bench = Workbench::new();
    marsh(&bench, "Old", false);
    let lines = "system forum-rpg\nuse marsh.kata\ncampaign c.json\nreceive Aldric Old Pike\nreceive Aldric Net\n\
        award 20 EXP to Old Sable\ngive Aldric Old Renown = 3\ngive Aldric Old Tide = 4\n\
        eval let net = aldric.item(thing(\"gear\", \"Net\")); net.old_rust = 5";
    bench.type_in(lines).succeeds();
    bench
}

fn carried(bench: &Workbench) -> serde_json::Value {
    let mut file: serde_json::Value = serde_json::from_str(&bench.read("c.json")).unwrap();
    let mut carry = file["within"]["campaign"]["carry"].take();
    carry["members"][0]["belongings"]
        .as_array_mut()
        .unwrap()
        .sort_by_key(|it| it["path"].to_string().replace("Old", "New"));
    carry
}

#[test]
fn what_the_rules_no_longer_have_is_named_and_kept() {
    let bench = marsh_campaign();
    let before = carried(&bench);
    marsh(&bench, "New", false);
    let missing = [
        "fighter \"Old Sable\"",
        "Aldric's gear \"Old Pike\"",
        "Aldric's value \"Old Renown\"",
        "value \"Old Tide\"",
        "value \"Old Rust\" of Aldric's gear \"Net\"",
    ];
    bench.type_in("campaign c.json\nreload\nparty").succeeds().warns(&missing);
    bench.type_in("campaign c.json").succeeds().warns(&missing);
    marsh(&bench, "Old", false);
    assert!(bench.type_in("campaign c.json\nreload\nparty").succeeds().out.contains("Old Pike"));
    assert_eq!(carried(&bench), before);
}

#[test]
fn a_campaign_follows_old_names_that_are_kept() {
    for around in ["reload\nparty", "start aldric+old-sable goblin --bots human,human\nreload\nabandon"] {
        let bench = marsh_campaign();
        let renamed = carried(&bench).to_string().replace("Old ", "New ");
        marsh(&bench, "New", true);
        assert_eq!(bench.type_in(format!("campaign c.json\n{around}")).succeeds().err, "");
        assert_eq!(carried(&bench), serde_json::from_str::<serde_json::Value>(&renamed).unwrap());
    }
}

#[test]
fn an_old_name_can_be_added_after_play_has_gone_on_without_it() {
    let bench = marsh_campaign();
    let renamed = carried(&bench).to_string().replace("Old ", "New ");
    marsh(&bench, "New", false);
    bench.type_in("campaign c.json\nreload\naward 5 EXP to New Sable").succeeds();
    marsh(&bench, "New", true);
    bench.type_in("campaign c.json\nreload\ncampaign").succeeds().warns(&["until `campaign remove New Sable`"]);
    bench.type_in("campaign c.json\ncampaign remove New Sable").succeeds();
    assert_eq!(carried(&bench), serde_json::from_str::<serde_json::Value>(&renamed).unwrap());
}
