//! How far a step has come through its entries.

use crate::record::{Edit, Entry};
use crate::state::Seat;

#[derive(Debug, Default)]
pub struct Replay {
    entries: Vec<Entry>,
    replayed: usize,
    sealed_at: usize,
    choices_reached: u32,
    /// For each seat, how many of the entries used were its answers.
    answers: Vec<usize>,
}

impl Replay {
    pub fn of(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many entries have been used.
    #[inline]
    pub fn replayed(&self) -> usize {
        self.replayed
    }

    #[inline]
    pub fn remaining(&self) -> &[Entry] {
        &self.entries[self.replayed..]
    }

    /// How many choices the step has come to, whether or not they were put to anyone.
    #[inline]
    pub fn choices_reached(&self) -> u32 {
        self.choices_reached
    }

    /// How many entries came before the secret choices that are being made.
    pub fn sealed_at(&self) -> usize {
        self.sealed_at
    }

    pub fn seal(&mut self) {
        self.sealed_at = self.replayed;
    }

    #[inline]
    pub(super) fn reach_choice(&mut self) {
        self.choices_reached += 1;
    }

    /// The next entry, if it is an edit that was made by now.
    #[inline]
    pub(super) fn edit_due(&self) -> Option<&Edit> {
        match self.entries.get(self.replayed)? {
            Entry::Edit { at_choice, edit } if *at_choice <= self.choices_reached => Some(edit),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        if let Some(Entry::Answer { seat, .. }) = self.entries.get(self.replayed) {
            self.answers.resize(self.answers.len().max(seat.0 + 1), 0);
            self.answers[seat.0] += 1;
        }
        self.replayed += 1;
    }

    #[inline]
    pub(super) fn answers_of(&self, seat: Seat) -> usize {
        self.answers.get(seat.0).copied().unwrap_or(0)
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.answers.fill(0);
        (self.replayed, self.sealed_at, self.choices_reached) = (0, 0, 0);
    }
}
