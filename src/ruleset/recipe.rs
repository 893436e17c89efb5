//! All the text that a ruleset is made from. A save holds one, so it needs no file on disk.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::pictures::Picture;
use super::versions::{Requirement, Wanted, read_version};
use crate::syntax::{self, Block, Item};
use crate::text::{Key, Problem, Problems, Source, Span};

/// The version of the `.kata` language and its script interface.
pub const FORMAT: i64 = 1;

/// Layers of files, applied in order: the core, a system, then packs and loose rules.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub layers: Vec<Layer>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub role: Role,
    pub rules: Vec<Arc<Source>>,
    pub scripts: Vec<Arc<Source>>,
    /// A campaign is written after every line, so saves leave these out.
    #[serde(skip)]
    pub pictures: Vec<Picture>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Core,
    System,
    Pack,
    /// Declarations with no header: `--set`, or lines typed at the prompt.
    Loose,
}

impl Recipe {
    /// Puts a system or a pack in the place of its older self. A new pack goes before the one named
    /// `before`, if that is here, or else after the other packs.
    pub fn put(&mut self, layer: Layer, before: Option<&str>) {
        let layers = &mut self.layers;
        match layers.iter().position(|old| (&old.name, old.role) == (&layer.name, layer.role)) {
            Some(at) => layers[at] = layer,
            None => {
                let is_later = |old: &Layer| {
                    old.role == Role::Loose || (old.role == Role::Pack && Some(old.name.as_str()) == before)
                };
                layers.insert(layers.iter().position(is_later).unwrap_or(layers.len()), layer);
            }
        }
    }

    pub fn with(&self, layer: Layer) -> Self {
        Self { layers: self.layers.iter().cloned().chain([layer]).collect() }
    }

    /// The same, with other text in one of its files.
    pub fn with_text(&self, file: &Arc<Source>, text: &str) -> Self {
        let mut recipe = self.clone();
        let files = recipe.layers.iter_mut().flat_map(|layer| layer.rules.iter_mut().chain(&mut layer.scripts));
        files.filter(|it| Arc::ptr_eq(it, file)).for_each(|it| *it = Source::new(&file.name, text));
        recipe
    }
}

impl Layer {
    pub fn loose(name: &str, rules: Vec<Arc<Source>>) -> Self {
        Self { name: name.to_owned(), role: Role::Loose, rules, scripts: Vec::new(), pictures: Vec::new() }
    }

    pub fn of_file(file: &Arc<Source>) -> Self {
        Self::loose(&file.name, vec![file.clone()])
    }

    /// Whether its header says that it is a system.
    pub fn is_system(&self) -> bool {
        self.header().is_some_and(|header| header.kind.text().eq_ignore_ascii_case("system"))
    }

    pub(super) fn parse(&self, problems: &mut Problems) -> Vec<Item> {
        self.rules.iter().flat_map(|source| syntax::parse(source, problems)).collect()
    }

    /// The layer's first `system` or `pack` block.
    pub fn header(&self) -> Option<Block> {
        let found = self.rules.iter().find_map(|source| syntax::find(source, |item| as_header(item).is_some()))?;
        as_header(&found).cloned()
    }

    /// The name of its file or folder, without the folders above or the extension.
    pub fn stem(&self) -> &str {
        let file = self.name.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default();
        let is_known = |extension: &str| ["kata", "zip"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        file.rsplit_once('.').filter(|(_, extension)| is_known(extension)).map_or(file, |(stem, _)| stem)
    }

    /// The one folder that holds all its rules, if it was read from an archive that has one.
    pub fn archived_folder(&self) -> Option<&str> {
        let mut folders = self.rules.iter().map(|file| Some(file.path_in_archive()?.split_once('/')?.0));
        folders.next()?.filter(|&first| folders.all(|other| other == Some(first)))
    }

    /// Whether it is a pack that `requires` can name so: by its file, its archive's folder, or its header.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = Key::of(name);
        self.role == Role::Pack
            && ([self.stem()].into_iter().chain(self.archived_folder()).any(|file| name == Key::of(file))
                || self.header().is_some_and(|header| name.is(header.name.text())))
    }

