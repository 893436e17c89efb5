//! House rules: what each pack and `--set` did to the game. The layers are loaded one more at a
//! time, so a change is credited to the layer that made it, and a value that is only restated is none.

use std::rc::Rc;

use itertools::Itertools;
use minijinja::{Value, context};

use crate::game::Game;
use crate::report::{Difference, Verb, differences};
use crate::ruleset::{Recipe, Role, Ruleset, ThingId};
use crate::text::{Key, Problems};

/// What only scripts, tests and bots have any use for.
const MACHINERY: [&str; 3] = ["event", "invariant", "bot"];

/// The sources of house rules, which sheets number from 1.
pub struct House(Vec<Source>);

struct Source {
    before: Rc<Game>,
    after: Rc<Game>,
    differences: Vec<Difference>,
    /// The titles of the things that it adds or changes, and of the phases that it replaces.
    touched: Vec<Key>,
}

impl House {
    pub fn of(game: &Rc<Game>) -> Result<Self, Problems> {
        let layers = &game.rules.recipe.layers;
        let load = |count: usize| match count == layers.len() {
            true => Ok(game.clone()),
            false => Game::load(&Recipe { layers: layers[..count].to_vec() }),
        };
        let own = layers.iter().take_while(|layer| matches!(layer.role, Role::Core | Role::System)).count();
        let system = load(own)
            .map_err(|problems| problems.map(|it| it.note("to mark house rules, the system must load by itself")))?;
        // A pack that loads only with a later one shares that one's number.
        let games = [system].into_iter().chain((own + 1..=layers.len()).filter_map(|count| load(count).ok()));
        Ok(Self(games.tuple_windows().map(|(before, after)| Source::between(before, after)).collect()))
    }

    /// The numbers of the sources that added or changed a thing.
    pub fn marks(&self, rules: &Ruleset, id: ThingId) -> Vec<usize> {
        let title = Key::of(&rules.title(id));
        self.0.iter().positions(|source| source.touched.contains(&title)).map(|at| at + 1).collect()
    }

    /// The system by itself, and then the game after each source. None, without house rules.
    pub fn games(&self) -> impl Iterator<Item = &Rc<Game>> {
        self.0.first().map(|first| &first.before).into_iter().chain(self.0.iter().map(|source| &source.after))
    }

    /// Each source with what it did to the things that `matter`. One that did nothing to them is left out.
    pub fn list(&self, matters: impl Fn(&Ruleset, ThingId) -> bool) -> Vec<Value> {
        let listed = |(at, source): (usize, &Source)| {
            let changes = source.differences.iter().filter(|it| {
                let rules = if it.verb == Verb::Removes { &source.before.rules } else { &source.after.rules };
                !MACHINERY.iter().any(|kind| rules.is_a(it.thing, kind)) && matters(rules, it.thing)
            });
            let changes =
                changes.map(|it| context! { verb => it.verb.word(), text => source.explained(it) }).collect_vec();
            (!changes.is_empty()).then(|| context! { number => at + 1, changes, ..source.heading() })
        };
        self.0.iter().enumerate().filter_map(listed).collect()
    }
}

impl Source {
    fn between(before: Rc<Game>, after: Rc<Game>) -> Self {
        let (old, new) = (&before.rules, &after.rules);
        let differences = differences(old, new).into_iter().filter(|it| !it.is_of_looks).collect_vec();
        let things = differences.iter().filter(|it| it.verb != Verb::Removes).map(|it| new.title(it.thing));
        let (were, are) = (replacements(old), replacements(new));
        let phases = were.iter().chain(&are).filter(|it| were.contains(it) != are.contains(it));
        let touched = things.chain(phases.map(|(phase, _)| phase.clone())).map(|title| Key::of(&title)).collect();
        Self { before, after, differences, touched }
    }

    /// An option's new value means nothing without its help.
    fn explained(&self, change: &Difference) -> String {
        let rules = &self.after.rules;
        let is_an_option = change.verb == Verb::Changes && rules.is_a(change.thing, "option");
        if is_an_option { format!("{}. {}", change.text, rules.about(change.thing)) } else { change.text.clone() }
    }

    fn heading(&self) -> Value {
        let rules = &self.after.rules;
        let layers = self.before.rules.recipe.layers.len()..rules.recipe.layers.len();
        let headers = rules.all("pack").iter().copied().filter(|&id| layers.contains(&rules[id].layer)).collect_vec();
        let loose = rules.recipe.layers[layers].iter().filter(|layer| layer.role == Role::Loose);
        let names = headers.iter().map(|&id| credited(rules, id, rules.name(id)));
        context! {
            name => names.chain(loose.map(|layer| layer.name.clone())).join(" and "),
            about => headers.iter().map(|&id| rules.about(id)).join(" "),
            invented => headers.iter().any(|&id| rules.flag(id, "invented")),
        }
    }
}

/// The numbers of the sources that changed something, given what it was in each of [`House::games`].
/// It is none where its fighter does not exist yet.
pub fn marks_between<T: PartialEq + Clone>(readings: impl Iterator<Item = Option<T>>) -> Vec<usize> {
    readings.tuple_windows().positions(|(before, after)| before.is_some() && before != after).map(|at| at + 1).collect()
}

/// Each phase that is replaced, with the script that replaces it.
fn replacements(rules: &Ruleset) -> Vec<(String, &str)> {
    let in_play = rules.handlers.iter().filter(|handler| rules.in_play(handler.owner) == Ok(true));
    in_play.filter_map(|handler| Some((rules.title(handler.phase?), handler.script.text()))).collect()
}

/// `Name 1.2, by Someone (CC BY)`, from as much of that as a header gives.
pub fn credited(rules: &Ruleset, header: ThingId, name: &str) -> String {
    let parts = [("version", " ", ""), ("author", ", by ", ""), ("licence", " (", ")")];
    let given =
        parts.iter().filter_map(|(field, open, close)| Some([open, rules.text(header, field)?, close].concat()));
    format!("{name}{}", given.format(""))
}
