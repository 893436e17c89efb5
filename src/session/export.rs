//! Keeping what was tried at the prompt: house rules as a pack, and a match as a scenario test.

use itertools::Itertools;

use super::{Act, Rulebook, Session};
use crate::game::{Game, Match};
use crate::record::Edit;
use crate::ruleset::{FORMAT, Layer, Role, Ruleset};
use crate::syntax::{self, Item};
use crate::text::{Key, Problem, Problems, Source};

fn pack_header(rules: &Ruleset, name: &str, fields: &[(&str, &str)]) -> String {
    let fields = fields.iter().map(|(field, value)| format!("  {field}: {value}\n")).join("");
    format!("pack \"{}\" {{\n  format: {FORMAT}\n  system: {}\n{fields}}}\n", bare(name), rules.system_name())
}

/// A pack that requires the packs in use, and holds the settings and house rules and then some more text.
pub fn pack_over(rulebook: &Rulebook, rules: &Ruleset, name: &str, fields: &[(&str, &str)], more: &str) -> String {
    let packs = rulebook.layers(Role::Pack).map(|pack| quoted(pack.stem())).collect_vec();
    let fields = fields.iter().copied().chain(packs.iter().map(|pack| ("requires", pack.as_str()))).collect_vec();
    let own = syntax::format(&loose_declarations(rulebook), 0);
    [&pack_header(rules, name, &fields), &own, more].into_iter().filter(|it| !it.trim().is_empty()).join("\n")
}

/// The settings and the house rules that are on.
pub fn loose_declarations(rulebook: &Rulebook) -> Vec<Item> {
    rulebook.recipe().layers.iter().filter(|layer| layer.role == Role::Loose).flat_map(declarations).collect()
}

impl Session {
    /// Declarations as a pack of their own.
    pub fn pack_of(&self, name: &str, declarations: &str) -> String {
        let items = syntax::parse(&Source::new("", declarations), &mut Problems::default());
        format!("{}\n{}", pack_header(&self.game().rules, name, &[]), syntax::format(&items, 0))
    }

    /// Whether a pack with this text would load over the present rules.
    pub fn try_pack(&self, name: &str, text: &str) -> Result<(), Problems> {
        let mut recipe = self.rulebook().recipe();
        recipe.put(Layer { role: Role::Pack, ..Layer::loose(name, vec![Source::new(name, text)]) }, None);
        Game::load(&recipe).map(drop)
    }

    /// The settings and house rules, as a pack that requires the packs in use. Those that are off
    /// become comments.
    pub fn to_pack(&self, name: &str) -> Result<String, Problem> {
        let off = self.rulebook().house.iter().filter(|rule| !rule.on).map(|rule| syntax::format(&rule.items(), 0));
        let off = off
            .map(|text| {
                format!(
                    "\n// Switched off:\n{}",
                    text.lines().map(|line| format!("{}\n", format!("// {line}").trim_end())).join("")
                )
            })
            .join("");
        if loose_declarations(self.rulebook()).is_empty() && off.is_empty() {
            return Err(
                Problem::new("there are no house rules to export").help("type one first; `help rules` shows how")
            );
        }
        Ok(pack_over(self.rulebook(), &self.game().rules, name, &[], "") + off.as_str())
    }

