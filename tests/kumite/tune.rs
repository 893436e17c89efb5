//! `tune`, on a game in which each point of weight is worth exactly 5 points of win rate.

use serde_json::Value;

use crate::workbench::Workbench;

/// 4 points too heavy, so 70%.
const YEW: &str = "fighter \"Yew\" {\nweight: 7\ngrace: 3\nability: Heavy 2\n}";
const QUICK: &str = "--bots greedy --train 20 --seed 1";

fn scales(pack: &str) -> Workbench {
    let bench = Workbench::with_game("scales");
    bench.pack_for("scales", "yew.kata", pack);
    bench
}

fn tune(bench: &Workbench, arguments: &str) -> Value {
    bench.run(&format!("tune scales --with yew.kata {arguments} {QUICK} --json")).json()
}

/// By how much the edits change the fields of this name, in all.
fn shift(result: &Value, field: &str) -> i64 {
    let edits = result["edits"].as_array().unwrap().iter().filter(|edit| edit["field"] == field);
    edits.map(|edit| edit["to"].as_i64().unwrap() - edit["from"].as_i64().unwrap()).sum()
}

#[test]
fn it_takes_the_fewest_steps_and_writes_a_pack_that_does_what_it_says() {
    let bench = scales(YEW);
    let (before, result) = (bench.read("yew.kata"), tune(&bench, "yew -o fix.kata"));
    assert_eq!((&result["reached"], &result["steps"]), (&true.into(), &4.into()), "{result}");
    assert_eq!((shift(&result, "weight") + shift(&result, "ability"), shift(&result, "grace")), (-4, 0));
    assert!(result["edits"].as_array().unwrap().iter().all(|edit| edit["thing"] == "Yew"));
    assert_eq!(
        result["checks"].as_array().unwrap().iter().map(|it| &it["bot"]).collect::<Vec<_>>(),
        ["greedy", "learned:20"]
    );

    assert_eq!(bench.read("yew.kata"), before);
    assert!(bench.read("fix.kata").contains("// Was 7. About -1"), "{}", bench.read("fix.kata"));
    bench.run("check fix.kata --system scales").succeeds().says(&["no problems"]);
    assert!((bench.rate("scales yew --with fix.kata -n 2000") - 0.5).abs() < 0.02);
    assert_eq!(tune(&bench, "yew -o fix.kata --threads 3"), result);
}

#[test]
fn one_fighter_is_offered_different_fixes_and_keep_protects_a_field() {
    let bench = scales("fighter \"Yew\" {\nweight: 4\nability: Heavy 3\n}");
    let result = tune(&bench, "yew");
    let fixes = result["fixes"].as_array().unwrap();
    assert!(fixes.len() >= 2 && fixes[0]["edits"] != fixes[1]["edits"], "{result}");
    let kept = tune(&bench, "yew --keep weight");
    assert_eq!((&kept["reached"], shift(&kept, "weight"), shift(&kept, "ability")), (&true.into(), 0, -2));
}

#[test]
fn a_fix_that_suits_both_sorts_of_play_ends_the_search_and_its_page_begins_with_what_it_changes() {
    let bench = scales("fighter \"Yew\" {\nweight: 4\nability: Heavy 3\n}");
    let [all, one] = ["yew", "yew --both --keep weight --html fix.html"].map(|it| tune(&bench, it));
    assert_eq!(one["fixes"].as_array().unwrap().len(), 1);
    assert!(one["matches"].as_u64() < all["matches"].as_u64());
    let page = bench.read("fix.html");
    let words = ["verdict good", "Changing the ability takes Yew from", "from Heavy 3 to Heavy", "--both --keep"];
    assert!(words.iter().all(|it| page.contains(it)), "{page}");
    let bots = one["checks"].as_array().unwrap().iter().map(|it| &it["bot"]);
    assert_eq!(bots.collect::<Vec<_>>(), ["greedy and learned:20", "greedy", "learned:20"]);
}

