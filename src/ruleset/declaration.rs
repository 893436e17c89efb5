//! A thing written back as `.kata` text, to copy from.

use itertools::Itertools;

use super::{Entry, Ruleset, ThingId};
use crate::text::Span;

impl Ruleset {
    /// The thing under another name, with what is inside it as tables where they fit.
    pub fn declaration(&self, id: ThingId, name: &str) -> String {
        let fields = self.given(id).into_iter().filter(|(field, _)| *field != "also");
        let mut text: String = fields.map(|(field, entry)| format!("{field}: {}\n", entry.origin.text())).collect();
        for handler in self.handlers.iter().filter(|handler| handler.owner == id) {
            let (verb, given) = handler.event.map_or(("replace", usize::MAX), |it| ("on", self.events[it].gives.len()));
            let parameters = handler.parameters.iter().take(given).enumerate();
            let parameters = parameters.take_while(|(at, name)| **name != format!("unused{at}")).map(|(_, name)| name);
            text += &format!(
                "\n{verb} {}({}) {{\n{}\n}}\n",
                handler.heading.text(),
                parameters.format(", "),
                indented(&handler.script)
            );
        }
        for (kind, children) in
            &self[id].children.iter().sorted_by_key(|&&it| self[it].kind).chunk_by(|&&it| self[it].kind)
        {
            let (rows, blocks): (Vec<ThingId>, Vec<ThingId>) = children.partition(|&&child| self.fits_a_row(child));
            text.extend((!rows.is_empty()).then(|| self.table(kind, &rows)));
            text.extend(blocks.iter().map(|&child| format!("\n{}", self.declaration(child, self.name(child)))));
        }
        format!("{} \"{name}\" {{\n{text}}}\n", self.kind_name(id))
    }

    fn given(&self, id: ThingId) -> Vec<(&str, &Entry)> {
        let fields = self.kinds[self[id].kind].fields.iter().zip(&self[id].fields);
        let entries = fields.flat_map(|(def, entries)| entries.iter().map(|entry| (def.name.as_str(), entry)));
        entries.filter(|(_, entry)| !self.is_default(id, &entry.origin)).collect()
    }

    fn fits_a_row(&self, id: ThingId) -> bool {
        let given = self.given(id);
        given.iter().map(|(field, _)| field).all_unique()
            && given.iter().all(|(_, entry)| !entry.origin.text().contains('|'))
            && self[id].children.is_empty()
            && self.handlers.iter().all(|handler| handler.owner != id)
    }

    fn table(&self, kind: usize, rows: &[ThingId]) -> String {
        let cell =
            |id: ThingId, field: &str| self.given(id).iter().find(|it| it.0 == field).map(|it| it.1.origin.text());
        let names = self.kinds[kind].fields.iter().map(|def| def.name.as_str());
        let columns = names.filter(|field| rows.iter().any(|&id| cell(id, field).is_some())).collect_vec();
        let row = |&id: &ThingId| {
            let name = self.name(id);
            let name = if name.contains(['|', '{', '}', '/']) { format!("\"{name}\"") } else { name.to_owned() };
            format!(
                "{name}{}\n",
                columns.iter().map(|field| format!(" | {}", cell(id, field).unwrap_or_default())).join("")
            )
        };
        let header = columns.iter().map(|field| format!(" | {field}")).join("");
        format!("\ntable {} {{\nname{header}\n{}}}\n", self.kinds[kind].name, rows.iter().map(row).join(""))
    }
}

/// A script with the margin of its first line, which the other lines have already.
fn indented(script: &Span) -> &str {
    &script.source.text[script.source.text[..script.start].trim_end_matches([' ', '\t']).len()..script.end]
}
