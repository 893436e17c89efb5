//! What `explain` found: for a terminal, a program and a browser.

use itertools::Itertools;
use serde_json::{Value, json};

use super::chart::{Chart, Row};
use super::page::{Page, Section};
use super::rates::{count, percent, points, rate};
use super::{BOLD, DIM, paint, table, wrap};
use crate::lab::Estimate;
use crate::lab::explain::{Explanation, Worth};
use crate::text::{listed, printable};

/// In characters, for the part that is worth most.
const LONGEST_BAR: f64 = 16.0;
const MOST_MATCH_UPS: usize = 3;
/// A part that is worth fewer points than this is no cause, however sure.
const SMALLEST_CAUSE: f64 = 0.03;
const HEADER: [&str; 5] = ["Part", "Kind", "Worth", "95% interval", ""];

pub struct Report<'a> {
    pub explanation: &'a Explanation,
    /// What to type to repeat it.
    pub command: String,
}

fn name(worth: &Worth) -> String {
    listed(worth.parts.iter().map(|part| printable(&part.name)), "and")
}

/// What the fighter gains by having it.
fn gain(worth: &Worth) -> Estimate {
    let Estimate { readings, value, low, high } = worth.difference;
    Estimate { readings, value: -value, low: -high, high: -low }
}

fn in_points(worth: &Worth) -> String {
    let Estimate { value, low, high, .. } = gain(worth);
    format!("{:.0} points ({:.0} to {:.0})", 100.0 * value, 100.0 * low + 0.0, 100.0 * high)
}

