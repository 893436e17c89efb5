//! A match inside another program, which plays Baraka by a rule of its own against a bot.
//!
//!     cargo run --example duel [PACK...]
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "this is a program of its own")]

use std::alloc::System;
use std::process::ExitCode;

use kumite::{CountingAllocator, Error, Question, Rules, STACK_BYTES};

/// Without this, a pack's scripts have no limit on memory.
#[global_allocator]
static ALLOCATOR: CountingAllocator<System> = CountingAllocator(System);

fn main() -> std::io::Result<ExitCode> {
    let game = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let packs: Vec<String> = std::env::args().skip(1).collect();
        duel(&packs.iter().map(String::as_str).collect::<Vec<_>>()).inspect_err(|error| eprint!("{error}"))
    })?;
    Ok(if matches!(game.join(), Ok(Ok(()))) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn duel(packs: &[&str]) -> Result<(), Error> {
    let mut duel = Rules::load("arena", packs, &[])?.start(&["Baraka", "Goro"], 7)?;
    while let Some(question) = duel.question() {
        match favourite(&question) {
            Some(answer) => duel.answer(answer)?,
            None => duel.answer_with_bot("greedy")?,
        }
    }
    println!("{}", duel.log().join("\n"));
    if let Some(outcome) = duel.outcome() {
        println!("{}: {}", outcome.ending, outcome.winner.as_deref().unwrap_or("nobody"));
    }
    Ok(())
}

/// Baraka uses his blades whenever he can.
fn favourite(question: &Question) -> Option<&str> {
    question.options.iter().map(String::as_str).find(|option| question.side == 0 && option.contains("Blade"))
}
