//! A tuning as a page, for someone who does not read `change` lines.

use itertools::Itertools;

use super::Report;
use super::forms::is_a_rate;
use crate::lab::Estimate;
use crate::lab::judge::FAIR_RATES;
use crate::lab::tune::{Band, Check, Edit, Fix, Goal};
use crate::report::chart::{Chart, Row};
use crate::report::page::{Action, Page, Section};
use crate::ruleset::Ruleset;
use crate::text::{listed_up_to, printable};

const MOST_NAMED: usize = 4;

impl Report<'_> {
    pub fn page(&self) -> Page {
        let (tuning, mut conclusions) = (self.tuning, self.conclusions());
        if let Some(effect) = self.effect_of(self.chosen).filter(|_| self.chosen.is_reached()) {
            conclusions[0] = effect;
        }
        let mut sections = tuning.fixes.iter().enumerate().map(|(at, fix)| self.section(at, fix)).collect_vec();
        if tuning.goals.len() > 1 {
            let chart = self.chart(self.each_fighter(&tuning.before));
            sections.push(Section::titled("Before").with_chart(chart, self.key()));
        }
        let has_failed = !self.chosen.checks.is_empty() && !self.chosen.is_reached();
        let is_good = if has_failed { Some(false) } else { self.chosen.suits_both(&tuning.goals).then_some(true) };
        let page = Page::about(self.rules(), "tuning", &self.command);
        Page { opening: self.opening(), conclusions, is_good, sections, ..page }
    }

    fn section(&self, at: usize, fix: &Fix) -> Section {
        let (code, header) = (Some(self.declarations(fix)).filter(|it| !it.is_empty()), self.header(fix));
        let rows = match (&self.tuning.goals[..], &self.tuning.before[..]) {
            ([goal], [before]) => {
                let after = |it: &Check| self.row(format!("After, {}", self.play(it)), goal, it.values[0]);
                let before =
                    self.row(if self.tuning.is_for_both { "Before, mean" } else { "Before" }.into(), goal, *before);
                [before].into_iter().chain(fix.checks_of_each_play().iter().map(after)).collect()
            }
            _ => self.each_fighter(fix.checks.first().map_or(&[], |it| &it.values)),
        };
        let is_aside = !std::ptr::eq(fix, self.chosen);
        let title = match fix.edits.is_empty() || self.tuning.goals.len() > 1 {
            true => self.heading(at, fix),
            false => if is_aside { "Another fix" } else { "The fix" }.into(),
        };
        let effect = self.effect_of(fix).filter(|_| is_aside || !fix.is_reached());
        let lines = self.edits_in_words(fix).into_iter().chain(effect).collect();
        let is_folded = self.tuning.goals.len() == 1;
        let parts = fix.edits.iter().filter(|_| is_folded).map(|it| self.part(it).to_owned()).unique().collect();
        let action = code.is_some().then_some(Action::Adopt { parts });
        Section { lines, action, code, is_aside, is_folded, ..Section::titled(title) }
            .with_chart(self.chart(rows), self.key())
            .with_table(header.each_ref().map(String::as_str), self.rows(fix))
    }

    fn edits_in_words(&self, fix: &Fix) -> Vec<String> {
        let (before, after) = (self.rules(), &*fix.game.rules);
        let edit = |Edit { thing, field, address, from, to, .. }: &Edit| {
            let written = |rules: &Ruleset| {
                let same = rules.at_path(before.kind_name(*thing), &before.path(*thing)).into_iter();
                same.flat_map(|it| rules.entries(it, field)).map(|it| it.origin.text().to_owned()).collect_vec()
            };
            let (old, new) = (written(before), written(after));
            let only_in = |one: &[String], other: &[String]| one.iter().filter(|it| !other.contains(it)).join("; ");
            let name = if self.tuning.goals.len() == 1 { before.name(*thing).into() } else { before.path(*thing) };
            match Some([only_in(&old, &new), only_in(&new, &old)]).filter(|both| !both.contains(&String::new())) {
                Some([old, new]) => format!("{name}: change the {field} from {old} to {new}."),
                None => format!("Change {address} from {from} to {to}."),
            }
        };
        fix.edits.iter().map(edit).unique().map(|line| printable(&line)).collect()
    }

    /// The move or the field that an edit is to, as `--keep` would name it.
    fn part<'e>(&'e self, edit: &'e Edit) -> &'e str {
        if self.rules().is_a(edit.thing, "fighter") { &edit.field } else { self.rules().name(edit.thing) }
    }

    /// What a fix for one fighter touches, and what it comes to.
    fn effect_of(&self, fix: &Fix) -> Option<String> {
        let (rules, check) = (self.rules(), fix.checks.first().filter(|_| !fix.edits.is_empty())?);
        let ([goal], [before]) = (&self.tuning.goals[..], &self.tuning.before[..]) else { return None };
        let part =
            |it: &Edit| format!("{}{}", if rules.is_a(it.thing, "fighter") { "the " } else { "" }, self.part(it));
        let parts = listed_up_to(MOST_NAMED, fix.edits.iter().map(part).unique(), "and");
        let [was, now] = [before.value, check.values[0].value].map(|it| Self::amount(goal, it));
        let (name, play) = (self.label(&goal.quantity), self.play(check));
        let over = if self.tuning.is_for_both { "on average, over" } else { "in" };
        Some(printable(&format!("Changing {parts} takes {name} from {was} to {now} {over} {play} play.")))
    }

    fn each_fighter(&self, values: &[Estimate]) -> Vec<Row> {
        let rates = self.tuning.goals.iter().zip(values).filter(|(goal, _)| is_a_rate(goal));
        rates.map(|(goal, &estimate)| self.row(self.label(&goal.quantity), goal, estimate)).collect()
    }

    /// The rates that are shaded. Where only a mean is held to the aim, each sort of play need only be near it.
    fn wanted(&self, goal: &Goal) -> Band {
        if self.tuning.is_for_both && self.tuning.goals.len() == 1 { goal.band.widened() } else { goal.band }
    }

    fn wanted_rates(&self) -> Option<[f64; 2]> {
        self.tuning.goals.iter().find(|goal| is_a_rate(goal)).map(|goal| self.wanted(goal)).map(|it| [it.low, it.high])
    }

    fn row(&self, label: String, goal: &Goal, estimate: Estimate) -> Row {
        let band = self.wanted(goal);
        Row { label, estimate, is_above: (!band.holds(estimate.value)).then_some(estimate.value > band.high) }
    }

    fn chart(&self, rows: Vec<Row>) -> Option<Chart> {
        Chart::rates_in(self.wanted_rates()?, rows)
    }

    fn key(&self) -> String {
        let is_strict = self.wanted_rates().is_some_and(|[low, high]| FAIR_RATES[0] < low && high < FAIR_RATES[1]);
        let is_strict = is_strict && !self.tuning.is_for_both;
        let margin = if is_strict { ", which is narrower than what counts as fair, to leave a margin" } else { "" };
        format!("Green is the aim{margin}. A fix is measured in new matches. Whiskers are 95% intervals.")
    }
}
