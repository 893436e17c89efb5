use serde_json::{Value, json};

use crate::workbench::{Ran, Workbench};

const CLEAN: &str = include_str!("../examples/fighters.csv");
const NIGHTWOLF: &str = include_str!("../examples/pasted-fighter.txt");

fn import(text: &str) -> Ran {
    Workbench::new().write("f.csv", text).run("import arena f.csv")
}

#[test]
fn a_table_becomes_a_pack_that_plays() {
    let bench = Workbench::new();
    bench.write("f.kata", import(&format!("{CLEAN}Goro,A | B,1P,1 Dam\n")).succeeds().out);
    let show = |name| bench.run(&format!("show arena fighter {name} --with f.kata --json")).json()["technique"].clone();
    assert_eq!(
        (&show("kabal")[1]["name"], &show("kabal")[1]["cost"]["P"]),
        (&"Hook, Line and Sinker".into(), &2.into())
    );
    assert_eq!((show("sindel").as_array().unwrap().len(), &show("goro")[9]["name"]), (3, &"A | B".into()));
    bench.run("play arena sindel kabal --with f.kata --bots greedy,greedy").succeeds();
}

#[test]
fn the_way_a_spreadsheet_saved_it_makes_no_difference() {
    let separated = |separator| CLEAN.replace(',', separator).replace(&format!("Hook{separator}"), "Hook,");
    let reordered =
        CLEAN.lines().map(|line| line.split_once(',').map(|(first, rest)| format!("{rest},{first}\n")).unwrap());
    for variant in [
        separated(";"),
        separated("\t"),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("My fighters,,,\n,,,\n{}", CLEAN.replace('\n', ",\n\n,,,\n")),
        CLEAN.replace("fighter,name,cost,effect", " Fighter ,TECHNIQUE,Cost,Effect"),
        reordered.collect(),
    ] {
        assert_eq!(
            import(&variant),
            import(CLEAN).succeeds().warns(&["5 rows of the kind technique for Sindel and Kabal"]),
            "{variant}"
        );
    }
}

#[test]
fn every_row_that_cannot_be_read_is_reported_at_its_line() {
    let rows = "Kabal,Slip,2X,1 Dam\nKabal,Trip,1P,Stunn\n,Orphan,1P,1 Dam\nKabal,Long,1P,1 Dam,extra\nKabal,Blur Dash,1P,1 Dam\nTotal\n";
    let ran = import(&format!("{CLEAN}{rows}")).fails(&[
        "f.csv:7:",
        "f.csv:8:",
        "`Stun`?",
        "f.csv:9:",
        "no fighter",
        "f.csv:10:",
        "twice",
        "f.csv:12:",
    ]);
    assert_eq!(ran.out, "");
    import(&CLEAN.replace("effect", "efect")).fails(&["did you mean `effect`?"]);
    import(CLEAN.split_once('\n').unwrap().1).fails(&["f.csv:1:", "needs a row that names its columns"]);
}

#[test]
fn the_columns_tell_the_kind_in_any_system() {
    let bench = Workbench::new();
    bench.write("f.csv", "Fighter;Name;Speed;Strength;Range\nGoro;Stamp;4;8;Short\n");
    bench.run("import konquest f.csv").succeeds().says(&["change fighter \"Goro\" { table move {"]);
}

fn paste(text: &str) -> Ran {
    Workbench::new().write("f.txt", text).run("import arena f.txt")
}

fn pasted_fighter(text: &str, name: &str) -> Value {
    let pack = paste(text).succeeds().out;
    Workbench::new().write("f.kata", pack).run(&format!("show arena fighter {name} --with f.kata --json")).json()
}

fn effects(fighter: &Value) -> Vec<&str> {
    fighter["technique"].as_array().unwrap().iter().map(|it| it["effect"].as_str().unwrap()).collect()
}

#[test]
fn a_pasted_fighter_becomes_a_pack_that_plays() {
    let ran = paste(NIGHTWOLF).succeeds().warns(&["Read Nightwolf."]);
    assert_eq!(
        ran.out,
        r#"pack "f" {
  format: 1
  system: arena
}

fighter "Nightwolf" {
  title: Earthworld Shaman
  ability: Grab Damage +1

  table technique {
    name             | cost    | effect
    Moon Beam        | 4F + 1P | Fatality
    Spirit Arrow     | 2F      | 4 Dam (Energy Ranged)
    Hatchet Uppercut | 1F + 2P | 3 Dam + Stun (Weapon) (High)
    2 Handed Chop    | 4P      | 4 Dam
    Shoulder Rush    | 1A + 2G | 2 Dam + KD
    Arrow Mirror     | 1F      | Reflect Projectile Attack
    Hatchet Juggle   | 2F      | Friendship
  }
}
"#
    );
    Workbench::new()
        .write("f.kata", ran.out)
        .run("play arena nightwolf goro --with f.kata --bots greedy,greedy")
        .succeeds();
}

