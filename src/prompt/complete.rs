//! What could come next on a line, from the loaded rules and the pending choice.

use std::rc::Rc;

use itertools::Itertools;

use super::commands::{Command, RULE_WORDS};
use super::file_names;
use super::help::TOPICS;
use super::host::Host;
use super::inspect::shown_names;
use super::line::Line;
use super::state::Prompt;
use crate::bots::BotName;
use crate::game::{Game, Match};
use crate::packs::{self, Library};
use crate::record::Fact;
use crate::ruleset::{Numbers, Ruleset, ThingId, Type};
use crate::session::HouseRule;
use crate::text::{identifier, unaccented};

pub struct Vocabulary {
    host: Rc<dyn Host>,
    game: Rc<Game>,
    fight: Option<Match>,
    /// The options of a choice that the person may see.
    answers: Vec<String>,
    house_rules: Vec<String>,
}

fn owned<S: ToString>(words: impl IntoIterator<Item = S>) -> Vec<String> {
    words.into_iter().map(|word| word.to_string()).collect()
}

impl Vocabulary {
    pub fn of(prompt: &Prompt) -> Self {
        let fight = prompt.session.fight().ok().cloned();
        let choice =
            fight.as_ref().and_then(Match::pending).filter(|_| !prompt.waits_for_bot() && !prompt.is_handing_over);
        Self {
            host: prompt.host.clone(),
            game: prompt.session.game().clone(),
            answers: owned(choice.iter().flat_map(|choice| &choice.options).map(|option| &option.label)),
            house_rules: prompt.session.rulebook().house.iter().filter_map(HouseRule::name).collect(),
            fight,
        }
    }

    pub fn is_kind(&self, word: &str) -> bool {
        self.game.rules.kind(word).is_some()
    }

    fn wants_file(typed: &str) -> bool {
        let line = Line::new(typed);
        let takes_path = Command::named(&line.command)
            .is_some_and(|it| ["FILE", "PACK", "SYSTEM"].iter().any(|word| it.usage.contains(word)));
        let is_path_flag = |word: &String| ["--with", "--base", "--csv", "--html"].contains(&word.as_str());
        (takes_path || line.words.iter().rev().take(2).any(is_path_flag)) && typed.contains(' ')
    }

