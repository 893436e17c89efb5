//! How many matches a tuning spends, and on what.

use super::search::Stage;

/// More fighters than this are a roster.
pub const FEW: usize = 4;

pub struct Budget {
    pub stages: &'static [Stage],
    /// For each pass of searching and checking: the matches for each goal, counted from the start of the
    /// fix, at which its search stops.
    pub passes: &'static [u64],
    /// For each goal, on fresh seeds.
    pub check: u64,
    /// How many fixes a lone fighter is offered.
    pub fixes: usize,
}

/// In a roster each must be well inside the band, or one would fail the check by luck alone.
const ROSTER: [Stage; 3] = [
    Stage { matches: 600, race: 95, margin: 0.0 },
    Stage { matches: 1600, race: 114, margin: 0.2 },
    Stage { matches: 3400, race: 152, margin: 0.36 },
];
const CAREFUL: [Stage; 2] =
    [Stage { matches: 600, race: 110, margin: 0.1 }, Stage { matches: 1600, race: 170, margin: 0.45 }];
/// Skilled matches are slow, and training again moves a rate by more than finer measuring could gain.
const SKILLED: [Stage; 2] =
    [Stage { matches: 340, race: 55, margin: 0.1 }, Stage { matches: 900, race: 75, margin: 0.4 }];

impl Budget {
    pub fn of(fighters: usize, is_skilled: bool) -> Self {
        match (fighters > FEW, is_skilled) {
            (true, false) => Self { stages: &ROSTER, passes: &[10_600, 15_000], check: 2200, fixes: 1 },
            (true, true) => Self { stages: &SKILLED, passes: &[5000, 8000, 10_500, 13_000], check: 1500, fixes: 1 },
            (false, false) => Self { stages: &CAREFUL, passes: &[30_000, 45_000], check: 2200, fixes: 3 },
            (false, true) => Self { stages: &SKILLED, passes: &[9000, 14_000], check: 1200, fixes: 2 },
        }
    }
}
