//! A judgement as a page.

use itertools::Itertools;

use super::Report;
use super::text::{HEADER, rows};
use crate::lab::judge::{Case, Ruling, Showing};
use crate::report::chart::{self, Row};
use crate::report::page::{Page, Section};
use crate::text::Problem;

const WHISKERS: &str = "Whiskers are 95% intervals. Red is too strong, and blue too weak.";

impl Report<'_> {
    pub fn html(&self) -> Result<String, Problem> {
        let (ranking, findings) = (self.ranking(), self.findings());
        let conclusions = match ranking[..] {
            [only] => [vec![self.verdict(only)], self.plan(only)].concat(),
            _ => self.summary_lines(),
        };
        let mut sections = Vec::new();
        if ranking.len() > 1 {
            sections.push(self.tiers("Casual play", |case| &case.casual)?);
            sections.push(self.tiers("Skilled play", |case| &case.skilled)?);
        }
        if !findings.is_empty() {
            sections.push(Section { lines: findings, code: self.failed_match(), ..Section::titled("About the game") });
        }
        for case in &ranking {
            sections.extend(self.case(case, ranking.len() > 1)?);
        }
        if let Some(skilled) = ranking.iter().find_map(|case| case.skilled.as_ref()).filter(|it| !it.curve.is_empty()) {
            sections.push(Section {
                chart: Some(chart::curves(&[("Against casual play".into(), &skilled.curve)])?),
                caption: "It tries poor moves on purpose while it learns, so it plays better than this afterwards.",
                ..Section::titled("How skilled play was learned")
            });
        }
        Page {
            rules: self.rules(),
            subject: "verdicts",
            opening: self.opening(),
            conclusions,
            sections,
            command: &self.command,
        }
        .html()
    }

    fn tiers(&self, title: &str, pick: fn(&Case) -> &Option<Showing>) -> Result<Section, Problem> {
        let rows = self
            .judgement
            .cases
            .iter()
            .filter_map(|case| Some(row(self.rules().name(case.fighter), pick(case).as_ref()?)));
        let rows = rows.sorted_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value)).collect_vec();
        Ok(Section { chart: rates_chart(&rows)?, caption: WHISKERS, ..Section::titled(title) })
    }

    fn case(&self, case: &Case, is_one_of_many: bool) -> Result<Vec<Section>, Problem> {
        let name = self.rules().name(case.fighter);
        let mut lines = if is_one_of_many { [vec![self.verdict(case)], self.plan(case)].concat() } else { Vec::new() };
        let code = self.typical_match(case);
        lines.extend(code.iter().map(|_| "To watch a typical match:".to_owned()));
        let chart = rates_chart(&Self::sorts_of_play(case).map(|(label, it)| row(label, it)).collect_vec())?;
        let verdict = Section {
            lines,
            code,
            chart,
            caption: WHISKERS,
            ..Section::titled(format!("{name}: {}", case.ruling().words()))
        };
        let trained = [("The plan, against skilled foes", &case.plan), ("The foes, against the plan", &case.answered)];
        let curves =
            trained.iter().filter_map(|(label, it)| Some((label.to_string(), &it.as_ref()?.curve[..]))).collect_vec();
        let learning = Section {
            chart: Some(chart::curves(&curves)?),
            caption: "A line that is still rising at its end means that more training might change the verdict.",
            ..Section::titled(format!("How {name}'s plan was learned"))
        };
        Ok([verdict.with_table(HEADER, rows(case))]
            .into_iter()
            .chain((!curves.is_empty()).then_some(learning))
            .collect())
    }
}

fn row(label: &str, showing: &Showing) -> Row {
    let is_clear = matches!(Ruling::of(showing.rate), Ruling::TooStrong | Ruling::TooWeak);
    Row { label: label.to_owned(), estimate: showing.rate, is_above: is_clear.then_some(showing.rate.value > 0.5) }
}

fn rates_chart(rows: &[Row]) -> Result<Option<String>, Problem> {
    (!rows.is_empty()).then(|| chart::intervals(rows, 0.5, 100.0, "Decided matches won, in percent")).transpose()
}
