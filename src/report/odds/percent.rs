//! Exact fractions as rounded figures.

use num_bigint::BigUint;
use num_traits::Zero;

/// `part` of `whole`, to two places. Only what is impossible is 0%, and only what is certain 100%.
pub fn percent(part: &BigUint, whole: &BigUint) -> String {
    match hundredths(&(part * 100_u32), whole).as_str() {
        _ if part.is_zero() => "0%".into(),
        _ if part == whole => "100%".into(),
        "0.00" => "<0.01%".into(),
        "100.00" => ">99.99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// A quotient to two places, with halves rounded up.
pub fn hundredths(dividend: &BigUint, divisor: &BigUint) -> String {
    let rounded = (dividend * 200_u32 + divisor) / (divisor * 2_u32);
    format!("{}.{:02}", &rounded / 100_u32, &rounded % 100_u32)
}
