//! `sheet`: pages to print or to post, and cards as images.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::common::{CliResult, open};
use crate::files::{self, LIBRARY};
use crate::game::Game;
use crate::packs::file_stem_for;
use crate::prompt::{RuleOptions, SheetFile};
use crate::report::Format;
use crate::session::Session;
use crate::sheet::{Order, Paper, Printing, Subject};
use crate::terminal::Console;
use crate::text::{Key, Problem, Problems};

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).multiple(true).args(["fighters", "reference", "deck", "cards", "campaign"])))]
#[command(group(ArgGroup::new("drawn").args(["deck", "cards"])))]
#[command(override_usage = "kumite sheet [OPTIONS] <SYSTEM> <FIGHTER...|--rules|--deck|--cards>")]
pub struct Sheet {
    /// A built-in system, such as arena, or the path of your own
    system: String,
    /// The fighters to write sheets for, each on a new page
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// Write the rules reference
    #[arg(long = "rules", conflicts_with_all = ["fighters", "drawn"])]
    reference: bool,
    /// Write the deck, as cards to cut out. With fighters, only their named cards
    #[arg(long)]
    deck: bool,
    /// Write a card for each fighter, move and item. With fighters, only theirs
    #[arg(long)]
    cards: bool,
    /// Use a campaign's rules, and its fighters as they are now. With no fighter, all its members
    #[arg(long, value_name = "FILE", conflicts_with_all = ["packs", "settings"])]
    campaign: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    /// Follow each page of cards with their backs, for two-sided printing
    #[arg(long, requires = "drawn", conflicts_with = "markdown")]
    backs: bool,
    /// Run each card's colour 3 mm past the cut
    #[arg(long, requires = "drawn", conflicts_with_all = ["markdown", "tts"])]
    bleed: bool,
    /// The paper for cards [default: whichever the browser prints on]
    #[arg(long, requires = "drawn", ignore_case = true, conflicts_with_all = ["markdown", "png", "tts"])]
    paper: Option<Paper>,
    /// Write a folder with an image of each card and each back
    #[arg(long, requires = "drawn", conflicts_with_all = ["markdown", "tts"])]
    png: bool,
    /// Write a folder with a saved object for Tabletop Simulator, and its images
    #[arg(long, requires = "drawn", conflicts_with = "markdown")]
    tts: bool,
    /// Write Markdown, for a forum, in place of HTML
    #[arg(long)]
    markdown: bool,
    /// Write to a file, or images to a folder. A name that ends in .md gets Markdown, and in .csv a table
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Sheet {
    pub fn run(self, console: Console) -> CliResult {
        let session = match &self.campaign {
            Some(path) => self.open_campaign(path)?,
            None => open(&self.system, &self.rules, console)?,
        };
        let subject = match (self.reference, self.deck, self.cards) {
            (true, ..) => Subject::Reference,
            (_, true, _) => Subject::Deck,
            (.., true) => Subject::Cards,
            _ => Subject::Sheets,
        };
        let game = match self.campaign {
            Some(_) => Game::load(&LIBRARY.with_pictures(&session.game().rules.recipe))?,
            None => session.game().clone(),
        };
        let order = Order {
            game: &game,
            subject,
            fighters: &subject.fighters(&self.fighters, &session)?,
            carry: &session.carry(),
            printing: Printing { has_backs: self.backs, has_bleed: self.bleed, paper: self.paper },
        };
        if self.png || self.tts { self.write_images(&order, console) } else { self.write_page(&order, console) }
    }

    /// It is only read, so a prompt may have it open.
    fn open_campaign(&self, path: &Path) -> Result<Session, Problems> {
        let name = path.display().to_string();
        let session = Session::from_campaign_file(&name, &files::read_text(path)?)?;
        let own = session.game().rules.system_name();
        let is_named = |name: &str| Key::of(own).is(name);
        if !is_named(&self.system)
            && !LIBRARY.system(&self.system)?.layer.header().is_some_and(|it| is_named(it.name.text()))
        {
            return Err(Problem::new(format!("{name} is a campaign of {own}, not of {}", self.system)).into());
        }
        Ok(session)
    }

    fn write_page(&self, order: &Order, console: Console) -> CliResult {
        let usual = if self.markdown { Format::Markdown } else { Format::Html };
        let file = self.output.as_deref().map_or(Ok(SheetFile::Page(usual)), |path| SheetFile::named(path, usual))?;
        let mut warnings = Problems::default();
        let text = file.text(order, &mut warnings)?;
        console.report(&warnings);
        match &self.output {
            Some(path) => {
                files::write_text(path, &text)?;
                console.aside(&file.wrote(path));
            }
            None => console.print(&text),
        }
        Ok(true)
    }

    fn write_images(&self, order: &Order, console: Console) -> CliResult {
        let name =
            format!("{}-{}", file_stem_for(order.game.rules.system_name()), if self.deck { "deck" } else { "cards" });
        let folder =
            self.output.clone().unwrap_or_else(|| format!("{name}-{}", if self.tts { "tts" } else { "png" }).into());
        if !folder.is_dir() && (folder.exists() || folder.extension().is_some_and(|it| it.len() > 2)) {
            let problem =
                Problem::new(format!("{} is the name of a file, and images go in a folder", folder.display()));
            return Err(problem.help("give a name with no ending").into());
        }
        let mut warnings = Problems::default();
        let images = if self.tts {
            let in_full = std::path::absolute(&folder).unwrap_or_else(|_| folder.clone());
            order.tabletop_files(&name, &in_full.display().to_string(), &mut warnings)?
        } else {
            order.png_files(&mut warnings)?
        };
        console.report(&warnings);
        images.iter().try_for_each(|file| files::write_into(&folder, &file.name, &file.bytes))?;
        let advice =
            format!(" Copy {name}.json to Tabletop Simulator's Saved Objects, and leave the images where they are.");
        console.aside(&format!(
            "Wrote {} files in {}.{}",
            images.len(),
            folder.display(),
            if self.tts { &advice } else { "" }
        ));
        Ok(true)
    }
}
