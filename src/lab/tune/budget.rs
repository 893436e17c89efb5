//! How many matches a tuning spends, and on what.

/// More fighters than this are a roster.
pub const FEW: usize = 4;

pub struct Budget {
    pub stages: &'static [Stage],
    /// For each pass of searching and checking: the matches for each goal, counted from the start of the
    /// fix, at which its search stops.
    pub passes: &'static [u64],
    /// For each goal, on fresh seeds.
    pub check: u64,
    /// How many times a goal's check may be doubled, while it is too near an end of its band to call.
    pub doublings: u32,
    /// How many fixes a lone fighter is offered.
    pub fixes: usize,
}

/// The nearer the goals are, the more matches it takes to tell which way to go.
#[derive(Clone, Copy)]
pub struct Stage {
    /// For each goal, as it begins. These are cheap, since each tells of two fighters.
    pub opening: u64,
    /// For each fighter, in a survey before the first race.
    pub survey: u64,
    /// For each step, in the first round of a race.
    pub race: u64,
    /// For a goal, after each step.
    pub matches: u64,
    /// How many times those may be doubled, while the goal is too near its margin to call.
    pub doublings: u32,
    /// How far inside its band a goal must be, in tolerances.
    pub margin: f64,
    /// Whether it ends by undoing the steps that are no longer needed.
    pub takes_back: bool,
}

const fn stage(matches: u64, race: u64, margin: f64) -> Stage {
    Stage { opening: 0, survey: 0, race, matches, doublings: 0, margin, takes_back: false }
}

/// Rough measures move only those who are plainly outside. In the end each must be well inside, or one of so many
/// would fail the check by luck alone.
const ROSTER: [Stage; 3] = [
    Stage { survey: 3300, ..stage(600, 80, -0.25) },
    stage(1400, 90, 0.05),
    Stage { opening: 3200, doublings: 2, takes_back: true, ..stage(1400, 100, 0.38) },
];
const CAREFUL: [Stage; 2] = [stage(600, 110, 0.1), Stage { takes_back: true, ..stage(1600, 170, 0.45) }];
/// Skilled matches are slow, and training again moves a rate by more than finer measuring could gain.
const SKILLED: [Stage; 2] = [stage(340, 55, 0.1), Stage { takes_back: true, ..stage(900, 75, 0.4) }];
const SKILLED_ROSTER: [Stage; 2] = [Stage { survey: 1600, ..SKILLED[0] }, SKILLED[1]];

impl Budget {
    pub fn of(fighters: usize, is_skilled: bool) -> Self {
        let budget = |stages, passes, check, doublings, fixes| Self { stages, passes, check, doublings, fixes };
        match (fighters > FEW, is_skilled) {
            (true, false) => budget(&ROSTER, &[10_800, 15_000], 1500, 2, 1),
            (true, true) => budget(&SKILLED_ROSTER, &[6000, 8500, 11_000, 13_000], 900, 2, 1),
            (false, false) => budget(&CAREFUL, &[30_000, 45_000], 2200, 1, 3),
            (false, true) => budget(&SKILLED, &[9000, 14_000], 1200, 0, 2),
        }
    }
}
