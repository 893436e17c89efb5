//! Cards as images, for Tabletop Simulator, and as CSV.

use itertools::Itertools;
use serde_json::Value;

use crate::pictures::Image;
use crate::workbench::Workbench;

fn objects(bench: &Workbench, file: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(&bench.read(file)).unwrap()["ObjectStates"].as_array().unwrap().clone()
}

#[test]
fn a_tabletop_deck_has_each_card_s_own_face() {
    let bench = Workbench::new();
    bench.pack("p.kata", "design \"D\" {\nfor: Link\ncolour: #010203\n}");
    bench.run("sheet arena --deck --tts --with p.kata").succeeds();
    let [deck] = &objects(&bench, "arena-deck-tts/arena-deck.json")[..] else { panic!("not one deck") };
    let (cards, sheet) = (deck["ContainedObjects"].as_array().unwrap(), &deck["CustomDeck"]["1"]);
    let counts = cards.iter().counts_by(|card| card["Nickname"].as_str().unwrap());
    let suits = ["Punch", "Kick", "Grab", "Athletic", "Focus", "Link", "Warrior"];
    assert_eq!((cards.len(), suits.map(|suit| counts[suit])), (52, [10, 10, 10, 10, 6, 4, 2]));
    assert_eq!(deck["DeckIDs"], cards.iter().map(|card| card["CardID"].clone()).collect::<Value>());
    for (key, file) in [("FaceURL", "faces-1.png"), ("BackURL", "back-1.png")] {
        let address = sheet[key].as_str().unwrap();
        assert!(address.starts_with("file:///") && address.ends_with(&format!("/arena-deck-tts/{file}")));
        assert!(bench.path("arena-deck-tts").join(file).exists());
    }
    let faces = Image::read(&bench, "arena-deck-tts/faces-1.png");
    let [columns, rows] = ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as u32);
    for card in cards {
        let slot = card["CardID"].as_u64().unwrap() as u32 - 100;
        let corner = faces.at(slot % columns * faces.size[0] / columns + 5, slot / columns * faces.size[1] / rows + 5);
        assert_eq!(corner == [1, 2, 3], card["Nickname"] == "Link");
    }
}

#[test]
fn a_sheet_has_at_most_ten_by_seven_faces_and_one_back() {
    let bench = Workbench::new();
    let cards: String = (0..71).map(|at| format!("card \"C{at}\"\n")).collect();
    let rules = format!(
        "fighter \"Many\" {{\n{cards}}}\nfighter \"One\" {{ card \"Only\" }}\ndesign \"D\" {{\nfor: One\nback colour: red\n}}"
    );
    bench.pack("p.kata", &rules).run("sheet arena many one --deck --tts -o out --with p.kata").succeeds();
    let [many, one] = &objects(&bench, "out/arena-deck.json")[..] else { panic!("not two piles") };
    assert_eq!(many["DeckIDs"], (100..170).chain([200]).collect::<Value>());
    let grid = |sheet: &str| ["NumWidth", "NumHeight"].map(|key| many["CustomDeck"][sheet][key].as_u64().unwrap());
    assert_eq!([grid("1"), grid("2")], [[10, 7], [2, 2]]);
    assert!(Image::read(&bench, "out/faces-1.png").size.iter().all(|&side| side <= 4096));
    assert!(one["Name"] == "Card" && one["CustomDeck"]["3"]["BackURL"].as_str().unwrap().ends_with("back-2.png"));
}

