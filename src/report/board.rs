//! A position, a pending choice and a result.

use itertools::Itertools;
use serde_json::{Value, json};

use super::layout::{ACCENT, BAD, BOLD, DIM, GOOD, WARY, columns, paint, wrap};
use crate::game::Match;
use crate::record::{Choice, Shape};
use crate::session::Session;
use crate::state::{FighterView, Gauge, Place, Seat, View, ZoneView};
use crate::text::Problem;

const BAR: usize = 20;
/// Stands for a space at which a line must not break.
const TIE: &str = "\u{a0}";

pub fn board(view: &View) -> String {
    let row = |fighter: &FighterView| {
        let name = if fighter.out { paint(DIM, format!("{} (out)", fighter.name)) } else { paint(BOLD, &fighter.name) };
        [name, main_bar(&fighter.place).map(bar).unwrap_or_default(), details(&fighter.place)]
    };
    let table =
        main_bar(&view.table).map(bar).into_iter().chain([details(&view.table)]).filter(|it| !it.is_empty()).join(", ");
    let mut text = columns("  ", &view.fighters.iter().map(row).collect_vec());
    text += if table.is_empty() { String::new() } else { wrap("  ", &table) }.as_str();
    text = text.replace(TIE, " ");
    for fighter in &view.fighters {
        // A game of named cards has many zones, and the sizes above already tell which are empty.
        let has_named = fighter.place.zones.values().any(|zone| zone.is_named);
        let zones = fighter.place.zones.iter().filter(|(_, zone)| zone.size > 0 || !has_named);
        for (zone, cards) in zones.filter_map(|(zone, it)| Some((zone, contents(it)?))) {
            text += &wrap(&format!("  {}'s {zone}: ", fighter.name), &cards).replace(TIE, " ");
        }
    }
    for (zone, it) in view.table.zones.iter().filter(|(_, it)| it.is_named) {
        text.extend(contents(it).map(|cards| wrap(&format!("  {zone}: "), &cards).replace(TIE, " ")));
    }
    text
}

/// What the viewer knows of a zone's cards, if anything.
fn contents(zone: &ZoneView) -> Option<String> {
    let tallied = |names: &[String]| {
        let tally = |(count, name): (usize, &String)| if count > 1 { format!("{count} {name}") } else { name.clone() };
        names.iter().dedup_with_count().map(|it| paint(ACCENT, tally(it).replace(' ', TIE))).join(", ")
    };
    let in_order = |cards: &[Option<String>]| {
        let names = cards.iter().map(|it| it.as_deref().unwrap_or("?")).join(", ");
        if cards.iter().any(Option::is_some) { paint(ACCENT, names) } else { String::new() }
    };
    let unordered = match &zone.cards {
        Some(cards) if cards.is_empty() => return Some("empty".into()),
        Some(cards) if !zone.is_named => return Some(paint(ACCENT, cards.join(" "))),
        Some(cards) => ("", tallied(&cards[zone.top.len()..cards.len() - zone.bottom.len()])),
        None => ("holds ", tallied(&zone.known)),
    };
    let parts = [("on top ", in_order(&zone.top)), unordered, ("at the bottom ", in_order(&zone.bottom))];
    let parts = parts.iter().filter(|(_, cards)| !cards.is_empty()).map(|(place, cards)| format!("{place}{cards}"));
    Some(parts.format("; ").to_string()).filter(|text| !text.is_empty())
}

/// Only one bar fits on a line.
fn main_bar(place: &Place) -> Option<&Gauge> {
    place.gauges.iter().find(|gauge| gauge.out_of > Some(0))
}

fn bar(gauge: &Gauge) -> String {
    let (Gauge { name, value, .. }, most) = (gauge, gauge.out_of.unwrap_or(1));
    let filled = (u128::from(value.min(&most).max(&0).unsigned_abs()) * BAR as u128)
        .div_ceil(most.unsigned_abs().into()) as usize;
    let colour = [BAD, WARY, GOOD, GOOD][filled.saturating_sub(1) * 4 / BAR];
    format!("{name} {}{} {value}/{most}", paint(colour, "█".repeat(filled)), paint(DIM, "░".repeat(BAR - filled)))
}

fn brief(gauge: &Gauge) -> String {
    match (gauge.is_flag, gauge.out_of) {
        (true, _) if gauge.value == 0 => String::new(),
        (true, _) => gauge.name.clone(),
        (false, Some(most)) => format!("{} {}/{most}", gauge.name, gauge.value),
        (false, None) => format!("{} {}", gauge.name, gauge.value),
    }
}

/// All but the main bar, then the sizes of zones, then statuses.
fn details(place: &Place) -> String {
    let zones = place.zones.iter().map(|(name, zone)| paint(DIM, format!("{name} {}", zone.size)));
    let statuses = place.statuses.iter().map(|status| {
        let stacks = if status.stacks > 1 { format!(" x{}", status.stacks) } else { String::new() };
        let turns =
            status.turns.filter(|&turns| turns > 1).map(|turns| format!(" ({turns} turns)")).unwrap_or_default();
        paint(WARY, format!("{}{stacks}{turns}", status.name))
    });
    let gauges = place.gauges.iter().filter(|&gauge| Some(gauge) != main_bar(place)).map(brief);
    gauges.chain(zones).chain(statuses).filter(|it| !it.is_empty()).map(|it| it.replace(' ', TIE)).join(", ")
}

pub fn choice_list(name: Option<&str>, choice: &Choice) -> String {
    let against = choice.against.as_ref().map(|action| format!(" ({action})")).unwrap_or_default();
    let heading =
        wrap("", &format!("{}{against}", paint(BOLD, name.into_iter().chain([choice.prompt.as_str()]).join(": "))));
    if let Some(die) = &choice.die {
        return heading + wrap("  ", &paint(DIM, format!("Give {}. Enter rolls it.", die.wanted()))).as_str();
    }
    let number = |at: usize| paint(ACCENT, format!("{:>2}", at + 1));
    let options = choice.options.iter().enumerate();
    let list = if choice.is_cards || choice.is_dice {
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
        Shape::One => {
            let passed = choice.read("pass").unwrap_or_else(|_| choice.default.clone());
            wrap("  ", &paint(DIM, format!("`pass` gives: {}", choice.say(&passed))))
        }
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
        let is_shown = labels.is_some() || !choice.is_sealed;
        json!({
            "fighter": state.name(choice.seat),
            "id": is_shown.then_some(&choice.id),
            "prompt": is_shown.then_some(&choice.prompt),
            "option_ids": labels.is_some().then(|| choice.options.iter().map(|it| &it.id).collect_vec()),
            "options": labels,
        })
    }));
    json
}