    /// The match so far, as a test that expects the present position.
    pub fn to_scenario(&self, name: &str) -> Result<String, Problem> {
        let fight = self.fight()?;
        if fight.setup.task.is_some() || fight.setup.carry != Default::default() {
            return Err(
                Problem::new("only a fight that starts fresh can be written as a test").help("`save` keeps any match")
            );
        }
        let mut lines = rules_in_scenario(None, &self.history()[0].rulebook)?;
        let mut step = |name: &str, value: &str| lines.push(format!("  {name}: {value}\n"));
        step("seed", &fight.setup.seed.to_string());
        step("toss", &fight.setup.first.map_or("yes".into(), |side| (side + 1).to_string()));
        if !fight.setup.dice.is_empty() {
            step("dice", &fight.setup.dice.iter().join(", "));
        }
        if fight.setup.rolls_by_hand {
            step("dice", "ask");
        }
        step("start", &fight.setup.side_words().iter().map(|side| quoted(side)).join(", "));
        for (before, moment) in self.history().iter().tuple_windows() {
            let (name, value) = match &moment.act {
                Act::Begin | Act::Rules => {
                    lines.extend(rules_in_scenario(Some(&before.rulebook), &moment.rulebook)?);
                    continue;
                }
                Act::Answer { said, asks_details, .. } => {
                    (if *asks_details { "play carefully" } else { "play" }, quoted(said))
                }
                Act::Edit(Edit::Give(facts)) => ("give", facts.text().to_owned()),
                Act::Edit(Edit::Given(facts)) => ("given", facts.text().to_owned()),
                Act::Edit(Edit::Run(script, _)) => {
                    ("run", script.text().lines().filter(|line| !line.trim().starts_with("//")).join(" "))
                }
                Act::Edit(Edit::Command(line)) => ("do", line.text().to_owned()),
                Act::Edit(Edit::Force(faces)) => {
                    ("dice", if faces.is_empty() { "none".into() } else { faces.iter().join(", ") })
                }
                Act::Edit(Edit::Reseed(seed)) => ("seed", seed.to_string()),
                Act::Edit(Edit::RollByHand(is_by_hand)) => ("dice", if *is_by_hand { "ask" } else { "auto" }.into()),
                Act::Edit(Edit::Join(arrival)) => ("join", format!("{} with {}", arrival.fighter, arrival.ally)),
            };
            lines.push(format!("  {name}: {value}\n"));
        }
        lines.extend(expectations(fight).iter().map(|fact| format!("  expect: {fact}\n")));
        Ok(format!(
            "{}\nscenario \"{}\" {{\n{}}}\n",
            pack_header(&self.game().rules, name, &[]),
            bare(name),
            lines.concat()
        ))
    }
}

fn bare(name: &str) -> String {
    name.replace(['"', '“', '”', '„', '\n'], "")
}

/// Protects text that a field or a list of answers would cut short.
fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && !text.contains([';', ',', '{', '}']) && !text.contains("//");
    if is_plain || text.contains('"') { text.to_owned() } else { format!("\"{text}\"") }
}

/// What a layer declares, less its header and its own tests.
pub fn declarations(layer: &Layer) -> Vec<Item> {
    let is_rule = |item: &Item| !matches!(item, Item::Declare(it) if matches!(Key::of(it.kind.text()).as_str(), "pack" | "scenario"));
    layer.rules.iter().flat_map(|source| syntax::parse(source, &mut Problems::default())).filter(is_rule).collect()
}

/// The lines that take a scenario from one rulebook to the next. Packs are copied in, so that
/// the test needs no other file.
fn rules_in_scenario(before: Option<&Rulebook>, after: &Rulebook) -> Result<Vec<String>, Problem> {
    let texts = |rulebook: &Rulebook| {
        let layers =
            rulebook.recipe().layers.into_iter().filter(|layer| matches!(layer.role, Role::Pack | Role::Loose));
        let text = |layer: Layer| match layer.scripts.first() {
            Some(script) => Err(Problem::new(format!("a test cannot carry the script file {}", script.name))
                .help("`save` keeps a match with every file that it needs")),
            None => Ok(declarations(&layer)
                .into_iter()
                .filter(|item| !matches!(item, Item::Comment(_)))
                .map(|item| syntax::format(&[item], 1))),
        };
        layers.map(text).flatten_ok().collect::<Result<Vec<String>, Problem>>()
    };
    let (old, new) = (before.map(texts).transpose()?, texts(after)?);
    Ok(match old {
        None => new,
        Some(old) if new.starts_with(&old) => [&["  rules: more\n".to_owned()], &new[old.len()..]].concat(),
        Some(_) => [&["  rules: afresh\n".to_owned()], &new[..]].concat(),
    })
}

fn expectations(fight: &Match) -> Vec<String> {
    let view = fight.state().view(None);
    let places = view
        .fighters
        .iter()
        .map(|it| (format!("{} ", quoted(&it.name)), &it.place))
        .chain([(String::new(), &view.table)]);
    let mut facts = vec![format!("turn = {}", view.turn)];
    for (owner, place) in places {
        facts.extend(place.gauges.iter().map(|gauge| format!("{owner}{} = {}", gauge.name, gauge.value)));
        facts.extend(place.statuses.iter().map(|status| format!("{owner}{} = {}", status.name, status.stacks)));
    }
    facts.extend(view.ending.iter().flat_map(|ending| {
        [format!("winner = {}", quoted(view.winner.as_deref().unwrap_or("none"))), format!("ending = {ending}")]
    }));
    facts
}