#[test]
fn every_wording_of_an_ability_in_the_rulebook_is_read() {
    let (wordings, meanings): (Vec<_>, Vec<_>) = [
        ("On your turn convert 2 Cards to a Link", "Convert 2 Card to Link"),
        ("May convert 1 card to an Athletic card on your turn.", "Convert 1 Card to Athletic"),
        ("Convert 1 card to a kick card on your turn", "Convert 1 Card to Kick"),
        ("Opponent’s Hand Size is -2", "Opponent's Hand Size -2"),
        ("Kick attacks do Damage +2 (6 Arms)", "Kick Damage +2"),
        ("Hits +3", "Hits +3"),
        ("Hand Size +2", "Hand Size +2"),
        ("Use Link cards as Kick or Grab", "Use Link as Kick or Grab"),
        ("May use Punch cards as Kick cards.", "Use Punch as Kick"),
        ("Substitute Kick cards for Link Cards", "Use Kick as Link"),
        ("Convert Athletic cards to Grab", "Use Athletic as Grab"),
        ("Convert Focus cards to kick or Link cards", "Use Focus as Kick or Link"),
        ("Draw 2 cards after she completes a successful Attack", "Draw 2 Card after dealing Damage"),
        ("Regenerates 2 lost Hits per turn", "Regenerate 2"),
    ]
    .into_iter()
    .unzip();
    let text = format!("ZED\nSA: {}\nSA2: None\n", wordings.join("\nSA1: "));
    assert_eq!(pasted_fighter(&text, "zed")["ability"], json!(meanings));
}

#[test]
fn rows_are_cut_at_their_cost_and_their_effects_reworded() {
    let zed = pasted_fighter(
        "ZED\nDart 1F 2 Dam (Projectile Attack)\nShield 1F Negate Projectile Attack\n\
         Mimic 2F Use Technique of another Combatant\nJeer 1F Opponent may not Defend x3 Turns\n\
         Big 2 Kick Combo 2 Kick 1 Dam (Low) + 1 Dam (High)\nHook, \"Line\" | Sinker (Air) 1A+1K Setup and Combo\n",
        "zed",
    );
    assert_eq!(
        effects(&zed),
        [
            "2 Dam (Projectile Ranged)",
            "Negate Projectile Attack",
            "Morph",
            "Taunt x3",
            "1 Dam (Low) + 1 Dam (High)",
            "Setup and Combo (Air)"
        ]
    );
    let row = |at: usize| json!([zed["technique"][at]["name"], zed["technique"][at]["cost"]]);
    assert_eq!(row(4), json!(["Big 2 Kick Combo", { "K": 2 }]));
    assert_eq!(row(5), json!(["Hook, 'Line' | Sinker", { "A": 1, "K": 1 }]));
}

#[test]
fn the_way_it_was_pasted_makes_no_difference() {
    let clean = format!("{NIGHTWOLF}IRON-JAW JIM\n(Boxer)\nSA1: Hits +2\nLeft Hook 2P 2 Dam\n");
    let expected = paste(&clean).succeeds().warns(&["Read Nightwolf and Iron-Jaw Jim."]);
    for variant in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "  \n\n \n\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "  "),
        clean.replace("NIGHTWOLF", "Nightwolf").replace("IRON-JAW JIM", "Iron-Jaw Jim").replace("SA", "sa "),
        format!("CHARACTER LIST\nThere are 2 characters available:\n{}", clean.trim_end()),
    ] {
        assert_eq!(paste(&variant), expected, "{variant}");
    }
    for variant in [clean.to_lowercase(), clean.to_uppercase()] {
        assert_eq!(paste(&variant).succeeds().out.to_lowercase(), expected.out.to_lowercase());
    }
}

