//! Each edit changes what it is meant to, and nothing else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::draft::Draft;
use super::entry::Entry;

const PACK: &str = r#"// Mine.
fighter "Ermac" { // the first
  ability: A // why
  ability: B

  table move {
    name | cost // head
    // between
    Slam | 2F // heavy
    Jab  | 1P
  }
}

change rule "Old" { about: x }
what is this
"#;

fn edited(edit: impl FnOnce(&mut Draft)) -> String {
    let mut draft = Draft::new(PACK);
    edit(&mut draft);
    draft.text().to_owned()
}

fn set(at: &[usize], field: &str, values: &[&str]) -> String {
    edited(|it| it.set_field(at, field, &Vec::from_iter(values.iter().map(|it| it.to_string()))).unwrap())
}

#[test]
fn fields_are_set_in_place() {
    assert_eq!(set(&[0], "ability", &["C", "B"]), PACK.replace(": A", ": C"));
    assert_eq!(set(&[0], "ability", &["A"]), PACK.replace("  ability: B\n", ""));
    assert_eq!(set(&[0], "title", &["Red"]), PACK.replace(": B\n", ": B\n  title: Red\n"));
    assert_eq!(set(&[1], "about", &["y"]), PACK.replace("{ about: x }", "{\n  about: y\n}"));
    assert_eq!(set(&[0], "ability", &["A", "b } // c"]), PACK.replace(": B", ": \"b } // c\""));
}

#[test]
fn a_table_gains_rows_and_columns_and_keeps_its_comments() {
    let table = "name | cost // head\n    // between\n    Slam | 2F // heavy\n    Jab  | 1P";
    let wider = "name | cost | effect // head\n    // between\n    Slam | 2F   | // heavy\n    Jab  | 1P   | \"a | b\"";
    assert_eq!(set(&[0, 1], "effect", &["a | b"]), PACK.replace(table, wider));
    assert_eq!(edited(|it| it.add_row(&[0, 0], "Hook").unwrap()), PACK.replace("heavy\n", "heavy\n    Hook |\n"));
    assert_eq!(edited(|it| it.remove(&[0, 1]).unwrap()), PACK.replace("    Jab  | 1P\n", ""));
    assert_eq!(edited(|it| it.rename(&[0, 1], "Poke").unwrap()), PACK.replace("Jab ", "Poke"));
}

#[test]
fn a_fix_rewrites_what_is_ones_own_and_is_added_for_the_rest() {
    let theirs = "// Was 2.\nchange move \"Goro/Stomp\" { cost: 3K }\n";
    let fix = format!("// Was 1P.\nchange move \"Ermac/Jab\" {{ cost: 2P }}\n{theirs}");
    assert_eq!(edited(|it| it.take_up(&fix).unwrap()), format!("{}\n{theirs}", PACK.replace("1P", "2P")));
}

#[test]
fn an_option_is_set_once() {
    let with = |values: &[&str]| edited(|it| values.iter().for_each(|value| it.set_option("limit", value).unwrap()));
    assert_eq!(with(&["3", "4"]), format!("{PACK}\nset limit = 4\n"));
    assert_eq!(with(&["3", ""]), PACK);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_typed_stays_in_its_field(typed in r#"[a|{}"“/: \né-]{0,8}"#, place in 0..3_usize, is_a_name: bool) {
        let (at, mut draft) = ([&[0][..], &[0, 0], &[1]][place], Draft::new(PACK));
        let _ = if is_a_name { draft.rename(at, &typed) } else { draft.set_field(at, "note", &[typed]) };
        let items = draft.items();
        let value = |at: &[usize], field| Some(Entry::at(&items, at)?.values(field).last()?.text());
        let others = [value(&[0], "ability"), value(&[0, 0], "cost"), value(&[0, 1], "cost"), value(&[1], "about")];
        prop_assert_eq!(others, ["B", "2F", "1P", "x"].map(Some));
        prop_assert!(["the first", "why", "head", "between", "heavy"].iter().all(|it| draft.text().contains(it)));
    }
}
