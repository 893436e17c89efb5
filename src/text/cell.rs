//! Text in a spreadsheet's cell, where a name such as `=A1` would be run as a formula unless a `'` comes first.

fn is_a_formula(words: &str) -> bool {
    words.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

pub fn to_cell(words: &str) -> String {
    if is_a_formula(words) && words.parse::<i64>().is_err() { format!("'{words}") } else { words.to_owned() }
}

pub fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_a_formula(rest)).unwrap_or(cell)
}
