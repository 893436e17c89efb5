//! The dice that people type. Every fraction here is Icepool's, or is worked out beside it.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use crate::workbench::{Ran, Workbench, in_project};

const ROWS: [(&str, &str); 23] = [
    ("1d6! >= 8", "5/36"),
    ("2d6! >= 15", "43/432"),
    ("max(d8!, d6!) >= 8", "71/288"),
    ("1d10x >= 15", "3/50"),
    ("1d6!>=5 >= 12", "23/216"),
    ("2d6ro<3 >= 10", "8/27"),
    ("1d20r1 >= 11", "21/40"),
    ("4d6rr1kh3 >= 15", "44/125"),
    ("5d6cs>=5 >= 2", "131/243"),
    ("6d10cs>7 = 0", "117649/1000000"),
    ("3d{0,0,1,1,2,3} >= 5", "31/108"),
    ("d% <= 35", "7/20"),
    ("4dF + 2 >= 3", "31/81"),
    ("4d6dl1 >= 15", "25/108"),
    ("3d6dh >= 7", "23/72"),
    ("2d20kh + 5 >= 15", "319/400"),
    ("8d6 / 2 >= 14", "100865/186624"),
    ("ceil(3d6 / 2) = 5", "13/54"),
    ("floor((1d6 - 4) / 2) = -1", "1/3"),
    ("1d6 + -1 >= 3", "1/2"),
    ("d6!=6", "5/6"),
    ("1d6x2 >= 8", "1/2"),
    ("5d6>=20", "791/2592"),
];

fn odds(bench: &Workbench, expression: &str) -> Ran {
    bench.shell(&format!("kumite odds '{expression}' --json"))
}

#[test]
fn familiar_notation_has_exact_odds() {
    let bench = Workbench::new();
    for (question, fraction) in ROWS {
        assert_eq!(odds(&bench, question).json()["probability"], fraction, "{question}");
    }
}

#[test]
fn the_prompt_a_field_a_keyword_and_a_script_read_the_same_dice() {
    let bench = Workbench::new();
    let mut pack = "change kind \"fighter\" { field \"luck\" { type: dice } }\n\
        keyword \"Lucky\" {\nphrase: Lucky {dice}\nworth: {dice}\non turn_start(me) { say(\"Keyword {}.\", roll(dice)); }\n}\n"
        .to_owned();
    let mut typed = "system arena\nuse p.kata\n".to_owned();
    for (at, (dice, _)) in ROWS.iter().enumerate() {
        pack += &format!(
            "fighter \"F{at}\" {{\nluck: {dice}\nability: Lucky {dice}, Hits +1\n\
             on turn_start(me) {{ say(\"Field {{}}, script {{}}.\", roll(me.luck), roll(\"{dice}\")); }}\n}}\n"
        );
        typed += &format!("roll {dice} --seed 1\nodds {dice}\nstart arena F{at} goro --first 1 --bots human,human\n");
    }
    let ran = bench.pack("p.kata", &pack).type_in(typed).succeeds();
    for words in ["Keyword ", "Field ", "; seed 1)"] {
        assert_eq!(ran.out.matches(words).count(), ROWS.len(), "{words}");
    }
    ROWS.iter().for_each(|(_, fraction)| assert!(ran.out.contains(&format!("({fraction})")), "{fraction}"));
}

#[test]
fn generated_expressions_agree_with_icepool() {
    let (bench, answers) =
        (Workbench::new(), std::fs::read_to_string(in_project("tests/examples/icepool.tsv")).unwrap());
    let exactly = |value: &Value| value.as_str().unwrap().parse::<BigRational>().unwrap();
    let rows: Vec<Vec<&str>> =
        answers.lines().filter(|it| !it.starts_with('#')).map(|it| it.split('\t').collect()).collect();
    assert_eq!(rows.len(), 600);
    for row in rows {
        let found = odds(&bench, row[0]).json();
        let figure = found.get("probability").unwrap_or(&found["mean"]);
        // Where both sides explode, Icepool's fraction may be steady and Kumite have none.
        if row[1].contains('/') && (!figure.is_null() || !row[0].contains('!')) {
            assert_eq!(figure, row[1], "{}", row[0]);
        }
        let decimal = row[1].parse().unwrap_or_else(|_| exactly(&row[1].into()).to_f64().unwrap());
        assert!((found["decimal"].as_f64().unwrap() - decimal).abs() < 1e-11, "{}: {}", row[0], found["decimal"]);
        if let Some(&mean_square) = row.get(2) {
            let square = |it: &Value| exactly(&it[1]) * exactly(&it[0].as_i64().unwrap().pow(2).to_string().into());
            let sum: BigRational = found["ways"].as_array().unwrap().iter().map(square).sum();
            assert_eq!(sum / exactly(&found["rolls"]), exactly(&mean_square.into()), "{}", row[0]);
        }
    }
}

