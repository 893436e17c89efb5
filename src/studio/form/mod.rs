//! A pack as forms. The text is the truth: a form is read from it, and each edit changes as little of it as it can.

mod describe;
mod draft;
mod edit;
mod entry;
#[cfg(test)]
mod tests;

pub use describe::describe;
pub use draft::Draft;
pub use edit::Edit;