    /// Where the word being typed starts, and what it could become. A name may have spaces in it,
    /// so the longest stretch that begins some candidate wins.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        if let Some(found) = self.in_a_rule(typed) {
            return found;
        }
        let (candidates, wants_file) = (self.candidates(typed), Self::wants_file(typed));
        let is_break = |letter: char| match wants_file {
            true => letter.is_whitespace() || matches!(letter, '+' | ',' | '=' | '"'),
            false => !letter.is_alphanumeric() && !matches!(letter, '_' | '-'),
        };
        let after_a_break = typed.char_indices().filter(|&(_, letter)| is_break(letter));
        let files = || Some(file_names::complete(typed, &*self.host)).filter(|(_, paths)| !paths.is_empty());
        let files = wants_file.then(files).flatten();
        // A path with spaces in it is not cut short for a word that its last part happens to begin.
        let last_start = files.as_ref().map_or(typed.len(), |(start, _)| *start);
        let starts = [0].into_iter().chain(after_a_break.map(|(at, letter)| at + letter.len_utf8()));
        let plain = |text: &str| text.to_lowercase().chars().map(unaccented).collect::<String>();
        for start in starts.filter(|&start| start <= last_start) {
            let begun = plain(&typed[start..]);
            let fitting =
                candidates.iter().filter(|word| plain(word).starts_with(&begun)).unique().cloned().collect_vec();
            if !fitting.is_empty() && (!begun.is_empty() || !wants_file || typed.ends_with([' ', '+', ','])) {
                return (start, fitting);
            }
        }
        files.unwrap_or((typed.len(), Vec::new()))
    }

    /// After `rule:`, the words that its sentence could go on with.
    fn in_a_rule(&self, typed: &str) -> Option<(usize, Vec<String>)> {
        let (_, rule) = typed.rsplit_once("rule:").filter(|(_, rule)| !rule.contains(['}', '\n']))?;
        let begun = rule.rsplit(|it: char| !it.is_alphanumeric()).next()?;
        let mut words = self.game.rules.rule_continuations(&rule[..rule.len() - begun.len()]);
        words.retain(|word| word.to_lowercase().starts_with(&begun.to_lowercase()));
        Some((typed.len() - begun.len(), words))
    }

    fn candidates(&self, typed: &str) -> Vec<String> {
        let (rules, line) = (&self.game.rules, Line::new(typed));
        let kinds = || owned(rules.kinds.iter().map(|kind| &kind.name));
        // The words that are finished, leaving out the one being typed.
        let done = &line.words[..line.words.len().saturating_sub(usize::from(!typed.ends_with(char::is_whitespace)))];
        let begun = line.words.get(done.len()).map_or("", String::as_str);
        if typed.is_empty() && !self.answers.is_empty() {
            return self.answers.clone();
        }
        if !typed.trim_start().contains(char::is_whitespace) {
            return [
                self.answers.clone(),
                owned(Command::all().map(Command::name)),
                owned(rules.names("command")),
                owned(RULE_WORDS),
                kinds(),
            ]
            .concat();
        }
        match line.command.as_str() {
            _ if typed.rsplit('{').next().is_some_and(|it| it.trim_start().starts_with("like:")) => {
                let kind = line.words.first().filter(|_| line.command == "change").unwrap_or(&line.command);
                owned(rules.all(kind).iter().flat_map(|&id| [rules.name(id).into(), rules.path(id)]))
            }
            _ if typed.contains('{') || line.command == "eval" => self.script_words(),
            "start" => self.start_words(done),
            "system" => owned(packs::system_names()),
            "use" => owned(packs::pack_names()),
            "set" => match line.rest().split_once("=") {
                Some((option, _)) => rules.option_choices(option.text()),
                None => owned(rules.names("option")),
            },
            "list" | "table" => kinds(),
            "show" if begun.starts_with('-') => owned(["--script"]),
            "change" | "remove" | "show" => match done.first().and_then(|kind| rules.kind(kind)) {
                Some(kind) if line.command == "show" => {
                    owned(rules.of_kind(kind).iter().flat_map(|&id| [rules.name(id).into(), rules.path(id)]))
                }
                Some(kind) => {
                    let quote = if typed.contains('"') { "" } else { "\"" };
                    owned(
                        rules
                            .of_kind(kind)
                            .iter()
                            .flat_map(|&id| [rules.name(id).into(), rules.path(id)])
                            .map(|name: String| format!("{quote}{name}\"")),
                    )
                }
                None if line.command == "show" => [kinds(), owned(shown_names(rules))].concat(),
                None => kinds(),
            },
            "help" => [owned(shown_names(rules)), owned(Command::all().map(Command::name)), owned(TOPICS)].concat(),
            "on" | "off" | "drop" => {
                [self.house_rules.clone(), owned(rules.names("rule")), owned(rules.events.iter().map(|it| &it.name))]
                    .concat()
            }
            "replace" => owned(rules.names("phase")),
            "auto" | "hint" => owned(BotName::all(rules)),
            "sim" | "compare" | "sweep" | "judge" | "explain" | "tune"
                if rules.find("command", &line.command).is_none() =>
            {
                self.trial_words(&line.command, done, begun)
            }
            "numbers" if rules.find("command", "numbers").is_none() => {
                [owned(rules.names("fighter")), Numbers::of(rules).continuations(begun)].concat()
            }
            "odds" => [self.answers.clone(), owned(rules.names("command")), owned(rules.names("fighter"))].concat(),
            "sheet" if rules.find("command", "sheet").is_none() => owned(rules.names("fighter")),
            "pay" => owned(["ask", "auto"]),
            "state" => owned(["--json", "--all"]),
            "why-not" | "give" | "why" => self.match_words(&line.command),
            "campaign" if !done.is_empty() => owned(rules.names("fighter")),
            "log" => owned(["markdown", "bbcode"]),
            word => [
                self.answers.clone(),
                rules.find("command", word).map(|id| command_words(rules, id)).unwrap_or_default(),
            ]
            .concat(),
        }
    }

    fn start_words(&self, done: &[String]) -> Vec<String> {
        let rules = &self.game.rules;
        let flags = owned(["--seed", "--bots", "--dice", "--with", "--set"]);
        match (done.first(), done.last().map(String::as_str)) {
            (None, _) => owned(packs::system_names()),
            (_, Some("--bots")) => owned(BotName::all(rules).chain(["human"])),
            (_, Some("--with")) => owned(packs::pack_names()),
            (_, Some("--set")) => owned(rules.names("option")),
            (Some(system), _) if system != rules.system_name() && packs::system_names().contains(&system.as_str()) => {
                let other = Library(&*self.host)
                    .recipe(system, &[], &[])
                    .ok()
                    .and_then(|recipe| Ruleset::load(&recipe, &mut Default::default()));
                [other.map(|rules| owned(rules.names("fighter"))).unwrap_or_default(), flags].concat()
            }
            _ => [owned(rules.names("fighter")), flags].concat(),
        }
    }

    fn trial_words(&self, command: &str, done: &[String], begun: &str) -> Vec<String> {
        let rules = &self.game.rules;
        let own: &[&str] = match command {
            "judge" => &["--train"],
            "explain" => &["--bots"],
            "tune" => &["--bots", "--target", "--keep", "--length", "--ending", "--first-turn", "--worst"],
            _ => &["--all-pairs", "--bots", "--over", "--moves", "--csv"],
        };
        let flags = own.iter().copied().chain(["--seed", "--with", "--set", "--html"]);
        match done.last().map(String::as_str) {
            Some("--bots") => owned(BotName::all(rules)),
            Some("--with" | "--base") => owned(packs::pack_names()),
            Some("--set") => owned(rules.names("option")),
            Some("--ending") => owned(rules.names("ending")),
            Some("--keep") => owned(shown_names(rules)),
            Some("--over") if begun.contains('.') => Numbers::of(rules).continuations(begun),
            Some("--over") => [owned(rules.names("option")), Numbers::of(rules).continuations(begun)].concat(),
            _ => owned(rules.names("fighter").chain(flags)),
        }
    }

    fn match_words(&self, command: &str) -> Vec<String> {
        let Some(fight) = &self.fight else { return Vec::new() };
        let state = fight.state();
        match fight.pending().filter(|_| command == "why-not") {
            Some(choice) => {
                let moves = state.known(choice.seat).iter().copied().chain(state.cards_for(choice.seat));
                owned(moves.map(|id| state.rules.name(id)))
            }
            None => {
                let cards = state.cards_for(state.table()).map(|id| state.rules.name(id));
                owned(state.seats.iter().map(|seated| seated.name.as_str()).chain(Fact::properties(state)).chain(cards))
            }
        }
    }

    /// What may be written inside braces: fields, keywords, events, properties and functions.
    fn script_words(&self) -> Vec<String> {
        let rules = &self.game.rules;
        let fields = rules.kinds.iter().flat_map(|kind| &kind.fields).map(|field| field.name.clone());
        let fields = fields.chain(owned(["like", "add", "remove"]));
        let properties = rules.names("value").chain(rules.names("zone")).map(identifier);
        let natives = self.game.natives.iter().map(|native| native.word());
        let names = rules.names("keyword").chain(rules.names("status")).chain(rules.names("phase")).chain(natives);
        [fields.chain(properties).collect(), owned(names), owned(rules.events.iter().map(|event| &event.name))].concat()
    }
}

/// A declared command's own words, and whatever can fill its blanks.
fn command_words(rules: &Ruleset, command: ThingId) -> Vec<String> {
    let def = rules.phrasing(command);
    let own =
        def.phrases.iter().flat_map(|phrase| phrase.text.split_whitespace().skip(1)).filter(|word| !word.contains('{'));
    let fillers = def.blanks.iter().flat_map(|blank| match &blank.holds {
        Type::OneOf(choices) => choices.clone(),
        Type::Thing(kind) | Type::Things(kind) => owned(rules.of_kind(*kind).iter().map(|&id| rules.name(id))),
        _ => Vec::new(),
    });
    fillers.chain(owned(own)).collect()
}
