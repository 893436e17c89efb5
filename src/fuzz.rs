//! What the fuzz targets do. It is built only with the `fuzz` feature, and is no interface.
//!
//! Each function takes any text. It may find the text wrong, and must then be able to say so.

use crate::dice::{Chance, Dice, Face};
use crate::game::Game;
use crate::learning::Trainer;
use crate::packs;
use crate::prompt::Line;
use crate::record::{Edit, Setup};
use crate::ruleset::{Layer, Recipe, Role};
use crate::session::{Player, Rulebook, Session};
use crate::text::{Problems, Source, Span};
use crate::{files, syntax};

thread_local! {
    /// A match that has just begun in each built-in system.
    static MATCHES: Vec<Session> = packs::system_names().into_iter().map(|name| sound(begin(name))).collect();
}

/// Parses, formats and parses again.
pub fn syntax(text: &str) {
    let source = Source::new("fuzz.kata", text);
    let mut problems = Problems::default();
    let items = syntax::parse(&source, &mut problems);
    if shown(problems.or(())).is_some() {
        let (tidy, mut problems) = (syntax::format(&items, 0), Problems::default());
        let again = syntax::parse(&Source::new("tidy.kata", &tidy), &mut problems);
        sound(problems.or(()));
        assert_eq!(syntax::format(&again, 0), tidy, "formatting does not settle");
    }
}

/// Loads the text: as a system, as a pack for the system that it names, or else over the core alone.
pub fn kata(text: &str) {
    let layer = Layer::of_file(&Source::new("fuzz.kata", text));
    let header = layer.header();
    let system = header.as_ref().and_then(|header| header.field("system")).and_then(|name| built_in(name.text()));
    let recipe = match system {
        Some(system) => system.with(Layer { role: Role::Pack, ..layer }),
        None => core().with(Layer { role: if header.is_some() { Role::System } else { Role::Loose }, ..layer }),
    };
    shown(Game::load(&recipe));
}

pub fn dice(text: &str) {
    shown(Face::parse_all(text));
    if let Some(dice) = shown(Dice::parse(text)) {
        let roll = |dice: &Dice| {
            let mut chance = Chance::new(1);
            shown(dice.roll(&mut |sides| chance.roll(sides)))
        };
        assert_eq!(roll(&sound(Dice::parse(&dice.to_string()))), roll(&dice), "it reads back differently");
    }
}

/// Gives an entry to each reader behind the prompt. The prompt's own commands are not run, because
/// they read and write any file that is named.
pub fn line(text: &str) {
    let line = Line::new(text);
    shown(line.count());
    syntax::is_unfinished(text);
    MATCHES.with(|matches| {
        for session in matches {
            let mut session = session.clone();
            match line.command.as_str() {
                "give" => shown(session.edit(Edit::Give(line.rest()))),
                word if session.game().rules.find("command", word).is_some() => {
                    shown(session.game().rules.read_command(&Span::loose("command", &line.text)).map(drop))
                }
                _ => shown(session.say(&line.text, false)),
            };
        }
    });
}

/// Imports a table or pasted text into the first built-in system. What comes out must parse.
pub fn import(text: &str) {
    MATCHES.with(|matches| {
        if let Some(imported) = shown(crate::import::read(&matches[0].game().rules, &Source::new("fuzz", text), None)) {
            let mut problems = Problems::default();
            syntax::parse(&Source::new("imported", &imported.declarations), &mut problems);
            sound(problems.or(()));
        }
    });
}

/// Opens the text as it is, and then as the contents of a save or a campaign with a true checksum.
/// `"@NAME"` stands for the layers of a built-in system, which would otherwise draw most mutations.
pub fn save(text: &str) {
    shown(Session::from_save("fuzz.json", text));
    let expand = |text: String, name: &str| match (format!("\"@{name}\""), built_in(name)) {
        (mark, Some(recipe)) if text.contains(&mark) => {
            text.replacen(&mark, &serde_json::json!(recipe.layers).to_string(), 2)
        }
        _ => text,
    };
    let text = packs::system_names().into_iter().fold(text.to_owned(), expand);
    let Ok(contents) = serde_json::from_str::<serde_json::Value>(&text) else { return };
    let opened = match contents.get("campaign") {
        Some(_) => Session::from_campaign_file("fuzz.json", &Session::sealed(Session::CAMPAIGN_MARK, &contents)),
        None => Session::from_save("fuzz.json", &Session::sealed(Session::SAVE_MARK, &contents)),
    };
    if let Some(mut session) = shown(opened) {
        shown(session.auto(None, &Trainer::default()));
        shown(session.to_save());
    }
}

fn begin(system: &str) -> Result<Session, Problems> {
    let session = Session::open(Rulebook::new(files::recipe(system, &[], &[])?))?;
    let sides = session.game().rules.names("fighter").take(2).map(|name| vec![name.to_owned()]).collect();
    session.start(Setup { sides, ..Setup::default() }, vec![Player::Human; 2])
}

/// By name only, so that no input leads to the disk.
fn built_in(system: &str) -> Option<Recipe> {
    let at = packs::system_names().iter().position(|&name| name == system)?;
    Some(MATCHES.with(|matches| matches[at].rulebook().recipe()))
}

fn core() -> Recipe {
    Recipe { layers: MATCHES.with(|matches| matches[0].rulebook().layers(Role::Core).cloned().collect()) }
}

/// Renders any error, as a front end would.
fn shown<T>(result: Result<T, impl Into<Problems>>) -> Option<T> {
    result.map_err(|problems| problems.into().render(false)).ok()
}

#[track_caller]
fn sound<T>(result: Result<T, impl Into<Problems>>) -> T {
    match result {
        Ok(value) => value,
        Err(problems) => panic!("{}", problems.into()),
    }
}
