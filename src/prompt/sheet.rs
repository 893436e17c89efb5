//! `sheet`: fighters on paper, as they are now.

use std::path::Path;

use super::line::{FORCE, Line};
use super::options::split_flags;
use super::state::{CommandResult, Prompt};
use crate::game::Game;
use crate::report::Format;
use crate::session;
use crate::sheet::{Order, Printing, Subject};
use crate::text::{Problem, Problems};

const SWITCHES: [&str; 6] = ["--rules", "--deck", "--cards", "--backs", "--bleed", FORCE];

/// What a file is to hold, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SheetFile {
    Page(Format),
    Table,
}

impl SheetFile {
    /// A slip of the keyboard must not put a page over rules, a save or a picture.
    pub fn named(path: &Path, usual: Format) -> Result<Self, Problem> {
        let misfit = |ending: &str| Problem::new(format!("a sheet does not belong in a .{ending} file"));
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "md" | "markdown" => Ok(Self::Page(Format::Markdown)),
            "csv" => Ok(Self::Table),
            "pdf" => Err(Problem::new("a sheet is written as HTML or Markdown, not as a PDF")
                .help("write a .html file, open it in a browser, and print it to a PDF from there")),
            ending @ ("png" | "jpg" | "jpeg" | "svg") => {
                Err(misfit(ending).help("`kumite sheet SYSTEM --cards --png` writes an image of each card"))
            }
            ending @ ("kata" | "rhai" | "zip" | "json" | "tsv" | "xlsx" | "xls" | "ods") => {
                Err(misfit(ending).help("give a name that ends in .html or .md, or in .csv for a table"))
            }
            _ => Ok(Self::Page(usual)),
        }
    }

    pub fn text(self, order: &Order, warnings: &mut Problems) -> Result<String, Problems> {
        let Printing { has_backs, has_bleed, paper } = order.printing;
        let is_cut_out = self == Self::Page(Format::Html) && matches!(order.subject, Subject::Deck | Subject::Cards);
        if (has_backs || has_bleed || paper.is_some()) && !is_cut_out {
            let problem = Problem::new("backs, bleed and paper are only for pages of cards");
            return Err(problem.help("give `--cards` or `--deck`, and a file that ends in .html").into());
        }
        match self {
            Self::Page(format) => order.page(format, warnings),
            Self::Table => order.csv(warnings),
        }
    }

    pub fn wrote(self, path: &Path) -> String {
        let advice = if self == Self::Page(Format::Html) { " Open it in a browser to print it." } else { "" };
        format!("Wrote {}.{advice}", path.display())
    }
}

impl Prompt {
    pub(super) fn sheet(&mut self, line: &Line) -> CommandResult {
        let (switches, words): (Vec<_>, Vec<_>) =
            line.words.iter().cloned().partition(|it| SWITCHES.contains(&it.as_str()));
        let (has, rest) = (|switch: &str| switches.iter().any(|it| it == switch), Line { words, ..line.clone() });
        let (names, flags) = split_flags(&rest, &[&["-o"][..], &SWITCHES].concat())?;
        let subjects = [("--rules", Subject::Reference), ("--deck", Subject::Deck), ("--cards", Subject::Cards)];
        let subject = match subjects.into_iter().filter(|(switch, _)| has(switch)).collect::<Vec<_>>()[..] {
            [] => Subject::Sheets,
            [(_, subject)] if subject != Subject::Reference || names.is_empty() => subject,
            _ => {
                return Err(
                    Problem::new("ask for one thing: fighters' sheets, `--cards`, `--deck` or `--rules`").into()
                );
            }
        };
        let game = Game::load(&self.library().with_pictures(&self.session.game().rules.recipe))?;
        let order = Order {
            game: &game,
            subject,
            fighters: &subject.fighters(&session::sides(&game.rules, &names).concat(), &self.session)?,
            carry: &self.session.carry(),
            printing: Printing { has_backs: has("--backs"), has_bleed: has("--bleed"), paper: None },
        };
        let mut warnings = Problems::default();
        match flags.last() {
            Some((_, name)) => {
                let words = [name.to_string()].into_iter().chain(has(FORCE).then(|| FORCE.into()));
                let path = self.new_file(&words.collect::<Vec<_>>(), "html")?;
                let file = SheetFile::named(path.as_ref(), Format::Html)?;
                self.host.write_text(path.as_ref(), &file.text(&order, &mut warnings)?)?;
                self.out.say(&file.wrote(path.as_ref()));
            }
            None if subject == Subject::Cards => {
                return Err(Problem::new("cards need a file").help("add `-o cards.html`").into());
            }
            None => self.out.print(&SheetFile::Page(Format::Markdown).text(&order, &mut warnings)?),
        }
        self.out.report(&warnings);
        Ok(())
    }
}
