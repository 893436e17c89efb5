//! The stages of loading, in order. Each goes on past mistakes, so that one run reports them all.

use std::rc::Rc;

use super::draft::{Draft, Drafts, Verb, Written};
use super::merge::Merge;
use super::recipe::check_format;
use super::schema::{self, FieldDef};
use super::{Cost, Entry, Recipe, Role, Ruleset, Suit, Thing, ThingId, Type, Use, Value};
use crate::dice::{fingerprint, mix};
use crate::text::{Key, Problem, Problems, Span, listed};

impl Ruleset {
    /// Loads what it can. The ruleset is only fit for play if `problems` gains no error.
    pub fn load(recipe: &Recipe, problems: &mut Problems) -> Option<Self> {
        let merge = merge(recipe, problems)?;
        let mut rules =
            Self { recipe: recipe.clone(), kinds: schema::kinds(&merge.drafts, problems), ..Self::default() };
        rules.kind_by_name = rules.kinds.iter().enumerate().map(|(at, kind)| (kind.key.clone(), at)).collect();
        rules.by_kind = vec![Vec::new(); rules.kinds.len()];
        rules.removals = merge.removals;

        let mut drafts = Vec::new();
        rules.enrol(merge.drafts, None, &mut drafts, problems);
        for (id, draft) in rules.ids().zip(&drafts) {
            rules.things[id.0].model = draft.model.as_ref().and_then(|path| rules.at_path(draft.kind.text(), path));
        }
        rules.core_kinds = rules.kinds.iter().map(|kind| rules.is_declared_by_core(&kind.name)).collect();
        problems.keep(rules.check_packs(&drafts))?;
        rules.suits = problems.keep(rules.suit_defs(&drafts))?;
        rules.check_letters(&drafts, problems);
        rules.type_fields(&drafts, |field| field.holds != Type::Keywords, problems);
        rules.options = rules.option_values(&merge.settings, problems);
        rules.values = rules.value_defs(problems);
        rules.zones = rules.zone_defs(problems);
        rules.read_decks(problems);
        rules.statuses = rules.status_defs(problems);
        rules.keywords = rules.phrasings("keyword", problems);
        rules.commands = rules.phrasings("command", problems);
        rules.events = rules.event_defs();
        rules.core_events = problems.keep(rules.find_core_events())?;
        rules.ids().zip(&drafts).for_each(|(id, draft)| rules.add_handlers(id, &draft.handlers, problems));
        rules.guide = rules.read_guide(problems);
        rules.terms = rules.read_terms(problems);
        rules.type_fields(&drafts, |field| field.holds == Type::Keywords, problems);
        rules.ids().for_each(|id| rules.gather_uses(id));
        rules.add_lines(problems);
        rules.subscribe_rules(problems);
        *problems = std::mem::take(problems).map(|problem| rules.removals.explain(problem));
        Some(rules)
    }

    /// Gives every draft of a known kind an identity, so that any field can name any thing.
    fn enrol(&mut self, drafts: Drafts, owner: Option<ThingId>, flat: &mut Vec<Draft>, problems: &mut Problems) {
        for mut draft in drafts.into_iter() {
            let Some(kind) = problems.keep(self.place(&draft, owner)) else { continue };
            let id = ThingId(self.things.len());
            let keys = draft.names().map(|name| Key::of(name.text())).collect::<Vec<_>>();
            for key in &keys {
                let namesakes = self.by_name.entry((kind, key.unaccented())).or_default();
                namesakes.extend((namesakes.last() != Some(&id)).then_some(id));
            }
            let own = mix(fingerprint(&self.kinds[kind].name), fingerprint(draft.name.text()));
            self.things.push(Thing {
                fingerprint: mix(owner.map_or(0, |owner| self[owner].fingerprint), own),
                name: draft.name.clone(),
                keys,
                kind,
                index: self.by_kind[kind].len(),
                layer: draft.layer,
                owner,
                model: None,
                is_taken_over: draft.is_taken_over,
                children: Vec::new(),
                fields: vec![Vec::new(); self.kinds[kind].fields.len()],
                uses: Rc::new([]),
                lines: Vec::new(),
                listeners: Vec::new(),
                summary: None,
                steps: std::mem::take(&mut draft.steps),
            });
            self.by_kind[kind].push(id);
            if let Some(owner) = owner {
                self.things[owner.0].children.push(id);
            }
            self.check_field_names(kind, &draft, problems);
            let children = std::mem::take(&mut draft.children);
            flat.push(draft);
            self.enrol(children, Some(id), flat, problems);
        }
    }

