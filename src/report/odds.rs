//! Exact odds as text and JSON.