impl Report<'_> {
    pub fn text(&self) -> String {
        let largest = self.explanation.worths.first().map_or(0.0, |it| it.difference.value.abs()).max(0.1);
        let bar = |worth: &Worth| match (worth.is_real(), gain(worth).value) {
            (false, _) => paint(DIM, "noise"),
            (true, gain) => {
                if gain > 0.0 { "█" } else { "░" }.repeat((LONGEST_BAR * gain.abs() / largest).ceil() as usize)
            }
        };
        let parts = table(HEADER, &[2, 3], self.explanation.worths.iter().map(|it| row(it, bar(it))));
        let conclusions = self.conclusions().into_iter().enumerate();
        let conclusions =
            conclusions.map(|(at, line)| if at == 0 { wrap("", &paint(BOLD, line)) } else { wrap("  ", &line) });
        [wrap("", &self.opening()), parts, conclusions.collect()].join("\n")
    }

    pub fn page(&self) -> Page {
        let Explanation { game, worths, .. } = self.explanation;
        let charted = worths.iter().map(|it| Row {
            label: name(it),
            estimate: gain(it),
            is_above: it.is_real().then_some(gain(it).value > 0.0),
        });
        let rows = worths.iter().map(|it| row(it, if it.is_real() { "real" } else { "noise" }.into()));
        let chart = Chart::intervals(charted, 0.0, 100.0, "Worth, in points of win rate");
        let parts = Section::titled("What each part is worth")
            .with_chart(chart, "Whiskers are 95% intervals. Grey is only noise.")
            .with_table(HEADER, rows);
        let foes = self.explanation.match_ups().into_iter().map(|(foe, estimate)| Row {
            label: game.rules.name(foe).to_owned(),
            is_above: estimate.excludes(0.5).then_some(estimate.value > 0.5),
            estimate,
        });
        let match_ups = Section::titled("Match-ups")
            .with_chart(Chart::rates(foes), "Red is a foe whom they beat, and blue one who beats them.");
        Page {
            opening: self.opening(),
            conclusions: self.conclusions(),
            sections: vec![parts, match_ups],
            ..Page::about(&game.rules, game.rules.name(self.explanation.fighter), &self.command)
        }
    }

    pub fn json(&self) -> Value {
        let (it, rules) = (self.explanation, &self.explanation.game.rules);
        let part = |worth: &Worth| {
            let (Estimate { value, low, high, .. }, part) = (worth.difference, &worth.parts[0]);
            json!({ "name": name(worth), "kind": part.kind, "usual": part.usual, "difference": value, "low": low, "high": high, "real": worth.is_real() })
        };
        let match_up = |(foe, won): (_, Estimate)| json!({ "name": rules.name(foe), "win_rate": won.value, "low": won.low, "high": won.high });
        let won = it.whole.rate(1);
        json!({
            "name": rules.name(it.fighter), "win_rate": won.value, "low": won.low, "high": won.high,
            "parts": it.worths.iter().map(part).collect_vec(),
            "pairs": it.pairs.iter().map(part).collect_vec(),
            "rarely_affordable": it.rarely_affordable().into_iter().map(|(thing, _)| rules.name(thing)).collect_vec(),
            "match_ups": it.match_ups().into_iter().map(match_up).collect_vec(),
            "conclusions": self.conclusions(),
            "bots": it.bots, "matches": it.matches, "seed": it.seed, "interrupted": it.was_stopped, "command": self.command,
        })
    }

    fn opening(&self) -> String {
        let Explanation { game, bots, seed, matches, was_stopped, .. } = self.explanation;
        format!(
            "{} matches of {}, with {} bots and seed {seed}. A part's worth is the points of win rate that go when it does.{}",
            count(*matches),
            game.rules.system_name(),
            bots.iter().dedup().join(" against "),
            if *was_stopped { " Stopped early, so some parts were not tried." } else { "" }
        )
    }

    fn conclusions(&self) -> Vec<String> {
        let (it, rules) = (self.explanation, &self.explanation.game.rules);
        let (fighter, won) = (rules.name(it.fighter), it.whole.rate(1));
        let is_weak = won.value < 0.5;
        let cause = it.mainstay().filter(|it| gain(it).value >= SMALLEST_CAUSE).map(|worth| {
            let against = worth.parts[0].usual.iter().map(|usual| format!(" over the usual {usual}")).join("");
            let role = if won.low > 0.55 { "The main cause is" } else { "They lean most on" };
            format!("{role} {}, which is worth {}{against}.", name(worth), in_points(worth))
        });
        let cause =
            cause.or((!it.was_stopped).then(|| "No one part of theirs clearly matters.".into())).unwrap_or_default();
        let mut lines = vec![format!("{fighter} wins {}. {cause}", rate(won))];
        lines.extend(it.pairs.iter().map(|pair| {
            format!("{} stand in for each other: together they are worth {}.", name(pair), in_points(pair))
        }));
        let burdens = it.worths.iter().filter(|it| it.is_real() && it.difference.value >= SMALLEST_CAUSE);
        let burdens = burdens.map(|it| format!("{} ({})", name(it), points(gain(it).value))).collect_vec();
        lines.extend((!burdens.is_empty()).then(|| format!("Held back by {}.", listed(burdens, "and"))));
        let rare = it
            .rarely_affordable()
            .into_iter()
            .map(|(thing, share)| format!("{} ({:.0}%)", rules.name(thing), 100.0 * share))
            .collect_vec();
        lines.extend((is_weak && !rare.is_empty()).then(|| {
            format!("Rarely affordable, by the share of matches in which it is on offer: {}.", listed(rare, "and"))
        }));
        let hurtful =
            it.match_ups().into_iter().filter(|(_, won)| won.excludes(0.5) && won.value < 0.5).take(MOST_MATCH_UPS);
        let hurtful = hurtful.map(|(foe, won)| format!("{} ({})", rules.name(foe), percent(won.value))).collect_vec();
        lines.extend(
            (is_weak && !hurtful.is_empty()).then(|| format!("The worst match-ups are {}.", listed(hurtful, "and"))),
        );
        let needed = it.needed.iter().map(|part| &part.name).collect_vec();
        lines.extend(
            (!needed.is_empty())
                .then(|| format!("The rules do not play without {}, so that was not weighed.", listed(needed, "or"))),
        );
        lines.iter().map(|line| printable(line)).collect()
    }
}

fn row(worth: &Worth, remark: String) -> [String; 5] {
    let (Estimate { value, low, high, .. }, part) = (gain(worth), &worth.parts[0]);
    let kind = part.usual.as_ref().map_or_else(|| part.kind.clone(), |usual| format!("usually {usual}"));
    [name(worth), kind, points(value), format!("{} to {}", points(low), points(high)), remark]
}
