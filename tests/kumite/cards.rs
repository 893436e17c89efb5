//! Pages of cards.

use itertools::Itertools;

use crate::workbench::Workbench;

/// What stands between each `before` and the next `after`.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split(after).next().unwrap()).collect()
}

fn names(page: &str) -> Vec<&str> {
    between(page, "aria-label=\"", "\"")
}

/// The drawing of a card.
fn face<'a>(page: &'a str, name: &str) -> &'a str {
    let id = between(between(page, &format!("aria-label=\"{name}\""), "</svg>")[0], "href=\"#", "\"")[0];
    between(page, &format!("<g id=\"{id}\""), "</g>")[0]
}

fn words(face: &str) -> String {
    between(face, ">", "<").iter().flat_map(|it| it.split_whitespace()).join(" ")
}

/// The middle of each card of a sheet in tenths of a millimetre, and how it is turned.
fn places(sheet: &str) -> Vec<[i32; 3]> {
    let numbers = |it: &str| it.replace(") rotate(", " ").split(' ').map(|it| it.parse().unwrap()).collect_array();
    between(sheet, "<g transform=\"translate(", ")\"").into_iter().map(|it| numbers(it).unwrap()).collect()
}

#[test]
fn a_fighter_and_each_of_their_moves_has_a_card() {
    let page = Workbench::new().run("sheet arena goro --cards").succeeds().out;
    assert_eq!((names(&page).len(), names(&page)[0]), (10, "Goro"));
    assert!(words(face(&page, "Goro")).contains("25 Hits 7 Hand Size"));
    assert!(words(face(&page, "Double Uppercut")).contains("P P P A 3 Dam + Stun (Counter Air)"));
    assert!(words(face(&page, "Overhead Toss")).contains("TD: A throw down"));
    assert_eq!(page.matches("width=\"630\" height=\"880\" viewBox=\"0 0 630 880\"").count(), 10);
    assert!(page.contains("width=\"203.0mm\" height=\"274.0mm\" viewBox=\"-70 -50 2030 2740\""));
}

#[test]
fn every_system_has_cards_that_can_be_read() {
    let bench = Workbench::new();
    for start in ["starter", "dice-duel", "card-duel"] {
        bench.run(&format!("new system {start} --from {start}")).succeeds();
    }
    for (system, some) in [
        ("arena", ["Sub-Zero", "Ice Ball", "Block"]),
        ("konquest", ["Kano", "Eye Laser", "Uppercut"]),
        ("mcs", ["Ox", "Second Wind", "Jump"]),
        ("kingdom-come", ["Calla Vane", "Sixshot", "Spend Luck"]),
        ("forum-rpg", ["Wolf", "Chain Mail", "Mend"]),
        ("./card-duel", ["Wren", "Long Shadow", "Jab"]),
    ] {
        let ran = bench.run(&format!("sheet {system} --cards")).succeeds();
        assert_eq!(ran.err, "");
        some.iter().for_each(|name| assert!(names(&ran.out).contains(name), "{system} has no {name}"));
    }
    for system in ["./starter", "./dice-duel"] {
        assert_eq!(bench.run(&format!("sheet {system} --cards")).succeeds().err, "");
    }
    let wren = bench.run("sheet ./card-duel wren --cards").out;
    assert!(words(face(&wren, "Raise the Lamp")).contains("Look at the foe&apos;s hand. Draw 1 card."));
    let corin = bench.run("sheet forum-rpg corin --cards").out;
    assert!(words(face(&corin, "Spark")).contains("4 Mp cost 9 Matk") && !names(&corin).contains(&"Sword"));
}

#[test]
fn words_are_never_cut_and_too_many_are_reported() {
    for (count, is_readable) in [(1, true), (50, true), (400, false), (5000, false)] {
        let pack = format!("change technique \"Goro/Push\" {{ about: {} }}", "knuckle ".repeat(count));
        let ran = Workbench::new().pack("p.kata", &pack).run("sheet arena goro --cards --with p.kata").succeeds();
        let face = face(&ran.out, "Push");
        assert_eq!(face.matches("knuckle").count(), count);
        let lines = face.lines().filter(|line| line.contains("knuckle"));
        assert!(lines.map(|line| between(line, " y=\"", "\"")[0].parse::<f32>().unwrap()).all(|y| y < 820.0));
        assert_eq!(ran.err.is_empty(), is_readable);
        if !is_readable {
            ran.warns(&["the words of the Push card are too small to read", "p.kata:5"]);
        }
    }
}