#[test]
fn each_card_is_an_image_at_300_dots_an_inch_with_its_words_inside() {
    let bench = Workbench::new();
    let about = format!("{} {}", "W".repeat(90), "Wide WORDS mmm ".repeat(30));
    bench.pack("p.kata", &format!("fighter \"Solo\" {{ about: {about} }}\nfighter \"龍\" {{ also: Long }}"));
    bench.run("sheet arena solo --cards --png -o out --with p.kata").succeeds();
    let card = Image::read(&bench, "out/001-solo.png");
    assert_eq!(card.size, [744, 1039]);
    let inked = (0..744).cartesian_product(175..1039).filter(|&(x, y)| card.at(x, y) != [255; 3]).collect_vec();
    assert!(inked.iter().filter(|(_, y)| (400..950).contains(y)).count() > 20_000);
    assert!(inked.iter().all(|(x, y)| (44..=700).contains(x) && *y < 1005));
    bench.run("sheet arena long --cards --png --bleed -o bled --with p.kata").warns(&["lacks some letters on 龍"]);
    assert_eq!(Image::read(&bench, "bled/back-1.png").size, [815, 1110]);
    bench.run("sheet arena goro --cards --png -o goro.png").fails(&["images go in a folder"]);
    bench.run("sheet arena goro --cards -o goro.png").fails(&["--png"]);
}

#[test]
fn a_roster_is_a_table_and_a_csv_file_never_holds_a_page() {
    let bench = Workbench::new();
    let roster = bench.run("list arena technique --csv").succeeds().warns(&["44", "--inside style"]).out;
    let lines = roster.trim_start_matches('\u{feff}').lines().collect_vec();
    assert_eq!((lines[0], lines.len()), ("fighter,name,cost,effect", 1 + 179));
    bench.run("sheet arena goro -o goro.CSV").succeeds();
    assert!(
        bench
            .read("goro.CSV")
            .lines()
            .eq([lines[0]].iter().chain(lines.iter().filter(|it| it.starts_with("Goro,"))).copied())
    );
    bench.run("sheet arena --deck -o deck.csv").succeeds();
    assert_eq!(bench.read("deck.csv").lines().count(), 1 + 7);
    bench.run("sheet arena --rules -o rules.csv").fails(&["not a table"]);
    bench.run("sheet konquest kano -o kano.csv").succeeds().warns(&["leaves out"]);
}

#[test]
fn importing_an_export_changes_nothing_in_any_system() {
    let bench = Workbench::new();
    bench.run("new system duel --from card-duel").succeeds();
    for (system, kinds) in [
        ("arena", "fighter,technique,technique --inside style,suit"),
        ("konquest", "fighter,move,artifact,descriptor,weapon,attack"),
        ("mcs", "fighter,action"),
        ("kingdom-come", "fighter,trait,loot,move"),
        ("forum-rpg", "fighter,gear,potion,spell,class,move"),
        ("./duel", "fighter,card,card --inside deck"),
    ] {
        for kind in kinds.split(',') {
            bench.write("t.csv", bench.run(&format!("list {system} {kind} --csv")).succeeds().out);
            let kind = format!("of the kind {}", kind.split(' ').next().unwrap());
            let pack = bench.run(&format!("import {system} t.csv")).succeeds().warns(&[&kind, "nothing changes"]).out;
            assert_eq!(pack.matches('{').count(), 1, "{pack}");
        }
    }
}

#[test]
fn an_export_brings_its_rows_to_a_game_that_lacks_them() {
    let bench = Workbench::new();
    let moves = "table technique {\nname | cost | effect | about\n=Sum, É | 2P + 1F | 2 Dam, Stun (Low) | -1; or so\n}";
    bench.pack("p.kata", &format!("fighter \"@Ed\" {{\nalso: Ed\n{moves}\n}}"));
    bench.run("sheet arena ed --with p.kata -o first.csv").succeeds();
    assert!(bench.read("first.csv").contains("'@Ed,\"'=Sum, É\",2P + 1F"));
    bench.run("import arena first.csv -o q.kata").succeeds();
    bench.run("sheet arena @ed --with q.kata -o second.csv").succeeds();
    assert_eq!(bench.read("first.csv"), bench.read("second.csv"));
    bench.write("third.csv", bench.read("first.csv").replace("2P + 1F", "3K"));
    let change = bench.run("import arena third.csv --with q.kata").says(&["cost: 3K"]);
    assert!(!change.out.contains("effect"));
}
