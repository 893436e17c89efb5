//! What a study set out to learn.

pub enum Form {
    Sim,
    /// What this change does.
    Compare(String),
    /// What this option or number does.
    Sweep(String),
}

impl Form {
    pub fn command(&self) -> &'static str {
        match self {
            Self::Sim => "sim",
            Self::Compare(_) => "compare",
            Self::Sweep(_) => "sweep",
        }
    }
}
