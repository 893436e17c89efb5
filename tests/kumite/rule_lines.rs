//! The field `rule`: what it refuses and warns of, where it shows, and that it gives way to older words.
//! What its parts do in play is in each system's `tests/ideas.kata`.

use itertools::Itertools;

use crate::workbench::{Workbench, in_project};

const NAMES: &str = "value \"Meter\" {\nmin: 0\nmax: 3\nshown: number\n}\nstatus \"Venom\" { stacks: yes }\n\
                     status \"Mark\"\n";

fn on_a_move(rule: &str) -> String {
    format!("change technique \"Kano/Palm Strike\" {{ rule: {rule} }}\n")
}

fn on_a_fighter(rule: &str) -> String {
    format!("change fighter \"Kano\" {{ rule: {rule} }}\n")
}

fn bench_with(declarations: &str) -> Workbench {
    let bench = Workbench::new();
    bench.pack("p.kata", &format!("{NAMES}{declarations}"));
    bench
}

#[test]
fn every_recipe_of_the_cookbook_is_in_a_scenario() {
    let plain = |text: &str| text.to_lowercase().split_whitespace().join(" ");
    let files = walkdir::WalkDir::new(in_project("rules")).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let is_of_ideas = |name: &str| name.starts_with("ideas") || name == "variations.kata";
    let tests = files.filter(|path| path.file_name().and_then(|name| name.to_str()).is_some_and(is_of_ideas));
    let tests = plain(&tests.map(|path| std::fs::read_to_string(path).unwrap()).join("\n"));
    let page = std::fs::read_to_string(in_project("docs/cookbook.md")).unwrap();
    let recipes = page.split_once("## Recipes").unwrap().1.split_once("## The parts").unwrap().0;
    let recipes = recipes.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next()).collect_vec();
    assert!(recipes.len() > 50);
    for recipe in recipes {
        assert!(tests.contains(&plain(recipe.trim_start_matches("rule: "))), "no scenario has `{recipe}`");
    }
}

/// Each fighter has a few of the wordings, and random play tries them against each other.
#[test]
fn many_wordings_load_with_no_warning_and_play_to_the_end() {
    let wordings = std::fs::read_to_string(in_project("tests/examples/wordings.txt")).unwrap();
    let wordings = wordings.lines().filter_map(|line| line.split_once(": ")).collect_vec();
    let fighter = |(number, wordings): (usize, &[(&str, &str)])| {
        let line = |(at, (place, rule)): (usize, &(&str, &str))| match *place {
            "move" => format!("technique \"Try {at}\" {{\ncost: 1P\neffect: 1 Dam\nrule: {rule}\n}}\n"),
            "defence" => format!("technique \"Try {at}\" {{\ncost: 1K\neffect: Reduce Attack by 1\nrule: {rule}\n}}\n"),
            _ => format!("rule: {rule}\n"),
        };
        format!("fighter \"F{number}\" {{\n{}}}\n", wordings.iter().enumerate().map(line).join(""))
    };
    let fighters = wordings.chunks(12).enumerate().map(fighter).collect_vec();
    let bench = bench_with(&format!("set turn_limit = 30\n{}", fighters.concat()));
    assert_eq!(bench.run("check p.kata").succeeds().err, "");
    for (one, other) in (0..fighters.len()).circular_tuple_windows() {
        bench.run(&format!("sim arena F{one} F{other} --with p.kata --bots random,random -n 6 --seed 1")).succeeds();
    }
}

#[test]
fn a_rule_that_cannot_be_read_or_carried_out_is_an_error() {
    let cases = [
        ("gain 1 Metre", "did you mean `Meter`?"),
        ("the foe discrds 2 cards", "did you mean `discard`?"),
        ("if the foe is below 5 Hits", "does not say what happens"),
        ("when you are hit, gain", "ends too soon"),
        ("gain Meter", "how much Meter?"),
        ("draw 1 card for 2 turns", "nothing in this rule can last"),
        ("when you are hit, the foe cannot attack", "for how long?"),
        ("at the start of your turn, heal that much", "no amount"),
        ("at the end of your turn, the attacker loses 1 Hit", "there is no move"),
        ("when this misses, this does 2 more damage", "no move or hit left to change"),
        ("when you hit, when you miss, heal 1", "says `when` twice"),
        ("only if heads", "cannot depend on luck"),
        ("25% chance that you cannot defend", "holds all the time"),
        ("this gets +1 Dealt", "does not say when a move's Dealt"),
        ("if you are at full Hand Size, heal 1", "has no `max`"),
        ("you have +1 Hand Size for each card in your hand", "cannot depend on cards"),
        ("if you are hurt, heal 3 instead", "instead of what?"),
        ("heal 1 if you are hurt and draw 1 card", "which effects is this `if` for?"),
        ("costs 2F", "belong in its `cost`"),
    ];
    let bench = bench_with(&on_a_move(&cases.iter().map(|case| case.0).join(". ")));
    bench.run("check p.kata").fails(&cases.map(|case| case.1));
    bench_with(&on_a_move(&"heal 1 and ".repeat(50))).run("check p.kata").fails(&["at most 400 characters"]);
    bench_with(&on_a_move(&"heal 1. ".repeat(51))).run("check p.kata").fails(&["at most 50 sentences"]);
    bench_with(&on_a_fighter("his attacks deal +2 damage")).run("check p.kata").fails(&["not clear who"]);
    bench_with(&on_a_move("costs all Meter. This does 1 more damage for each Meter"))
        .run("check p.kata")
        .fails(&["cost has taken it all"]);
    bench_with("keyword \"Unused\" { rule: gain 1 Metre }").run("check p.kata").fails(&["`Metre`"]);
    bench.pack_for("mcs", "m.kata", "change fighter \"Ox\" { rule: when you hit, draw 1 card }");
    bench.run("check m.kata").fails(&["no hand of cards"]);
}

