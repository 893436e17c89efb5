//! Running the prompt on standard input.

use std::io::IsTerminal;

use super::console::{Console, catch_ctrl_c};
use super::repl::Repl;
use super::shelf::Shelf;
use super::{editor, pipe};
use crate::prompt::Prompt;

/// Reads lines to the end. Returns whether all was well, which at a terminal a mistyped line does not spoil.
pub fn run(prompt: &mut Prompt, console: Console) -> bool {
    prompt.is_interactive = std::io::stdin().is_terminal();
    let shelf = prompt.is_interactive.then(Shelf::open).flatten();
    prompt.unsaved.aside = shelf.iter().flat_map(Shelf::contents).collect();
    if prompt.is_interactive {
        catch_ctrl_c();
    }
    prompt.begin();
    let mut repl = Repl { prompt, console, shelf, is_done: false };
    let read = if repl.prompt.is_interactive { editor::read_all(&mut repl) } else { pipe::read_all(&mut repl) };
    read.unwrap_or_else(|problem| repl.prompt.fail(&problem.into()));
    repl.save_and_show();
    prompt.is_interactive || !prompt.has_failed()
}
