//! The list of commands, and running one.

use std::process::ExitCode;
use std::rc::Rc;

use clap::{CommandFactory, Parser, Subcommand};

use super::common::{CliResult, exit_with};
use super::{browse, format, import, lsp, measure, new, numbers, odds, packs, play, sheet, shell, verify};
use crate::files::{self, Disk};
use crate::measuring::{Compare, Explain, Judge, Sim, Sweep, Tune};
use crate::prompt::Prompt;
use crate::script::{self, STACK_BYTES};
use crate::terminal::{self, Console};

/// Plays tabletop fighting games from rule files. With no command, it opens the prompt.
#[derive(Parser)]
#[command(name = "kumite", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Run scripts in rhai alone, without compiling them. It is slower, and should change nothing else
    #[arg(long, global = true, hide_short_help = true)]
    plain_rhai: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match against a bot or a friend, or watch bots play
    Play(play::Play),
    /// Replay a save and verify it
    Replay(play::Replay),
    /// Say whether a fighter is fair, however well or badly people play
    Judge(measure::OnSystem<Judge>),
    /// Say what makes a fighter strong or weak
    Explain(measure::OnSystem<Explain>),
    /// Find the smallest change of numbers that makes fighters fair
    Tune(measure::OnSystem<Tune>),
    /// Play many matches between bots, for a quick look at who wins
    Sim(measure::OnSystem<Sim>),
    /// Play the same matches with and without a change, and say what it does
    Compare(measure::OnSystem<Compare>),
    /// Play the same matches at each value of an option, or of any number in the rules
    Sweep(measure::OnSystem<Sweep>),
    /// Give the exact odds of dice, or of a hand paying for a move
    Odds(odds::Odds),
    /// List the things of one kind, such as fighter or keyword
    List(browse::List),
    /// Show one thing, with the origin of each value
    Show(browse::Show),
    /// List the numbers in the rules, each with the address that `sweep` takes
    Numbers(numbers::ListNumbers),
    /// Look for mistakes in packs and systems
    Check(verify::Targets),
    /// Run scenario tests
    Test(verify::Targets),
    /// Tidy rule files in place
    Fmt(format::Format),
    /// Make a pack from pasted text or a spreadsheet's table
    Import(import::Import),
    /// Say what a pack changes, or how two versions of it differ
    Diff(packs::Diff),
    /// Check a pack, run its tests, and write it as a .zip to share
    Pack(packs::Pack),
    /// Install, list and remove packs
    #[command(subcommand)]
    Packs(packs::Packs),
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

pub fn definition() -> clap::Command {
    Cli::command()
}

/// Runs the program on the process's arguments.
pub fn run() -> ExitCode {
    let Cli { command, plain_rhai } = Cli::try_parse().unwrap_or_else(|message| exit_with(&message));
    if plain_rhai {
        script::use_plain_rhai();
    }
    script::set_clock(files::now);
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let console = Console::default();
        let report = |problems| console.report(&problems);
        let went_well = execute(command, console).map_err(report) == Ok(true);
        Console::check().map_err(|problem| report(problem.into())).is_ok() && went_well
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

fn execute(command: Option<Command>, console: Console) -> CliResult {
    match command {
        None => Ok(terminal::run(&mut Prompt::blank(Rc::new(Disk))?, console)),
        Some(Command::Play(play)) => play.run(console),
        Some(Command::Replay(replay)) => replay.run(console),
        Some(Command::List(list)) => list.run(console),
        Some(Command::Numbers(numbers)) => numbers.run(console),
        Some(Command::Show(show)) => show.run(console),
        Some(Command::Check(targets)) => targets.check(console),
        Some(Command::Test(targets)) => targets.test(console),
        Some(Command::New(new)) => new.run(console),
        Some(Command::Diff(diff)) => diff.run(console),
        Some(Command::Pack(pack)) => pack.run(console),
        Some(Command::Packs(library)) => library.run(console),
        Some(Command::Import(import)) => import.run(console),
        Some(Command::Fmt(format)) => format.run(console),
        Some(Command::Judge(judge)) => judge.inquire(console),
        Some(Command::Explain(explain)) => explain.inquire(console),
        Some(Command::Tune(tune)) => tune.inquire(console),
        Some(Command::Sim(sim)) => sim.run(console),
        Some(Command::Compare(compare)) => compare.run(console),
        Some(Command::Sweep(sweep)) => sweep.run(console),
        Some(Command::Odds(odds)) => odds.run(console),
        Some(Command::Sheet(sheet)) => sheet.run(console),
        Some(Command::Lsp(lsp)) => lsp.run(),
        Some(Command::Completions(completions)) => completions.run(definition(), console),
        Some(Command::Man(man)) => man.run(definition(), console),
    }
}
