//! The log. A line counts against the limit on output whether or not anyone reads it, and is worded
//! only if someone does.

use super::halt::ScriptResult;
use super::handles::{Object, Template};
use super::host::Cx;
use crate::record::Line;
use crate::script::Value;
use crate::text::printable;

impl Cx<'_> {
    /// Logs a line of the engine's own.
    #[inline]
    pub fn tell(&self, line: impl FnOnce() -> String) -> ScriptResult<()> {
        self.log(false, 0, line)
    }

    /// Logs a script's line, with each `{}` in the text standing for the next of the blanks.
    #[inline]
    pub fn say(&self, is_heading: bool, text: &Value, blanks: &[&Value]) -> ScriptResult<()> {
        let length = least_length(text).saturating_sub(2 * blanks.len())
            + blanks.iter().map(|it| least_length(it)).sum::<usize>();
        self.log(is_heading, length, || self.fill(&self.show(text), blanks.iter().copied()))
    }

    #[inline]
    fn log(&self, is_heading: bool, length: usize, line: impl FnOnce() -> String) -> ScriptResult<()> {
        let world = self.world();
        if world.activity.is_news() {
            self.host.meter.count_output(length + 1)?;
            if world.observers.wants_lines() {
                drop(world);
                self.host.meter.unmetered(|| {
                    let text = printable(&line());
                    let round = self.state().round();
                    self.world_mut().observers.add_line(Line { text, is_heading, round });
                });
            }
        }
        Ok(())
    }
}

/// What is known of a value's length in the log without wording it.
#[inline]
fn least_length(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.len(),
        Value::Array(items) => sum_of_lengths(items),
        _ => Template::of(value).map_or(1, |template| template.text.len() + sum_of_lengths(&template.blanks)),
    }
}

fn sum_of_lengths(values: &[Value]) -> usize {
    values.iter().map(|value| least_length(value).max(1)).sum()
}
