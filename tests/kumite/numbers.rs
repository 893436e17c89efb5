//! `numbers`, and `sweep` over an address.

use serde_json::{Value, json};

use crate::workbench::Workbench;

const PACK: &str = r#"
change kind "technique" {
  field "reach" {
    type: number
    default: 2
    min: 1
    max: 5
  }
  field "luck" { type: dice }
}
keyword "Chill" {
  phrase: Chill [x{n}]
  worth: {n} * 3
}
fighter "Zed" {
  ability: Hits +4
  technique "Élan" {
    cost: K + 2 Focus
    effect: 3 Dam + Chill + 1 Dam
    luck: d8 + 4d6kh3 - 2
  }
}
change technique "Jax/Take Down" { cost: 7G }
set finish_at = 6
rule "Odd" {
  on turn_start(me) {
    // 99 is no number, and nor is "88".
    let text = `77 ${ 5 + #{ a: -6 }.a } 66`;
    me.hits += roll("2d4") -1_0;
  }
}"#;

fn listed(words: &str) -> Vec<(String, i64)> {
    let all = Workbench::new().pack("p.kata", PACK).run(&format!("numbers arena {words} --with p.kata --json")).json();
    let entry = |it: &Value| (it["address"].as_str().unwrap().to_owned(), it["value"].as_i64().unwrap());
    all.as_array().unwrap().iter().map(entry).collect()
}

fn under(start: &str, numbers: &[(&str, i64)]) -> Vec<(String, i64)> {
    numbers.iter().map(|(end, value)| (format!("{start}{end}"), *value)).collect()
}

#[test]
fn a_thing_s_numbers_are_those_written_and_those_that_go_without_saying() {
    let parts = [
        ("cost.k", 1),
        ("cost.f", 2),
        ("effect.damage", 3),
        ("effect.chill", 1),
        ("effect.damage#2", 1),
        ("reach", 2),
        ("luck.count", 1),
        ("luck.sides", 8),
        ("luck.count#2", 4),
        ("luck.sides#2", 6),
        ("luck.keep", 3),
        ("luck.modifier", -2),
    ];
    assert_eq!(listed("technique zed/elan"), under("technique.zed.élan.", &parts));
    assert_eq!(listed("zed").len(), parts.len() + 1);
    assert_eq!(listed("chill worth"), under("keyword.chill.", &[("worth", 3)]));
    let script = [("#1", 5), ("#2", -6), (".dice.count", 2), (".dice.sides", 4), (".dice.modifier", 0), ("#3", 10)];
    assert_eq!(listed("rule odd"), under("rule.odd.on_turn_start", &script));
}

#[test]
fn a_number_is_where_the_last_change_or_setting_put_it_and_has_its_bounds() {
    let bench = Workbench::new();
    let first = |words: &str| {
        bench.pack("p.kata", PACK).run(&format!("numbers arena {words} --with p.kata --json")).json()[0].clone()
    };
    assert_eq!(
        first("jax/take-down"),
        json!({
            "address": "technique.jax.take_down.cost.g", "value": 7, "min": 1, "max": 99,
            "kind": "technique", "thing": "Jax/Take Down", "default": false, "origin": "p.kata:27",
        })
    );
    assert_eq!((&first("finish_at")["value"], &first("finish_at --set finish_at=8")["value"]), (&json!(6), &json!(8)));
    bench.run("numbers arena zed.elan.reach --with p.kata").succeeds().says(&["reach 2 1 to 5, by default"]);
    bench.run("numbers arena barakka").fails(&["did you mean `Baraka`?"]);
}

/// Each value of a sweep must give the matches that the same change, written as a pack, gives.
#[test]
fn a_sweep_over_an_address_plays_as_a_pack_with_that_number_does() {
    let rule = |heal: &str| format!("rule \"Heal\" {{ on turn_start(me) {{ me.hits += 1 -{heal}; }} }}");
    let push = |effect: &str| format!("change technique \"Basic/Basic Punch\" {{ effect: {effect} }}");
    let bench = Workbench::new();
    for (base, address, value, same) in [
        (push("1 Dam"), "technique.basic.basic_punch.effect.damage", 9, push("9 Dam")),
        (rule("1"), "heal.on_turn_start#2", -2, rule(" -2")),
        (String::new(), "Value/Max-Hits/Start", 3, "change value \"Max Hits\" { start: 3 }".into()),
    ] {
        bench.pack("base.kata", &base).pack("same.kata", &same);
        let flags = "arena goro jax -n 4 --seed 1 --set turn_limit=30 --json";
        let swept = bench.run(&format!("sweep {flags} --with base.kata --over {address}=1,{value}")).json();
        let packed = bench.run(&format!("sim {flags} --with same.kata")).json();
        assert_eq!(swept["values"][1]["decisions"], packed["decisions"], "{address}");
        assert_ne!(swept["values"][0]["decisions"], packed["decisions"], "{address}");
    }
}

#[test]
fn a_sweep_refuses_what_is_out_of_bounds_unknown_or_more_than_one_number() {
    let sweep = |over: &str| Workbench::new().run(&format!("sweep arena goro jax --over {over}"));
    sweep("technique.jax.take_down.cost.g=0..3").fails(&["cannot be 0", "1 to 99", "jax.kata"]);
    sweep("technique.jax.take_dwn.cost.g=1..3").fails(&["did you mean `technique.jax.take_down.cost.g`?"]);
    sweep("jax.take_down=1..3").fails(&["could be", "technique.jax.take_down.cost.g"]);
    sweep("finish=1..3").fails(&["did you mean `finish_at`?"]);
}

#[test]
fn the_prompt_lists_numbers_under_its_house_rules_unless_the_system_has_that_command() {
    let bench = Workbench::new();
    let typed = "system arena\nchange technique \"Jax/Take Down\" { cost: 7G }\nnumbers jax take down cost";
    bench.type_in(typed).succeeds().says(&["technique.jax.take_down.cost.g 7"]);
    bench.pack("p.kata", "command \"numbers\" { on run() { say(\"Bingo.\"); } }");
    bench.type_in("system arena\nuse p.kata\nnumbers").succeeds().says(&["Bingo."]);
}
