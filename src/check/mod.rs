//! Finds what is wrong with a pack or a system, for `check` and for editors.
