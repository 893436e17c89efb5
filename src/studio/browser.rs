//! All that the engine asks of the page.

use std::time::Duration;

use serde::Serialize;

use crate::report::Page;

pub trait Browser: Sync {
    /// Sends a message with any bytes that go with it, and gives the reply if there is one.
    fn ask(&self, message: &Message, bytes: &[u8]) -> Option<Vec<u8>>;

    /// As [`Peers::claim`](crate::learning::Peers::claim).
    fn claim(&self, matches: u64) -> Option<u64>;

    /// Sends bytes to the other workers of a measurement, and waits for theirs.
    fn exchange(&self, own: &[u8]) -> Exchanged;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// From 0 up to but not including 1.
    fn random(&self) -> f64;
}

pub struct Exchanged {
    pub others: Vec<Vec<u8>>,
    pub is_to_stop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    /// The person's own files.
    Project,
    /// What has been dropped or pasted, and is not yet theirs.
    Incoming,
    /// Bots that have been trained.
    Policies,
}

#[derive(Serialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Message<'a> {
    /// The reply is the names, as JSON.
    List {
        shelf: Shelf,
    },
    Read {
        shelf: Shelf,
        name: &'a str,
    },
    Write {
        shelf: Shelf,
        name: &'a str,
    },
    /// So many matches are about to be played.
    Begin {
        task: &'a str,
        matches: u64,
    },
    Played {
        matches: u64,
    },
    /// What has been measured so far.
    Sketch {
        page: &'a Page,
    },
}
