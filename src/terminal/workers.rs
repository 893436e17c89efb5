//! The threads that play a study's matches, and the bar that shows how far they have got.

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use crate::lab::Workers;
use crate::script::STACK_BYTES;

pub struct Threads {
    count: u64,
    bar: ProgressBar,
}

impl Threads {
    /// With no count, there is one for each core.
    pub fn new(count: Option<u16>, matches: u64) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} matches, {eta} left. Ctrl-C stops.");
        let bar = ProgressBar::new(matches).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.tick();
        Self { count: count.map_or_else(cores, u64::from).min(matches), bar }
    }
}

impl Workers for Threads {
    fn share<T: Send>(&self, here: impl FnOnce() -> T, elsewhere: impl Fn() -> T + Sync) -> Vec<T> {
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &elsewhere).ok();
            // If the system has no more threads to give, the others do their share.
            let others = (1..self.count).map_while(spawn).collect_vec();
            let own = here();
            let joined =
                others.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            joined.chain([own]).collect()
        })
    }

    fn count_match(&self) {
        self.bar.inc(1);
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