#[test]
fn a_rule_that_can_do_nothing_where_it_is_draws_a_warning() {
    let declarations = [
        (on_a_fighter("heal 2"), "this is never played"),
        (on_a_move("the foe cannot defend"), "holds all the time, played or not"),
        ("change technique \"Kano/Headbutt\" { cost: 4 Meter }\n".into(), "nobody has more than 3 Meter"),
        ("change status \"Mark\" { rule: when this runs out, you lose 1 Hit }\n".into(), "Mark never runs out"),
        ("change technique \"Kano/Eye Gouge\" { rule: the foe gains 2 Mark }\n".into(), "more than one Mark"),
        ("change technique \"Kano/Knife Toss\" { rule: heal 0 }\n".into(), "its amount is 0"),
        (
            "change technique \"Basic/Mental Focus\" { rule: you heal as much as this deals }\n".into(),
            "deals no damage",
        ),
        ("change technique \"Basic/Block\" { rule: this cannot be defended }\n".into(), "only an attack is defended"),
        ("change suit \"Kick\" { rule: you take 1 less damage }\n".into(), "it works on a fighter"),
        ("change fighter \"Goro\" { rule: you are immune to Kicks not Kicks }\n".into(), "no move is all of these"),
    ];
    let bench = bench_with(&declarations.iter().map(|it| &it.0).join(""));
    bench.run("check p.kata").succeeds().warns(&declarations.map(|it| it.1));
    bench.pack_for("mcs", "m.kata", "change fighter \"Ox\" { rule: when you defend, heal 1 }");
    bench.run("check m.kata").succeeds().warns(&["no move is played in answer"]);
}

#[test]
fn a_system_with_no_terms_has_rules_about_turns_and_damage_and_is_told_what_the_rest_need() {
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    let game = bench.read("dojo/game.kata");
    let (before, terms) = game.split_once("terms \"Starter\"").unwrap();
    bench.write("dojo/game.kata", [before, terms.split_once('}').unwrap().1].concat());
    bench.run("check ./dojo").fails(&["does not say when a move lands", "lands: EVENT"]);

    let scripted = r#"keyword "Damage" {
          phrase: {n} Damage
          on land(move) { move.target.health -= n; }
        }
        keyword "Heal" { phrase: Heal {n} }
        keyword "Move" { offers: turn }"#;
    let scenario = r#"scenario "Armour and healing" {
          change fighter "Crane" { rule: you take 1 less damage. At the start of your turn, heal 1 }
          start: Tiger, Crane
          dice: 6
          play: Pounce
          expect: Crane Health = 10
        }"#;
    bench.write("dojo/keywords.kata", scripted).write("dojo/tests/basics.kata", scenario);
    bench.run("test ./dojo").succeeds().says(&["1 passed"]);
}

#[test]
fn a_move_with_neither_an_effect_nor_a_rule_is_a_mistake() {
    bench_with("change fighter \"Kano\" { technique \"Shrug\" { cost: 1P } }")
        .run("check p.kata")
        .fails(&["needs an `effect` or a `rule`"]);
}

#[test]
fn why_quotes_the_rules_that_changed_a_number() {
    let armour = "change fighter \"Reptile\" { rule: you take 1 less damage }\n";
    let bench = bench_with(&(on_a_move("this does 3 more damage") + armour));
    let lines = "start arena kano reptile --with p.kata --first 1 --seed 1 --bots human,human\n\
                 give kano hand = 3P + 1G, reptile hand = none\npalm strike\nwhy\n";
    bench.type_in(lines).succeeds().says(&[
        "25 → 21",
        "+3 = 5 Palm Strike: this does 3 more",
        "Reptile: you take 1 less",
    ]);
}

#[test]
fn a_limit_and_a_lasting_effect_come_back_with_undo_and_last_through_a_save() {
    let bench = bench_with(&on_a_move("once a match. You have +2 Hand Size for 2 turns"));
    let start = "start arena kano reptile --with p.kata --first 1 --seed 1 --bots human,human\n\
                 give kano hand = 3P + 1G, reptile hand = none\npalm strike\nstate --json\nsave s.json\nundo\nstate --json\n";
    let size = |state: &serde_json::Value| state["fighters"][0]["values"]["hand_size"].clone();
    let states = bench.type_in(start).succeeds().states();
    assert_eq!((size(&states[0]), size(&states[1])), (9.into(), 7.into()));
    let resumed =
        bench.type_in("load s.json\nstate --json\npass\npass\npass\npass\ngive kano hand = 3P\nwhy-not palm strike\n");
    assert_eq!(size(&resumed.says(&["once a match"]).states()[0]), 9);
}

