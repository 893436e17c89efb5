//! The match as the person at the screen may see it, worked out from the system's declarations.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::game::Match;
use crate::prompt::{Prompt, Sight};
use crate::record::{Alternative, Choice};
use crate::report;
use crate::ruleset::{Cost, Ruleset, ThingId};
use crate::session::{Moment, Player, Session};
use crate::sheet::preview;
use crate::state::{FighterView, Gauge, Place, Seat, State, StatusView, ZoneView};
use crate::text::{Problem, Problems, Span, capitalised, listed, printable};

/// More would make the page slow. `log` at the console has them all.
const MOST_LINES: usize = 3000;

pub fn board(prompt: &Prompt) -> Option<Value> {
    let (session, Sight { viewer, next_player, shows_choice }) = (&prompt.session, prompt.sight());
    let fight = session.fight().ok()?;
    let (state, rules) = (fight.state(), &fight.game.rules);
    let view = state.view(viewer);
    let fighter = |(seat, it): (Seat, &FighterView)| {
        let bot = if let Player::Bot(name) = session.player(seat) { Some(name) } else { None };
        let is_deciding = fight.pending().is_some_and(|choice| choice.seat == seat);
        json!({ "name": it.name, "side": it.side, "is_out": it.out, "bot": bot, "is_deciding": is_deciding,
                "place": place(rules, seat, &it.place) })
    };
    let map = fight.picture(viewer).unwrap_or_else(|problem| vec![problem.message]);
    Some(json!({
        "turn": view.turn,
        "seed": fight.setup.seed.to_string(),
        "is_task": fight.setup.task.is_some(),
        "fighters": state.fighters().zip(&view.fighters).map(fighter).collect_vec(),
        "table": place(rules, state.table(), &view.table),
        "suits": preview::suit_marks(rules),
        "map": map.iter().map(|line| printable(line)).collect_vec(),
        "log": log(session),
        "next_player": next_player.map(|seat| state.name(seat)),
        "waits_for_bot": matches!(session.to_decide(), Some(Player::Bot(_))),
        "choice": fight.pending().filter(|_| shows_choice).map(|it| choice(fight, it)),
        "verdict": report::verdict(fight).map(|line| line.text),
        "can_undo": prompt.before_last_move().is_ok(),
    }))
}

/// The latest lines, by moment, with the working of each moment's numbers.
fn log(session: &Session) -> Vec<Value> {
    let mut room = MOST_LINES;
    let entry = |(moment, why): (&Moment, String)| {
        let latest = &moment.news.log[moment.news.log.len().saturating_sub(room)..];
        room -= latest.len();
        let lines = latest.iter().map(|it| json!({ "text": it.text, "is_heading": it.is_heading })).collect_vec();
        (!lines.is_empty()).then(|| json!({ "lines": lines, "why": why }))
    };
    let latest_first = session.history().iter().zip(report::why_each_moment(session)).rev().filter_map(entry);
    latest_first.collect_vec().into_iter().rev().collect()
}

fn about(rules: &Ruleset, kind: &str, name: &str) -> String {
    rules.find(kind, name).map(|thing| rules.about(thing)).unwrap_or_default()
}

fn place(rules: &Ruleset, seat: Seat, place: &Place) -> Value {
    let gauge = |it: &Gauge| json!({ "name": it.name, "value": it.value, "out_of": it.out_of, "is_flag": it.is_flag });
    let status = |it: &StatusView| json!({ "name": it.name, "stacks": it.stacks, "turns": it.turns, "about": about(rules, "status", &it.name) });
    let zones = rules.zones.iter().filter_map(|def| {
        let name = rules.name(def.thing);
        Some(zone(rules, name, def.pays, place.zones.get(name)?))
    });
    json!({
        "seat": seat.0,
        "gauges": place.gauges.iter().filter(|it| !it.is_flag || it.value != 0).map(gauge).collect_vec(),
        "statuses": place.statuses.iter().map(status).collect_vec(),
        "zones": zones.collect_vec(),
    })
}

fn zone(rules: &Ruleset, name: &str, is_hand: bool, zone: &ZoneView) -> Value {
    let known = zone.top.iter().flatten().chain(&zone.known).chain(zone.bottom.iter().flatten());
    let seen = zone.cards.as_ref().map_or_else(|| known.collect_vec(), |cards| cards.iter().collect());
    let cards = seen.into_iter().map(|label| card(rules, label)).collect_vec();
    json!({ "name": name, "about": about(rules, "zone", name), "size": zone.size, "is_hand": is_hand, "cards": cards })
}

