//! Goes through each thing's keywords, fields and handlers.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::reach::{Reach, Works};
use super::requirement::Place;
use crate::ruleset::{Ruleset, ThingId, Type, Use, Value};
use crate::text::{Key, Problem, Problems, Span, listed};

/// Something written on a thing that has no effect there.
pub struct NoEffect {
    pub thing: ThingId,
    pub written: Span,
    /// What it is called in the warning.
    pub label: String,
    /// Where it would work.
    pub advice: String,
}

impl NoEffect {
    pub fn warning(&self, rules: &Ruleset) -> Problem {
        Problem::new(format!("{}: {} does nothing here", rules.title(self.thing), self.label))
            .at(&self.written, "no effect")
            .help(self.advice.clone())
            .warning()
    }
}

impl Ruleset {
    /// All that has no effect where it is written, or else the mistakes in `only if` fields.
    /// The rules must be prepared, since derived keywords count.
    pub fn without_effect(&self) -> Result<Vec<NoEffect>, Problems> {
        let mut problems = Problems::default();
        let reach = Reach::new(self, &mut problems);
        let dealt: FxHashSet<ThingId> = self.all_stock().map(|stock| stock.card).chain(self.cards_added()).collect();
        let mut found = Vec::new();
        for thing in self.ids().filter(|&id| !self.is_quiet(id)) {
            let uses = &self[thing].uses;
            let unlisted = Place { thing: Some(thing), uses, windows: &[] };
            let windows = self.windows_of(thing).into_iter();
            let windows = windows.filter(|&window| reach.offers(window, unlisted).is_ok()).collect_vec();
            let place = Place { windows: &windows, ..unlisted };
            let mut search = Search { rules: self, reach: &reach, thing, place, found: &mut found };
            search.keywords(place);
            search.fields();
            search.handlers();
            search.lines();
            search.nesting();
            search.core_fields();
            search.undealt(&dealt);
        }
        problems.or(found)
    }
}

struct Search<'a> {
    rules: &'a Ruleset,
    reach: &'a Reach<'a>,
    thing: ThingId,
    place: Place<'a>,
    found: &'a mut Vec<NoEffect>,
}

