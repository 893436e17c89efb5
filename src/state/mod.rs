//! A match's position: fighters, values, statuses and cards. Native, flat and cheap to clone.
//! Nothing here runs a script.

mod belongings;
mod carry;
mod migrate;
mod payment;
mod redeal;
mod statuses;
mod values;
mod view;
mod zones;

use std::rc::Rc;

pub use belongings::Item;
pub use carry::Carry;
pub use payment::Purse;
pub use statuses::Held;
pub use view::{FighterView, Gauge, Place, View};
pub use zones::Pile;

use crate::ruleset::{Cards, Kit, Ruleset, ThingId};
use crate::text::Key;

/// A fighter's place in a match. The seat after the last stands for the match itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Seat(pub usize);

/// Who sits in a seat. This changes only when the rules do.
#[derive(Debug, Clone)]
pub struct Seated {
    /// Unique in the match: a second Goro is `Goro (2)`.
    pub name: String,
    pub side: usize,
    pub thing: ThingId,
    pub kit: Rc<Kit>,
}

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
    numbers: Vec<i64>,
    /// In step with `numbers`: the sum of the modifiers now in force.
    bonuses: Vec<i64>,
    piles: Vec<Cards>,
    held: Vec<Held>,
    belongings: belongings::Belongings,
    /// One entry for each card that a limited conversion has converted this turn.
    converted: Vec<(Seat, usize)>,
    /// The fighters that are no longer in the fight, as a bit set.
    out: u64,
    /// Those of whom a campaign is to keep no record, as a bit set.
    passing: u64,
    pub active: Option<Seat>,
    pub turn: u32,
    pub outcome: Option<Outcome>,
}

impl State {
    pub const MOST_FIGHTERS: usize = 63;

    pub fn new(rules: Rc<Ruleset>, seats: Rc<[Seated]>) -> Self {
        let mut state = Self { rules, seats, ..Self::default() };
        let holders = state.seats.len() + 1;
        state.numbers = vec![0; holders * state.rules.values.len()];
        state.piles = vec![Cards::default(); holders * state.rules.zones.len()];
        state.reset(|_| true);
        state
    }

    /// Clears statuses, sends every card home and restarts the values that `restarts` picks.
    pub fn reset(&mut self, restarts: impl Fn(usize) -> bool) {
        self.held.clear();
        self.converted.clear();
        self.belongings.stock.retain(|(_, value, _)| !restarts(*value));
        self.out = 0;
        self.refresh_bonuses();
        self.restart_values(restarts);
        self.send_cards_home();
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
        let by_seat = self.seats.iter().position(|seated| name.is(&seated.name));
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
        self.seats.last().map_or(0, |seated| seated.side + 1)
    }

    pub fn side_name(&self, side: usize) -> String {
        let names: Vec<&str> = self.seats.iter().filter(|it| it.side == side).map(|it| it.name.as_str()).collect();
        names.join("+")
    }

    pub fn is_out(&self, seat: Seat) -> bool {
        self.out >> seat.0 & 1 == 1
    }

    pub fn set_out(&mut self, seat: Seat, out: bool) {
        self.out = self.out & !(1 << seat.0) | u64::from(out) << seat.0;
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

    pub fn begin_turn(&mut self, seat: Seat) {
        self.active = Some(seat);
        self.converted.clear();
        self.count_down(seat);
    }
}
