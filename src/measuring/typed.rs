//! The commands as typed at the prompt.

use clap::{Args, Command, FromArgMatches};

use super::front_end::FrontEnd;
use super::{Compare, Experiment, Explain, Inquiry, Judge, Sim, Sweep, Tune};
use crate::prompt::{Line, Prompt};
use crate::text::{Problem, Problems};

type Fixes = Result<Vec<String>, Problems>;

/// Gives the fixes that it has proposed.
pub fn run_line(line: &Line, prompt: &mut Prompt, front: &dyn FrontEnd) -> Fixes {
    match crate::prompt::Command::named(&line.command).map(|command| command.name()) {
        Some("judge") => inquire::<Judge>(line, prompt, front),
        Some("explain") => inquire::<Explain>(line, prompt, front),
        Some("tune") => inquire::<Tune>(line, prompt, front),
        Some("compare") => experiment::<Compare>(line, prompt, front),
        Some("sweep") => experiment::<Sweep>(line, prompt, front),
        _ => experiment::<Sim>(line, prompt, front),
    }
}

fn experiment<E: Experiment + Args + FromArgMatches>(line: &Line, prompt: &Prompt, front: &dyn FrontEnd) -> Fixes {
    let experiment: E = read(&line.command, &line.words)?;
    let (rulebook, field) = prompt.subject_of_experiment(experiment.trials().field())?;
    experiment.run(&rulebook, &field, front).map(|()| Vec::new())
}

fn inquire<I: Inquiry + Args + FromArgMatches>(line: &Line, prompt: &mut Prompt, front: &dyn FrontEnd) -> Fixes {
    let (rulebook, words) = prompt.subject_of_inquiry(&line.words);
    let fixes = read::<I>(&line.command, words)?.run(&rulebook, front)?;
    prompt.propose(fixes.clone());
    Ok(fixes)
}

fn read<A: Args + FromArgMatches>(command: &str, words: &[String]) -> Result<A, Problem> {
    let reader = A::augment_args(Command::new("").no_binary_name(true).disable_help_flag(true));
    reader.try_get_matches_from(words).and_then(|it| A::from_arg_matches(&it)).map_err(|error| {
        let text = error.to_string();
        let what = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Problem::new(what.split_whitespace().collect::<Vec<_>>().join(" ")).help(format!("`help {command}` shows how"))
    })
}
