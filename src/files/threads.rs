//! The threads that play matches, and the bar that shows how far they have got.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::disk::Disk;
use crate::learning::{Trainer, Workers};
use crate::script::STACK_BYTES;
use crate::text::printable;

struct Threads {
    count: usize,
    /// All but this one. They are started when first needed.
    others: OnceLock<Option<ThreadPool>>,
    bar: Mutex<ProgressBar>,
}

/// With no count of threads, there is one for each core.
pub fn trainer(threads: Option<u16>) -> Trainer {
    let count = threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let threads = Threads { count, others: OnceLock::new(), bar: ProgressBar::hidden().into() };
    Trainer::new(Box::new(threads), Some(Box::new(Disk)))
}

impl Threads {
    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Workers for Threads {
    fn share(&self, here: &mut dyn FnMut(), elsewhere: &(dyn Fn() + Sync)) {
        // If the system has no more threads to give, this one does it all.
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).stack_size(STACK_BYTES).build().ok();
        match self.others.get_or_init(|| (self.count > 1).then(start).flatten()) {
            Some(others) => others.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| elsewhere());
                here();
            }),
            None => here(),
        }
    }

    fn begin(&self, task: &str, matches: u64) {
        const LINE: &str = "{bar:30} {human_pos}/{human_len} matches, {eta} left. Ctrl-C stops.";
        let style = ProgressStyle::with_template(&[if task.is_empty() { "" } else { "{msg}\n" }, LINE].concat());
        let bar = ProgressBar::new(matches).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.finish();
        bar.set_message(printable(task));
        *self.bar() = bar;
    }

    fn count_matches(&self, played: u64) {
        self.bar().inc(played);
    }

    fn finish(&self) {
        self.bar().finish_and_clear();
    }
}
