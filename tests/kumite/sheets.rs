//! `kumite sheet`. The words are checked in Markdown, and in HTML what only it has.

use crate::workbench::{Ran, Workbench};

const SYSTEMS: [&str; 5] = ["arena", "konquest", "mcs", "kingdom-come", "forum-rpg"];

fn post(bench: &Workbench, arguments: &str) -> Ran {
    bench.run(&format!("sheet {arguments} --markdown")).succeeds()
}

#[track_caller]
fn lacks(ran: &Ran, words: &[&str]) {
    words.iter().for_each(|words| assert!(!ran.out.contains(words), "`{words}` is in:\n{}", ran.out));
}

fn starter() -> Workbench {
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    bench
}

#[test]
fn a_sheet_has_the_fighter_s_numbers_moves_and_keywords() {
    let sheet = post(&Workbench::new(), "arena goro").says(&[
        "# Goro Outworld Dragonman Prince",
        "**Hits:** 25 / 25",
        "**Hand Size:** 7",
        "Punch Damage +1; Hits +5",
        "| Overhead Toss | 3G | 2 Dam + TD | *Attack, Grab* |",
        "| Dodge | 3A + 2F | Negate Attack |",
        "**KD** —",
        "unofficial",
    ]);
    lacks(&sheet, &["Regenerate", "Reflect", "Hindered", "Max Hits", "House rules"]);
}

#[test]
fn numbers_that_scripts_work_out_are_on_the_sheet_with_the_working() {
    let bench = Workbench::new();
    post(&bench, "konquest liu-kang").says(&["**Body:** 34 / 34", "## Working", "(approved)"]);
    post(&bench, "kingdom-come boone-tarrow").says(&["# Boone Tarrow†", "**Health:** 10 / 10", "**Luck:** 1"]);
    // A Fighter's Atk of 6 and a Sword's 14. The Spear is only carried.
    post(&bench, "forum-rpg aldric").says(&["**Atk:** 20", "| Spear†"]);
}

#[test]
fn a_bar_has_a_box_for_each_point_unless_it_is_very_long() {
    let bench = Workbench::new();
    let goro = bench.run("sheet arena goro").says(&["<i>1</i>", "<i>25</i>"]);
    lacks(&goro, &["<i>26</i>"]);
    bench.pack("p.kata", "fighter \"Titan\" { ability: Hits +999980 }");
    lacks(&bench.run("sheet arena titan --with p.kata").says(&["1000000 / 1000000"]), &["<i>1</i>"]);
}

#[test]
fn a_number_that_is_rolled_on_joining_is_left_to_the_player() {
    let bench = starter();
    let rule = "value \"Nerve\" { shown: number }\nrule \"Nerves\" { on join(me) { me.nerve = roll(\"d6\"); } }";
    post(bench.write("dojo/nerve.kata", rule), "dojo tiger")
        .says(&[r"**Nerve:** \_\_\_ (rolled)", "**Health:** 14 / 14"]);
}

