//! How two versions of a pack differ, for its author to pass on.

use itertools::{EitherOrBoth, Itertools};

use super::diff::{Difference, Verb, differences};
use super::layout::wrap;
use crate::ruleset::{Layer, Ruleset};
use crate::text::{Source, capitalised};

/// How a later version of a pack or a system differs, as Markdown. Each is given with the rules that it makes.
pub fn release_notes((before, old): (&Ruleset, &Layer), (after, new): (&Ruleset, &Layer)) -> String {
    let title = |pack: &Layer| {
        let name = pack.header().map_or_else(|| pack.stem().to_owned(), |it| it.name.text().to_owned());
        [name].into_iter().chain(pack.version().map(|it| it.text().to_owned())).join(" ")
    };
    let is_header = |it: &Difference| it.verb == Verb::Changes && after.is_a(it.thing, "pack");
    let mut notes =
        differences(before, after).into_iter().filter(|it| !is_header(it)).map(|it| (it.verb, it.text)).collect_vec();
    notes.extend(header_changes(old, new).chain(script_changes(old, new)));
    let section = |(verb, heading): (Verb, &str)| {
        let lines: String = notes.iter().filter(|it| it.0 == verb).map(|it| wrap("- ", &capitalised(&it.1))).collect();
        (!lines.is_empty()).then(|| format!("\n## {heading}\n\n{lines}"))
    };
    let headings = [(Verb::Adds, "Added"), (Verb::Changes, "Changed"), (Verb::Removes, "Removed")];
    let body: String = headings.into_iter().filter_map(section).collect();
    format!(
        "# {}, since {}\n{}",
        title(new),
        title(old),
        if body.is_empty() { "\nNo rule has changed.\n" } else { &body }
    )
}

fn header_changes(old: &Layer, new: &Layer) -> impl Iterator<Item = (Verb, String)> {
    let fields = [
        ("system", "its system"),
        ("requires", "what it requires"),
        ("author", "its author"),
        ("licence", "its licence"),
    ];
    fields.into_iter().filter_map(move |(field, what)| {
        let [from, to] = [old, new].map(|pack| {
            let all = pack
                .header()
                .iter()
                .flat_map(|it| it.fields(field))
                .map(|it| it.unquoted().text().to_owned())
                .join(", ");
            if all.is_empty() { "nothing".to_owned() } else { all }
        });
        (from != to).then(|| (Verb::Changes, format!("{what}, from {from} to {to}")))
    })
}

/// Script files go by their own names, since the two versions lie in different places.
fn script_changes(old: &Layer, new: &Layer) -> impl Iterator<Item = (Verb, String)> {
    let [old, new] = [old, new].map(|pack| {
        let name = |file: &Source| file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        pack.scripts.iter().map(|file| (name(file), file.text.split_whitespace().join(" "))).sorted().collect_vec()
    });
    old.into_iter().merge_join_by(new, |a, b| a.0.cmp(&b.0)).filter_map(|pair| {
        let (verb, name) = match pair {
            EitherOrBoth::Both(old, new) => (old != new).then_some((Verb::Changes, new.0))?,
            EitherOrBoth::Left(old) => (Verb::Removes, old.0),
            EitherOrBoth::Right(new) => (Verb::Adds, new.0),
        };
        Some((verb, format!("the script {name}")))
    })
}
