//! Places in a text as the page counts them, in UTF-16 units.

use crate::text::Span;

/// The unit at each byte, and at the end.
pub struct Units(Vec<u32>);

impl Units {
    pub fn of(text: &str) -> Self {
        let (mut units, mut count) = (Vec::with_capacity(text.len() + 1), 0);
        for letter in text.chars() {
            units.extend(std::iter::repeat_n(count, letter.len_utf8()));
            count += letter.len_utf16() as u32;
        }
        units.push(count);
        Self(units)
    }

    pub fn at(&self, byte: usize) -> u32 {
        self.0[byte.min(self.0.len() - 1)]
    }

    pub fn range(&self, span: &Span) -> [u32; 2] {
        [span.start, span.end].map(|byte| self.at(byte))
    }

    pub fn byte(&self, unit: u32) -> usize {
        self.0.partition_point(|&it| it < unit).min(self.0.len() - 1)
    }
}
