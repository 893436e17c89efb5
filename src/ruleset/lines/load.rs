//! Gives each thing its lines, and notes which moments anything hears.

use std::rc::Rc;

use itertools::Itertools;

use super::assemble::Assembly;
use super::line::{Line, Moment, Toll};
use super::operands::{Amount, Tally};
use super::reader::{Needs, Reader};
use super::said::Sentence;
use crate::dice::mix;
use crate::ruleset::templates::Templates;
use crate::ruleset::{Blank, Cost, Entry, Role, Ruleset, Suit, ThingId, Type, Value};
use crate::text::{Literal, Problem, Problems, Span, capitalised};

const LONGEST_SENTENCE: usize = 400;
const MOST_SENTENCES: usize = 50;

impl Ruleset {
    /// Whether the thing's field `rule` is given as other than `none`, and is the core's and not a system's own.
    pub fn has_rule(&self, id: ThingId) -> bool {
        let is_none = |entry: &Entry| entry.origin.text().eq_ignore_ascii_case("none");
        self.core_field(id, "rule").is_some() && !self.entries(id, "rule").iter().all(is_none)
    }

    /// Its rules as they are written, each with its full stop.
    pub fn rule_text(&self, id: ThingId) -> String {
        let entries = self.entries(id, "rule").iter().filter(|_| self.has_rule(id));
        let stopped = entries.map(|it| format!("{}.", capitalised(self.show(&it.value).trim_end_matches('.'))));
        stopped.collect::<Vec<_>>().join(" ")
    }

    /// The windows in which a thing comes on a menu.
    pub fn windows_of(&self, id: ThingId) -> Vec<ThingId> {
        let of_keywords = self[id].uses.iter().flat_map(|used| used.windows.iter().copied());
        of_keywords.chain(self.window_for_lines(id)).collect()
    }

    /// The system's window for a thing that nothing but its lines makes a move.
    pub fn window_for_lines(&self, id: ThingId) -> Option<ThingId> {
        let is_a_move = || self[id].all_lines().any(|line| line.is_of_the_move()) && !self.is_carried_only(id);
        self.terms.window.filter(|_| is_a_move() && self[id].uses.iter().all(|used| used.windows.is_empty()))
    }

    /// Whether it is something that fighters have and never play.
    pub fn is_carried_only(&self, id: ThingId) -> bool {
        ["fighter", "status", "rule", "value", "system"].iter().any(|kind| self.is_a(id, kind))
    }

    pub(super) fn is_of_a_game(&self, id: ThingId) -> bool {
        self.recipe.layers[self[id].layer].role != Role::Core
    }

    pub(in crate::ruleset) fn add_lines(&mut self, problems: &mut Problems) {
        let mut all = Vec::new();
        for id in self.ids().filter(|_| !problems.is_full()).collect::<Vec<_>>() {
            if !self.is_a(id, "keyword") {
                let mut lines = problems.keep(self.read_lines(id, &[], None)).unwrap_or_default();
                lines.retain(|line| !self.is_overruled(id, line));
                lines.extend(problems.keep(self.price_line(id)).flatten());
                all.extend(lines.iter().cloned());
                self.things[id.0].lines = lines;
            } else if self.has_rule(id) {
                // A script may give a move any keyword, so each is heard whether or not it is written anywhere.
                let samples: Option<Vec<_>> =
                    self.keyword(id).blanks.iter().map(|it| self.sample(it).map(Some)).collect();
                match samples.map(|samples| (self.read_lines(id, &samples, None), samples)) {
                    Some((Ok(lines), _)) => all.extend(lines),
                    Some((Err(faults), samples))
                        if samples.iter().flatten().all(|it| matches!(it, Value::Number(_))) =>
                    {
                        problems.extend(faults);
                    }
                    _ => self.hear_everything(),
                }
            }
        }
        all.iter().for_each(|line| self.hear(line));
    }

    /// A pack's `on turn_start` replaces what the system does then, whether the system said that in a handler or a rule.
    fn is_overruled(&self, id: ThingId, line: &Line) -> bool {
        let is_the_systems =
            |text: &Span| self.layer_of(text).is_some_and(|at| self.recipe.layers[at].role == Role::System);
        let mut own =
            self[id].listeners.iter().filter(|it| it.through.is_none() && line.when.moment == Moment::Event(it.event));
        is_the_systems(&line.origin) && own.any(|it| !is_the_systems(&self.handlers[it.handler].heading))
    }

    /// Something that could fill a blank.
    fn sample(&self, blank: &Blank) -> Option<Value> {
        match blank.holds {
            Type::Number { .. } | Type::Dice => Some(Value::Number(2)),
            Type::Thing(kind) => self.of_kind(kind).first().map(|&it| Value::Thing(it)),
            _ => None,
        }
    }