#[test]
fn a_pasted_line_that_cannot_be_read_is_reported_and_never_passes_as_something_else() {
    let slips = [
        ("Slip 1P 2 Dam + Stunn", "did you mean `Stun`?"),
        ("Slip 4X + 1P Fatality", "unknown suit `X`"),
        ("Slip 4F 1P Fatality", "`1P Fatality`"),
        ("Slip (Hihg) 1P 1 Dam", "did you mean `High`?"),
        ("Fireball Punch Stun", "this line cannot be read"),
        ("Break Free Negate Attack", "this line cannot be read"),
        ("FINISHING MOVES", "this line cannot be read"),
        ("SA3: Flies", "unknown keyword `Flies`"),
    ];
    let rows: String = slips.iter().enumerate().map(|(at, (slip, _))| format!("Row{at} 1P 1 Dam\n{slip}\n")).collect();
    let ran = paste(&format!("ZED\n{rows}"));
    let reports: Vec<&str> = ran.err.split('×').skip(1).collect();
    assert_eq!((ran.code, ran.out.as_str(), reports.len()), (Some(1), "", slips.len()), "{}", ran.err);
    for (at, (report, (_, words))) in reports.iter().zip(slips).enumerate() {
        assert!(report.contains(words) && report.contains(&format!("f.txt:{}:", 3 + 2 * at)), "{report}");
    }
    for (text, words) in [
        ("ZED\nSA1: Use Kick as Grab\nor Punch\nSA2: None", &["f.txt:3:", "cannot be read"][..]),
        ("My fighters\nZED\n(Monk)", &["f.txt:1:", "cannot be read"]),
        ("Jab 1P 1 Dam", &["f.txt:1:", "belongs to no fighter"]),
        ("ZED\nJab 1P 1 Dam\nJab 2P 2 Dam", &["f.txt:2:", "Jab 2P 2 Dam", "declared twice"]),
        ("GORO\n(Prince)\nSA: None\nGORO\n(King)", &["f.txt:1:", "declared twice"]),
        ("ZED\n(Monk)\n(Thief)", &["f.txt:2:", "`title` is given twice"]),
        ("\n \n", &["nothing to import"]),
        (&"Jab 1P 1 Dam ".repeat(40), &["at most 400 characters"]),
        (&"ZED\n".repeat(20_001), &["at most 20000 lines"]),
    ] {
        paste(text).fails(words);
    }
}

#[test]
fn a_pasted_fighter_replaces_one_of_the_same_name_and_says_so() {
    let text = "JOHNNY CAGE\n(Retired)\nAutograph 1F Friendship\n";
    paste(text).succeeds().warns(&["The pack replaces Johnny Cage"]);
    let cage = pasted_fighter(text, "cage");
    assert_eq!((&cage["title"], &cage["ability"], effects(&cage)), (&json!("Retired"), &json!([]), vec!["Friendship"]));
}

#[test]
fn any_system_can_declare_a_notation_and_its_mistakes_are_shown_on_import() {
    let example = |file: &str| crate::docs::example("docs/sharing.md", file);
    let (bench, notation) = (Workbench::new(), &example("move-lists.kata"));
    let import = |notation: &str| bench.write("n.kata", notation).run("import konquest f.txt --with n.kata");
    bench.write("f.txt", example("tremor.txt"));
    bench.run("import konquest f.txt").fails(&["konquest declares no notation"]);
    import(notation).succeeds().says(&["fighter \"Tremor\" {", "Rock Toss | 4 | 8 | Long"]);
    import(&notation.replace("{speed", "{sped")).fails(&["n.kata:", "`sped` would be thrown away"]);
    import(&notation.replace("speed: number", "speed: nmber")).fails(&["n.kata:", "did you mean `number`?"]);
}

#[test]
fn a_system_or_a_pack_that_has_its_own_kind_named_notation_still_loads() {
    let own = "notation \"Chess\" { sample: e4 }\nkind \"notation\" { field \"sample\" { type: text } }\n\
               command \"notation\" { on run() { say(\"{}\", things(\"notation\")[0].sample); } }";
    let bench = Workbench::new();
    bench.run("new system dojo").succeeds();
    bench.write("dojo/own.kata", own).pack("own.kata", own).write("f.txt", NIGHTWOLF);
    for system in ["dojo", "arena --with own.kata"] {
        assert_eq!(
            bench.run(&format!("list {system} notation --json")).json(),
            json!([{ "name": "Chess", "owner": null }])
        );
        bench.run(&format!("import {system} f.txt")).fails(&["declares no notation"]);
    }
    bench.type_in("use own.kata\nnotation\n").succeeds().says(&["e4"]);
    bench.pack("again.kata", "kind \"notation\"");
    bench.run("list arena fighter --with own.kata --with again.kata").fails(&["declared twice"]);
}

