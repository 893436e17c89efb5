//! Playing matches on whatever threads there are.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::game::Game;
use crate::ruleset::Recipe;
use crate::script::is_interrupted;

/// Where matches are played, and how far they have got.
pub trait Workers: Sync {
    /// Runs `here` on this thread while any others each run `elsewhere`.
    fn share(&self, here: &mut dyn FnMut(), elsewhere: &(dyn Fn() + Sync));

    /// Starts counting toward so many matches.
    fn begin(&self, _task: &str, _matches: u64) {}

    fn count_match(&self) {}

    /// Comes before anything is shown.
    fn finish(&self) {}
}

/// This thread, and no other.
pub struct Alone;

impl Workers for Alone {
    fn share(&self, here: &mut dyn FnMut(), _: &(dyn Fn() + Sync)) {
        here();
    }
}

/// The result from each thread, in any order.
pub fn gather<T: Send>(workers: &dyn Workers, here: impl Fn() -> T, elsewhere: impl Fn() -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    let keep = |result: T| results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    workers.share(&mut || keep(here()), &|| keep(elsewhere()));
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// What `play` gives for each number below `count`, in order. After Ctrl-C it may give only the first few.
pub fn play_all<T: Send>(
    workers: &dyn Workers,
    game: &Rc<Game>,
    count: u64,
    play: impl Fn(&Rc<Game>, u64) -> T + Sync,
) -> Vec<T> {
    let (next, recipe) = (AtomicU64::new(0), &game.rules.recipe);
    let work = |game: &Rc<Game>| {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&it| it < count);
        let played = numbers.map(|number| (number, play(game, number))).take_while(|_| !is_interrupted());
        played.inspect(|_| workers.count_match()).collect::<Vec<_>>()
    };
    let shares = gather(workers, || work(game), || own_copy(recipe).map(|game| work(&game)).unwrap_or_default());
    let mut all: Vec<_> = shares.into_iter().flatten().collect();
    all.sort_by_key(|(number, _)| *number);
    (0..).zip(all).map_while(|(expected, (number, result))| (number == expected).then_some(result)).collect()
}

/// A loaded game belongs to one thread. Each keeps its last, since batches come by the thousand.
fn own_copy(recipe: &Recipe) -> Option<Rc<Game>> {
    thread_local!(static LAST: RefCell<Option<Rc<Game>>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        *last = last.take().filter(|game| game.rules.recipe == *recipe).or_else(|| Game::load(recipe).ok());
        last.clone()
    })
}
