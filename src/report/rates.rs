//! Counts and rates, as every report writes them.

use crate::lab::Estimate;

/// `12,345`
pub fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn interval(estimate: Estimate) -> String {
    format!("{:.1} to {:.1}", 100.0 * estimate.low, 100.0 * estimate.high)
}

/// `52.0% (48.9 to 55.1)`
pub fn rate(estimate: Estimate) -> String {
    format!("{} ({})", percent(estimate.value), interval(estimate))
}

/// A difference between shares, in points: `+4.2`
pub fn points(difference: f64) -> String {
    format!("{:+.1}", 100.0 * difference + 0.0)
}
