//! Those who watch a step. No script can tell whether there are any.

use super::handles::ActionId;
use crate::record::{Change, Journal, Line, MatchStats};

/// A step's log is cut off here. What a script may write is limited before it is worded, and far lower.
const LONGEST_LOG: usize = 4 << 20;
const MOST_CHANGES: usize = 10_000;

/// The value of an action that a script read last, which is likely what it does something with next.
#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub action: ActionId,
    pub part: usize,
    pub value: usize,
    pub number: i64,
}

#[derive(Default)]
pub struct Observers {
    journal: Option<Journal>,
    /// While a replay goes over what has been told already: how many entries that takes.
    muted_until: Option<usize>,
    /// Changes to actions chosen in secret, until they are revealed.
    withheld: Vec<Change>,
    log_bytes: usize,
    last_read: Option<Reading>,
    stats: Option<MatchStats>,
    /// The value whose fall is counted as damage.
    health: Option<usize>,
    is_audited: bool,
}

impl Observers {
    pub fn with_journal(self, keeps_journal: bool) -> Self {
        Self { journal: keeps_journal.then(Journal::default), ..self }
    }

    /// Keeps out of the journal all that comes before so many entries have been used.
    pub fn muted_until(self, entries: Option<usize>) -> Self {
        Self { muted_until: entries, ..self }
    }

    pub fn with_stats(self, stats: Option<MatchStats>, health: Option<usize>) -> Self {
        Self { stats, health, ..self }
    }

    /// Has the system's invariants checked at every decision.
    pub fn with_audit(self, is_audited: bool) -> Self {
        Self { is_audited, ..self }
    }

    #[inline]
    pub fn is_audited(&self) -> bool {
        self.is_audited
    }

    /// The journal, if there is one and it has not heard this before.
    #[inline]
    pub fn journal(&mut self) -> Option<&mut Journal> {
        self.journal.as_mut().filter(|_| self.muted_until.is_none())
    }

    /// Passes on an outcome of chance.
    #[inline]
    pub fn note_outcome(&mut self, outcome: u32) -> u32 {
        self.journal().into_iter().for_each(|journal| journal.outcomes.push(outcome));
        outcome
    }

    pub fn take_journal(&mut self) -> Journal {
        self.journal.take().unwrap_or_default()
    }

    pub fn unmute(&mut self) {
        self.muted_until = None;
    }

    #[inline]
    pub(super) fn catch_up(&mut self, replayed: usize) {
        self.muted_until = self.muted_until.filter(|&entries| replayed < entries);
    }

    #[inline]
    pub(super) fn wants_lines(&self) -> bool {
        self.journal.is_some() && self.muted_until.is_none() && self.log_bytes <= LONGEST_LOG
    }

    pub(super) fn add_line(&mut self, mut line: Line) {
        self.log_bytes += line.text.len();
        if self.log_bytes > LONGEST_LOG {
            line.text = "The rest of this turn's log is too long to show.".into();
        }
        self.journal().into_iter().for_each(|journal| journal.log.push(line.clone()));
    }

    /// Secret changes are wanted even from a muted replay, since they may be revealed after it.
    #[inline]
    pub(super) fn wants_changes(&self, are_secret: bool) -> bool {
        self.journal.as_ref().is_some_and(|journal| {
            (are_secret || self.muted_until.is_none()) && journal.changes.len() + self.withheld.len() < MOST_CHANGES
        })
    }

    pub(super) fn add_change(&mut self, change: Change, is_secret: bool) {
        if is_secret {
            self.withheld.push(change);
        } else if let Some(journal) = self.journal() {
            journal.changes.push(change);
        }
    }

    pub fn reveal(&mut self) {
        let withheld = std::mem::take(&mut self.withheld);
        self.journal().into_iter().zip([withheld]).for_each(|(journal, withheld)| journal.changes.extend(withheld));
    }

    #[inline]
    pub(super) fn note_reading(&mut self, reading: Reading) {
        self.last_read = Some(reading);
    }

    #[inline]
    pub(super) fn last_read(&self) -> Option<Reading> {
        self.last_read
    }

    #[inline]
    pub fn stats(&mut self) -> Option<&mut MatchStats> {
        self.stats.as_mut()
    }

    #[inline]
    pub(super) fn counts_as_damage(&self, value: usize) -> bool {
        self.stats.is_some() && self.health == Some(value)
    }

    pub(super) fn clear_step(&mut self) {
        (self.muted_until, self.log_bytes, self.last_read) = (None, 0, None);
        self.withheld.clear();
    }
}
