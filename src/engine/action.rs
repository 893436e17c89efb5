//! An action: one playing of a thing. It lives for a step, and handlers can reshape it.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::host::{Cx, Res};
use super::world::Mode;
use super::{Step, Subject};
use crate::ruleset::{Condition, Cost, Holder, Ruleset, Shown, ThingId, Use};
use crate::state::Seat;

const MOST_ACTIONS: usize = 20_000;
const MOST_KEYWORDS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ActionId(pub usize);

#[derive(Debug, Clone)]
pub struct Action {
    pub actor: Seat,
    pub target: Seat,
    pub thing: ThingId,
    /// The thing that let the actor borrow it.
    pub via: Option<ThingId>,
    /// The action that it answers.
    pub against: Option<ActionId>,
    pub cost: Cost,
    pub uses: Rc<[Rc<Use>]>,
    pub part: usize,
    pub values: SmallVec<[i64; 8]>,
    /// Its place in the question that a bot is thinking about.
    pub option: Option<usize>,
}

impl Action {
    pub fn new(actor: Seat, target: Seat, thing: ThingId, cost: Cost, uses: Rc<[Rc<Use>]>) -> Self {
        Self {
            actor,
            target,
            thing,
            via: None,
            against: None,
            cost,
            uses,
            part: 0,
            values: SmallVec::new(),
            option: None,
        }
    }

    pub fn name(&self, rules: &Ruleset) -> String {
        let name = rules.name(self.thing);
        self.via.map_or_else(|| name.to_owned(), |via| format!("{name} ({})", rules.name(via)))
    }

    /// Its name, the values that players see, and the keywords that those do not already tell.
    pub fn describe(&self, rules: &Ruleset) -> String {
        let shown = rules.values.iter().filter(|def| def.holder == Holder::Action && def.shown != Shown::No);
        let numbers = shown
            .filter(|def| !def.is_flag && self.values[def.slot] != 0)
            .map(|def| format!("{} {}", rules.name(def.thing), self.values[def.slot]));
        let telling = self.current_uses().filter(|used| !used.implied && used.modifiers.is_empty());
        let keywords = telling.filter(|used| used.windows.is_empty()).map(|used| used.span.text().to_owned());
        let details = numbers.chain(keywords).unique().join(", ");
        if details.is_empty() { self.name(rules) } else { format!("{}: {details}", self.name(rules)) }
    }

    /// The keywords of the part now being resolved.
    pub fn current_uses(&self) -> impl Iterator<Item = &Rc<Use>> {
        self.uses.iter().filter(|used| used.part.is_none_or(|part| part == self.part))
    }

    pub fn has(&self, condition: &Condition) -> bool {
        condition.holds(|keyword| {
            self.uses.iter().any(|it| it.keyword == keyword && it.part.is_none_or(|part| part == self.part))
        })
    }

    pub fn value(&self, rules: &Ruleset, value: usize) -> i64 {
        self.values[rules.values[value].slot]
    }

    /// Sets a value within its bounds, and returns what it became.
    pub fn set_value(&mut self, rules: &Ruleset, value: usize, number: i64) -> i64 {
        let def = &rules.values[value];
        let bounded = def.clamp(number, |other| self.value(rules, other));
        self.values[def.slot] = bounded;
        bounded
    }
}

impl Cx<'_> {
    pub fn begin(&self, action: Action) -> Res<ActionId> {
        let id = self.keep(action)?;
        self.start_part(id);
        Ok(id)
    }

    /// Gives an action a handle, with its values as they are.
    pub fn keep(&self, action: Action) -> Res<ActionId> {
        let mut world = self.world();
        if world.actions.len() == MOST_ACTIONS {
            return super::host::fail(format!("a turn has at most {MOST_ACTIONS} actions"));
        }
        world.actions.push(action);
        Ok(ActionId(world.actions.len() - 1))
    }

    pub fn action(&self, id: ActionId) -> std::cell::Ref<'_, Action> {
        std::cell::Ref::map(self.host.world.borrow(), |world| &world.actions[id.0])
    }

    pub fn action_mut(&self, id: ActionId) -> Res<std::cell::RefMut<'_, Action>> {
        let world = self.world();
        match world.mode {
            Mode::Look { own_actions, .. } if id.0 < own_actions => Err(Self::only_looking()),
            _ => Ok(std::cell::RefMut::map(world, |world| &mut world.actions[id.0])),
        }
    }

    pub fn subject(&self, id: ActionId) -> Subject {
        Subject::Action { turn: self.state().turn, index: id.0, part: self.action(id).part }
    }

    /// Starts the action's values afresh, with the modifiers of the current part's keywords.
    pub fn start_part(&self, id: ActionId) {
        let rules = self.rules();
        let (uses, part) = {
            let action = &mut self.world().actions[id.0];
            for def in rules.values.iter().filter(|def| def.holder == Holder::Action) {
                let start = def
                    .written_on(&rules[action.thing])
                    .or(def.start.map(|start| start.resolve(|other| action.value(&rules, other))))
                    .unwrap_or(0);
                match action.values.get_mut(def.slot) {
                    Some(_) if def.kept => {}
                    Some(value) => *value = start,
                    None => action.values.push(start),
                }
            }
            (action.uses.clone(), action.part)
        };
        self.record_start(&rules, id);
        self.apply_modifiers(&rules, id, uses.iter().filter(|used| used.part.is_none_or(|it| it == part)));
    }

    /// Notes the values that the thing played gives in its own fields.
    fn record_start(&self, rules: &Ruleset, id: ActionId) {
        if self.world().journal.is_some() {
            let action = self.action(id).clone();
            for value in rules.values_of(Holder::Action).filter(|&value| action.part == 0 || !rules.values[value].kept)
            {
                if let Some(origin) = rules.values[value].origin_on(&rules[action.thing]) {
                    let number = action.value(rules, value);
                    let step = Step { amount: number, cause: action.name(rules), origin: Some(origin.clone()) };
                    self.record(self.subject(id), value, [0, number], vec![step], None);
                }
            }
        }
    }

    fn apply_modifiers<'a>(&self, rules: &Ruleset, id: ActionId, uses: impl Iterator<Item = &'a Rc<Use>>) {
        for used in uses {
            for modifier in used.modifiers.iter().filter(|it| rules.values[it.value].holder == Holder::Action) {
                let before = self.action(id).value(rules, modifier.value);
                let wanted = before.saturating_add(modifier.amount);
                let after = self.world().actions[id.0].set_value(rules, modifier.value, wanted);
                if self.world().journal.is_some() {
                    let step = Step {
                        amount: modifier.amount,
                        cause: used.span.text().into(),
                        origin: Some(used.origin().clone()),
                    };
                    self.record(self.subject(id), modifier.value, [before, after], vec![step], None);
                }
            }
        }
    }

    pub fn add_keywords(&self, id: ActionId, added: &[Rc<Use>]) -> Res<()> {
        {
            let mut action = self.action_mut(id)?;
            if action.uses.len() > MOST_KEYWORDS {
                return super::host::fail(format!("an action has at most {MOST_KEYWORDS} keywords"));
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
