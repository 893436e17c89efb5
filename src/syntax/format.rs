//! Writes a tree back as tidy text, with its comments and its scripts.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::tree::{Block, Handler, Item, Table, row_span};
use crate::text::Span;

const INDENT: &str = "  ";

/// The items as text, `depth` levels in.
pub fn format(items: &[Item], depth: usize) -> String {
    let mut text = String::new();
    let mut previous: Option<&Span> = None;
    for item in items {
        let lines_between = previous.map(|previous| line_breaks_between(previous, item.whole()));
        if let (Item::Comment(comment), Some(0)) = (item, lines_between) {
            text.pop();
            text += &format!(" {}\n", comment.text());
        } else {
            text += if lines_between > Some(1) { "\n" } else { "" };
            text += &format!("{}{}\n", INDENT.repeat(depth), format_item(item, depth));
        }
        previous = Some(item.whole());
    }
    text
}

/// Items from different sources stand a blank line apart.
fn line_breaks_between(earlier: &Span, later: &Span) -> usize {
    let between = later.source.text.get(earlier.end..later.start).filter(|_| earlier.source == later.source);
    between.map_or(2, |between| between.matches('\n').count())
}

fn format_item(item: &Item, depth: usize) -> String {
    match item {
        Item::Declare(block) if block.items.is_empty() => heading(block),
        Item::Declare(block) => format!("{} {}", heading(block), body(block, depth)),
        Item::Change(block) => format!("change {} {}", heading(block), body(block, depth)),
        Item::Remove(block) => format!("remove {}", heading(block)),
        Item::Set(field) => format!("set {} ={}", field.name.text(), spaced(&field.value)).trim_end().to_owned(),
        Item::Field(field) => format!("{}:{}", field.name.text(), spaced(&field.value)).trim_end().to_owned(),
        Item::Table(table) => format_table(table, depth),
        Item::Handler(handler) => format_handler(handler, depth),
        Item::Comment(comment) => comment.text().to_owned(),
    }
}

/// A value with a space in front, unless that would turn it into a comment.
fn spaced(value: &Span) -> String {
    format!("{}{}", if value.text().starts_with("//") { "" } else { " " }, value.text())
}

fn heading(block: &Block) -> String {
    format!("{} \"{}\"", block.kind.text(), block.name.text())
}

fn body(block: &Block, depth: usize) -> String {
    match block.items.as_slice() {
        [field @ Item::Field(_)] if !block.whole.text().contains('\n') => {
            format!("{{ {} }}", format_item(field, depth))
        }
        items => format!("{{\n{}{}}}", format(items, depth + 1), INDENT.repeat(depth)),
    }
}

fn format_table(table: &Table, depth: usize) -> String {
    let columns = table.rows.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column: usize| table.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.text().width()).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let rows = table.rows.iter().map(|row| {
        let cell =
            |(cell, width): (&Span, &usize)| format!("{}{}", spaced(cell), " ".repeat(width - cell.text().width()));
        (row_span(row), row.iter().zip(&widths).map(cell).join(" |")[1..].trim_end().to_owned())
    });
    let comments = table.comments.iter().map(|comment| (comment.clone(), comment.text().to_owned()));
    let (mut text, mut previous) = (format!("table {} {{", table.kind.text()), None::<Span>);
    for (span, line) in rows.chain(comments).sorted_by_key(|(span, _)| span.start) {
        text += &match previous.map(|previous| line_breaks_between(&previous, &span)) {
            Some(0) => format!(" {line}"),
            breaks => format!("{}\n{}{line}", if breaks > Some(1) { "\n" } else { "" }, INDENT.repeat(depth + 1)),
        };
        previous = Some(span);
    }
    format!("{text}\n{}}}", INDENT.repeat(depth))
}

fn format_handler(handler: &Handler, depth: usize) -> String {
    let verb = if handler.replaces { "replace" } else { "on" };
    let parameters = handler.parameters.iter().map(Span::text).join(", ");
    let script = reindent(&handler.script, &INDENT.repeat(depth + 1));
    format!("{verb} {}({parameters}) {{\n{script}{}}}", handler.event.text(), INDENT.repeat(depth))
}

