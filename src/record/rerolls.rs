//! Which dice to roll again, as a person types it: `1 3`, `Fist, Boot`, `keep 2 Fist` or `reroll 1 1`.

use crate::text::{Key, Problem, Span, listed};

struct Picking<'a> {
    labels: &'a [&'a str],
    /// Whether a number is a face, and not a place in the list.
    means_faces: bool,
    picked: Vec<usize>,
}

/// The places of the dice to roll again. Each label is a face, perhaps with ` on ` and its die.
pub fn read_rerolls(labels: &[&str], typed: &str) -> Result<Vec<usize>, Problem> {
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let verb = ["keep", "reroll"].into_iter().find(|verb| first.eq_ignore_ascii_case(verb) && !rest.is_empty());
    let has_numbers = labels.iter().any(|label| face(label).parse::<i64>().is_ok());
    let mut picking = Picking { labels, means_faces: verb.is_some() && has_numbers, picked: Vec::new() };
    let typed = if verb.is_some() { rest.trim() } else { typed };
    match typed.to_lowercase().as_str() {
        "all" => picking.picked.extend(0..labels.len()),
        "none" | "no" => {}
        "0" if !picking.means_faces => {}
        _ => Span::loose("", typed).split(',').iter().try_for_each(|piece| picking.piece(piece))?,
    }
    Ok((0..labels.len()).filter(|at| picking.picked.contains(at) != (verb == Some("keep"))).collect())
}

fn face(label: &str) -> &str {
    label.rsplit_once(" on ").map_or(label, |(face, _)| face)
}

impl Picking<'_> {
    /// One die by all its words, or else several by a word each.
    fn piece(&mut self, piece: &Span) -> Result<(), Problem> {
        let whole = piece.unquoted();
        if (whole != *piece || whole.text().parse::<i64>().is_err()) && !self.showing(whole.text()).is_empty() {
            return self.take(whole.text(), 1);
        }
        let mut words = whole.text().split_whitespace().peekable();
        while let Some(word) = words.next() {
            let is_a_name = |word: &&str| word.parse::<i64>().is_err();
            match (word.parse::<usize>(), words.next_if(|next| !is_a_name(&word) && is_a_name(next))) {
                (Ok(count), Some(name)) => self.take(name, count)?,
                (Ok(number), None) if !self.means_faces => self.take_place(number)?,
                _ => self.take(word, 1)?,
            }
        }
        Ok(())
    }

    /// The dice that have a label or a face, or else the one symbol that it begins or is the plural of.
    fn showing(&self, name: &str) -> Vec<usize> {
        let (key, places) = (Key::of(name), 0..self.labels.len());
        let fitting =
            |fits: &dyn Fn(&str) -> bool| places.clone().filter(|&at| fits(self.labels[at])).collect::<Vec<_>>();
        let exact = fitting(&|label| key.is(label) || key.is(face(label)));
        if !exact.is_empty() || name.starts_with(|it: char| !it.is_alphabetic()) {
            return exact;
        }
        let plain = key.unaccented();
        let near = fitting(&|label| {
            let face = Key::of(face(label)).unaccented();
            face.as_str().starts_with(plain.as_str()) || plain.as_str().strip_suffix('s') == Some(face.as_str())
        });
        if near.iter().all(|&at| face(self.labels[at]) == face(self.labels[near[0]])) { near } else { Vec::new() }
    }

    fn take(&mut self, name: &str, count: usize) -> Result<(), Problem> {
        let showing = self.showing(name);
        let free: Vec<usize> = showing.iter().copied().filter(|at| !self.picked.contains(at)).take(count).collect();
        if free.len() < count {
            let message = match showing.len() {
                0 => format!("no die shows `{name}`"),
                1 => format!("only one die shows `{name}`"),
                some => format!("only {some} dice show `{name}`"),
            };
            return Err(Problem::new(message).help(format!("the dice show {}", listed(self.labels, "and"))));
        }
        self.picked.extend(free);
        Ok(())
    }

    fn take_place(&mut self, number: usize) -> Result<(), Problem> {
        let Some(at) = number.checked_sub(1).filter(|at| *at < self.labels.len() && !self.picked.contains(at)) else {
            return Err(Problem::new(format!("there is no die number {number} left to pick")).help(format!(
                "give each of the numbers 1 to {} at most once, or faces after `keep` or `reroll`",
                self.labels.len()
            )));
        };
        self.picked.push(at);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_go_by_place_by_face_or_by_what_is_kept() {
        let (symbols, numbers) =
            (["Fist", "Fist", "2 Fist", "High Kick", "Star"], ["1 on d6", "1 on d6", "3 on d6", "1 on d8"]);
        for (labels, typed, places) in [
            (&symbols[..], "1 5", &[0, 4][..]),
            (&symbols, "fist fist", &[0, 1]),
            (&symbols, "\"Fist\", \"2 Fist\"", &[0, 2]),
            (&symbols, "2 fists st", &[0, 1, 4]),
            (&symbols, "Keep high kick, star", &[0, 1, 2]),
            (&symbols, "keep 1 2", &[2, 3, 4]),
            (&symbols, "keep all", &[]),
            (&symbols, "reroll all", &[0, 1, 2, 3, 4]),
            (&numbers, "1 3", &[0, 2]),
            (&numbers, "reroll 1 1", &[0, 1]),
            (&numbers, "keep 3, 1 on d8", &[0, 1]),
        ] {
            assert_eq!(read_rerolls(labels, typed).as_deref(), Ok(places), "{typed}");
        }
        for typed in ["6", "1 1", "star star", "boot", "keep", "99999999999999999999 fist"] {
            assert!(read_rerolls(&symbols, typed).is_err(), "{typed}");
        }
    }
}
