//! A judgement as a page.

use itertools::Itertools;

use super::Report;
use super::text::{HEADER, rows};
use crate::lab::judge::{Case, FAIR_RATES, Ruling, Showing};
use crate::record::Setup;
use crate::report::chart::{Chart, Row};
use crate::report::page::{Action, Page, Section};

const SORTS_OF_PLAY: &str = "Casual bots take what looks best now, and skilled ones have learned the game. The best plan \
    is the strongest trick that was found, which may do worse than skilled play.";

impl Report<'_> {
    pub fn page(&self) -> Page {
        let (ranking, findings) = (self.ranking(), self.findings());
        let conclusions = match ranking[..] {
            [only] => [self.verdict(only)]
                .into_iter()
                .chain(by_skill(only))
                .chain(near_thing(only))
                .chain(self.plan(only))
                .collect(),
            _ => self.summary_lines(),
        };
        let mut sections = Vec::new();
        if ranking.len() > 1 {
            sections.push(self.tiers("Casual play", |case| &case.casual));
            sections.push(self.tiers("Skilled play", |case| &case.skilled));
        }
        sections.extend(ranking.iter().flat_map(|case| self.case(case, ranking.len() > 1)));
        if !findings.is_empty() {
            sections.push(
                self.with_match(Section { lines: findings, ..Section::titled("About the game") }, self.failed_match()),
            );
        }
        if let Some(skilled) = ranking.iter().find_map(|case| case.skilled.as_ref()).filter(|it| !it.curve.is_empty()) {
            sections.push(
                Section::titled("How skilled play was learned")
                    .with_chart(
                        Chart::curves([("Against casual play", &skilled.curve[..])]),
                        "It tries poor moves on purpose while it learns, so it plays better than this afterwards.",
                    )
                    .aside(),
            );
        }
        // The worst verdict comes first, and `Unsure` last.
        let mut doubtful = ranking.iter().map(|case| case.ruling()).filter(|&it| it != Ruling::Fair);
        let is_good = doubtful.next().map_or(Some(true), |worst| (worst != Ruling::Unsure).then_some(false));
        let page = Page::about(self.rules(), "verdicts", &self.command);
        Page { opening: self.opening(), conclusions, is_good, sections, ..page }
    }

    fn with_match(&self, section: Section, replay: Option<(Setup, [String; 2])>) -> Section {
        let Some((setup, bots)) = replay else { return section };
        let action = Some(Action::Watch { words: setup.words_to_replay(&bots) });
        Section { code: Some((self.replay)(&setup, &bots)), action, ..section }
    }

    fn tiers(&self, title: &str, pick: fn(&Case) -> &Option<Showing>) -> Section {
        let cases = self.judgement.cases.iter();
        let rows = cases.filter_map(|case| Some(row(self.rules().name(case.fighter), pick(case).as_ref()?)));
        let rows = rows.sorted_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
        Section::titled(title).with_chart(Chart::rates_in(FAIR_RATES, rows), key())
    }

    fn case(&self, case: &Case, is_one_of_many: bool) -> Vec<Section> {
        let (name, typical) = (self.rules().name(case.fighter), self.typical_match(case));
        let mut lines = if is_one_of_many { [vec![self.verdict(case)], self.plan(case)].concat() } else { Vec::new() };
        lines.extend(typical.iter().map(|_| "To watch a typical match:".to_owned()));
        let chart = Chart::rates_in(FAIR_RATES, Self::sorts_of_play(case).map(|(label, it)| row(label, it)));
        let verdict =
            Section { lines, is_folded: true, ..Section::titled(format!("{name}: {}", case.ruling().words())) }
                .with_chart(chart, format!("{} {SORTS_OF_PLAY}", key()))
                .with_table(HEADER, rows(case));
        let trained = [("The plan, against skilled foes", &case.plan), ("The foes, against the plan", &case.answered)];
        let curves = Chart::curves(trained.iter().filter_map(|(label, it)| Some((*label, &it.as_ref()?.curve[..]))));
        let learning = curves.map(|curves| {
            Section::titled(format!("How {name}'s plan was learned"))
                .with_chart(
                    Some(curves),
                    "A line that is still rising at its end means that more training might change the verdict.",
                )
                .aside()
        });
        [self.with_match(verdict, typical)].into_iter().chain(learning).collect()
    }
}

/// What "depends on play" comes to.
fn by_skill(case: &Case) -> Option<String> {
    let (casual, skilled) = (Ruling::of(case.casual.as_ref()?.rate), Ruling::of(case.skilled.as_ref()?.rate));
    let is_plain = case.ruling() == Ruling::DependsOnPlay && casual != skilled && casual.max(skilled) != Ruling::Unsure;
    is_plain.then(|| format!("They are {} between beginners, and {} between experts.", casual.words(), skilled.words()))
}

fn near_thing(case: &Case) -> Option<String> {
    let is_near = |it: &Showing| it.rate.low < FAIR_RATES[0] || it.rate.high > FAIR_RATES[1];
    let is_near = case.ruling() == Ruling::Fair && case.casual.iter().chain(&case.skilled).any(is_near);
    is_near.then(|| "It is a near thing: their true rate may be a little outside what is fair.".into())
}

fn key() -> String {
    let [low, high] = FAIR_RATES.map(|it| 100.0 * it);
    format!(
        "Green is fair, from {low:.0}% to {high:.0}%. Red is too strong, and blue too weak. Whiskers are 95% intervals."
    )
}

fn row(label: &str, showing: &Showing) -> Row {
    let is_clear = matches!(Ruling::of(showing.rate), Ruling::TooStrong | Ruling::TooWeak);
    Row { label: label.to_owned(), estimate: showing.rate, is_above: is_clear.then_some(showing.rate.value > 0.5) }
}