/// Moves a script as a whole. One whose strings may span lines keeps its own indentation.
fn reindent(script: &Span, indent: &str) -> String {
    let text = script.text();
    if text.is_empty() {
        return String::new();
    }
    if text.lines().any(|line| line.matches('`').count() % 2 == 1 || line.contains("#\"") || line.ends_with('\\')) {
        return format!("{indent}{text}\n");
    }
    let margin = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let before = script.source.text[..script.start].rsplit('\n').next().unwrap_or_default();
    let first = before.trim().is_empty().then(|| margin(before));
    let common =
        text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(margin).chain(first).min().unwrap_or(0);
    let moved = text.lines().map(|line| format!("{indent}{}", &line[common.min(margin(line))..]));
    moved.map(|line| format!("{}\n", line.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::syntax::parse;
    use crate::text::{Problems, Source};

    fn formatted(text: &str) -> String {
        format(&parse(&Source::new("test", text), &mut Problems::default()), 0)
    }

    #[test]
    fn tidies_and_keeps_comments_and_scripts() {
        let messy = "// top\nrule \"A\"{about:x   // why\n\n\n on go( me ){\n\t\tif a {\n\t\t  b;\n\t\t}\n}\n\
                     table t{\nname|cost // head\n// note\nÉlan|2P\n}}\nchange a \"B\" {c:1}";
        let tidy = "// top\nrule \"A\" {\n  about: x // why\n\n  on go(me) {\n    if a {\n      b;\n    }\n  }\n  \
                    table t {\n    name | cost // head\n    // note\n    Élan | 2P\n  }\n}\nchange a \"B\" { c: 1 }\n";
        assert_eq!(formatted(messy), tidy);
        assert_eq!(formatted(tidy), tidy);
    }

    #[test]
    fn a_value_that_begins_with_slashes_does_not_become_a_comment() {
        let tidy = "a://b\nset c =//d\ntable t {\n  e |//f\n}\n";
        assert_eq!(formatted("a://b\nset c=//d\ntable t {e|//f\n}"), tidy);
        assert_eq!(formatted(tidy), tidy);
    }

    /// What a tree means, without its layout.
    fn meaning(items: &[Item]) -> String {
        let words = |span: &Span| span.text().split_whitespace().join(" ");
        let one = |item: &Item| match item {
            Item::Declare(block) | Item::Change(block) | Item::Remove(block) => {
                format!("{:?}{}[{}]", std::mem::discriminant(item), heading(block), meaning(&block.items))
            }
            Item::Set(field) | Item::Field(field) => {
                format!("{:?}{}:{}", std::mem::discriminant(item), field.name.text(), field.value.text())
            }
            Item::Table(table) => {
                let rows = table.rows.iter().map(|row| row.iter().map(Span::text).join("|")).join("/");
                format!("{}<{rows}>{}", table.kind.text(), table.comments.iter().map(Span::text).join("/"))
            }
            Item::Handler(it) => format!(
                "{}{}({}){}",
                it.replaces,
                it.event.text(),
                it.parameters.iter().map(Span::text).join(","),
                words(&it.script)
            ),
            Item::Comment(comment) => comment.text().to_owned(),
        };
        items.iter().map(one).join(";")
    }

    fn files() -> impl Strategy<Value = String> {
        let one_of = |texts: &'static [&'static str]| prop::sample::select(texts);
        let gap = move || one_of(&["\n", "\n\n\n", " // note } |\n", "\n\t// \"é\n  "]);
        let value = move || one_of(&["2F + 1P", "", "\"a | } // b\"", "{n} Dam", "http://x", "侍 é"]);
        let script = one_of(&["", "a;", "\n\t if a {\n b } // }\n", "`x\n  ${y}`", "'}'; /* { */"]);
        let leaf = prop_oneof![
            value().prop_map(|value| format!("max  hand :{value}")),
            value().prop_map(|value| format!("SET x={value}")),
            Just("remove a “B/C”".to_owned()),
            script.prop_map(|script| format!("on go( me,you ){{{script}}}")),
            prop::collection::vec((value(), value(), gap()), 0..4).prop_map(|rows| format!(
                "table t{{\n{}}}",
                rows.iter().map(|(a, b, gap)| format!("{a}|{b}{gap}")).join("")
            )),
        ];
        let run = move |item: BoxedStrategy<String>| {
            prop::collection::vec((item, gap()), 0..4)
                .prop_map(|items| items.iter().map(|(item, gap)| format!("{item}{gap}")).join(""))
        };
        let item = leaf.prop_recursive(3, 24, 4, move |inner| {
            (one_of(&["", "change "]), run(inner)).prop_map(|(verb, body)| format!("{verb}kind  \"A b\"\n{{{body}}}"))
        });
        run(item.boxed())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn formatting_keeps_the_meaning_and_settles_at_once(text in files()) {
            let mut problems = Problems::default();
            let before = parse(&Source::new("test", &text), &mut problems);
            let tidy = format(&before, 0);
            let after = parse(&Source::new("test", &tidy), &mut problems);
            prop_assert!(problems.is_empty(), "{}", problems);
            prop_assert_eq!(meaning(&after), meaning(&before));
            prop_assert_eq!(format(&after, 0), tidy);
        }
    }
}