/// A counted card goes by its suit's letter, and any other by its name.
fn card(rules: &Ruleset, label: &str) -> Value {
    let suit = rules.suits.iter().position(|suit| suit.letter == label);
    let named = rules.card_kind().and_then(|kind| rules.matching(kind, label).first().copied());
    json!({ "label": label, "suit": suit, "about": named.map(|it| report::summary(rules, it)).unwrap_or_default() })
}

fn choice(fight: &Match, choice: &Choice) -> Value {
    let (state, rules) = (fight.state(), &fight.game.rules);
    // A cost that is more than cards is left in words.
    let pips = |words: &str| {
        let cost = Cost::read(&Span::loose("", words), &rules.suits).ok();
        cost.iter().flat_map(|cost| cost.iter()).collect_vec()
    };
    let is_own = |thing: ThingId| rules[thing].owner.is_some_and(|owner| rules.is_a(owner, "fighter"));
    let option = |it: &Alternative| {
        let suit = rules.suits.iter().position(|suit| choice.is_cards && suit.letter == it.label);
        json!({ "label": it.label, "cost": it.cost, "pips": pips(&it.cost), "about": it.about, "suit": suit,
                "is_own": it.thing.is_some_and(is_own) })
    };
    let offered = |thing: ThingId| choice.options.iter().any(|it| it.thing == Some(thing));
    let unavailable = choice.obstacles.iter().filter(|(thing, _)| !offered(*thing)).unique_by(|(thing, _)| *thing);
    let unavailable = unavailable.map(|(thing, reason)| {
        let cost = Some(rules.cost(*thing)).filter(|it| it.size() > 0).map(|it| it.show(&rules.suits));
        let cost = cost.unwrap_or_default();
        json!({ "label": rules.name(*thing), "pips": pips(&cost), "cost": cost, "reason": reason,
                "is_own": is_own(*thing) })
    });
    json!({
        "fighter": (choice.seat != state.table()).then(|| state.name(choice.seat)),
        "prompt": choice.prompt,
        "against": choice.against,
        "shape": choice.shape,
        "options": choice.options.iter().map(option).collect_vec(),
        "unavailable": unavailable.collect_vec(),
        "conversions": conversions(state, choice.seat),
        "default": choice.default,
        "die": choice.die.as_ref().map(|die| json!({ "name": die.name, "sides": die.sides, "faces": die.faces })),
    })
}

/// Why a move may be on offer though the hand seems to lack its cards.
fn conversions(state: &State, seat: Seat) -> Vec<String> {
    let suits = |set: u32| {
        let named = state.rules.suits.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        if set == u32::MAX { "any card".into() } else { listed(named.map(|(_, suit)| &suit.name), "or") }
    };
    let words = |(from, to, left): (u32, u32, Option<u16>)| {
        let limit = left.map(|left| if left == 1 { " once".into() } else { format!(" {left} times") });
        format!("{} can pay as {}{}.", capitalised(&suits(from)), suits(to), limit.unwrap_or_default())
    };
    if seat == state.table() { Vec::new() } else { state.purse(seat).conversions().map(words).unique().collect() }
}

/// The keywords on the moves that the person at the screen is offered, each with what it means.
pub fn meanings(prompt: &Prompt) -> Result<Vec<(String, String)>, Problems> {
    let fight = prompt.session.fight()?;
    let options = fight.pending().filter(|_| prompt.sight().shows_choice).into_iter().flat_map(|it| &it.options);
    preview::keyword_meanings(&fight.game, &options.filter_map(|it| it.thing).collect_vec())
}

/// How one of the numbers on the board came to be as it is.
pub fn why(prompt: &Prompt, seat: Seat, name: &str) -> Result<String, Problem> {
    let (session, state) = (&prompt.session, prompt.session.fight()?.state());
    let (rules, view) = (&state.rules, state.view(prompt.sight().viewer));
    let (seat, place) = view.fighters.get(seat.0).map_or((state.table(), &view.table), |it| (seat, &it.place));
    let gauge = place.gauges.iter().find(|it| it.name == name).ok_or_else(|| Problem::not_found("value", name))?;
    match rules.find("value", name).filter(|&it| rules.values[rules[it].index].holder.is_seated()) {
        Some(value) => Ok(report::why_value(session, seat, rules[value].index)? + "\n" + rules.about(value).as_str()),
        None => report::why_item(session, seat, gauge),
    }
}
