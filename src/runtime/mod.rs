//! One step of a match while it runs: what a script can read and change, and how it gets answers.
//!
//! The first files hold data. `host` joins it to the scripts as [`Cx`], and each later file gives `Cx`
//! one job. The runtime calls up only through the interpreter and through [`Decider`].

mod action;
mod activity;
mod change;
mod halt;
mod handles;
mod menu;
mod names;
mod observers;
mod question;
mod replay;
mod rolling;
mod scratch;
mod world;

mod host;

mod arriving;
mod asking;
mod cards;
mod describing;
mod editing;
mod events;
mod identifying;
mod lines;
mod log;
mod named_cards;
mod noting;
mod offering;
mod picking;
mod playing;
mod provenance;
mod real_dice;
mod showing;
mod statuses;
mod writing;

pub use action::Action;
pub use activity::Mode;
pub use events::blame;
pub use halt::{Cause, Halt, ScriptResult, fail};
pub use handles::{
    ActionId, Asked, Handle, Keywords, MenuId, NameIndex, Object, TYPE_NAMES, Table, Tags, Template, script_value,
};
pub use host::{Cx, Decider, Host, Nobody};
pub use identifying::PASS;
pub use lines::card_count;
pub use menu::Loan;
pub use names::{NameKind, Questions};
pub use observers::Observers;
pub use question::{Offered, Question};
pub use replay::Replay;
pub use scratch::EventFrame;
pub use world::{Notes, Prepared, World};
pub use writing::Owner;
