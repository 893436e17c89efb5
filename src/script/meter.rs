//! What one run of a script may spend. A tripped limit stays tripped, so nothing can swallow it.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::memory::{Allocated, allocated};
use crate::text::Problem;

const FUEL: i64 = 2_000_000;
const MOST_MEMORY: u64 = 64 << 20;
/// Counts freed memory too, which bounds the time spent copying large values.
const MOST_ALLOCATED: u64 = 1 << 30;
const MOST_OUTPUT: usize = 256 << 10;
/// For operations that are slow without allocating, such as searching a long array.
const MOST_TIME: Duration = Duration::from_secs(4);
const OPERATIONS_BETWEEN_CHECKS: i64 = 128;
/// Nearly every step ends sooner than this, and so never reads the clock.
const CHECKS_BETWEEN_CLOCKS: u32 = 32;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Hands in the clock by which scripts are timed: the time since any fixed moment. Without one, they are not.
pub fn set_clock(clock: fn() -> Duration) {
    CLOCK.get_or_init(|| clock);
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Asks whatever script is running to stop. Safe to call from a signal handler.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Whether a stop was asked for, which this forgets.
pub fn take_interrupt() -> bool {
    INTERRUPTED.swap(false, Ordering::Relaxed)
}

/// What is left for all the runs of one stage, such as loading or a match.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    operations: i64,
    /// None if each run is timed by itself.
    time: Option<Duration>,
    timed_from: Option<Duration>,
}

impl Budget {
    pub const MATCH: Self = Self { operations: 500 * FUEL, time: None, timed_from: None };

