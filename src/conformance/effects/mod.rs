//! Nothing that is written is silently ignored. These tests find every keyword, field and event in the
//! loaded rules, and write each in every sort of place. Either `check` warns of it, or it shows in play.

mod fields;
mod handlers;
mod keywords;
mod probes;
mod trials;
mod warnings;

/// Fails with every probe that was ignored, and not only the first.
fn assert_none_ignored(system: &str, played: usize, ignored: &[String]) {
    assert!(played > 0, "nothing in {system} was tried");
    assert!(ignored.is_empty(), "in {system}:\n{}", ignored.join("\n"));
}
