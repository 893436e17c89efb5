//! Beginning an action, and giving it its values.

use std::rc::Rc;

use super::action::Action;
use super::activity::Mode;
use super::halt::{ScriptResult, fail};
use super::handles::ActionId;
use super::host::Cx;
use crate::record::{Contribution, MoveUse};
use crate::ruleset::{Holder, Modifier, Ruleset, ThingId, Use};

const MOST_KEYWORDS: usize = 200;

impl Cx<'_> {
    /// Begins an action that is really played, and not only weighed.
    pub fn play(&self, action: Action) -> ScriptResult<ActionId> {
        let mut world = self.world_mut();
        if !world.activity.is_looking()
            && let Some(stats) = world.observers.stats()
        {
            let played = |thing: ThingId| MoveUse { seat: action.actor, thing, uses: 1, damage: 0 };
            stats.moves.push(played(action.thing));
            stats.moves.extend(action.via.map(played));
        }
        let is_in_view = action.card.is_some() && matches!(world.activity.mode(), Mode::Play);
        drop(world);
        let id = self.begin(action)?;
        if is_in_view {
            self.show_played(id);
        }
        Ok(id)
    }

    #[inline]
    pub fn begin(&self, action: Action) -> ScriptResult<ActionId> {
        let id = self.world_mut().scratch.add_action(action)?;
        self.start_part(id);
        Ok(id)
    }

    /// Gives a copy of an action a handle, with its values as they are.
    pub fn begin_copy(&self, copy: Action, original: ActionId) -> ScriptResult<ActionId> {
        let id = self.world_mut().scratch.add_action(copy)?;
        self.if_tracing(|| {
            let rules = self.rules();
            let cause = format!("as {} had it", self.action(original).name(&rules));
            for value in rules.values_of(Holder::Action).filter(|&value| !rules.values[value].is_flag) {
                let number = self.action(id).value(&rules, value);
                let step = Contribution { cause: cause.clone(), ..self.contribution(number) };
                self.record(self.subject(id), value, [0, number], vec![step], None);
            }
        });
        Ok(id)
    }

    /// Starts the action's values afresh, with the modifiers of the current part's keywords.
    pub fn start_part(&self, id: ActionId) {
        let rules = self.rules();
        let (uses, part) = {
            let action = &mut self.world_mut().scratch[id];
            for def in rules.values.iter().filter(|def| def.holder == Holder::Action) {
                let start = def
                    .written_on(&rules[action.thing])
                    .or_else(|| def.start.map(|start| start.resolve(|other| action.value(&rules, other))))
                    .unwrap_or(0);
                match action.values.get_mut(def.slot) {
                    Some(_) if def.kept => {}
                    Some(value) => *value = start,
                    None => action.values.push(start),
                }
            }
            (action.uses.clone(), action.part)
        };
        self.if_tracing(|| self.record_start(&rules, id));
        self.apply_modifiers(&rules, id, uses.iter().filter(|used| used.part.is_none_or(|it| it == part)));
    }

    /// Notes the values that the thing played gives in its own fields.
    fn record_start(&self, rules: &Ruleset, id: ActionId) {
        let action = self.action(id).clone();
        for value in rules.values_of(Holder::Action).filter(|&value| action.part == 0 || !rules.values[value].kept) {
            if let Some(origin) = rules.values[value].origin_on(&rules[action.thing]) {
                let number = action.value(rules, value);
                let step = Contribution { amount: number, cause: action.name(rules), origin: Some(origin.clone()) };
                self.record(self.subject(id), value, [0, number], vec![step], None);
            }
        }
    }

    fn apply_modifiers<'a>(&self, rules: &Ruleset, id: ActionId, uses: impl Iterator<Item = &'a Rc<Use>>) {
        for used in uses {
            for &Modifier { value, amount, .. } in
                used.modifiers.iter().filter(|it| rules.values[it.value].holder == Holder::Action)
            {
                let before = self.action(id).value(rules, value);
                let after = self.world_mut().scratch[id].set_value(rules, value, before.saturating_add(amount));
                self.if_tracing(|| {
                    let step =
                        Contribution { amount, cause: used.span.text().into(), origin: Some(used.origin().clone()) };
                    self.record(self.subject(id), value, [before, after], vec![step], None);
                });
            }
        }
    }

    pub fn add_keywords(&self, id: ActionId, added: &[Rc<Use>]) -> ScriptResult<()> {
        {
            let mut action = self.action_mut(id)?;
            if action.uses.len() > MOST_KEYWORDS {
                return fail(format!("an action has at most {MOST_KEYWORDS} keywords"));
            }
            let here = |used: &Rc<Use>| match used.part {
                Some(part) if part != action.part => Rc::new(Use { part: Some(action.part), ..Use::clone(used) }),
                _ => used.clone(),
            };
            action.uses = action.uses.iter().cloned().chain(added.iter().map(here)).collect();
        }
        self.apply_modifiers(&self.rules(), id, added.iter());
        Ok(())
    }
}
