//! Files that someone has dropped, pasted or been sent in a link.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::browser::Shelf;
use super::files::{Files, plain_name};
use super::project::Project;
use super::worker::Worker;
use crate::import::Imported;
use crate::packs::check::Base;
use crate::packs::{self, Bundle, Library, Storage};
use crate::prompt::{CommandResult, ImportOptions};
use crate::ruleset::{Layer, Role};
use crate::session::{self, Session};
use crate::syntax::{self, Item};
use crate::text::{Problem, Problems, Source};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrival {
    Save,
    Campaign,
    /// A system, or a pack for another system than the one that is open.
    Game,
    /// A pack that could be added to the game that is open.
    Pack,
    /// Declarations with no header.
    Rules,
    /// A spreadsheet, or text from a rulebook.
    Table,
}

/// The files and folders at the top of what has come in.
fn arrivals(incoming: Files) -> Vec<PathBuf> {
    let paths = incoming.files_in(Path::new("")).into_iter();
    paths.filter(|path| !packs::is_hidden(&path.to_string_lossy())).collect()
}

fn only_arrival(incoming: Files) -> Result<PathBuf, Problem> {
    arrivals(incoming).into_iter().exactly_one().map_err(|_| Problem::new("bring one file or folder at a time"))
}

pub fn identify(worker: Worker, open: Option<&Project>) -> Result<Arrival, Problems> {
    let incoming = worker.files(Shelf::Incoming);
    let is_bundle = |path: &Path| incoming.is_folder(path) || packs::has_extension(path, "zip");
    let are_all_rules = arrivals(incoming).iter().all(|path| is_bundle(path) || packs::has_extension(path, "kata"));
    let path = match only_arrival(incoming) {
        Err(_) if are_all_rules => return Ok(Arrival::Game),
        only => only?,
    };
    let is_bundle = is_bundle(&path);
    let layer = match incoming.read_text(&path) {
        _ if is_bundle => Library(&incoming).at(&path)?.layer,
        Err(problem) if packs::is_source(&path) => return Err(problem.into()),
        Err(_) => return Ok(Arrival::Table),
        Ok(text) if text.contains(&format!("\"{}\":", Session::CAMPAIGN_MARK)) => return Ok(Arrival::Campaign),
        Ok(text) if text.contains(&format!("\"{}\":", Session::SAVE_MARK)) || packs::has_extension(&path, "json") => {
            return Ok(Arrival::Save);
        }
        Ok(text) => Layer::of_file(&Source::new("", &text)),
    };
    let rules = open.map(|project| &project.session().game().rules);
    let is_open = |name: &str| rules.and_then(|rules| Some(rules.answers_to(rules.system()?, name))) == Some(true);
    let declares = |item: &Item| match item {
        Item::Declare(block) => block.whole.text().contains('{'),
        other => matches!(other, Item::Change(_) | Item::Table(_)),
    };
    Ok(match layer.header() {
        Some(header) if header.field("system").is_some_and(|it| is_open(it.unquoted().text())) => Arrival::Pack,
        None if !is_bundle && (packs::is_source(&path) || session::declarations(&layer).iter().any(declares)) => {
            Arrival::Rules
        }
        None if !is_bundle => Arrival::Table,
        _ => Arrival::Game,
    })
}

impl Project {
    /// Makes a new project of what has come in. `worker` must have no files yet.
    pub fn of_arrivals(worker: Worker) -> Result<Self, Problems> {
        let incoming = worker.files(Shelf::Incoming);
        match identify(worker, None)? {
            Arrival::Save => {
                let path = only_arrival(incoming)?;
                let session = Session::from_save(&path.display().to_string(), &incoming.read_text(&path)?)?;
                write_out_packs(worker.project(), &session)?;
                Ok(Self::new(worker, session, None))
            }
            Arrival::Campaign => {
                let path = only_arrival(incoming)?;
                let (text, name) =
                    (incoming.read_text(&path)?, worker.project().free_name(&packs::stem(&path), ".json"));
                let session = Session::from_campaign_file(&path.display().to_string(), &text)?;
                write_out_packs(worker.project(), &session)?;
                worker.project().put(name.as_ref(), text.as_bytes())?;
                let mut project = Self::new(worker, session, None);
                project.prompt.command("campaign", vec![name]).map(|()| project)
            }
            Arrival::Game | Arrival::Pack => Self::of_bundles(worker),
            Arrival::Rules | Arrival::Table => Err(Problem::new("this is not a whole pack")
                .help("open the game that it is for, and then bring it in again")
                .into()),
        }
    }

