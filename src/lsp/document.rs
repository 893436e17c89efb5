//! A file as an editor has it, and places in it.
//!
//! Kumite's spans count bytes of text whose line ends and accents have been made uniform. An editor
//! counts UTF-16 units of the text as it was typed. Both count lines alike.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::text::{Source, Span};

const ESCAPED_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    /// Named by its path.
    pub source: Arc<Source>,
    /// Each line as typed, with the place where it starts in the source.
    lines: Vec<(String, usize)>,
}

impl Document {
    pub fn new(uri: Uri, typed: &str) -> Self {
        let name = path_of(&uri).map_or_else(|| uri.to_string(), |path| path.display().to_string());
        let source = Source::new(&name, typed);
        let starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1));
        let lines = typed.replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned).zip(starts).collect();
        Self { uri, source, lines }
    }

    pub fn at(path: &Path, typed: &str) -> Option<Self> {
        let path = std::path::absolute(path).ok()?.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        let uri = format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_A_PATH));
        Some(Self::new(uri.parse().ok()?, typed))
    }

    /// None for a buffer that is in no file.
    pub fn path(&self) -> Option<PathBuf> {
        path_of(&self.uri)
    }

    pub fn is_script(&self) -> bool {
        self.source.name.to_lowercase().ends_with(".rhai")
    }

    pub fn offset(&self, position: Position) -> usize {
        let Some((line, start)) = self.lines.get(position.line as usize) else { return self.source.text.len() };
        let mut units = 0;
        let before = line.chars().take_while(|letter| {
            units += letter.len_utf16();
            units <= position.character as usize
        });
        self.source.text.floor_char_boundary(start + uniform_length(&before.collect::<String>()))
    }

    pub fn position(&self, offset: usize) -> Position {
        let number = self.lines.partition_point(|(_, start)| *start <= offset) - 1;
        let (line, start) = &self.lines[number];
        let ends = line.char_indices().map(|(at, _)| at).chain([line.len()]).collect_vec();
        let within = ends.partition_point(|&end| uniform_length(&line[..end]) <= offset - start);
        Position::new(number as u32, line[..ends[within - 1]].encode_utf16().count() as u32)
    }

    pub fn range(&self, span: &Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}

fn uniform_length(typed: &str) -> usize {
    Source::new("", typed).text.len()
}

/// `file:///PATH`, `file:/PATH` and `file://localhost/PATH` are all one file.
fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    let path = match uri.authority().map_or("", |it| it.as_str()) {
        // Only Windows reaches another machine's files by a path.
        host if !host.is_empty() && !host.eq_ignore_ascii_case("localhost") => {
            cfg!(windows).then(|| format!("//{host}{path}"))?
        }
        _ if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        _ => path.into_owned(),
    };
    Some(Path::new(&path).components().collect())
}
