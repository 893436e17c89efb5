//! The core's own fields and events, which mean the same in every system, and the wording of the warnings.

use crate::conformance::{on_every_system, open};
use crate::files;
use crate::game::Game;
use crate::packs;
use crate::ruleset::{Layer, Recipe, Role};
use crate::text::Source;

/// Each warning with its advice.
fn warnings(recipe: &Recipe) -> Vec<String> {
    let game = Game::load(recipe).unwrap_or_else(|problems| panic!("{problems}"));
    let found = game.rules.without_effect().unwrap_or_else(|problems| panic!("{problems}"));
    found.iter().map(|it| format!("{} ({})", it.warning(&game.rules).message, it.advice)).collect()
}

fn with(system: &str, text: &str) -> Recipe {
    files::recipe(system, &[], &[]).unwrap().with(Layer::loose("house", vec![Source::new("house.kata", text)]))
}

#[test]
fn nothing_built_in_is_without_effect() {
    on_every_system(|system| assert_eq!(warnings(&open(system).game().rules.recipe), [""; 0]));
    for name in packs::pack_names() {
        let header = packs::built_in_pack(name).unwrap().header().unwrap();
        let recipe = files::recipe(header.field("system").unwrap().text(), &[name.into()], &[]).unwrap();
        assert_eq!(warnings(&recipe), [""; 0]);
    }
}

/// Each line of the table is a declaration, then ` => ` and a part of its one warning, if it has any.
fn assert_warnings(system: &str, table: &str) {
    let rows = table.lines().map(str::trim).filter(|line| !line.is_empty());
    let rows: Vec<_> = rows.map(|row| row.split_once(" => ").unwrap_or((row, ""))).collect();
    let text: String = rows.iter().map(|(declaration, _)| declaration.replace(" / ", "\n") + "\n").collect();
    let mut found = warnings(&with(system, &text));
    for (_, expected) in rows.iter().filter(|(_, expected)| !expected.is_empty()) {
        let at = found.iter().position(|warning| warning.contains(expected));
        found.remove(at.unwrap_or_else(|| panic!("no warning has `{expected}`: {found:#?}")));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_field_of_the_core_that_cannot_count_is_warned_of() {
    assert_warnings(
        "arena",
        r#"
        option "a" { type: yes or no / default: no / min: 1 } => option "a": `min` does nothing here (it works only on something that has `type: number`)
        option "b" { type: number / default: 1 / min: 1 }
        kind "c" { field "d" { type: dice / max: 6 } } => field "c/d": `max`
        keyword "E" { limit: 1 } => `limit` does nothing here (it works only on something that has `converts`)
        keyword "F" { own turn only: yes } => `own turn only`
        keyword "G" { against: High } => keyword "G": `against`
        keyword "H" { offers: attack / against: High } => in a window whose moves answer an action
        keyword "I" { offers: defence / against: High }
        keyword "J" { for: efect } => the fields that take keywords are `ability` and `effect`
        value "K" { of: action / lasting: yes } => value "K": `lasting`
        value "L" { of: action / lasting: no }
        value "M" { of: item }
        status "N" { modifies: Hand Size + 1 / modifies: Damage + 1 } => `modifies: Damage + 1` does nothing here (Damage belongs to an action
        status "O" { modifies: M + 1 } => M belongs to an item
        status "P" { modifies: M + 1 / quiet: yes }
        zone "q" { of: fighter / pays: yes } => from one zone only, and that is "hand"
        zone "r" { seen by: owner } => zone "r": `seen by`
        "#,
    );
}

#[test]
fn a_handler_that_can_never_run_is_warned_of() {
    assert_warnings(
        "arena",
        r#"
        status "A" { on prepare() {} } => status "A": `on prepare`
        status "B" { on join() {} } => status "B": `on join`
        status "C" { on depict() {} } => `depict` is heard only by rules and values
        status "D" { on trigger_turn_changed() {} } => `trigger_turn_changed` is heard only by rules and values
        status "E" { on hits_changed() {} / on land() {} }
        rule "F" { on choose() {} } => `choose` is heard only by things of the kind "bot"
        keyword "G" { on run() {} } => keyword "G": `on run`
        change bot "greedy" { on turn_start() {} } => bot "greedy": `on turn_start`
        change style "Basic" { on land() {} } => it works only on something that comes on a menu
        change technique "Basic/Jab" { on defend() {} / on prepare() {} } => is played in the window "defence"
        event "never" { gives: me }
        rule "H" { on never() {} } => no script raises `never`
        event "loose" { gives: it }
        rule "I" { on turn_end() { raise("loose", thing("suit", "Kick")); } }
        change suit "Kick" { on loose() {} }
        "#,
    );
}

#[test]
fn a_keyword_is_warned_of_with_where_it_would_work() {
    assert_warnings(
        "arena",
        r#"
        window "unused"
        keyword "Late" { offers: unused }
        change technique "Basic/Jab" { effect: 1 Dam (Late) } => no script offers the window "unused"
        change technique "Basic/Block" { effect: Reduce Attack by 1 (High) } => `High` does nothing here (it works only on something that has `Attack`)
        change fighter "Jax" { ability: When hit: Punch is Wild } => `Punch is Wild` does nothing here (it works on a fighter
        keyword "Grants" { phrase: Grants {effect: keywords} }
        change fighter "Kano" { ability: Grants Unblockable }
        "#,
    );
}

#[test]
fn a_thing_of_the_core_inside_another_is_warned_of() {
    let inner = [("suit", "letter: C / count: 6"), ("status", ""), ("rule", ""), ("keyword", ""), ("value", "")];
    let system = |kind: &str, fields: &str| {
        let text = format!(
            "system \"own\" {{ format: 1 }} / change kind \"{kind}\" {{ inside: fighter }} / zone \"deck\" / \
             fighter \"Tiger\" {{ / {kind} \"Claw\" {{ / {fields} / }} / }}"
        );
        let layer = Layer::loose("own", vec![Source::new("game.kata", &text.replace(" / ", "\n"))]);
        let scripts = vec![Source::new("turn.rhai", "fn set_up() {}\nfn next_turn() {}")];
        Recipe { layers: vec![with("mcs", "").layers.remove(0), Layer { role: Role::System, scripts, ..layer }] }
    };
    for (kind, fields) in inner {
        let advice =
            format!("every {kind} belongs to the whole game, and not only to Tiger; declare it outside any braces");
        let expected = format!("{kind} \"Tiger/Claw\": being inside fighter \"Tiger\" does nothing here ({advice})");
        assert_eq!(warnings(&system(kind, fields)), [expected]);
    }
}

#[test]
fn a_mistake_in_an_only_if_is_an_error_at_its_place() {
    for (test, message) in
        [("Atack", "unknown keyword"), ("in defense", "unknown window"), ("has cots", "unknown field")]
    {
        let game = Game::load(&with("arena", &format!("keyword \"New\" {{ only if: High and {test} }}"))).unwrap();
        let problems = game.rules.without_effect().err().unwrap();
        let problem = problems.iter().next().unwrap();
        assert!(problem.message.starts_with(message) && test.ends_with(problem.labels[0].0.text()), "{problems}");
    }
}
