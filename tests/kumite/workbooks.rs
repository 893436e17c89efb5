//! Importing from workbooks. `fighters.*` and `far.ods` were saved by LibreOffice, and the rest by openpyxl.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;

use crate::workbench::{Ran, Workbench, in_project};

const FORMATS: [&str; 3] = ["xlsx", "xls", "ods"];
/// What the sheet "Moves" holds, under a title and with a formula for the second cost.
const MOVES: &str =
    "fighter,name,cost,effect\nRaúl,\"Hook, \"\"Line\"\"\",2P,2 Dam\nRaúl,Two Lines,1K + 1F,3 Dam + Stun";

fn example(name: &str) -> Vec<u8> {
    std::fs::read(in_project(&format!("tests/examples/workbooks/{name}"))).unwrap()
}

fn import(name: &str, flags: &str) -> Ran {
    Workbench::new().write(name, example(&name.to_lowercase())).run(&format!("import arena {name} {flags}"))
}

/// An example with one of the files inside it rewritten.
fn edited(name: &str, part: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(example(name))).unwrap();
    let (mut new, mut text) = (zip::ZipWriter::new(Cursor::new(Vec::new())), String::new());
    old.by_name(part).unwrap().read_to_string(&mut text).unwrap();
    for at in 0..old.len() {
        let file = old.by_index(at).unwrap();
        if file.name().unwrap() != part {
            new.raw_copy_file(file).unwrap();
        }
    }
    new.start_file(part, SimpleFileOptions::DEFAULT).unwrap();
    new.write_all(edit(text).as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

#[test]
fn the_first_sheet_with_a_table_gives_what_its_csv_would() {
    let expected = Workbench::new().write("fighters.csv", MOVES).run("import arena fighters.csv").succeeds().out;
    for format in ["xlsx", "xls", "ods", "XLSX"] {
        let ran = import(&format!("fighters.{format}"), "").succeeds();
        assert_eq!(ran.warns(&["the sheet \"Moves\"", "\"Cards\"", "`Notes` is left out"]).out, expected);
    }
}

#[test]
fn a_sheet_is_picked_by_name_or_number_and_its_mistakes_name_the_row() {
    for name in FORMATS.map(|format| format!("fighters.{format}")) {
        // The count is 0.1 * 3 * 20, which is a little over 6 in binary.
        import(&name, "--sheet cards").succeeds().says(&["Rage | R | 6 }"]);
        import(&name, "--sheet 4").fails(&["did you mean `Stun`?", "row 4 of the sheet \"Slips\""]);
        import(&name, "--sheet 1").fails(&["no header row in the sheet \"Read me\""]);
        import(&name, "--sheet Crads").fails(&["did you mean `Cards`?"]);
    }
    let bench = Workbench::new();
    bench.write("f.ods", example("fighters.ods")).write("f.csv", MOVES);
    bench.type_in("system arena\nimport f.ods --sheet Cards\nshow suit Rage").succeeds().says(&["count 6"]);
    bench.run("import arena f.csv --sheet Cards").fails(&["has no sheets"]);
}

#[test]
fn a_formula_that_was_never_worked_out_does_not_pass_for_an_empty_cell() {
    import("never-calculated.xlsx", "").fails(&["the formula in D6 of the sheet \"Moves\" has no result"]);
}

#[test]
fn a_workbook_past_the_limits_is_refused() {
    import("far.xlsx", "").fails(&["XFD1048576 is filled"]);
    import("far.ods", "").fails(&["too large"]);
    let padded = edited("fighters.xlsx", "xl/sharedStrings.xml", |text| text + " ".repeat(65 << 20).as_str());
    let repeated = edited("fighters.ods", "content.xml", |text| {
        text.replace("<table:table-row ", "<table:table-row table:number-rows-repeated=\"1000000\" ")
    });
    let bench = Workbench::new();
    bench.write("f.xlsx", padded).run("import arena f.xlsx").fails(&["64 MiB unpacked"]);
    bench.write("f.ods", repeated).run("import arena f.ods").fails(&["too large"]);
}

#[test]
fn a_damaged_workbook_is_an_error() {
    for name in FORMATS.map(|format| format!("fighters.{format}")) {
        let (bench, whole) = (Workbench::new(), example(&name));
        for length in [0, 8, whole.len() / 2] {
            bench
                .write(&name, &whole[..length])
                .run(&format!("import arena {name}"))
                .fails(&["cannot be read as a workbook"]);
        }
    }
}