    /// The lines of a thing's `rule`. For a keyword, `arguments` fill its blanks and `used_at` is where it is written.
    pub(in crate::ruleset) fn read_lines(
        &self,
        id: ThingId,
        arguments: &[Option<Value>],
        used_at: Option<&Span>,
    ) -> Result<Vec<Rc<Line>>, Problems> {
        if !self.has_rule(id) {
            return Ok(Vec::new());
        }
        let count = std::cell::Cell::new(0);
        let entries = Templates { rules: self, thing: id, arguments }.read("rule", |text| {
            let (mut lines, mut problems) = (Vec::new(), Problems::default());
            for sentence in sentences(text) {
                count.set(count.get() + 1);
                if count.get() > MOST_SENTENCES {
                    let message = format!("a thing has at most {MOST_SENTENCES} sentences of rules");
                    return Err(Problem::new(message).at(&sentence, "one too many").into());
                }
                let origin = used_at.unwrap_or(if text.source.name.is_empty() { &self[id].name } else { &sentence });
                let key = mix(self[id].fingerprint, count.get() as u64);
                lines.extend(problems.keep(self.read_sentence(id, &sentence, origin, key)).into_iter().flatten());
            }
            problems.or(lines)
        })?;
        let lines: Vec<_> = entries.into_iter().flatten().map(Rc::new).collect();
        self.check_for_counting_the_spent(&lines)?;
        Ok(lines)
    }

    /// A move that `costs all Rage` has none left for `for each Rage` to count.
    fn check_for_counting_the_spent(&self, lines: &[Rc<Line>]) -> Result<(), Problem> {
        let (gates, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.when.moment == Moment::Gate);
        let is_emptied = |tally: Tally| {
            let mut tolls = gates.iter().flat_map(|gate| &gate.price);
            tolls.any(|toll| matches!(toll, Toll::Tally(paid, Amount::Of(_, held)) if *paid == tally && *held == tally))
        };
        let counting = |line: &&Rc<Line>| line.counts.filter(|&tally| line.is_of_the_move() && is_emptied(tally));
        let Some((line, tally)) = others.iter().find_map(|line| Some((line, counting(line)?))) else { return Ok(()) };
        let name = self.tally_name(tally);
        Err(Problem::new(format!("this counts {name}, but the move's cost has taken it all by then"))
            .at(&line.text, "in this rule")
            .help(format!("write `when this is played, spend all {name} and this does that much more damage`")))
    }

    fn read_sentence(&self, owner: ThingId, text: &Span, origin: &Span, key: u64) -> Result<Vec<Line>, Problem> {
        if text.text().len() > LONGEST_SENTENCE {
            let message = format!("a sentence of rules has at most {LONGEST_SENTENCE} characters");
            return Err(Problem::new(message).at(text, "too long"));
        }
        let mut reader = Reader::new(self, owner, text);
        let sentences = reader.sentences().ok_or_else(|| reader.problem())?;
        let windows = self[owner].uses.iter().flat_map(|used| &used.windows).collect::<Vec<_>>();
        let is_on_a_defence = !windows.is_empty() && windows.iter().all(|&&window| self.flag(window, "answers"));
        let mut assembly = Assembly { rules: self, text, origin, key, needs: reader.needs, is_on_a_defence };
        sentences.into_iter().map(|sentence| assembly.lines(sentence)).flatten_ok().collect()
    }

    /// The numbers in a thing's `rule`.
    pub(in crate::ruleset) fn numbers_in_rule(&self, owner: ThingId, text: &Span) -> Vec<Literal> {
        let numbers = |sentence: Span| {
            let mut reader = Reader::new(self, owner, &sentence);
            reader.sentences().map(|_| reader.literals).unwrap_or_default()
        };
        sentences(&text.unquoted()).into_iter().flat_map(numbers).collect()
    }

    /// What could come next in a `rule` that so far has these whole words.
    pub fn rule_continuations(&self, typed: &str) -> Vec<String> {
        let sentence = typed.rsplit(['.', ';']).next().filter(|it| it.len() <= LONGEST_SENTENCE);
        let Some((sentence, owner)) = sentence.zip(self.system()) else { return Vec::new() };
        let mut reader = Reader::new(self, owner, &Span::loose("", sentence));
        reader.sentences();
        reader.continuations()
    }

