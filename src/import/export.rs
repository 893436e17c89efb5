//! Things as a table that `import` reads back.

use itertools::Itertools;

use super::columns::Columns;
use super::grid::Row;
use crate::ruleset::{Entry, Ruleset, ThingId, Type, Value};
use crate::text::{Problem, Problems, Span, to_cell};

/// A table holds one kind, with one kind of owner. That of the first thing is written, and a warning names the rest.
pub fn to_csv(rules: &Ruleset, things: &[ThingId], warnings: &mut Problems) -> Result<String, Problem> {
    let sort = |&id: &ThingId| (rules[id].kind, rules[id].owner.map(|owner| rules[owner].kind));
    let (kind, owner) = things.first().map(sort).ok_or_else(|| Problem::new("there is nothing to put in the table"))?;
    let (rows, others): (Vec<_>, Vec<_>) = things.iter().copied().unique().partition(|id| sort(id) == (kind, owner));
    for other in others.iter().map(sort).unique() {
        warnings.push(left_out(rules, other, others.iter().filter(|id| sort(id) == other).count()));
    }

    let defs = &rules.kinds[kind].fields;
    let is_used =
        |&field: &usize| defs[field].name != "printed" && rows.iter().any(|&id| !cell(rules, id, field).is_empty());
    let mut fields = (0..defs.len()).filter(is_used).collect_vec();
    // One column alone is not taken for a header.
    fields.extend(defs.iter().position(|def| def.name == "about").filter(|_| fields.is_empty() && owner.is_none()));
    let header = |name: &str| {
        let owner = owner.map(|owner| rules.kinds[owner].name.as_str());
        owner
            .into_iter()
            .chain([name])
            .chain(fields.iter().map(|&at| defs[at].name.as_str()))
            .map(str::to_owned)
            .collect()
    };
    // Where the columns fit several kinds, the heading of the names tells which.
    let is_read_rightly = |cells: &Vec<String>| {
        let row = Row { cells: cells.clone(), line: Span::loose("", "") };
        Columns::of(rules, &row, None, &mut Problems::default()).is_ok_and(|it| it.kind == kind)
    };
    let header =
        [header("name"), header(&rules.kinds[kind].name)].into_iter().find(is_read_rightly).unwrap_or(header("name"));
    let row = |&id: &ThingId| {
        let names = rules[id].owner.into_iter().chain([id]).map(|it| rules.name(it).to_owned());
        names.chain(fields.iter().map(|&field| cell(rules, id, field))).map(|it| to_cell(&it)).collect_vec()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = [header].into_iter().chain(rows.iter().map(row)).try_for_each(|cells| writer.write_record(cells));
    let bytes =
        written.ok().and_then(|()| writer.into_inner().ok()).ok_or_else(|| Problem::new("cannot lay out the table"))?;
    // Without a byte-order mark, Excel reads the file in the computer's own code page.
    Ok(format!("{}{}", if bytes.is_ascii() { "" } else { "\u{feff}" }, String::from_utf8_lossy(&bytes)))
}

/// All that is written for a field, in one cell. A default is left blank.
pub(super) fn cell(rules: &Ruleset, id: ThingId, field: usize) -> String {
    let (def, entries) = (&rules.kinds[rules[id].kind].fields[field], &rules[id].fields[field]);
    let joint = match def.holds {
        Type::Template => "; ",
        Type::Text if def.name != "also" => " ",
        _ => ", ",
    };
    let written = |entry: &Entry| match entry.value {
        Value::Text(_) | Value::Keywords { .. } => rules.show(&entry.value),
        _ => entry.origin.unquoted().text().to_owned(),
    };
    let is_given = entries.iter().any(|entry| !rules.is_default(id, &entry.origin));
    entries.iter().filter(|_| is_given).map(written).join(joint).split_whitespace().join(" ")
}

fn left_out(rules: &Ruleset, (kind, owner): (usize, Option<usize>), count: usize) -> Problem {
    let (kind, owner) = (&rules.kinds[kind].name, owner.map_or("none", |owner| &rules.kinds[owner].name));
    let place = if owner == "none" { String::new() } else { format!(" inside a {owner}") };
    Problem::new(format!("the table leaves out {count} of the kind {kind}{place}"))
        .help(format!("for a table of those: `kumite list {} {kind} --csv --inside {owner}`", rules.system_name()))
        .warning()
}
