//! `best_by`, which finds one best item without sorting them all.

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, Module, NativeCallContext};
use smallvec::SmallVec;

/// Numbers that are compared in order.
pub type Score = SmallVec<[i64; 4]>;

pub const NOT_A_SCORE: &str = "a score is a number, or an array of numbers";

/// The first item with the highest score.
pub fn best_by<T, E>(items: &[T], mut score: impl FnMut(&T) -> Result<Score, E>) -> Result<Option<&T>, E> {
    let mut best: Option<(Score, &T)> = None;
    for item in items {
        let score = score(item)?;
        if best.as_ref().is_none_or(|(highest, _)| score > *highest) {
            best = Some((score, item));
        }
    }
    Ok(best.map(|(_, item)| item))
}

pub fn add_best_by(library: &mut Module) {
    library.set_native_fn("best_by", |call: NativeCallContext, items: Array, score: FnPtr| {
        best_in_rhai(&items, |item| score.call_raw(&call, None, [item.clone()]))
    });
    library.set_native_fn("best_by", |call: NativeCallContext, items: Array, score: FnPtr, extra: Dynamic| {
        best_in_rhai(&items, |item| score.call_raw(&call, None, [item.clone(), extra.clone()]))
    });
}

fn best_in_rhai(
    items: &[Dynamic],
    score: impl Fn(&Dynamic) -> Result<Dynamic, Box<EvalAltResult>>,
) -> Result<Dynamic, Box<EvalAltResult>> {
    let read = |item: &Dynamic| -> Result<Score, Box<EvalAltResult>> {
        let score = score(item)?;
        let numbers = match score.as_array_ref() {
            Ok(numbers) => numbers.iter().map(Dynamic::as_int).collect(),
            Err(_) => score.as_int().map(|number| Score::from_slice(&[number])),
        };
        numbers.map_err(|_| NOT_A_SCORE.into())
    };
    Ok(best_by(items, read)?.cloned().unwrap_or_default())
}
