//! The meeting point of Rust and the scripts: what natives share, and how a script is called and unwound.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::{Rc, Weak};

use super::action::Action;
use super::activity::Mode;
use super::halt::{Cause, Halt, ScriptResult, fail};
use super::handles::{ActionId, MenuId};
use super::menu::Menu;
use super::names::{Names, Properties};
use super::question::Question;
use super::world::World;
use crate::record::{Answer, Position};
use crate::ruleset::{Ruleset, ThingId};
use crate::script::{CallSite, FunctionId, Interpreter, Meter, Unwind, Unwinding, Value};
use crate::state::{Pile, Seat, State};
use crate::text::Problem;

/// Answers questions from inside the script, as a bot does.
pub trait Decider {
    /// The answer to a question that the record does not hold, or none if the match must wait for one.
    fn decide(&self, cx: &Cx, question: &Rc<Question>) -> ScriptResult<Option<Answer>>;

    /// Whether the player that has just answered wants to be asked about choices that have a standing default.
    fn asks_details(&self, _cx: &Cx, _seat: Seat) -> bool {
        false
    }

    /// Whether it answers everything, so that no step will be played twice.
    fn runs_to_end(&self, _state: &State) -> bool {
        false
    }

    /// An answer that goes before the record, and is not recorded.
    fn overrule(&self, _cx: &Cx, _question: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        Ok(None)
    }

    /// Comes as secret choices begin.
    fn on_seal(&self, _world: &mut World) {}

    /// Comes before a script reads which cards are in a pile.
    fn before_reading(&self, _world: &mut World, _pile: Pile) {}

    /// Comes when a pile cannot pay what a script demands. True if its cards were only supposed, and so wrongly.
    fn takes_blame_for(&self, _pile: Pile) -> bool {
        false
    }

    /// Whether to stop after so many steps, though the match goes on.
    fn has_seen_enough(&self, _steps: u32) -> bool {
        false
    }
}

/// Leaves every question to someone outside.
pub struct Nobody;

impl Decider for Nobody {
    fn decide(&self, _: &Cx, _: &Rc<Question>) -> ScriptResult<Option<Answer>> {
        Ok(None)
    }
}

pub struct Host {
    pub meter: Rc<Meter>,
    pub names: Names,
    world: RefCell<Box<World>>,
    decider: RefCell<Rc<dyn Decider>>,
    /// The scripts hold the natives, and those hold the host.
    scripts: OnceCell<Weak<Interpreter>>,
    /// The function of each of the ruleset's handlers.
    handlers: OnceCell<Box<[Option<FunctionId>]>>,
    /// Set while a script is unwound for it.
    halt: Cell<Option<Halt>>,
}

impl Host {
    pub fn new(rules: &Ruleset) -> Self {
        Self {
            meter: Rc::default(),
            names: Names::new(rules),
            world: World::at(Position::new(State::default(), 0)).into(),
            decider: RefCell::new(Rc::new(Nobody)),
            scripts: OnceCell::new(),
            handlers: OnceCell::new(),
            halt: Cell::default(),
        }
    }

    pub fn connect(&self, rules: &Ruleset, scripts: &Rc<Interpreter>) {
        self.scripts.get_or_init(|| Rc::downgrade(scripts));
        let functions = rules.handlers.iter().map(|it| scripts.function(&it.function, it.parameters.len()));
        self.handlers.get_or_init(|| functions.collect());
    }

    /// Lends the natives a world and a decider while `work` runs.
    pub fn run<T>(&self, world: &mut Box<World>, decider: &Rc<dyn Decider>, work: impl FnOnce(&Cx) -> T) -> T {
        self.meter.refill(world.position.budget);
        std::mem::swap(world, &mut self.world.borrow_mut());
        let idle = self.decider.replace(decider.clone());
        let result = work(&Cx { host: self, site: CallSite::default() });
        self.decider.replace(idle);
        std::mem::swap(world, &mut self.world.borrow_mut());
        world.position.budget = self.meter.budget();
        result
    }

    /// Begins to unwind the script that called a native.
    #[cold]
    #[inline(never)]
    pub fn throw(&self, mut halt: Halt, site: CallSite) -> Unwind {
        if let (Halt::Fault(fault), Ok(scripts)) = (&mut halt, self.scripts())
            && fault.cause != Cause::Refusal
        {
            fault.problem = scripts.map().place(fault.problem.clone(), site.position);
        }
        self.halt.set(self.halt.take().or(Some(halt)));
        self.meter.unwind();
        Unwind
    }