    /// The draft's kind, if that may be declared where the draft stands.
    fn place(&self, draft: &Draft, owner: Option<ThingId>) -> Result<usize, Problem> {
        let unknown = || Problem::unknown_at("kind", &draft.kind, self.kinds.iter().map(|kind| &kind.name));
        let kind = self.kind(draft.kind.text()).ok_or_else(unknown)?;
        let (name, inside) = (&self.kinds[kind].name, &self.kinds[kind].inside);
        match owner {
            None if self.kinds[kind].may_stand_alone => Ok(kind),
            Some(owner) if inside.iter().any(|it| it.is(self.kind_name(owner))) => Ok(kind),
            Some(owner) if inside.is_empty() => {
                Err(Problem::new(format!("a {name} cannot be inside {}", self.title(owner)))
                    .at(&draft.kind, "move this out")
                    .help("look for a missing `}` above"))
            }
            _ => Err(Problem::new(format!(
                "a {name} belongs inside a {}",
                listed(inside.iter().map(Key::as_str), "or a")
            ))
            .at(&draft.kind, "not here")
            .help(format!(
                "to add to one that exists, write `change {} \"Name\" {{ ... }}` around it",
                inside[0].as_str()
            ))),
        }
    }

    fn check_field_names(&self, kind: usize, draft: &Draft, problems: &mut Problems) {
        let defs = &self.kinds[kind].fields;
        let mut meant = Vec::new();
        for (at, field) in draft.fields.iter().enumerate() {
            let Some(def) = defs.iter().find(|def| def.key == field.key) else {
                let names = || defs.iter().map(|def| &def.name);
                meant.extend(crate::text::nearest(field.name.text(), names()));
                problems.push(Problem::unknown_at("field", &field.name, names()));
                continue;
            };
            let is_single = !def.list && field.verb == Verb::Set;
            let is_the_same = |first: &&Written| first.key == field.key && first.verb == Verb::Set;
            if let Some(first) = is_single.then(|| draft.fields[..at].iter().find(is_the_same)).flatten() {
                let problem = Problem::new(format!("`{}` is given twice", def.name));
                problems.push(problem.at(&field.name, "again here").at(&first.name, "first here"));
            }
        }
        for def in defs.iter().filter(|def| def.required && def.default.is_none() && !meant.contains(&&def.name)) {
            if draft.written(&def.name).is_none() {
                let message = format!("{} \"{}\" has no `{}`", self.kinds[kind].name, draft.name.text(), def.name);
                problems.push(Problem::new(message).at(&draft.name, format!("give this its `{}`", def.name)));
            }
        }
    }

    /// A pack for another game would only give a flood of unknown words, so it stops the load.
    fn check_packs(&self, drafts: &[Draft]) -> Result<(), Problem> {
        for &pack in self.all("pack") {
            if let Some(system) = drafts[pack.0].written("system").map(Span::unquoted)
                && self.find("system", system.text()).is_none()
            {
                let message =
                    format!("pack \"{}\" is for `{}`, not `{}`", self.name(pack), system.text(), self.system_name());
                return Err(Problem::new(message).at(&system, "its system"));
            }
        }
        Ok(())
    }

    fn suit_defs(&self, drafts: &[Draft]) -> Result<Vec<Suit>, Problem> {
        let mut suits: Vec<Suit> = Vec::new();
        for &id in self.all("suit") {
            let letter = drafts[id.0].written("letter").unwrap_or(&self[id].name).unquoted();
            if suits.len() == Suit::MOST {
                return Err(
                    Problem::new(format!("a game has at most {} suits", Suit::MOST)).at(&self[id].name, "one too many")
                );
            }
            if let Some(first) = suits.iter().find(|suit| Key::of(&suit.letter).is(letter.text())) {
                return Err(Problem::new(format!("`{}` already stands for {}", first.letter, first.name))
                    .at(&letter, "choose another"));
            }
            suits.push(Suit { name: self.name(id).to_owned(), letter: letter.text().to_owned() });
        }
        Ok(suits)
    }

    /// A cost is shown with letters, so each must read back as its own suit.
    fn check_letters(&self, drafts: &[Draft], problems: &mut Problems) {
        for (at, (suit, &id)) in self.suits.iter().zip(self.all("suit")).enumerate() {
            let example = format!("2{}", suit.letter);
            let is_read = Cost::read(&Span::loose("", &example), &self.suits).is_ok_and(|it| it.iter().eq([(at, 2)]));
            if let Some(letter) = drafts[id.0].written("letter").filter(|_| !is_read) {
                let message = format!("in a cost, `{example}` will not mean two {} cards", suit.name);
                problems.push(Problem::new(message).at(letter, "start it with a letter, and use no `+`").warning());
            }
        }
    }

    fn type_fields(&mut self, drafts: &[Draft], wanted: impl Fn(&FieldDef) -> bool, problems: &mut Problems) {
        for (id, draft) in self.ids().zip(drafts) {
            for at in 0..self[id].fields.len() {
                let def = &self.kinds[self[id].kind].fields[at];
                if wanted(def) && !problems.is_full() {
                    self.things[id.0].fields[at] = self.type_field(def, draft, problems);
                }
            }
        }
    }

