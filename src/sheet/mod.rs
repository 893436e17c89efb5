//! Sheets and cards, to print or to post. Each page gathers its words from the rules, and a template lays them out.

mod cards;
mod deck;
mod fighter;
mod glossary;
mod house;
mod named_cards;
mod numbers;
mod opening;
mod order;
mod reference;
mod table;
mod veteran;
mod wording;

#[cfg(target_family = "wasm")]
pub use cards::hand_in_fonts;
pub use cards::{Paper, Printing, check as check_designs, preview};
pub use order::{Order, Subject};