    pub fn version(&self) -> Option<Span> {
        Some(self.header()?.field("version")?.unquoted())
    }

    pub fn requirements(&self) -> Vec<Requirement> {
        let header = (self.role == Role::Pack).then(|| self.header()).flatten();
        header.iter().flat_map(|header| header.fields("requires")).flat_map(Requirement::all_in).collect()
    }

    pub fn meets(&self, requirement: &Requirement) -> bool {
        let meets = |it: &Wanted| self.answers_to(it.name.text()) && it.takes(self.version().as_ref());
        requirement.readings().iter().any(meets)
    }

    /// Checks that all it requires is among `earlier`. `missing` words the lack of a pack.
    pub fn check_requirements(&self, earlier: &[Self], missing: impl Fn(&str) -> Problem) -> Result<(), Problem> {
        let is_unmet = |requirement: &Requirement| !earlier.iter().any(|layer| layer.meets(requirement));
        let Some(unmet) = self.requirements().into_iter().find(is_unmet) else { return Ok(()) };
        let readings = unmet.readings();
        let Some(other) = earlier.iter().find(|it| readings.iter().any(|wanted| it.answers_to(wanted.name.text())))
        else {
            let name = readings.first().map_or("", |it| it.name.text());
            return Err(unmet.bad_range().unwrap_or_else(|| missing(name).at(&unmet.0, "here")));
        };
        let problem = |has: &str| {
            Problem::new(format!("{} requires `{}`, but {} {has}", self.name, unmet.0.text(), other.name))
                .at(&unmet.0, "required here")
        };
        Err(match other.version() {
            Some(version) if read_version(version.text()).is_some() => {
                problem(&format!("is version {}", version.text()))
                    .at(&version, "this one")
                    .help("name a version that fits with `--with`, or install one; or widen the range")
            }
            Some(version) => problem("has a version that is no number")
                .at(&version, "this one")
                .help("start it with a number such as `2` or `1.3`"),
            None => problem("gives no version").help("add a line such as `version: 1.3` to its header"),
        })
    }

    /// Checks that there is one header of the right sort.
    pub(super) fn check_header(&self, items: &[Item]) -> Result<(), Problem> {
        let found: Vec<&Block> = items.iter().filter_map(as_header).collect();
        let wanted = match self.role {
            Role::System => "system",
            Role::Pack => "pack",
            Role::Core | Role::Loose => {
                return found.first().map_or(Ok(()), |header| {
                    Err(Problem::new("a header belongs at the top of a file").at(&header.kind, "not here"))
                });
            }
        };
        match found.as_slice() {
            [] => {
                let system = if self.role == Role::Pack { "\n  system: NAME" } else { "" };
                Err(Problem::new(format!("{} has no `{wanted}` header", self.name))
                    .help(format!("start it with:\n{wanted} \"Name\" {{\n  format: {FORMAT}{system}\n}}\nor, if this file is part of a folder, name the folder")))
            }
            [header] if !Key::of(wanted).is(header.kind.text()) => {
                Err(Problem::new(format!("{} is not a {wanted}", self.name))
                    .at(&header.kind, "its header says this")
                    .help("a system is named first; packs are added to it with `--with`"))
            }
            [_] => Ok(()),
            [first, second, ..] => Err(Problem::new(format!("{} has two headers", self.name))
                .at(&second.name, "a second one")
                .at(&first.name, "the first")
                .help("keep each pack in a file or folder of its own")),
        }
    }
}

pub(super) fn as_header(item: &Item) -> Option<&Block> {
    match item {
        Item::Declare(block) if matches!(Key::of(block.kind.text()).as_str(), "system" | "pack") => Some(block),
        _ => None,
    }
}

pub(super) fn check_format(items: &[Item]) -> Result<(), Problem> {
    let Some(header) = items.iter().find_map(as_header) else { return Ok(()) };
    match header.field("format") {
        Some(format) if format.text().parse::<i64>().is_ok_and(|format| format > FORMAT) => {
            Err(Problem::new(format!("a newer Kumite is needed to read \"{}\"", header.name.text()))
                .at(format, format!("this Kumite reads format {FORMAT}")))
        }
        _ => Ok(()),
    }
}
