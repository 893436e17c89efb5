//! The templates, and the escaping that keeps an author's words text in either format.

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, Error, Output, State, UndefinedBehavior, Value, escape_formatter};

use super::transcript::markdown_safe;
use crate::text::{Problem, printable};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Html,
    Markdown,
}

static TEMPLATES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/report/templates");

pub fn render(template: &str, format: Format, page: Value) -> Result<String, Problem> {
    let (extension, escape) = match format {
        Format::Html => ("html", AutoEscape::Html),
        Format::Markdown => ("md", AutoEscape::Custom("markdown".into())),
    };
    let text = environment(escape).and_then(|it| it.get_template(&format!("{template}.{extension}"))?.render(page));
    // Scripts write some of the words, and a script can make any character.
    text.map(|text| printable(text.trim()) + "\n")
        .map_err(|error| Problem::new(format!("cannot lay out the page: {error}")))
}

fn environment(escape: AutoEscape) -> Result<Environment<'static>, Error> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(move |_| escape.clone());
    environment.set_formatter(write_escaped);
    // They may have been checked out with CRLF.
    environment
        .set_loader(|name| Ok(TEMPLATES.get_file(name).and_then(|it| Some(it.contents_utf8()?.replace("\r\n", "\n")))));
    Ok(environment)
}

fn write_escaped(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    match state.auto_escape() {
        AutoEscape::Custom(_) if !value.is_safe() => Ok(out.write_str(&markdown_safe(&value.to_string()))?),
        _ => escape_formatter(out, state, value),
    }
}
