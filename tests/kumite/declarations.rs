//! What a system declares for bots and reports, and older rules that use the same words for their own things.

use crate::workbench::Workbench;

/// Each turn a fighter takes either Gold or Luck. Whoever has more Gold after `turns` wins.
fn race(header: &str, more: &str) -> Workbench {
    let bench = Workbench::new();
    let rules = format!(
        "system \"race\" {{\nformat: 1\n{header}\n}}\nending \"richer\"\nfighter \"Ann\"\nfighter \"Bo\"\n\
         value \"Luck\" {{\nstart: 1\nshown: bar\n}}\nvalue \"Gold\" {{\nstart: 1\nshown: number\n}}\n{more}\n"
    );
    let turn = "fn set_up() {}\nfn next_turn() {\nlet me = next_fighter();\nbegin_turn(me);\n\
        if me.choose(\"Take\", [\"Nothing\", \"Luck\", \"Gold\"]) == \"Gold\" { me.gold += 1; } else { me.luck += 1; }\n\
        if turn_number() == 200 { win(if me.gold > me.foe.gold { me } else { me.foe }, \"richer\"); }\n}";
    bench.write("race/game.kata", rules).write("race/turn.rhai", turn);
    bench
}

const START: &str = "start ./race Ann Bo --bots human,human\n";

#[test]
fn search_goes_by_the_first_bar_unless_the_system_says_what_a_good_position_is() {
    let hint = |header: &str| race(header, "").type_in(format!("{START}hint search:30\n")).succeeds();
    hint("").says(&["would answer: Nothing"]);
    hint("health: Gold").says(&["would answer: Gold"]);
    hint("looks ahead: 1\non evaluate(me) { me.gold }").says(&["would answer: Gold"]);
    race("on evaluate(me) { }", "").type_in(format!("{START}hint search:30\n")).fails(&["must give a number"]);
    race("health: Rich", "value \"Rich\" { type: yes or no }").run("check ./race").fails(&["must be a number"]);
}

#[test]
fn the_default_bot_plays_when_none_is_named() {
    let miser = "bot \"miser\" { on choose(me, choice) { \"Gold\" } }";
    race("default bot: miser", miser).type_in(format!("{START}hint\n")).says(&["The miser bot would answer: Gold"]);
    race("default bot: mizer", miser).run("check ./race").warns(&["does nothing here", "greedy and miser"]);
}

#[test]
fn the_log_follows_the_headlines() {
    let lines = format!("{START}Gold\nLuck\n");
    let usual = race("", "").type_in(&lines).says(&["Luck 1 → 2"]);
    let swapped = "change value \"Gold\" { headline: yes }\nchange value \"Luck\" { headline: no }";
    let swapped = race("", swapped).type_in(&lines).says(&["Gold 1 → 2"]);
    assert!(!usual.out.contains("Gold 1 → 2") && !swapped.out.contains("Luck 1 → 2"));
}

#[test]
fn the_system_says_which_cards_to_give_up() {
    let scenario = "scenario \"Kicks go first\" {\nstart: Goro, Jax\ngiven: Goro hand = 1K + 3P + 3F\n\
        run: me.hand.discard(me.hand.choose(\"Which?\", 1, 1));\nexpect: Goro hand = 3P + 3F\n}\n";
    let keep = |suit: &str| {
        format!("change system \"arena\" {{ on keep(me, card) {{ if card == \"{suit}\" {{ 0 }} else {{ 1 }} }} }}")
    };
    let test = |suit: &str| Workbench::new().pack("p.kata", &format!("{}\n{scenario}", keep(suit))).run("test p.kata");
    test("Kick").succeeds();
    assert_eq!(test("Focus").code, Some(1));
}

#[test]
fn a_newer_word_of_the_core_gives_way_to_one_s_own() {
    let own = "event \"keep\" { gives: me }\nevent \"evaluate\" { gives: me, more }\n\
        change kind \"system\" { field \"health\" { type: number } }\nchange system \"arena\" { health: 3 }\n\
        change kind \"anything\" { field \"headline\" { type: text } }\nchange fighter \"Goro\" { headline: Four arms }\n\
        change kind \"keyword\" { field \"only if\" { type: text } }\nkeyword \"Moody\" { only if: it rains }\n\
        rule \"Mine\" {\non turn_start(me) { raise(\"keep\", me); raise(\"evaluate\", me, 1); }\n\
        on keep(me) { say(\"{} keeps it.\", me); }\n}";
    let bench = Workbench::new();
    assert_eq!(bench.pack("p.kata", own).run("check p.kata").succeeds().err, "");
    bench
        .run("play arena goro jax --with p.kata --bots greedy,search:4 --seed 1")
        .succeeds()
        .says(&["Goro keeps it", "Hits"]);
}
