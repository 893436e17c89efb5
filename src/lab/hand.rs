//! The chance that a fresh hand pays for a move.
