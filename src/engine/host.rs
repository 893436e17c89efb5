//! The meeting point of Rust and rhai: what natives share, and how a script is called and unwound.

use std::cell::{OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;

use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, Scope};

use super::Choice;
use super::link::Linked;
use super::names::Names;
use super::world::{Mode, World};
use crate::ruleset::Ruleset;
use crate::script::{Meter, SourceMap};
use crate::state::{Seat, State};
use crate::text::{Problem, Problems};

/// Why a script is being unwound.
#[derive(Debug, Clone)]
pub enum Halt {
    /// Someone outside must answer.
    Wait(Box<Choice>),
    /// The match or the step is over.
    StepEnds,
    Fault(Box<Fault>),
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub problem: Problem,
    /// Whether it already says which rule was running.
    pub is_blamed: bool,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Mistake,
    /// The script was not allowed to change anything, and tried to.
    WantedToWrite,
    /// The script is sound, and says that what was asked of it cannot be done.
    Refusal,
}

impl Halt {
    pub fn refusal(reason: &str) -> Self {
        Self::Fault(Box::new(Fault { problem: Problem::new(reason), is_blamed: true, cause: Cause::Refusal }))
    }
}

pub type Res<T> = Result<T, Halt>;

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Fault(Box::new(Fault { problem, is_blamed: false, cause: Cause::Mistake }))
    }
}

impl From<Problems> for Halt {
    fn from(problems: Problems) -> Self {
        problems.iter().next().cloned().unwrap_or_else(|| Problem::new("a script failed")).into()
    }
}

pub fn fail<T>(message: impl Into<String>) -> Res<T> {
    Err(Problem::new(message).into())
}

pub struct Host {
    pub world: RefCell<World>,
    pub meter: Rc<Meter>,
    pub map: RefCell<Rc<SourceMap>>,
    pub names: Names,
    /// Made when a match is first played in a hurry.
    pub linked: OnceCell<Linked>,
    /// Set while rhai carries a [`Halt`] up through a script.
    halt: RefCell<Option<Halt>>,
    /// rhai's memory of which function each call means, and room for variables. One for each
    /// handler that is running.
    #[allow(clippy::vec_box, reason = "one is taken out and put back at every call")]
    caches: RefCell<Vec<Box<(Caches, Scope<'static>)>>>,
}

impl Host {
    pub fn new(world: World) -> Self {
        Self {
            world: world.into(),
            meter: Rc::default(),
            map: RefCell::default(),
            names: Names::default(),
            linked: OnceCell::new(),
            halt: RefCell::default(),
            caches: RefCell::default(),
        }
    }

    /// The caches hold natives, which hold the host.
    pub fn break_cycle(&self) {
        self.caches.take();
    }

    /// Turns a halt into the error that carries it through rhai.
    #[cold]
    pub fn throw(&self, mut halt: Halt, position: rhai::Position) -> Box<EvalAltResult> {
        if let Halt::Fault(fault) = &mut halt
            && fault.cause != Cause::Refusal
        {
            fault.problem = self.map.borrow().place(fault.problem.clone(), position);
        }
        self.halt.borrow_mut().get_or_insert(halt);
        self.meter.unwind();
        EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into()
    }

    /// What really became of a script. Some of rhai's own functions swallow errors.
    pub fn catch(&self, result: Result<Dynamic, Box<EvalAltResult>>) -> Res<Dynamic> {
        if let Some(halt) = self.halt.take() {
            return Err(halt);
        }
        if let Some(limit) = self.meter.tripped() {
            return Err(limit.into());
        }
        result.map_err(|error| self.map.borrow().run_error(&error).into())
    }
}

/// Where a native was called from. No borrow of the world may be held across a script call.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub host: &'a Host,
    pub engine: &'a Engine,
    pub level: usize,
    pub position: rhai::Position,
}

impl Cx<'_> {
    pub fn world(&self) -> RefMut<'_, World> {
        self.host.world.borrow_mut()
    }

    pub fn state(&self) -> Ref<'_, State> {
        Ref::map(self.host.world.borrow(), |world| &world.position.state)
    }

    pub fn rules(&self) -> Rc<Ruleset> {
        self.state().rules.clone()
    }

    /// The world, for a native that changes the match.
    pub fn write(&self) -> Res<RefMut<'_, World>> {
        let world = self.world();
        match world.mode {
            Mode::Play => Ok(world),
            Mode::Sealed => fail("nothing can change between `seal()` and `reveal()`"),
            Mode::Look { .. } => Err(Self::only_looking()),
        }
    }

    pub fn only_looking() -> Halt {
        let problem = Problem::new("this script may only look at the match")
            .help("bots, invariants, `offer`, `allow` and `prepare` cannot change it, roll or ask");
        Halt::Fault(Box::new(Fault { problem, is_blamed: false, cause: Cause::WantedToWrite }))
    }

    /// Runs `work` with the match locked, and drops the actions and menus that it makes.
    pub fn looking<T>(&self, viewer: Option<Seat>, work: impl FnOnce() -> Res<T>) -> Res<T> {
        let (mode, actions, menus) = {
            let mut world = self.world();
            let (mode, own_actions) = (world.mode, world.actions.len());
            let viewer = if let Mode::Look { viewer: outer @ Some(_), .. } = mode { outer } else { viewer };
            world.mode = Mode::Look { viewer, own_actions };
            (mode, own_actions, world.menus.len())
        };
        let result = work();
        let mut world = self.world();
        world.mode = mode;
        world.actions.truncate(actions);
        world.menus.truncate(menus);
        result
    }

    pub fn call(&self, function: &str, arguments: &mut [Dynamic]) -> Res<Dynamic> {
        let mut caches = self.host.caches.borrow_mut().pop().unwrap_or_default();
        let mut global = self.engine.new_global_runtime_state();
        global.level = self.level + 1;
        let mut context = EvalContext::new(self.engine, &mut global, &mut caches.0, &mut caches.1, None);
        let result = match self.host.linked.get().filter(|_| self.host.world.borrow().is_hurried) {
            Some(linked) => linked.call(self.host, &mut context, function, arguments),
            None => {
                let mut arguments: smallvec::SmallVec<[&mut Dynamic; 6]> = arguments.iter_mut().collect();
                context.call_fn_raw(function, false, false, &mut arguments)
            }
        };
        self.host.caches.borrow_mut().push(caches);
        self.host.catch(result)
    }
}
