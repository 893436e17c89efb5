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