/// Yew wins 80% by leaning, which `idle` never does, and 50% otherwise. Three steps make that 65% and 35%.
#[test]
fn where_the_sorts_of_play_are_far_apart_both_splits_the_difference_and_says_so() {
    let bench = scales(
        r#"fighter "Yew" { weight: 11 }
        bot "idle" { on choose(me, choice) { false } }
        rule "Lean" {
          replace next_turn() {
            let me = toss();
            let yew = if me.name == "Yew" { me } else { me.foe };
            let lead = yew.weight - yew.foe.weight - if yew.name == "Yew" && !yew.confirm("Lean?", false) { 6 } else { 0 };
            win(if roll("d20") <= 10 + lead { yew } else { yew.foe }, "tipped");
          }
        }"#,
    );
    let result = bench.run("tune scales yew --with yew.kata --both --bots idle --train 600 --seed 1 --json").json();
    assert_eq!((&result["reached"], shift(&result, "weight")), (&true.into(), -3));
    for (check, expected) in [0.5, 0.35, 0.65].into_iter().enumerate() {
        assert!(
            (result["checks"][check]["fighters"][0]["win_rate"].as_f64().unwrap() - expected).abs() < 0.04,
            "{result}"
        );
    }
    assert!(result["conclusions"].to_string().contains("splits the difference"));
}

#[test]
fn a_rule_of_construction_is_obeyed() {
    let rule = "rule \"Ten\" {\non inspect(thing) {\nif thing.kind == \"fighter\" && thing.weight + thing.grace != 10 \
        { thing.fault(\"weight\", \"these must add up to 10\"); }\n}\n}";
    let result = tune(&scales(&format!("{rule}\nfighter \"Yew\" {{\nweight: 7\ngrace: 3\n}}")), "yew");
    assert_eq!(
        (&result["reached"], shift(&result, "weight"), shift(&result, "grace")),
        (&true.into(), -2, 2),
        "{result}"
    );
}

#[test]
fn where_numbers_cannot_do_it_the_part_to_redesign_is_named() {
    let result = tune(&scales("fighter \"Yew\" {\nweight: 5\nability: Giant\n}"), "yew");
    assert_eq!((&result["reached"], &result["redesign"][0]["part"]), (&false.into(), &"Giant".into()), "{result}");
}

#[test]
fn a_roster_is_tuned_together_with_the_game_s_own_aims() {
    let bench = scales("set edge = 2\nchange fighter \"Ash\" { weight: 7 }\nchange fighter \"Oak\" { weight: 4 }");
    let result = tune(&bench, "--length 7.5..8.5 --first-turn 47..53 --worst 40 --ending tipped=90..100 -o fix.kata");
    assert_eq!(result["reached"], true, "{result}");
    let pack = bench.read("fix.kata");
    assert!(pack.contains("set rounds = 8") && pack.contains("set edge = 0"), "{pack}");
}

#[test]
fn at_the_prompt_a_fix_becomes_a_house_rule_and_undo_takes_it_back() {
    let lines = format!("start scales yew ash --with yew.kata\nadopt\ntune yew {QUICK}\nadopt\nrules\nundo\nrules");
    scales(YEW).type_in(lines).fails(&["no fix has been proposed"]).says(&[
        "`adopt` makes",
        "House rule 1 is added",
        "1 on // Was 7",
        "There are no house rules",
    ]);
}

#[test]
fn an_impossible_aim_an_unknown_name_and_a_user_s_file_are_refused() {
    let bench = scales(YEW);
    let tune = |arguments: &str| bench.run(&format!("tune scales --with yew.kata {arguments} {QUICK}"));
    tune("--target 60..70").fails(&["every win is someone's loss"]);
    tune("yew --keep wieght").fails(&["did you mean `weight`"]);
    tune("yew --ending toppled=1..5").fails(&["tipped"]);
    tune("yeww").fails(&["Yew"]);
    bench.run("tune scales --bots learned:30 --train 77").fails(&["different training"]);
    tune("yew -o yew.kata").fails(&["one of the packs being tuned"]);
    bench.write("mine.kata", "// Mine");
    tune("yew -o mine.kata").fails(&["did not write it"]);
    for band in ["55..45", "0.45..0.55", "45..155", "half"] {
        assert_eq!(tune(&format!("yew --target {band}")).code, Some(2), "{band}");
    }
}
