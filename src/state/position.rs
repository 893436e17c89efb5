//! The state itself, and who sits where. The other files here add what can be done to it.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::copies::Copies;
use super::parts::{Belongings, Converter, Ledger};
use super::{Held, Seat, Seated};
use crate::ruleset::{Cards, Holder, Ruleset, ThingId};
use crate::text::Key;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// The winning side, or none for a draw.
    pub winner: Option<usize>,
    pub ending: String,
}

#[derive(Clone, Default)]
pub struct State {
    pub rules: Rc<Ruleset>,
    pub seats: Rc<[Seated]>,
    /// For each seat and each value: what scripts have made it, before modifiers.
    pub(super) numbers: Vec<i64>,
    /// In step with `numbers`: the sum of the modifiers now in force.
    pub(super) bonuses: Vec<i64>,
    pub(super) piles: Vec<Cards>,
    /// The named cards. Copies of a position share them until one moves.
    pub(super) copies: Rc<Copies>,
    /// For a viewer and the place of a pile, the cards that they know to be in it.
    pub(super) remembered: Vec<((Seat, usize), Cards)>,
    pub(super) held: Vec<Held>,
    pub(super) belongings: Belongings,
    pub(super) ledger: Ledger,
    /// One entry for each card that a limited conversion has converted this turn.
    pub(super) converted: Vec<(Seat, Converter)>,
    /// The fighters that are no longer in the fight, as a bit set.
    pub(super) out: u64,
    /// Those of whom a campaign is to keep no record, as a bit set.
    pub(super) passing: u64,
    pub active: Option<Seat>,
    pub turn: u32,
    pub outcome: Option<Outcome>,
}

impl State {
    pub const MOST_FIGHTERS: usize = 63;

    /// The same for two positions of one match that would go on alike.
    pub fn fingerprint(&self) -> u64 {
        let fighters = (&self.numbers, &self.held, &self.belongings, &self.converted, &self.ledger, self.out);
        FxBuildHasher.hash_one((fighters, &self.piles, &self.copies, self.active, self.turn))
    }

    pub fn fighters(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len()).map(Seat)
    }

    /// The seat that holds what belongs to the whole match.
    pub fn table(&self) -> Seat {
        Seat(self.seats.len())
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.seats.get(seat.0).map_or("Table", |seated| &seated.name)
    }

    /// The fighter who goes by this name in the match, or failing that, in the rules.
    pub fn seat_named(&self, name: &Key) -> Option<Seat> {
        let declared = self.rules.find("fighter", name.as_str());
        let by_seat = name.pick(self.seats.iter().map(|seated| &seated.name).enumerate());
        let by_seat = by_seat.first().copied().filter(|_| by_seat.len() == 1);
        by_seat.or_else(|| self.seats.iter().position(|seated| Some(seated.thing) == declared)).map(Seat)
    }

    /// A question to the table goes to whoever plays the first side.
    pub fn side(&self, seat: Seat) -> usize {
        self.seats.get(seat.0).map_or(0, |seated| seated.side)
    }

    /// The things that a fighter knows.
    pub fn known(&self, seat: Seat) -> &[ThingId] {
        self.seats.get(seat.0).map_or(&[], |seated| &seated.kit.known)
    }

    pub fn sides(&self) -> usize {
        self.seats.iter().map(|seated| seated.side + 1).max().unwrap_or(0)
    }

    /// The match's value `Round` or, in a game that has none, the turn.
    pub fn round(&self) -> i64 {
        let counted = self.rules.find("value", "Round").map(|value| self.rules[value].index);
        let counted = counted.filter(|&value| self.rules.values[value].holder == Holder::Match);
        counted.map_or(self.turn.into(), |value| self.value(self.table(), value))
    }

    pub fn side_name(&self, side: usize) -> String {
        let names: Vec<&str> = self.seats.iter().filter(|it| it.side == side).map(|it| it.name.as_str()).collect();
        names.join("+")
    }

    pub fn is_out(&self, seat: Seat) -> bool {
        self.out >> seat.0 & 1 == 1
    }

    /// The other fighters, in seat order from the next one on.
    pub fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let count = self.seats.len();
        (1..count).map(move |ahead| Seat((seat.0 + ahead) % count))
    }

    pub fn are_foes(&self, one: Seat, other: Seat) -> bool {
        self.seats[one.0].side != self.seats[other.0].side
    }

    /// The next fighter of another side; one who is out only if no other is left.
    pub fn foe(&self, seat: Seat) -> Seat {
        let foes = self.others(seat).filter(|&other| self.are_foes(seat, other));
        foes.min_by_key(|&foe| self.is_out(foe)).unwrap_or(seat)
    }
}
