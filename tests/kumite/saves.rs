use crate::workbench::Workbench;

const PLAY: &str = "play arena kano jade --with p.kata --bots greedy,random --seed 2 --save s.json --json";

fn saved() -> (Workbench, serde_json::Value) {
    let bench = Workbench::new();
    let played = bench.pack("p.kata", "change fighter \"Kano\" { ability: Regenerate 3 }").run(PLAY).json();
    (bench, played)
}

#[test]
fn a_save_replays_as_it_was_played_whatever_becomes_of_its_pack() {
    let (bench, played) = saved();
    assert_eq!(bench.pack("p.kata", "remove fighter \"Kano\"").run("replay s.json --json").json(), played);
    let elsewhere = Workbench::new();
    assert_eq!(
        elsewhere
            .write("s.json", format!("\u{feff}{}", bench.read("s.json").replace('\n', "\r\n")))
            .run("replay s.json --json")
            .json(),
        played
    );
}

#[test]
fn a_save_that_is_cut_short_or_altered_is_an_error() {
    let (bench, _) = saved();
    let save = bench.read("s.json");
    for (text, words) in [
        (save[..save.len() / 2].to_owned(), "cut short"),
        (String::new(), "cut short"),
        (save.replace("Regenerate 3", "Regenerate 4"), "altered"),
        (save.replace("\"seed\": 2", "\"seed\": 3"), "altered"),
        (save.replace("\"kumite_save\": 1", "\"kumite_save\": 2"), "a newer Kumite"),
        ("[1, 2]".into(), "not a Kumite save"),
        ("[".repeat(100_000), "not a Kumite save"),
    ] {
        bench.write("bad.json", text).run("replay bad.json").fails(&[words]);
    }
}

#[test]
fn a_save_with_a_mended_checksum_is_still_verified_by_replay() {
    use sha2::Digest;
    let (bench, _) = saved();
    let mut save: serde_json::Value = serde_json::from_str(&bench.read("s.json")).unwrap();
    save["within"]["setup"]["seed"] = 3.into();
    save["checksum"] = sha2::Sha256::digest(save["within"].to_string())
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect::<String>()
        .into();
    bench.write("bad.json", save.to_string()).run("replay bad.json").fails(&["does not replay as it was played"]);
}

#[test]
fn a_person_s_match_is_saved_as_it_goes_and_never_over_another_file() {
    let bench = Workbench::new();
    let before =
        bench.feed("play arena kano jade --seed 2 --save s.json", "1\nauto 3\nstate --json\n").succeeds().states();
    assert_eq!(bench.type_in("load s.json\nstate --json\n").succeeds().states(), before);
    bench.write("notes.txt", "mine").type_in("load s.json\nsave notes.txt\n").fails(&["is not a save"]);
    assert_eq!(bench.read("notes.txt"), "mine");
}

#[test]
fn a_command_after_the_match_does_not_take_its_place_in_the_save() {
    let bench = Workbench::new();
    bench.feed("play konquest kano goro --seed 1 --save s.json", "auto all\nclock\n").succeeds();
    bench.run("replay s.json").succeeds().says(&["Winner"]);
}

#[test]
fn a_save_whose_core_has_no_notation_takes_up_the_present_system() {
    let bench = Workbench::new();
    bench.copy("tests/fixtures/save-1.json").type_in("load save-1.json\nreload\n").succeeds();
}

/// These files were written by the first release of each format, and are never made again.
#[test]
fn frozen_files_of_each_format_still_open() {
    let bench = Workbench::new();
    bench.copy("tests/fixtures/save-1.json").copy("tests/fixtures/campaign-1.json");
    bench.run("replay save-1.json").succeeds().says(&["Goro: Hits 25 → 16", "Goro: Hits 16 → 15"]);
    bench
        .type_in("campaign campaign-1.json\nabandon\nclock\neval kano.things(\"artifact\")\n")
        .succeeds()
        .says(&["28/34", "Fate 17", "01:00:00", "Pistol"]);
    bench.copy("tests/fixtures/pack-1.zip").run("test pack-1.zip").succeeds().says(&["1 passed"]);
    bench.run("play arena zed goro --with pack-1.zip --bots greedy,greedy").succeeds().says(&["kiai"]);
    #[cfg(unix)]
    crate::terminal::restores(
        bench.write(".home/unsaved/1.json", include_str!("../fixtures/unsaved-1.json")),
        "set finish_at = 5",
    );
}