#[test]
fn numbers_and_statuses_are_as_set_up_leaves_them_in_every_system() {
    let bench = Workbench::new();
    let rules =
        "value \"Nerve\" { shown: number }\nvalue \"Omen\" { shown: number }\nvalue \"Corner\" { shown: number }
        status \"Wary\"
        rule \"Nerves\" {
          replace set_up() {
            usual();
            for (me, at) in fighters() { me.nerve = 30; me.omen = roll(\"d6\"); me.corner = at; me.gain(\"Wary\"); }
          }
          on turn_start(me) { me.nerve = 1; }
        }";
    for (system, fighter) in SYSTEMS.into_iter().zip(["kano", "goro", "ox", "boone-tarrow", "aldric"]) {
        bench.write("p.kata", format!("pack \"P\" {{\nformat: 1\nsystem: {system}\n}}\n{rules}"));
        let lines = [
            "Nerve (H1):** 30",
            r"Omen (H1):** \_\_\_ (rolled)",
            r"Corner (H1):** \_\_\_ (varies)",
            "Wary (H1):** yes",
        ];
        post(&bench, &format!("{system} {fighter} --with p.kata")).says(&lines);
    }
    post(&bench, "mcs dragon").says(&[
        r"**Motion:** \_\_\_ (rolled)",
        r"**Action:** \_\_\_ (rolled)",
        r"**Ki:** \_\_\_ (rolled)",
    ]);
}

#[test]
fn a_bar_that_set_up_lengthens_is_printed_so_and_a_foe_s_abilities_are_not() {
    let bench = Workbench::new();
    let rule =
        "rule \"Long\" { replace set_up() { for me in fighters() { me.max_hits = 30; me.hits = 30; } usual(); } }
        fighter \"Hex\" { ability: Opponent's Hand Size -2 }";
    post(bench.pack("p.kata", rule), "arena kano --with p.kata").says(&["**Hits (H1):** 30 / 30"]);
    post(&bench, "arena hex --with p.kata").says(&["**Hand Size:** 7"]);
    lacks(&post(&bench, "arena --rules --with p.kata"), &["The usual start is 20."]);
}

#[test]
fn every_fighter_and_reference_is_a_page_that_needs_nothing_else() {
    let bench = Workbench::new();
    for system in SYSTEMS {
        let listed = bench.run(&format!("list {system} fighter --json")).json();
        let names = listed.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().replace(' ', "-"));
        let names: Vec<String> = names.collect();
        for (subject, pages) in [(names.join(" "), names.len()), ("--rules".into(), 1)] {
            let page = bench.run(&format!("sheet {system} {subject}")).succeeds().says(&["unofficial"]);
            assert_eq!(page.out.matches("<article").count(), pages);
            lacks(&page, &["<script", "<link", "src=", "url(", "http", "@import"]);
        }
    }
}

#[test]
fn the_reference_has_the_rules_without_the_machinery() {
    let reference = post(&Workbench::new(), "arena --rules").says(&[
        "**Tactical phase** —",
        "**Knockdown** —",
        "**Regenerate N** —",
        "**Fatality** — A Fatality was not stopped.",
        "**Finish at: 0**",
        "The usual start is 20.",
    ]);
    lacks(&reference, &["Next turn", "Action limit", "Attack Types", "No card is made or lost", "Gives "]);
}

#[test]
fn house_rules_are_marked_with_their_source() {
    let bench = Workbench::new();
    bench.pack(
        "tough.kata",
        "change value \"Max Hits\" { start: 30 }
         change technique \"Goro/Push\" { cost: 1P }
         change technique \"Goro/Stomp\" { cost: 3K }
         change technique \"Sub-Zero/Ice Ball\" { cost: 1F }
         remove technique \"Goro/Patty Cakes\"",
    );
    let rules = "--with tough.kata --with new-suit --set action_limit=9";
    let sheet = post(&bench, &format!("arena goro {rules}")).says(&[
        "**Hits (H1):** 35 / 35",
        "**Hand Size:** 7",
        "| Push (H1) | 1P |",
        "| Stomp | 3K |",
        "**Ability (H2):**",
        "| Rampage (H2) |",
        "**H1: tough.kata**",
        "Removes technique \"Goro/Patty Cakes\"",
        "**H2: New Suit†**",
        "**H3: \\--set**",
    ]);
    lacks(&sheet, &["Ice Ball", "| Patty Cakes"]);
    post(&bench, &format!("arena --rules {rules}")).says(&[
        "Ice Ball",
        "**Hits (H1)** — A fighter with none left is knocked out. The usual start is 30.",
        "**Action limit: 9 (H3)**",
    ]);
}

#[test]
fn a_replaced_phase_and_a_reworded_keyword_are_marked() {
    let bench = Workbench::new();
    bench
        .pack("p.kata", "rule \"Calm\" { replace dizzy(me) { } }\nchange keyword \"High\" { about: Over their head. }");
    post(&bench, "arena --rules --with p.kata").says(&["**Dizzy (H1)**", "**High (H1)** — Over their head."]);
}

