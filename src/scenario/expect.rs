//! The steps that can fail a scenario.

use crate::engine::{Fact, Match};
use crate::session::Session;
use crate::state::Seat;
use crate::text::{Key, Problem, Problems, Span};

fn mismatch(written: &Span, actual: &str) -> Problems {
    Problem::new(format!("expected {}", written.text())).at(written, format!("but it is {actual}")).into()
}

pub fn fact(fight: &Match, written: &Span) -> Result<(), Problems> {
    let (state, choice) = (fight.state(), fight.pending());
    let (subject, wanted) = written.split_once("=").unwrap_or_else(|| (written.slice(0..0), written.clone()));
    let wanted = Key::of(wanted.unquoted().text());
    let actual = match Key::of(subject.text()).as_str() {
        "winner" => fight.outcome().and_then(|outcome| outcome.winner).map(|side| state.side_name(side)),
        "ending" => fight.outcome().map(|outcome| outcome.ending.clone()),
        "turn" => Some(state.turn.to_string()),
        "asked" => choice.map(|choice| state.name(choice.seat).to_owned()),
        "prompt" if choice.is_some_and(|choice| Key::of(&choice.prompt).as_str().contains(wanted.as_str())) => {
            return Ok(());
        }
        "prompt" => choice.map(|choice| choice.prompt.clone()),
        _ => {
            return Fact::read(state, written)?
                .contradiction(state)
                .map_or(Ok(()), |actual| Err(mismatch(written, &actual)));
        }
    };
    let actual = actual.unwrap_or_else(|| "none".into());
    if wanted.is(&actual) { Ok(()) } else { Err(mismatch(written, &actual)) }
}

pub fn script(fight: &Match, written: &Span, me: Seat) -> Result<(), Problems> {
    let value = |script: &Span| -> Result<String, Problems> {
        Ok(fight
            .peek(script, me)?
            .ok_or_else(|| Problem::new("a `check` cannot change the match").at(script, "use `run` for that"))?)
    };
    let result = value(written)?;
    if result == "yes" {
        return Ok(());
    }
    let left = written.split_once("==").and_then(|(left, _)| value(&left).ok());
    Err(mismatch(written, &left.unwrap_or(result)))
}

pub fn offered(fight: &Match, name: &Span) -> Result<(), Problems> {
    let name = &name.unquoted();
    match fight.option_named(name.text()) {
        Some(_) => Ok(()),
        None => {
            let reason = fight.why_not(name.text()).unwrap_or_else(|problem| problem.message);
            Err(Problem::new(format!("expected {} to be on offer", name.text())).at(name, reason).into())
        }
    }
}

pub fn refused(fight: &Match, written: &Span) -> Result<(), Problems> {
    let (name, reason) =
        written.split_once("=").map_or_else(|| (written.clone(), None), |(name, reason)| (name, Some(reason)));
    let actual =
        fight.why_not(name.unquoted().text()).map_err(|problem| problem.at(&name, "expected this to be refused"))?;
    match reason {
        Some(reason) if !actual.to_lowercase().contains(&reason.unquoted().text().to_lowercase()) => {
            Err(mismatch(&reason, &format!("\"{actual}\"")))
        }
        _ => Ok(()),
    }
}

pub fn logged(session: &Session, words: &Span, wanted: bool) -> Result<(), Problems> {
    session.fight()?;
    let text = words.unquoted().text().to_lowercase();
    match session.log().find(|line| line.to_lowercase().contains(&text)) {
        Some(line) if !wanted => {
            Err(Problem::new("expected this not to be in the log").at(words, format!("but it has \"{line}\"")).into())
        }
        None if wanted => Err(Problem::new("expected this to be in the log").at(words, "no line holds it").into()),
        _ => Ok(()),
    }
}
