//! The lines that keep a move off a menu.

use itertools::Itertools;

use super::occasion::Firing;
use super::prices::Shortfall;
use crate::ruleset::{Moment, Period};
use crate::runtime::halt::ScriptResult;
use crate::runtime::handles::ActionId;
use crate::runtime::host::Cx;
use crate::state::Carried;

/// It is only put into words for someone who asks.
pub enum Refusal {
    Unmet(Carried),
    Forbidden(Carried),
    UsedUp(Carried, Period),
    Unpaid(Shortfall),
}

impl Cx<'_> {
    /// The move's own conditions, limits and prices, in whichever part they are written.
    pub(super) fn gates(&self, id: ActionId) -> Vec<Carried> {
        let (rules, action) = (self.rules(), self.action(id));
        let of_keywords = action.uses.iter().flat_map(|used| &used.lines).map(|line| (action.thing, line));
        let own = action
            .via
            .into_iter()
            .chain([action.thing])
            .flat_map(|it| rules[it].lines.iter().map(move |line| (it, line)));
        let gates = of_keywords.chain(own).filter(|(_, line)| line.when.moment == Moment::Gate);
        gates.map(|(source, line)| Carried { bearer: action.actor, source, line: line.clone(), granted: 0 }).collect()
    }

    pub(in crate::runtime) fn refusal(&self, id: ActionId) -> ScriptResult<Option<Refusal>> {
        let answered = self.action(id).against.map(|against| self.of_move(Moment::Answerable, against));
        for mut occasion in [self.of_move(Moment::Listed, id)].into_iter().chain(answered) {
            for carried in self.hearers(&occasion)? {
                let line = &carried.line;
                let effects =
                    if self.is_met(&Firing::new(&carried, &mut occasion))? { &line.effects } else { &line.otherwise };
                if !effects.is_empty() {
                    return Ok(Some(Refusal::Forbidden(carried)));
                }
            }
        }
        let mut occasion = self.of_move(Moment::Gate, id);
        for carried in self.gates(id) {
            if let Some(period) = self.state().used_up(&carried) {
                return Ok(Some(Refusal::UsedUp(carried, period)));
            }
            if !self.is_met(&Firing::new(&carried, &mut occasion))? {
                return Ok(Some(Refusal::Unmet(carried)));
            }
        }
        let actor = self.action(id).actor;
        let shortfalls = self.dues_of_move(id)?.into_iter().map(|due| self.shortfall(actor, &due, Some(id)));
        Ok(shortfalls.flatten_ok().next().transpose()?.map(Refusal::Unpaid))
    }

    pub(in crate::runtime) fn word_refusal(&self, refusal: &Refusal) -> String {
        let quoted = |carried: &Carried| format!("\"{}\"", carried.line.text.text());
        match refusal {
            Refusal::Unmet(it) => format!("its rule says {}", quoted(it)),
            Refusal::Forbidden(it) => format!("{} says {}", self.rules().name(it.source), quoted(it)),
            Refusal::UsedUp(it, Period::OwnTurns(1)) => format!("it is ready again on your next turn ({})", quoted(it)),
            Refusal::UsedUp(it, Period::OwnTurns(turns)) => {
                format!("it is ready again in {turns} of your turns ({})", quoted(it))
            }
            Refusal::UsedUp(it, _) => format!("you have used it up ({})", quoted(it)),
            Refusal::Unpaid(shortfall) => self.word_shortfall(shortfall),
        }
    }
}
