//! `lsp`.

use clap::Args;

use super::common::CliResult;
use super::verify::BaseOptions;

#[derive(Args)]
pub struct Lsp {
    #[command(flatten)]
    base: BaseOptions,
    /// Some editors pass this. There is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self) -> CliResult {
        Ok(crate::lsp::serve(self.base.with_candidates(&[]))?)
    }
}