    /// A term of a `cost` that is no suit, such as `3 Meter`: its number, and what it takes.
    pub(in crate::ruleset) fn toll_in_cost(&self, term: &Span) -> Option<(Literal, ThingId)> {
        let digits = term.text().find(|letter: char| !letter.is_ascii_digit())?;
        let (count, name) = (Literal::read(&term.slice(0..digits))?, term.slice(digits..term.text().len()).trimmed());
        let named = |name: &str| self.find("value", name).or_else(|| self.find("status", name));
        let thing = named(name.text()).or_else(|| named(&format!("{}s", name.text())))?;
        let is_a_toll = (1..=Type::LARGEST).contains(&count.value) && Suit::find(&self.suits, &name).is_err();
        is_a_toll.then(|| (count.within(1, None), thing))
    }

    /// A `cost`, which may take values and statuses as well as cards.
    pub(in crate::ruleset) fn read_price(&self, written: &Span) -> Result<Value, Problem> {
        let (tolls, suits): (Vec<_>, Vec<_>) =
            written.split('+').into_iter().partition(|it| self.toll_in_cost(it).is_some());
        if tolls.is_empty() {
            let advise = |it: Problem| {
                if it.missing.is_some() { it.note("a cost may also take a value: `3 Meter`") } else { it }
            };
            return Cost::read(written, &self.suits).map(Value::Cost).map_err(advise);
        }
        let cards = suits
            .iter()
            .try_fold(Cost::default(), |sum, term| Cost::read(term, &self.suits).map(|it| sum.plus(&it, 1)))?;
        let tolls = tolls.iter().map(Span::text).collect::<Vec<_>>().join(" + ").into();
        Ok(Value::Price { cards, tolls })
    }

    fn price_line(&self, id: ThingId) -> Result<Option<Rc<Line>>, Problem> {
        let Some(entry) = self.entries(id, "cost").first().filter(|it| matches!(it.value, Value::Price { .. })) else {
            return Ok(None);
        };
        let text = &entry.origin.unquoted();
        let toll = |(count, thing): (Literal, ThingId)| {
            let tally = match self[thing].index {
                status if self.is_a(thing, "status") => Tally::Status(status),
                value if self.values[value].holder.is_seated() => Tally::Value(value),
                _ => {
                    return Err(
                        Problem::new(format!("fighters have no {} to pay", self.name(thing))).at(text, "in this cost")
                    );
                }
            };
            Ok(Toll::Tally(tally, Amount::Number(count.value)))
        };
        let cost =
            text.split('+').iter().filter_map(|term| self.toll_in_cost(term)).map(toll).collect::<Result<_, _>>()?;
        let mut assembly =
            Assembly { rules: self, text, origin: text, key: 0, needs: Needs::default(), is_on_a_defence: false };
        Ok(assembly.lines(Sentence { cost, ..Default::default() })?.pop().map(Rc::new))
    }

    fn hear(&mut self, line: &Line) {
        line.granted().for_each(|granted| self.hear(granted));
        let moment = line.when.moment;
        self.terms.keeps_history |= line.recalls;
        self.terms.heard |= moment.bit();
        let is_of_moves = match moment {
            Moment::Event(event) => {
                self.listen_to(event);
                self.text(self.all("event")[event], "subject") == Some("action")
            }
            Moment::Draws
            | Moment::Discards
            | Moment::Always
            | Moment::Gains(_)
            | Moment::Loses(_)
            | Moment::RunsOut(_)
            | Moment::AboutToGain(_) => false,
            _ => true,
        };
        self.terms.follows_play |= matches!(
            moment,
            Moment::Gains(Tally::Value(_)) | Moment::Loses(Tally::Value(_)) | Moment::AboutToGain(Tally::Value(_))
        );
        if is_of_moves || line.recalls {
            self.follow_moves();
        }
    }

    fn hear_everything(&mut self) {
        (self.terms.heard, self.terms.follows_play, self.terms.keeps_history) = (u32::MAX, true, true);
        (0..self.all("event").len()).for_each(|event| self.listen_to(event));
    }

    fn follow_moves(&mut self) {
        self.terms.follows_play = true;
        let cues = self.terms.cues().chain(self.terms.bonuses.iter().map(|(_, cue)| cue));
        cues.map(|cue| cue.event).collect::<Vec<_>>().into_iter().for_each(|event| self.listen_to(event));
    }

    fn listen_to(&mut self, event: usize) {
        (self.events[event].is_heard, self.events[event].has_lines) = (true, true);
    }
}

/// One that begins with `otherwise`, or follows the flip of a coin, is the rest of the one before.
fn sentences(text: &Span) -> Vec<Span> {
    let join = |before: Span, next: Span| {
        let is_one = next.text().to_lowercase().starts_with("otherwise") || before.text().ends_with("lip a coin");
        if is_one { Ok(Span { end: next.end, ..before }) } else { Err((before, next)) }
    };
    text.split('.').iter().flat_map(|sentence| sentence.split(';')).coalesce(join).collect()
}
