//! Playing matches on whatever threads, or copies of the program, there are.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::Game;
use crate::ruleset::Recipe;
use crate::script::is_interrupted;

/// How many matches there are for each peer in the first round, and in the longest.
const ROUND_LENGTHS: [u64; 2] = [16, 384];
/// The most that a peer claims at once. Each claim costs a message, but Ctrl-C waits for what has been claimed.
const LARGEST_CLAIM: u64 = 32;

/// Where matches are played, and how far they have got.
pub trait Workers: Sync {
    /// Runs `here` on this thread while any others each run `elsewhere`.
    fn share(&self, here: &mut dyn FnMut(), _elsewhere: &(dyn Fn() + Sync)) {
        here();
    }

    fn peers(&self) -> Option<&dyn Peers> {
        None
    }

    /// Starts counting toward so many matches.
    fn begin(&self, _task: &str, _matches: u64) {}

    fn count_matches(&self, _played: u64) {}

    /// Comes before anything is shown.
    fn finish(&self) {}
}

/// Copies of the program that share no memory, as in a browser. All run the same command, and so stay in step.
/// Each claims matches of a round for as long as there are any, so that a slow core holds nobody up. Then they swap results.
pub trait Peers: Workers {
    fn count(&self) -> u64;

    /// Takes the round's next matches, and gives how many had been taken before them. After Ctrl-C it gives none.
    fn claim(&self, matches: u64) -> Option<u64>;

    /// Ends the round, and gives what each of the others sent. Ctrl-C takes effect only here, and so for all at once.
    fn exchange(&self, own: &[u8]) -> Vec<Vec<u8>>;
}

/// This thread, and no other.
pub struct Alone;

impl Workers for Alone {}

/// The numbers of the matches that fall to one worker, in rising order.
pub struct Share<'a> {
    peers: Option<&'a dyn Peers>,
    /// How many the threads have taken, where there are no peers.
    taken: &'a AtomicU64,
    round: Range<u64>,
    claimed: Range<u64>,
}

impl Share<'_> {
    fn claim(&self) -> Range<u64> {
        let Range { start, end } = self.round;
        let (before, size) = match self.peers {
            // Claims shrink toward the end of a round, so that all finish together.
            Some(peers) => {
                let size = ((end - self.claimed.end) / (2 * peers.count())).clamp(1, LARGEST_CLAIM);
                (peers.claim(size), size)
            }
            None => (Some(self.taken.fetch_add(1, Ordering::Relaxed)), 1),
        };
        let first = before.map_or(end, |before| end.min(start + before));
        // Those that it skips are being played by the others.
        self.peers.into_iter().for_each(|peers| peers.count_matches(first - self.claimed.end));
        first..end.min(first + size)
    }
}

impl Iterator for Share<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.claimed.is_empty() {
            self.claimed = self.claim();
        }
        self.claimed.next()
    }
}

/// The numbers below `count`, in rounds that end with Ctrl-C. Threads need only one, since they hear it at any time.
pub fn rounds(workers: &dyn Workers, count: u64) -> impl Iterator<Item = Range<u64>> {
    let [first, longest] = workers.peers().map_or([count; 2], |peers| ROUND_LENGTHS.map(|it| it * peers.count()));
    let after = move |last: &Range<u64>| Some(last.end..count.min(last.end + last.end.min(longest)));
    std::iter::successors(Some(0..first.min(count)), after).take_while(|round| !round.is_empty() && !is_interrupted())
}

/// What each worker makes of its share of a round, in any order.
pub fn gather<T: Send + Serialize + DeserializeOwned>(
    workers: &dyn Workers,
    round: Range<u64>,
    here: impl Fn(Share) -> T,
    elsewhere: impl Fn(Share) -> T + Sync,
) -> Vec<T> {
    let (taken, results) = (&AtomicU64::new(0), Mutex::new(Vec::new()));
    let share = || Share { peers: workers.peers(), taken, round: round.clone(), claimed: round.start..round.start };
    let keep = |result: T| results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    workers.share(&mut || keep(here(share())), &|| keep(elsewhere(share())));
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(peers) = workers.peers() {
        let own = (peers.count() > 1).then(|| postcard::to_allocvec(&results).ok()).flatten().unwrap_or_default();
        results.extend(peers.exchange(&own).iter().flat_map(|it| postcard::from_bytes::<Vec<T>>(it)).flatten());
    }
    results
}

/// What `play` gives for each number below `count`, in order. After Ctrl-C it may give only the first few.
pub fn play_all<T: Send + Serialize + DeserializeOwned>(
    workers: &dyn Workers,
    game: &Rc<Game>,
    count: u64,
    play: impl Fn(&Rc<Game>, u64) -> T + Sync,
) -> Vec<T> {
    let recipe = &game.rules.recipe;
    let work = |game: &Rc<Game>, share: Share| {
        let played = share.map(|number| (number, play(game, number))).take_while(|_| !is_interrupted());
        played.inspect(|_| workers.count_matches(1)).collect::<Vec<_>>()
    };
    let elsewhere = |share: Share| own_copy(recipe).map(|game| work(&game, share)).unwrap_or_default();
    let shares = rounds(workers, count).flat_map(|round| gather(workers, round, |share| work(game, share), elsewhere));
    let mut all: Vec<_> = shares.flatten().collect();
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
