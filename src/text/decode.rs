//! Bytes to text: UTF-8, or UTF-16 if a byte-order mark says so.

use encoding_rs::UTF_8;

/// Decodes a stream piece by piece.
pub struct Decoder {
    inner: encoding_rs::Decoder,
    /// Whether any bytes so far were not text. Each has become U+FFFD.
    pub has_failed: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { inner: UTF_8.new_decoder(), has_failed: false }
    }
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], is_last: bool) -> String {
        let mut text = String::with_capacity(self.inner.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, _, has_failed) = self.inner.decode_to_string(bytes, &mut text, is_last);
        self.has_failed |= has_failed;
        text
    }
}

/// The text of a whole file, or none if it is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let mut decoder = Decoder::default();
    let text = decoder.feed(bytes, true);
    (!decoder.has_failed).then_some(text)
}
