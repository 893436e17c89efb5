//! The engine's folders, under the names that the front ends still use.

pub use crate::bots::{Bot, Opening};
pub use crate::game::{Game, Match, When};
pub use crate::natives::Native;
pub use crate::record::{Change, Choice, Edit, Fact, Finding, Journal, Line, Setup, Shape, Subject};
pub use crate::record::{Severity as Weight, Task as Errand};
