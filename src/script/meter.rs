//! What one step of a script may spend. A tripped limit stays tripped, so nothing can swallow it.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::memory::{Tally, tally};
use crate::text::Problem;

const FUEL: i64 = 2_000_000;
const MOST_MEMORY: u64 = 64 << 20;
/// Counts freed memory too, which bounds the time spent copying large values.
const MOST_ALLOCATED: u64 = 1 << 30;
const MOST_OUTPUT: usize = 256 << 10;
/// For operations that are slow without allocating, such as searching a long array.
const MOST_TIME: Duration = Duration::from_secs(4);
const OPERATIONS_BETWEEN_CHECKS: i64 = 16;
/// Nearly every step ends sooner than this, and so never reads the clock.
const CHECKS_BETWEEN_CLOCKS: u32 = 256;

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stop {
    Work,
    Time,
    Memory,
    Output,
    Interrupt,
    /// The engine is unwinding the script on purpose.
    Unwinding,
}

#[derive(Debug, Clone, Default)]
pub struct Meter {
    fuel: Cell<i64>,
    output: Cell<usize>,
    memory_at_start: Cell<Tally>,
    checks: Cell<u32>,
    timed_from: Cell<Option<Duration>>,
    stop: Cell<Option<Stop>>,
}

impl Meter {
    pub fn refill(&self) {
        self.fuel.set(FUEL);
        self.output.set(0);
        self.memory_at_start.set(tally());
        self.checks.set(0);
        self.restart_clock();
        self.stop.set(None);
    }

    /// Leaves out of the script's time a slow native that has been charged as work.
    pub fn restart_clock(&self) {
        self.timed_from.set(None);
    }

    /// Runs `work` on a budget of its own, so that a bot's thinking costs the turn nothing.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let (fuel, output) = (self.fuel.replace(FUEL), self.output.get());
        let result = work();
        self.fuel.set(fuel);
        self.output.set(output);
        result
    }

    /// Counts one operation, and returns whether the script may go on.
    #[inline]
    pub fn tick(&self) -> bool {
        let fuel = self.fuel.get() - 1;
        self.fuel.set(fuel);
        if fuel % OPERATIONS_BETWEEN_CHECKS == 0 {
            self.check();
        }
        self.stop.get().is_none()
    }

    /// Charges for work done outside rhai.
    #[inline]
    pub fn burn(&self, operations: usize) -> Result<(), Problem> {
        self.fuel.set(self.fuel.get().saturating_sub(operations.try_into().unwrap_or(FUEL)));
        if self.fuel.get() <= 0 {
            self.trip(Stop::Work);
        }
        self.tripped().map_or(Ok(()), Err)
    }

    pub fn count_output(&self, bytes: usize) -> Result<(), Problem> {
        self.output.set(self.output.get() + bytes);
        if self.output.get() > MOST_OUTPUT {
            self.trip(Stop::Output);
        }
        self.tripped().map_or(Ok(()), Err)
    }

    pub fn unwind(&self) {
        self.trip(Stop::Unwinding);
    }

    fn trip(&self, stop: Stop) {
        self.stop.set(self.stop.get().or(Some(stop)));
    }

    #[inline(never)]
    fn check(&self) {
        let (now, start) = (tally(), self.memory_at_start.get());
        let allocated = now.allocated.wrapping_sub(start.allocated);
        if is_interrupted() {
            self.trip(Stop::Interrupt);
        } else if allocated.saturating_sub(now.freed.wrapping_sub(start.freed)) > MOST_MEMORY {
            self.trip(Stop::Memory);
        } else if self.fuel.get() <= 0 || allocated > MOST_ALLOCATED {
            self.trip(Stop::Work);
        } else if self.is_overdue() {
            self.trip(Stop::Time);
        }
    }

    fn is_overdue(&self) -> bool {
        self.checks.set(self.checks.get().wrapping_add(1));
        let Some(clock) = CLOCK.get().filter(|_| self.checks.get().is_multiple_of(CHECKS_BETWEEN_CLOCKS)) else {
            return false;
        };
        let now = clock();
        let start = self.timed_from.get().unwrap_or(now);
        self.timed_from.set(Some(start));
        now - start > MOST_TIME
    }

    /// The limit that was passed, if any.
    #[inline]
    pub fn tripped(&self) -> Option<Problem> {
        self.stop.get()?.problem()
    }
}

impl Stop {
    #[cold]
    fn problem(self) -> Option<Problem> {
        Some(match self {
            Stop::Work => Problem::new("a script ran too long")
                .help(format!("a turn may take {FUEL} operations; look for a loop that never ends")),
            Stop::Time => Problem::new("a script ran too long")
                .help(format!("a turn may take {} seconds; look for slow work in a loop", MOST_TIME.as_secs())),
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
