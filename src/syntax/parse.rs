//! Nests the grammar's flat tokens into a tree, and reports every line that makes no sense.

use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pair;

use super::tree::{Block, Field, Handler, Item, Table};
use crate::text::{Problem, Problems, Source, Span};

const MOST_BYTES: usize = 4 << 20;
const MOST_NESTING: usize = 16;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/kata.pest"]
struct Grammar;

/// Reads as much of the source as makes sense, and adds the rest to `problems`.
pub fn parse(source: &Arc<Source>, problems: &mut Problems) -> Vec<Item> {
    let mut tree = Tree::new(source);
    if let Err(problem) = tree.read() {
        tree.problems.push(problem);
        tree.open.clear();
    }
    let items = tree.finish();
    problems.extend(tree.problems);
    items
}

/// The first outermost item that is wanted. The text after it is not read.
pub fn find(source: &Arc<Source>, is_wanted: impl Fn(&Item) -> bool) -> Option<Item> {
    let mut tree = Tree::new(source);
    tree.refuse_unreadable().ok()?;
    while !tree.items.last().is_some_and(&is_wanted) && tree.read_next().ok()? {}
    tree.finish().pop().filter(is_wanted)
}

/// Whether the text stops inside braces, so that a prompt should wait for another line.
pub fn is_unfinished(text: &str) -> bool {
    let source = Source::new("", text);
    let mut tree = Tree::new(&source);
    tree.read().is_ok() && (tree.stops_inside_braces || !tree.open.is_empty())
}

struct Open {
    block: Block,
    /// None for a line that was reported: its braces are matched and its contents dropped.
    wrap: Option<fn(Block) -> Item>,
}

struct Tree<'a> {
    source: &'a Arc<Source>,
    /// Where the text that the grammar is given starts.
    start: usize,
    items: Vec<Item>,
    open: Vec<Open>,
    stops_inside_braces: bool,
    problems: Problems,
}

