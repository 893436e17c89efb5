//! The commands that play many matches, as typed at the prompt. They take the same flags as in a shell.

use clap::{Args, Command, FromArgMatches};

use super::console::Console;
use super::{Compare, Experiment, Explain, Inquiry, Judge, Sim, Sweep, Tune};
use crate::prompt::{CommandResult, Line, Prompt};
use crate::text::Problem;

pub(super) fn run_line(line: &Line, prompt: &mut Prompt, console: Console) -> CommandResult {
    match crate::prompt::Command::named(&line.command).map(|command| command.name()) {
        Some("judge") => inquire::<Judge>(line, prompt, console),
        Some("explain") => inquire::<Explain>(line, prompt, console),
        Some("tune") => inquire::<Tune>(line, prompt, console),
        Some("compare") => experiment::<Compare>(line, prompt, console),
        Some("sweep") => experiment::<Sweep>(line, prompt, console),
        _ => experiment::<Sim>(line, prompt, console),
    }
}

fn experiment<E: Experiment + Args + FromArgMatches>(line: &Line, prompt: &Prompt, console: Console) -> CommandResult {
    let experiment: E = read(&line.command, &line.words)?;
    let (rulebook, field) = prompt.subject_of_experiment(experiment.trials().field())?;
    experiment.run(&rulebook, &field, console)
}

fn inquire<I: Inquiry + Args + FromArgMatches>(line: &Line, prompt: &mut Prompt, console: Console) -> CommandResult {
    let (rulebook, words) = prompt.subject_of_inquiry(&line.words);
    let fixes = read::<I>(&line.command, words)?.run(&rulebook, console)?;
    prompt.propose(fixes);
    Ok(())
}

fn read<A: Args + FromArgMatches>(command: &str, words: &[String]) -> Result<A, Problem> {
    let reader = A::augment_args(Command::new("").no_binary_name(true).disable_help_flag(true));
    reader.try_get_matches_from(words).and_then(|it| A::from_arg_matches(&it)).map_err(|error| {
        let text = error.to_string();
        let what = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Problem::new(what.split_whitespace().collect::<Vec<_>>().join(" ")).help(format!("`help {command}` shows how"))
    })
}