    /// A pack with a mistake in it still opens, if it can be mended here.
    fn of_bundles(worker: Worker) -> Result<Self, Problems> {
        let (incoming, library) = (worker.files(Shelf::Incoming), Library(&worker));
        let names: Vec<String> = arrivals(incoming).iter().map(|path| unpack(worker, path)).try_collect()?;
        let bundles: Vec<Bundle> = names.iter().map(|name| library.any(name)).try_collect()?;
        let (systems, packs): (Vec<_>, Vec<_>) = bundles.into_iter().partition(|it| it.layer.role == Role::System);
        let system = match (&systems[..], packs.first()) {
            ([system], _) => system.layer.name.clone(),
            ([], Some(pack)) => {
                let base = Base { library, system: None, candidates: &[], packs: &[], settings: &[] };
                base.system_for(&pack.layer)?.to_owned()
            }
            _ => return Err(Problem::new("bring one game at a time, with any packs for it").into()),
        };
        let mut project = Self::of_system(worker, &system)?;
        let mut packs = packs.into_iter().map(|pack| pack.layer.name).collect_vec();
        let own = packs.pop_if(|last| packs::has_extension(last.as_ref(), "kata"));
        packs.into_iter().try_for_each(|pack| project.prompt.command("use", vec![pack]))?;
        project.own = own.unwrap_or(project.own);
        if let Err(problems) = project.follow_files(false) {
            project.prompt.fail(&problems);
        }
        Ok(project)
    }

    /// Adds what has come in to the pack of one's own or, if it is more than text, beneath it. Says what it did,
    /// and gives any warnings.
    pub fn take_in(&mut self) -> Result<(String, Problems), Problems> {
        let incoming = self.worker.files(Shelf::Incoming);
        let (path, library) = (only_arrival(incoming)?, Library(&incoming));
        if identify(self.worker, Some(self))? == Arrival::Table {
            let Imported { declarations, summary, warnings } =
                ImportOptions::of(path).read(&self.session().game().rules, &incoming)?;
            return self.append(&Source::new("", &declarations)).map(|()| (summary, warnings));
        }
        let bundle = library.at(&path)?;
        match only_file(&bundle).filter(|_| bundle.layer.requirements().is_empty()) {
            Some(file) => self.append(file)?,
            None => self.prompt.command("use", vec![unpack(self.worker, &path)?])?,
        }
        let name = bundle.layer.header().map_or("it".into(), |it| it.name.text().to_owned());
        Ok((format!("Added {name}."), Problems::default()))
    }

    fn append(&mut self, file: &Arc<Source>) -> CommandResult {
        let mut slips = Problems::default();
        syntax::parse(file, &mut slips);
        slips.or(())?;
        let declarations = session::declarations(&Layer::of_file(file));
        if declarations.is_empty() {
            return Err(Problem::new(format!("{} declares nothing, so there is nothing to add", file.name)).into());
        }
        self.extend_own(|draft| draft.append(&[], &declarations))
    }
}

fn only_file(bundle: &Bundle) -> Option<&Arc<Source>> {
    bundle.sources().exactly_one().ok().filter(|_| bundle.layer.pictures.is_empty() && bundle.tests.is_empty())
}

/// Copies a pack or a system into the project as files that can be edited, and gives its name there.
fn unpack(worker: Worker, path: &Path) -> Result<String, Problems> {
    let (incoming, project) = (worker.files(Shelf::Incoming), worker.project());
    let bundle = Library(&incoming).at(path)?;
    for inner in Library(&incoming).bundled_in(&bundle.layer)? {
        project.put(project.free_name(inner.layer.stem(), ".zip").as_ref(), &inner.to_archive(&[])?)?;
    }
    if let Some(file) = only_file(&bundle) {
        let name = project.free_name(bundle.layer.stem(), ".kata");
        return Ok(project.put(name.as_ref(), file.text.as_bytes()).map(|()| name)?);
    }
    let folder = project.free_name(bundle.layer.stem(), "");
    let texts = bundle.sources().map(|file| (bundle.path_inside(file), file.text.as_bytes()));
    let pictures = bundle.layer.pictures.iter().map(|picture| (picture.path.clone(), picture.bytes.as_slice()));
    texts.chain(pictures).try_for_each(|(inside, bytes)| project.put(&Path::new(&folder).join(inside), bytes))?;
    Ok(folder)
}

/// A save holds the text of its packs. Those that were one file become files again, so that they can be edited.
fn write_out_packs(project: Files, session: &Session) -> Result<(), Problem> {
    let is_one_file = |pack: &&Layer| {
        let is_plain = plain_name(pack.name.as_ref()).is_some_and(|name| name == pack.name && !name.contains('/'));
        is_plain && matches!(&pack.rules[..], [file] if file.name == pack.name)
    };
    let mut packs = session.rulebook().layers(Role::Pack).filter(is_one_file);
    packs.try_for_each(|pack| project.put(pack.name.as_ref(), pack.rules[0].text.as_bytes()))
}