#[test]
fn the_numbers_of_rules_and_of_costs_have_addresses_and_can_be_changed() {
    let rule = on_a_move("if the foe is below 5 Hits, the foe gains two Venom for 3 turns. Cooldown 4");
    let bench = bench_with(&(rule + "change technique \"Kano/Headbutt\" { cost: 1P + 2 Meter }"));
    bench.run("numbers arena kano --with p.kata").succeeds().says(&[
        "palm_strike.rule.if 5",
        "palm_strike.rule.venom 2",
        "palm_strike.rule.turns 3",
        "palm_strike.rule.cooldown 4",
        "headbutt.cost.meter 2",
    ]);
    let over = "technique.kano.palm_strike.rule.venom=1..2";
    bench.run(&format!("sweep arena kano goro --with p.kata --over {over} -n 4 --seed 1")).succeeds();
}

#[test]
fn a_move_may_have_the_name_of_a_verb() {
    let bench = bench_with("change fighter \"Kano\" { technique \"Heal\" {\ncost: 1F\nrule: heal 2\n} }");
    assert_eq!(bench.run("check p.kata").succeeds().err, "");
}

#[test]
fn no_jumble_of_the_words_of_rules_ends_in_a_panic() {
    let wordings = std::fs::read_to_string(in_project("tests/examples/wordings.txt")).unwrap();
    let sentences = wordings.lines().filter_map(|line| line.split_once(": ")).map(|it| it.1.split(' ').collect_vec());
    let sentences = sentences.collect_vec();
    // The start of each sentence, joined to the end of another.
    let spliced = |at: usize| {
        let (start, end) = (&sentences[at], &sentences[(at * 7 + 3) % sentences.len()]);
        [&start[..start.len().div_ceil(2)], &end[end.len() / 3..]].concat().join(" ")
    };
    let odd = ["'s", "\"", "é's", "x", "gain 99999999999999999999 Meter", "((", "in 1000000 turns, heal 1000000", "-"];
    let all = (0..sentences.len()).map(spliced).chain(odd.map(String::from)).filter(|it| !it.contains(['{', '}']));
    let statuses = all.enumerate().map(|(at, rule)| format!("status \"S{at}\" {{\nrule: {rule}\n}}\n"));
    bench_with(&statuses.collect::<String>()).run("check p.kata").fails(&["makes no sense here"]);
}

#[test]
fn sheets_print_rules_and_costs() {
    let rules = on_a_move("once a match") + on_a_fighter("when you are hit, gain 1 Meter").as_str();
    let more =
        "change technique \"Kano/Headbutt\" { cost: 1P + 2 Meter }\nchange status \"Mark\" { rule: you cannot heal }";
    let bench = bench_with(&(rules + more));
    bench.run("sheet arena kano --with p.kata -o kano.md").succeeds();
    bench.run("sheet arena --rules --with p.kata -o rules.md").succeeds();
    for words in ["Once a match.", "When you are hit, gain 1 Meter.", "2 Meter"] {
        assert!(bench.read("kano.md").contains(words), "{words}");
    }
    assert!(bench.read("rules.md").contains("You cannot heal."));
}

#[test]
fn the_new_words_give_way_to_a_packs_own() {
    let bench = Workbench::new();
    bench.pack(
        "p.kata",
        r#"kind "terms" { field "years" { type: number } }
        terms "Prison" { years: 3 }
        change kind "technique" { field "rule" { type: number } }
        change kind "status" { field "worth" { type: text } }
        change technique "Basic/Grapple" { rule: 7 }
        change status "Hold" { worth: a great deal }
        value "Rule" { start: 2 }
        scenario "They are the pack's own" {
          start: Kano, Goro
          check: thing("technique", "Grapple").rule == 7 && me.rule == 2 && thing("terms", "Prison").years == 3
          check: thing("status", "Hold").worth == "a great deal"
        }"#,
    );
    bench.run("test p.kata").succeeds().says(&["1 passed"]);
}

#[test]
fn a_packs_handler_takes_the_place_of_a_systems_rule_for_that_event() {
    let bench = Workbench::new();
    bench.pack_for(
        "mcs",
        "p.kata",
        r#"change status "Prone" { on turn_start(me) { me.hp -= 1; } }
        scenario "Nobody gets up" {
          dice: 1, 1, 1, 1, 1, 1, 20, 1
          start: Mantis, Ox
          given: Ox Prone = 1
          play: Pass
          expect: Ox Prone = 1, Ox HP = 94
        }"#,
    );
    bench.run("test p.kata").succeeds().says(&["1 passed"]);
}
