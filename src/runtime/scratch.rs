//! What a script makes in a step and holds handles to. None of it outlives the step.

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use rhai::Position;

use super::action::Action;
use super::halt::{ScriptResult, fail};
use super::handles::{ActionId, MenuId};
use super::menu::Menu;
use super::question::Question;
use crate::dice::BotChance;
use crate::record::Contribution;
use crate::ruleset::Listener;
use crate::script::{Text, Value};
use crate::state::Carried;

const MOST_ACTIONS: usize = 20_000;
const MOST_MENUS: usize = 20_000;
const DEEPEST_LINES: usize = 64;

/// An event that handlers are hearing.
#[derive(Debug, Clone, Default)]
pub struct EventFrame {
    pub listener: Option<Listener>,
    /// The reason, once a handler has cancelled it.
    pub cancelled: Option<Value>,
    /// Its last argument, if that is a number that handlers may amend.
    pub amount: Option<i64>,
    /// Who amended or cancelled it, if a journal is kept.
    pub amendments: Vec<Contribution>,
}

#[derive(Default)]
pub struct Scratch {
    actions: Vec<Action>,
    /// How many there were when secret choices last began.
    sealed_at: usize,
    menus: Vec<Menu>,
    /// The innermost last.
    events: Vec<EventFrame>,
    question: Option<Rc<Question>>,
    bot_chance: BotChance,
    question_name: Option<Text>,
    /// Who is about to roll and why, and the call that has taken it for its dice.
    roll_name: Option<(String, Option<Position>)>,
    /// The lines that are being carried out, each with how many events were being heard when it began.
    lines: Vec<(Carried, usize)>,
    /// The move whose landing is being heard.
    landing: Option<ActionId>,
}

impl Scratch {
    #[inline]
    pub fn add_action(&mut self, action: Action) -> ScriptResult<ActionId> {
        if self.actions.len() == MOST_ACTIONS {
            return fail(format!("a turn has at most {MOST_ACTIONS} actions"));
        }
        self.actions.push(action);
        Ok(ActionId(self.actions.len() - 1))
    }

    #[inline]
    pub fn add_menu(&mut self, menu: Menu) -> ScriptResult<MenuId> {
        if self.menus.len() == MOST_MENUS {
            return fail(format!("a turn has at most {MOST_MENUS} menus"));
        }
        self.menus.push(menu);
        Ok(MenuId(self.menus.len() - 1))
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn seal(&mut self) {
        self.sealed_at = self.actions.len();
    }

    pub(super) fn sealed_actions(&self) -> Range<usize> {
        self.sealed_at..self.actions.len()
    }

    /// How many actions and menus there are, to go back to.
    #[inline]
    pub(super) fn mark(&self) -> [usize; 2] {
        [self.actions.len(), self.menus.len()]
    }

    #[inline]
    pub(super) fn go_back_to(&mut self, [actions, menus]: [usize; 2]) {
        self.actions.truncate(actions);
        self.menus.truncate(menus);
    }

    #[inline]
    pub fn events(&self) -> &[EventFrame] {
        &self.events
    }

    #[inline]
    pub fn event_mut(&mut self) -> Option<&mut EventFrame> {
        self.events.last_mut()
    }

    #[inline]
    pub(super) fn enter_event(&mut self, event: EventFrame) {
        self.events.push(event);
    }

    #[inline]
    pub(super) fn leave_event(&mut self) -> EventFrame {
        self.events.pop().unwrap_or_default()
    }

    /// False if the line is being carried out already.
    pub(super) fn enter_line(&mut self, carried: &Carried) -> bool {
        let is_it = |(it, _): &(Carried, usize)| (it.item(), it.line.key) == (carried.item(), carried.line.key);
        let is_new = self.lines.len() < DEEPEST_LINES && !self.lines.iter().any(is_it);
        self.lines.extend(is_new.then(|| (carried.clone(), self.events.len())));
        is_new
    }

    pub(super) fn leave_line(&mut self) {
        self.lines.pop();
    }

    /// The line that is at work, unless a handler has begun since.
    pub fn line(&self) -> Option<&Carried> {
        self.lines.last().filter(|(_, events)| *events == self.events.len()).map(|(carried, _)| carried)
    }

    pub(super) fn landing(&self) -> Option<ActionId> {
        self.landing
    }

    /// Gives the one before.
    pub(super) fn set_landing(&mut self, action: Option<ActionId>) -> Option<ActionId> {
        std::mem::replace(&mut self.landing, action)
    }

    /// The question that a bot is thinking about.
    pub fn question(&self) -> Option<&Rc<Question>> {
        self.question.as_ref()
    }

    pub fn begin_thinking(&mut self, question: Rc<Question>, chance: BotChance) {
        (self.question, self.bot_chance) = (Some(question), chance);
    }

    pub fn end_thinking(&mut self) {
        self.question = None;
    }

    /// The chance of the bot that is thinking, if one is.
    pub fn bot_chance(&mut self) -> Option<&mut BotChance> {
        self.question.as_ref().map(|_| &mut self.bot_chance)
    }

    pub fn name_next_question(&mut self, name: Text) {
        self.question_name = Some(name);
    }

    #[inline]
    pub(super) fn take_question_name(&mut self) -> Option<Text> {
        self.question_name.take()
    }

    pub fn name_next_roll(&mut self, name: String) {
        self.roll_name = Some((name, None));
    }

    /// A name holds for all the dice of the first call that rolls after it.
    pub(super) fn name_of_roll(&mut self, call: Position) -> Option<String> {
        self.roll_name.take_if(|(_, taken_by)| *taken_by.get_or_insert(call) != call);
        self.roll_name.as_ref().map(|(name, _)| name.clone())
    }

    pub(super) fn clear(&mut self) {
        self.roll_name = None;
        self.go_back_to([0, 0]);
        self.question_name = None;
    }
}

impl Index<ActionId> for Scratch {
    type Output = Action;

    #[inline]
    fn index(&self, id: ActionId) -> &Action {
        &self.actions[id.0]
    }
}

impl IndexMut<ActionId> for Scratch {
    #[inline]
    fn index_mut(&mut self, id: ActionId) -> &mut Action {
        &mut self.actions[id.0]
    }
}

impl Index<MenuId> for Scratch {
    type Output = Menu;

    #[inline]
    fn index(&self, id: MenuId) -> &Menu {
        &self.menus[id.0]
    }
}

impl IndexMut<MenuId> for Scratch {
    #[inline]
    fn index_mut(&mut self, id: MenuId) -> &mut Menu {
        &mut self.menus[id.0]
    }
}
