//! What keeps a move off the pending menu.

use itertools::Itertools;

use super::play::Match;
use crate::ruleset::ThingId;
use crate::text::{Key, Problem, find_named, listed};

impl Match {
    /// The number and label under which the named move is on offer, if it is.
    pub fn option_named(&self, name: &str) -> Option<(usize, &str)> {
        let rules = &self.game.rules;
        let options = &self.pending()?.options;
        let names = options.iter().enumerate().flat_map(|(at, option)| {
            let own = option.thing.into_iter().flat_map(|id| [rules.name(id).to_owned(), rules.path(id)]);
            own.chain([option.label.clone()]).map(move |name| (at, name))
        });
        let at = find_named(name, names).ok()??;
        Some((at + 1, &options[at].label))
    }

    /// The reason that the named move cannot be played now. It is an error if it can.
    pub fn why_not(&self, name: &str) -> Result<String, Problem> {
        let (state, rules) = (self.state(), &self.game.rules);
        let choice = self.pending().ok_or_else(|| Problem::new("the match is over"))?;
        let is_a_move = |id: ThingId| !rules[id].uses.is_empty() || !rules[id].lines.is_empty();
        let playable =
            || rules.ids().filter(|&id| (!rules.is_core_kind(rules[id].kind) || rules.is_card(id)) && is_a_move(id));
        let named =
            Key::of(name).pick(playable().flat_map(|id| [(id, rules.name(id).to_owned()), (id, rules.path(id))]));
        let hand = state.paying_pile(choice.seat);
        let held = hand.into_iter().flat_map(|hand| state.stack(hand).iter()).map(|id| state.card(id).face.thing);
        let known = state.known(choice.seat).iter().copied().filter(|&id| !rules.is_card(id)).chain(held).collect_vec();
        if named.is_empty() {
            return Err(Problem::unknown(
                "move",
                name,
                known.iter().filter(|&&id| is_a_move(id)).map(|&id| rules.name(id)),
            ));
        }
        if let Some((number, label)) = self.option_named(name) {
            return Err(Problem::new(format!("{label} can be played: it is number {number}")));
        }
        let reasons = choice
            .obstacles
            .iter()
            .filter(|(thing, _)| named.contains(thing))
            .map(|(_, reason)| reason)
            .unique()
            .join("; ");
        let windows = |thing: &ThingId| rules.windows_of(*thing);
        let moments = named.iter().filter(|thing| known.contains(thing)).flat_map(windows).unique().map(|window| {
            Some(rules.about(window))
                .filter(|about| !about.is_empty())
                .unwrap_or_else(|| format!("as {}", rules.name(window)))
        });
        Ok(match moments.collect_vec() {
            _ if !reasons.is_empty() => reasons,
            _ if !named.iter().any(|thing| known.contains(thing)) => {
                let name = state.name(choice.seat);
                match hand.filter(|_| named.iter().any(|&thing| rules.is_card(thing))) {
                    Some(hand) => format!("it is not in {name}'s {}", rules.name(rules.zones[hand.zone].thing)),
                    None => format!("{name} does not know it"),
                }
            }
            moments if moments.is_empty() => "it is never played by itself".into(),
            moments => format!("not now: it is played {}", listed(moments, "or")),
        })
    }
}
