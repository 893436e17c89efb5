//! The scripts behind one thing, for someone who wants to read them.

use itertools::Itertools;

use super::load::parts;
use super::loaded::Game;
use crate::ruleset::ThingId;
use crate::script::{Program, Reference, sandbox};
use crate::text::{Key, Problems, Span};

pub struct Listing {
    /// Each function of a script file that its handlers call, whole.
    pub functions: Vec<Span>,
    /// The lines of other scripts that have its name in quotes.
    pub mentions: Vec<Span>,
}

impl Game {
    /// The scripts are parsed again, so that a game need not keep what only this wants.
    pub fn listing(&self, id: ThingId) -> Listing {
        let rules = &self.rules;
        let program = Program::parse(&mut sandbox(self.host.meter.clone()), &parts(rules), &mut Problems::default());
        let own = rules.handlers.iter().filter(|it| it.owner == id).map(|it| &it.script).collect_vec();
        let (mut functions, mut mentions) = (Vec::<Span>::new(), Vec::new());
        let is_named = |text: &str| {
            let names =
                [" or ", " and ", "not ", " + "].iter().fold(text.to_owned(), |text, joint| text.replace(joint, ","));
            names.split(',').any(|name| rules[id].keys.contains(&Key::of(name)))
        };
        for reference in &program.references {
            let Reference::Call { name, module, literals, position, .. } = reference else { continue };
            if program.map.script(*position).is_some_and(|script| own.contains(&script)) {
                let called = program.extents().filter(|it| (it.0, it.1) == (module.as_deref(), name.as_str()));
                let bodies =
                    called.filter_map(|(.., [start, end])| program.map.locate(start).zip(program.map.locate(end)));
                functions.extend(bodies.map(|(start, end)| whole_lines(&Span { end: end.end, ..start })));
            } else if literals.iter().flatten().any(|(text, _)| is_named(text)) {
                mentions.extend(program.map.locate(*position).map(|call| whole_lines(&call)));
            }
        }
        let is_shown = |line: &Span| {
            functions.iter().any(|it| it.source == line.source && (it.start..it.end).contains(&line.start))
        };
        mentions.retain(|line| !is_shown(line));
        let distinct = |spans: Vec<Span>| spans.into_iter().unique_by(Span::to_string).collect();
        Listing { functions: distinct(functions), mentions: distinct(mentions) }
    }
}

fn whole_lines(span: &Span) -> Span {
    let text = &span.source.text;
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    span.source.span(start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at)).trimmed()
}
