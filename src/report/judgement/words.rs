//! Verdicts, plans and findings in a designer's words.

use itertools::Itertools;

use super::Report;
use crate::lab::judge::{Case, Finding, Habit, Habits, MANY_DRAWS, Ruling, Showing, findings};
use crate::record::Setup;
use crate::report::rates::{count, percent, rate};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{listed, listed_up_to};

const MOST_NAMED: usize = 12;
/// A move that is played more often than this in a match is a routine, and not a single blow.
const ROUTINE: f64 = 2.5;

impl Report<'_> {
    pub(super) fn rules(&self) -> &Ruleset {
        &self.judgement.game.rules
    }

    /// The worst verdict first, and then the highest rate.
    pub(super) fn ranking(&self) -> Vec<&Case> {
        let place = |case: &&Case| (case.ruling(), case.telling().map(|it| (-1e6 * it.rate.value) as i64));
        self.judgement.cases.iter().sorted_by_key(place).collect()
    }

    pub(super) fn matches(&self) -> u64 {
        self.judgement.cases.iter().flat_map(Case::showings).map(|it| it.tally.matches()).sum()
    }

    pub(super) fn opening(&self) -> String {
        let (system, seed, fighters) = (self.rules().system_name(), self.judgement.seed, self.judgement.cases.len());
        let many = (fighters > 1).then(|| format!(" Intervals allow for judging {fighters} fighters at once."));
        let stopped = self.judgement.was_stopped.then(|| " Stopped early.".to_owned());
        let rest = many.into_iter().chain(stopped).join("");
        format!(
            "{} matches of {system}, with seed {seed}. Rates are of the matches that someone won.{rest}",
            count(self.matches())
        )
    }

    pub(super) fn sorts_of_play(case: &Case) -> impl Iterator<Item = (&'static str, &Showing)> {
        let all = [
            ("Casual", &case.casual),
            ("Skilled", &case.skilled),
            ("Best plan", &case.plan),
            ("Plan, answered", &case.answered),
        ];
        all.into_iter().filter_map(|(label, showing)| Some((label, showing.as_ref()?)))
    }

    pub(super) fn verdict(&self, case: &Case) -> String {
        let (name, ruling) = (self.rules().name(case.fighter), case.ruling());
        let (Some(casual), Some(skilled), Some(plan)) = (&case.casual, &case.skilled, case.tested_plan()) else {
            return format!("{name}: unsure. It was stopped before the hunt for a plan was over.");
        };
        let both = format!("{} in casual play, and {} in skilled play", rate(casual.rate), rate(skilled.rate));
        let answered = format!("One plan wins {}, even once the foes have learned an answer.", rate(plan.rate));
        let trick =
            if case.has_strong_plan() { format!(" {answered}") } else { " No plan that breaks them was found.".into() };
        match ruling {
            Ruling::Broken if Ruling::of(casual.rate) == Ruling::TooStrong && casual.rate.value >= 0.9 => {
                format!(
                    "{name} is broken. {answered} It takes no skill: casual play wins {}.",
                    percent(casual.rate.value)
                )
            }
            Ruling::Broken => format!("{name} is broken. {answered} Casual play wins {}.", percent(casual.rate.value)),
            Ruling::DependsOnPlay => format!("{name} depends on play, and wins {both}.{trick}"),
            Ruling::Unsure => {
                format!(
                    "{name}: unsure. They win {both}, and their best plan {}. Too few matches were decided to say; raise -n.",
                    rate(plan.rate)
                )
            }
            _ => format!("{name} is {}, and wins {both}.{trick}", ruling.words()),
        }
    }

    /// What they do to win, in the play that the verdict rests on.
    pub(super) fn plan(&self, case: &Case) -> Vec<String> {
        let rules = self.rules();
        let Some(habits) = case.telling().and_then(|it| Habits::of(rules, case.fighter, &it.tally)) else {
            return Vec::new();
        };
        let (name, Habits { ending, turn, .. }) = (rules.name(case.fighter), &habits);
        let often = |it: &Habit| match it.times > ROUTINE {
            true => format!("{} about {:.0} times", rules.name(it.thing), it.times),
            false => rules.name(it.thing).to_owned(),
        };
        let (blow, routine): (Vec<_>, Vec<_>) =
            habits.moves.iter().partition(|it| Some(it.thing) == habits.finisher && it.times <= ROUTINE);
        let plays = match (listed(routine.into_iter().map(often), "and"), blow.first()) {
            (routine, None) if routine.is_empty() => "leans on no one move".to_owned(),
            (routine, Some(blow)) if routine.is_empty() => format!("goes for {}", rules.name(blow.thing)),
            (routine, Some(blow)) => format!("plays {routine} until they can finish with {}", rules.name(blow.thing)),
            (routine, None) => format!("plays {routine}"),
        };
        vec![format!("{name} {plays}, and mostly wins by turn {turn} ({ending}).")]
    }

    pub(super) fn typical_match(&self, case: &Case) -> Option<(Setup, [String; 2])> {
        let showing = case.telling()?;
        self.judgement.replay(case, showing, showing.tally.typical()?.number)
    }

    /// The first that stopped with an error.
    pub(super) fn failed_match(&self) -> Option<(Setup, [String; 2])> {
        let first =
            |case: &Case| case.showings().find_map(|it| self.judgement.replay(case, it, it.tally.failed.first()?.0));
        self.judgement.cases.iter().find_map(first)
    }

    pub(super) fn command_to_watch(&self, replay: Option<(Setup, [String; 2])>) -> Option<String> {
        replay.map(|(setup, bots)| (self.replay)(&setup, &bots))
    }

    pub(super) fn findings(&self) -> Vec<String> {
        findings(self.judgement).iter().map(|finding| self.finding(finding)).collect()
    }

    fn finding(&self, finding: &Finding) -> String {
        let rules = self.rules();
        let moves = |all: &[ThingId]| listed_up_to(MOST_NAMED, all.iter().map(|&it| rules.path(it)), "and");
        let judged = self.judgement.cases.iter().map(|case| rules.name(case.fighter));
        let place = if self.judgement.is_of_everyone() {
            String::new()
        } else {
            format!(" in the matches of {}", listed(judged, "and"))
        };
        match finding {
            Finding::Stalling { draws: [casual, skilled], turns } => format!(
                "{} pays{place}. Skilled matches last {:.0} turns and {} are drawn; casual ones last {:.0} and {} are drawn.",
                if skilled.value > MANY_DRAWS { "Stalling" } else { "Waiting" },
                turns[1],
                percent(skilled.value),
                turns[0],
                percent(casual.value)
            ),
            Finding::DrawingPlan { fighter, draws } => {
                format!(
                    "Stalling pays: the best plan for {} ends in a draw {} of the time.",
                    rules.name(*fighter),
                    rate(*draws)
                )
            }
            Finding::FirstTurn(won) => {
                let worth = if won.value > 0.5 { "an edge" } else { "a handicap" };
                format!("The first turn is {worth}{place}: in skilled play whoever has it wins {}.", rate(*won))
            }
            Finding::AlwaysRight(all) => {
                format!("Always right: skilled play takes {} nearly whenever it can.", moves(all))
            }
            Finding::NeverRight(all) => format!("Never right: skilled play nearly always passes over {}.", moves(all)),
            Finding::Failures { count, message } => {
                format!("{count} of the matches stopped with an error, and are left out: {message}")
            }
        }
    }
}
