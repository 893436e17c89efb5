//! Problems as an editor shows them, and files for places that are on no disk.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location};

use super::document::Document;
use super::root::Documents;
use crate::files;
use crate::packs;
use crate::text::{Problem, Problems, Source, Span};

/// Each file's diagnostics. One that is in none of the files is shown at the top of the `current` one.
pub fn of(
    problems: &Problems,
    files: &[Arc<Source>],
    current: &Document,
    open: &Documents,
) -> Vec<(Document, Vec<Diagnostic>)> {
    let is_ours = |span: &Span| files.iter().any(|file| file.name == span.source.name);
    let placed = problems.iter().map(|problem| (problem, problem.labels.iter().find(|(span, _)| is_ours(span))));
    let by_file =
        placed.into_group_map_by(|(_, main)| main.map_or(&current.source.name, |(span, _)| &span.source.name));
    let of_file = |file: &Source| {
        let problems = by_file.get(&file.name)?;
        let document = document_for(file, open)?;
        let diagnostics = problems.iter().map(|(problem, main)| diagnostic(problem, *main, &document, open)).collect();
        Some((document, diagnostics))
    };
    files.iter().filter_map(|file| of_file(file)).collect()
}

fn diagnostic(problem: &Problem, main: Option<&(Span, String)>, document: &Document, open: &Documents) -> Diagnostic {
    let others = problem.labels.iter().filter(|&label| Some(label) != main);
    let related = others.filter_map(|(span, label)| {
        Some(DiagnosticRelatedInformation { location: location(span, open)?, message: label.clone() })
    });
    Diagnostic {
        range: main.map(|(span, _)| document.range(span)).unwrap_or_default(),
        severity: Some(if problem.is_warning { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR }),
        source: Some("kumite".into()),
        message: problem.in_place(main.map(|(_, label)| label.as_str())),
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}

pub fn location(span: &Span, open: &Documents) -> Option<Location> {
    let document = document_for(&span.source, open)?;
    Some(Location { range: document.range(span), uri: document.uri })
}

/// Where copies of built-in and zipped files are put, for an editor to open.
pub fn copies() -> Option<PathBuf> {
    files::data_folder("sources")
}

fn document_for(source: &Source, open: &Documents) -> Option<Document> {
    let path = Path::new(&source.name);
    let on_disk = || Document::at(path, &files::read_text(path).ok()?).filter(|it| it.source.text == source.text);
    let copied = || {
        let plain = path.components().filter(|part| matches!(part, Component::Normal(_)));
        let copy = copies().filter(|_| packs::is_source(path))?.join(plain.collect::<PathBuf>());
        files::write_copy(&copy, &source.text).ok()?;
        Document::at(&copy, &source.text)
    };
    open.get(&source.name).cloned().or_else(on_disk).or_else(copied)
}