#[test]
fn a_pack_that_loads_only_with_a_later_one_shares_its_number() {
    let bench = Workbench::new();
    bench.pack("a.kata", "change technique \"Goro/Push\" { cost: 1R }");
    post(&bench, "arena goro --with a.kata --with new-suit").says(&["| Push (H1) | 1R |", "H1: a.kata and New Suit"]);
}

#[test]
fn the_deck_has_every_card() {
    let bench = Workbench::new();
    let deck = bench.run("sheet arena --deck").succeeds().out;
    let cards = |suit: &str| deck.matches(&format!("aria-label=\"{suit}")).count();
    assert_eq!(["", "Punch", "Focus", "Link", "Warrior"].map(cards), [52, 10, 6, 4, 2]);
    post(&bench, "arena --deck --with new-suit").says(&["a deck of 58", "| Rage (H1) | R | 6 |", "Rampage (H1) (3R)"]);
}

#[test]
fn there_is_no_deck_without_cards_or_with_too_many() {
    let bench = Workbench::new();
    bench.run("sheet mcs --deck").fails(&["mcs is played without cards"]);
    bench.pack("p.kata", "change suit \"Punch\" { count: 1000 }\nchange suit \"Kick\" { count: 1000 }");
    bench.run("sheet arena --deck --with p.kata").fails(&["at most 2000 cards, and this one has 2032"]);
}

#[test]
fn names_stay_text() {
    let bench = Workbench::new();
    bench.pack(
        "p.kata",
        "suit \"<u>\" {\nletter: U\ncount: 1\n}
         fighter \"<b>x</b>\" {
           also: X
           title: # <script>
           technique \"a|b *c*\" {\ncost: 1P\neffect: 1 Dam\n}
         }",
    );
    for subject in ["x", "--rules", "--deck"] {
        let page = bench.run(&format!("sheet arena {subject} --with p.kata")).succeeds().says(&["&lt;u&gt;"]);
        lacks(&page, &["<b>x", "<script", "<u>"]);
    }
    post(&bench, "arena x --with p.kata").says(&[r"# \<b\>x\</b\>", r"\# \<script\>", r"| a\|b \*c\* | 1P |"]);
}

#[test]
fn a_file_s_name_picks_its_format_and_rules_are_never_overwritten() {
    let bench = Workbench::new();
    assert_eq!(bench.run("sheet mcs ox -o ox.html").succeeds().warns(&["Wrote ox.html"]).out, "");
    assert!(bench.read("ox.html").starts_with("<!DOCTYPE html>"));
    bench.run("sheet mcs ox -o ox.MD").succeeds();
    assert!(bench.read("ox.MD").starts_with("# Ox†\n"));
    bench.write("ox.kata", "mine").run("sheet mcs ox -o ox.kata").fails(&[".html or .md"]);
    assert_eq!(bench.read("ox.kata"), "mine");
    bench.run("sheet mcs ox -o ox.pdf").fails(&["print it to a PDF"]);
    bench.run("sheet mcs oxx -o ox.html").fails(&["Ox"]);
    assert!(bench.read("ox.html").contains("Dockside Wrestler"));
}

#[test]
fn exactly_one_subject_is_needed() {
    for arguments in ["sheet arena", "sheet arena goro --rules", "sheet arena --rules --deck"] {
        assert_eq!(Workbench::new().run(arguments).code, Some(2), "{arguments}");
    }
}

#[test]
fn a_new_system_has_sheets_and_the_manual_s_example_refines_them() {
    let bench = starter();
    post(&bench, "dojo tiger").says(&["| Pounce | 4 | 4 Damage |", "on a roll of 4 or more", "**Move** —"]);
    post(&bench, "dojo --rules").says(&["**Next turn** — Choose a move", "**Move: needs** — The least that the d6"]);

    bench.write("dojo/printed.kata", crate::docs::example("docs/printing.md", "dojo/printed.kata"));
    lacks(&post(&bench, "dojo --rules --set turn_limit=4").says(&["Nobody has won after 4 turns."]), &["**Move**"]);
}

