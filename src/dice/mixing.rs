//! Quick hashes that are the same on every machine, and the bots' own chance, which is made from them.

/// SplitMix64's step and finaliser, over two words.
#[inline]
pub const fn mix(first: u64, second: u64) -> u64 {
    let word = first.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ second;
    let word = (word.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// FNV-1a.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Chance that costs nothing to start, and has no bearing on a match's own dice and cards.
#[derive(Debug, Clone, Copy, Default)]
pub struct BotChance(pub u64);

impl BotChance {
    pub fn word(&mut self) -> u64 {
        self.0 = mix(self.0, 1);
        self.0
    }

    /// From 0 up to but not including `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// From 0 up to but not including 1.
    pub fn share(&mut self) -> f32 {
        (self.word() >> 40) as f32 / (1 << 24) as f32
    }
}