impl Search<'_> {
    fn note(&mut self, written: &Span, label: impl FnOnce() -> String, works: Works) {
        if let Err(advice) = works {
            self.found.push(NoEffect { thing: self.thing, written: written.clone(), label: label(), advice });
        }
    }

    fn keywords(&mut self, place: Place) {
        for phrase in place.uses.chunk_by(|_, next| next.implied).filter(|phrase| phrase[0].derived_at.is_none()) {
            let used = &phrase[0];
            self.note(&used.span, || format!("`{}`", used.span.text()), self.phrase_works(phrase, place));
            let plays_blank = is_flag(self.rules, used.keyword, "plays blank", true);
            for blank in used.arguments.iter().flatten().filter(|_| plays_blank) {
                if let Value::Keywords { uses, .. } = blank {
                    self.keywords(Place { thing: None, uses, windows: &[] });
                }
            }
        }
    }

    /// A keyword with those that it means. It is enough that any part of them works.
    fn phrase_works(&self, phrase: &[Rc<Use>], place: Place) -> Works {
        self.reach.meets(phrase[0].keyword, place)?;
        let parts = phrase.iter().flat_map(|used| match self.reach.meets(used.keyword, place) {
            Ok(()) => self.parts(used, place),
            unmet => vec![unmet],
        });
        parts.reduce(|first, next| next.or(first)).unwrap_or(Ok(()))
    }

    /// Whether each thing that a keyword does in play works. A tag has none, and is there to be asked for.
    fn parts(&self, used: &Use, place: Place) -> Vec<Works> {
        let (rules, reach) = (self.rules, self.reach);
        let events = rules.keyword(used.keyword).handlers.iter().filter_map(|&at| rules.handlers[at].event);
        let handlers = events.filter(|&event| !reach.is_about_sheets(event)).map(|event| reach.hears(event, place));
        handlers
            .chain(used.modifiers.iter().map(|&modifier| reach.modifies(modifier, place)))
            .chain(used.lines.iter().map(|line| reach.line_works(line, place)))
            .chain(used.conversion.map(|_| reach.stands(place)))
            .chain(used.windows.iter().map(|&window| reach.offers(window, place)))
            .collect()
    }

    fn fields(&mut self) {
        let (rules, thing) = (self.rules, self.thing);
        let kind = &rules.kinds[rules[thing].kind];
        for (def, entries) in kind.fields.iter().zip(&rules[thing].fields) {
            let Some(entry) = entries.first() else { continue };
            let is_as_if_unwritten = matches!(entry.value, Value::Flag(false))
                || def.default.as_ref().is_some_and(|default| Key::of(default.text()).is(entry.origin.text()));
            let declared = rules.find("field", &format!("{}/{}", kind.name, def.name));
            if let Some(declared) = declared.filter(|_| !is_as_if_unwritten) {
                self.note(&entry.origin, || format!("`{}`", def.name), self.reach.meets(declared, self.place));
            }
        }
    }

    fn lines(&mut self) {
        for line in &self.rules[self.thing].lines {
            self.note(&line.origin, || format!("`{}`", line.text.text()), self.reach.line_works(line, self.place));
        }
    }

    fn handlers(&mut self) {
        let (rules, reach) = (self.rules, self.reach);
        let is_keyword = rules.is_a(self.thing, "keyword");
        let own = rules[self.thing].listeners.iter().filter(|it| it.through.is_none()).map(|it| it.handler);
        let own = if is_keyword { rules.keyword(self.thing).handlers.clone() } else { own.collect() };
        for handler in own.into_iter().map(|at| &rules.handlers[at]) {
            let Some(event) = handler.event else { continue };
            let works = if is_keyword { reach.keywords_hear(event) } else { reach.hears(event, self.place) };
            self.note(&handler.heading, || format!("`on {}`", handler.heading.text()), works);
        }
    }

    /// The engine reads its own kinds for the whole game, wherever they stand.
    fn nesting(&mut self) {
        let (rules, thing) = (self.rules, self.thing);
        let Some(owner) = rules[thing].owner.filter(|_| rules.is_core_kind(rules[thing].kind)) else { return };
        let is_in_its_place = match rules.kind_name(thing) {
            "field" => rules.is_a(owner, "kind"),
            "card" => rules.is_a(owner, "fighter") || rules.is_deck(owner),
            "fighter" => !rules.is_a(owner, "fighter"),
            _ => false,
        };
        let advice = || {
            let (kind, owner) = (rules.kind_name(thing), rules.name(owner));
            format!("every {kind} belongs to the whole game, and not only to {owner}; declare it outside any braces")
        };
        let works = is_in_its_place.then_some(()).ok_or_else(advice);
        self.note(&rules[thing].name, || format!("being inside {}", rules.title(owner)), works);
    }

    /// A card or a deck that is never brought to a match.
    fn undealt(&mut self, dealt: &FxHashSet<ThingId>) {
        let (rules, thing) = (self.rules, self.thing);
        let is_used = |card: ThingId| dealt.contains(&card) || self.reach.is_quoted(card);
        let advice = if rules.is_card(thing) && rules[thing].owner.is_none() && !is_used(thing) {
            "it is in no deck; name it in a deck's `cards`, or declare it inside a fighter or a deck"
        } else if rules.is_deck(thing) && !rules.is_dealt(thing) && !rules[thing].children.iter().any(|&it| is_used(it))
        {
            "nobody has it; name it in a fighter's `deck`, or have it start in a zone that is `of: match`"
        } else {
            return;
        };
        self.note(&rules[thing].name, || "it".into(), Err(advice.into()));
    }

    /// Those fields of the core whose effect depends on other declarations.
    fn core_fields(&mut self) {
        let (rules, thing) = (self.rules, self.thing);
        let mut judge = |field: &str, at: usize, works: Works| {
            if let Some(entry) = rules.entries(thing, field).get(at) {
                let label = format!("`{field}: {}`", entry.origin.text());
                let found = |advice| NoEffect { thing, written: entry.origin.clone(), label, advice };
                self.found.extend(works.err().map(found));
            }
        };
        match rules.kind_name(thing) {
            "status" => {
                for (at, &modifier) in rules.statuses[rules[thing].index].modifiers.iter().enumerate() {
                    judge("modifies", at, self.reach.modifies(modifier, self.place));
                }
            }
            "zone" if rules.flag(thing, "pays") => {
                let first = rules.zones.iter().find(|zone| zone.pays).map_or(thing, |zone| zone.thing);
                let advice = || format!("costs are paid from one zone only, and that is \"{}\"", rules.name(first));
                judge("pays", 0, (first == thing).then_some(()).ok_or_else(advice));
            }
            "zone" if rules.named_cards().is_empty() && rules.zones[rules[thing].index].in_play => {
                judge("in play", 0, Err("only named cards work in play, and this game has none".into()));
            }
            "system" => {
                let one_of = |kind: &str| Err(format!("the {kind}s are {}", listed(rules.names(kind), "and")));
                if rules.guide.default_bot.is_none() && rules.core_field(thing, "default bot").is_some() {
                    judge("default bot", 0, one_of("bot"));
                }
                // A later layer is free to remove them.
                let is_latest = |origin: &Span| rules.layer_of(origin) == Some(rules.recipe.layers.len() - 1);
                let named = rules.core_field(thing, "starter");
                if rules.guide.starter.is_none() && named.is_some_and(|it| is_latest(&it.origin)) {
                    judge("starter", 0, one_of("fighter"));
                }
            }
            "keyword" => {
                judge("against", 0, answers_in_some_window(rules, thing));
                for (at, entry) in rules.entries(thing, "for").iter().enumerate() {
                    judge("for", at, entry.origin.split(',').iter().try_for_each(|name| takes_keywords(rules, name)));
                }
            }
            _ => {}
        }
    }
}

fn is_flag(rules: &Ruleset, thing: ThingId, field: &str, wanted: bool) -> bool {
    rules.core_field(thing, field).is_some_and(|entry| matches!(entry.value, Value::Flag(flag) if flag == wanted))
}

fn answers_in_some_window(rules: &Ruleset, keyword: ThingId) -> Works {
    let windows = rules.references(keyword, "offers", "window").collect_vec();
    let never_answers = |&window: &ThingId| is_flag(rules, window, "answers", false);
    if windows.is_empty() || !windows.iter().all(never_answers) {
        return Ok(());
    }
    Err("it works only in a window whose moves answer an action".into())
}

/// Whether a field, or a keyword's blank, of this name holds keywords.
fn takes_keywords(rules: &Ruleset, name: &Span) -> Works {
    let fields = rules.kinds.iter().flat_map(|kind| &kind.fields).map(|def| (&def.name, &def.holds));
    let phrases = rules.all("keyword").iter().chain(rules.all("command"));
    let blanks = phrases.flat_map(|&id| &rules.phrasing(id).blanks).map(|blank| (&blank.name, &blank.holds));
    let names = fields.chain(blanks).filter(|(_, holds)| **holds == Type::Keywords).map(|(name, _)| name).unique();
    let key = Key::of(name.text());
    let advice =
        || format!("the fields that take keywords are {}", listed(names.clone().map(|it| format!("`{it}`")), "and"));
    names.clone().any(|it| key.is(it)).then_some(()).ok_or_else(advice)
}