#[test]
fn a_veteran_is_printed_as_the_campaign_has_them() {
    let (bench, now) = (Workbench::new(), ["**Strength:** 8", "**Body:** 30 / 30", "**Fate:** 9"]);
    let lines = "system konquest\ncampaign f.json\naward kano 30\nadvance kano strength\nsheet kano\nsheet -o party\n";
    lacks(&bench.type_in(lines).succeeds().says(&now), &["Strength 7,"]);
    assert!(bench.read("party.html").contains("<span>Strength</span> <b>8</b>"));
    post(&bench, "konquest kano --campaign f.json").says(&now);
    post(&bench, "konquest --campaign f.json").says(&now);
    post(&bench, "konquest goro --campaign f.json").says(&["# Goro", "## Working"]);
    bench.run("sheet konquest kano --campaign f.json --cards").says(&[">30</tspan>"]);
    bench.run("sheet mcs ox --campaign f.json").fails(&["a campaign of konquest, not of mcs"]);
    bench.type_in("campaign f.json\nsheet kano -o party.html\n").warns(&["party.html exists"]);
}

#[test]
fn a_veteran_s_levels_and_gear_are_printed() {
    let lines = "system forum-rpg\ncampaign g.json\naward aldric 200\nwear aldric spear\ndiscard aldric sword
        receive aldric 2 mana potion\nreceive aldric chain mail\n";
    let bench = Workbench::new();
    bench.type_in(lines).succeeds();
    // A Fighter's 120 HP and a Human's 5. His Atk of 6 and a Spear's 19, which leaves no hand for the Buckler.
    let sheet = post(&bench, "forum-rpg aldric --campaign g.json").says(&[
        "**Level:** 2",
        "**HP:** 125 / 125",
        "**Atk:** 25",
        "**Gear:** Spear; Leather Armor",
        "**Gear count:** Buckler (1); Chain Mail (1)",
        "Mana Potion (2)",
        "| Chain Mail† | armor |",
    ]);
    lacks(&sheet, &["Sword", "Wears"]);
}

#[test]
fn a_system_s_own_sheet_command_comes_first() {
    let bench = Workbench::new();
    bench.pack("p.kata", "command \"sheet\" { on run() { say(\"Folded.\"); } }");
    bench.type_in("system arena\nuse p.kata\nsheet\n").succeeds().says(&["Folded."]);
}

#[test]
fn the_game_master_s_fighters_lack_what_only_players_have() {
    let bench = Workbench::new();
    let npc = post(&bench, "kingdom-come chitnos").says(&["An NPC rolls one Trait alone", "has no Luck"]);
    lacks(&npc, &["**Luck", "Spend Luck", "Turn a Trait", "Add one", "Rolls Draw"]);
    post(&bench, "kingdom-come calla-vane").says(&["**Luck:** 1", "Spend Luck", "Add one Trait's die", "Rolls Draw"]);
    lacks(&post(&bench, "forum-rpg wolf"), &["Race", "Human", "Level", "per level", "EXP", "Points"]);
    post(&bench, "forum-rpg corin").says(&[
        "**Race:** Human",
        "per level",
        "**Level:** 1",
        "**EXP:** 0",
        "**Points:** 0",
    ]);
    lacks(&post(&bench, "kingdom-come --rules"), &["only if not", "instead if"]);
    bench.pack("p.kata", "change technique \"Goro/Push\" { printed: only if he is angry }");
    post(&bench, "arena goro --with p.kata").says(&["only if he is angry"]);
}

#[test]
fn a_sheet_has_no_number_or_keyword_that_does_not_apply() {
    let bench = Workbench::new();
    post(&bench, "mcs ox").says(&[
        r"**Initiative:** \_\_\_",
        r"**Ki:** \_\_\_",
        "| Body Slam† | Action | 2 | 2 | 2d8 | 2 |",
        "| Second Wind† | Ki | | 1 | | | 8 |",
        "| Jump | Motion | 1 | | | 12 |",
    ]);
    let kano =
        post(&bench, "konquest kano").says(&[r"| Punch | 5 | \+0 |", r"| Kick | 3 | \+2 |", "| Sweep | 5 | 0 |"]);
    lacks(&kano, &["Stance"]);
    lacks(&post(&bench, "forum-rpg wolf"), &["Flee", "Change Gear"]);
}