#[test]
fn each_back_is_behind_its_own_face() {
    let bench = Workbench::new();
    bench.pack("p.kata", "design \"D\" {\nfor: Kick\nback colour: red\n}");
    for (bleed, pages, width) in [("", 6, 3 * 630), ("--bleed", 9, 2 * 940)] {
        let page = bench.run(&format!("sheet arena --deck --backs {bleed} --with p.kata")).succeeds().out;
        let sheets = between(&page, "<div class=\"sheet ", "</div>");
        assert_eq!(sheets.len(), 2 * pages);
        for (faces, backs) in sheets.into_iter().tuples() {
            assert!(faces.starts_with("faces") && backs.starts_with("backs"));
            assert_eq!(places(faces).iter().map(|[x, y, turn]| [width - x, *y, -turn]).collect_vec(), places(backs));
            let wanted = names(faces).into_iter().map(|name| if name == "Kick" { "1" } else { "0" }).collect_vec();
            assert_eq!(between(backs, "#back-", "\""), wanted);
        }
    }
    bench.run("sheet arena --deck --paper letter").says(&["@page { size: letter; }", "M630 -45v35", "M-45 880h35"]);
    bench.run("sheet arena --deck --bleed --paper A4").says(&["@page { size: A4; }", "M30 -45v35", "M910 -45v35"]);
    bench.run("sheet arena --deck --backs -o deck.md").fails(&["only for pages of cards"]);
    assert_eq!(bench.run("sheet arena goro --backs").code, Some(2));
}

#[test]
fn a_pack_restyles_cards_and_the_later_design_wins() {
    let bench = Workbench::new();
    let designs = "design \"All\" {\ncolour: dark red\nfooter: Friday\nreminders: no\n}
        design \"His\" {\nfor: Goro\nfont: serif\n}
        design \"One\" {\nfor: Goro/Push\ncolour: #123456\npaper: black\n}
        design \"Suit\" {\nfor: Punch\ncolour: lime\nsymbol: square\n}";
    let page = bench.pack("p.kata", designs).run("sheet arena goro kano --cards --with p.kata").succeeds().out;
    let (push, kano) = (face(&page, "Push"), face(&page, "Kano"));
    assert!(kano.contains("#8b0000") && kano.contains("Card sans-serif") && words(kano).ends_with("Friday"));
    assert!(push.contains("#123456") && push.contains("Card serif") && !push.contains("throw down"));
    assert!(push.contains("fill=\"#ffffff\">Friday"));
    assert_eq!(push.lines().filter(|it| it.contains("M8 8h84v84H8z") && it.contains("#00ff00")).count(), 2);
}

#[test]
fn check_finds_what_is_wrong_with_a_design() {
    let check = |body: &str| Workbench::new().pack("p.kata", body).run("check p.kata");
    check("design \"D\" { colour: redish }").fails(&["`redish` is not a colour", "p.kata:5"]);
    check("design \"D\" { paper: url(elsewhere) }").fails(&["is not a colour"]);
    check("design \"D\" { for: Gorro }").succeeds().warns(&["Gorro", "`Goro`"]);
    check("design \"D\" {\nfor: Goro\nsymbol: star\n}").succeeds().warns(&["only a suit has a symbol"]);
}

#[test]
fn a_game_s_own_design_and_picture_are_its_own() {
    let own = "kind \"design\" { field \"colour\" { type: number } }\ndesign \"Plan\" { colour: 3 }
        change kind \"fighter\" { field \"picture\" { type: text } }\nchange fighter \"Goro\" { picture: four arms }";
    let bench = Workbench::new();
    assert_eq!(bench.pack("p.kata", own).run("check p.kata").succeeds().err, "");
    assert!(
        words(face(&bench.run("sheet arena goro --cards --with p.kata").out, "Goro")).contains("Picture: four arms")
    );
}
