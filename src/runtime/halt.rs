//! Why a script is being unwound.

use crate::record::Choice;
use crate::text::{Problem, Problems};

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
    #[cold]
    pub fn only_looking() -> Self {
        let problem = Problem::new("this script may only look at the match")
            .help("bots, invariants, `offer`, `allow` and `prepare` cannot change it or ask, and only bots may roll");
        Self::Fault(Box::new(Fault { problem, is_blamed: false, cause: Cause::WantedToWrite }))
    }

    pub fn refusal(reason: &str) -> Self {
        Self::Fault(Box::new(Fault { problem: Problem::new(reason), is_blamed: true, cause: Cause::Refusal }))
    }
}

pub type ScriptResult<T> = Result<T, Halt>;

impl From<Problem> for Halt {
    #[cold]
    fn from(problem: Problem) -> Self {
        Self::Fault(Box::new(Fault { problem, is_blamed: false, cause: Cause::Mistake }))
    }
}

impl From<Problems> for Halt {
    fn from(problems: Problems) -> Self {
        problems.iter().next().cloned().unwrap_or_else(|| Problem::new("a script failed")).into()
    }
}

#[cold]
pub fn fail<T>(message: impl Into<String>) -> ScriptResult<T> {
    Err(Problem::new(message).into())
}