    fn type_field(&self, def: &FieldDef, draft: &Draft, problems: &mut Problems) -> Vec<Entry> {
        let written: Vec<&Written> = draft.fields.iter().filter(|it| it.key == def.key).collect();
        if let Some(empty) = written.iter().find(|it| it.value.text().is_empty() && def.holds != Type::Text) {
            problems
                .push(Problem::new(format!("`{}` has no value", def.name)).at(&empty.name, "write one on this line"));
            return Vec::new();
        }
        let written = self.lines_of(def, &written, problems);
        let entry = |origin: Span| {
            Some(Entry { value: problems.keep(self.read(&def.holds, &origin, Some(&def.key)))?, origin })
        };
        written.into_iter().filter_map(entry).collect()
    }

    pub fn option_type(&self, option: ThingId) -> Result<Type, Problem> {
        let Some(written) = self.entries(option, "type").first() else { return Ok(Type::Text) };
        Ok(match Type::read(&written.origin.unquoted(), &self.kinds)? {
            Type::Number { min, max } => Type::Number {
                min: self.number(option, "min").unwrap_or(min),
                max: self.number(option, "max").unwrap_or(max),
            },
            Type::Keywords => {
                return Err(Problem::new("an option cannot hold keywords").at(&written.origin, "choose another type"));
            }
            other => other,
        })
    }

    /// What the option with this name can be, if that is one of a few words.
    pub fn option_choices(&self, name: &str) -> Vec<String> {
        let holds = self.find("option", name).and_then(|option| self.option_type(option).ok());
        holds.iter().flat_map(Type::choices).collect()
    }

    fn option_values(&self, settings: &[Written], problems: &mut Problems) -> Vec<(Value, Span)> {
        let defaults =
            self.all("option").iter().filter_map(|&id| Some((id, self.entries(id, "default").first()?.origin.clone())));
        let set: Vec<(ThingId, Span)> = settings
            .iter()
            .filter_map(|it| {
                let kind = self.kind("option").filter(|_| !problems.is_full())?;
                Some((problems.keep(self.require_at(kind, &it.name))?, it.value.clone()))
            })
            .collect();
        let mut values: Vec<_> =
            self.all("option").iter().map(|&id| (Value::Number(0), self[id].name.clone())).collect();
        for (option, written) in defaults.chain(set) {
            let holds = problems.keep(self.option_type(option));
            if let Some(value) = holds.and_then(|holds| problems.keep(self.read(&holds, &written, None))) {
                values[self[option].index] = (value, written);
            }
        }
        values
    }

    fn gather_uses(&mut self, id: ThingId) {
        let entries = self[id].fields.iter().flatten();
        let uses = entries.flat_map(|entry| match &entry.value {
            Value::Keywords { uses, .. } => uses.clone(),
            _ => Vec::new(),
        });
        self.add_uses(id, uses.collect());
    }

    /// Gives a thing more keywords, and their handlers.
    pub fn add_uses(&mut self, id: ThingId, uses: Vec<Rc<Use>>) {
        if !uses.is_empty() {
            let listeners: Vec<_> = uses.iter().flat_map(|used| self.listeners_of(id, used, None)).collect();
            let thing = &mut self.things[id.0];
            thing.listeners.extend(listeners);
            thing.uses = thing.uses.iter().cloned().chain(uses).collect();
        }
    }

    /// Rules come last, so that a house rule sees what the system's own handlers have done.
    fn subscribe_rules(&mut self, problems: &mut Problems) {
        for id in [self.all("value"), self.all("rule")].concat() {
            if problems.keep(self.in_play(id)) == Some(true) {
                for listener in self[id].listeners.clone() {
                    self.events[listener.event].everywhere.push(listener);
                }
            }
        }
    }

    pub fn summarise(&mut self, id: ThingId, summary: String) {
        self.things[id.0].summary = Some(summary);
    }

    fn is_declared_by_core(&self, kind: &str) -> bool {
        let declaration = self.find("kind", kind);
        declaration.is_some_and(|id| self.recipe.layers[self[id].layer].role == Role::Core)
    }
}

/// Stops at a layer that cannot be read at all: what follows from that would only be noise.
fn merge(recipe: &Recipe, problems: &mut Problems) -> Option<Merge> {
    let mut merge = Merge::default();
    for (at, layer) in recipe.layers.iter().enumerate() {
        let missing = |name: &str| Problem::new(format!("{} needs the pack \"{name}\" before it", layer.name));
        problems.keep(layer.check_requirements(&recipe.layers[..at], missing))?;
        let mut unread = Problems::default();
        let items = layer.parse(&mut unread);
        problems.keep(check_format(&items))?;
        if unread.is_empty() {
            problems.keep(layer.check_header(&items))?;
        }
        problems.extend(unread);
        merge.add_layer(&layer.name, layer.role, items);
    }
    // A variation without its model would only give a flood of missing fields.
    let is_complete = problems.keep(merge.complete_variations()).is_some();
    super::newer_words::withdraw_unused(&mut merge.drafts);
    problems.extend(std::mem::take(&mut merge.problems));
    (is_complete && !problems.is_full()).then_some(merge)
}
