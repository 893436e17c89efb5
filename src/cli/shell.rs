//! `completions` and `man`, both made from the definition of the command line.

use std::io;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, roman};

use super::common::CliResult;
use crate::terminal::Console;
use crate::text::Problem;

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command, console: Console) -> CliResult {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "kumite", &mut script);
        console.print(&String::from_utf8_lossy(&script));
        Ok(true)
    }
}

/// The sections that the command line cannot supply, each a list of terms and their meanings.
const CLOSING_SECTIONS: [(&str, &[(&str, &str)]); 3] = [
    (
        "EXIT STATUS",
        &[
            ("0", "Success, even with warnings."),
            ("1", "A fault in your files or values, a failed test, or a failed line piped to the prompt."),
            ("2", "Wrong usage."),
        ],
    ),
    (
        "ENVIRONMENT",
        &[
            (
                "KUMITE_HOME",
                "The folder for the files below. Without it, they are under kumite in your data folder, which on \
                 Linux is $XDG_DATA_HOME or ~/.local/share.",
            ),
            ("NO_COLOR", "Turns colour off. It is also off on a pipe."),
            ("CLICOLOR_FORCE", "Keeps colour on a pipe."),
        ],
    ),
    (
        "FILES",
        &[
            ("$KUMITE_HOME/history", "The lines typed at the prompt."),
            ("$KUMITE_HOME/packs/", "Installed packs, which --with finds by name."),
            ("$KUMITE_HOME/unsaved/", "House rules that were typed at the prompt and not exported."),
        ],
    ),
];

#[derive(Args)]
pub struct Man {}

impl Man {
    pub fn run(self, program: Command, console: Console) -> CliResult {
        console.print(&manual(program).map_err(|error| Problem::new(format!("cannot write the manual: {error}")))?);
        Ok(true)
    }
}

fn manual(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, mut text) = (clap_mangen::Man::new(program.clone()).title("KUMITE"), Vec::new());
    page.render_title(&mut text)?;
    page.render_name_section(&mut text)?;
    page.render_synopsis_section(&mut text)?;
    page.render_description_section(&mut text)?;
    page.render_options_section(&mut text)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(&mut text)?;
    for command in program.get_subcommands() {
        describe(command, &mut text)?;
    }
    let mut closing = Roff::new();
    for (heading, entries) in CLOSING_SECTIONS {
        closing.control("SH", [heading]);
        for &(term, meaning) in entries {
            closing.control("TP", []).text([bold(term)]).text([roman(meaning)]);
        }
    }
    closing.to_writer(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Writes a subsection for a command, and for each command inside it.
fn describe(command: &Command, text: &mut Vec<u8>) -> io::Result<()> {
    let without_help = command.clone().mut_args(|it| if it.get_id() == "help" { it.hide(true) } else { it });
    let (page, mut sections) = (clap_mangen::Man::new(without_help), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    Roff::new().control("SS", command.get_bin_name()).to_writer(text)?;
    // On a page of its own these would be sections. Here they are paragraphs.
    for line in String::from_utf8_lossy(&sections).lines() {
        text.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain(*b"\n"));
    }
    command.get_subcommands().try_for_each(|inner| describe(inner, text))
}
