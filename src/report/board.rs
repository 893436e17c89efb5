//! A position, a pending choice and a result.

use itertools::Itertools;
use serde_json::{Value, json};

use super::layout::{ACCENT, BAD, BOLD, DIM, GOOD, WARY, columns, paint, wrap};
use crate::engine::{Choice, Match, Shape};
use crate::session::Session;
use crate::state::{Gauge, Place, Seat, View};
use crate::text::Problem;

const BAR: i64 = 20;

pub fn board(view: &View) -> String {
    let row = |name: String, place: &Place| [name, place.gauges.first().map(gauge).unwrap_or_default(), details(place)];
    let mut rows = Vec::new();
    for fighter in &view.fighters {
        let name = if fighter.out { paint(DIM, format!("{} (out)", fighter.name)) } else { paint(BOLD, &fighter.name) };
        rows.push(row(name, &fighter.place));
    }
    let table = view
        .table
        .gauges
        .first()
        .map(gauge)
        .into_iter()
        .chain([details(&view.table)])
        .filter(|it| !it.is_empty())
        .join(", ");
    let mut text = columns("  ", &rows) + if table.is_empty() { String::new() } else { wrap("  ", &table) }.as_str();
    for fighter in &view.fighters {
        for (zone, cards) in fighter.place.zones.iter().filter_map(|(zone, it)| Some((zone, it.cards.as_ref()?))) {
            let cards = if cards.is_empty() { "empty".into() } else { paint(ACCENT, cards.join(" ")) };
            text += &wrap(&format!("  {}'s {zone}: ", fighter.name), &cards);
        }
    }
    text
}

fn gauge(gauge: &Gauge) -> String {
    let Gauge { name, value, .. } = gauge;
    match gauge.out_of.filter(|&most| most > 0) {
        Some(most) => {
            let filled = ((i128::from(*value.min(&most).max(&0)) * i128::from(BAR) + i128::from(most) - 1)
                / i128::from(most)) as usize;
            let colour = [BAD, WARY, GOOD, GOOD][filled.saturating_sub(1) * 4 / BAR as usize];
            format!(
                "{name} {}{} {value}/{most}",
                paint(colour, "█".repeat(filled)),
                paint(DIM, "░".repeat(BAR as usize - filled))
            )
        }
        None => brief(gauge),
    }
}

fn brief(gauge: &Gauge) -> String {
    match (gauge.is_flag, gauge.out_of) {
        (true, _) if gauge.value == 0 => String::new(),
        (true, _) => gauge.name.clone(),
        (false, Some(most)) => format!("{} {}/{most}", gauge.name, gauge.value),
        (false, None) => format!("{} {}", gauge.name, gauge.value),
    }
}

/// All but the first gauge, then the sizes of zones, then statuses.
fn details(place: &Place) -> String {
    let zones = place.zones.iter().map(|(name, zone)| paint(DIM, format!("{name} {}", zone.size)));
    let statuses = place.statuses.iter().map(|status| {
        let stacks = if status.stacks > 1 { format!(" x{}", status.stacks) } else { String::new() };
        let turns =
            status.turns.filter(|&turns| turns > 1).map(|turns| format!(" ({turns} turns)")).unwrap_or_default();
        paint(WARY, format!("{}{stacks}{turns}", status.name))
    });
    place.gauges.iter().skip(1).map(brief).chain(zones).chain(statuses).filter(|it| !it.is_empty()).join(", ")
}

pub fn choice_list(name: &str, choice: &Choice) -> String {
    let against = choice.against.as_ref().map(|action| format!(" ({action})")).unwrap_or_default();
    let heading = wrap("", &format!("{}{against}", paint(BOLD, format!("{name}: {}", choice.prompt))));
    let number = |at: usize| paint(ACCENT, format!("{:>2}", at + 1));
    let options = choice.options.iter().enumerate();
    let list = if choice.is_cards {
        wrap("  ", &options.map(|(at, card)| format!("{}:{}", paint(ACCENT, at + 1), card.label)).join("  "))
    } else {
        columns(
            "  ",
            &options
                .map(|(at, it)| [number(at), it.label.clone(), it.cost.clone(), paint(DIM, &it.about)])
                .collect_vec(),
        )
    };
    let advice = match choice.shape {
        Shape::One => String::new(),
        _ => {
            wrap("  ", &paint(DIM, format!("Give {}. `pass` gives: {}", choice.wanted(), choice.say(&choice.default))))
        }
    };
    format!("{heading}{list}{advice}")
}

pub fn match_json(session: &Session) -> Result<Value, Problem> {
    let fight = session.fight()?;
    let view = fight.state().view(None);
    Ok(json!({
        "winner": view.winner,
        "ending": view.ending,
        "turns": view.turn,
        "decisions": fight.decisions(),
        "seed": fight.setup.seed,
        "log": session.log().map(|line| &line.text).collect_vec(),
    }))
}

/// The position as `viewer` may see it, with the pending choice if it is theirs.
pub fn state_json(fight: &Match, viewer: Option<Seat>) -> Value {
    let (state, rules) = (fight.state(), &fight.game.rules);
    let mut json = json!(state.view(viewer));
    json["decisions"] = fight.decisions().into();
    json["options"] = rules
        .names("option")
        .zip(&rules.options)
        .map(|(name, (value, _))| (name, super::things::value_json(rules, value)))
        .collect();
    json["pending"] = json!(fight.pending().map(|choice| {
        let labels = viewer
            .is_none_or(|viewer| viewer == choice.seat)
            .then(|| choice.options.iter().map(|it| &it.label).collect_vec());
        json!({ "fighter": state.name(choice.seat), "prompt": (labels.is_some() || !choice.is_sealed).then_some(&choice.prompt), "options": labels })
    }));
    json
}
