//! How a card looks: what each `design` that is for it says, the later over the earlier.

use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::font::Family;
use super::pictures::{Art, Gallery};
use crate::ruleset::{Entry, Ruleset, ThingId};
use crate::text::{Key, Problem, Problems, Span};

/// Suits can be told apart by these alone, with no colour.
const SYMBOLS: [(&str, &str); 7] = [
    ("circle", "M50 3a47 47 0 1 0 .01 0z"),
    ("square", "M8 8h84v84H8z"),
    ("diamond", "M50 0 100 50 50 100 0 50z"),
    ("hexagon", "M27 8h46l25 42-25 42H27L2 50z"),
    ("star", "M50 0 65 14l20 1 1 20 14 15-14 15-1 20-20 1-15 14-15-14-20-1-1-20L0 50l14-15 1-20 20-1z"),
    ("cross", "M26 3h48v23h23v48H74v23H26V74H3V26h23z"),
    ("shield", "M10 8h80v48Q90 84 50 99 10 84 10 56z"),
];
const SUIT_COLOURS: [u32; 8] = [0xb3261e, 0x1d5fa8, 0x2e7031, 0xe8a317, 0x6b3fa0, 0x0f7378, 0x5d4037, 0xe58fb5];
const SLATE: Colour = Colour(0x2b3440);

/// Only numbers reach a page, whatever was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    const BLACK: Self = Self(0);
    pub const WHITE: Self = Self(0xffffff);

    fn read(written: &Span) -> Result<Self, Problem> {
        let colour: svgtypes::Color = written.text().replace(' ', "").parse().map_err(|_| {
            Problem::new(format!("`{}` is not a colour", written.text()))
                .at(written, "unknown")
                .help("write a name such as `dark red`, or a code such as `#8b0000`")
        })?;
        Ok(Self(u32::from_be_bytes([0, colour.red, colour.green, colour.blue])))
    }

    /// Black or white, whichever is easier to read on it.
    pub fn contrast(self) -> Self {
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 150_000 { Self::BLACK } else { Self::WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

pub struct Design {
    pub colour: Colour,
    pub paper: Colour,
    pub ink: Colour,
    pub family: Family,
    /// The outline of a suit's symbol, in a square of 100.
    pub symbol: &'static str,
    pub picture: Option<Rc<Art>>,
    /// In millimetres.
    pub picture_height: i64,
    pub background: Option<Rc<Art>>,
    pub back: Option<Rc<Art>>,
    pub back_colour: Colour,
    pub has_reminders: bool,
    pub footer: Option<String>,
}

impl Design {
    /// A picture that is at fault is reported, and left out. With no gallery, all are left out.
    pub fn of(rules: &Ruleset, thing: ThingId, mut gallery: Option<&mut Gallery>, problems: &mut Problems) -> Self {
        let is_for_it = |&design: &ThingId| {
            let names = targets(rules, design);
            names.is_empty() || names.iter().any(|name| is_named(rules, thing, name))
        };
        let designs = designs(rules).filter(is_for_it).collect_vec();
        let given = |field: &str| designs.iter().rev().find_map(|&design| rules.entries(design, field).first());
        let text = |field: &str| given(field).map(|entry| rules.show(&entry.value));
        let suit = rules.is_a(thing, "suit").then_some(rules[thing].index);
        let [colour, paper, ink, back_colour] = ["colour", "paper", "ink", "back colour"]
            .map(|field| problems.keep(Colour::read(&given(field)?.origin.unquoted())));
        let [picture, background, back] =
            [rules.core_field(thing, "picture").or(given("picture")), given("background"), given("back")]
                .map(|entry| problems.keep(gallery.as_mut()?.art(rules, entry?)));
        let symbol = text("symbol").and_then(|name| SYMBOLS.iter().position(|it| Key::of(&name).is(it.0)));
        let paper = paper.unwrap_or(Colour::WHITE);
        Self {
            colour: colour.or(suit.map(|at| Colour(SUIT_COLOURS[at % SUIT_COLOURS.len()]))).unwrap_or(SLATE),
            paper,
            ink: ink.unwrap_or(paper.contrast()),
            family: if text("font").is_some_and(|it| it == "serif") { Family::Serif } else { Family::Sans },
            symbol: SYMBOLS[symbol.or(suit).unwrap_or(0) % SYMBOLS.len()].1,
            picture,
            picture_height: text("picture height").and_then(|it| it.parse().ok()).unwrap_or(30),
            background,
            back,
            back_colour: back_colour.unwrap_or(SLATE),
            has_reminders: text("reminders").is_none_or(|it| it == "yes"),
            footer: text("footer"),
        }
    }
}

fn designs(rules: &Ruleset) -> impl Iterator<Item = ThingId> {
    rules.all("design").iter().copied().filter(|&id| rules.is_design(id))
}

fn targets(rules: &Ruleset, design: ThingId) -> Vec<Span> {
    rules.entries(design, "for").iter().flat_map(|entry| entry.origin.split(',')).map(|it| it.unquoted()).collect()
}

/// By its kind, by its own name, or by that of what it is declared inside.
fn is_named(rules: &Ruleset, thing: ThingId, name: &Span) -> bool {
    let mut owners = std::iter::successors(Some(thing), |&it| rules[it].owner);
    rules.require_kind(name.text()).is_ok_and(|kind| kind == rules[thing].kind)
        || owners.any(|it| rules.answers_to(it, name.text()) || Key::of(name.text()).is(&rules.path(it)))
}

fn has_a_card(rules: &Ruleset, id: ThingId) -> bool {
    rules.is_content(id) || rules.is_a(id, "suit")
}

/// All that is wrong with a game's designs and pictures.
pub fn check(rules: &Ruleset) -> Problems {
    let (mut problems, mut gallery) = (Problems::default(), Gallery::default());
    let designs = designs(rules).collect_vec();
    let mut pictures: Vec<&Entry> = Vec::new();
    for (id, picture) in rules.ids().filter_map(|id| Some((id, rules.core_field(id, "picture")?))) {
        pictures.push(picture);
        if !has_a_card(rules, id) && !designs.contains(&id) && !rules.is_quiet(id) {
            let problem = Problem::new(format!("{} has no card, so its picture is not printed", rules.title(id)));
            problems.push(problem.at(&picture.origin, "this does nothing").warning());
        }
    }
    for &design in &designs {
        let given = |fields: &'static [&str]| fields.iter().flat_map(move |field| rules.entries(design, field));
        pictures.extend(given(&["background", "back"]));
        for colour in given(&["colour", "paper", "ink", "back colour"]) {
            problems.keep(Colour::read(&colour.origin.unquoted()));
        }
        let cards = || rules.ids().filter(|&id| has_a_card(rules, id));
        let names = targets(rules, design);
        for name in names.iter().filter(|name| !cards().any(|id| is_named(rules, id, name))) {
            let known = cards().flat_map(|id| [rules.kind_name(id), rules.name(id)]).unique();
            problems.push(Problem::unknown_at("card", name, known).warning());
        }
        let is_for_a_suit =
            rules.all("suit").iter().any(|&id| names.is_empty() || names.iter().any(|it| is_named(rules, id, it)));
        if let Some(symbol) = given(&["symbol"]).find(|_| !is_for_a_suit) {
            problems.push(Problem::new("only a suit has a symbol").at(&symbol.origin, "this does nothing").warning());
        }
    }
    for picture in pictures.into_iter().unique_by(|it| (rules.layer_of(&it.origin), it.origin.text())) {
        problems.keep(gallery.art(rules, picture));
    }
    problems
}
