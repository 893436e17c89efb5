//! The lines that keep a move off a menu.

use super::occasion::Firing;
use super::paying::Shortfall;
use crate::ruleset::{Moment, Period};
use crate::runtime::halt::ScriptResult;
use crate::runtime::handles::ActionId;
use crate::runtime::host::Cx;
use crate::state::Carried;

/// It is only put into words for someone who asks.
pub struct Refusal(Carried, Reason);

enum Reason {
    Unmet,
    Forbidden,
    UsedUp(Period),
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
                    return Ok(Some(Refusal(carried, Reason::Forbidden)));
                }
            }
        }
        let mut occasion = self.of_move(Moment::Gate, id);
        for carried in self.gates(id) {
            let used_up = self.state().used_up(&carried);
            let reason = match used_up {
                Some(period) => Some(Reason::UsedUp(period)),
                None if !self.is_met(&Firing::new(&carried, &mut occasion))? => Some(Reason::Unmet),
                None => self.shortfall(&Firing::new(&carried, &mut occasion))?.map(Reason::Unpaid),
            };
            if let Some(reason) = reason {
                return Ok(Some(Refusal(carried, reason)));
            }
        }
        Ok(None)
    }

    pub(in crate::runtime) fn word_refusal(&self, Refusal(carried, reason): &Refusal) -> String {
        let text = carried.line.text.text();
        match reason {
            Reason::Unmet => format!("its rule says \"{text}\""),
            Reason::Forbidden => format!("{} says \"{text}\"", self.rules().name(carried.source)),
            Reason::UsedUp(Period::OwnTurns(1)) => format!("it is ready again on your next turn (\"{text}\")"),
            Reason::UsedUp(Period::OwnTurns(turns)) => {
                format!("it is ready again in {turns} of your turns (\"{text}\")")
            }
            Reason::UsedUp(_) => format!("you have used it up (\"{text}\")"),
            Reason::Unpaid(shortfall) => self.word_shortfall(carried, shortfall),
        }
    }
}
