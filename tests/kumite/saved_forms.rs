//! Files as Windows and macOS save them.

use crate::packs::archive;
use crate::workbench::Workbench;

const PACK: &str = "pack \"P\" {\r\n  format: 1\r\n  system: arena\r\n}\r\nfighter \"Raúl\"\r\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(order).collect()
}

#[test]
fn utf16_reads_as_utf8_does_in_every_input() {
    let bench = Workbench::new();
    bench
        .type_in("start arena goro jax --seed 1\nsave s.json\nsystem forum-rpg\ncampaign c.json\ncampaign add aldric")
        .succeeds();
    let (save, campaign) = (bench.read("s.json"), bench.read("c.json"));
    let outputs = |encode: &dyn Fn(&str) -> Vec<u8>| {
        bench.write("p.kata", encode(PACK)).write("z.zip", archive(&[("p.kata", &encode(PACK))]));
        bench.write("f/p.kata", encode(&format!("{PACK}rule \"R\" {{ on turn_start(me) {{ say(w::word()); }} }}")));
        bench.write("f/w.rhai", encode("fn word() { \"olé\" }"));
        bench.write("s.json", encode(&save)).write("c.json", encode(&campaign));
        bench.write("t.csv", encode("fighter,name,cost,effect\r\nRaúl,Poke,1P,1 Dam\r\n"));
        let lines = "campaign c.json\r\nsystem arena\r\nuse z.zip\r\nshow fighter Raúl\r\n";
        let play = "play arena Raúl goro --with f --bots greedy,greedy --seed 1";
        let commands = ["list arena fighter --with p.kata", play, "replay s.json", "import arena t.csv"];
        (commands.map(|command| bench.run(command).succeeds()), bench.type_in(encode(lines)).succeeds())
    };
    let expected = outputs(&|text| text.as_bytes().to_vec());
    assert_eq!(outputs(&|text| utf16(text, u16::to_le_bytes)), expected);
    assert_eq!(outputs(&|text| utf16(text, u16::to_be_bytes)), expected);
}

#[test]
fn piped_lines_may_end_in_any_way() {
    let bench = Workbench::new();
    let lines = "rule \"R\" {\nabout: Nothing.\n}\nrules\nroll 3d1 --seed 1";
    for end in ["\r\n", "\r"] {
        assert_eq!(bench.type_in(lines.replace('\n', end)), bench.type_in(lines).succeeds().says(&["3d1: 3"]));
    }
}

#[test]
fn a_name_with_its_accents_stored_apart_is_found() {
    let bench = Workbench::new();
    bench.write("Me\u{301}xico/Rau\u{301}l.kata", PACK);
    bench.write("Me\u{301}xico/top.kata", "pack \"Top\" {\nformat: 1\nsystem: arena\nrequires: Raúl\n}");
    bench.run("show arena fighter Raúl --with México/top.kata").succeeds();
    bench.type_in("use México/Raúl.kata\nshow Raúl\nstart goro jax\nsave México/s.json").succeeds();
    assert!(bench.path("Me\u{301}xico/s.json").exists());
}

#[test]
fn an_extension_s_case_never_matters() {
    let bench = Workbench::new();
    let top = "pack \"Top\" {\nformat: 1\nsystem: arena\nrequires: zed\n}";
    bench.write("a/ZED.KATA", PACK).write("a/top.kata", top).write("b/top.kata", top);
    bench.write("b/ZED.ZIP", archive(&[("PACK.KATA", PACK.as_bytes())]));
    for pack in ["a/top.kata", "b/top.kata", "a/ZED"] {
        bench.run(&format!("show arena fighter Raúl --with {pack}")).succeeds();
    }
    bench.run("pack a/ZED.KATA -o P.ZIP").succeeds();
    bench.write(".home/packs/MINE.ZIP", std::fs::read(bench.path("P.ZIP")).unwrap());
    bench.run("show arena fighter Raúl --with mine").succeeds();
}