impl<'a> Tree<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        Self {
            source,
            start: 0,
            items: Vec::new(),
            open: Vec::new(),
            stops_inside_braces: false,
            problems: Problems::default(),
        }
    }

    fn refuse_unreadable(&self) -> Result<(), Problem> {
        let source = self.source;
        if source.text.len() > MOST_BYTES {
            return Err(Problem::new(format!("{} is larger than {} MiB", source.name, MOST_BYTES >> 20))
                .help("split it into several files in one folder"));
        }
        source.refuse_control_characters()
    }

    /// Reads one more token. Returns whether there was one.
    fn read_next(&mut self) -> Result<bool, Problem> {
        let parsed = Grammar::parse(Rule::next, &self.source.text[self.start..]);
        let Some(next) = parsed.ok().and_then(|mut pairs| pairs.next()) else { return Ok(false) };
        let length = next.as_str().len();
        next.into_inner().try_for_each(|token| self.token(token))?;
        self.start += length;
        Ok(true)
    }

    fn read(&mut self) -> Result<(), Problem> {
        let source = self.source;
        self.refuse_unreadable()?;
        let file = Grammar::parse(Rule::file, &source.text)
            .map_err(|error| Problem::new(format!("cannot read {}: {}", source.name, error.variant.message())))?;
        file.flat_map(Pair::into_inner).try_for_each(|token| self.token(token))
    }

    fn token(&mut self, token: Pair<Rule>) -> Result<(), Problem> {
        let whole = self.span(&token);
        let part = |rule: Rule| token.clone().into_inner().find(|part| part.as_rule() == rule);
        let span = |rule: Rule| part(rule).map_or_else(|| whole.slice(0..0), |part| self.span(&part));
        let block = || Block {
            kind: span(Rule::words),
            name: span(Rule::name).unquoted(),
            items: Vec::new(),
            whole: whole.clone(),
        };
        let field = || Field { name: span(Rule::words), value: span(Rule::value), whole: whole.clone() };
        match token.as_rule() {
            Rule::declare if part(Rule::open).is_some() => self.enter(block(), Some(Item::Declare))?,
            Rule::declare => self.add(Item::Declare(block())),
            Rule::change => self.enter(block(), Some(Item::Change))?,
            Rule::remove => self.add(Item::Remove(block())),
            Rule::set => self.add(Item::Set(field())),
            Rule::field => self.add(Item::Field(field())),
            Rule::comment => self.add(Item::Comment(whole)),
            Rule::close => self.leave(&whole),
            Rule::stray => self.stray(&whole)?,
            Rule::table => {
                let rows = token.clone().into_inner().filter(|part| part.as_rule() == Rule::row);
                let rows = rows.map(|row| row.into_inner().map(|cell| self.span(&cell)).collect()).collect();
                let comments = token.clone().into_inner().filter(|part| part.as_rule() == Rule::comment);
                let comments = comments.map(|comment| self.span(&comment)).collect();
                let table = Table { kind: span(Rule::words), rows, comments, whole: whole.clone() };
                self.add_if_closed(part(Rule::close).is_some(), &table.kind.clone(), Item::Table(table));
            }
            Rule::handler => {
                let parameters = part(Rule::parameters).into_iter().flat_map(Pair::into_inner);
                let handler = Handler {
                    replaces: span(Rule::verb).text().eq_ignore_ascii_case("replace"),
                    event: span(Rule::words),
                    parameters: parameters.map(|word| self.span(&word)).collect(),
                    script: span(Rule::script),
                    whole: whole.clone(),
                };
                self.add_if_closed(part(Rule::close).is_some(), &handler.event.clone(), Item::Handler(handler));
            }
            _ => {}
        }
        Ok(())
    }

    fn span(&self, pair: &Pair<Rule>) -> Span {
        self.source.span(self.start + pair.as_span().start()..self.start + pair.as_span().end()).trimmed()
    }

    fn add(&mut self, item: Item) {
        self.open.last_mut().map_or(&mut self.items, |open| &mut open.block.items).push(item);
    }

    fn add_if_closed(&mut self, closed: bool, heading: &Span, item: Item) {
        if closed {
            self.add(item);
        } else {
            self.never_closed(heading);
        }
    }

    fn enter(&mut self, block: Block, wrap: Option<fn(Block) -> Item>) -> Result<(), Problem> {
        if self.open.len() == MOST_NESTING {
            return Err(Problem::new(format!("braces are nested more than {MOST_NESTING} deep"))
                .at(&block.whole, "one too many")
                .help("look for a missing `}` above"));
        }
        self.open.push(Open { block, wrap });
        Ok(())
    }

    fn leave(&mut self, brace: &Span) {
        match self.open.pop() {
            Some(Open { mut block, wrap: Some(wrap) }) => {
                block.whole.end = brace.end;
                self.add(wrap(block));
            }
            Some(_) => {}
            None => self.problems.push(Problem::new("this `}` closes nothing").at(brace, "no `{` is open here")),
        }
    }

    fn stray(&mut self, line: &Span) -> Result<(), Problem> {
        self.problems.push(Problem::new("this line cannot be read").at(line, "here").help(advice(line.text())));
        if line.text().matches('{').count() > line.text().matches('}').count() {
            self.enter(Block { kind: line.clone(), name: line.clone(), items: Vec::new(), whole: line.clone() }, None)?;
        } else if line.text().ends_with('}') && !line.text().contains('{') && !self.open.is_empty() {
            self.leave(line);
        }
        Ok(())
    }

    fn never_closed(&mut self, heading: &Span) {
        // One missing brace leaves every enclosing block open too; the innermost is the news.
        if !std::mem::replace(&mut self.stops_inside_braces, true) {
            self.problems.push(Problem::new("a `{` is never closed").at(heading, "this needs a `}` at its end"));
        }
    }

    fn finish(&mut self) -> Vec<Item> {
        let end = self.source.span(self.source.text.len()..self.source.text.len());
        while let Some(open) = self.open.last() {
            self.never_closed(&open.block.name.clone());
            self.leave(&end);
        }
        std::mem::take(&mut self.items)
    }
}

