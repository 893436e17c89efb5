//! Making room for one more fighter, before a match or in the middle of it.

use std::rc::Rc;

use super::copies::Stack;
use super::{Member, Seat, Seated, State};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::Problem;

impl Seated {
    /// The name of one more of a fighter, beside those who are seated.
    pub fn name_among(seats: &[Seated], rules: &Ruleset, fighter: ThingId) -> String {
        match seats.iter().filter(|seated| seated.thing == fighter).count() {
            0 => rules.name(fighter).to_owned(),
            earlier => format!("{} ({})", rules.name(fighter), earlier + 1),
        }
    }
}

impl State {
    pub fn check_team(rules: &Ruleset, size: usize) -> Result<(), Problem> {
        let largest = rules.system().and_then(|system| rules.number(system, "largest team")).unwrap_or(0) as usize;
        if (1..=largest).contains(&size) {
            return Ok(());
        }
        let allowed = if largest == 1 { "one fighter".into() } else { format!("1 to {largest} fighters") };
        Err(Problem::new(format!("a side in {} is {allowed}", rules.system_name()))
            .help("the system's `largest team` sets this limit"))
    }

    pub fn check_crowd(size: usize) -> Result<(), Problem> {
        let most = Self::MOST_FIGHTERS;
        if size <= most { Ok(()) } else { Err(Problem::new(format!("a match has at most {most} fighters"))) }
    }

    /// Seats them last, with their starting values and cards. The table moves up one place.
    pub fn seat_newcomer(&mut self, seated: Seated, record: Option<&Member>) -> Seat {
        let (seat, table) = (self.table(), Seat(self.table().0 + 1));
        let (values, zones) = (self.rules.values.len(), self.rules.zones.len());
        let (cells, piles) = (seat.0 * values, seat.0 * zones);
        self.seats = self.seats.iter().cloned().chain([seated]).collect();

        let mut fresh = State::new(self.rules.clone(), self.seats.clone());
        record.into_iter().for_each(|member| fresh.restore_member(seat, member));
        self.numbers.splice(cells..cells, fresh.numbers[cells..cells + values].iter().copied());
        self.piles.splice(piles..piles, fresh.piles[piles..piles + zones].iter().copied());
        self.belongings.stock.append(&mut fresh.belongings.stock);

        self.held.iter_mut().filter(|held| held.bearer == seat).for_each(|held| held.bearer = table);
        self.remembered.iter_mut().filter(|((_, pile), _)| *pile >= piles).for_each(|((_, pile), _)| *pile += zones);
        if !self.copies.stacks.is_empty() {
            let copies = Rc::make_mut(&mut self.copies);
            copies.stacks.splice(piles..piles, vec![Stack::default(); zones]);
            copies.cards.iter_mut().filter(|card| card.face.owner == seat).for_each(|card| card.face.owner = table);
        }

        self.refresh_bonuses();
        fresh.belongings.traded.iter().for_each(|&(item, is_held)| self.set_known(item, is_held));
        // Until their gear was on, a lower maximum may have cut something off.
        self.numbers[cells..cells + values].copy_from_slice(&fresh.numbers[cells..cells + values]);
        self.deal_own_cards(seat);
        self.refresh_bonuses();
        seat
    }
}
