//! A tuning in words, and a fix as the lines of a pack.

use itertools::Itertools;

use super::Report;
use crate::bots::{Bot, BotName};
use crate::lab::Estimate;
use crate::lab::tune::{Check, Fix, Goal, Line, Quantity};
use crate::report::rates::{count, percent, points, rate};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{listed, printable};

const MOST_NAMED: usize = 8;

impl Report<'_> {
    pub(super) fn rules(&self) -> &Ruleset {
        &self.tuning.game.rules
    }

    /// Its `change` lines, each under a comment that gives the old value and its effect.
    pub fn declarations(&self, fix: &Fix) -> String {
        let line = |Line { text, was, effects }: &Line| {
            let effects = effects.iter().map(|(quantity, effect)| self.effect(quantity, *effect)).join(", ");
            format!("{}\n{text}\n", printable(&format!("// Was {was}. About {effects}.")))
        };
        let meant = |(thing, doubt): &(ThingId, String)| {
            let doubt = printable(doubt.split([':', '\n']).next().unwrap_or_default());
            format!(
                "// It is meant, though `check` would say: {doubt}.\nchange {} {{ quiet: yes }}\n",
                self.rules().title(*thing)
            )
        };
        fix.lines.iter().map(line).chain(fix.doubts.iter().map(meant)).join("\n")
    }

    /// The sort of play that a check was made under.
    pub(super) fn play<'c>(&self, check: &'c Check) -> &'c str {
        match BotName::read(self.rules(), &check.bot) {
            _ if self.tuning.is_for_both && check.bot == self.tuning.bot => "casual and skilled",
            _ if check.bot == Bot::usual_name(self.rules()) => "casual",
            Ok(BotName::Trained { .. }) => "skilled",
            _ => &check.bot,
        }
    }

    fn effect(&self, quantity: &Quantity, effect: f64) -> String {
        match quantity {
            Quantity::Length => format!("{effect:+.1} turns a match"),
            other => format!("{} points for {}", points(effect), self.label(other)),
        }
    }

    pub(super) fn label(&self, quantity: &Quantity) -> String {
        let rules = self.rules();
        match quantity {
            Quantity::Rate(fighter) => rules.name(*fighter).to_owned(),
            Quantity::MatchUp([one, other]) => format!("{} against {}", rules.name(*one), rules.name(*other)),
            Quantity::Length => "the length".into(),
            Quantity::Ending(name) => format!("ending in {name}"),
            Quantity::FirstTurn => "the first turn".into(),
        }
    }

    pub(super) fn amount(goal: &Goal, value: f64) -> String {
        if goal.quantity == Quantity::Length { format!("{value:.1}") } else { percent(value) }
    }

    pub(super) fn aim(goal: &Goal) -> String {
        let scale = if goal.quantity == Quantity::Length { 1.0 } else { 100.0 };
        [goal.band.low, goal.band.high].map(|end| (end * scale * 10.0).round() / 10.0).iter().join(" to ")
    }

    pub(super) fn opening(&self) -> String {
        let (it, system) = (self.tuning, self.rules().system_name());
        format!(
            "{} matches of {system}, tuning for {} bots, with seed {}. Rates are of the matches that someone won.",
            count(it.matches),
            it.bot,
            it.seed
        )
    }

    pub(super) fn size(fix: &Fix) -> String {
        format!("{} {}", fix.steps, if fix.steps == 1 { "step" } else { "steps" })
    }

    /// The goals that its fresh check under the tuned bots misses.
    pub(super) fn missed<'f>(&'f self, fix: &'f Fix) -> impl Iterator<Item = (&'f Goal, &'f Estimate)> {
        self.tuning
            .goals
            .iter()
            .zip(fix.checks.iter().take(1).flat_map(|it| &it.values))
            .filter(|(goal, it)| !goal.band.holds(it.value))
    }

    /// A mean can hide a wide gap.
    fn in_each_play(&self, fix: &Fix) -> impl Iterator<Item = String> {
        let won = |check: &Check| format!("{} in {} play", rate(check.values[0]), self.play(check));
        let rates = format!("They win {}.", listed(fix.checks_of_each_play().iter().map(won), "and"));
        let gap = "Nothing was found that brings both sorts of play near the aim, so this splits the difference. \
            It can be played as it is, but will favour some players over others.";
        let is_lone = self.tuning.goals.len() == 1;
        is_lone.then_some(rates).into_iter().chain((!fix.suits_both(&self.tuning.goals)).then(|| gap.to_owned()))
    }

    pub(super) fn conclusions(&self) -> Vec<String> {
        let (it, fix, rules) = (self.tuning, self.chosen, self.rules());
        let missed = self
            .missed(fix)
            .map(|(goal, it)| format!("{} is at {}", self.label(&goal.quantity), Self::amount(goal, it.value)))
            .collect_vec();
        let more = missed.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more are outside", more + 1));
        let mut lines = vec![match fix.is_reached() {
            _ if fix.checks.is_empty() => {
                format!("Stopped early. This is the best so far, in {}, and it has not been checked.", Self::size(fix))
            }
            true if fix.edits.is_empty() && it.is_for_both && !fix.suits_both(&it.goals) => {
                "Reached on average, with nothing changed.".into()
            }
            true if fix.edits.is_empty() => "Reached: nothing needs to change.".into(),
            true => format!("Reached in {}, and checked on fresh seeds.", Self::size(fix)),
            false if missed.is_empty() => "Not reached.".into(),
            false => format!(
                "Not reached: on fresh seeds {}.",
                listed(missed.into_iter().take(MOST_NAMED).chain(more), "and")
            ),
        }];
        for case in &fix.plans {
            let (name, Some(plan)) = (rules.name(case.fighter), case.tested_plan()) else { continue };
            if case.is_broken() {
                lines.push(format!(
                    "{name} is still broken: one plan wins {}, even once it is answered.",
                    rate(plan.rate)
                ));
            } else if it.was_broken.contains(&case.fighter) {
                lines.push(format!(
                    "{name} was broken, and is no longer: the best plan now found wins {}.",
                    rate(plan.rate)
                ));
            }
        }
        lines.extend(it.to_redesign.iter().map(|(fighter, part)| {
            format!(
                "Numbers cannot mend {}, as far as this search went. Redesign {part}, which is worth most to them.",
                rules.name(*fighter)
            )
        }));
        if !fix.is_reached() && !fix.checks.is_empty() && fix.edits.is_empty() && it.to_redesign.is_empty() {
            lines.push("No number that may be changed was found to help. `explain` shows what matters.".into());
        }
        if let [_, other] = fix.checks.as_slice()
            && fix.is_reached()
            && !other.holds(&it.goals)
        {
            let play = self.play(other);
            lines.push(match (&it.goals[..], &other.values[..]) {
                ([_], [won]) => {
                    let miss = if fix.suits_both(&it.goals) { "near" } else { "well outside" };
                    format!("In {play} play they win {}, which is {miss} the aim.", rate(*won))
                }
                _ => format!("In {play} play it is not all inside the aims. Tiers depend on play."),
            });
        }
        if it.is_for_both && fix.is_reached() {
            lines.extend(self.in_each_play(fix));
        }
        if fix.is_reached() && fix.plans.is_empty() {
            lines.push("It has not been tested for a plan that breaks it. `judge` does that.".into());
        }
        lines.iter().map(|line| printable(line)).collect()
    }
}
