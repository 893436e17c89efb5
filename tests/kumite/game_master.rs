//! Running a role-playing game at the prompt: real dice, falling and rising by hand, latecomers and forum posts.

use serde_json::Value;

use crate::workbench::{Ran, Workbench};

/// Types lines that are written with `;` between them.
fn type_in(bench: &Workbench, lines: &str) -> Ran {
    bench.type_in(lines.split(';').map(|line| format!("{}\n", line.trim())).collect::<String>())
}

fn typed(lines: &str) -> Ran {
    type_in(&Workbench::new(), lines)
}

fn fighter<'a>(state: &'a Value, name: &str) -> &'a Value {
    state["fighters"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

fn value(state: &Value, name: &str, value: &str) -> i64 {
    fighter(state, name)["values"][value].as_i64().unwrap()
}

/// Each system, with two foes, a third fighter and the value that is their health.
const CASTS: [[&str; 5]; 4] = [
    ["konquest", "Kano", "Goro", "Baraka", "body"],
    ["mcs", "Dragon", "Ox", "Heron", "hp"],
    ["kingdom-come", "Calla Vane", "Boone Tarrow", "Wren Okoro", "health"],
    ["forum-rpg", "Aldric", "Ogre", "Wolf", "hp"],
];

#[test]
fn each_die_is_asked_for_and_can_be_undone_and_saved() {
    let bench = Workbench::new();
    let lines = "dice ask; start konquest liu-kang goro --bots human,human; dragon kick; fireball; block; 9; dodge; \
        save s.json; 7; undo; 2; state --json";
    let ran = type_in(&bench, lines).succeeds().says(&[
        "Roll a d10 for Liu Kang: Dragon Kick against Goro, needing 8 or less",
        "Roll a d10 for Goro: Fireball against Liu Kang, needing 3 or less",
    ]);
    assert_eq!(value(&ran.states()[0], "Liu Kang", "body"), 28);
    assert_eq!(type_in(&bench, "load s.json; 2; state --json").succeeds().states(), ran.states());
    type_in(&bench, "load s.json; 2; dice auto; record r.kata").succeeds();
    bench.run("test r.kata").succeeds();
}

#[test]
fn dice_that_are_left_to_kumite_give_the_seed_s_own_match() {
    for [system, one, other, ..] in CASTS {
        let log = |setting: &str| {
            let bench = Workbench::new();
            let lines =
                format!("{setting}; start {system} {one} {other} --seed 3 --bots random,greedy; auto 40 random");
            type_in(&bench, &format!("{lines}; log text l.txt")).succeeds();
            bench.read("l.txt")
        };
        let (asked, plain) = (log("dice ask"), log("dice auto"));
        assert!(asked.lines().count() > 8 && plain.starts_with(&asked), "{asked}\n{plain}");
    }
}

#[test]
fn a_bot_s_dice_are_asked_for_too_and_enter_rolls_one() {
    let ran = typed("start forum-rpg corin goblin --seed 1 --dice ask --bots human,search:2; 21; ; state --json")
        .fails(&["a d20 has no 21"])
        .says(&["Roll a d20 for Goblin: Dagger against Corin, needing 13 or less", "The d20 shows"]);
    assert_eq!(ran.states()[0]["pending"]["fighter"], "Corin");
}

#[test]
fn the_dice_of_commands_and_of_rules_are_asked_for() {
    typed("system konquest; dice ask; check kano agility against 7; 1")
        .succeeds()
        .says(&["Roll a d10 for Kano", "success"]);
    typed("dice ask; start konquest kano goro --bots human,human; check kano agility against 7; give goro chi = 1; 10; wait")
        .succeeds()
        .says(&["rolls 10: failure", "Goro: Declare a move"]);
    let lines = "system forum-rpg; change spell \"Spark\" { rule: the foe loses 2d6 HP }; \
        start corin ogre --first 1 --dice ask; spark; 3; 4";
    // Spark does MAtk 6 + 9 against Def 5.
    typed(lines).succeeds().says(&["Roll a d6 for Corin: Spark", "HP 150 → 143"]);
}

#[test]
fn a_mistyped_face_gets_one_line_and_another_can_be_given() {
    let ran = typed("start konquest kano goro --seed 1 --dice 11; cannonball; dice 5").fails(&["a d10 has no 11"]);
    assert_eq!(ran.err.trim().lines().count(), 1, "{}", ran.err);
    ran.says(&["and rolls 5"]);
}

#[test]
fn anyone_can_be_felled_and_revived_by_hand() {
    for [system, one, other, third, health] in CASTS {
        let start = format!("start {system} {one}+{third} {other} --seed 1 --bots human,human");
        let lines = format!("{start}; give {one} {health} = 0; state --json; give {one} {health} = 2; state --json");
        let states = typed(&lines).succeeds().states();
        assert_eq!([&fighter(&states[0], one)["out"], &fighter(&states[1], one)["out"]], [true, false], "{system}");
        assert_ne!(states[0]["pending"]["fighter"], one, "{system}");
        typed(&format!("{start}; give {other} {health} = 0")).succeeds().says(&[&format!("Winner: {one}+{third}")]);
        let all = format!("{start}; give {one} {health} = 0, {third} {health} = 0, {other} {health} = 0");
        typed(&all).succeeds().says(&["No winner"]);
    }
}

#[test]
fn the_revived_act_again() {
    let lines = "start konquest kano+baraka goro --seed 1 --bots human,human --dice 1; give kano body = 1; wait; wait; \
        fireball; kano; dodge; stay; stay; give kano body = 20; wait; wait; auto 3; state --json";
    let ran = typed(lines).succeeds();
    assert!(ran.out.split("back on their feet").nth(1).unwrap().contains("Kano: "), "{}", ran.out);
    let lines = "start mcs dragon+heron ox --seed 1 --bots human,human; give dragon hp = 1, ox initiative = 30; pass; \
        dice 19,6; punch; dragon; give dragon hp = 30; pass; pass";
    let ran = typed(lines).succeeds().says(&["Dragon is knocked out"]);
    assert!(ran.out.split("Round 2\n").nth(1).unwrap().starts_with("Dragon rolls"), "{}", ran.out);
}

#[test]
fn the_dead_stay_dead_until_they_are_given_life() {
    let lines =
        "system forum-rpg; campaign a.json; start forum-rpg corin dragon --seed 1; auto all; give corin hp = 50";
    let bench = Workbench::new();
    type_in(&bench, lines).succeeds().says(&["`give corin dead = no` brings them back"]);
    type_in(&bench, "campaign a.json; rest corin").fails(&["Corin is dead"]);
    type_in(&bench, "campaign a.json; give corin dead = no; rest corin").succeeds().says(&["HP 50 → 100"]);
}

#[test]
fn what_a_campaign_would_not_keep_is_refused() {
    typed("system kingdom-come; campaign b.json; campaign add calla-vane; give calla vane health = 2")
        .fails(&["Health is full at the start of each fight"]);
    typed("system mcs; campaign b.json; campaign add ox; give ox hp = 2").fails(&["HP is full at the start of each"]);
    typed("system konquest; campaign b.json; campaign add kano; give kano held = 1").fails(&["no status lasts"]);
}

#[test]
fn an_ambush_needs_its_ambusher_and_lapses_with_time() {
    let laid = "system konquest; campaign c.json; ambush baraka against liu kang --dice 1";
    let surprises = |then: &str| typed(&format!("{laid}; {then}")).succeeds().out.contains("taken by surprise");
    assert!(surprises("start liu-kang baraka"));
    assert!(!surprises("start liu-kang goro"));
    assert!(!surprises("rest 3 hours; start liu-kang baraka"));
    assert!(!surprises("start kano goro --seed 1; auto all; start liu-kang baraka"));
    typed(&format!("{laid}; party")).succeeds().says(&["Ambushed by Baraka"]);
}

#[test]
fn a_party_is_ambushed_with_one_roll_each() {
    let lines = "system konquest; campaign d.json; ambush baraka against liu kang and kano --dice 1,9; \
        start liu-kang+kano baraka";
    let ran = typed(lines).succeeds().says(&[
        "needs 2 or less and rolls 1: success",
        "needs 5 or less and rolls 9: failure",
        "Liu Kang is taken by surprise",
    ]);
    assert!(!ran.out.contains("Kano is taken by surprise"));
}

#[test]
fn body_can_be_checked_but_not_bought() {
    let lines = "system konquest; campaign e.json; check kano body against hard --dice 9; \
        check kano body against hard --dice 10; give kano body = 10; check kano body against hard --dice 3; \
        award kano 99; advance kano body";
    typed(lines).fails(&["Body cannot be bought"]).says(&[
        "5 + Body 29 - Hard 12 = 22",
        "rolls 9: success",
        "rolls 10: failure",
        "needs 3 or less and rolls 3: success",
    ]);
}

#[test]
fn first_settles_a_tie_of_agi_and_otherwise_says_that_it_did_nothing() {
    for (seed, (side, name)) in (1..=3).flat_map(|seed| [(seed, (1, "Aldric")), (seed, (2, "Brenna"))]) {
        let ran = typed(&format!("start forum-rpg aldric brenna --first {side} --seed {seed} --bots human,human"));
        assert_eq!(ran.says(&[&format!("Round 1: {name}")]).err, "");
    }
    typed("start forum-rpg aldric corin --first 2").succeeds().says(&["Round 1: Aldric"]).warns(&["had no effect"]);
    for [system, one, other, ..] in CASTS {
        typed(&format!("start {system} {one} {other} --first 2")).succeeds().warns(&["`--first` had no effect"]);
    }
    assert_eq!(typed("start arena baraka goro --first 2").succeeds().err, "");
}

#[test]
fn eight_can_fight_on_a_side() {
    for [system, one, other, ..] in CASTS {
        let start =
            |count: usize| format!("start {system} {} {other} --seed 1", vec![one; count].join("+").replace(' ', "-"));
        typed(&format!("{}; auto all", start(8))).succeeds().says(&["Winner"]);
        typed(&start(9)).fails(&["1 to 8 fighters", "`largest team`"]);
        typed(&format!("{}; join {one} with {one}", start(8))).fails(&["`largest team`"]);
    }
}

#[test]
fn a_latecomer_acts_from_the_next_round() {
    let ran = typed("start forum-rpg aldric goblin --seed 1; join wolf with goblin; state --json; sword; goblin")
        .succeeds()
        .says(&["Wolf joins Goblin's side"]);
    assert_eq!(value(&ran.states()[0], "Wolf", "hp"), 45);
    assert!(!ran.out.contains("Round 1: Wolf") && ran.out.split("Round 2: ").nth(1).unwrap().starts_with("Wolf"));
}

#[test]
fn a_latecomer_is_undone_saved_and_kept_through_a_change_of_rules() {
    for [system, one, other, third, _] in CASTS {
        let bench = Workbench::new();
        let lines = format!(
            "start {system} {one} {other} --seed 2; state --json; join {third} with {one}; undo; state --json; redo; \
            hint search:2; rule \"Idle\" {{ }}; auto all; save s.json; record r.kata; log text l.txt"
        );
        let ran = type_in(&bench, &lines).succeeds();
        assert_eq!(ran.states()[0], ran.states()[1]);
        let log = bench.read("l.txt");
        assert!(log.split("joins").nth(1).unwrap().matches(third).count() > 2, "{log}");
        assert_eq!(bench.run("replay s.json").succeeds().out, log);
        bench.run("test r.kata").succeeds();
    }
}

#[test]
fn a_latecomer_brings_what_the_campaign_knows_and_takes_home_what_happens() {
    let lines = "system forum-rpg; campaign c.json; award 200 EXP to corin; give corin hp = 95; start aldric goblin --seed 1; \
        join corin with aldric; state --json; give corin mp = 7, goblin hp = 0; party";
    let ran = typed(lines).succeeds().says(&["Corin, level 2 Human Mage HP 95/105, MP 7/105"]);
    assert_eq!(value(&ran.states()[0], "Corin", "hp"), 95);
}

#[test]
fn a_latecomer_brings_cards_of_their_own() {
    let bench = Workbench::new();
    bench.run("new system duel --from card-duel").succeeds();
    let names = bench.run("list duel fighter --json").json();
    let [one, other] = [0, 1].map(|at| names[at]["name"].as_str().unwrap().to_owned());
    let lines = format!(
        "system ./duel; change system \"duel\" {{ largest team: 2 }}; start {one} {other} --seed 1; state --json --all; \
        join {one} with {other}; state --json --all; hint search:2"
    );
    let states = type_in(&bench, &lines).succeeds().states();
    let cards = |state: &Value, name: &str| -> i64 {
        fighter(state, name)["zones"].as_object().unwrap().values().map(|it| it["size"].as_i64().unwrap()).sum()
    };
    assert_eq!(cards(&states[1], &format!("{one} (2)")), cards(&states[0], &one));
    assert_eq!(fighter(&states[0], &other), fighter(&states[1], &other));
}

#[test]
fn every_menu_says_what_pass_does() {
    typed("start forum-rpg corin goblin --seed 1").succeeds().says(&["`pass` gives: Staff"]);
    typed("start konquest liu-kang goro --bots human,human; dragon kick; fireball").says(&["`pass` gives: Dodge"]);
}

#[test]
fn one_round_is_posted_by_itself() {
    let bench = Workbench::new();
    let lines = "start forum-rpg corin goblin --seed 1; spark; spark; save s.json; log bbcode --round 2 r.txt; log bbcode --rond 2";
    type_in(&bench, lines).fails(&["unknown flag `--rond`"]);
    let post = bench.read("r.txt");
    let marked: Vec<_> = post.lines().filter(|line| line.starts_with("[b]") || line.contains(": HP")).collect();
    assert_eq!(marked, ["[b]Round 2: Goblin[/b]", "Corin: HP 90 → 80", "[b]Round 2: Corin[/b]", "Goblin: HP 27 → 14"]);
    assert_eq!(bench.run("replay s.json --log bbcode --round 2").succeeds().out, post);
    type_in(&bench, "load s.json; log --round 9").fails(&["no round `9`"]);
    type_in(&bench, "system mcs; campaign --new").fails(&["unknown flag"]);
}

#[test]
fn a_spell_s_bonus_starts_when_it_is_cast() {
    let lines = "system forum-rpg; change spell \"Barrier\" { effect: AGI +4 }; \
        start corin ogre --first 1 --bots human,human; eval corin.agi; barrier; eval corin.agi + 100";
    let ran = typed(lines).succeeds();
    assert!(ran.out.contains("\n4\n") && ran.out.contains("\n108\n"), "{}", ran.out);
}

#[test]
fn a_keyword_that_is_both_written_and_implied_counts_once() {
    let lines = "system forum-rpg; change spell \"Barrier\" { effect: 4 Magic Def + Support }; \
        start corin ogre --first 1 --bots human,human; barrier; state --json";
    assert_eq!(value(&typed(lines).succeeds().states()[0], "Corin", "mp"), 94);
}

#[test]
fn a_pack_s_own_words_come_before_the_game_master_s() {
    let bench = Workbench::new();
    let body = "command \"build\" { on run() { say(\"A wall.\"); } }\n\
        command \"join\" { on run() { raise(\"arrive\"); } }\nevent \"arrive\"\nevent \"edited\"\n\
        rule \"Guild\" { on arrive() { say(\"A guild.\"); } }";
    for [system, one, other, _, health] in CASTS.into_iter().skip(1) {
        bench.pack_for(system, "own.kata", body);
        let lines = format!(
            "system {system}; use own.kata; build; join; start {one} {other} --bots human,human; give {one} {health} = 1"
        );
        type_in(&bench, &lines).succeeds().says(&["A wall.", "A guild."]);
    }
    bench.pack_for("konquest", "own.kata", "stat \"Body\"").run("check own.kata").succeeds();
}

/// Plays an evening, checks the sheet that it built, and opens its campaign again.
fn evening(system: &str, lines: &str, sheet: &str, afterwards: &str) -> (Ran, Ran) {
    let bench = Workbench::new();
    let played = type_in(&bench, &format!("system {system}; campaign c.json; dice ask; build; {lines}")).succeeds();
    assert_eq!(bench.run(&format!("check {sheet}")).succeeds().err, "");
    (played, type_in(&bench, &format!("campaign c.json; {afterwards}")).succeeds())
}

#[test]
fn an_evening_of_konquest() {
    // Body is 10 + Strength 8 + Chi 4 + half of (Agility 8 + Speed 8). A Kick adds 2 to Strength.
    let lines = "Li Mei; 7; 8; 8; 8; 4; no more; no more; no weapon; ambush li mei against kano; 1; \
        start li-mei kano --bots human,human --set start_range=none; give kano body = 10; kick; dodge; 1; no; none; \
        award li mei 23; advance li mei strength";
    let (played, after) = evening("konquest", lines, "li-mei.kata", "party li mei");
    played.says(&["32 points", "Body 30", "Kano: Body 10 → 0", "Winner: Li Mei"]);
    after.says(&["Strength 9", "Body 31/31", "Fate 0"]);
}

#[test]
fn an_evening_of_mcs() {
    let lines = "Crane; 80; 14; 5; 3; 2; yes; Beak; heavy; no; start crane ox --bots human,human; \
        1; 2; 3; 1; 1; 1; 15; 2; give ox hp = 30; beak; 20; 6; 4";
    let (played, after) = evening("mcs", lines, "crane.kata", "start crane heron");
    played.says(&["a rating of 21", "Crane has Motion 2, Action 4, Ki 3", "10 × 3 = 30", "Winner: Crane"]);
    after.says(&["80/80"]);
}

#[test]
fn an_evening_of_kingdom_come() {
    let lines = "Jo Slate; draw; grit; Dead Eye; attack; Sly; no; Limp; no; \
        Mule; vehicle; Steady; no; Rope; helpful; Tying; no; Rifle; weapon; Night Vision; attack; \
        try jo slate grit despite limp against easy; 5; 1; \
        start jo-slate wren-okoro --bots human,human; 9; 2; give wren okoro health = 3; rifle; roll; roll; 2; 8; 1; 4; 7; 6";
    let (played, after) = evening("kingdom-come", lines, "jo-slate.kata", "party");
    played.says(&["Health 6", "Roll a d8 for Jo Slate: Dead Eye", "Jo Slate hits for 3", "Winner: Jo Slate"]);
    after.says(&["Jo Slate Draw D10, Grit D6, Thinkin' D4, Luck 2"]);
}

#[test]
fn an_evening_of_the_forum_rpg() {
    // The Staff brings Atk to 7, and the Goblin does 7 + 6 against Def 2.
    let lines = "Vex; mage; dark elf; staff; no armor; no ring; healing potion; 2; fireball; \
        start vex goblin; 1; fireball; 20; fireball; award 200 EXP to vex; improve vex agi";
    let (played, after) = evening("forum-rpg", lines, "vex.kata", "party");
    played.says(&["no shield", "Max HP 80, Max MP 100, AGI 4, Atk 7, MAtk 6, Def 2", "Winner: Vex"]);
    after.says(&["Vex, level 2 Dark Elf Mage HP 74/85, MP 83/107, AGI 5", "Healing Potion x2"]);
}

#[test]
fn every_system_s_defaults_build_a_legal_sheet() {
    for [system, ..] in CASTS {
        let bench = Workbench::new();
        type_in(&bench, &format!("system {system}; build; auto all")).succeeds().says(&["Wrote newcomer.kata"]);
        assert_eq!(bench.run("check newcomer.kata").succeeds().err, "");
    }
}