#[test]
fn a_row_for_a_move_that_exists_changes_it_and_a_table_needs_its_names() {
    let bench = Workbench::new();
    let import = |table: &str| bench.write("t.csv", table).run("import arena t.csv");
    import("fighter;name;cost;effect\nbaraka;blade fury;2F + 3P;5 Dam\nJax;Blade Fury;1P;1 Dam")
        .succeeds()
        .says(&["change technique \"Baraka/Blade Fury\" { effect: 5 Dam }", "change fighter \"Jax\""])
        .warns(&["The pack changes blade fury"]);
    import("Fighter,Move,Cost,Effect\nZed,Slap,1P,1 Dam").fails(&["names each technique with `name`"]);
}

#[test]
fn a_column_of_the_author_s_own_is_left_out_with_a_warning_and_a_slip_is_an_error() {
    let plain = import("Fighter,Name,Cost,Effect\nZed,Slap,1P,1 Dam").succeeds();
    let noted = import("Fighter,Notes,Name,Cost,Effect,Rank,Notes\nZed,a,Slap,1P,1 Dam,b,c").succeeds();
    assert_eq!(noted.warns(&["column `Notes` is left out", "column `Rank` is left out"]).out, plain.out);
    for (header, words) in [
        ("fighter,name,cost,efect", "did you mean `effect`?"),
        ("fighter,name,cost,Effect (short)", "unknown column `Effect (short)`"),
        ("figter,name,cost,effect", "unknown column"),
        ("fighter,name,cost,cost", "two columns are named `cost`"),
    ] {
        import(&format!("{header}\nZed,Slap,1P,1 Dam")).fails(&[words, "f.csv:1:"]);
    }
}

#[test]
fn a_row_with_a_spare_cell_is_pointed_out() {
    let table = "fighter,name,cost,effect,about\nSindel,Whip,2G,2 Dam,\nSindel,Wail,1F,2 Dam, Stun,\n";
    let ran = import(table).warns(&["this row has more cells", "f.csv:3:"]);
    assert!(!ran.err.contains("f.csv:2:"));
    assert!(!import(&table.replace("2 Dam, Stun", "\"2 Dam, Stun\"")).succeeds().err.contains("more cells"));
}

#[test]
fn a_list_of_cards_with_quantities_becomes_suits() {
    for header in ["name,letter,quantity", "Suit,Letter,Qty", "name,letter,count"] {
        let (bench, pack) = (Workbench::new(), import(&format!("{header}\nRage,R,6")).succeeds().out);
        assert_eq!(bench.write("f.kata", pack).run("show arena suit rage --with f.kata --json").json()["count"], 6);
    }
}

#[test]
fn a_mistake_that_only_loading_finds_is_shown_in_its_row() {
    import("name,knows\nZed,Basic\nYan,Basik").fails(&["f.csv:3:5", "did you mean `Basic`?"]);
}

#[test]
fn the_pack_can_be_written_to_a_file_but_never_over_what_it_is_made_from() {
    let bench = Workbench::new();
    let printed = bench.write("f.csv", CLEAN.replace("Kabal", "Raúl")).run("import arena f.csv").succeeds().out;
    assert_eq!(bench.run("import arena f.csv -o f.kata").succeeds().warns(&["Wrote f.kata"]).out, "");
    bench.run("import arena f.csv -o f.csv").fails(&["ends in .kata"]);
    bench.run("import arena f.csv -o ./f.kata --with f.kata").fails(&["would be lost"]);
    bench.write("bad.csv", "name,knows\nZed,Nothing").run("import arena bad.csv -o f.kata").fails(&[]);
    assert_eq!(bench.read("f.kata"), printed);
}

#[test]
fn at_the_prompt_the_rows_become_a_house_rule_unless_the_system_has_its_own_import() {
    let bench = Workbench::new();
    bench.write("f.csv", CLEAN).type_in("system arena\nimport f.csv\nshow sindel").succeeds().says(&["Hair Whip"]);
    bench.type_in("system arena\nimport f.csv\ndrop 1\nshow sindel").fails(&["unknown name"]);
    bench.pack("own.kata", "command \"import\" {\nphrase: import {goods: text}\non run() { say(\"Taxed.\"); } }");
    bench.type_in("system arena\nuse own.kata\nimport f.csv").succeeds().says(&["Taxed."]);
}
