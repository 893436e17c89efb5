//! The engine of the studio in `web/`. The page sends a [`request::Request`] as JSON, and draws what comes back. It
//! keeps the files, and knows no rules.

mod board;
mod browser;
mod engine;
mod files;
mod form;
mod highlight;
mod kept;
mod measure;
mod output;
mod overview;
mod project;
mod receive;
mod request;
mod share;
#[cfg(test)]
mod tests;
mod units;
#[cfg(target_family = "wasm")]
mod wasm;
mod worker;
mod writing;
