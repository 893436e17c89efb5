//! A judgement for a terminal. The verdict comes last, where the eye is.

use itertools::Itertools;

use super::Report;
use crate::lab::judge::{Case, Ruling, Showing};
use crate::report::rates::{count, interval, percent};
use crate::report::{BOLD, DIM, paint, table, wrap};
use crate::text::{capitalised, listed, printable};

/// With more fighters than this, only the broken ones get a paragraph.
const MOST_IN_FULL: usize = 3;

impl Report<'_> {
    pub fn text(&self) -> String {
        let (ranking, findings) = (self.ranking(), self.findings());
        let is_brief = ranking.len() > MOST_IN_FULL;
        let rates = if let [only] = ranking[..] { rates_of_one(only) } else { self.rates_of_all() };
        let findings = findings.iter().map(|finding| wrap("- ", &printable(finding))).join("");
        let failure = self
            .command_to_watch(self.failed_match())
            .map(|command| typed("To see the first error:", &command))
            .unwrap_or_default();
        let in_full =
            ranking.iter().filter(|case| !is_brief || case.ruling() == Ruling::Broken).map(|case| self.paragraph(case));
        let parts = [wrap("", &self.opening()), rates, findings + failure.as_str()].into_iter().chain(in_full);
        parts.chain(is_brief.then(|| self.summary())).filter(|part| !part.is_empty()).join("\n")
    }

    fn rates_of_all(&self) -> String {
        let row = |case: &Case| {
            let all = [case.casual.as_ref(), case.skilled.as_ref(), case.tested_plan()];
            let [casual, skilled, plan] =
                all.map(|it| it.map(|it| format!("{} ±{:.0}", percent(it.rate.value), reach(it))).unwrap_or_default());
            [self.rules().name(case.fighter).to_owned(), casual, skilled, plan, case.ruling().words().to_owned()]
        };
        table(["Fighter", "Casual", "Skilled", "Best plan", ""], &[1, 2, 3], self.ranking().into_iter().map(row))
    }

    fn paragraph(&self, case: &Case) -> String {
        let plan = self.plan(case).iter().map(|line| wrap("  ", &printable(line))).join("");
        let replay = self
            .command_to_watch(self.typical_match(case))
            .map(|command| typed("To watch a typical match:", &command))
            .unwrap_or_default();
        [wrap("", &paint(BOLD, self.verdict(case))), plan, replay].concat()
    }

    fn summary(&self) -> String {
        let groups = self.summary_lines().iter().map(|line| wrap("", &paint(BOLD, line))).join("");
        groups + wrap("", &paint(DIM, "Name a fighter for their plan, and a match to watch.")).as_str()
    }

    pub(super) fn summary_lines(&self) -> Vec<String> {
        let line = |cases: &[&Case]| {
            let (verdict, names) =
                (cases[0].ruling().words(), cases.iter().map(|case| self.rules().name(case.fighter)));
            format!("{}: {}.", capitalised(verdict), listed(names, "and"))
        };
        self.ranking().chunk_by(|one, next| one.ruling() == next.ruling()).map(line).collect()
    }
}

/// The longer arm of an interval, in points.
fn reach(showing: &Showing) -> f64 {
    (100.0 * f64::max(showing.rate.high - showing.rate.value, showing.rate.value - showing.rate.low)).ceil()
}

pub(super) const HEADER: [&str; 5] = ["Play", "Wins", "95% interval", "Draws", "Bots"];

pub(super) fn rows(case: &Case) -> impl Iterator<Item = [String; 5]> {
    Report::sorts_of_play(case).map(|(label, it)| {
        [
            label.to_owned(),
            percent(it.rate.value),
            interval(it.rate),
            count(it.tally.count(None)),
            it.bots.iter().dedup().join(","),
        ]
    })
}

fn rates_of_one(case: &Case) -> String {
    table(HEADER, &[1, 2, 3], rows(case))
}

/// A command is not wrapped, so that it can be pasted.
fn typed(lead: &str, command: &str) -> String {
    format!("  {}\n{}\n", paint(DIM, lead), textwrap::indent(&printable(command), "    "))
}