/// Two exploding d6 tie by showing one of five faces, or by both exploding and then tying: t = (5 + t) / 36 = 1/7.
#[test]
fn explosions_have_no_limit_even_on_both_sides() {
    let bench = Workbench::new();
    for (question, fraction) in
        [("d6! = d6!", "1/7"), ("d6! > d6!", "3/7"), ("d6! - d6! >= 6", "2/21"), ("d2! >= 41", "1/1048576")]
    {
        assert_eq!(odds(&bench, question).json()["probability"], fraction, "{question}");
    }
    let sum = odds(&bench, "2d6!").json();
    assert_eq!((&sum["mean"], &sum["min"], &sum["max"]), (&json!("42/5"), &json!(2), &Value::Null));
    assert_eq!(odds(&bench, "min(d6!, 7)").json()["max"], 7);
    // Each kept 6 adds an exploding die, worth 4.2. Of 1,296 rolls, 500 keep one 6, 150 two and 21 three.
    let kept = odds(&bench, "4d6kh3!").json()["decimal"].as_f64().unwrap();
    assert!((kept - (15869.0 + 4.2 * 863.0) / 1296.0).abs() < 1e-11, "{kept}");
    bench.run("odds d6!").succeeds().says(&["Mean 4.2, from 1 up, with no limit", "or more"]);
    bench.shell("kumite odds 'd6!>=5 > d6!>=5'").succeeds().says(&["right to 15 places"]);
}

#[test]
fn symbols_are_counted_and_not_added() {
    let bench = Workbench::new();
    assert_eq!(odds(&bench, "5d{Hit, Hit, Miss}cs=Hit >= 4").json()["probability"], "112/243");
    assert_eq!(odds(&bench, "d{2 Hit, Hit + Star, Miss}r{Miss}cs{Hit} = 2").json()["probability"], "4/9");
    odds(&bench, "5d{Hit, Miss}").fails(&["do not add up", "cs=Hit"]);
    bench
        .type_in("roll 2d{Hit, Hit}\nroll 2d{7,7}")
        .succeeds()
        .says(&["2d{Hit, Hit}: Hit, Hit (seed", "14 (rolled 7, 7;"]);
}

#[test]
fn what_cannot_be_rolled_or_counted_is_refused() {
    let bench = Workbench::new();
    for (expression, words) in [
        ("1d1!", "explodes for ever"),
        ("1d6rr<7", "rerolls for ever"),
        ("1d6 / (1d4 - 1)", "can be 0"),
        ("1000d1000! >= 1000000", "too much work"),
        ("d2! >= 1000000", "too much work"),
        ("1000d{0,1,999999}", "too much work"),
        ("100d20kh50!", "too much work"),
        (&format!("d6{}", "r1".repeat(60)), "too much work"),
        ("d1000000! * d1000000! * d1000000! * 1000000", "too much work"),
        ("d{-2,-1,1}!>-2", "both above and below 0"),
    ] {
        odds(&bench, expression).fails(&[words]);
    }
    bench.shell("kumite odds 1d6!>=8").succeeds().says(&["leave a space"]);
    let pack = "change kind \"fighter\" { field \"luck\" { type: dice } }\nchange fighter \"Goro\" { luck: 1d1! }";
    bench.pack("p.kata", pack).run("check p.kata").fails(&["explodes for ever", "p.kata:6"]);
}

#[test]
fn each_number_of_a_modifier_has_an_address() {
    let pack =
        "change kind \"fighter\" { field \"luck\" { type: dice } }\nfighter \"Z\" { luck: 4d{0,3}r0dl1cs>=2 + d6x }";
    let found = Workbench::new().pack("p.kata", pack).run("numbers arena z.luck --with p.kata --json").json();
    let ends: Vec<&str> =
        found.as_array().unwrap().iter().filter_map(|it| it["address"].as_str()?.rsplit('.').next()).collect();
    assert_eq!(ends, ["count", "face", "face#2", "reroll", "drop", "success", "count#2", "sides", "modifier"]);
}
