use crate::workbench::{Ran, Workbench};

const CLEAN: &str = include_str!("../examples/fighters.csv");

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
    import("NIGHTWOLF\nMoon Beam 4F + 1P Fatality\n").fails(&["no header row"]);
}

#[test]
fn the_columns_tell_the_kind_in_any_system() {
    let bench = Workbench::new();
    bench.write("f.csv", "Fighter;Name;Speed;Strength;Range\nGoro;Stamp;4;8;Short\n");
    bench.run("import konquest f.csv").succeeds().says(&["change fighter \"Goro\" { table move {"]);
}
