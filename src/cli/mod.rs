//! The command line. Results go to stdout and diagnostics to stderr; the exit code is 0 for
//! success, 1 for a fault in the user's files or values, and 2 for wrong usage.

mod browse;
mod format;
mod import;
mod lsp;
mod measure;
mod new;
mod odds;
mod packs;
mod play;
mod sheet;
mod shell;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files;
use crate::repl::{Compare, Console, Repl, RuleOptions, Sim, Sweep};
use crate::script::{self, STACK_BYTES};
use crate::session::{Rulebook, Session};
use crate::text::Problems;

/// Plays tabletop fighting games from rule files. With no command, it opens the prompt.
#[derive(Parser)]
#[command(name = "kumite", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match against a bot or a friend, or watch bots play
    Play(play::Play),
    /// Replay a save and verify it
    Replay(play::Replay),
    /// Play many matches between bots, and say who is too strong or too weak
    Sim(measure::OnSystem<Sim>),
    /// Play the same matches with and without a change, and say what it does
    Compare(measure::OnSystem<Compare>),
    /// Play the same matches at each value of an option
    Sweep(measure::OnSystem<Sweep>),
    /// Give the exact odds of dice, or of a hand paying for a move
    Odds(odds::Odds),
    /// List the things of one kind, such as fighter or keyword
    List(browse::List),
    /// Show one thing, with the origin of each value
    Show(browse::Show),
    /// Look for mistakes in packs and systems
    Check(verify::Targets),
    /// Run scenario tests
    Test(verify::Targets),
    /// Tidy rule files in place
    Fmt(format::Format),
    /// Print a pack made from pasted text or a spreadsheet's table
    Import(import::Import),
    /// Say what a pack changes
    Diff(packs::One),
    /// Check a pack, run its tests, and write it as a .zip to share
    Pack(packs::Pack),
    /// Install, list and remove packs
    #[command(subcommand)]
    Packs(packs::Library),
    /// Start a fighter, a pack or a system of your own
    #[command(subcommand)]
    New(new::New),
    /// Write a fighter's sheet, a rules reference or a deck, to print or to post
    Sheet(sheet::Sheet),
    /// Serve an editor, as a language server on stdin and stdout
    Lsp(lsp::Lsp),
    /// Print a script that completes these commands in a shell
    Completions(shell::Completions),
    /// Print the manual page
    Man(shell::Man),
}

/// Whether a command succeeded. One that fails may have reported that already.
type Outcome = Result<bool, Problems>;

pub fn definition() -> clap::Command {
    Cli::command()
}

/// Runs the program on the process's arguments.
pub fn run() -> ExitCode {
    let command = Cli::parse().command;
    script::set_clock(files::now);
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let console = Console::default();
        execute(command, console).unwrap_or_else(|problems| {
            console.report(&problems);
            false
        })
    });
    match worker.map(std::thread::JoinHandle::join) {
        Ok(Ok(true)) => ExitCode::SUCCESS,
        Ok(Ok(false)) => ExitCode::FAILURE,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            Console::default().aside(&format!("cannot start: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Option<Command>, console: Console) -> Outcome {
    match command {
        None => Ok(Repl::blank(console)?.run()),
        Some(Command::Play(play)) => play.run(console),
        Some(Command::Replay(replay)) => replay.run(console),
        Some(Command::List(list)) => list.run(console),
        Some(Command::Show(show)) => show.run(console),
        Some(Command::Check(targets)) => targets.check(console),
        Some(Command::Test(targets)) => targets.test(console),
        Some(Command::New(new)) => new.run(console),
        Some(Command::Diff(pack)) => pack.diff(console),
        Some(Command::Pack(pack)) => pack.run(console),
        Some(Command::Packs(library)) => library.run(console),
        Some(Command::Import(import)) => import.run(console),
        Some(Command::Fmt(format)) => format.run(console),
        Some(Command::Sim(sim)) => sim.run(console),
        Some(Command::Compare(compare)) => compare.run(console),
        Some(Command::Sweep(sweep)) => sweep.run(console),
        Some(Command::Odds(odds)) => odds.run(console),
        Some(Command::Sheet(sheet)) => sheet.run(console),
        Some(Command::Lsp(lsp)) => lsp.run(),
        Some(Command::Completions(completions)) => completions.run(console),
        Some(Command::Man(man)) => man.run(console),
    }
}

/// Loads a system with its packs and settings, and shows any warnings.
fn open(system: &str, options: &RuleOptions, console: Console) -> Result<Session, Problems> {
    let session = Session::open(Rulebook::new(files::recipe(system, &options.packs, &options.settings)?))?;
    console.report(&session.game().rules.warnings);
    Ok(session)
}