    /// Why a script was unwound.
    #[cold]
    pub(super) fn catch(&self, scripts: &Interpreter) -> Halt {
        let mistake = scripts.take_problem();
        let problem = || self.meter.tripped().or(mistake).unwrap_or_else(|| Problem::new("a script was stopped"));
        self.halt.take().unwrap_or_else(|| problem().into())
    }

    #[inline]
    pub fn scripts(&self) -> ScriptResult<Rc<Interpreter>> {
        self.scripts.get().and_then(Weak::upgrade).map_or_else(|| fail("the scripts are not loaded"), Ok)
    }
}

/// What a native is given. No borrow of the world may be held across a call of a script.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub host: &'a Host,
    /// Where the native was called.
    pub site: CallSite,
}

impl<'a> Cx<'a> {
    #[inline]
    pub fn world(&self) -> Ref<'a, Box<World>> {
        self.host.world.borrow()
    }

    #[inline]
    pub fn world_mut(&self) -> RefMut<'a, Box<World>> {
        self.host.world.borrow_mut()
    }

    #[inline]
    pub fn state(&self) -> Ref<'a, State> {
        Ref::map(self.world(), |world| &world.position.state)
    }

    #[inline]
    pub fn rules(&self) -> Rc<Ruleset> {
        self.state().rules.clone()
    }

    #[inline]
    pub fn action(&self, id: ActionId) -> Ref<'a, Action> {
        Ref::map(self.world(), |world| &world.scratch[id])
    }

    #[inline]
    pub fn menu(&self, id: MenuId) -> Ref<'a, Menu> {
        Ref::map(self.world(), |world| &world.scratch[id])
    }

    #[inline]
    pub fn menu_mut(&self, id: MenuId) -> RefMut<'a, Menu> {
        RefMut::map(self.world_mut(), |world| &mut world.scratch[id])
    }

    #[inline]
    pub fn decider(&self) -> Ref<'a, Rc<dyn Decider>> {
        self.host.decider.borrow()
    }

    #[inline]
    pub fn properties(&self, thing: ThingId) -> &'a Properties {
        let names = &self.host.names;
        let first_time = || self.host.meter.unmetered(|| names.properties(&self.state().rules, thing));
        names.known_properties(thing).unwrap_or_else(first_time)
    }

    /// The world, for a native that changes the match.
    #[inline]
    pub fn write(&self) -> ScriptResult<RefMut<'a, Box<World>>> {
        let world = self.world_mut();
        match world.activity.mode() {
            Mode::Play => Ok(world),
            Mode::Sealed => fail("nothing can change between `seal()` and `reveal()`"),
            Mode::Look { .. } => Err(Halt::only_looking()),
        }
    }

    /// An action, for a native that changes it. A script that only looks may change its own.
    #[inline]
    pub fn action_mut(&self, id: ActionId) -> ScriptResult<RefMut<'a, Action>> {
        let world = self.world_mut();
        match world.activity.mode() {
            Mode::Look { own_actions, .. } if id.0 < own_actions => Err(Halt::only_looking()),
            _ => Ok(RefMut::map(world, |world| &mut world.scratch[id])),
        }
    }

    /// Runs `work` with the match locked, and drops the actions and menus that it makes.
    #[inline]
    pub fn looking<T>(&self, viewer: Option<Seat>, work: impl FnOnce() -> ScriptResult<T>) -> ScriptResult<T> {
        let (mode, mark) = {
            let mut world = self.world_mut();
            let viewer =
                if let Mode::Look { viewer: outer @ Some(_), .. } = world.activity.mode() { outer } else { viewer };
            let mark = world.scratch.mark();
            (world.activity.enter(Mode::Look { viewer, own_actions: mark[0] }), mark)
        };
        let result = work();
        let mut world = self.world_mut();
        world.activity.enter(mode);
        world.scratch.go_back_to(mark);
        result
    }

    /// Calls a script's function. `give` fills in its arguments.
    #[inline]
    pub fn call(&self, function: Option<FunctionId>, give: impl FnOnce(&mut [Value])) -> ScriptResult<Value> {
        let (scripts, Some(function)) = (self.host.scripts()?, function) else {
            return fail("there is no such function");
        };
        self.settle(&scripts, scripts.call(function, self.site, give))
    }

    #[inline]
    pub fn call_handler(&self, handler: usize, give: impl FnOnce(&mut [Value])) -> ScriptResult<Value> {
        self.call(self.host.handlers.get().and_then(|functions| functions[handler]), give)
    }

    #[inline]
    pub(super) fn settle(&self, scripts: &Interpreter, result: Unwinding) -> ScriptResult<Value> {
        result.map_err(|_| self.host.catch(scripts))
    }
}
