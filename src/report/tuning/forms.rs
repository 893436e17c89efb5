//! A tuning as text and as JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Report;
use crate::lab::Estimate;
use crate::lab::tune::{Edit, Fix, Goal, Quantity};
use crate::report::{BOLD, paint, table, wrap};
use crate::text::printable;

impl Report<'_> {
    pub fn text(&self) -> String {
        let fixes = self.tuning.fixes.iter().enumerate().map(|(at, fix)| {
            let header = self.header(fix);
            let rates = table(header.each_ref().map(String::as_str), &[2, 3, 4], self.rows(fix));
            let lines = textwrap::indent(&printable(&self.declarations(fix)), "  ");
            [wrap("", &paint(BOLD, self.heading(at, fix))), lines, rates]
                .into_iter()
                .filter(|it| !it.is_empty())
                .join("\n")
        });
        let conclusions = self.conclusions().into_iter().enumerate();
        let conclusions =
            conclusions.map(|(at, line)| if at == 0 { wrap("", &paint(BOLD, line)) } else { wrap("  ", &line) });
        [wrap("", &self.opening())].into_iter().chain(fixes).chain([conclusions.collect()]).join("\n")
    }

    pub fn json(&self) -> Value {
        let (it, rules) = (self.tuning, self.rules());
        let mut json = self.fix_json(self.chosen);
        json["before"] = self.rates_json(&it.before);
        json["fixes"] = it.fixes.iter().map(|fix| self.fix_json(fix)).collect();
        json["redesign"] = it
            .to_redesign
            .iter()
            .map(|(fighter, part)| json!({ "name": rules.name(*fighter), "part": part }))
            .collect();
        (json["matches"], json["seed"], json["bot"]) = (it.matches.into(), it.seed.into(), it.bot.as_str().into());
        (json["conclusions"], json["interrupted"]) = (self.conclusions().into(), it.was_stopped.into());
        json["command"] = self.command.as_str().into();
        json
    }

    fn fix_json(&self, fix: &Fix) -> Value {
        let edit = |Edit { thing, field, address, from, to, .. }: &Edit| json!({ "thing": self.rules().path(*thing), "kind": self.rules().kind_name(*thing), "field": field, "address": address, "from": from, "to": to });
        let aims = self.tuning.goals.iter().zip(fix.checks.iter().take(1).flat_map(|it| &it.values));
        let aims = aims.filter(|(goal, _)| !is_a_rate(goal)).map(|(goal, it)| {
            json!({ "name": self.label(&goal.quantity), "value": it.value, "low": it.low, "high": it.high, "reached": goal.band.holds(it.value) })
        });
        json!({
            "reached": fix.is_reached(),
            "steps": fix.steps,
            "edits": fix.edits.iter().map(edit).collect_vec(),
            "after": self.rates_json(fix.checks.first().map_or(&[], |it| &it.values)),
            "checks": fix.checks.iter().map(|it| json!({ "bot": it.bot, "fighters": self.rates_json(&it.values) })).collect_vec(),
            "aims": aims.collect_vec(),
        })
    }

    fn rates_json(&self, values: &[Estimate]) -> Value {
        let rates = self.tuning.goals.iter().zip(values).filter(|(goal, _)| is_a_rate(goal));
        rates.map(|(goal, it)| json!({ "name": self.label(&goal.quantity), "win_rate": it.value, "low": it.low, "high": it.high })).collect()
    }

    pub(super) fn heading(&self, at: usize, fix: &Fix) -> String {
        match self.tuning.fixes.len() {
            _ if fix.edits.is_empty() => "As it stands".into(),
            1 => format!("The fix, in {}", Self::size(fix)),
            _ => format!("Fix {}, in {}", at + 1, Self::size(fix)),
        }
    }

    pub(super) fn header(&self, fix: &Fix) -> [String; 6] {
        let bot =
            |at: usize| fix.checks_of_each_play().get(at).map(|it| format!("After, {}", it.bot)).unwrap_or_default();
        [String::new(), "Aim".into(), "Before".into(), bot(0), bot(1), String::new()]
    }

    /// Of the match-ups, only those that were or are outside their band.
    pub(super) fn rows(&self, fix: &Fix) -> Vec<[String; 6]> {
        let row = |(at, (goal, before)): (usize, (&Goal, &Estimate))| {
            let after = |check: usize| fix.checks_of_each_play().get(check).map(|it| it.values[at]);
            let is_missed = fix.checks.first().is_some_and(|it| !goal.band.holds(it.values[at].value));
            let is_dull = matches!(goal.quantity, Quantity::MatchUp(_)) && goal.band.holds(before.value) && !is_missed;
            let shown = |it: Option<Estimate>| {
                it.map(|it| format!("{} {}", Self::amount(goal, it.value), reach(goal, it))).unwrap_or_default()
            };
            let remark = if is_missed { "missed" } else { "" }.to_owned();
            (!is_dull).then(|| {
                [
                    self.label(&goal.quantity),
                    Self::aim(goal),
                    shown(Some(*before)),
                    shown(after(0)),
                    shown(after(1)),
                    remark,
                ]
            })
        };
        self.tuning.goals.iter().zip(&self.tuning.before).enumerate().filter_map(row).collect()
    }
}

pub(super) fn is_a_rate(goal: &Goal) -> bool {
    matches!(goal.quantity, Quantity::Rate(_))
}

fn reach(goal: &Goal, it: Estimate) -> String {
    let reach = f64::max(it.high - it.value, it.value - it.low);
    format!("±{:.1}", if goal.quantity == Quantity::Length { reach } else { 100.0 * reach })
}
