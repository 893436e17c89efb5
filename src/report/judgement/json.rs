//! A judgement for a program. Rates run from 0 to 1.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Report;
use crate::lab::Estimate;
use crate::lab::judge::{Case, Showing};

impl Report<'_> {
    pub fn json(&self) -> Value {
        json!({
            "fighters": self.judgement.cases.iter().map(|case| self.fighter(case)).collect_vec(),
            "findings": self.findings(),
            "matches": self.matches(),
            "seed": self.judgement.seed,
            "interrupted": self.judgement.was_stopped,
            "command": self.command,
        })
    }

    fn fighter(&self, case: &Case) -> Value {
        let Estimate { value, low, high, .. } = case.telling().map_or(Estimate::share(0, 0), |it| it.rate);
        let by_bot = |(play, it): (&str, &Showing)| {
            json!({
                "bot": it.bots[0], "against": it.bots[1], "play": play.to_lowercase(),
                "win_rate": it.rate.value, "low": it.rate.low, "high": it.rate.high,
                "matches": it.tally.matches(), "draws": it.tally.count(None),
            })
        };
        json!({
            "name": self.rules().name(case.fighter), "verdict": case.ruling().words(),
            "win_rate": value, "low": low, "high": high,
            "by_bot": Self::sorts_of_play(case).map(by_bot).collect_vec(),
            "plan": self.plan(case), "replay": self.command_to_watch(self.typical_match(case)),
        })
    }
}