fn advice(line: &str) -> &'static str {
    let starts_with = |word: &str| line.to_lowercase().starts_with(word);
    if line.matches(['"', '“', '”']).count() % 2 == 1 {
        "a quote is missing: a name has one at each end"
    } else if starts_with("set ") {
        "an option is set with `set name = value`"
    } else if starts_with("remove ") || starts_with("change ") {
        "name the kind, then the thing in double quotes: `remove kind \"Name\"`, `change kind \"Name\" { ... }`"
    } else if line.contains('{') {
        "a name goes in double quotes: `kind \"Name\" { ... }`"
    } else if line.contains('|') {
        "rows belong inside `table kind { ... }`"
    } else if starts_with("#") {
        "a comment starts with `//`"
    } else {
        "a field is written `name: value`, on one line"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inside(body: &str) -> Vec<Item> {
        let mut problems = Problems::default();
        let items = parse(&Source::new("test", &format!("thing \"A\" {{{body}}}")), &mut problems);
        assert!(problems.is_empty(), "{problems}");
        let [Item::Declare(block)] = items.as_slice() else { panic!("{items:?}") };
        block.items.clone()
    }

    #[test]
    fn a_value_ends_at_the_line_a_comment_or_the_closing_brace() {
        for (written, value) in [
            ("a: 2F + 2P ", "2F + 2P"),
            ("a: x // note\n", "x"),
            ("a: http://x\n", "http://x"),
            ("a: {n} {{m}} Dam ", "{n} {{m}} Dam"),
            ("a: \"} // |\" b", "\"} // |\" b"),
            ("a: open {\n", "open {"),
        ] {
            let Item::Field(field) = &inside(written)[0] else { panic!("{written}") };
            assert_eq!(field.value.text(), value);
        }
    }

    #[test]
    fn braces_in_rhai_strings_and_comments_do_not_end_a_script() {
        let script = "if a { \"}\\\"\" } '}' `}` #\"}\"# /* } /* } */ } */ // }\n b";
        let Item::Handler(handler) = &inside(&format!("on go(me) {{ {script} }}"))[0] else { panic!() };
        assert_eq!(handler.script.text(), script);
    }

    #[test]
    fn quotes_protect_a_bar_in_a_table() {
        let Item::Table(table) = &inside("table t {\n a | b // note\n \"x|y\" |\n}")[0] else { panic!() };
        let cells: Vec<Vec<&str>> = table.rows.iter().map(|row| row.iter().map(Span::text).collect()).collect();
        assert_eq!(cells, [["a", "b"], ["\"x|y\"", ""]]);
    }

    #[test]
    fn a_search_passes_over_what_is_nested_quoted_or_a_comment() {
        let is_pack = |item: &Item| matches!(item, Item::Declare(block) if block.kind.text() == "pack");
        let before = "// pack \"A\"\nrule \"É\" { pack \"B\"\n on go() { `\npack \"C\"` } }\n";
        assert!(find(&Source::new("test", before), is_pack).is_none());
        for after in [" }\npack \"E\"", "\n"] {
            let found = find(&Source::new("test", &format!("{before}pack \"D\" {{ format: 1{after}")), is_pack);
            let Some(Item::Declare(block)) = found else { panic!("{found:?}") };
            assert_eq!((block.name.text(), block.name.line(), block.field("format").unwrap().text()), ("D", 5, "1"));
        }
    }

    #[test]
    fn an_open_brace_asks_for_more() {
        assert!(is_unfinished("rule \"A\" {"));
        assert!(is_unfinished("rule \"A\" { on go(me) { if a { } }"));
        assert!(!is_unfinished("rule \"A\" { on go(me) { if a { } } }"));
    }
}
