//! Questions about the match and the rules.

use itertools::Itertools;

use super::line::Line;
use super::state::{CommandResult, Prompt};
use crate::bots::Bot;
use crate::report::{self, BOLD, paint, wrap};
use crate::ruleset::{Ruleset, ThingId};
use crate::text::{Key, Problem};

impl Prompt {
    pub(super) fn why(&mut self, line: &Line) -> CommandResult {
        if line.words.first().is_some_and(|word| word.eq_ignore_ascii_case("not")) {
            return self.why_not(&Line::new(line.rest().text()));
        }
        let explained = if line.words.iter().all(|word| word.parse::<i64>().is_ok()) {
            report::why_last(&self.session, line.count()?.unwrap_or(1) - 1)?
        } else {
            let state = self.session.fight()?.state();
            let named = (1..line.words.len())
                .rev()
                .find_map(|at| Some((state.seat_named(&Key::of(&line.words[..at].join(" ")))?, at)));
            let (seat, at) = named.unwrap_or((self.viewer().unwrap_or_default(), 0));
            let value = state.rules[state.rules.require("value", &line.words[at..].join(" "))?].index;
            if !state.rules.values[value].holder.is_seated() {
                return Err(Problem::new("fighters do not have that value")
                    .help("`why` alone explains the last one")
                    .into());
            }
            report::why_value(&self.session, seat, value)?
        };
        self.out.print(&explained);
        Ok(())
    }

    /// The pending choice must be one that the person at the keyboard may see.
    pub(super) fn require_own_choice(&self) -> Result<(), Problem> {
        self.require_handover_done()?;
        if self.session.waits_for_die() {
            Err(Problem::new("a die is waiting to be rolled").help("give its face, or press Enter"))
        } else if self.waits_for_bot() {
            Err(Problem::new("it is a bot's decision").help("`moves` plays on to yours"))
        } else {
            Ok(())
        }
    }

    pub(super) fn why_not(&mut self, line: &Line) -> CommandResult {
        self.require_own_choice()?;
        let (fight, name) = (self.session.fight()?, line.name());
        let answer = match fight.option_named(&name) {
            Some((number, label)) => format!("{label} can be played: it is number {number}."),
            None => format!("Not {name}: {}.", fight.why_not(&name)?),
        };
        self.out.say(&answer);
        Ok(())
    }

    pub(super) fn hint(&mut self, line: &Line) -> CommandResult {
        self.require_own_choice()?;
        let bot = line.optional_name();
        let said = self.session.hint(bot.as_deref(), &self.trainer)?;
        let name = bot.as_deref().unwrap_or(Bot::usual_name(&self.session.game().rules));
        self.out.say(&format!("The {name} bot would answer: {said}"));
        Ok(())
    }

    pub(super) fn options(&mut self, _: &Line) -> CommandResult {
        self.out.print(&report::options_text(&self.session.game().rules));
        self.out.say("`set NAME = VALUE` changes one.");
        Ok(())
    }

    pub(super) fn rulings(&mut self, line: &Line) -> CommandResult {
        let rules = &self.session.game().rules;
        let ruling = |&id: &ThingId| format!("{}\n{}", paint(BOLD, rules.name(id)), wrap("    ", &rules.about(id)));
        self.out.print(&rules.all("ruling").iter().map(ruling).join(""));
        self.out.say("\nThese rulings are options:");
        self.options(line)
    }

    pub(super) fn list(&mut self, line: &Line) -> CommandResult {
        let rules = &self.session.game().rules;
        self.out.print(&report::list_text(rules, rules.require_kind(&self.without_system(line).join(" "))?));
        Ok(())
    }

    /// The command line names the system first, and habit carries that to the prompt.
    pub(super) fn without_system<'a>(&self, line: &'a Line) -> &'a [String] {
        match line.words.split_first() {
            Some((first, rest)) if !rest.is_empty() && Key::of(first).is(self.session.game().rules.system_name()) => {
                rest
            }
            _ => &line.words,
        }
    }

    pub(super) fn show(&mut self, line: &Line) -> CommandResult {
        let (game, typed) = (self.session.game(), self.without_system(line));
        let (rules, words) = (&game.rules, typed.iter().filter(|word| *word != "--script").cloned().collect_vec());
        let mut found = named(rules, &words.join(" "));
        if found.is_empty() {
            let kind = (1..words.len()).rfind(|&at| rules.kind(&words[..at].join(" ")).is_some());
            let kind = kind.ok_or_else(|| {
                Problem::unknown("name", &words.join(" "), shown_names(rules)).note("`list KIND` lists them")
            })?;
            found.push(rules.require(&words[..kind].join(" "), &words[kind..].join(" "))?);
        }
        let show = |id| {
            if words.len() < typed.len() { Ok(report::script_text(game, id)) } else { report::show_text(game, id) }
        };
        self.out.print(&found.into_iter().map(show).collect::<Result<Vec<_>, _>>()?.join("\n"));
        Ok(())
    }
}

/// Everything of any kind that has this name. Fields are shown with their kinds instead.
pub(super) fn named(rules: &Ruleset, name: &str) -> Vec<ThingId> {
    (0..rules.kinds.len()).flat_map(|kind| rules.matching(kind, name)).filter(|&id| !rules.is_a(id, "field")).collect()
}

pub(super) fn shown_names(rules: &Ruleset) -> impl Iterator<Item = &str> {
    let (own, core): (Vec<_>, Vec<_>) =
        rules.ids().partition(|&id| rules.is_a(id, "fighter") || rules.is_a(id, "keyword"));
    own.into_iter().chain(core).filter(|&id| !rules.is_a(id, "field")).map(|id| rules.name(id))
}
