//! Writes a pack of probes: copies of a system's own things, each with one thing changed.

use std::rc::Rc;

use itertools::Itertools;

use crate::game::Game;
use crate::ruleset::{Holder, Layer, Ruleset, ThingId, Type, Value};
use crate::text::{Source, identifier};

/// A thing to copy, and a fighter who has it.
#[derive(Clone, Copy, PartialEq)]
pub struct Host {
    pub fighter: ThingId,
    pub thing: ThingId,
}

pub struct Probe {
    pub host: Host,
    pub name: String,
    /// What was changed, for whoever reads a failure.
    pub change: String,
    body: String,
}

/// One thing of each sort that fighters have, the fighters themselves, and a status. Things are of a
/// sort if they have the same kind, windows, derived keywords and fields.
pub fn hosts(game: &Game) -> Vec<Host> {
    let rules = &game.rules;
    let fighters = rules.all("fighter");
    let had = |&fighter: &ThingId| {
        let things = [fighter].into_iter().chain(game.repertoire(fighter).known.clone());
        things.map(move |thing| Host { fighter, thing })
    };
    let given = |thing: ThingId| {
        let fields = rules.kinds[rules[thing].kind].fields.iter().zip(&rules[thing].fields);
        let telling = fields.filter(|(def, entries)| !def.list && def.holds != Type::Text && !entries.is_empty());
        telling.map(|(def, _)| def.name.clone()).filter(|name| name != "invented").collect_vec()
    };
    let sort = |host: &Host| {
        let thing = &rules[host.thing];
        let derived = thing.uses.iter().filter(|used| used.derived_at.is_some()).map(|used| used.keyword);
        (thing.kind, windows(rules, host.thing), derived.sorted().dedup().collect_vec(), given(host.thing))
    };
    // What stands alone and takes no keywords is a row of some table, which a copy would lengthen for everyone.
    let can_be_copied = |&Host { fighter, thing }: &Host| {
        let takes_keywords = rules.kinds[rules[thing].kind].fields.iter().any(|def| def.holds == Type::Keywords);
        thing == fighter || rules[thing].owner.is_some() || takes_keywords
    };
    let simplest_first = |host: &Host| (rules[host.thing].uses.len(), rules.cost(host.thing).size());
    let status = rules.all("status").first().map(|&thing| Host { fighter: fighters[0], thing });
    fighters
        .iter()
        .flat_map(had)
        .filter(can_be_copied)
        .sorted_by_key(simplest_first)
        .unique_by(sort)
        .chain(status)
        .collect()
}

pub fn windows(rules: &Ruleset, thing: ThingId) -> Vec<ThingId> {
    rules[thing].uses.iter().flat_map(|used| used.windows.clone()).sorted().dedup().collect()
}

/// The values of a field, as they were written.
pub fn written(rules: &Ruleset, thing: ThingId, field: &str) -> Vec<String> {
    rules.entries(thing, field).iter().map(|entry| entry.origin.unquoted().text().to_owned()).collect()
}

/// A thing's fields as a rule file has them, with other values for one. A status keeps none, so that it lasts.
fn fields(rules: &Ruleset, thing: ThingId, (changed, values): (&str, &[String])) -> String {
    let is_kept =
        |name: &&String| rules.is_content(thing) && !["about", "also", "quiet", changed].contains(&name.as_str());
    let names = rules.kinds[rules[thing].kind].fields.iter().map(|def| &def.name).filter(is_kept);
    let kept = names.flat_map(|name| written(rules, thing, name).into_iter().map(move |value| (name.as_str(), value)));
    let all = kept.chain(values.iter().map(|value| (changed, value.clone())));
    all.map(|(name, value)| format!("{name}: \"{value}\"\n")).collect()
}

pub struct Pack<'a> {
    pub rules: &'a Ruleset,
    pub probes: Vec<Probe>,
    /// Further declarations.
    pub text: String,
}

impl<'a> Pack<'a> {
    pub fn new(rules: &'a Ruleset) -> Self {
        Self { rules, probes: Vec::new(), text: "value \"Armed\" { of: match }\n".into() }
    }

    /// Adds a copy of the host with other values for one field, and these handlers. Gives its number.
    pub fn add(&mut self, host: Host, field: &str, values: &[String], handlers: &str) -> usize {
        let number = self.probes.len();
        self.probes.push(Probe {
            host,
            name: format!("Probe{number}x"),
            change: format!("{} with `{field}: {}`", self.rules.title(host.thing), values.join("; ")),
            body: fields(self.rules, host.thing, (field, values)) + handlers,
        });
        number
    }

