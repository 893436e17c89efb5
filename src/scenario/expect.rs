//! The steps that can fail a scenario.

use itertools::Itertools;

use crate::game::{Game, Match};
use crate::record::{Fact, Severity};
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
        Some(reason) if !holds_words(&actual, &reason) => Err(mismatch(&reason, &format!("\"{actual}\""))),
        _ => Ok(()),
    }
}

pub fn logged(session: &Session, words: &Span, wanted: bool) -> Result<(), Problems> {
    session.fight()?;
    match session.log().map(|line| &line.text).find(|line| holds_words(line, words)) {
        Some(line) if !wanted => {
            Err(Problem::new("expected this not to be in the log").at(words, format!("but it has \"{line}\"")).into())
        }
        None if wanted => Err(Problem::new("expected this to be in the log").at(words, "no line holds it").into()),
        _ => Ok(()),
    }
}

fn holds_words(text: &str, words: &Span) -> bool {
    text.to_lowercase().contains(&words.unquoted().text().to_lowercase())
}

pub fn failure(result: Result<(), Problems>, attempt: &Span, words: &Span) -> Result<(), Problems> {
    let Err(problems) = result else {
        return Err(Problem::new("expected this to be refused").at(attempt, "but it was done").into());
    };
    let message = problems.iter().map(|problem| &problem.message).join("; ");
    if holds_words(&message, words) { Ok(()) } else { Err(mismatch(words, &format!("\"{message}\""))) }
}

pub fn found(game: &Game, words: &Span, wanted: bool) -> Result<(), Problems> {
    let findings = game.inspect_all()?;
    let told = findings.iter().map(|it| {
        let severity = if it.severity == Severity::Fault { " (fault)" } else { "" };
        format!("{}: {}{severity}", game.rules.name(it.thing), it.text)
    });
    let told = told.collect_vec();
    match told.iter().find(|text| holds_words(text, words)) {
        Some(text) if !wanted => {
            Err(Problem::new("expected no such finding").at(words, format!("but there is \"{text}\"")).into())
        }
        None if wanted => Err(Problem::new("expected this finding")
            .at(words, "none holds these words")
            .help(told.iter().rev().take(12).rev().join("\n"))
            .into()),
        _ => Ok(()),
    }
}

pub fn pictured(fight: &Match, words: &Span) -> Result<(), Problems> {
    let picture = fight.picture(None)?.join("\n");
    if holds_words(&picture, words) {
        Ok(())
    } else {
        Err(Problem::new("expected this under the board").at(words, "no line holds it").help(picture).into())
    }
}
