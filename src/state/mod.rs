//! A match's position: fighters, values, statuses and cards. Native, flat and cheap to clone.
//! Nothing here runs a script.

mod belongings;
mod carry;
mod copies;
mod history;
mod ledger;
mod migrate;
mod named;
mod newcomer;
mod parts;
mod payment;
mod position;
mod progress;
mod redeal;
mod remembering;
mod scene;
mod statuses;
mod values;
mod view;
mod zones;

pub use crate::ruleset::Depth;
pub use carry::{Carry, Member};
pub use copies::{CardId, Handful};
pub use ledger::Carried;
pub use parts::{Held, Item, Ongoing, Pile, Seat, Seated};
pub use payment::Purse;
pub use position::{Outcome, State};
pub use scene::{Cast, Move, Roll, Scene};
pub use view::{FighterView, Gauge, Place, StatusView, View, ZoneView};
