//! What can be done with named cards.

mod arranging;
mod finding;
mod knowing;
mod migrating;
mod moving;
mod redealing;
mod stocking;