    pub fn load(&self) -> Rc<Game> {
        let rules = self.rules;
        let declare =
            |thing: ThingId, name: &str, body: &str| format!("{} \"{name}\" {{\n{body}}}\n", rules.kind_name(thing));
        let mut text = self.text.clone();
        for (at, (host, probes)) in self.probes.iter().chunk_by(|probe| probe.host).into_iter().enumerate() {
            let copies: String = probes.map(|probe| declare(host.thing, &probe.name, &probe.body)).collect();
            // They stand in a copy of their owner, so that no fighter has one until it is handed over.
            text += &match rules[host.thing].owner {
                Some(owner) => {
                    declare(owner, &format!("Owner{at}"), &(fields(rules, owner, ("", &[])) + copies.as_str()))
                }
                None => copies,
            };
        }
        let recipe = rules.recipe.with(Layer::loose("probes", vec![Source::new("probes.kata", &text)]));
        Game::load(&recipe).unwrap_or_else(|problems| panic!("{problems}"))
    }
}

impl Probe {
    pub fn id(&self, rules: &Ruleset, probed: &Ruleset) -> ThingId {
        probed.find(rules.kind_name(self.host.thing), &self.name).unwrap()
    }

    /// The fighter who tries it.
    pub fn fighter(&self, rules: &Ruleset) -> String {
        if self.host.thing == self.host.fighter { self.name.clone() } else { rules.name(self.host.fighter).into() }
    }

    /// A script that gives it to `who`, on top of what they have.
    pub fn gift(&self, rules: &Ruleset, who: &str) -> String {
        if let Some(hand) = rules.zones.iter().find(|zone| zone.pays && rules.is_card(self.host.thing)) {
            return format!("{who}.{}.create(thing(\"card\", \"{}\"));", identifier(rules.name(hand.thing)), self.name);
        }
        format!("{who}.acquire(thing(\"{}\", \"{}\"));", rules.kind_name(self.host.thing), self.name)
    }

    /// A script that gives it to `me` in place of its host.
    pub fn exchange(&self, rules: &Ruleset) -> String {
        let find = |id: ThingId| format!("thing(\"{}\", \"{}\")", rules.kind_name(id), rules.path(id));
        let Host { fighter, thing } = self.host;
        if thing == fighter {
            return rules[fighter].children.iter().map(|&child| format!("me.acquire({});", find(child))).collect();
        }
        if rules.is_a(thing, "status") {
            return ["gain", "lose", "gain"].map(|verb| format!("me.{verb}(\"{}\");", self.name)).concat();
        }
        if rules.is_card(thing) {
            return self.gift(rules, "me").repeat(3);
        }
        let counts = rules.values.iter().filter(|def| def.holder == Holder::Item && !def.is_flag);
        let carry_over = |name: String| format!("if copy.{name} == 0 {{ copy.{name} = first.{name}; }}");
        format!(
            "{} let first = me.item({}); let copy = me.item(thing(\"{}\", \"{}\")); {} me.give_up(first.thing);",
            self.gift(rules, "me"),
            find(thing),
            rules.kind_name(thing),
            self.name,
            counts.map(|def| carry_over(identifier(rules.name(def.thing)))).join(" "),
        )
    }
}

/// A keyword in its shortest phrase that has all its blanks. `fill` may give a blank's text.
pub fn phrase(rules: &Ruleset, keyword: ThingId, fill: impl Fn(&Type) -> Option<String>) -> String {
    let def = rules.keyword(keyword);
    let fullest = def.phrases.iter().min_by_key(|phrase| std::cmp::Reverse(phrase.text.matches('{').count()));
    def.blanks.iter().enumerate().fold(fullest.unwrap().text.clone(), |text, (at, blank)| {
        let value = fill(&blank.holds).or_else(|| samples(rules, &blank.holds, None).into_iter().cycle().nth(at));
        text.replace(&format!("{{{}}}", blank.name), &value.unwrap_or_default())
    })
}

/// Some values of a type, other than `present`.
pub fn samples(rules: &Ruleset, holds: &Type, present: Option<&Value>) -> Vec<String> {
    let all = match (holds, present) {
        (Type::Number { min, max }, Some(&Value::Number(number))) => {
            vec![(if number + 3 <= *max { number + 3 } else { *min }).to_string()]
        }
        (Type::Number { min, max }, _) => vec![2.clamp(*min, *max).to_string()],
        (Type::Flag, None) => vec!["yes".into()],
        (Type::Flag | Type::OneOf(_), _) => holds.choices(),
        (Type::Cost, _) => rules.suits.iter().take(2).map(|suit| format!("1{}", suit.letter)).collect(),
        (Type::Dice, _) => vec!["d20".into()],
        (Type::Tags, _) => vec!["any".into()],
        (Type::Thing(kind) | Type::Things(kind), _) => {
            rules.of_kind(*kind).iter().map(|&id| rules.name(id).into()).collect()
        }
        (Type::Text | Type::Template | Type::Keywords, _) => Vec::new(),
    };
    all.into_iter().filter(|value| present.is_none_or(|present| rules.show(present) != *value)).collect()
}