    /// For a stage that runs once for each of so many things.
    pub fn for_things(count: usize) -> Self {
        let time = MOST_TIME + Duration::from_millis(2).saturating_mul(count.try_into().unwrap_or(u32::MAX));
        Self { operations: 10 * FUEL + 10_000 * count as i64, time: Some(time), timed_from: None }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::MATCH
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stop {
    Work,
    Time,
    Budget,
    Memory,
    Output,
    Interrupt,
    /// The engine is unwinding the script on purpose.
    Unwinding,
}

#[derive(Debug, Default)]
pub struct Meter {
    /// The operations that may pass before the limits are next looked at.
    unchecked: Cell<i64>,
    /// Those that are left after them.
    fuel: Cell<i64>,
    /// The stage's budget, less all that this run was given.
    budget: Cell<Budget>,
    output: Cell<usize>,
    memory_at_start: Cell<Allocated>,
    checks: Cell<u32>,
    stop: Cell<Option<Stop>>,
}

impl Meter {
    /// Begins a run, out of a stage's budget.
    pub fn refill(&self, mut budget: Budget) {
        self.fuel.set(budget.operations.min(FUEL));
        self.unchecked.set(0);
        budget.operations -= self.fuel.get();
        if budget.time.is_none() {
            budget.timed_from = None;
            self.checks.set(0);
        }
        self.budget.set(budget);
        self.output.set(0);
        self.memory_at_start.set(allocated());
        self.stop.set(None);
    }

    /// What the stage has left, if this run spends no more.
    pub fn budget(&self) -> Budget {
        let budget = self.budget.get();
        Budget { operations: budget.operations + self.left(), ..budget }
    }

    /// The operations that this run has left.
    pub fn left(&self) -> i64 {
        self.fuel.get() + self.unchecked.get()
    }

    pub fn output(&self) -> usize {
        self.output.get()
    }

    /// Leaves out of the script's time a slow native that has been charged as work.
    pub fn restart_clock(&self) {
        self.budget.set(Budget { timed_from: None, ..self.budget.get() });
    }

    /// Has the clock read soon, after slow work that could not be charged.
    pub fn watch_clock(&self) {
        self.checks.set(CHECKS_BETWEEN_CLOCKS - 1);
        self.fuel.set(self.fuel.get() + self.unchecked.replace(0));
    }

    /// Runs `work` as a run of its own, so that a bot's thinking costs the turn nothing but time.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let (left, output) = (self.left(), self.output.replace(0));
        self.fuel.set(FUEL);
        self.unchecked.set(0);
        let result = self.unmetered(|| {
            let start = self.memory_at_start.replace(allocated());
            let result = work();
            self.memory_at_start.set(start);
            result
        });
        self.fuel.set(left);
        self.unchecked.set(0);
        self.output.set(output);
        result
    }

    /// Leaves out the memory that `work` takes. It is for journals and caches, so that no limit
    /// depends on who is watching or on what has run before.
    #[inline]
    pub fn unmetered<T>(&self, work: impl FnOnce() -> T) -> T {
        let used = allocated().since(self.memory_at_start.get());
        let result = work();
        self.memory_at_start.set(allocated().since(used));
        result
    }

    /// Counts operations, and returns whether the script may go on.
    #[inline(always)]
    pub fn spend(&self, operations: u32) -> bool {
        let unchecked = self.unchecked.get() - i64::from(operations);
        self.unchecked.set(unchecked);
        unchecked >= 0 || self.check()
    }

    /// Gives back operations that were counted twice.
    pub(super) fn refund(&self, operations: i64) {
        self.fuel.set(self.fuel.get() + operations);
    }

    /// Charges for work done outside the script.
    #[inline]
    pub fn burn(&self, operations: usize) -> Result<(), Problem> {
        if self.spend(operations.try_into().unwrap_or(u32::MAX)) { Ok(()) } else { self.tripped().map_or(Ok(()), Err) }
    }

    #[inline]
    pub fn count_output(&self, bytes: usize) -> Result<(), Problem> {
        self.output.set(self.output.get().saturating_add(bytes));
        if self.output.get() <= MOST_OUTPUT {
            return Ok(());
        }
        self.trip(Stop::Output);
        self.tripped().map_or(Ok(()), Err)
    }

    pub fn unwind(&self) {
        self.trip(Stop::Unwinding);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    fn trip(&self, stop: Stop) {
        self.stop.set(self.stop.get().or(Some(stop)));
        self.fuel.set(self.fuel.get() + self.unchecked.replace(0));
    }

    #[inline(never)]
    fn check(&self) -> bool {
        self.fuel.set(self.fuel.get() + self.unchecked.replace(0));
        let memory = allocated().since(self.memory_at_start.get());
        if is_interrupted() {
            self.trip(Stop::Interrupt);
        } else if memory.bytes.saturating_sub(memory.freed) > MOST_MEMORY {
            self.trip(Stop::Memory);
        } else if self.fuel.get() <= 0 || memory.bytes > MOST_ALLOCATED {
            self.trip(if self.budget.get().operations > 0 { Stop::Work } else { Stop::Budget });
        } else if self.is_overdue() {
            self.trip(if self.budget.get().time.is_none() { Stop::Time } else { Stop::Budget });
        } else if !self.is_stopped() {
            self.unchecked.set(self.fuel.get().min(OPERATIONS_BETWEEN_CHECKS));
            self.fuel.set(self.fuel.get() - self.unchecked.get());
        }
        !self.is_stopped()
    }

    fn is_overdue(&self) -> bool {
        self.checks.set(self.checks.get().wrapping_add(1));
        let Some(clock) = CLOCK.get().filter(|_| self.checks.get().is_multiple_of(CHECKS_BETWEEN_CLOCKS)) else {
            return false;
        };
        let (now, budget) = (clock(), self.budget.get());
        let start = budget.timed_from.unwrap_or(now);
        self.budget.set(Budget { timed_from: Some(start), ..budget });
        now.saturating_sub(start) > budget.time.unwrap_or(MOST_TIME)
    }

    /// The limit that was passed, if any.
    #[cold]
    pub fn tripped(&self) -> Option<Problem> {
        let too_long = Problem::new("a script ran too long");
        Some(match self.stop.get()? {
            Stop::Work => too_long.help(format!(
                "a turn may take {FUEL} operations; look for a loop that never ends, or one that is only too long"
            )),
            Stop::Time => {
                too_long.help(format!("a turn may take {} seconds; look for slow work in a loop", MOST_TIME.as_secs()))
            }
            Stop::Budget => Problem::new("the scripts ran too long in all").help(
                "loading, checking and a match each have one budget; look for slow work in a rule that runs again and again",
            ),
            Stop::Memory => {
                Problem::new("a script used too much memory").help(format!("a turn may hold {} MiB", MOST_MEMORY >> 20))
            }
            Stop::Output => {
                Problem::new("a script wrote too much").help(format!("a turn may write {} KiB", MOST_OUTPUT >> 10))
            }
            Stop::Interrupt => Problem::new("stopped by Ctrl-C"),
            Stop::Unwinding => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    thread_local! {
        static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }

    /// How long a run lasts if each operation takes a millisecond. Other threads' clocks stand still.
    fn lasts(budget: Budget) -> (u64, Option<Stop>) {
        set_clock(|| NOW.get());
        let (meter, start) = (Meter::default(), NOW.get());
        meter.refill(budget);
        while meter.spend(1) {
            meter.watch_clock();
            NOW.set(NOW.get() + Duration::from_millis(1));
        }
        ((NOW.get() - start).as_secs(), meter.stop.get())
    }

    #[test]
    fn slow_work_meets_a_deadline() {
        assert_eq!(lasts(Budget::MATCH), (4, Some(Stop::Time)));
        assert_eq!(lasts(Budget::for_things(1000)), (6, Some(Stop::Budget)));
    }
}
